"""Rolling a spell's length and amounts, as its course doubles, halves or reverses them."""

from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from tracker.base import limits
from tracker.base.spans import ROUND, within_limit
from tracker.dice.rolls import Dice
from tracker.dice.unknown import Amount, NotTold, at_least, known
from tracker.engine.expressions import loosely
from tracker.engine.expressions.scope import Scope
from tracker.engine.journal.events import LeftOut
from tracker.engine.play import unentered
from tracker.engine.play.fate import Course
from tracker.engine.play.figures import Figure
from tracker.engine.play.narrator import Narrator
from tracker.rules.spells import SpellDetails, worded
from tracker.rules.vocabulary import HEAL, HURT, WARD


class Dose(NamedTuple):
    """One amount, for an action of the target's ruleset. `words` are only shown.

    It has no `amount` if the player was not told it. It then has its `dice`, if it is only those.
    The amount of one that `is_all` is only a number that nobody's points exceed, and must not be told.
    """

    action: str
    amount: Figure[int] | None
    words: str = ""
    dice: str = ""
    is_all: bool = False

    def halved(self) -> "Dose":
        if self.amount is None:
            return self._replace(dice="")
        return self._replace(amount=self.amount.changed(lambda figure: figure // 2))


class Payload(NamedTuple):
    """What a spell brings to a target, once its dice are rolled. `changes` are those to stats while it runs."""

    doses: list[Dose]
    changes: dict[str, Figure[Amount]]
    is_critical: bool = False


def length(narrator: Narrator, spell: str, does: SpellDetails, course: Course) -> Figure[Amount]:
    """The seconds for which the spell runs, or 0 if that is no amount of time."""

    def whole_rounds(seconds: Amount) -> Amount:
        scaled = at_least(1, course.scaled("duration", at_least(ROUND, seconds)) // ROUND) * ROUND
        return within_limit(scaled) if isinstance(scaled, int) else scaled

    if not does.lasts or does.until:
        return Figure(0)
    return narrator.figure(partial(loosely.seconds, does.lasts), f"how long {spell} runs").changed(whole_rounds)


def amounts(does: SpellDetails, course: Course) -> list[tuple[str, str, str]]:
    """Each amount in the order of its roll: what it is called, its source, and the action that it runs."""
    rows = [
        ("damage from", does.harms, HURT, HEAL),
        ("healing from", does.heals, HEAL, HURT),
        ("roll for", does.wards, WARD, HURT),
    ]
    return [
        (words, source, opposite if course.reversed else usual) for words, source, usual, opposite in rows if source
    ]


def payload(
    narrator: Narrator, spell: str, does: SpellDetails, course: Course, is_critical: bool = False, on: str = ""
) -> Payload:
    ledger = narrator.ledger
    events = ledger.journal.events

    def dose(called: str, source: str, action: str) -> Dose:
        if does.heals_all and source == does.heals:
            return Dose(action, Figure(known(course.scaled("amount", limits.NUMBER))), is_all=True)
        expression, words = worded(source)
        if action != WARD:
            ledger.amounts_made += 1
            if ledger.amounts_made <= len(ledger.amounts_given):
                return Dose(action, Figure(ledger.amounts_given[ledger.amounts_made - 1]), words)
        why = f"the {called} {spell}"
        if words:
            why += f" ({words})"
        first_event = len(events)
        try:
            rolled = narrator.amount(expression, partial(_whole, expression, is_critical), why, on=on)
            return Dose(action, rolled.changed(lambda figure: max(0, known(course.scaled("amount", figure)))), words)
        except NotTold:
            dice = "" if course.aspect == "amount" else unentered.signed_dice(expression, events[first_event:])
            narrator.tell(LeftOut(text=why))
            return Dose(action, None, words, dice)

    def change(figure: Amount) -> Amount:
        return course.scaled("amount", 0 - figure if course.reversed else figure)

    doses = [dose(*amount) for amount in amounts(does, course)]
    changes = {}
    for key, source in does.gives.items():
        changes[key] = narrator.figure(partial(loosely.whole, source), f"what {spell} does to {key}").changed(change)
    return Payload(doses, changes, is_critical)


def _whole(expression: str, is_critical: bool, scope: Scope) -> int:
    if not is_critical:
        return scope.whole(expression)
    return scope.with_thrower(lambda dice: scope.thrower(_twice(dice))).whole(expression)


def _twice(dice: Dice) -> Dice:
    keep = dice.keep and replace(dice.keep, number=dice.keep.number * 2)
    return replace(dice, count=dice.count * 2, keep=keep)
