"""The line for `authorized_keys`, to be copied."""

from contextlib import suppress
from typing import ClassVar

from rich.text import Text
from textual.app import SuspendNotSupported
from textual.binding import Binding, BindingType

from tracker.base.interrupts import ignoring_ctrl_c
from tracker.tui.dialogs.reader import Reader
from tracker.tui.layout import wrapped

_ADVICE = (
    "Add this as one line to ~/.ssh/authorized_keys. The player then logs in with ssh, to this account. "
    "It is on your clipboard, if your terminal allows that. If not, p prints it outside this box, to be copied."
)


class Invitation(Reader):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("p", "print", "Print it unbroken")]

    def __init__(self, title: str, line: str) -> None:
        def drawing(width: int) -> list[Text]:
            pieces = [Text(line[start : start + width], "key") for start in range(0, len(line), width)]
            return [*wrapped(_ADVICE, width), Text(), *pieces]

        super().__init__(title, drawing)
        self.line = line

    def action_print(self) -> None:
        """What is selected in a box comes with its borders and line breaks. The plain terminal adds neither."""
        with suppress(SuspendNotSupported), self.app.suspend(), ignoring_ctrl_c(), suppress(EOFError):
            input(f"\n{self.line}\n\nCopy that line, and press Enter to go back. ")
