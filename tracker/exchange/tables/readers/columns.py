"""What each column holds, going by its header and its cells: results, or a name, a duration, a secret or a tag."""

import re
from enum import Enum, auto
from functools import lru_cache
from statistics import fmean

from msgspec import Struct
from msgspec.structs import replace

from tracker.base import limits
from tracker.exchange.tables.model import FoundRow
from tracker.exchange.tables.readers.cells import GridRow, ends_a_sentence, filled_cells, is_blank
from tracker.views.records import joined

_FEW_LABELS = 12
_DICE = r"\d*+[dw](?:\d++|%)"
_HEADER_LINE = re.compile(
    rf"(?:{_DICE}|rolls?|results?|effects?|dice|die|range|outcomes?|description|text|entry|name|duration|no|\W)+",
    re.IGNORECASE,
)


class Role(Enum):
    ROLL = auto()
    INDEX = auto()  # counts the rows, and is the roll only where nothing else is
    WEIGHT = auto()
    NAME = auto()
    RESULT = auto()
    DURATION = auto()
    SECRET = auto()
    TAG = auto()
    DETAIL = auto()  # says more about the result beside it
    GRADE = auto()  # one of several columns of results, such as "mild" beside "harsh"
    UNKNOWN = auto()


_MAY_BE_RESULTS = (Role.RESULT, Role.GRADE, Role.UNKNOWN)
_WORDS = {
    Role.ROLL: rf"(?:.* )?{_DICE}.*|(?:dice |die )?(?:rolls?|range|dice|die|total|score)|min|max|from|to|low|high",
    Role.INDEX: r"#|id|index|key|no|nr|num|number|row",
    Role.WEIGHT: r"(?:% )?(?:weights?|weighting|wt|chances?|odds|probability|prob|frequency|freq|likelihood)(?: %)?"
    r"|%|percent|percentage",
    Role.NAME: r"(?:\w+ )?name|title|label",
    Role.RESULT: r"effects?|results?|(?:\w+ )?description|desc|text|outcomes?|entry|entries|details?|what happens"
    r"|mishaps?|miscasts?|surges?|events?|consequences?|value|item",
    Role.DURATION: r"duration.*|lasts.*|length|how long",
    Role.SECRET: r"secrets?|hidden|(?:for the )?[gd]m(?: s)?(?: only| notes?| secrets?| info| text)?",
    Role.TAG: r"tags?|types?|kind|category|class|group|mood|tone|severity|rarity|school|source|author|page|tier|level",
    Role.DETAIL: r"notes?|comments?|remarks?|cure|remedy|saves?|saving throw|dc|damage|cost|price|target|area|trigger"
    r"|examples?|mechanics?|rules?|flavou?r(?: text)?|additional.*|special|recovery",
    Role.GRADE: r"(?:.* )?(?:mild|harsh|minor|major|moderate|severe|extreme|nuisance|lesser|greater|light|medium|heavy"
    r"|serious|critical|catastrophic|deadly|easy|hard|weak|strong|good|bad|neutral|positive|negative|common|uncommon"
    r"|rare|short|long|\d+(?:st|nd|rd|th)?)(?: .*)?",
}


@lru_cache(maxsize=1024)
def role_of(header: str) -> Role:
    words = " ".join(re.findall(r"[^\W_]+%?|[%#]", re.sub(r"</?[a-z][^<>]*>", " ", header[:200].lower())))
    # Dice in a longer header are not the table's, as in "Effect (lasts 1d10 hours)".
    if re.match(r"(?:effect|result)s? .*(?:lasts|for) ", words):
        return Role.RESULT
    return next((role for role, pattern in _WORDS.items() if re.fullmatch(pattern, words)), Role.UNKNOWN)


def is_header(text: str) -> bool:
    """Whether this is a line such as "d100 Effect"."""
    return len(text) < 40 and any(map(str.isalpha, text)) and bool(_HEADER_LINE.fullmatch(text.strip()))


class Column(Struct):
    """A column, with its cells that are not blank."""

    index: int
    header: str
    role: Role
    cells: list[str]

    @property
    def length(self) -> float:
        return fmean(map(len, self.cells))

    @property
    def has_labels(self) -> bool:
        return all(len(cell) <= 30 and cell.count(" ") < 3 and not ends_a_sentence(cell) for cell in self.cells)

    @property
    def has_names(self) -> bool:
        is_short = all(len(cell) <= limits.NAME_LENGTH for cell in self.cells) and self.length < 30
        return is_short and not self.has_sentences and not self.repeats

    @property
    def has_sentences(self) -> bool:
        return sum(map(ends_a_sentence, self.cells)) * 2 > len(self.cells) or self.length > 40

    @property
    def has_words(self) -> bool:
        return any(re.search(r"[^\W\d]", cell) for cell in self.cells)

    @property
    def repeats(self) -> bool:
        return len(set(self.cells)) <= min(_FEW_LABELS, len(self.cells) // 2)


class Layout(Struct):
    """The columns that make one table's rows. `header` is the one that tells it from other tables beside it."""

    header: str
    columns: list[Column]

    def row(self, source: GridRow, glue: str) -> FoundRow:
        row = FoundRow((), text="", place=source.place)
        previous = details = ""
        for column in self.columns:
            cell = source.cell(column.index)
            # A merged cell stands in each column that it covers.
            if is_blank(cell) or (cell == previous and column.role in _MAY_BE_RESULTS):
                continue
            previous = cell
            if column.role is Role.NAME:
                row.name = cell
            elif column.role is Role.DURATION:
                details += f" (Lasts {cell}.)"
            elif column.role is Role.SECRET:
                row.secret = joined(" ", row.secret, cell)
            elif column.role is Role.TAG:
                row.tags.append(joined(": ", column.header, cell))
            elif not column.header:
                row.text = joined(glue, row.text, cell)
            elif column.role is Role.RESULT:
                row.text = joined(" ", row.text, cell)
            else:
                details += f" ({column.header}: {cell})"
        if not row.text:
            row.text, row.name = row.name, ""
        row.text = (row.text + details).strip()
        return row


def layouts(header: GridRow, body: list[GridRow], indexes: list[int]) -> list[Layout]:
    """One layout for each table that the columns hold."""
    columns = []
    for index in indexes:
        cells = filled_cells(body, index)
        if cells:
            columns.append(Column(index, header.cell(index), role_of(header.cell(index)), cells))
    if not columns:
        return [Layout("", [])]
    _settle_roles(columns, len(body))
    results = [column for column in columns if column.role in _MAY_BE_RESULTS and column.header]
    grades = [column for column in results if column.role is Role.GRADE]
    if len(grades) > 1:
        return _one_each(columns, [column for column in results if column.role is not Role.RESULT])
    if len(results) > 1 and not any(column.role is Role.RESULT for column in results):
        # Nothing says whether these are tables of their own or parts of one result, so both are offered.
        return [*_one_each(columns, results), _single(columns, "all columns")]
    if results:
        return [_single(columns, results[0].header)]
    return [_single(columns, header="")]


def _settle_roles(columns: list[Column], height: int) -> None:
    """Corrects what the headers say by what the cells hold."""
    candidates = [column for column in columns if column.role in _MAY_BE_RESULTS and column.has_words]
    main = max(candidates or columns, key=lambda column: (column.has_words, sum(map(len, column.cells))))
    if main.role not in (*_MAY_BE_RESULTS, Role.SECRET):
        names = [column for column in columns if column.role is Role.NAME]
        if names and main.has_labels:
            main = names[0]
        main.role = Role.RESULT
    has_grades = sum(column.role is Role.GRADE for column in columns) > 1
    has_name = any(column.role is Role.NAME for column in columns)
    for column in columns:
        # A column with no header and few cells is text that spilt over at a comma.
        is_spill = not column.header and (len(column.cells) < height or not column.repeats)
        if column is main or is_spill or (has_grades and column.role is Role.GRADE):
            continue
        if column.role in (Role.ROLL, Role.INDEX, Role.WEIGHT, Role.TAG):
            column.role = Role.TAG if column.has_labels else Role.DETAIL
        elif column.role is Role.NAME and any(len(cell) > limits.NAME_LENGTH for cell in column.cells):
            column.role = Role.RESULT
        elif column.role in _MAY_BE_RESULTS and not has_name and _names(column, main):
            column.role = Role.NAME
            has_name = True
        elif column.role in (Role.GRADE, Role.UNKNOWN) and _is_tag(column, main):
            column.role = Role.TAG


def _names(column: Column, main: Column) -> bool:
    return column.index < main.index and column.has_names and main.has_sentences and main.length > column.length * 1.5


def _is_tag(column: Column, main: Column) -> bool:
    if not column.has_labels or any(re.search(r"\dd\d", cell) for cell in column.cells):
        return False
    return column.repeats or not column.has_words or (main.has_sentences and len(set(column.cells)) <= _FEW_LABELS)


def _one_each(columns: list[Column], results: list[Column]) -> list[Layout]:
    indexes = {result.index for result in results}
    shared = [column for column in columns if column.index not in indexes]
    return [
        Layout(result.header, sorted([replace(result, role=Role.RESULT), *shared], key=lambda column: column.index))
        for result in results
    ]


def _single(columns: list[Column], header: str) -> Layout:
    if any(column.role is Role.RESULT for column in columns):
        return Layout(header, columns)
    for index, column in enumerate(columns):
        if column.role in _MAY_BE_RESULTS:
            return Layout(header, [*columns[:index], replace(column, role=Role.RESULT), *columns[index + 1 :]])
    return Layout(header, columns)
