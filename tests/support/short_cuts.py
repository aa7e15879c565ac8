"""Work that the tests would otherwise repeat thousands of times, to the same end."""

import pickle

from tracker.library import load

_check_afresh = load.from_text
_checked = {}


def check_once(text, source):
    """Stands in for `load.from_text`. Each caller gets a copy of its own, and a faulty text is always checked again."""
    if text in _checked:
        return pickle.loads(_checked[text])
    loaded = _check_afresh(text, source)
    _checked[text] = pickle.dumps(loaded)
    return loaded
