"""The tables and lists of a web page. It is first boiled down to its tables, and its other text as Markdown."""

import re
import warnings
from itertools import count
from typing import Any

from bs4 import BeautifulSoup, ParserRejectedMarkup, Tag
from bs4.element import NavigableString
from msgspec import Struct

from tracker.base import limits, progress
from tracker.base.errors import Refused, quoted
from tracker.exchange.tables.model import FoundTable
from tracker.exchange.tables.readers import grid, lists
from tracker.exchange.tables.readers.cells import GridRow, check_size, spread
from tracker.exchange.tables.readers.row_starts import start_of
from tracker.exchange.tables.strip_markup import BLOCK_TAGS

_DEEPEST = 200
# For each tag, the open tags that it ends, and those beyond which it ends none.
_ENDS = {
    "td": ({"td", "th"}, {"tr", "table"}),
    "th": ({"td", "th"}, {"tr", "table"}),
    "tr": ({"tr"}, {"table"}),
    "li": ({"li"}, {"ol", "ul", "table"}),
    "p": ({"p"}, {"li", "td", "th", "section", "div"}),
}
_BLOCK = re.compile(BLOCK_TAGS)
_UNSEEN = {"button", "nav", "noscript", "script", "select", "style", "svg", "template", "title"}


class _Soup(BeautifulSoup):
    """Ends a cell, a row, an item or a paragraph where the next begins, as a browser does.

    Python's own parser would nest them, which takes time by the square of their number.
    """

    def __init__(self, text: str, task: progress.Task) -> None:
        self._task, self._tags_read = task, count()
        super().__init__(text, "html.parser")

    def handle_starttag(self, name: str, *arguments: Any, **options: Any) -> Tag | None:
        self._task.reach(next(self._tags_read))
        if len(self.tagStack) > _DEEPEST:
            raise Refused(f"Its HTML is nested more than {_DEEPEST} deep. Copy the table into a spreadsheet.")
        if name in _ENDS:
            ended, bounds = _ENDS[name]
            nearest = next((tag.name for tag in reversed(self.tagStack) if tag.name in ended or tag.name in bounds), "")
            if nearest in ended:
                self.handle_endtag(nearest)
        return super().handle_starttag(name, *arguments, **options)


def _parsed(text: str) -> BeautifulSoup:
    opening_tags = text.count("<") - text.count("</")
    # It warns of text that looks like an address or like XML.
    with warnings.catch_warnings(action="ignore"), progress.Task("Reading the page", opening_tags) as task:
        try:
            return _Soup(text, task)
        except (ParserRejectedMarkup, ValueError) as error:
            raise Refused("Its HTML is too broken to read. Copy the table into a spreadsheet.") from error


def _is_secret(tag: Tag) -> bool:
    classes = tag.get_attribute_list("class")
    return "secret" in classes and "revealed" not in classes


def secrets_apart(text: str) -> tuple[str, str]:
    """The text without the blocks that Foundry shows only to the GM, and those blocks."""
    if not re.search(r"(?i)<[^<>]*secret", text):
        return text, ""
    soup = _parsed(text)
    blocks = []
    while block := soup.find(_is_secret):
        blocks.append(block.decode_contents().strip())
        block.replace_with(" ")
    if not blocks:
        return text, ""
    return str(soup).strip(), " ".join(blocks)


class HtmlCell(Struct):
    height: int
    width: int
    pieces: list[str] = []


class HtmlRow(Struct):
    line: int
    cells: list[HtmlCell] = []


class HtmlTable(Struct):
    """A table element. `position` is how many of the outline's lines come before it."""

    position: int
    rows: list[HtmlRow] = []
    caption: str = ""
    is_headed: bool = False


def _one_line(pieces: list[str]) -> str:
    return " ".join("".join(pieces).split())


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


class Outline:
    """A page's `tables`, and its other text as `lines` of Markdown. `file_lines` has the file's line for each."""

    def __init__(self, page: Tag, first_line: int) -> None:
        self.tables: list[HtmlTable] = []
        self.lines: list[str] = []
        self.file_lines: list[int] = []
        self.first_line = self.line = first_line
        self.pieces: list[str] = []  # of the line that is being read
        self.mark = ""  # what Markdown puts before that line, such as "# "
        self.table: HtmlTable | None = None  # the one that is being read, unless it is for layout
        self.outer_tables: list[HtmlTable | None] = []
        self.next_items: list[int | None] = []  # for each open list, its next number; None if it has bullets
        self.preformatted = 0
        self._read(page)
        self._end_line()

    def _read(self, tag: Tag) -> None:
        self._open(tag)
        for child in tag.children:
            if isinstance(child, Tag) and child.name not in _UNSEEN:
                self._read(child)
            # Comments and the like are subclasses.
            elif type(child) is NavigableString:
                self._add_text(str(child))
        self._close(tag)

    def _line_of(self, tag: Tag) -> int:
        return self.first_line + (tag.sourceline or 1) - 1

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
            self.line = self._line_of(tag)
        if name == "table":
            self._open_table(tag)
        elif table and name == "tr":
            table.rows.append(HtmlRow(self._line_of(tag)))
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
        if _is_secret(tag):
            self._write('<section class="secret">')

    def _close(self, tag: Tag) -> None:
        name = tag.name
        if _is_secret(tag):
            self._write("</section>")
        if name == "table":
            self.table = self.outer_tables.pop()
        elif name in ("ol", "ul"):
            self.next_items.pop()
        elif name == "pre":
            self.preformatted -= 1
        if _BLOCK.fullmatch(name) and name != "br":
            self._break(ends_paragraph=True)
        if name in ("ol", "ul") and not self.next_items and not self.table:
            # A rule keeps the next list apart from this one.
            self._add_line("---")

    def _end_line(self) -> None:
        text = _one_line(self.pieces)
        if text:
            own_range = start_of(text)
            if self.mark == "- " and own_range and own_range.clear:
                self.mark = ""
            self._add_line(self.mark + text)
            self.mark = ""
        self.pieces = []

    def _add_line(self, text: str) -> None:
        self.lines.append(text[: limits.TABLE_LINE])
        self.file_lines.append(self.line)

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
        self._end_line()
        if ends_paragraph and self.lines[-1:] != [""]:
            self._add_line("")

    def _open_table(self, tag: Tag) -> None:
        self._end_line()
        if len(self.outer_tables) > limits.NESTING:
            raise Refused(f"Its tables are nested more than {limits.NESTING} deep. Copy the table into a spreadsheet.")
        self.outer_tables.append(self.table)
        if _is_for_layout(tag):
            self.table = None
            return
        if self.table:
            self._write(" (See the table within this row.) ")
        self.table = HtmlTable(position=len(self.lines))
        self.tables.append(self.table)

    def _open_cell(self, table: HtmlTable, tag: Tag) -> None:
        if not table.rows:
            table.rows.append(HtmlRow(self.line))
        if len(table.rows) == 1:
            table.is_headed = tag.name == "th"
        width = min(_number(tag, "colspan", 1), limits.TABLE_COLUMNS) or 1
        table.rows[-1].cells.append(HtmlCell(height=_number(tag, "rowspan", 1) or 1, width=width))

    def _open_item(self, tag: Tag) -> None:
        self._end_line()
        self.line = self._line_of(tag)
        number = self.next_items[-1]
        if number is None:
            self.mark = "- "
        else:
            number = _number(tag, "value", number)
            self.mark = f"{number}. "
            self.next_items[-1] = number + 1


def is_html(text: str) -> bool:
    """Whether the text begins with a tag, and has one that could hold rows."""
    return bool(re.match(r"\s*<[!?a-zA-Z]", text) and re.search(r"(?i)<(?:html|body|table|tr|[ou]l|p|br)\b", text))


def tables_in(text: str, first_line: int = 1) -> list[FoundTable]:
    if text.count("<") > limits.TABLE_FILE_TAGS:
        raise Refused(f"It has more than {limits.TABLE_FILE_TAGS:,} tags. Copy the table into a spreadsheet.")
    page = _parsed(text)
    # Rows that were copied without their table still make one.
    if not page.table and page.tr:
        page = _parsed(f"<table>{text}</table>")
    outline = Outline(page, first_line)
    tables = []
    for source in outline.tables:
        for table in grid.tables_in(_rows(source), headed=source.is_headed):
            own_title = source.caption or table.title
            lists.read_heading(table, outline.lines, source.position + 1)
            table.title = own_title or table.title
            table.dice.insert(1, source.caption)
            table.about.append(source.caption)
            table.lines = {source.rows[0].line}
            tables.append(table)
    listed = lists.lists_in(outline.lines, has_tables=bool(tables))
    return tables + [_placed_in_the_file(table, outline) for table in listed]


def _rows(table: HtmlTable) -> list[GridRow]:
    """The table's cells, each in the column where a browser shows it."""
    rows = [GridRow(f"Line {row.line}", []) for row in table.rows]
    free_from: dict[int, int] = {}  # for each column, the first row that no cell from above covers
    merged = []
    for index, row in enumerate(table.rows):
        cells = rows[index].cells
        for cell in row.cells:
            while free_from.get(len(cells), 0) > index:
                cells.append("")
            across = range(len(cells), len(cells) + cell.width)
            check_size(len(rows), across.start)
            cells += [_one_line(cell.pieces), *[""] * (cell.width - 1)]
            if cell.width > 1 or cell.height > 1:
                free_from |= dict.fromkeys(across, index + cell.height)
                merged.append((range(index, index + cell.height), across))
    for down, across in merged:
        spread(rows, down, across)
    return rows


def _placed_in_the_file(table: FoundTable, outline: Outline) -> FoundTable:
    """The table with the lines of the file in place of those of the outline."""

    def placed(text: str) -> str:
        return re.sub(r"^Line (\d+)", lambda place: f"Line {outline.file_lines[int(place[1]) - 1]}", text)

    for number in range(lists.first_line(table), max(table.lines)):
        if number not in table.lines and outline.lines[number - 1].strip():
            table.notes.append(f"Line {number} is not used: {quoted(outline.lines[number - 1])}")
    for row in table.rows:
        row.place = placed(row.place)
    table.notes = [placed(note) for note in table.notes]
    table.lines = {outline.file_lines[number - 1] for number in table.lines}
    return table
