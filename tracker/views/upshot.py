"""What an action came to. For a cast: how grave it is, which row and rolls counted, and what the table must act on."""

from itertools import groupby, takewhile
from typing import Literal

from tracker.base.text import opening
from tracker.dice.ranges import parse_ranges
from tracker.rules.vocabulary import CASTING_ROLL
from tracker.views import digest
from tracker.views.records import Report, View
from tracker.views.records.lines import (
    AnswerLine,
    ChangeLine,
    EventLine,
    LandingLine,
    LastingLine,
    LeftOutLine,
    Line,
    OnsetLine,
    RemarkLine,
    RollLine,
    RowLine,
    StatLine,
    WarningLine,
)

Weight = Literal["good", "light", "sore", "grave"]


class Upshot(View, frozen=True):
    """A cast in short. `figure` is the number that found its `row`, and `rolls` tells the casting rolls in words.

    `pools` are the changes to the caster's own pools, and `others` all else that the row and the curse do not say.
    """

    weight: Weight
    row: RowLine | None
    figure: str
    rolls: str
    curse: OnsetLine | None
    pools: tuple[StatLine, ...]
    others: tuple[Line, ...]


def upshot_of(report: Report) -> Upshot:
    leading = _leading_lines(report)
    row = next((line for line in leading if isinstance(line, RowLine)), None)
    curse = next((line for line in leading if isinstance(line, OnsetLine) and line.is_curse), None)
    pools = []
    others = []
    for line in digest.net(_to_act_on(report)):
        if isinstance(line, StatLine) and line.who == report.who and _is_pool(line):
            pools.append(line)
        elif line is not row and not _says_no_more(line, curse):
            others.append(line)
    return Upshot(
        weight=_weight(report, leading),
        row=row,
        figure=_figure(report, row),
        rolls=_casting_rolls(report),
        curse=curse,
        pools=tuple(line for line in digest.chained(pools) if isinstance(line, StatLine)),
        others=tuple(others),
    )


def consequences(report: Report) -> list[Line]:
    """What came of any action, without its rolls and rows. What a cast did to nobody in particular comes last."""
    lines = list(report.lines)
    if report.kind == "cast":
        lines = sorted(_to_act_on(report), key=lambda line: not line.who)
    elif report.kind == "do":
        lines = digest.tallied(lines)
    return [line for line in lines if not isinstance(line, RollLine | RowLine | LandingLine)]


def short_title(report: Report) -> str:
    """A title that holds a page of the diary has only its opening."""
    if report.note or report.kind in ("note", "retract"):
        return opening(report.title)
    return report.title


def _to_act_on(report: Report) -> list[Line]:
    """Every change, and whatever is said of someone just named, or once a row is hit or the spell lands."""
    # With no row to tell what went wrong, the ruleset's own remarks do.
    has_turned = report.outcome == "miscast" and not report.lines_of(RowLine)
    follows_a_name = False
    lines: list[Line] = []
    for line in report.lines:
        match line:
            case RowLine() | LandingLine():
                has_turned = True
                lines.append(line)
            case ChangeLine() | LastingLine() | EventLine():
                lines.append(line)
            case RemarkLine() if has_turned or follows_a_name:
                lines.append(line)
            case WarningLine() if has_turned:
                lines.append(line)
        follows_a_name = isinstance(line, AnswerLine) and line.names_people
    return lines


def _leading_lines(report: Report) -> list[Line]:
    """The GM turns the screen to the table, so a cast leads with what players are told, if they are told of a row."""
    if all(row.secret for row in report.lines_of(RowLine)):
        return list(report.lines)
    return [line for line in report.lines if not line.secret]


def _weight(report: Report, leading: list[Line]) -> Weight:
    if report.outcome == "success":
        return "good"
    if report.outcome != "miscast":
        return "light"
    if any(map(_is_grave, leading)):
        return "grave"
    if any(line.tone == "harm" or (isinstance(line, LeftOutLine) and line.entries) for line in leading):
        return "sore"
    return "light"


def _is_grave(line: Line) -> bool:
    if isinstance(line, OnsetLine):
        return line.is_curse
    return isinstance(line, LastingLine) and line.tone == "harm"


def _is_pool(line: StatLine) -> bool:
    return all(isinstance(reading.value, int) and reading.maximum is not None for reading in line.readings)


def _says_no_more(line: Line, curse: OnsetLine | None) -> bool:
    return curse is not None and line is curse and line.text == f"{curse.name} {curse.length}".strip()


def _figure(report: Report, row: RowLine | None) -> str:
    """There is none where the dice were read through a formula, since their total lies in another row."""
    if row is None or not row.row:
        return ""
    ranges = parse_ranges(row.row.rpartition(":")[2])
    totals = [roll.total for roll in report.lines_of(RollLine) if roll.row == row.row and roll.total is not None]
    if totals and any(totals[0] in each for each in ranges):
        return str(totals[0])
    return ""


def _casting_rolls(report: Report) -> str:
    """The last run of rolls before the spell landed or a table was rolled on, which is the one that counted.

    A bare number would be taken for the casting roll, so any other roll goes by its reason, or is left out.
    """
    runs = []
    for kind, lines in groupby(takewhile(_is_before_the_turn, report.lines), key=type):
        if kind is RollLine:
            runs.append([line for line in lines if isinstance(line, RollLine)])
    if not runs:
        return ""
    for run in reversed(runs):
        casting = [roll for roll in run if roll.text.startswith(CASTING_ROLL)]
        if casting:
            totals = " and ".join(roll.figure for roll in casting)
            return f"rolled {totals}{casting[0].text.removeprefix(CASTING_ROLL)}"
    return ", ".join(f"{roll.text.removeprefix('the ')}: {roll.figure}" for roll in runs[-1])


def _is_before_the_turn(line: Line) -> bool:
    if isinstance(line, RollLine):
        return not line.row
    return not isinstance(line, RowLine | LandingLine)
