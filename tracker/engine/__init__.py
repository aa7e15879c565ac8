"""The campaign state and everything that the rules do to it. No input or output."""
