"""An effect's time left, as it is typed."""

from functools import partial

from msgspec.structs import replace

from tracker.actions.parameters import Parameter
from tracker.actions.transaction import Transaction
from tracker.actions.typed import typed_spans, unclear
from tracker.base.errors import Refused
from tracker.base.grammar import how_long
from tracker.dice.unknown import ONLY_FOR_A_WIZARD, UNTOLD, Amount
from tracker.engine import secrecy
from tracker.engine.expressions.loosely import SOME_TIME
from tracker.engine.journal import wording
from tracker.engine.play import effects, learning, sizing
from tracker.engine.play.narrator import Narrator
from tracker.engine.state import Effect, Mage
from tracker.engine.time import waits
from tracker.rules.lengths import UNTIL_WORDS, TypedLength, is_vague, units_of

_TIME_LEFT_HELP = "Such as 5 rounds, 3d or 1d4 hours; or encounter, until sleep, until dawn, or never."
time_left = partial(Parameter, help=_TIME_LEFT_HELP, check=unclear.check_length)  # makes the parameter of such a length


def time_left_in_words(effect: Effect, now: int) -> str:
    """Such as "has 3 days left"."""
    if effect.until:
        return f"lasts {UNTIL_WORDS[effect.until]}"
    return f"has {wording.time_left(effect, now) or 'no end'}"


def learn_time_left(tx: Transaction, mage: Mage, effect: Effect, typed: str) -> None:
    """As `set_time_left`, for a time that the effect had all along. An unknown value that follows from it is known."""
    before = replace(effect)
    set_time_left(tx, mage, effect, typed)
    learning.learn_from_length(tx.ledger, mage, effect, before)


def is_untold(tx: Transaction, typed: str) -> bool:
    """Whether a length says that the player was not told it, as ? and "some weeks" do."""
    if typed.strip() == UNTOLD and not tx.is_wizard:
        raise Refused(ONLY_FOR_A_WIZARD)
    return tx.is_wizard and is_vague(typed)


def set_time_left(tx: Transaction, mage: Mage, effect: Effect, typed: str) -> None:
    """Any dice in the length are rolled, as secretly as the effect is sized."""
    before, now = replace(effect), tx.state.now
    if is_untold(tx, typed):
        effects.last_until(tx.state, effect, "ended", now)
        sizing.set_length(effect, SOME_TIME + (now - effect.started))
    else:
        length = waits.read_wait(typed, tx.state, units_of(tx.rules(mage.ruleset).units))
        effects.last_until(tx.state, effect, length.until or "ended", now)
        if length.until is None:
            sizing.set_length(effect, _seconds_left(tx, mage, effect, length) + (now - effect.started))
    learning.move_ticks_with_end(tx.ledger, mage, effect, before)


def _seconds_left(tx: Transaction, mage: Mage, effect: Effect, length: TypedLength) -> Amount:
    narrator = Narrator(tx.ledger, tx.ledger.scopes.of(mage))
    with tx.ledger.journal.caused_by(effect), narrator.concealing(secrecy.effect_secrets(tx.state, effect)):
        seconds = typed_spans.loosely_from_now(narrator, length, how_long(effects.name_of(effect)))
    if seconds == 0:
        raise Refused("The time left must be more than none. To stop an effect now, end it.")
    return seconds
