"""Characters in other tools' files. `recognising.py` finds a file's reader, and each reader gives a `Character`."""
