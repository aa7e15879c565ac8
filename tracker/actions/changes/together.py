"""One thing that the user does to several mages, as one step."""

from collections.abc import Sequence
from typing import Self

from tracker.actions.action import Action
from tracker.actions.changes.afflictions import Afflict, Invent
from tracker.actions.changes.converting import Convert
from tracker.actions.changes.doing import Do
from tracker.actions.parameters import Unasked
from tracker.actions.transaction import Transaction
from tracker.engine.journal.events import Headline
from tracker.engine.journal.veil import event_seen
from tracker.views.reader import CampaignReader

Part = Do | Afflict | Invent | Convert


class Together(Action, frozen=True, kw_only=True):
    """Several actions of one kind. If any is refused or abandoned, none is done.

    Only the app makes these, so it has no command of its own. Each kind has a field, so that its record can be read.
    """

    command = "together"
    title = "Several at once"
    rolls = True

    deeds: Unasked[tuple[Do, ...]] = ()
    afflictions: Unasked[tuple[Afflict, ...]] = ()
    inventions: Unasked[tuple[Invent, ...]] = ()
    conversions: Unasked[tuple[Convert, ...]] = ()

    @classmethod
    def of(cls, actions: Sequence[Part]) -> Self:
        return cls(
            deeds=tuple(each for each in actions if isinstance(each, Do)),
            afflictions=tuple(each for each in actions if isinstance(each, Afflict)),
            inventions=tuple(each for each in actions if isinstance(each, Invent)),
            conversions=tuple(each for each in actions if isinstance(each, Convert)),
        )

    @property
    def parts(self) -> list[Part]:
        return [*self.deeds, *self.afflictions, *self.inventions, *self.conversions]

    @property
    def journal_kind(self) -> str:
        return self.parts[0].journal_kind

    def heading(self, reader: CampaignReader) -> str:
        names = ", ".join(reader.mage(part.mage).name for part in self.parts)
        return f"{names}: {self.parts[0].subject(reader)}"

    def completed(self, reader: CampaignReader) -> Self:
        return self.of([part.resolved(reader) for part in self.parts])

    def as_played(self, tx: Transaction) -> Self:
        return self.of([part.as_played(tx) for part in self.parts])

    def apply(self, tx: Transaction) -> Headline:
        headlines = [part.apply(tx) for part in self.parts]
        mages = [tx.mage(part.mage) for part in self.parts]
        tx.ledger.journal.mentions |= {mage.name: mage.uid for mage in mages}
        joined = Headline(text="; ".join(each.text for each in headlines))
        as_players_read = []
        for headline in headlines:
            seen = event_seen(tx.state, headline)
            if seen:
                as_players_read.append(seen.text)
                joined.causes += headline.causes
                joined.clouded_by += headline.clouded_by
            else:
                joined.clouded_by += [*headline.was_secret, *headline.causes]
        joined.cover = "; ".join(as_players_read)
        return tx.stamped(joined)


def as_one_step(actions: Sequence[Part]) -> Action:
    if len(actions) == 1:
        return actions[0]
    return Together.of(actions)
