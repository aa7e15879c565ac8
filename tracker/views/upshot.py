"""What an action came to. For a cast: whether it stops the table, how grave it is, and what the table must act on."""

from collections.abc import Sequence
from itertools import groupby, takewhile
from typing import Literal

from msgspec.structs import replace

from tracker.base.text import listed, opening
from tracker.dice.ranges import parse_ranges
from tracker.engine.secrecy import SOMEONE
from tracker.rules.vocabulary import BEFORE_MODIFIERS, CASTING_ROLL
from tracker.views import digest
from tracker.views.records import Report, View
from tracker.views.records.lines import (
    AnswerLine,
    BlowLine,
    ChangeLine,
    EventLine,
    LandingLine,
    LastingLine,
    LeftOutLine,
    Line,
    OnsetLine,
    PlacedLine,
    RemarkLine,
    RollLine,
    RowLine,
    StatLine,
    WarningLine,
)
from tracker.views.target_lines import Part, TargetLine, target_line

Weight = Literal["good", "light", "sore", "grave"]
_LANDINGS = ("cast", "again")


class Upshot(View, frozen=True):
    """A cast in short. `figure` is the number that found its `row`, and `rolls` tells the casting rolls in words.

    `prelude` is what led to a second casting roll, as a defiling does: the first roll, the choice, and its price.
    `targets` has a line for each target, `pools` the changes to the caster's own pools, and `others` all else that
    the row and the curse do not say. `friendly_fire` says whom of the party a player's spell has harmed or hindered.
    """

    weight: Weight
    row: RowLine | None
    figure: str
    rolls: str
    curse: OnsetLine | None
    prelude: tuple[Line, ...]
    targets: tuple[TargetLine, ...]
    pools: tuple[StatLine, ...]
    others: tuple[Line, ...]
    friendly_fire: str = ""


class Consequences(View, frozen=True):
    """What came of any action, without its rolls and rows: a line for each of its `targets`, and the `others`."""

    targets: tuple[TargetLine, ...]
    others: tuple[Line, ...]


def needs_card(report: Report) -> bool:
    """Whether a cast stops the table: it miscast, hit a row, let something loose, or failed and left harm behind."""
    if report.kind != "cast":
        return False
    if report.outcome == "miscast" or any(isinstance(line, RowLine | PlacedLine) for line in report.lines):
        return True
    return report.outcome == "failure" and any(line.tone == "harm" for line in report.lines_of(LastingLine))


def gets_card(report: Report, mage: int) -> bool:
    """Whether the seat of this mage is shown a card: as everyone is, or because a companion's spell has hit them."""
    return needs_card(report) or mage in report.victims


def is_told_by_target(report: Report) -> bool:
    """Whether it is a cast, damage or healing whose lines say all that there is to say."""
    return (report.kind in _LANDINGS or bool(report.blows)) and report.kind != "advance" and not needs_card(report)


def upshot_of(report: Report) -> Upshot:
    leading = _leading_lines(report)
    row = next((line for line in leading if isinstance(line, RowLine)), None)
    curses = [line for line in leading if isinstance(line, OnsetLine) and line.is_curse]
    curse = next((line for line in curses if row or line.who == report.who), None)  # a target's is in its own line
    pools = []
    others = []
    prelude = prelude_of(report.lines, report.who)
    told = {id(line) for line in prelude}
    after = _by_target(report, [line for line in _to_act_on(report) if id(line) not in told])
    for line in digest.net(after.others):
        if isinstance(line, StatLine) and line.who == report.who and line.is_pool:
            pools.append(line)
        elif line is not row and not _says_no_more(line, curse):
            others.append(line)
    return Upshot(
        weight=_weight(report, leading),
        row=row,
        figure=_figure(report, row),
        rolls=_casting_rolls(report),
        curse=curse,
        prelude=_in_short(prelude),
        targets=after.targets,
        pools=tuple(line for line in digest.chained(pools) if isinstance(line, StatLine)),
        others=digest.named_apart(others, report.who, any(each.who != report.who for each in after.targets)),
        friendly_fire=_friendly_fire(report),
    )


def _friendly_fire(report: Report) -> str:
    if not report.victims or report.outcome == "miscast":
        return ""
    verb = "goes on against" if report.kind == "renew" else "lands on"
    return f"{report.seat or report.who}'s spell {verb} {listed(list(report.victims.values()))}."


def consequences(report: Report) -> Consequences:
    """What a cast did to nobody in particular comes last."""
    lines = list(report.lines)
    if report.kind in _LANDINGS:
        lines = sorted(_to_act_on(report), key=lambda line: not line.who)
    elif report.kind == "do":
        lines = digest.tallied(lines)
    found = _by_target(report, lines)
    others = [line for line in found.others if not isinstance(line, RollLine | RowLine | LandingLine)]
    return replace(found, others=tuple(others))


def short_title(report: Report) -> str:
    """A title that holds a page of the diary has only its opening."""
    if report.note or report.kind in ("note", "retract"):
        return opening(report.title)
    return report.title


def _by_target(report: Report, lines: list[Line]) -> Consequences:
    """Gathers each target's lines. A caster's cost stays apart, and so does all that a miscast did to them."""
    is_plain_cast = report.kind in _LANDINGS and not needs_card(report)
    names = [blow.who for blow in report.blows]
    if is_plain_cast:
        names += [line.who for line in lines if line.who not in ("", report.who)]
        names += report.landed
    own: dict[str, list[Line]] = {name: [] for name in names}
    others = []
    for line in lines:
        says_where = isinstance(line, LandingLine) and (report.outcome != "miscast" or report.worked)
        if report.blows and (says_where or isinstance(line, BlowLine)):
            continue
        if line.who in own and _befalls_a_target(line, report):
            own[line.who].append(line)
        else:
            others.append(line)
    targets = []
    for name, told in own.items():
        target = target_line(name, [blow for blow in report.blows if blow.who == name], told)
        if target.parts or target.remarks:
            targets.append(target)
        elif name not in (report.who, SOMEONE) and (report.blows or not report.lines_of(LandingLine)):
            targets.append(TargetLine(name, (Part("the spell lands"),)))  # what it does is left to the table
    return Consequences(tuple(targets), tuple(others))


def _befalls_a_target(line: Line, report: Report) -> bool:
    if isinstance(line, RollLine | RowLine | AnswerLine | WarningLine | PlacedLine | LandingLine):
        return False
    if line.who != report.who or report.kind == "do":
        return True
    return not needs_card(report) and (line.tone != "plain" or isinstance(line, OnsetLine))


def prelude_of(told: Sequence[Line], caster: str) -> list[Line]:
    """A choice that let something loose or harmed another, from the rolls before it up to the next roll."""
    lines = list(takewhile(_is_before_the_turn, told))
    price = next((place for place, line in enumerate(lines) if _is_a_price(line, caster)), 0)
    choices = [place for place, line in enumerate(lines[:price]) if _is_a_choice(line)]
    rolls_after = [place for place, line in enumerate(lines) if place > price and isinstance(line, RollLine)]
    if not choices:
        return []
    first_rolls = [line for line in lines[: choices[-1]] if isinstance(line, RollLine)]
    return [*first_rolls, *lines[choices[-1] : min(rolls_after, default=len(lines))]]


def _is_a_price(line: Line, caster: str) -> bool:
    return isinstance(line, PlacedLine) or (line.tone == "harm" and line.who != caster)


def _is_a_choice(line: Line) -> bool:
    return isinstance(line, AnswerLine) and "?" in line.text and not line.names_people


def _in_short(prelude: list[Line]) -> tuple[Line, ...]:
    """The rolls lead into the choice. A question that names someone is left out, since what follows names them too."""
    rolls = [line for line in prelude if isinstance(line, RollLine)]
    named = [line for line in prelude if isinstance(line, AnswerLine) and line.names_people]
    rest = [line for line in prelude if line not in (*rolls, *named)]
    if not rolls:
        return tuple(rest)
    choice, *price = rest
    text = f"Rolled {' and '.join(roll.figure for roll in rolls)}. {choice.text}"
    return replace(choice, text=text, secret=any(line.secret for line in (choice, *rolls))), *price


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
    if _friendly_fire(report):
        return "sore"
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
        if casting and casting[-1].sum:
            return f"rolled {casting[-1].sum}"
        if casting:
            totals = " and ".join(roll.figure for roll in casting)
            return f"rolled {totals}{casting[0].text.removeprefix(CASTING_ROLL).replace(BEFORE_MODIFIERS, '')}"
    return ", ".join(f"{roll.text.removeprefix('the ')}: {roll.figure}" for roll in runs[-1])


def _is_before_the_turn(line: Line) -> bool:
    if isinstance(line, RollLine):
        return not line.row
    return not isinstance(line, RowLine | LandingLine)
