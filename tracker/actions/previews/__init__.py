"""What would happen: odds, the coming time, and loose dice. Nothing here is saved."""
