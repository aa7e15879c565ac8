"""The dialogs that flows open, as calls that wait for their answer."""

from collections.abc import Callable, Iterable, Sequence

from rich.text import Text

from tracker.actions.campaigns.desk import Draft
from tracker.tui.dialogs.dialog import Dialog, News, Result
from tracker.tui.dialogs.form import Form, Typed
from tracker.tui.dialogs.picker import Picker, yes_or_no
from tracker.tui.dialogs.reader import Reader
from tracker.tui.drawings import reports
from tracker.tui.layout import wrapped
from tracker.tui.main_screen import MainScreen
from tracker.tui.widgets.finder import Option
from tracker.tui.widgets.panel import Drawing
from tracker.views.records import Choice, FieldView, Report

YES = "yes"


async def ask(screen: MainScreen, dialog: Dialog[Result]) -> Result | None:
    return await screen.app.push_screen_wait(dialog)


def options_of(choices: Iterable[Choice]) -> list[Option[int | str]]:
    return [Option(choice.value, choice.label, choice.detail, choice.secret) for choice in choices]


async def pick(
    screen: MainScreen, title: str, options: Sequence[Option[Result]], about: str | Drawing = "", start: object = None
) -> Result | None:
    """The cursor starts on the option whose value is `start`, or else on the first."""
    cursor = next((index for index, option in enumerate(options) if option.value == start), 0)
    return await ask(screen, Picker(title, options, about, cursor))


async def confirm(
    screen: MainScreen, title: str, about: str | Drawing, yes: str, no: str, careful: bool = True
) -> bool:
    return bool(await ask(screen, yes_or_no(title, about, yes, no, careful)))


async def fill(
    screen: MainScreen,
    title: str,
    fields: Sequence[FieldView],
    submit: Callable[[Typed], Result],
    defaults: Callable[[Typed], Sequence[FieldView]] | None = None,
    about: str = "",
    draft: Draft | None = None,
) -> Result | None:
    return await ask(screen, Form(title, fields, submit, defaults, about, draft))


async def read(screen: MainScreen, title: str, drawing: Drawing, full: bool = False) -> None:
    await ask(screen, Reader(title, drawing, full))


async def tell(screen: MainScreen, report: Report | None) -> None:
    """Shows a report in full if the story's panel has no room for it."""
    if report is None:
        return
    screen.reload()
    latest, offer = screen.panels.latest, screen.offer_to_go_on
    is_news = not report.note and any(line.kind != "rest" for line in report.lines)
    if is_news and not latest.size.height:
        # The key that put the recap away may have done its work before the panel had its place.
        screen.refresh(layout=True)
        await screen.wait_for_refresh()
    if is_news and len(reports.brief(report, max(20, latest.size.width - 4))) > latest.room:

        def drawing(width: int) -> list[Text]:
            return [*(wrapped(offer, width, style="key") if offer else []), *reports.body(report, width)]

        await ask(screen, News(f"{report.title}: {report.when}", drawing))


def switch(key: str, label: str, help: str = "", value: str = "") -> FieldView:
    return FieldView(key, label, value, "no", help, ("no", YES))
