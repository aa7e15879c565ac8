"""Collects the events of one action, and notes on each when it happened, to whom, and what caused it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

import msgspec

from tracker.engine import secrecy
from tracker.engine.journal.events import AnyEvent, Event, RowHit, StatChanged
from tracker.engine.state import Campaign, Effect, Entity, Mage, Mentions, WorldEntry
from tracker.rules.schema import Rulebook

Recorded = TypeVar("Recorded", bound=AnyEvent)
Stamped = TypeVar("Stamped", bound=Event)


class Recorder:
    """`mentions` are the names that users have typed in this action, each with the mage that it meant."""

    def __init__(self, campaign: Campaign, rulebook: Rulebook | None = None) -> None:
        self.campaign = campaign
        self._rulebook = rulebook
        self.events: list[AnyEvent] = []
        self.mentions: Mentions = {}
        self._cause: Entity | None = None

    @contextmanager
    def caused_by(self, cause: Entity | None) -> Iterator[None]:
        """What is recorded meanwhile comes from this effect, entry, note or reminder, and shares its secrecy."""
        outer, self._cause = self._cause, cause
        try:
            yield
        finally:
            self._cause = outer

    def is_unseen(self, mage: Mage) -> bool:
        """Whether players would not hear of what happened to this mage now."""
        keys = (mage.key, secrecy.sheet_key(mage.uid), *self._cause_keys())
        return bool(secrecy.still_secret(self.campaign, keys))

    def record(self, event: Recorded, mage: Mage | None = None) -> Recorded:
        if not self._is_bookkeeping(event, mage):
            self.events.append(self.stamped(event, mage))
        return event

    def _is_bookkeeping(self, event: AnyEvent, mage: Mage | None) -> bool:
        if not (isinstance(event, StatChanged) and mage and self._rulebook):
            return False
        stat = self._rulebook(mage.ruleset).stats.get(event.stat)
        return bool(stat and stat.bookkeeping)

    def stamped(self, event: Stamped, mage: Mage | None = None) -> Stamped:
        cause = self._cause
        known = self.mentions
        if isinstance(cause, Effect | WorldEntry):
            known = known | cause.mentions
        event.mentions = mentions_in(event, known)
        event.time = self.campaign.now
        if mage:
            event.mage, event.who = mage.uid, mage.name
        elif isinstance(cause, WorldEntry) and str(cause.by) in self._cause_keys():
            event.mage = cause.by
        self.set_causes(event, [*event.causes, *self._cause_keys()])
        return event

    def set_causes(self, event: Event, causes: Sequence[str]) -> None:
        event.causes = list(dict.fromkeys(causes))
        keys = [str(event.mage), secrecy.sheet_key(event.mage), *event.causes, *event.clouded_by]
        keys += map(str, event.mentions.values())
        keys += [key for guise in event.guises.values() for key in guise.keys]
        if isinstance(event, RowHit):
            keys += event.disguised_by
        event.was_secret = [key for key in dict.fromkeys(keys) if key in self.campaign.secrets]

    def _cause_keys(self) -> list[str]:
        if isinstance(self._cause, WorldEntry):
            return secrecy.entry_keys(self.campaign, self._cause)
        return [self._cause.key] if self._cause else []


def mentions_in(record: object, known: Mentions) -> Mentions:
    """Those of the known names that stand anywhere in the record."""
    if not known:
        return {}
    plain = msgspec.to_builtins(record)
    texts = list(plain.values()) if isinstance(plain, dict) else plain
    return {name: uid for name, uid in known.items() if secrecy.renamed(texts, {name: secrecy.SOMEONE}) != texts}
