"""Miscast. Its public surface is the command line, its JSON and the file formats; no Python name is public."""

__version__ = "3.0.0"
