"""The clock and reminders."""

from tracker.actions.changes.dates import DropReminder, Remind
from tracker.actions.changes.time import Advance, Sleep
from tracker.actions.previews import clock
from tracker.base.errors import Refused
from tracker.base.spans import ROUND, roughly, span_short, span_words
from tracker.tui.dialogs.advance import SpanPrompt
from tracker.tui.flows.acting import act, choices_for, complete, play
from tracker.tui.flows.asking import ask, confirm, options_of, pick, tell
from tracker.tui.flows.waiting import waiting_warning
from tracker.tui.main_screen import MainScreen, Unfinished
from tracker.tui.widgets.finder import Option


async def may_pass(screen: MainScreen, seconds: int | None) -> bool:
    """Asks first where a cast waits, or where an encounter would lose more than a round. None is a span of dice."""
    screen.reload()
    warnings = []
    if screen.campaign.round is not None and (seconds is None or seconds > ROUND):
        span = "more than a round" if seconds is None else span_words(roughly(seconds))
        warnings.append(f"An encounter is on, in round {screen.campaign.round}, and this passes {span}.")
    if screen.waiting:
        warnings.append(waiting_warning(screen))
    if not warnings:
        return True
    return await confirm(screen, "Let time pass?", " ".join(warnings), "let it pass", "not yet")


async def _pass(screen: MainScreen, span: str, with_rest: bool = True) -> None:
    if clock.has_dice(screen.session.reader(), span):
        # With no goal yet, there is nowhere to stop short.
        if await may_pass(screen, None):
            await play(screen, Advance(span=span, no_rest=not with_rest))
        return
    reader = screen.session.reader()
    if not await may_pass(screen, clock.seconds_in(reader, span)):
        return
    goal = clock.moment_after(reader, span)
    if alarm := clock.first_alarm(reader, span):
        options = [
            Option(span_short(alarm.seconds), "Stop there", str(alarm.when)),
            Option(span, "Go all the way", str(goal)),
        ]
        about = f"In {span_words(roughly(alarm.seconds))}: {alarm.sentence}"
        span = await pick(screen, "Something falls due on the way", options, about) or ""
    action = Advance(span=span, no_rest=not with_rest, stop_at_a_loss=screen.campaign.solo)
    if span and (report := await complete(screen, action)):
        screen.unfinished = None if report.when == goal else Unfinished(report.when, goal, with_rest)
        await tell(screen, report)


async def day(screen: MainScreen) -> None:
    await _pass(screen, f"{screen.amount or 1}d")


async def next_event(screen: MainScreen) -> None:
    if screen.campaign.upcoming:
        await _pass(screen, "next")
    else:
        screen.say(f"{clock.NOTHING_DUE}.")


async def advance(screen: MainScreen) -> None:
    if chosen := await ask(screen, SpanPrompt(screen.session)):
        await _pass(screen, *chosen)


async def go_on(screen: MainScreen) -> None:
    if not (screen.unfinished and screen.offer_to_go_on):
        raise Refused("No advance has stopped early. Press t to let time pass.")
    _, goal, with_rest = screen.unfinished
    await _pass(screen, f"to day {goal.day} {goal.time}", with_rest)


async def sleep(screen: MainScreen) -> None:
    options = [Option(Sleep(), "Everyone")]
    if screen.selected_uid and screen.campaign.mages[1:]:
        options.append(Option(Sleep(mages=(screen.mage.uid,)), f"Only {screen.mage.name}"))
    about = "This does not move the clock. To sleep until morning, press Esc and then t."
    if action := await pick(screen, "A night's sleep", options, about):
        await play(screen, action)


async def reminders(screen: MainScreen) -> None:
    listed = options_of(choices_for(screen, DropReminder, "reminder"))
    uid = await pick(screen, "Reminders", [Option(0, "Add a reminder…", words="new"), *listed])
    if uid == 0:
        await act(screen, Remind, "A reminder")
    elif chosen := next((option for option in listed if option.value == uid), None):
        about = f"{chosen.label}, {chosen.detail}"
        if await confirm(screen, "Drop this reminder?", about, "drop it", "keep it"):
            await play(screen, DropReminder(reminder=chosen.value))
