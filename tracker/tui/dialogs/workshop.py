"""What a ruleset's author is shown: the result of a check, and that of a tried row."""

from typing import ClassVar, Literal

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from tracker.tui.dialogs.cast_result import CastResult
from tracker.tui.dialogs.dialog import Dialog
from tracker.tui.widgets.panel import Drawing, Panel
from tracker.views.records import Report

Task = Literal["edit", "try", "check", "fork", "copy"]


class CheckResult(Dialog[Task]):
    """Returns what the user wants next. It offers to try a row only if one `can_be_tried`."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("e", "task('edit')", "Edit"),
        Binding("t", "task('try')", "Try a row"),
        Binding("c", "task('check')", "Check again"),
        Binding("escape,enter", "cancel", "Close"),
    ]

    def __init__(self, title: str, drawing: Drawing, can_be_tried: bool) -> None:
        super().__init__(title)
        self.text = Panel(drawing, classes="fitted")
        self.can_be_tried = can_be_tried

    def contents(self) -> ComposeResult:
        yield self.text

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return parameters != ("try",) or self.can_be_tried

    def action_task(self, task: Task) -> None:
        self.finish(task)


class TrialResult(CastResult):
    """A cast's card, whose wishes are to "retry" the row, or to try it "again" with other fields."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("r", "wish('retry')", "Roll it again"),
        Binding("c", "wish('again')", "Change the spell"),
    ]

    def __init__(self, report: Report, has_fields: bool) -> None:
        super().__init__(report, ["retry", "again"] if has_fields else ["retry"])
