"""The totals that rows cover: read from a cell, counted off, or shared out by weight."""

import html
import itertools
import math
import re
from fractions import Fraction
from functools import lru_cache

from tracker.base import limits
from tracker.base.errors import Refused, quoted
from tracker.dice.ranges import Range, parse_ranges
from tracker.exchange.tables.model import FoundTable, Ranges

TWO_ROLLS = "is rolled on one die and then on another, which cannot be imported. Number its rows for one roll."
_WEIGHT = re.compile(r"(\d{1,9}(?:[.,]\d{1,20})?(?:[eE][-+]?\d\d?)?|\d{1,6}/[1-9]\d{0,5}) ?%?")


def cell_ranges(cell: str, after: Ranges = ()) -> Ranges:
    """The range in a cell, as people and spreadsheets write it. `after` is the range of the row before."""
    if len(cell) > 200 or not re.search(r"\d", cell):
        return ()
    if after and after[-1].high >= 900:
        cell = re.sub(r"(?<=\d),(?=\d{3}\b)", "", cell)
    return _ranges(cell, zero_is_ten=bool(after) and 0 < after[-1].high < 10)


@lru_cache(maxsize=2 * limits.ROWS_PER_TABLE)
def _ranges(cell: str, *, zero_is_ten: bool) -> Ranges:
    text = html.unescape(re.sub(r"</?[a-zA-Z][^<>]*>", "", cell)).lower()
    text = re.sub(r"^[\s'=\"*_`(\[#]+|[\s\"*_`.:)\]%†‡]+$|(?<=\d)\.0+\b|%|\\", "", text)
    if re.search(r"[a-z]", re.sub(r"to|or|and|more|less|higher|lower|above|below|greater|fewer|up|under", "", text)):
        return ()
    text = re.sub(r"\s*(?:/|&|;|\b(?:or|and)\b(?= \d))\s*", ",", re.sub(r"--|\.\.\.?|…|~|\u00ad", "-", text))
    bound = re.fullmatch(r"(<=|≤|>=|≥|<|>|up to)\s*(-?\d{1,9})", text)
    if bound:
        end = int(bound[2]) + {"<": -1, ">": 1}.get(bound[1], 0)
        text = f"{end}+" if bound[1][0] in ">≥" else f"{end} or less"
    text = re.sub(r"(?:or|and) (?:higher|above|greater|up)$", "+", text)
    text = re.sub(r"(?:or|and) (?:lower|below|fewer|under)$", "or less", text)
    if re.fullmatch(r"\d{1,3}(,\d00)+", text) and text != "99,100":
        return ()
    # The top face of a d10 reads 0, that of a d1000 reads 000, and so on.
    if zero_is_ten:
        text = re.sub(r"(?<!\d)0$", "10", text)
    text = re.sub(r"^([1-9]\d ?[-–] ?)0$", r"\g<1>100", text)
    return parse_ranges(re.sub(r"(?<!\d)(0000?)$", r"1\1", text))


def next_totals(ranges: Ranges) -> tuple[int, ...]:
    """Where the next row may start. On a d66, 21 comes after 16."""
    high = ranges[-1].high
    if high in (16, 26, 36, 46, 56):
        return (high + 1, high + 5)
    return (high + 1,)


def follows(ranges: Ranges, after: Ranges) -> bool:
    return bool(ranges and after) and ranges[0].low in next_totals(after)


def tile(rows: list[Ranges]) -> bool:
    """Whether the rows, in whatever order, leave no gap and do not overlap."""
    return all(follows(later, earlier) for earlier, later in itertools.pairwise(sorted(rows)))


def column_ranges(cells: list[str]) -> list[Ranges]:
    """The range of each cell of a column, or nothing where it has none."""
    column: list[Ranges] = []
    previous: Ranges = ()
    after: Ranges = ()  # the row above, as long as the ranges rise
    for cell in cells:
        ranges = cell_ranges(cell, after)
        column.append(ranges)
        if ranges:
            after = ranges if ranges > previous else ()
            previous = ranges
    return column


def count_off(table: FoundTable) -> None:
    """Gives one face of a die to each of the rows, which have no ranges."""
    table.is_counted_off = True
    table.notes.append("The rows have no ranges, so each is as likely as the next.")
    for number, row in enumerate(table.rows, 1):
        row.ranges = (Range(number, number),)


def is_weight(cell: str) -> bool:
    return bool(_WEIGHT.fullmatch(cell))


def share_out(table: FoundTable, cells: list[str]) -> None:
    """Gives each row as many faces of one die as its weight says. A blank weight is 1."""
    weights = [_weight(cell or "1", row.place) for row, cell in zip(table.rows, cells, strict=True)]
    if "" in cells:
        first = table.rows[cells.index("")]
        table.notes.append(f"Rows with no weight count as 1. The first is at {first.place.lower()}.")
    scale = math.lcm(*(weight.denominator for weight in weights))
    faces = [int(weight * scale) for weight in weights]
    if sum(faces) > limits.SIDES:
        common = math.gcd(*faces)
        faces = [count // common for count in faces]
    if sum(faces) > limits.SIDES:
        raise Refused(f"The weights need a die of more than {limits.SIDES:,} sides. Use smaller whole numbers.")
    highest = 0
    for row, count in zip(table.rows, faces, strict=True):
        if count:
            row.ranges = (Range(highest + 1, highest + count),)
            highest += count
        else:
            table.notes.append(f"{row.place} has the weight 0, and is left out.")
    table.rows = list(itertools.compress(table.rows, faces))
    table.notes.append("The rows have weights, so each has that share of one die.")


def _weight(cell: str, place: str) -> Fraction:
    number = _WEIGHT.fullmatch(cell)
    if not number:
        raise Refused(f"{place} has the weight {quoted(cell)}. Give it a number, such as 1.")
    return Fraction(number[1].replace(",", ".")).limit_denominator(limits.SIDES)
