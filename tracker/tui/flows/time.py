"""The clock, the calendar and reminders."""

from tracker.actions import time
from tracker.actions.views import FieldView
from tracker.base.spans import span_short, span_words
from tracker.tui.desk import Desk
from tracker.tui.dialogs.advance import Advance
from tracker.tui.dialogs.picker import Option
from tracker.tui.flows.asking import YES, ask, confirm, fill, pick, switch, tell


async def _pass(desk: Desk, span: str, rest: bool = True) -> None:
    if alarm := time.first_alarm(desk.session.look(), span):
        options = [
            Option(f"{alarm.minutes}m", f"Stop there, {alarm.when}", key="s"),
            Option(span, "Go all the way", key="g"),
        ]
        span = (
            await pick(
                desk, "Something falls due on the way", options, f"In {span_words(alarm.minutes)}: {alarm.sentence}"
            )
            or ""
        )
    if span:
        await tell(desk, time.advance(desk.session, span, rest))


async def day(desk: Desk) -> None:
    await _pass(desk, "1d")


async def next_event(desk: Desk) -> None:
    await _pass(desk, "next")


async def advance(desk: Desk) -> None:
    if chosen := await ask(desk, Advance(desk.session.look())):
        await _pass(desk, *chosen)


async def encounter(desk: Desk) -> None:
    is_on = desk.campaign.encounter_left is not None
    await tell(desk, time.end_encounter(desk.session) if is_on else time.start_encounter(desk.session))


async def sleep(desk: Desk) -> None:
    options = [Option(list[str](), "Everyone", key="e")]
    options += [Option([desk.mage.name], f"Only {desk.mage.name}", key="o")] if desk.campaign.mages else []
    if (names := await pick(desk, "A night's sleep, without moving the clock", options)) is not None:
        await tell(desk, time.sleep(desk.session, names))


async def date(desk: Desk) -> None:
    field = FieldView(
        "date", "Date", str(desk.campaign.now), help="Nothing happens on the way, and every effect keeps its time left."
    )
    await fill(desk, "Set the date", [field], lambda typed: time.set_date(desk.session, typed["date"]))


async def calendar(desk: Desk) -> None:
    parts = time.calendar_parts(desk.session.look())
    labels = {
        "months": (
            "Months",
            "Each with its days, as in Frostfall:30, Thaw:31. Empty all four for a plain count of days.",
        ),
        "weekdays": ("Weekdays", "With commas between. The rules' week stays 7 days."),
        "start": ("Date of day 1", "Such as 12 Thaw 1492."),
        "weekday": ("Weekday of day 1", "The first one, unless you name another."),
    }
    fields = [FieldView(key, label, parts.get(key, ""), help=advice) for key, (label, advice) in labels.items()]
    await fill(desk, "The calendar", fields, lambda typed: time.set_calendar(desk.session, **typed))


async def reminders(desk: Desk) -> None:
    listed = [
        Option(each.text, each.text, f"{each.when}{f', every {span_short(each.every)}' * bool(each.every)}")
        for each in desk.campaign.reminders
    ]
    choices = [Option("", "Add a reminder…", key="a"), *listed]
    text = await pick(desk, "Reminders", choices) if listed else ""
    if text and await confirm(desk, "Drop this reminder?", text, "Drop it", "Keep it"):
        time.drop_reminder(desk.session, text)
    elif text == "":
        fields = [
            FieldView("text", "Reminder", help="The rent, the full moon."),
            FieldView("within", "Due in", help="A span, such as 3d. Or give a date below."),
            FieldView("on", "Or on", help=f"A date, such as {desk.campaign.now}."),
            FieldView("every", "Repeats every", default="never", help="A span, such as 28d."),
            switch("secret", "Secret"),
        ]
        await fill(
            desk,
            "A reminder",
            fields,
            lambda typed: time.remind(
                desk.session, typed["text"], typed["on"], typed["within"], typed["every"], typed["secret"] == YES
            ),
        )
