"""The files that an action reads: a mage's sheet, and another tool's calendar."""
