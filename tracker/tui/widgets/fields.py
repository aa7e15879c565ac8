"""Forms as data: one row for each field, typed or chosen."""

import re
from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.message import Message

from tracker.base.text import fold
from tracker.tui.layout import clickable, fitted, flowed
from tracker.tui.widgets.entries import Entry, Lines, PathEntry
from tracker.tui.widgets.panel import Caption
from tracker.views.records import FieldView

_WIDEST_LABEL = 20
_NUMBER = re.compile(r"-?[1-9]\d*")


class Choice(Caption, can_focus=True):
    """One of a few words, all in sight. Its `value` stays empty, which means the default, until one is picked."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", show=False),
        Binding("right,space", "step(1)", "Choose", key_display="←→"),
    ]

    class Changed(Message):
        pass

    def __init__(self, field: FieldView) -> None:
        super().__init__(self._draw)
        self.choices = field.choices
        self.words = field.words
        self.value = field.value
        self.placeholder = field.default
        self._typed = ""

    @property
    def index(self) -> int:
        word = self.value or self.placeholder
        if word in self.choices:
            return self.choices.index(word)
        return 0

    def _chip(self, index: int, choice: str) -> Text:
        word = self.words.get(choice, choice)
        if index != self.index:
            return clickable(Text(f" {word} ", "muted"), str(index))
        return Text(f"[{word}]", "cursor" if self.has_focus else "bold")

    def _draw(self, width: int) -> Sequence[Text]:
        return flowed((self._chip(index, choice) for index, choice in enumerate(self.choices)), width, gap="")

    def redraw(self) -> None:
        self.show(self._draw)

    def _pick(self, choice: str) -> None:
        self.value = choice
        self.redraw()
        self.post_message(self.Changed())

    def action_step(self, by: int) -> None:
        self._typed = ""
        self._pick(self.choices[(self.index + by) % len(self.choices)])

    def on_key(self, event: events.Key) -> None:
        """A choice is typed like a word. A letter that does not go on with the word begins another."""
        if not (event.character and event.character.isalnum()):
            return
        event.stop()
        for typed in (self._typed + fold(event.character), fold(event.character)):
            for choice in self.choices:
                if fold(choice).startswith(typed) or fold(self.words.get(choice, choice)).startswith(typed):
                    self._typed = typed
                    self._pick(choice)
                    return

    def on_caption_clicked(self, event: Caption.Clicked) -> None:
        event.stop()
        self._pick(self.choices[int(event.target)])

    def watch_has_focus(self, value: bool) -> None:
        super().watch_has_focus(value)
        self._typed = ""
        self.redraw()


def _input_for(field: FieldView) -> Choice | Entry | Lines:
    if field.choices:
        return Choice(field)
    if field.kind == "lines":
        return Lines(field.value, field.default)
    if field.kind == "path":
        return PathEntry(field.value, field.default)
    return Entry(field.value, field.default)


class Fields(VerticalScroll, can_focus=False, inherit_bindings=False):
    """A folded field is out of sight, unless it is edited or all are asked for."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "app.focus_previous", show=False),
        Binding("down", "app.focus_next", show=False),
        Binding("ctrl+o", "unfold", "All fields"),
    ]

    class Changed(Message):
        pass

    def __init__(self, fields: Sequence[FieldView]) -> None:
        super().__init__()
        self.fields = {field.key: field for field in fields}
        self.inputs = {field.key: _input_for(field) for field in fields}
        self._labels = {field.key: Caption(classes="field-label") for field in fields}
        self._rows: dict[str, Horizontal] = {}
        self._folded = {field.key for field in fields if field.folded}
        self._is_unfolded = False

    def compose(self) -> ComposeResult:
        self._draw_labels()
        for key, widget in self.inputs.items():
            if isinstance(widget, Lines):
                yield widget
            else:
                self._rows[key] = Horizontal(self._labels[key], widget)
                yield self._rows[key]
        self._fold()

    def _is_in_sight(self, key: str) -> bool:
        widget = self.inputs[key]
        return (
            self._is_unfolded or key not in self._folded or widget.has_focus or widget.value != self.fields[key].value
        )

    def _fold(self) -> None:
        for key, row in self._rows.items():
            row.display = self.inputs[key].can_focus = self._is_in_sight(key)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "unfold" or not all(map(self._is_in_sight, self.fields))

    def action_unfold(self) -> None:
        self._is_unfolded = True
        self._fold()
        self.refresh_bindings()

    def _draw_labels(self) -> None:
        width = min(_WIDEST_LABEL, max((Text(field.label).cell_len for field in self.fields.values()), default=0))
        for key, field in self.fields.items():
            if self.inputs[key].has_focus:
                line = Text.assemble(("▸ ", "title"), clickable(fitted(field.label, width, "title"), key), " ")
            else:
                line = Text.assemble(("  ", "title"), clickable(fitted(field.label, width, "muted"), key), " ")
            self._labels[key].show(lambda _, line=line: [line])  # type: ignore[misc]

    @property
    def values(self) -> dict[str, str]:
        return {key: widget.value for key, widget in self.inputs.items()}

    @property
    def given(self) -> dict[str, str]:
        return {key: value for key, value in self.values.items() if value.strip()}

    @property
    def guesses(self) -> list[str]:
        """Each number, with its label, that needs consent and would be taken from a default. A 0 claims nothing."""
        left_empty = [key for key in self.inputs if key not in self.given and self._is_in_sight(key)]
        return [
            f"{self.fields[key].label} {self.inputs[key].placeholder}"
            for key in left_empty
            if self.fields[key].needs_consent and _NUMBER.fullmatch(str(self.inputs[key].placeholder))
        ]

    @property
    def focused_field(self) -> FieldView | None:
        return next((self.fields[key] for key, widget in self.inputs.items() if widget.has_focus), None)

    def follow_defaults(self, fields: Sequence[FieldView]) -> None:
        for field in fields:
            widget = self.inputs.get(field.key)
            if widget:
                widget.placeholder = field.default
            if isinstance(widget, Choice):
                widget.redraw()
            if field.folded:
                self._folded.add(field.key)
            else:
                self._folded.discard(field.key)
        self._fold()

    def on_caption_clicked(self, event: Caption.Clicked) -> None:
        event.stop()
        self.inputs[event.target].focus()

    def on_descendant_focus(self) -> None:
        self._draw_labels()

    def on_descendant_blur(self) -> None:
        self._draw_labels()

    def on_input_changed(self) -> None:
        self.post_message(self.Changed())

    def on_choice_changed(self) -> None:
        self.post_message(self.Changed())
