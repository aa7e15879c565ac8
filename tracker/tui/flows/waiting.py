"""Going on with a cast that waits: the GM's questions at the GM's screen, and the player's at theirs."""

from tracker.actions.changes.resuming import Resume
from tracker.actions.perform import perform
from tracker.actions.prompts import Waits
from tracker.base.errors import Refused
from tracker.tui.dialogs.cast_result import CastResult
from tracker.tui.dialogs.consent import Consent
from tracker.tui.dialogs.prompts import Answered
from tracker.tui.flows import take_backs
from tracker.tui.flows.acting import nothing_given, play, see_through
from tracker.tui.flows.asking import ask, confirm, pick_if_several, tell
from tracker.tui.widgets.finder import Option
from tracker.tui.window import Window
from tracker.views.records import NoticeView, Report, WaitingView
from tracker.views.upshot import needs_card


async def answer(window: Window) -> None:
    waiting = await _chosen(window)
    if isinstance(waiting, NoticeView):
        await take_backs.decide(window, waiting)
    elif waiting:
        await _go_on(window, waiting)


async def _go_on(window: Window, waiting: WaitingView) -> None:
    heading = f"{waiting.who}: {waiting.subject}"
    if waiting.is_cast:
        heading = f"{waiting.who} casts {waiting.subject}"
    if waiting.for_consent:
        result = await _decide(window, heading, waiting)
    else:
        result = await see_through(window, heading, Resume.of(waiting), waiting.who)
    window.reload()
    window.leave_waiting()
    if result == "drop":
        await _drop(window, waiting)
    elif isinstance(result, Report) and needs_card(result):
        await ask(window, CastResult(result))
    elif isinstance(result, Report):
        await tell(window, result)


async def _decide(window: Window, heading: str, waiting: WaitingView) -> Answered | None:
    """Once the GM has allowed it, the player's own dice and questions go back to the player."""
    choice = await ask(window, Consent(heading, waiting.text))
    if choice == "drop":
        await play(window, Resume(mage=waiting.mage, stage=waiting.stage, drop=True))
    if choice != "allow":
        return None
    try:
        return perform(window.viewer, Resume.of(waiting), nothing_given(window))
    except Waits as waits:
        further = waits.view
    window.reload()
    if further.for_consent:
        return await _decide(window, heading, further)
    if further.for_player:
        return None
    return await see_through(window, heading, Resume.of(further), further.who)


def waiting_warning(window: Window) -> str:
    """For a GM who is about to move the game on. Empty if nothing waits."""
    if not window.waiting:
        return ""
    casts = " ".join(f"{each.sentence}." for each in window.waiting)
    return f"{casts} It will land whenever it is answered. To answer or drop it first, press Esc and then i."


async def _chosen(window: Window) -> WaitingView | NoticeView | None:
    """A cast that waits for this user comes first, since its player can do nothing meanwhile."""
    if len(window.waits_for_me) == 1:
        return window.waits_for_me[0]
    waiting, notices = window.waits_for_me or window.waiting, window.notices_for_me
    if notices and not waiting:
        return notices[0]
    if not waiting:
        raise Refused("No cast is waiting.")
    if window.viewer.seat and not window.waits_for_me:
        raise Refused(f"{waiting[0].sentence}. It goes on by itself.")
    options: list[Option[WaitingView | NoticeView]] = [Option(each, each.lead, each.title) for each in notices]
    options += [Option(each, f"{each.who}: {each.subject}", each.text) for each in waiting]
    options.sort(key=lambda option: option.value not in window.waits_for_me)
    return await pick_if_several(window, "Which one?" if notices else "Which cast?", options)


async def _drop(window: Window, waiting: WaitingView) -> None:
    about = "It costs nothing and does nothing, and its dice are forgotten. Undo makes it wait again."
    if await confirm(window, f"Drop {waiting.who}'s {waiting.subject}?", about, "drop it", "let it wait"):
        await play(window, Resume(mage=waiting.mage, drop=True))
