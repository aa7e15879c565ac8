"""Changing and removing mages."""

from typing import Annotated

from msgspec.structs import replace

from tracker.actions.action import Action
from tracker.actions.parameters import Known, Pairs, Parameter, never
from tracker.actions.targets import MAGE, RETIRED_MAGE, MageRef
from tracker.actions.transaction import Transaction
from tracker.actions.typed import stats, unclear
from tracker.base import limits
from tracker.base.errors import Refused
from tracker.base.text import clean_name, clean_text, find_id, fold, match_id, whole_number
from tracker.engine import secrecy, sides
from tracker.engine.journal.events import GM_ONLY, Headline, Notice
from tracker.engine.play import unentered
from tracker.engine.state import Mage, Side
from tracker.engine.stats import misfits
from tracker.engine.stats.shown import is_idle
from tracker.rules.vocabulary import HURT
from tracker.views.forms import field_views
from tracker.views.reader import CampaignReader, Ref
from tracker.views.records import FieldView

_NOW_ON_SIDE = {
    "party": "Now in the party: {}",
    "npc": "Now among the NPCs: {}",
    "foe": "Now among the foes: {}",
    "away": "Now away: {}",
}
SIDE_HELP = "One of the party, an npc, a foe, or away for now."
_STATS_HELP = "The numbers are base values, before any effect. +2 or -2 changes one."
_MAXIMUM_HELP = "A new maximum, or a change such as +6. The points of a rise come full."


def free_name(tx: Transaction, name: str, owner: Mage | None = None) -> str:
    """The name for a new mage, or a new name for its `owner`. One that another mage has is refused."""
    if tx.keeps_recorded_name(name, tx.state.mages.values()):
        return clean_text(name)
    name = clean_name(name, "A mage's name")
    holder = tx.find_mage(name)
    if holder and holder is not owner:
        mage = "retired mage" if holder.retired else "mage"
        raise Refused(f"There is already a {mage} called {holder.name}. Choose another name.")
    taken = {fold(mage.name): mage for mage in tx.state.mages.values() if mage is not owner}
    hidden = taken.get(fold(name))
    if hidden:
        # Refusing the players this name would tell them of the hidden mage, so that mage gives way.
        other, number = name, 1
        while fold(other) in taken:
            mark = " (hidden)" if number == 1 else f" (hidden {number})"
            other = name[: limits.NAME_LENGTH - len(mark)].strip() + mark
            number += 1
        _rename(tx, hidden, other)
        tx.ledger.journal.record(Notice(about="gave way", subject=name, detail=hidden.name, causes=[GM_ONLY]), hidden)
    return name


def _rename(tx: Transaction, mage: Mage, name: str) -> None:
    secrecy.note_renaming(tx.state, mage.uid, mage.name, name, secrecy.is_secret(tx.state, mage.key))
    mage.name = name


def _present_stats(reader: CampaignReader, known: Known, typed: Pairs) -> list[FieldView]:
    scope = reader.scope(reader.sheet_of(known["mage"]))
    sheet, mage = scope.sheet, scope.mage
    values = misfits.fitting(sheet.rules, mage.stats)
    views = []
    for plain in field_views(sheet.rules, scope, values):
        view = replace(plain, folded=is_idle(scope, plain.key))
        if not sheet.rule(view.key).pool:
            views.append(view)
            continue
        current = sheet.reading(view.key).value
        # Giving a maximum would stop it from following.
        maximum = "" if view.key in mage.following else str(sheet.base(view.key))
        views.append(replace(view, value="" if current is None else str(current)))
        key, label = view.key + stats.MAXIMUM, f"{view.label} max"
        views.append(FieldView(key, label, maximum, view.default, _MAXIMUM_HELP, folded=view.folded))
    return views


def _name(reader: CampaignReader, known: Known) -> str:
    return reader.mage(known["mage"]).name


class SetStats(Action, frozen=True, kw_only=True):
    """Set a base value or a pool; change one with += or -=.

    sp=12/30 sets a pool and its maximum, and sp/max+=6 raises both. An empty value brings back a stat's default.
    """

    command = "set"
    example = "set Ila hp-=3 ma=17"
    title = "Edit or rename this mage"
    rolls = True
    for_seats = True

    mage: MageRef
    new_name: Annotated[str | None, Parameter("Name", _STATS_HELP, current=_name, in_command=False)] = None
    stats: Annotated[
        Pairs, Parameter("Stats", metavar="STAT=V", fields=_present_stats, check=unclear.check_stats, relative=True)
    ]

    def is_damage(self, seat: CampaignReader) -> bool:
        """As in hp-=3."""
        health = unentered.changed_by_action(seat.rules(seat.seated.ruleset), HURT)
        return all(
            word.endswith("-") and find_id(word.removesuffix("-"), health) and text.strip().isdecimal()
            for word, text in self.stats.items()
        )

    def check_seat(self, seat: CampaignReader) -> None:
        seat.require_own(self.mage)
        specs = seat.rules(seat.seated.ruleset).stats
        pools = [key for key, stat in specs.items() if stat.pool]
        moves_pools = all(
            find_id(word.removesuffix("+").removesuffix("-"), pools) and text.strip() and "/" not in text
            for word, text in self.stats.items()
        )
        if self.new_name is not None or not moves_pools:
            raise Refused(f"A seat can only spend and restore its pools: {', '.join(pools) or 'it has none'}.")

    def apply(self, tx: Transaction) -> Headline:
        mage = tx.sheet_of(self.mage)
        old_name = mage.name
        with tx.ledger.stats.watching(mage):
            maxima_first = sorted(self.stats, key=lambda word: stats.MAXIMUM not in fold(word))
            done = [stats.set_stat(tx, mage, word, self.stats[word]) for word in maxima_first]
            tx.ledger.stats.fit_pools(mage)
        if self.new_name not in (None, old_name):
            _rename(tx, mage, free_name(tx, str(self.new_name), mage))
            done.append(f"now called {mage.name}")
        headline = tx.sheet_headline(f"{old_name}: {', '.join(done) or 'no change'}", mage)
        if mage.name != old_name:
            return _about_a_rename(tx, mage, headline)
        return headline


def _about_a_rename(tx: Transaction, mage: Mage, headline: Headline) -> Headline:
    """Players never read a hidden mage's old name, not even once the mage is revealed."""
    if tx.marked_secret(mage.key):
        headline.causes = [GM_ONLY]
    return headline


class Counter(Action, frozen=True, kw_only=True):
    """Give a mage a counter of your own, such as gold. It is then set and changed like any stat."""

    command = "counter"
    example = "counter Ila Gold 120"
    title = "Add a counter, such as gold"

    mage: MageRef
    label: Annotated[str, Parameter("Name", "Such as Gold, or Rations.", metavar="TITLE")]
    value: Annotated[str, Parameter("Starts at", "A whole number.", metavar="N", hint="0")] = ""
    drop: Annotated[bool, Parameter("Drop it", "Take the counter away.", "drop", shown=never)] = False

    def apply(self, tx: Transaction) -> Headline:
        mage = tx.sheet_of(self.mage)
        if self.drop:
            key = match_id(self.label, mage.counters, f"{mage.name} has no counter")
            del mage.stats[key]
            return tx.sheet_headline(f"{mage.name} no longer counts {mage.counters.pop(key)}", mage)
        key = stats.add_counter(tx, mage, self.label, whole_number(self.value.strip() or "0", "The counter's value"))
        return tx.sheet_headline(f"{mage.name} starts counting {mage.counters[key]}, at {mage.stats[key]}", mage)


class Rename(Action, frozen=True, kw_only=True):
    """Rename a mage."""

    command = "rename"
    example = "rename Ila Ilara"
    title = "Rename this mage"

    mage: MageRef
    new: Annotated[str, Parameter("New name", current=_name)]

    def apply(self, tx: Transaction) -> Headline:
        mage = tx.mage(self.mage)
        old_name = mage.name
        _rename(tx, mage, free_name(tx, self.new, mage))
        return _about_a_rename(tx, mage, tx.headline(f"{old_name} is now called {mage.name}", mage))


class SetSide(Action, frozen=True, kw_only=True):
    """Put mages on a side: party, npc, foe or away."""

    command = "side"
    example = "side away Juno"
    title = "Change a mage's side"

    side: Annotated[Side, Parameter("Side", SIDE_HELP)]
    mages: Annotated[tuple[Ref, ...], Parameter("Who", metavar="NAME", target=MAGE)]

    def apply(self, tx: Transaction) -> Headline:
        # Moving a foe to the party would open their sheet.
        find = tx.sheet_of if self.side == "party" else tx.mage
        mages = [find(ref) for ref in dict.fromkeys(self.mages)]
        for mage in mages:
            sides.put_on_side(tx.state, mage, self.side)
        return tx.group_headline(_NOW_ON_SIDE[self.side], mages)


class Remove(Action, frozen=True, kw_only=True):
    """Remove a mage from the campaign."""

    command = "remove"
    example = "remove Juno"
    title = "Remove this mage"

    mage: MageRef

    def apply(self, tx: Transaction) -> Headline:
        mage = tx.state.mages.pop(tx.mage(self.mage).uid)
        tx.state.waiting.pop(mage.uid, None)
        return tx.headline(f"{mage.name} is removed from the campaign", mage)


class Retire(Action, frozen=True, kw_only=True):
    """Take a mage off the roster, and keep them in the record."""

    command = "retire"
    example = "retire Juno"
    title = "Retire this mage"

    mage: MageRef

    def apply(self, tx: Transaction) -> Headline:
        mage = tx.mage(self.mage)
        if mage.retired:
            raise Refused(f"{mage.name} is already retired.")
        mage.retired = True
        return tx.headline(f"{mage.name} retires", mage)


class Unretire(Action, frozen=True, kw_only=True):
    """Bring a retired mage back."""

    command = "unretire"
    example = "unretire Juno"
    title = "Bring back a retired mage"
    kind = "retire"

    mage: Annotated[Ref, Parameter("Mage", metavar="NAME", target=RETIRED_MAGE)]

    def apply(self, tx: Transaction) -> Headline:
        mage = tx.mage(self.mage)
        if not mage.retired:
            raise Refused(f"{mage.name} is not retired.")
        mage.retired = False
        return tx.headline(f"{mage.name} comes out of retirement", mage)
