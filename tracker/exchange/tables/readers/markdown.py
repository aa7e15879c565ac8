"""The tables of a Markdown page. Cells are split here, as Markdown parsers drop some silently."""

import re

from tracker.base.text import fold
from tracker.exchange.tables import links
from tracker.exchange.tables.model import FoundTable
from tracker.exchange.tables.readers import grid, homebrewery, page_lists, web_page
from tracker.exchange.tables.readers.cells import GridRow
from tracker.exchange.tables.readers.numbering import cell_ranges
from tracker.exchange.tables.table_dice import stated_dice

_RULE = re.compile(r"(?=.*\|)(?=.*-)[\s|:+%\d-]+(?<!\d)")
_CELL = re.compile(r"(?:\\.|\[\[[^\[\]]*\]\]|`[^`]*`|\{@[^{}]*\}|[^|])*")
_HTML_BLOCK = re.compile(r"[^|`]*?<(table)\b|\s*<([ou]l)\b", re.IGNORECASE)


def is_markdown(lines: list[str]) -> bool:
    # A line such as "# of newts doubles" is no heading.
    headings = (heading for line in lines if (heading := page_lists.HEADING.fullmatch(line)))
    has_heading = any(not heading[1].startswith("of ") for heading in headings)
    return has_heading or any(map(_is_rule, lines)) or homebrewery.has_layout(lines)


def has_html(lines: list[str]) -> bool:
    return any(_HTML_BLOCK.match(line) for line in lines)


def tables_in(source: list[str]) -> list[FoundTable]:
    """The tables in the page's order. Lists that name no dice come last, since most are something else."""
    lines = _content(source)
    rest = list(lines)
    tables = _html_tables(lines, rest) + _pipe_tables(lines, rest)
    lists = page_lists.lists_in(rest, has_tables=bool(tables))
    tables += [table for table in lists if stated_dice(table)]
    others = [table for table in lists if not stated_dice(table)]
    ordered = [table for kind in (tables, others) for table in sorted(kind, key=lambda table: max(table.lines))]
    for table in ordered:
        if number := page_lists.id_line(table, lines):
            block = lines[number - 1].strip().removeprefix("^")
            table.ids |= {links.block_id(block), links.block_id(block, table.column)}
            table.column = table.column or block
            table.lines.add(number)
    return ordered


def unlink_other_pages(tables: list[FoundTable], page: str) -> None:
    """Keeps a row from rolling on its own table where it means one with the same id in another page."""
    for table in tables:
        for row in table.rows:
            for roll in links.OBSIDIAN_ROLL.finditer(row.text):
                target = fold(roll["page"].rpartition("/")[2].removesuffix(".md"))
                own_id = links.block_id(roll["block"])
                if own_id in table.ids and target not in ("", fold(page), fold(table.title)):
                    elsewhere = (f"{roll['page']}#{own_id}", roll["page"])
                    row.links = [elsewhere if link[0] == own_id else link for link in row.links]


def _is_rule(line: str) -> bool:
    # Homebrewery may give a column's width in its rule, as in |--20%--|.
    return bool(_RULE.fullmatch(line)) and not re.search(r"\d(?![\d%])", line)


def _content(source: list[str]) -> list[str]:
    """The lines with front matter blanked, and without the marks of quotes and callouts."""
    lines = [re.sub(r"^(\s*>)+ ?", "", line) for line in source]
    marks = [index for index, line in enumerate(lines) if line.strip() == "---"]
    if len(marks) > 1 and not "".join(lines[: marks[0]]).strip() and not any(map(_is_rule, lines[: marks[1]])):
        lines[: marks[1] + 1] = [""] * (marks[1] + 1)
    return lines


def _html_tables(lines: list[str], rest: list[str]) -> list[FoundTable]:
    """The tables that are written in HTML. Their lines are blanked in `rest`."""
    tables, start = [], 0
    while start < len(lines):
        opening = _HTML_BLOCK.match(lines[start])
        end = _end_of_element(lines, start, (opening[1] or opening[2]).lower()) if opening else start + 1
        if opening:
            for table in web_page.tables_in("\n".join(lines[start:end]), first_line=start + 1):
                table.lines = set(range(start + 1, end + 1))
                if not table.title:
                    page_lists.read_heading(table, lines, start + 1)
                tables.append(table)
                rest[start:end] = [""] * (end - start)
        start = end
    return tables


def _end_of_element(lines: list[str], start: int, tag: str) -> int:
    depth = 0
    for index in range(start, len(lines)):
        line = lines[index].lower()
        if index > start and (_is_rule(line) or line.startswith("#")):
            return max(start + 1, index - 1)
        depth += line.count(f"<{tag}") - line.count(f"</{tag}")
        if depth <= 0:
            return index + 1
    return len(lines)


def _pipe_tables(lines: list[str], rest: list[str]) -> list[FoundTable]:
    """The tables whose cells stand between bars. Their lines are blanked in `rest`."""
    tables = []
    for block in _pipe_blocks(rest):
        numbers = [row.lines.start for row in block]
        rules = {number for number in numbers if _is_rule(lines[number - 1])}
        rows = [row for row in block if row.lines.start not in rules]
        if not rules and sum(1 for row in rows if cell_ranges(row.cell(0))) < 2:
            continue
        for number in numbers:
            rest[number - 1] = ""
        for table in grid.tables_in(rows, headed=bool(rules.intersection(numbers[1:2]))):
            table.lines |= rules
            page_lists.read_heading(table, lines, numbers[0])
            tables.append(table)
    return tables


def _pipe_blocks(lines: list[str]) -> list[list[GridRow]]:
    """Runs of lines with cells. Blank lines do not end one; other text or a new header does."""
    blocks: list[list[GridRow]] = [[]]
    for number, line in enumerate(lines, 1):
        cells = _cells(line) if "|" in line else []
        if len(cells) > 1 or line.lstrip().startswith("|"):
            is_header = number < len(lines) and _is_rule(lines[number]) and not _is_rule(line)
            if is_header and not (blocks[-1] and cell_ranges(cells[0] if cells else "")):
                blocks.append([])
            _copy_spanned_cells(cells, blocks[-1])
            blocks[-1].append(GridRow(f"Line {number}", cells, range(number, number + 1)))
        elif line.strip() and blocks[-1]:
            blocks.append([])
    return [block for block in blocks if block]


def _cells(line: str) -> list[str]:
    text, cells, position = line.strip().removeprefix("|"), [], 0
    while position < len(text):
        cell = _CELL.match(text, position)
        assert cell
        cells.append(cell[0].replace("\\|", "|"))
        position = cell.end() + 1
    return cells


def _copy_spanned_cells(cells: list[str], above: list[GridRow]) -> None:
    """In Homebrewery, a cell that holds only ^ is merged with the one above it."""
    for column, cell in enumerate(cells):
        if cell.strip() == "^" and above:
            text = above[-1].cell(column)
            cells[column] = "" if cell_ranges(text) else text
