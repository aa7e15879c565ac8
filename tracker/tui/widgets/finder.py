"""A list that narrows as you type. No letter is a command in it: Enter takes the best match."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.message import Message

from tracker.base.text import fold, unaccented
from tracker.tui.drawings.mages import health_text
from tracker.tui.layout import marked, one_line, paragraphs, wrapped
from tracker.tui.widgets.entries import Entry
from tracker.tui.widgets.menu import Menu
from tracker.tui.widgets.panel import Caption
from tracker.views.records import HealthView

Value = TypeVar("Value", covariant=True)
Found = TypeVar("Found")

_ROOM_FOR_A_DETAIL = 24
_LONG_LABEL = 24
_MOST_REDRAWN = 300  # a table may have thousands of rows, which are too slow to draw again at each move


class Option(NamedTuple, Generic[Value]):
    """`words` are other words that find it, `key` is a reminder of its shortcut, and `body` is shown beneath it.

    A person's `health` is shown after the detail, but does not find them.
    """

    value: Value
    label: str
    detail: str = ""
    secret: bool = False
    words: str = ""
    key: str = ""
    body: str = ""
    sums_up: bool = False
    health: HealthView | None = None
    dim: bool = False


def _rank(option: Option[object], typed: str) -> int | None:
    """How well the option matches; the lower, the better."""
    parts = re.sub(r"(?<=[a-z]{2})(?=\d+$)", " ", typed).split()  # "sk3" is for Skeleton 3
    label = unaccented(option.label)
    words = unaccented(option.words).split()
    rest = unaccented(f"{option.detail} {option.body}").split()

    def each_begins(candidates: list[str]) -> bool:
        return all(any(word.startswith(part) for word in candidates) for part in parts)

    tests = (
        label == typed,
        typed in words,
        label.startswith(typed),
        each_begins(label.split()),
        each_begins(label.split() + words),
        not typed.isdecimal() and all(part in label for part in parts),
        not typed.isdecimal() and each_begins(label.split() + words + rest),
    )
    return next((rank for rank, passes in enumerate(tests) if passes), None)


def matching(options: Sequence[Option[Found]], text: str) -> list[Option[Found]]:
    typed = unaccented(text)
    if not typed:
        return list(options)
    ranked = []
    for option in options:
        rank = _rank(option, typed)
        if rank is not None:
            ranked.append((rank, option))
    return [option for _, option in sorted(ranked, key=lambda pair: pair[0])]


def _label_column(options: Sequence[Option[object]], width: int) -> int:
    """The width at which the details line up. A label that would leave them too little room overruns it."""
    sizes = [(marked(one_line(each.label), each.secret).cell_len, len(each.detail)) for each in options if each.detail]
    most = max(_LONG_LABEL, width - 2 - max((detail for _, detail in sizes), default=0))
    return max((label for label, _ in sizes if label <= most), default=0)


def _in_full(lead: Text, label: Text, detail: Text, width: int) -> list[Text]:
    """An option that is too long for a line. Its detail stays beside its label if that leaves it room."""
    beside = Text.assemble(lead, label, "  ")
    if width - beside.cell_len >= _ROOM_FOR_A_DETAIL:
        return wrapped(detail, width, beside)
    label.rstrip()
    return wrapped(label, width, lead) + paragraphs(filter(None, [detail]), width, " " * (lead.cell_len + 2))


def option_items(options: Sequence[Option[object] | None], width: int, whole: int | None) -> list[list[Text]]:
    """None stands for the line that says that nothing matches. The option at the place `whole` is not cut."""
    listed = list(filter(None, options))
    keys = max((len(each.key) + 2 for each in listed if each.key), default=0)
    column = _label_column(listed, width - keys)
    details = max((len(each.detail) for each in listed if each.health), default=0)
    items = []
    for place, option in enumerate(options):
        if option is None:
            items.append([Text("Nothing matches.", "muted")])
            continue
        label = Text(one_line(option.label))
        if option.detail:
            label.pad_right(max(0, column - marked(label, option.secret).cell_len))
        label.stylize("label")
        if option.dim:
            label.stylize("muted")
        lead, label = Text(option.key.ljust(keys), "key"), marked(label, option.secret)
        detail = Text(one_line(option.detail), "muted")
        line = Text.assemble(lead, label)
        if detail:
            line.append("  ").append(detail)
        item = [line]
        if option.health:
            line.append(" " * (details - len(option.detail) + 2))
            line.append(health_text(option.health, width - line.cell_len))
        elif place == whole and line.cell_len > width:
            item = _in_full(lead, label, detail, width)
        if option.body:
            item += [*wrapped(option.body, width, "  "), Text()]
        items.append(item)
    return items


class Finder(Vertical, Generic[Found]):
    """`other` makes an option of text that names none. While there is a list, Enter alone takes it only if
    `other_is_usual`. With `search`, that gives the options for what is typed. A dialog that tells more of the chosen
    option elsewhere turns `wraps` off, which keeps that one to a line too.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)", show=False),
        Binding("down", "move(1)", "Move", key_display="↑↓"),
        Binding("pageup", "page(-1)", show=False),
        Binding("pagedown", "page(1)", show=False),
    ]

    class Moved(Message):
        pass

    def __init__(self, hint: str = "Type to find", wraps: bool = True, **options: Any) -> None:
        super().__init__(**options)
        self._wraps = wraps
        self.entry = Entry(placeholder=hint)
        self.menu = Menu(classes="found")
        self.menu.can_focus = False
        self.options: Sequence[Option[Found]] = ()
        self.other: Callable[[str], Option[Found]] | None = None
        self.other_is_usual = False
        self.search: Callable[[str], Sequence[Option[Found]]] | None = None
        self.rows: list[Option[Found] | None] = []
        self._filtered_by = ""
        self._width = self._height = 0

    def compose(self) -> ComposeResult:
        yield from (self.entry, self.menu)

    def offer(
        self, options: Sequence[Option[Found]], cursor: int = 0, other: Callable[[str], Option[Found]] | None = None
    ) -> None:
        self.options = options
        self.other = other
        self._height = 0
        if self.is_mounted:
            self.entry.value = ""
        self._list("", cursor)

    @property
    def typed(self) -> str:
        return self.entry.value.strip()

    @property
    def chosen(self) -> Option[Found] | None:
        return self.rows[self.menu.cursor] if self.rows else None

    def list_again(self) -> None:
        """For options that have changed, while what is typed and the cursor stay."""
        self._list(self.typed, self.menu.cursor)

    def _list(self, typed: str, cursor: int) -> None:
        found = self.search(typed) if self.search else matching(self.options, typed)
        # A line that sums up others, such as "As before", must not come between a name and its letters.
        found = [option for option in found if not (typed and option.sums_up)]
        rows: list[Option[Found] | None] = [*found]
        if self.options and not found and not self.other_is_usual:
            rows.append(None)
        if self.other and typed and all(fold(option.label) != fold(typed) for option in found):
            rows.append(self.other(typed))
        self.rows = rows
        self._filtered_by = typed
        self.menu.show_items(partial(self._items, rows), len(rows), cursor)

    @property
    def _shows_the_chosen_whole(self) -> bool:
        return self._wraps and len(self.rows) <= _MOST_REDRAWN

    def _items(self, rows: Sequence[Option[Found] | None], width: int) -> list[list[Text]]:
        """The list keeps its height as it narrows, so that the dialog holds still and need not be laid out again."""
        items = option_items(rows, width, self.menu.cursor if self._shows_the_chosen_whole else None)
        if width != self._width:
            self._width, self._height = width, 0
        used = sum(map(len, items))
        self._height = max(self._height, used)
        if self.other and self.options and not self._filtered_by:
            self._height = max(self._height, used + 1)  # a line for the option that typing will add
        blanks = min(self._height, self.menu.size.height or self._height) - used
        return items + [[Text()] for _ in range(blanks)]

    def on_input_changed(self) -> None:
        if self.typed != self._filtered_by:
            self._list(self.typed, 0)
            self.post_message(self.Moved())

    def on_menu_moved(self) -> None:
        if self._shows_the_chosen_whole:
            self.menu.show_items(partial(self._items, self.rows), len(self.rows))
        self.post_message(self.Moved())

    def action_move(self, by: int) -> None:
        self.menu.action_move(by)

    def action_page(self, direction: int) -> None:
        self.menu.action_page(direction)


class AnswerFinder(Finder[str]):
    """A finder of words and names. With `many`, a comma or Tab keeps the best match and asks for a further one.

    With `repeats`, a name may be given several times.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("comma,tab", "keep", "Add another", priority=True),
        Binding("backspace", "drop", show=False, priority=True),
    ]

    def __init__(self, hint: str = "Type to find", **options: Any) -> None:
        super().__init__(hint, **options)
        self.many = False
        self.repeats = False
        self.kept: list[str] = []
        self._names: Sequence[Option[str]] = ()
        self._picked = Caption()
        self._picked.display = False

    def compose(self) -> ComposeResult:
        yield self._picked
        yield from super().compose()

    def offer_names(self, options: Sequence[Option[str]], many: bool, cursor: int = 0) -> None:
        self.many = many
        self.kept = []
        self._names = options
        self._picked.display = False
        self.offer(options, cursor, lambda typed: Option(typed, f"A stranger called {typed}", "not on the roster"))

    @property
    def answer(self) -> str | None:
        if self.chosen is None:
            return None
        names = [name for name in (*self.kept, self.chosen.value) if name]
        return ", ".join(names if self.repeats else dict.fromkeys(names))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "keep":
            return self.many
        if action == "drop":
            return bool(self.kept) and not self.entry.value
        return True

    def action_keep(self) -> None:
        if self.chosen and self.chosen.value:
            self.kept.append(self.chosen.value)
            self._offer_the_rest(after=None if self.typed else self.chosen)

    def action_drop(self) -> None:
        self.kept.pop()
        self._offer_the_rest()

    def _offer_the_rest(self, after: Option[str] | None = None) -> None:
        """The cursor is on the line that ends the list. That comes first, or `after` one that the arrows picked."""
        self._picked.display = bool(self.kept)
        if not self.kept:
            self.offer(self._names, 0, self.other)
            self.entry.placeholder = "Type to find"
            return
        labels = {option.value: option.label for option in self._names if not option.sums_up}
        so_far = ", ".join(labels.get(value, value) for value in self.kept)
        rest = [option for option in self._names if option.value and (self.repeats or option.value not in self.kept)]
        passed = self._names[: self._names.index(after) + 1] if after else ()
        place = sum(option in rest for option in passed)
        rest.insert(place, Option("", f"Only {so_far}", sums_up=True))
        self.offer(rest, place, self.other)
        self._picked.show(lambda width: wrapped(so_far, width, "✓ ", "key"))
        self.entry.placeholder = "And who else?"
