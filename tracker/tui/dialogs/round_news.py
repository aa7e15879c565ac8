"""What a new round brings, with one key to act on each thing."""

from collections.abc import Collection, Sequence
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from tracker.actions.guides.chores import Chore
from tracker.base.errors import Refused
from tracker.tui.dialogs.dialog import News, complaint
from tracker.tui.drawings import reports
from tracker.tui.layout import clickable, wrapped
from tracker.tui.widgets.panel import Caption
from tracker.views.records import Report

_KEYS = "123456789"


class RoundNews(News[int]):
    """Returns the place of the chore to do. Those that are `done` keep their places, so that no key moves."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("1", "chore(0)", "Do that line", key_display="Number"),
        *(Binding(key, f"chore({index})", show=False) for index, key in enumerate(_KEYS) if index),
    ]

    def __init__(self, events: Report, chores: Sequence[Chore], done: Collection[int], trouble: Refused | None) -> None:
        """`trouble` is why the last chore could not be done."""
        super().__init__(events.title, self._draw)
        self.events = events
        self.chores = chores
        self.done = done
        self.trouble = trouble

    def _draw(self, width: int) -> list[Text]:
        lines: list[Text] = []
        if self.trouble:
            lines += complaint(self.trouble)(width)
        if self.events.lines:
            lines += reports.body(self.events, width)
        if lines and self.chores:
            lines.append(Text())
        for index, chore in enumerate(self.chores):
            if index in self.done:
                lines += wrapped(chore.news, width, Text("✓  ", "help"), "muted")
                continue
            text = Text.assemble(chore.news, "  ", (chore.deed, "key"))
            key = _KEYS[index] if index < len(_KEYS) else "·"
            lines += [clickable(line, str(index)) for line in wrapped(text, width, Text(f"{key}  ", "key"))]
        return lines

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "chore":
            return bool(self.chores)
        return super().check_action(action, parameters)

    def lets_through(self, key: str) -> bool:
        # A slip of the finger must not start an amount on the roster.
        return key != "0" and super().lets_through(key)

    def on_caption_clicked(self, event: Caption.Clicked) -> None:
        self.action_chore(int(event.target))

    def action_chore(self, index: int) -> None:
        if index < len(self.chores) and index not in self.done:
            self.finish(index)
