"""Ticking some of a few people."""

from collections.abc import Mapping
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from tracker.actions.guides.people import Person
from tracker.actions.prompts import Group
from tracker.tui.dialogs.dialog import Dialog
from tracker.tui.layout import wrapped
from tracker.tui.widgets.panel import Caption
from tracker.tui.widgets.ticks import ADVICE, Ticks


class TickList(Dialog[list[str]]):
    """Returns the answer for each of the group."""

    AUTO_FOCUS = "Ticks"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "submit", "OK", priority=True)]

    def __init__(self, group: Group, roster: Mapping[str, Person]) -> None:
        super().__init__(f"{group.lead_for_all}?")
        self.ticks = Ticks(classes="found")
        self.ticks.offer(group, roster)

    def contents(self) -> ComposeResult:
        yield from (self.ticks, Caption(partial(wrapped, ADVICE, style="muted")))

    def action_submit(self) -> None:
        self.finish(self.ticks.answers)
