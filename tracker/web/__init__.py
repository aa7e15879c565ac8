"""The face for phones: a server of links."""
