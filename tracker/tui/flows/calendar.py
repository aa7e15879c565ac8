"""Choosing the campaign's calendar."""

from tracker.actions.changes.calendar import SetCalendar, real_date
from tracker.actions.previews import clock
from tracker.tui.dialogs.form import Typed
from tracker.tui.flows.acting import act, fill_and_play, play
from tracker.tui.flows.asking import pick
from tracker.tui.widgets.finder import Option
from tracker.tui.window import Window
from tracker.views.records import FieldView

_FILE_FIELDS = [
    FieldView("file", "File", help="Simple Calendar's export, a JSON file.", kind="path"),
    FieldView("which", "Which calendar", default="the only one", help="Its name or number, if the file has several."),
]


async def choose(window: Window) -> None:
    reader = window.reader()
    parts = clock.calendar_parts(reader)
    options = [
        Option("own", "Edit this calendar" if parts else "A calendar of your own", words="type months custom"),
        Option("ordinary", "The ordinary calendar", "January to December", words="gregorian real"),
        Option("file", "From Simple Calendar's file", words="import foundry json"),
    ]
    if parts.get("months"):
        options.append(Option("today", "Give today another date", "the clock stays"))
    if parts:
        options.append(Option("none", "No calendar", "a plain count of days", words="off remove"))
    match await pick(window, "The calendar", options, f"Today is {clock.now(reader).date}."):
        case "own":
            await act(window, SetCalendar)
        case "ordinary":
            field = FieldView("today", "Today is", default=real_date(), help="Any date, such as 14 March 1925.")
            await fill_and_play(window, "The ordinary calendar", [field], _ordinary)
        case "file":
            await fill_and_play(window, "From Simple Calendar's file", _FILE_FIELDS, _from_file)
        case "today":
            help = "Every day of the campaign moves with it, the past ones too."
            field = FieldView("today", "Today is", clock.now(window.reader()).date, help=help)
            await fill_and_play(window, "Give today another date", [field], _another_today)
        case "none":
            await play(window, SetCalendar(off=True))


def _ordinary(typed: Typed) -> SetCalendar:
    return SetCalendar(ordinary=True, today=typed["today"])


def _from_file(typed: Typed) -> SetCalendar:
    return SetCalendar(file=typed["file"], which=typed["which"])


def _another_today(typed: Typed) -> SetCalendar:
    return SetCalendar(today=typed["today"])
