"""`ruleset import`: finds the tables in a file, picks one, and writes it out as a ruleset."""

import re
from pathlib import Path

import tomli_w

from tracker.actions.campaigns.viewer import Home
from tracker.base import limits, progress
from tracker.base.errors import Fix, Refused, printable
from tracker.base.text import counted, label_of
from tracker.exchange.tables import host, reading
from tracker.exchange.tables.draft import Draft
from tracker.exchange.tables.model import FoundTable
from tracker.exchange.tables.review import Review, RowReview
from tracker.exchange.tables.strip_markup import strip_markup
from tracker.library import load
from tracker.library.ruleset_files import keep_checked
from tracker.views.records import View


class Imported(View, frozen=True):
    """`path` is empty if nothing was saved."""

    id: str
    dice: str
    rows: int
    notes: list[str]
    path: str
    review: list[RowReview]


class Source:
    """The tables of a file, or of pasted text."""

    def __init__(self, given: Path | str) -> None:
        if isinstance(given, Path):
            self.found = reading.from_file(given)
            self.name, self.stem = str(given), given.stem
        else:
            self.found = reading.from_text(given)
            self.name, self.stem = "The pasted text", ""
        if not self.found.tables:
            raise Refused(f"{self.name}: It holds no table. Give two rows or more, such as: 1-3 The spell fizzles.")

    def titles(self) -> list[str]:
        """A line about each table, in the order in which they are numbered from 1."""
        return [_described(number, table) for number, table in enumerate(self.found.tables, 1)]

    def chosen(self, number: int | None) -> FoundTable:
        tables = self.found.tables
        if number is None and len(tables) == 1:
            return tables[0]
        if number is not None and 1 <= number <= len(tables):
            return tables[number - 1]
        listing = "".join(f"\n  {title}" for title in self.titles())
        lead = "" if number is None else f"There is no table {number}. "
        raise Refused(f"{lead}It holds {counted(len(tables), 'table')}:{listing}", Fix.CHOOSE_TABLE)


class Import:
    """One table on its way to being a ruleset. Until it is saved, its `review` can correct it.

    `number` picks one of the source's tables, `dice` overrule the file's, and `into` is RULESET or RULESET:TABLE.
    """

    def __init__(
        self,
        home: Home,
        source: Source,
        number: int | None = None,
        dice: str | None = None,
        into: str = "",
    ) -> None:
        self._home = home
        self._source = source
        target = host.named(home.library, into)
        try:
            self._table = source.chosen(number)
            self._draft = Draft(target, self._table, source.found.tables, dice)
        except Refused as refusal:
            raise refusal.within(source.name) from refusal
        self.review = Review(self._draft)
        self.title = self._draft.main.title

    def summary(self, ruleset_id: str, path: Path | None = None) -> Imported:
        rows = self.review.rows()
        doubts = [f"Row {row.row} is flagged: {doubt}" for row in rows for doubt in row.doubts]
        count = len({row.ranges for row in self._table.rows})
        return Imported(ruleset_id, self._draft.main.dice, count, [*self.notes(), *doubts], str(path or ""), rows)

    def notes(self) -> list[str]:
        """What was inferred of the table as a whole, and what of the file is not used."""
        notes = list(self._draft.notes)
        for number, table in enumerate(self._source.found.tables, 1):
            if table not in self._draft.included:
                notes.append(f"Table {_described(number, table)} is not used.")
        for number, line in enumerate(self._source.found.lines, 1):
            if number not in self._table.lines and re.search(r"\w", line):
                notes.append(f"Line {number} is not used: {_short(line)}")
        return notes

    def install(self, ruleset_id: str, overwrite: bool = False) -> Imported:
        library = self._home.library
        path = library.path_for(ruleset_id)
        data = self._draft.host.as_file(self._draft.ruleset(self._name(ruleset_id)), path)
        with progress.Task("Checking and saving the ruleset", 4) as task:
            toml = tomli_w.dumps(data)
            task.reach(1)
            if len(toml.encode()) > limits.RULESET_BYTES:
                limit = f"{limits.RULESET_BYTES:,} bytes"
                raise Refused(f"{self._source.name} would make a ruleset past the limit of {limit}. Split the table.")
            layers = library.layers(path, toml.encode())
            rules = load.from_layers(layers, f"The ruleset made from {self._source.name}").rules
            task.reach(3)
            library.install(ruleset_id, toml, overwrite)
            keep_checked(layers, rules)
        return self.summary(path.stem, path)

    def _name(self, ruleset_id: str) -> str:
        own = label_of(ruleset_id.strip())
        if self._draft.host.is_plain:
            return self.title or own
        game = re.sub(r" \([^()]*\)$", "", self._draft.host.rules.name)  # without the mark of an earlier import
        return f"{game} ({own})"


def _short(text: str) -> str:
    words = printable(" ".join(text.split()))
    return words if len(words) <= 80 else f"{words[:79]}…"


def _described(number: int, table: FoundTable) -> str:
    title = _short(strip_markup(table.title, "A title")) or "no title"
    size = counted(len(table.rows), "row")
    if table.lines and table.rows:
        size += f", from {table.rows[0].place.lower()}"
    return f"{number}: {title} ({size})"
