"""Reading the stats and spans that a user typed into an action."""
