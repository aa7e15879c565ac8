"""The tables of a Markdown page. Cells are split here, as Markdown parsers drop some silently."""

import re

from tracker.base.text import fold
from tracker.exchange.tables import links
from tracker.exchange.tables.model import FoundTable
from tracker.exchange.tables.readers import grid, lists, web_page
from tracker.exchange.tables.readers.cells import GridRow
from tracker.exchange.tables.readers.numbering import cell_ranges
from tracker.exchange.tables.table_dice import stated_dice

_RULE = re.compile(r"(?=.*\|)(?=.*-)[\s|:+%\d-]+(?<!\d)")
_CELL = re.compile(r"(?!$)((?:\\.|\[\[[^\[\]]*\]\]|`[^`]*`|\{@[^{}]*\}|[^|])*)\|?")
_HTML_BLOCK = re.compile(r"[^|`]*?<(table)\b|\s*<([ou]l)\b", re.IGNORECASE)
_HIDDEN = re.compile(r"(?ms)<style\b.*?(?:</style>|\Z)|<!--.*?(?:-->|\Z)|^```(?:metadata|css)$.*?(?:\n```|\Z)")
_LAYOUT_LINE = re.compile(
    r"\\(?:page|column)\w*(?: ?\{.*\})?|\{\{[^\s{}]*|\}\}|:+|\{[\w-]+[:=][^{}]*\}|\{\{(?:pageNumber|footnote).*"
    r"|<div[^<>]*(?:pageNumber|footnote).*|(?:</?(?:div|br|img|details)\b[^<>]*>\s*)+|\+[-=+:]+\+"
)
# The line that stays in sight of a folded block, which names it.
_SUMMARY = re.compile(r"(?:<details[^<>\n]*> *)?<summary>(?:<\w+>)*([^<>\n]*?)[.:]?(?:</\w+>)*</summary>")
_SPAN = re.compile(r"\{\{[^\s{}]+ ([^{}]*)\}\}")


def is_markdown(lines: list[str]) -> bool:
    # A line such as "# of newts doubles" is no heading.
    headings = filter(None, map(lists.HEADING.fullmatch, lines))
    has_heading = any(not heading[1].startswith("of ") for heading in headings)
    has_layout = any(re.fullmatch(r"\\(?:page|column)\w*|\+-[-+]+\+", line.strip()) for line in lines)
    return has_heading or has_layout or any(map(_is_rule, lines))


def has_html(lines: list[str]) -> bool:
    return any(_HTML_BLOCK.match(line) for line in lines)


def tables_in(source: list[str]) -> list[FoundTable]:
    """The tables in the page's order. Lists that name no dice come last, since most are something else."""
    lines = _content(source)
    rest = list(lines)
    tables = _html_tables(lines, rest) + _pipe_tables(lines, rest)
    listed = lists.lists_in(rest, has_tables=bool(tables))
    tables += [table for table in listed if stated_dice(table)]
    tables.sort(key=lambda table: max(table.lines))
    tables += sorted((table for table in listed if not stated_dice(table)), key=lambda table: max(table.lines))
    for table in tables:
        number = lists.id_line(table, lines)
        if number:
            block = lines[number - 1].strip().removeprefix("^")
            table.ids |= {links.block_id(block), links.block_id(block, table.column)}
            table.column = table.column or block
            table.lines.add(number)
    return tables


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
    tables = []
    end = 0
    for start, line in enumerate(lines):
        opening = _HTML_BLOCK.match(line)
        if start < end or not opening:
            continue
        end = _end_of_element(lines, start, (opening[1] or opening[2]).lower())
        for table in web_page.tables_in("\n".join(lines[start:end]), first_line=start + 1):
            table.lines = set(range(start + 1, end + 1))
            if not table.title:
                lists.read_heading(table, lines, start + 1)
            tables.append(table)
            rest[start:end] = [""] * (end - start)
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
            lists.read_heading(table, lines, numbers[0])
            tables.append(table)
    return tables


def _pipe_blocks(lines: list[str]) -> list[list[GridRow]]:
    """Runs of lines with cells. Blank lines do not end one; other text or a new header does."""
    blocks: list[list[GridRow]] = [[]]
    for number, line in enumerate(lines, 1):
        cells = [cell.replace("\\|", "|") for cell in _CELL.findall(line.strip().removeprefix("|"))]
        if len(cells) > 1 or line.lstrip().startswith("|"):
            is_header = number < len(lines) and _is_rule(lines[number]) and not _is_rule(line)
            if is_header and not (blocks[-1] and cells and cell_ranges(cells[0])):
                blocks.append([])
            _copy_spanned_cells(cells, blocks[-1])
            blocks[-1].append(GridRow(f"Line {number}", cells, range(number, number + 1)))
        elif line.strip() and blocks[-1]:
            blocks.append([])
    return [block for block in blocks if block]


def _copy_spanned_cells(cells: list[str], above: list[GridRow]) -> None:
    """In Homebrewery, a cell that holds only ^ is merged with the one above it."""
    for column, cell in enumerate(cells):
        if cell.strip() == "^" and above:
            text = above[-1].cell(column)
            cells[column] = "" if cell_ranges(text) else text


def without_layout(lines: list[str]) -> list[str]:
    """As many lines, without what would cut a table apart: the layout of Homebrewery or GM Binder, and drawn rules."""
    shown = _SUMMARY.sub(r"\1:", _HIDDEN.sub(_blanked, "\n".join(lines))).split("\n")
    return ["" if _LAYOUT_LINE.fullmatch(line.strip()) else _SPAN.sub(r"\1", line) for line in shown]


def _blanked(hidden: re.Match[str]) -> str:
    if hidden[0].endswith(("</style>", "-->", "\n```")):
        return "\n" * hidden[0].count("\n")
    return hidden[0]
