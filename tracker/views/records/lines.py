"""The lines of a report: a record for each kind, which a face matches on. Every kind can be shown as its sentence."""

from msgspec.structs import replace

from tracker.engine.journal.events import Reading, Tone, Went
from tracker.views.records.common import Moment, View, joined


class Line(View, frozen=True, kw_only=True):
    """One event of the journal, in words. `who` is the name of whom it happened to.

    It `is_story` if it belongs in a short account of the campaign, as the end of a curse or a hint does.
    A `secret` is `only_a_sheet` if nothing but a closed sheet keeps it from the players, as with a foe's HP.
    """

    text: str
    when: Moment
    tone: Tone = "plain"
    who: str = ""
    secret: bool = False
    is_story: bool = False
    only_a_sheet: bool = False
    is_named: bool = False  # it follows a line of someone else's, so it names its mage even if that is the subject

    def without_sheet_mark(self) -> "Line":
        return replace(self, secret=False) if self.only_a_sheet else self

    def _in_full(self) -> str:
        return self.text

    def sentence(self, subject: str = "") -> str:
        """The line in plain words. It names its mage unless that is the `subject` of the whole report."""
        text = self._in_full()
        if (self.who == subject and not self.is_named) or text.startswith(f"{self.who} "):
            return text
        return joined(": ", self.who, text)


class RemarkLine(Line, frozen=True):
    """Something that a ruleset, or Miscast, says."""


class SpellTextLine(RemarkLine, frozen=True):
    """A running spell's own description, which its bearer's sheet has too."""


class LeftUndoneLine(RemarkLine, frozen=True):
    """A change that the rules call for, and that could not be made on its mage's sheet."""


class LandingLine(RemarkLine, frozen=True):
    """On whom a spell lands."""


class BlowLine(RemarkLine, frozen=True):
    """A miss, a save or an amount, which the report also has among its `blows`."""


class BlowView(View, frozen=True):
    """What a spell, damage or healing came to for one target. `amount` and `down` are None if they are not known.

    `deeper` are the stats that take what gets past the first measure of health, such as STR behind HP.
    """

    who: str
    went: Went
    action: str
    amount: int | None
    down: bool | None
    secret: bool
    deeper: tuple[str, ...] = ()


class WarningLine(Line, frozen=True):
    """Something that the table should know before it goes on."""


class LeftOutLine(WarningLine, frozen=True):
    """A step needed what the player was not told. `entries` name what it would have put into the world."""

    entries: tuple[str, ...] = ()


class AnswerLine(Line, frozen=True):
    """A question with its answer, or the terms of a cast."""

    names_people: bool = False


class RollLine(Line, frozen=True):
    """A roll, whose text is its reason. `row` is the row that it found, if any.

    One that the player was not told has no `total`.
    """

    dice: str
    total: int | None
    row: str
    sum: str = ""

    @property
    def figure(self) -> str:
        return "?" if self.total is None else str(self.total)

    def _in_full(self) -> str:
        return f"{self.dice} = {self.figure}, {self.text}"


class RowLine(Line, frozen=True):
    """A row of a table. `row` is its id, and the text begins with its `name`. A disguised row has neither."""

    row: str
    name: str

    def _in_full(self) -> str:
        if self.row:
            return f"Row {self.row}. {self.text}"
        return self.text


class ChangeLine(Line, frozen=True):
    """A change to a mage's sheet, such as a forgotten spell."""


class StatLine(ChangeLine, frozen=True):
    """A change to a stat, with its `readings` from the first to the last."""

    stat: str
    label: str
    readings: tuple[Reading, ...]

    @property
    def is_pool(self) -> bool:
        return all(isinstance(reading.value, int) and reading.maximum is not None for reading in self.readings)


class LastingLine(Line, frozen=True):
    """Something that stays has begun, such as a world entry."""


class PlacedLine(LastingLine, frozen=True):
    """A world entry is made. `length` is in words, such as "for 3 days". It `is_brief` if it lasts less than a day."""

    name: str
    length: str
    is_brief: bool


class OnsetLine(LastingLine, frozen=True):
    """An effect lands on a mage. `length` is in words, such as "for 3 days", and `until` is set for a day or more.

    It `is_curse` if it is harmful and will outlast the day. One that began on an earlier day has run `since` then.
    """

    name: str
    length: str
    until: Moment | None
    is_curse: bool
    cures: tuple[str, ...]
    since: Moment | None = None


class EventLine(Line, frozen=True):
    """Something ends, repeats or falls due. It `is_mild` if it ends something good, so what falls then is no harm."""

    is_mild: bool = False


class RecoveryLine(EventLine, frozen=True):
    """An effect that did a mage no good ends; or, `at_the_latest`, it cannot have lasted longer."""

    name: str = ""
    at_the_latest: bool = False


class GoneLine(EventLine, frozen=True):
    """A world entry runs out, and sets nothing off."""

    name: str = ""


class RerollLine(EventLine, frozen=True):
    """The last cast's roll was made again. If it `is_better`, this report takes the place of that cast's."""

    is_better: bool = False


class RestLine(Line, frozen=True):
    """All that sleep and rest gave back to one mage."""


class CueLine(Line, frozen=True):
    """Something to act on in the round that begins. It is `about` the "last round" or the "recovery" of an effect."""

    about: str
    name: str
