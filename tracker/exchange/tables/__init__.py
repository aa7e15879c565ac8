"""Turns a random table, as people keep one, into a ruleset."""
