"""Loads a ruleset that has no file."""

from tracker.library import document, load


def loaded(text, source):
    return load.from_document(document.of_text(text, source))
