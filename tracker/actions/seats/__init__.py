"""A player's seat: what it may do, how it is taken, and how its casts wait."""
