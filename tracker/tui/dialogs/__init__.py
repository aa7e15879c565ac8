"""Dialogs. Each returns a typed result, or None if it is left with Escape."""
