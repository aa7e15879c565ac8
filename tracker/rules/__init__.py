"""Ruleset files: their schema, loading and checking."""
