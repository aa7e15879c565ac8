"""Whole campaigns, and a user's session at one."""
