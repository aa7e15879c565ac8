"""A panel of items, each of one or more lines, with a cursor."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any

from rich.text import Text
from textual import events
from textual.message import Message

from tracker.tui.widgets.panel import Panel

Items = Callable[[int], Sequence[Sequence[Text]]]


class Menu(Panel):
    """A list of items to choose from.

    The cursor is an arrow, and the reverse of whatever in the item has the style `label`.
    """

    class Moved(Message):
        pass

    class Chosen(Message):
        pass

    def __init__(self, title: str = "", choose_on_click: bool = True, **options: Any) -> None:
        super().__init__(title=title, **options)
        self.cursor = 0
        self.count = 0
        self._starts = [0]
        self._choose_on_click = choose_on_click

    def show_items(self, items: Items, count: int, cursor: int | None = None) -> None:
        """Replaces the items. With a count of 0 the items are only a hint, and take no cursor."""

        def drawing(width: int) -> list[Text]:
            blocks = items(width - 2)
            self._starts = [0, *accumulate(map(len, blocks))]
            return [line for block in blocks for line in block]

        self.count = count
        if cursor is None:
            cursor = self.cursor
        self.cursor = max(0, min(cursor, count - 1))
        self.show(drawing)

    def focus_on_click(self) -> bool:
        return True

    def decorated(self, index: int, line: Text) -> Text:
        if not self.count or index != self._starts[self.cursor]:
            return Text.assemble(("  ", "title"), line)
        shown = Text.assemble(("▸ ", "title"), line)
        labels = [span for span in shown.spans if span.style == "label"]
        for label in labels:
            shown.stylize("cursor", label.start, label.end)
        return shown

    def visible_lines(self) -> Sequence[Text]:
        if self.body() and self.count:
            start, end = self._starts[self.cursor : self.cursor + 2]
            # Turning a page at a time repaints the list once, where sliding would repaint it on every move.
            is_tall = end - start > self.room
            if is_tall and start <= self.top <= end - self.room:
                pass  # it is being scrolled through
            elif end > self.top + self.room:
                self.top = start
            elif start < self.top:
                self.top = min(start, max(0, end - self.room))
        return super().visible_lines()

    def action_move(self, by: int) -> None:
        if abs(by) == 1 and self._scroll_within(by):
            return
        self._move_to(max(0, min(self.cursor + by, self.count - 1)))

    def _move_to(self, cursor: int) -> None:
        if cursor != self.cursor:
            self.cursor = cursor
            self.repaint()
            self.post_message(self.Moved())

    def _scroll_within(self, direction: int) -> bool:
        """An item that is taller than the panel is scrolled through before the cursor leaves it."""
        if not (self.count and self.size.area and self.body()):
            return False
        start, end = self._starts[self.cursor : self.cursor + 2]
        top = max(start, min(self.top + direction * max(1, self.room // 2), end - self.room))
        if end - start <= self.room or top == self.top:
            return False
        self.top = top
        self.repaint()
        return True

    def action_page(self, direction: int) -> None:
        if not self.count or self._scroll_within(direction):
            return
        item = bisect_right(self._starts, self.top + direction * self.room) - 1
        items_away = (item - self.cursor) * direction
        self.action_move(max(1, items_away) * direction)

    def on_click(self, event: events.Click) -> None:
        row = event.y
        if self.heading:
            row -= 1
        index = bisect_right(self._starts, self.top + row) - 1
        if 0 <= row < self.room and index < self.count:
            self._move_to(index)
            if self._choose_on_click or event.chain > 1:
                self.post_message(self.Chosen())
