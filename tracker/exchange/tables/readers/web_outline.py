"""Boils a web page down to its tables, and to the lines of its other text written as Markdown."""

import re

from bs4.element import NavigableString, Tag
from msgspec import Struct

from tracker.base import limits
from tracker.base.errors import Refused
from tracker.exchange.tables.readers.row_starts import start_of
from tracker.exchange.tables.readers.soup import is_secret, parsed
from tracker.exchange.tables.strip_markup import BLOCK_TAGS

_BLOCK = re.compile(BLOCK_TAGS)
_UNSEEN = {"button", "nav", "noscript", "script", "select", "style", "svg", "template", "title"}


class HtmlCell(Struct):
    height: int
    width: int
    pieces: list[str] = []

    @property
    def text(self) -> str:
        return " ".join("".join(self.pieces).split())


class HtmlRow(Struct):
    line: int
    cells: list[HtmlCell] = []


class HtmlTable(Struct):
    """A table element. `position` is how many of the outline's lines come before it."""

    position: int
    rows: list[HtmlRow] = []
    caption: str = ""
    is_headed: bool = False


class Outline(Struct):
    """`file_lines` has the line of the file for each of the `lines`."""

    tables: list[HtmlTable] = []
    lines: list[str] = []
    file_lines: list[int] = []


def outline_of(text: str, first_line: int) -> Outline:
    page = parsed(text)
    # Rows that were copied without their table still make one.
    if not page.table and page.tr:
        page = parsed(f"<table>{text}</table>")
    outliner = _Outliner(first_line)
    outliner.read(page)
    outliner.end_line()
    return outliner.outline


def _number(tag: Tag, attribute: str, default: int) -> int:
    value = str(tag.get(attribute, "")).strip()
    return int(value) if re.fullmatch(r"[0-9]{1,6}", value) else default


def _is_for_layout(table: Tag) -> bool:
    """Whether the table only arranges the page: its rows are too few, or it has no header and holds another table."""
    rows = table.find_all("tr", limit=2)
    if len(rows) < 2:
        return True
    has_table_at_once = rows[0].find("table") is not None and rows[1].find_parent("table") is not table
    return rows[0].find(["td", "th"]) is None or has_table_at_once


class _Outliner:
    """Builds an outline from the tags and texts of a page, in their order."""

    def __init__(self, first_line: int) -> None:
        self.outline = Outline()
        self.first_line = self.line = first_line
        self.pieces: list[str] = []
        self.mark = ""
        self.tables: list[HtmlTable | None] = []  # those that are open; None is one that is for layout
        self.next_items: list[int | None] = []  # for each open list, its next number; None if it has bullets
        self.preformatted = 0

    @property
    def table(self) -> HtmlTable | None:
        return self.tables[-1] if self.tables else None

    def read(self, tag: Tag) -> None:
        self._open(tag)
        for child in tag.children:
            if isinstance(child, Tag):
                if child.name not in _UNSEEN:
                    self.read(child)
            # Comments and the like are subclasses.
            elif type(child) is NavigableString:
                self._add_text(str(child))
        self._close(tag)

    def _add_text(self, text: str) -> None:
        escaped = text.replace("<", "&lt;")
        first, *others = escaped.split("\n") if self.preformatted else [escaped]
        self._write(first)
        for line in others:
            self._break(ends_paragraph=False)
            self._write(line)

    def _open(self, tag: Tag) -> None:
        name, table = tag.name, self.table
        if _BLOCK.fullmatch(name):
            self._break(ends_paragraph=name != "br")
        if not self.pieces:
            self.line = self.first_line + (tag.sourceline or 1) - 1
        if name == "table":
            self._open_table(tag)
        elif table and name == "tr":
            table.rows.append(HtmlRow(self.first_line + (tag.sourceline or 1) - 1))
        elif table and name in ("td", "th"):
            self._open_cell(table, tag)
        elif name in ("ol", "ul"):
            self.next_items.append(_number(tag, "start", 1) if name == "ol" else None)
        elif not table and name == "li" and len(self.next_items) == 1:
            self._open_item(tag)
        elif not table and not self.next_items and re.fullmatch(r"h[1-6]", name):
            self.mark = "# "
        elif name == "pre":
            self.preformatted += 1
        if is_secret(tag):
            self._write('<section class="secret">')

    def _close(self, tag: Tag) -> None:
        name = tag.name
        if is_secret(tag):
            self._write("</section>")
        if name == "table":
            self.tables.pop()
        elif name in ("ol", "ul"):
            self.next_items.pop()
        elif name == "pre":
            self.preformatted -= 1
        if _BLOCK.fullmatch(name) and name != "br":
            self._break(ends_paragraph=True)
        if name in ("ol", "ul") and not self.next_items and not self.table:
            # A rule keeps the next list apart from this one.
            self._add_line("---")

    def end_line(self) -> None:
        text = " ".join("".join(self.pieces).split())
        if text:
            own_range = start_of(text)
            has_own_range = self.mark == "- " and own_range is not None and own_range.clear
            self._add_line(text if has_own_range else self.mark + text)
            self.mark = ""
        self.pieces = []

    def _add_line(self, text: str) -> None:
        self.outline.lines.append(text[: limits.TABLE_LINE])
        self.outline.file_lines.append(self.line)

    def _write(self, text: str) -> None:
        table = self.table
        if table is None:
            if self.pieces or text.strip():
                self.pieces.append(text)
        elif table.rows and table.rows[-1].cells:
            table.rows[-1].cells[-1].pieces.append(text)
        elif text.strip() or table.caption:
            table.caption = (table.caption + text)[: limits.TEXT_LENGTH]

    def _break(self, *, ends_paragraph: bool) -> None:
        if self.table or self.next_items:
            self._write(" ")
            return
        self.end_line()
        if ends_paragraph and self.outline.lines[-1:] != [""]:
            self._add_line("")

    def _open_table(self, tag: Tag) -> None:
        self.end_line()
        if len(self.tables) > limits.NESTING:
            raise Refused(f"Its tables are nested more than {limits.NESTING} deep. Copy the table into a spreadsheet.")
        if _is_for_layout(tag):
            self.tables.append(None)
            return
        table = HtmlTable(len(self.outline.lines))
        if self.table:
            self._write(" (See the table within this row.) ")
        self.tables.append(table)
        self.outline.tables.append(table)

    def _open_cell(self, table: HtmlTable, tag: Tag) -> None:
        if not table.rows:
            table.rows.append(HtmlRow(self.line))
        if len(table.rows) == 1:
            table.is_headed = tag.name == "th"
        width = min(_number(tag, "colspan", 1), limits.TABLE_COLUMNS) or 1
        table.rows[-1].cells.append(HtmlCell(height=_number(tag, "rowspan", 1) or 1, width=width))

    def _open_item(self, tag: Tag) -> None:
        self.end_line()
        self.line = self.first_line + (tag.sourceline or 1) - 1
        number = self.next_items[-1]
        if number is None:
            self.mark = "- "
        else:
            number = _number(tag, "value", number)
            self.mark = f"{number}. "
            self.next_items[-1] = number + 1
