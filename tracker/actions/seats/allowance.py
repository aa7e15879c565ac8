"""What a seat may do. Each of its steps passes here, under the campaign's lock and before any die is rolled."""

import time

from tracker.actions.action import Action
from tracker.actions.prompts import Given
from tracker.actions.seats import own_wizard
from tracker.base import limits
from tracker.base.errors import NOT_FOR_A_SEAT, Refused, quoted
from tracker.base.text import find_id
from tracker.views.guard import offered_to_seats
from tracker.views.reader import CampaignReader


def admitted(seat: CampaignReader, action: Action, given: Given) -> Action:
    """The action with its targets found, if the seat may do it now, with what is given."""
    if action.for_seats and not (action.while_waiting or _interrupts(seat, action)):
        require_not_waiting(seat)
    action = allowed(seat, action)
    _check_dice(seat, given.dice, given.ask_for_dice)
    for word, _ in given.answers:
        _check_answer(seat, word)
    _count_step(seat)
    return action


def _interrupts(seat: CampaignReader, action: Action) -> bool:
    """Damage is taken while a step waits, unless that step is damage which has interrupted another."""
    waiting = seat.state.waiting.get(seat.seat)
    return waiting is not None and waiting.set_aside is None and action.is_damage(seat)


def allowed(seat: CampaignReader, action: Action) -> Action:
    """The action with its targets found, if it is this seat's to do."""
    require_open(seat, type(action))
    action = action.resolved(seat)
    if seat.is_wizard:
        own_wizard.check(seat, action)
    else:
        action.check_seat(seat)
    return action


def require_open(seat: CampaignReader, action: type[Action]) -> None:
    """Refuses a kind of action that this seat can never do."""
    if seat.is_wizard:
        own_wizard.require_open(action)
    elif not action.for_seats:
        raise Refused(NOT_FOR_A_SEAT)


@offered_to_seats
def require_not_waiting(seat: CampaignReader) -> None:
    waiting = seat.state.waiting.get(seat.seat)
    if waiting and waiting.for_player:
        raise Refused(f"{waiting.subject} is still waiting. Answer it first.")
    if waiting:
        raise Refused(f"{waiting.subject} is still waiting. Until the GM answers, you can look, write and take damage.")


def _check_dice(seat: CampaignReader, dice: tuple[str, ...], asks_for_them: bool) -> None:
    if (dice or asks_for_them) and not seat.typed_dice:
        raise Refused("In this campaign the app rolls your dice. Leave them out, or ask the GM to allow real dice.")


def _check_answer(seat: CampaignReader, word: str) -> None:
    questions = seat.rules(seat.seated.ruleset).questions
    own = [key for key, question in questions.items() if question.player]
    if not own:
        raise Refused(f"{quoted(word)} is not a question of yours. Leave it to the GM.")
    if not find_id(word, own):
        raise Refused(f"{quoted(word)} is not a question of yours. Yours are: {', '.join(own)}.")


def _count_step(seat: CampaignReader) -> None:
    today = time.strftime("%Y-%m-%d", time.gmtime())
    day, count = seat.save.meta.seat_steps.get(seat.seat, (today, 0))
    if day != today:
        count = 0
    if count >= limits.SEAT_STEPS_PER_DAY:
        raise Refused(f"A seat can make {limits.SEAT_STEPS_PER_DAY:,} steps a day. Go on after 00:00 UTC.")
    seat.save.meta.seat_steps[seat.seat] = (today, count + 1)
