"""Going on with a cast that waits: the GM's questions at the GM's screen, and the player's at theirs."""

from tracker.actions.changes.resuming import Resume
from tracker.base.errors import Refused
from tracker.tui.dialogs.cast_result import CastResult
from tracker.tui.dialogs.prompts import attempt
from tracker.tui.flows.acting import nothing_given, play, prompt
from tracker.tui.flows.asking import ask, confirm, pick, tell
from tracker.tui.main_screen import MainScreen
from tracker.tui.widgets.finder import Option
from tracker.views.records import Report, WaitingView


async def answer(screen: MainScreen) -> None:
    if (waiting := await _chosen(screen)) is None:
        return
    order = Resume.of(waiting)
    heading = f"{waiting.who} casts {waiting.subject}" if waiting.is_cast else f"{waiting.who}: {waiting.subject}"
    stop = attempt(screen.session, order, nothing_given(screen))
    result = stop if isinstance(stop, Report) else await prompt(screen, heading, order, stop, waiting.who)
    screen.reload()
    screen.leave_waiting()
    if result == "drop":
        await _drop(screen, waiting)
    elif isinstance(result, Report) and waiting.is_cast:
        await ask(screen, CastResult(result))
    elif isinstance(result, Report):
        await tell(screen, result)


def waiting_warning(screen: MainScreen) -> str:
    """For a GM who is about to move the game on. Empty if nothing waits."""
    casts = "".join(f"{each.sentence}. " for each in screen.waiting)
    return casts and f"{casts}It will land whenever it is answered. To answer or drop it first, press Esc and then i."


async def _chosen(screen: MainScreen) -> WaitingView | None:
    waiting = screen.waits_for_me or screen.waiting
    if not waiting:
        raise Refused("No cast is waiting.")
    if screen.session.seat and not screen.waits_for_me:
        raise Refused(f"{waiting[0].sentence}. It goes on by itself.")
    options = [Option(each, f"{each.who}: {each.subject}", each.text) for each in waiting]
    return waiting[0] if len(waiting) == 1 else await pick(screen, "Which cast?", options)


async def _drop(screen: MainScreen, waiting: WaitingView) -> None:
    about = "It costs nothing and does nothing, and its dice are forgotten. Undo makes it wait again."
    if await confirm(screen, f"Drop {waiting.who}'s {waiting.subject}?", about, "drop it", "let it wait"):
        await play(screen, Resume(mage=waiting.mage, drop=True))
