"""The list of keys, and the way on from a letter that is none."""

from rich.text import Text

from tracker.tui.commands import COMMANDS, HELP, SEAT_HELP, AppCommand
from tracker.tui.dialogs.reader import Help
from tracker.tui.flows.asking import ask, pick
from tracker.tui.layout import side_by_side, wrapped
from tracker.tui.widgets.finder import Option
from tracker.tui.widgets.keybar import key_name
from tracker.tui.window import Window

_ROOM_FOR_TITLES = 36  # a narrower column has a word or two for each key


def _is_listed(window: Window, command: AppCommand) -> bool:
    return window.available(command) if window.is_guest else window.offers(command)


def _column(window: Window, tasks: dict[str, dict[str, str]], width: int) -> list[Text]:
    lines = []
    for task, words in tasks.items():
        listed = [COMMANDS[name] for name in words if _is_listed(window, COMMANDS[name])]
        if window.is_guest:
            words = words | SEAT_HELP
        if listed:
            lines += [Text(), Text(task, "title")]
        for command in listed:
            text = window.title_of(command) if width >= _ROOM_FOR_TITLES else words[command.name]
            lines += wrapped(text, width, Text(f"{key_name(command.first_key):>5} ", "key"))
    return lines[1:]


def _dice(window: Window, width: int) -> list[Text]:
    """Who rolls, for a user who can change that. Anyone else has a blank line."""
    if not _is_listed(window, COMMANDS["casting.dice"]):
        return [Text()]
    if window.opened and window.campaign.typed_dice:
        return wrapped('You type every roll. To let the app roll, press : and type "real".', width)
    return wrapped('The app rolls, even saves. For real dice, press : and type "real".', width)


async def keys(window: Window) -> None:
    moving = "↑ ↓ select someone, and Tab a panel."
    if not window.watching:
        moving = "↑ ↓ select someone, ← → their points for - and +, and Tab a panel."

    def drawing(width: int) -> list[Text]:
        half = width // 2
        left, right = (_column(window, tasks, half) for tasks in HELP)
        columns = side_by_side(left, right, half) if left else right
        return [*columns, *_dice(window, width), *wrapped(moving, width, style="muted")]

    if await ask(window, Help("Keys", drawing, full=True)):
        await window.screen.perform("palette.palette")


async def stray_key(window: Window, code: int) -> None:
    """`code` is the letter's code point. The dialog takes whatever is typed next, which would otherwise run as keys."""
    options = [Option(name, COMMANDS[name].title) for name in ("helping.keys", "palette.palette")]
    name = await pick(window, f"{chr(code)} is not a key", options)
    if name:
        await window.screen.perform(name)
