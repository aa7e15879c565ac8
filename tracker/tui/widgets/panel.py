"""Panels of text. They repaint only the cells that change, which is what makes a slow link feel local."""

from collections.abc import Callable, Iterable, Sequence
from os.path import commonprefix
from typing import Any, ClassVar

from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.css.scalar import Unit
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from tracker.tui.layout import CLICK, fitted
from tracker.tui.themes import painter

Drawing = Callable[[int], Sequence[Text]]


class Caption(Widget):
    """A widget that shows the lines that a drawing gives for its width."""

    ALLOW_SELECT = False

    class Clicked(Message):
        """Text that `clickable` has marked was clicked."""

        def __init__(self, target: str) -> None:
            super().__init__()
            self.target = target

    def __init__(self, drawing: Drawing = lambda width: [], **options: Any) -> None:
        super().__init__(**options)
        self._drawing = drawing
        self._drawn: tuple[int, Sequence[Text]] | None = None
        self._strips: list[Strip] = []
        self._by_line: dict[tuple[object, ...], Strip] = {}
        self._painted_for: object = None

    def lines(self, width: int) -> Sequence[Text]:
        if self._drawn is None or self._drawn[0] != width:
            self._drawn = width, self._drawing(width)
        return self._drawn[1]

    def show(self, drawing: Drawing) -> None:
        before = self._drawn
        self._drawing = drawing
        self._drawn = None
        is_auto = self.styles.height is not None and self.styles.height.is_auto
        if is_auto and (before is None or self._height_for(before[1]) != self._height_for(self.lines(before[0]))):
            self.clear_cached_dimensions()
            self.refresh(layout=True)
            if self.is_mounted:
                self.call_after_refresh(self._make_sure_of_its_room)
        self.repaint()

    def _make_sure_of_its_room(self) -> None:
        """Textual drops a request for layout that comes while an earlier one is being met."""
        if self.display and not self.size.height and (self._drawn is None or self._drawn[1]):
            self.refresh(layout=True)

    def _height_for(self, lines: Sequence[Text]) -> int:
        return len(lines)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self._height_for(self.lines(width))

    def get_content_width(self, container: Size, viewport: Size) -> int:
        return max((line.cell_len for line in self.lines(container.width)), default=0)

    def visible_lines(self) -> Sequence[Text]:
        return self.lines(self.size.width)

    def on_click(self, event: events.Click) -> None:
        for line in self.visible_lines()[event.y : event.y + 1]:
            for span in line.spans:
                is_under = line[: span.start].cell_len <= event.x < line[: span.end].cell_len
                if is_under and str(span.style).startswith(CLICK):
                    self.post_message(self.Clicked(str(span.style).removeprefix(CLICK)))
                    return

    def _paint(self) -> None:
        console = painter(self.app.theme)
        width, height = self.size
        lines = _padded(self.visible_lines()[:height], height)
        base = self.rich_style
        painted_for = self.size, base, self.app.theme
        # Most lines are as they were, and styling a line costs far more than comparing it.
        earlier = self._by_line
        if painted_for != self._painted_for:
            earlier = {}
        self._by_line = {}
        self._strips = []
        self._painted_for = painted_for
        for line in lines:
            key = (line.plain, line.style, *line.spans)
            strip = self._by_line.get(key) or earlier.get(key)
            if strip is None:
                strip = Strip(_economical(Segment.apply_style(_drawable(line, width).render(console), base))).simplify()
            self._by_line[key] = strip
            self._strips.append(strip)

    def repaint(self) -> None:
        old = self._strips
        if self._painted_for is None or not self.size.area:
            self._painted_for = None
            return
        self._paint()
        if len(old) != len(self._strips):
            self.refresh()
        for y, (before, after) in enumerate(zip(old, self._strips, strict=False)):
            if before is not after and before != after:
                start = _shared_cells(list(before), list(after), direction=1)
                end = self.size.width - _shared_cells(list(before), list(after), direction=-1)
                self.refresh(Region(start, y, max(end - start, 1), 1))

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._painted_for != (self.size, self.rich_style, self.app.theme):
            self._paint()
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        if y < len(self._strips):
            return self._strips[y]
        return Strip.blank(self.size.width, self.rich_style)


def _drawable(line: Text, width: int) -> Text:
    text = fitted(Text.assemble(line), width)
    text.spans = [span for span in text.spans if not str(span.style).startswith(CLICK)]
    return text


def _padded(lines: Sequence[Text], height: int) -> list[Text]:
    return [*lines, *[Text()] * (height - len(lines))]


def _economical(segments: Iterable[Segment]) -> list[Segment]:
    """The segments, with each blank in the style before it where that looks the same, which saves an escape code."""
    kept: list[Segment] = []
    for segment in segments:
        if kept and segment.text.isspace() and _blanks_look_alike(kept[-1].style, segment.style):
            kept.append(Segment(segment.text, kept[-1].style))
        elif segment.text:
            kept.append(segment)
    return kept


def _blanks_look_alike(one: Style | None, other: Style | None) -> bool:
    if not (one and other) or one.bgcolor != other.bgcolor:
        return False
    return not (one.reverse or one.underline or other.reverse or other.underline)


def _shared_cells(before: list[Segment], after: list[Segment], direction: int) -> int:
    """How many cells two lines have in common at their start, or with -1 at their end."""
    cells = 0
    for old, new in zip(before[::direction], after[::direction], strict=False):
        if old != new:
            if old.style == new.style and old.text.isascii() and new.text.isascii():
                cells += len(commonprefix([old.text[::direction], new.text[::direction]]))  # noqa: RUF071
            break
        cells += old.cell_length
    return cells


class Panel(Caption, can_focus=True):
    """A caption that scrolls. With a `title` it has a rule above it, or on a wide screen a whole frame.

    `labels` stand in that rule, each at its cell of the body. With nothing to show, the rule is all that there is.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,k", "move(-1)", show=False),
        Binding("down,j", "move(1)", show=False),
        Binding("pageup", "page(-1)", show=False),
        Binding("pagedown", "page(1)", show=False),
        Binding("home", "move(-1000000)", show=False),
        Binding("end", "move(1000000)", show=False),
    ]

    def __init__(self, drawing: Drawing = lambda width: [], title: str = "", **options: Any) -> None:
        super().__init__(drawing, **options)
        self.heading = title
        self.labels: Sequence[tuple[int, str]] = ()
        self.top = 0

    @property
    def framed(self) -> bool:
        return bool(self.heading) and self.screen.has_class("-wide")

    @property
    def edges(self) -> int:
        """The lines that the rule or the frame takes."""
        if self.framed:
            return 2
        return 1 if self.heading else 0

    @property
    def _margins(self) -> int:
        """The cells of each line that the frame and the padding take."""
        return 2 * self.edges

    def body(self) -> Sequence[Text]:
        return self.lines(self.size.width - self._margins)

    @property
    def room(self) -> int:
        """The lines of text in sight. Without a title, the last line may go to the sign that there is more."""
        room = self.size.height - self.edges
        if not self.heading and len(self.body()) > self.size.height:
            room -= 1
        return max(1, room)

    @property
    def lines_below(self) -> int:
        return max(0, len(self.body()) - self.top - self.room)

    @property
    def scrolls(self) -> bool:
        return bool(self.size.area and (self.top or self.lines_below))

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self._height_for(self.lines(width - self._margins))

    def _height_for(self, lines: Sequence[Text]) -> int:
        wanted = len(lines) + self.edges
        if not lines:
            wanted = min(1, self.edges)
        # Inside a container of automatic height, Textual measures a share of the screen against that container.
        most = self.styles.max_height
        if most and most.unit is Unit.VIEW_HEIGHT:
            return min(wanted, int(most.value * self.app.size.height / 100))
        if most and most.is_cells:
            return min(wanted, int(most.value))
        return wanted

    def focus_on_click(self) -> bool:
        # The wheel scrolls it all the same, and the arrow keys stay with the list.
        return False

    def _out_of_sight(self) -> str:
        """The counts of the lines above and below, as in "↑3 ↓12"."""
        counts = {"↑": self.top, "↓": self.lines_below}
        return " ".join(f"{arrow}{count}" for arrow, count in counts.items() if count)

    def decorated(self, index: int, line: Text) -> Text:
        return line

    def visible_lines(self) -> Sequence[Text]:
        body = self.body()
        width = self.size.width
        room = self.room
        self.top = max(0, min(self.top, len(body) - room))
        shown = [self.decorated(index, body[index]) for index in range(self.top, min(len(body), self.top + room))]
        if not self.heading:
            more = self._out_of_sight()
            if more:
                shown.append(Text(f"{more} more lines".rjust(width), "muted"))
            return shown
        style = "title" if self.has_focus else "rule"
        top = self._rule(style)
        if not self.framed:
            return [top, *(Text.assemble(" ", fitted(line, width - 2)) for line in shown)]
        sides = [Text.assemble(("│ ", style), fitted(line, width - 4), (" │", style)) for line in _padded(shown, room)]
        return [top, *sides, Text(f"╰{'─' * (width - 2)}╯", style)]

    def _rule(self, style: str) -> Text:
        """The top line, with the title, the labels that fit, and the counts of what is out of sight."""
        width = self.size.width
        dash = "━" if self.has_focus else "─"
        if self.framed and self.body():
            rule = Text.assemble(("╭", style))
            tail = Text.assemble((f"{dash}╮", style))
        else:
            rule = Text.assemble((dash, style))
            tail = Text.assemble((f"{dash} ", style))
        more = self._out_of_sight()
        if more:
            tail = Text.assemble((f" {more} more ", "muted"), tail)
        title_width = min(Text(self.heading).cell_len + 2, width - tail.cell_len - 2)
        rule.append(fitted(f" {self.heading} ", title_width, "title"))
        for start, label in self.labels:
            dashes = start + self._margins // 2 - 1 - rule.cell_len
            if dashes >= -1 and start + len(label) + 4 < width - tail.cell_len:
                gap = " " if dashes >= 0 else ""
                rule.append(dash * dashes, style).append(f"{gap}{label} ", "muted")
        return Text.assemble(rule, (dash * (width - rule.cell_len - tail.cell_len), style), tail)

    def action_move(self, by: int) -> None:
        self.top = max(0, self.top + by)
        self.repaint()

    def action_page(self, direction: int) -> None:
        self.action_move(direction * max(1, self.room - 1))

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.action_move(1)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.action_move(-1)

    def watch_has_focus(self, value: bool) -> None:
        super().watch_has_focus(value)
        self.repaint()
