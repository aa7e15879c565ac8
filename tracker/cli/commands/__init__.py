"""The commands, by subject. Each reads its arguments, calls one action, and says what happened."""
