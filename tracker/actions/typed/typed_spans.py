"""Measuring a typed span within an action: its dice are rolled, and its units are the calendar's or a ruleset's."""

import re

from tracker.actions.transaction import Transaction
from tracker.base.bounds import Bounds
from tracker.base.errors import Refused, quoted
from tracker.base.spans import Span, Units, span_words
from tracker.base.text import fold
from tracker.dice import unknown
from tracker.dice.unknown import Amount
from tracker.engine.expressions import loosely
from tracker.engine.expressions.scope import Scope
from tracker.engine.play.narrator import Narrator
from tracker.engine.state import Campaign, Mage
from tracker.engine.time import waits
from tracker.rules.lengths import TypedLength, units_of
from tracker.rules.schema import FORMAT, Ruleset
from tracker.views.reader import CampaignReader


def nobody(campaign: Campaign) -> Scope:
    """The scope of a roll that belongs to no mage."""
    return Scope(campaign, Ruleset(FORMAT, ""), Mage(0, "", ""))


def narrator_for_all(tx: Transaction) -> Narrator:
    return Narrator(tx.ledger, nobody(tx.state))


def rolled(scope: Scope, length: TypedLength) -> Span:
    if not length.amount:
        return length.span
    return length.span.times(max(0, scope.whole(length.amount)))


def seconds_from_now(narrator: Narrator, length: TypedLength, why: str) -> int:
    return waits.seconds_ahead(rolled(narrator.rolling(why), length), narrator.ledger.campaign)


def loosely_from_now(narrator: Narrator, length: TypedLength, why: str) -> Amount:
    """As `seconds_from_now`, for an effect, whose dice the player of a wizard may not have been told."""

    def seconds(count: int) -> int:
        return waits.seconds_ahead(length.span.times(max(0, count)), narrator.ledger.campaign)

    count = loosely.whole(length.amount or 1, narrator.rolling(why))
    if isinstance(count, int):
        return seconds(count)
    least, greatest = count.bounds.least or 0, count.bounds.greatest
    if greatest is None:
        return unknown.within(Bounds(seconds(least)))
    if (seconds(least), seconds(greatest)) == (least * seconds(1), greatest * seconds(1)):
        return count * seconds(1)
    return unknown.within(Bounds(seconds(least), seconds(greatest)))  # months differ in length


def units_in_play(reader: CampaignReader, typed: str) -> Units:
    """The rulesets' own units that a span for no one mage uses. One on which they disagree is refused."""
    words = set(re.findall(r"[a-z]+", fold(typed)))
    meanings: dict[str, dict[int, str]] = {}
    for rules in map(reader.rules, reader.rulesets_in_play()):
        for name, seconds in units_of(rules.units).items():
            if name in words:
                meanings.setdefault(name, {})[seconds] = rules.name
    units = {}
    for name, rulesets in meanings.items():
        if len(rulesets) > 1:
            each = " and ".join(f"{span_words(seconds)} in {ruleset}" for seconds, ruleset in rulesets.items())
            raise Refused(f"The unit {quoted(name)} is {each}. Give the span in rounds, minutes, hours or days.")
        [units[name]] = rulesets
    return units
