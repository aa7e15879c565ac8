"""What the link of a wizard's campaign may do. It is the player's own way in, and nobody decides for them."""

from typing import NamedTuple

from msgspec.structs import replace

from tracker.actions.action import Action
from tracker.actions.campaigns.session import Session
from tracker.actions.changes.afflictions import Afflict, Invent
from tracker.actions.changes.casts import Cast
from tracker.actions.changes.cures import End, Renew
from tracker.actions.changes.damage import Damage
from tracker.actions.changes.doing import Do
from tracker.actions.changes.lingering import Again
from tracker.actions.changes.mages import SetStats
from tracker.actions.changes.notes import WriteNote
from tracker.actions.changes.time import Advance
from tracker.actions.history import undoing
from tracker.actions.prompts import Given
from tracker.actions.targets import EFFECT_OR_KEPT
from tracker.base.errors import NOT_FOR_A_SEAT, Refused
from tracker.engine.play.inputs import OwnRoll
from tracker.views.guard import offered_to_seats
from tracker.views.reader import CampaignReader
from tracker.views.records import Choice, Report, StepKey

ACTIONS = (Cast, Again, Do, Damage, SetStats, Renew, WriteNote, Advance, Afflict, Invent, End)


def require_open(action: type[Action]) -> None:
    if action not in ACTIONS:
        raise Refused("Your phone cannot do that. Do it in Miscast on your computer.")


def check(seat: CampaignReader, action: Action) -> None:
    """Refuses one of `ACTIONS` that is for someone else. Its targets have been found."""
    if isinstance(action, Cast | Afflict | Invent):
        seat.require_own(action.mage)
    elif isinstance(action, End) and seat.mage(action.mage).uid == seat.seat:
        return
    elif not isinstance(action, Advance):
        action.check_seat(seat)


def asking_for_all(given: Given) -> Given:
    """The dice fell at someone else's table, so none is left to the app."""
    if any(not call.strip() or isinstance(call, OwnRoll) for call in given.dice):
        raise Refused("Nothing is rolled for you here. Type the number, or ? if you were not told it.")
    return replace(given, ask_for_dice=True, other_dice=(), answer_once=True, ask_everything=True)


@offered_to_seats
def effects_to_end(seat: CampaignReader) -> list[Choice]:
    """They are named by uid, which would tell any other seat how many secrets there are."""
    _require_a_wizard(seat)
    return list(EFFECT_OR_KEPT.choices(seat, {"mage": seat.seat}))


def _require_a_wizard(seat: CampaignReader) -> None:
    if not seat.is_wizard:
        raise Refused(NOT_FOR_A_SEAT)


class LastStep(NamedTuple):
    """The step that undo would take back. `seen` is how many entries the journal has while that is so."""

    title: str
    seen: int


@offered_to_seats
def last_step(seat: CampaignReader) -> LastStep:
    """Refuses unless it is of a kind that the link can make, so that no setting and no import is undone from there."""
    _require_a_wizard(seat)
    meta = seat.save.meta
    if not meta.head:
        raise Refused("There is nothing to undo.")
    entry = seat.save.journal.entry(meta.head)
    if not entry.played or entry.played.action not in [action.command for action in ACTIONS]:
        raise Refused(f'The last step is "{entry.title.text}". Undo that one on your computer.')
    return LastStep(entry.title.text, meta.entries)


@offered_to_seats
def undo(session: Session, seen: int) -> Report:
    """`seen` is that of the `LastStep` which the player agreed to, so a resent request takes back nothing more."""
    seat = session.reader()
    _require_a_wizard(seat)
    if seen != seat.save.meta.entries:
        raise Refused("The story has moved on since you asked, so nothing more was undone.")
    last_step(seat)
    owner = Session(session.home, session.folder, player_view=None, rng=None)
    return undoing.undo(owner, only_step=StepKey(seat.save.meta.head))
