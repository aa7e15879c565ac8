"""A form that stays open, with its values, until its action is accepted."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar

from msgspec.structs import replace
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from tracker.actions.campaigns.desk import Draft
from tracker.base import limits
from tracker.base.errors import Fix, Refused, quoted
from tracker.base.text import as_a_page
from tracker.tui.dialogs.dialog import Dialog, Result, complaint
from tracker.tui.dialogs.picker import Picker, yes_or_no
from tracker.tui.layout import wrapped
from tracker.tui.widgets.entries import Lines
from tracker.tui.widgets.fields import Fields
from tracker.tui.widgets.panel import Caption
from tracker.views.records import FieldView

Typed = dict[str, str]
_MOST_ABOUT = 6  # lines
_WORTH_ASKING = 16  # characters that Escape would discard
_WORTH_COUNTING = limits.PAGE_LENGTH * 9 // 10
_WRITING = "*italic*  **bold**  - list  > quote"


class Form(Dialog[Result]):
    """`defaults` gives the fields again for what is typed so far, so that their defaults can follow.

    With a `draft` it is a page's editor. It fills the screen, starts from the draft, and keeps there what is typed.
    """

    AUTO_FOCUS = "Entry, Choice, Lines"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "submit", "Done"),
        Binding("ctrl+s", "save", "Done", priority=True),
        Binding("tab", "next_field", "Next"),
    ]

    def __init__(
        self,
        title: str,
        fields: Sequence[FieldView],
        submit: Callable[[Typed], Result],
        defaults: Callable[[Typed], Sequence[FieldView]] | None = None,
        about: str = "",
        draft: Draft | None = None,
    ) -> None:
        super().__init__(title)
        self.about = about
        self._draft = draft
        if draft:
            self.add_class("full", "page")
        self._unedited = {field.key: field.value for field in fields}
        self._lines_key = next((field.key for field in fields if field.kind == "lines"), None)
        shown = {field.key: field for field in fields}
        if draft and draft.page.text and self._lines_key:
            shown[self._lines_key] = replace(shown[self._lines_key], value=draft.page.text)
        self.fields = Fields(list(shown.values()))
        self.advice = Caption(classes="spaced")
        self._submit = submit
        self._defaults = defaults
        self._refused: Typed | None = None

    def contents(self) -> ComposeResult:
        if self.about:
            yield Caption(lambda width: [*wrapped(self.about, width, style="italic")[:_MOST_ABOUT], Text()])
        yield self.fields
        yield self.advice

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        offered = {
            "submit": not isinstance(self.focused, Lines),
            "save": bool(self._lines_key),
            "next_field": len(self.fields.inputs) > 1,
        }
        return offered.get(action, True)

    def action_next_field(self) -> None:
        self.focus_next()

    def on_descendant_focus(self) -> None:
        if self._refused == self.fields.values:
            return  # the refusal stays in sight until something is changed
        field = self.fields.focused_field
        advice = field.help if field else ""
        if field and field.kind == "lines":
            advice = _WRITING if self._draft else "Enter starts a new line."
        self.advice.show(lambda width: wrapped(advice, width, "  ", "muted"))

    def on_fields_changed(self) -> None:
        self.on_descendant_focus()
        try:
            if self._defaults:
                self.fields.follow_defaults(self._defaults(self.fields.given))
        except Refused as refusal:
            self.advice.show(complaint(refusal))

    def _edits(self) -> dict[str, str]:
        return {key: value for key, value in self.fields.given.items() if value != self._unedited[key]}

    def on_text_area_changed(self) -> None:
        if self._draft is None:
            return
        self._show_the_count()
        self.on_descendant_focus()
        edits = self._edits()
        if self._lines_key in edits:
            self._draft.keep(edits[self._lines_key])
        else:
            self._draft.discard()

    def on_mount(self) -> None:
        self._show_the_count()

    def _show_the_count(self) -> None:
        if not (self._draft and self._lines_key):
            return
        length = len(as_a_page(self.fields.values[self._lines_key]))
        count = ""
        if length > limits.PAGE_LENGTH:
            count = f"{length:,} of {limits.PAGE_LENGTH:,}: {length - limits.PAGE_LENGTH:,} too many"
        elif length >= _WORTH_COUNTING:
            count = f"{length:,} of {limits.PAGE_LENGTH:,} characters"
        self.box.border_subtitle = count
        self.box.set_class(length > limits.PAGE_LENGTH, "too-long")

    def question_before_leaving(self) -> Picker[bool] | None:
        if not self._edits():
            return None
        about = "What you typed will be lost."
        if self._draft and self._draft.is_kept:
            about = "What you typed is not saved yet. It will be here when you come back."
        return yes_or_no("Leave Miscast?", about, "leave", "go on writing")

    def action_submit(self) -> None:
        guesses = self.fields.guesses
        if not guesses:
            self._send()
            return
        about = f"You left these empty, so they are only what the rules suggest: {', '.join(guesses)}."
        self.app.push_screen(yes_or_no("Are these right?", about, "use them", "let me fill them in"), self._accept)

    def _accept(self, agreed: bool | None) -> None:
        if agreed:
            self.call_later(self._send)

    def _send(self) -> None:
        self.work(partial(self._submit, self.fields.values), self._submitted)

    def _submitted(self, result: Result | Refused) -> None:
        if isinstance(result, Refused):
            self._refused = self.fields.values
            self._go_to_the_cause(result)
            self.advice.show(complaint(result))
        else:
            self._close(result)

    def _close(self, result: Result | None) -> None:
        self.finish(result)
        if self._draft:
            self._draft.discard()

    def _go_to_the_cause(self, refusal: Refused) -> None:
        """Moves the cursor to the one field that the refusal is about, if there is just one."""
        fields = self.fields
        blamed = [key for key, value in fields.given.items() if quoted(value.strip()) in str(refusal)]
        if refusal.fix is Fix.OVERWRITE:
            blamed = [key for key, field in fields.fields.items() if field.kind == "path"]
        if len(blamed) == 1:
            fields.inputs[blamed[0]].focus()

    def action_save(self) -> None:
        self.action_submit()

    def action_cancel(self) -> None:
        if sum(map(len, self._edits().values())) < _WORTH_ASKING:
            self._close(None)
            return
        self.app.push_screen(yes_or_no("Discard what you typed?", "", "discard it", "go on with it"), self._discard)

    def _discard(self, agreed: bool | None) -> None:
        if agreed:
            self.call_later(self._close, None)
