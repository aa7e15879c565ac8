"""The widgets that take text. No cursor blinks, since an idle app sends nothing."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Any, ClassVar

from textual.binding import Binding, BindingType
from textual.suggester import Suggester
from textual.widgets import Input, TextArea

from tracker.base import limits
from tracker.base.errors import CONTROL, CONTROL_CHARACTERS


class Entry(Input):
    """A line of text."""

    def __init__(self, value: str = "", placeholder: str = "", **options: Any) -> None:
        no_controls = f"[^{CONTROL_CHARACTERS}]*"
        super().__init__(
            value, placeholder, compact=True, restrict=no_controls, max_length=limits.TEXT_LENGTH, **options
        )
        self.cursor_blink = False

    def check_consume_key(self, key: str, character: str | None) -> bool:
        # A dialog may have commands on signs, but never on letters or digits.
        return bool(character and character.isalnum())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        # Enter belongs to the dialog.
        return action != "submit"


class Lines(TextArea):
    """Several lines of text."""

    takes_lines = True

    def __init__(self, value: str = "", placeholder: str = "") -> None:
        super().__init__(value, compact=True, highlight_cursor_line=False, placeholder=placeholder)
        self.cursor_blink = False

    @property
    def value(self) -> str:
        return self.text

    def on_mount(self) -> None:
        self.move_cursor(self.document.end)

    def on_resize(self) -> None:
        """Textual wraps the text anew, but draws it again only if that changes the number of lines."""
        self.refresh()


def completed(typed: str) -> str | None:
    """The first path that begins with what is typed, if there is a longer one. A folder ends in its separator."""
    if not typed:
        return None
    folder, start = os.path.split(typed)
    with suppress(OSError, ValueError, RuntimeError):
        paths = [path for path in Path(folder or ".").expanduser().iterdir() if path.name.startswith(start)]
        for path in sorted(paths):
            is_hidden = path.name.startswith(".") and not start
            if is_hidden or re.search(CONTROL, path.name):
                continue
            longer = typed + path.name.removeprefix(start)
            if path.is_dir():
                longer += os.sep
            return None if longer == typed else longer
    return None


class _Paths(Suggester):
    async def get_suggestion(self, value: str) -> str | None:
        return completed(value)


class PathEntry(Entry):
    """A path, which completes as it is typed."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("tab", "complete", "Complete", key_display="Tab")]

    def __init__(self, value: str = "", placeholder: str = "") -> None:
        super().__init__(value, placeholder, suggester=_Paths(use_cache=False, case_sensitive=True))

    def action_complete(self) -> None:
        path = completed(self.value)
        if path:
            self.value = path
            self.action_end()
        else:
            self.screen.focus_next()
