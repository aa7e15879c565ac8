"""How one file's data is laid over another's, and the reverse: the least that a file must say to differ from a base."""

from collections.abc import Iterator
from typing import Any

from tracker.base.limits import NESTING
from tracker.library.plain_data import Data, Keys


def stands_whole(keys: Keys, value: object) -> bool:
    """Whether this value takes the place of the one beneath it, where a table of keys would be merged with it."""
    if not isinstance(value, dict) or len(keys) > NESTING:
        return True
    match keys:
        case ("tables", _):
            return "dice" in value
        case ("tables", _, "rows", _):
            return True
    return False


def merged(under: Data, over: Data, keys: Keys = ()) -> Data:
    result = dict(under)
    for key, value in over.items():
        if isinstance(under.get(key), dict) and not stands_whole((*keys, key), value):
            value = merged(under[key], value, (*keys, key))
        result[key] = value
    return result


def keys_towards(place: str, data: Data) -> tuple[Keys, Any]:
    """The keys of the data that lead as far as it goes towards a place, and what is there. A key may hold dots."""
    keys: Keys = ()
    value: Any = data
    rest = f"{place}."
    while isinstance(value, dict):
        fitting = [key for key in value if rest.startswith((f"{key}.", f"{key}["))]
        if not fitting:
            break
        key = max(fitting, key=len)
        keys, value, rest = (*keys, key), value[key], rest[len(key) + 1 :]
    return keys, value


def without(data: Data, keys: Keys) -> Data:
    first, *rest = keys
    if rest:
        return data | {first: without(data[first], tuple(rest))}
    return {key: value for key, value in data.items() if key != first}


def differences(base: Data, wanted: Data) -> Data:
    """What a file that extends the base must hold, to come to the wanted data."""
    dropped = [".".join(keys) for keys in _dropped(base, wanted, ())]
    changed = _changed(base, wanted, ())
    if dropped:
        return {"without": dropped} | changed
    return changed


def _is_merged(keys: Keys, old: object, new: object) -> bool:
    return isinstance(old, dict) and not stands_whole(keys, new)


def _changed(base: Data, wanted: Data, keys: Keys) -> Data:
    changed = {}
    for key, value in wanted.items():
        if key in base and base[key] == value:
            continue
        if not _is_merged((*keys, key), base.get(key), value):
            changed[key] = value
            continue
        inner = _changed(base[key], value, (*keys, key))
        if inner:
            changed[key] = inner
    return changed


def _dropped(base: Data, wanted: Data, keys: Keys) -> Iterator[Keys]:
    for key, value in base.items():
        here = (*keys, key)
        if key not in wanted and isinstance(value, dict) and not keys:
            yield from _dropped(value, {}, here)  # the base may add more to the section later
        elif key not in wanted:
            yield here
        elif _is_merged(here, value, wanted[key]):
            yield from _dropped(value, wanted[key], here)
