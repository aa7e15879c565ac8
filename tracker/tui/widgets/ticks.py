"""A list of names to tick, for a question that is asked of several people at once."""

from collections.abc import Mapping
from typing import Any, ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from tracker.actions.guides.people import Person
from tracker.actions.prompts import Group
from tracker.tui.drawings.mages import health_text
from tracker.tui.layout import fitted, one_line
from tracker.tui.widgets.menu import Menu
from tracker.views.records import HealthView

ADVICE = "A number or Space ticks a name. Enter goes on."
_KEYS = "123456789"


class Ticks(Menu):
    """A tick is the group's first mark. If it has a second, `-` gives that."""

    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(key, f"tick({place})", show=False) for place, key in enumerate(_KEYS)),
        Binding("space", "tick", "Tick"),
        Binding("a", "tick_all", "All"),
        Binding("minus", "spare", "Gets none"),
    ]

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.answers: list[str] = []
        self._group = Group((), "", "", "", {})
        self._health: dict[str, HealthView] = {}

    def offer(self, group: Group, roster: Mapping[str, Person]) -> None:
        self._group = group
        self._health = {name: roster[name].health for name in group.names if name in roster}
        self.answers = [group.unmarked] * len(group.names)
        self._draw(cursor=0)

    def _draw(self, cursor: int) -> None:
        self.show_items(self._lines, len(self.answers), cursor)

    def _lines(self, width: int) -> list[list[Text]]:
        lines = []
        widest = max((Text(one_line(name)).cell_len for name in self._group.names), default=0)
        for place, (name, answer) in enumerate(zip(self._group.names, self.answers, strict=True)):
            key = _KEYS[place] if place < len(_KEYS) else " "
            box = "[ ]" if answer == self._group.unmarked else "[x]"
            label = fitted(Text(one_line(name)), widest)
            label.stylize("label")
            line = Text.assemble((key, "key"), f" {box} ", label, "  ")
            if self._group.marks.get(answer):
                line.append(self._group.marks[answer], "muted")
            elif name in self._health:
                line.append(health_text(self._health[name], width - line.cell_len))
            lines.append([line])
        return lines

    def _toggle(self, place: int, mark: str) -> None:
        if place < len(self.answers):
            self.answers[place] = self._group.unmarked if self.answers[place] == mark else mark
            self._draw(place)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "spare" or len(self._group.marks) > 1

    def action_tick(self, place: int | None = None) -> None:
        self._toggle(self.cursor if place is None else place, next(iter(self._group.marks)))

    def action_spare(self) -> None:
        self._toggle(self.cursor, list(self._group.marks)[1])

    def action_tick_all(self) -> None:
        answer = self._group.unmarked
        if answer in self.answers:
            answer = next(iter(self._group.marks))
        self.answers = [answer] * len(self.answers)
        self._draw(self.cursor)

    def on_menu_chosen(self, event: Menu.Chosen) -> None:
        event.stop()
        self.action_tick()
