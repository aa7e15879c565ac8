"""Keeping the notices of seats' steps: the GM's of a refill, and the seat's of how its request was answered."""

from typing import Any

from tracker.actions.transaction import Transaction
from tracker.base import limits
from tracker.engine.journal.events import Blow, EffectEnded, Rested, SpellForgotten, StatChanged
from tracker.engine.state import Mage, StepNotice
from tracker.rules.vocabulary import HEAL, HURT
from tracker.store import changes


def after_a_step(tx: Transaction, command: str, before: dict[str, Any]) -> None:
    """The seat's step has been applied, and is about to be the journal's next. It began from the state `before`."""
    notices = tx.state.notices
    if _has_refilled(tx, tx.state.mages[tx.seat], command, before):
        notices[tx.save.meta.entries + 1] = StepNotice(tx.seat, "refill")
    own = sorted(step for step, notice in notices.items() if notice.mage == tx.seat)
    answered = [step for step in own if not notices[step].is_open]
    refills = [step for step in own if notices[step].about == "refill"]
    for step in answered + refills[: -limits.SEAT_NOTICES]:
        del notices[step]


def _has_refilled(tx: Transaction, mage: Mage, command: str, before: dict[str, Any]) -> bool:
    own = [event for event in tx.ledger.journal.events if event.mage == mage.uid]
    moves = [event for event in own if isinstance(event, StatChanged)]
    blows = [event.action for event in own if isinstance(event, Blow) and not event.stranger]
    gains = [move for move in moves if _gain(move) > 0]
    if command in ("cast", "again"):  # whatever else a cast gives its caster comes from the dice
        return bool(gains) and HEAL in blows and not any(_gain(move) < 0 for move in moves)
    if command != "do" or HURT in blows:
        return any(move.after.maximum is not None or move.more_is_worse for move in gains)
    has_recovered = any(isinstance(event, EffectEnded) and not (event.helpful or event.successor) for event in own)
    has_rested = any(isinstance(event, Rested) for event in own)
    has_other_spells = changes.plain(mage.spells) != before["mages"][mage.key].get("spells", {})
    has_regained_spells = has_other_spells and not any(isinstance(event, SpellForgotten) for event in own)
    return bool(gains) or has_recovered or has_rested or has_regained_spells


def _gain(move: StatChanged) -> int:
    """It is negative for a loss."""
    before, after = move.before.value, move.after.value
    if not (isinstance(before, int) and isinstance(after, int)):
        return 0
    return before - after if move.more_is_worse else after - before
