"""Choosing the campaign's calendar."""

from collections.abc import Callable

from tracker.actions.changes.calendar import SetCalendar, real_date
from tracker.actions.previews import clock
from tracker.tui.dialogs.form import Typed
from tracker.tui.flows.acting import Begun, act, begin, play
from tracker.tui.flows.asking import fill, pick
from tracker.tui.main_screen import MainScreen
from tracker.tui.widgets.finder import Option
from tracker.views.records import FieldView

_FILE_FIELDS = [
    FieldView("file", "File", help="Simple Calendar's export, a JSON file. Tab completes the path.", kind="path"),
    FieldView("which", "Which calendar", default="the only one", help="Its name or number, if the file has several."),
]


async def choose(screen: MainScreen) -> None:
    reader = screen.session.reader()
    parts = clock.calendar_parts(reader)
    options = [
        Option(_own, "Edit this calendar" if parts else "A calendar of your own", words="type months custom"),
        Option(_ordinary, "The ordinary calendar", "January to December", words="gregorian real"),
        Option(_from_file, "From Simple Calendar's file", words="import foundry json"),
    ]
    if parts.get("months"):
        options.append(Option(_another_today, "Give today another date", "the clock stays"))
    if parts:
        options.append(Option(_none, "No calendar", "a plain count of days", words="off remove"))
    if chosen := await pick(screen, "The calendar", options, f"Today is {clock.now(reader).date}."):
        await chosen(screen)


async def _own(screen: MainScreen) -> None:
    await act(screen, SetCalendar)


async def _ordinary(screen: MainScreen) -> None:
    field = FieldView("today", "Today is", default=real_date(), help="Any date, such as 14 March 1925.")
    await _ask(screen, "The ordinary calendar", [field], lambda typed: SetCalendar(ordinary=True, today=typed["today"]))


async def _from_file(screen: MainScreen) -> None:
    title = "From Simple Calendar's file"
    await _ask(screen, title, _FILE_FIELDS, lambda typed: SetCalendar(file=typed["file"], which=typed["which"]))


async def _another_today(screen: MainScreen) -> None:
    today = clock.now(screen.session.reader()).date
    field = FieldView("today", "Today is", today, help="Every day of the campaign moves with it, the past ones too.")
    await _ask(screen, "Give today another date", [field], lambda typed: SetCalendar(today=typed["today"]))


async def _none(screen: MainScreen) -> None:
    await play(screen, SetCalendar(off=True))


async def _ask(screen: MainScreen, title: str, fields: list[FieldView], made: Callable[[Typed], SetCalendar]) -> None:
    def submit(typed: Typed) -> tuple[SetCalendar, Begun]:
        action = made(typed)
        return action, begin(screen, action)

    if submitted := await fill(screen, title, fields, submit):
        await play(screen, *submitted)
