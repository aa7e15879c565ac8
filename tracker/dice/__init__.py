"""Dice, expressions and exact chances."""
