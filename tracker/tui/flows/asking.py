"""The dialogs that flows open, as calls that wait for their answer."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from rich.text import Text

from tracker.base import files
from tracker.base.text import required
from tracker.tui.dialogs.dialog import Dialog, News, Result
from tracker.tui.dialogs.form import Form, Typed
from tracker.tui.dialogs.picker import Picker, place_of, yes_or_no
from tracker.tui.dialogs.reader import Reader
from tracker.tui.drawings import reports
from tracker.tui.layout import wrapped
from tracker.tui.widgets.finder import Option
from tracker.tui.widgets.panel import Drawing
from tracker.tui.window import Window
from tracker.views.records import Choice, FieldView, Report
from tracker.views.records.lines import RestLine
from tracker.views.upshot import is_told_by_target

YES = "yes"


async def ask(window: Window, dialog: Dialog[Result]) -> Result | None:
    return await window.screen.app.push_screen_wait(dialog)


def options_of(choices: Iterable[Choice]) -> list[Option[int | str]]:
    return [Option(choice.value, choice.label, choice.detail, choice.secret) for choice in choices]


FILE = FieldView("file", "File", help="A path, from the folder in which Miscast was started.", kind="path")


async def pick(
    window: Window, title: str, options: Sequence[Option[Result]], about: str | Drawing = "", start: object = None
) -> Result | None:
    """The cursor starts on the option whose value is `start`, or else on the first."""
    return await ask(window, Picker(title, options, about, place_of(start, options)))


async def pick_if_several(window: Window, title: str, options: Sequence[Option[Result]]) -> Result | None:
    """A single option is taken without asking."""
    if len(options) == 1:
        return options[0].value
    return await pick(window, title, options)


async def confirm(window: Window, title: str, about: str | Drawing, yes: str, no: str, careful: bool = True) -> bool:
    return bool(await ask(window, yes_or_no(title, about, yes, no, careful)))


async def fill(
    window: Window, title: str, fields: Sequence[FieldView], submit: Callable[[Typed], Result]
) -> Result | None:
    """Returns what `submit` makes of the form, which stays open while that is refused."""
    return await ask(window, Form(title, fields, submit))


async def read(window: Window, title: str, drawing: Drawing, full: bool = False) -> None:
    await ask(window, Reader(title, drawing, full))


async def tell(window: Window, report: Report) -> None:
    """Shows a report in full if the story's panel has no room for it. Lines for targets never get a dialog."""
    window.reload()
    if is_told_by_target(report):
        window.screen.make_room_for_the_news()
        return
    offer = window.offer_to_go_on

    def drawing(width: int) -> list[Text]:
        lines = []
        if offer:
            lines += wrapped(offer, width, style="key")
        return [*lines, *reports.body(report, width)]

    is_news = not report.note and any(not isinstance(line, RestLine) for line in report.lines)
    if is_news and not await window.screen.has_room_for(report):
        await ask(window, News(f"{report.title}: {report.when}", drawing))


def switch(key: str, label: str, help: str = "", value: str = "") -> FieldView:
    return FieldView(key, label, value, "no", help, ("no", YES))


def path_in(typed: Typed) -> Path:
    """What was typed in a form's `FILE`."""
    return files.typed_path(required(typed["file"].strip(), "The file's name"))
