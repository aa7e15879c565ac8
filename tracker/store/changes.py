"""The difference between two states. With it, undo needs no inverse of any rule."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
from msgspec import UNSET

from tracker.engine.state import START, Campaign
from tracker.store.records import Change


def plain(record: object) -> Any:
    """The record exactly as it reads back from a save."""
    return msgspec.json.decode(msgspec.json.encode(record))


def between(before: dict[str, Any], after: dict[str, Any]) -> list[Change]:
    return [change for change in _differences(before, after, []) if change.path != ["serial"]]


def _differences(before: Any, after: Any, path: list[str]) -> Iterator[Change]:
    if before == after:
        return
    if isinstance(before, dict) and isinstance(after, dict):
        for key in before | after:
            yield from _differences(before.get(key, UNSET), after.get(key, UNSET), [*path, key])
    else:
        yield Change(path, before, after)


class Misfit(Exception):
    """The state does not hold what a difference expects to find."""


class MovingState:
    """A copy of a campaign that moves from step to step. A move costs only as much as that step changed."""

    def __init__(self, campaign: Campaign) -> None:
        self._state = plain(campaign)

    @property
    def now(self) -> int:
        return int(self._state.get("now", START))

    def campaign(self) -> Campaign:
        return _campaign_of(self._state)

    def without_diary(self) -> Campaign:
        return _campaign_of(self._state | {"notes": {}})

    def part(self, mages: Iterable[int]) -> Campaign:
        """The campaign with only these mages, and without its diary and its list of secrets."""
        everyone = self._state.get("mages", {})
        wanted = {key: everyone[key] for key in map(str, mages) if key in everyone}
        return _campaign_of(self._state | {"mages": wanted, "notes": {}, "secrets": {}})

    def move(self, changes: list[Change], backwards: bool) -> None:
        if backwards:
            changes = [Change(change.path, change.new, change.old) for change in changes]
        if any(_value_at(self._state, change.path) != change.old for change in changes):
            self._require_same_meaning(changes)
        for change in changes:
            _put(self._state, change.path, change.new)

    def _require_same_meaning(self, changes: list[Change]) -> None:
        """A migrated step may write a value in another way than the state does, such as with its defaults."""
        expected = plain(self._state)
        for change in changes:
            _put(expected, change.path, change.old)
        if _meaning(expected) != _meaning(self._state):
            raise Misfit


def _value_at(state: Any, path: list[str]) -> Any:
    for key in path:
        if not isinstance(state, dict):
            return UNSET
        state = state.get(key, UNSET)
    return state


def _put(state: Any, path: list[str], value: Any) -> None:
    for key in path[:-1]:
        state = state.setdefault(key, {})  # an empty collection is left out
        if not isinstance(state, dict):
            raise Misfit
    if value is UNSET:
        state.pop(path[-1], None)
    else:
        state[path[-1]] = plain(value)  # a copy, or a later move would change the journal's own


def _campaign_of(state: dict[str, Any]) -> Campaign:
    try:
        return msgspec.convert(state, Campaign, str_keys=True)
    except msgspec.ValidationError as error:
        raise Misfit from error


def _meaning(state: dict[str, Any]) -> Campaign:
    campaign = _campaign_of(state)
    for entry in campaign.world.values():
        entry.mentions = {}  # for a step of format 1 they are worked out from the roster, which may have changed
    return campaign
