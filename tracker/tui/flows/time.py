"""The clock and reminders."""

from tracker.actions.changes.dates import DropReminder, Remind
from tracker.actions.changes.resting import Rest, party_rest
from tracker.actions.changes.time import Advance, Sleep
from tracker.actions.guides import advancing
from tracker.base.errors import Refused
from tracker.base.spans import span_words
from tracker.tui.dialogs.advance import SpanPrompt
from tracker.tui.flows.acting import act, choices_for, complete, play
from tracker.tui.flows.asking import ask, confirm, options_of, pick, tell
from tracker.tui.flows.waiting import waiting_warning
from tracker.tui.widgets.finder import Option
from tracker.tui.window import Window
from tracker.views.records import joined


async def may_pass(window: Window, seconds: int | None) -> bool:
    """Asks first where a cast waits, or where more than a round would matter. None is a span of dice."""
    window.reload()
    warning = joined(
        " ",
        advancing.encounter_warning(window.campaign, seconds),
        advancing.tally_warning(window.mages, seconds),
        waiting_warning(window),
    )
    if not warning:
        return True
    return await confirm(window, "Let time pass?", warning, "let it pass", "not yet")


async def _pass(window: Window, span: str, with_rest: bool = True) -> None:
    route = advancing.route(window.reader(), span)
    if not await may_pass(window, route.seconds):
        return
    if route.goal is None:
        await play(window, Advance(span=span, no_rest=not with_rest))
        return
    if route.stop:
        options = [
            Option(route.stop.span, "Stop there", str(route.stop.when)),
            Option(span, "Go all the way", str(route.goal)),
        ]
        chosen = await pick(window, "Something falls due on the way", options, route.stop.news)
        if chosen is None:
            return
        span = chosen
    report = await complete(window, Advance(span=span, no_rest=not with_rest, stop_at_a_loss=window.campaign.solo))
    if report is None:
        return
    window.unfinished = None
    if report.when != route.goal:
        window.unfinished = advancing.Unfinished(report.when, route.goal, with_rest)
    await tell(window, report)


async def advance(window: Window) -> None:
    chosen = await ask(window, SpanPrompt(window.viewer))
    if chosen:
        span, with_rest = chosen
        await _pass(window, span, with_rest)


async def go_on(window: Window) -> None:
    if not (window.unfinished and window.offer_to_go_on):
        raise Refused("No advance has stopped early. Press t to let time pass.")
    await _pass(window, window.unfinished.span, window.unfinished.with_rest)


async def rest(window: Window) -> None:
    view = party_rest(window.reader())
    if not await may_pass(window, view.seconds):
        return
    about = f"It takes {span_words(view.seconds)}."
    if view.spends:
        about += f" How many {view.spends.lower()} does each one spend?"
    await act(window, Rest, view.title, about)


async def sleep(window: Window) -> None:
    if len(window.mages) < 2:
        await play(window, Sleep())
        window.say("The clock has not moved, and 06:00 gives a sleep of its own. For a night, press u and then t.")
        return
    options = [Option(Sleep(), "Everyone"), Option(Sleep(mages=(window.mage.uid,)), f"Only {window.mage.name}")]
    about = (
        "This does not move the clock, and 06:00 gives a sleep of its own. "
        "For a night, simply let time pass: press Esc and then t."
    )
    action = await pick(window, "A night's sleep", options, about)
    if action:
        await play(window, action)


async def reminders(window: Window) -> None:
    listed = {option.value: option for option in options_of(choices_for(window, DropReminder, "reminder"))}
    uid = await pick(window, "Reminders", [Option(0, "Add a reminder…", words="new"), *listed.values()])
    if uid == 0:
        await act(window, Remind, "A reminder")
    elif uid:
        about = f"{listed[uid].label}, {listed[uid].detail}"
        if await confirm(window, "Drop this reminder?", about, "drop it", "keep it"):
            await play(window, DropReminder(reminder=uid))
