"""A table as it was found in a file, whatever the format."""

from msgspec import Struct

from tracker.dice.ranges import Range

Ranges = tuple[Range, ...]


class FoundRow(Struct):
    """One row, with its `text` as the file has it. `links` names the tables that it calls, by id and by name.

    `secret` is text for the GM alone, and `tags` are short labels from other columns, such as "Mood: Bad".
    """

    ranges: Ranges
    text: str
    place: str
    name: str = ""
    links: list[tuple[str, str]] = []
    secret: str = ""
    tags: list[str] = []


class FoundTable(Struct, eq=False):
    """One table, with the text around it.

    `dice` and `about` are wherever the file might state the dice, and one duration for all rows.
    `lines` are the numbers of the lines that it was read from. With `stacks`, rows on one range all apply.
    `formula` is Foundry's own field for the dice, and `column` is the header that tells the table from its neighbours.
    One that `is_counted_off` had no ranges, so each row was given the next number.
    """

    title: str
    rows: list[FoundRow]
    dice: list[str] = []
    about: list[str] = []
    lines: set[int] = set()
    notes: list[str] = []
    ids: set[str] = set()
    stacks: bool = False
    formula: str = ""
    column: str = ""
    is_counted_off: bool = False
