"""The card for a cast. Its headline is what happened, and its weight matches that."""

from typing import Literal

from rich.text import Text

from tracker.dice.ranges import parse_ranges
from tracker.rules.vocabulary import CASTING_ROLL
from tracker.tui.drawings import reports
from tracker.tui.layout import bar, flowed, marked, spread, wrapped
from tracker.views import digest
from tracker.views.records import LineView, Report

Weight = Literal["good", "light", "sore", "grave"]
_GUTTER = 6


def _open_lines(report: Report) -> list[LineView]:
    """The GM turns the screen to the table, so the card leads with what players are told."""
    shown = [line for line in report.lines if not line.secret]
    return shown if any(line.kind == "row" for line in shown) else list(report.lines)


def _curse(report: Report) -> LineView | None:
    """The first thing to land that will outlast the day."""
    return next((line for line in _open_lines(report) if line.onset and line.onset.is_lasting), None)


def weight(report: Report) -> Weight:
    if report.outcome != "miscast":
        return "good" if report.outcome == "success" else "light"
    told = _open_lines(report)
    if _curse(report) or any(line.kind == "effect" and not line.onset and line.tone == "harm" for line in told):
        return "grave"
    return "sore" if any(line.tone == "harm" for line in told) else "light"


def card(report: Report, width: int) -> list[Text]:
    row = next((line for line in _open_lines(report) if line.kind == "row"), None)
    curse, is_grave = _curse(report), weight(report) == "grave"
    gap = [Text()] if is_grave else []
    figure = _figure(report, row)
    indent = " " * (_GUTTER if figure else 0)
    lead = Text(f"{figure:>{_GUTTER - 2}}  ", "harm.strong" if is_grave else "title") if figure else Text()
    badge = Text.assemble(lead, _outcome(report))
    lines = [*gap, spread(badge, _casting_rolls(report, width - badge.cell_len - 1), width), *gap]
    lines += wrapped(_headline(report, row, curse), width, indent)
    if row and (story := row.text.removeprefix(f"{row.name}: ")) != row.name and row.name:
        lines += wrapped(story, width, indent, "italic")
    if report.worked and (row or curse) and report.outcome == "miscast":
        lines += wrapped("The spell still works.", width, indent, "help")
    lines += _cures(curse, width, indent)
    rest = [line for line in digest.net(reports.upshot(report)) if line is not row and not _says_no_more(line, curse)]
    pools = digest.chained([line for line in rest if _is_own_pool(line, report)])
    others = [line for line in rest if not _is_own_pool(line, report)]
    if others:
        lines += [Text(), *_with_their_cures(others, curse, report.who, width)]
    if pools:
        lines += [Text(), *flowed(map(_pool, pools), width)]
    return [*lines, *gap]


def _cures(line: LineView | None, width: int, indent: str) -> list[Text]:
    if not (line and line.onset and line.onset.cures):
        return []
    cures = marked(Text(", ".join(line.onset.cures), "help"), line.secret, "secret")
    return wrapped(cures, width, Text(f"{indent}Cure: ", "muted"))


def _with_their_cures(told: list[LineView], headline: LineView | None, who: str, width: int) -> list[Text]:
    """Each effect has its cures beneath it, apart from the one whose cures stand under the headline."""
    drawn: list[Text] = []
    run: list[LineView] = []
    for line in told:
        run.append(line)
        cures = _cures(line, width, "  ")
        if cures and line is not headline:
            drawn += [*reports.lines(run, who, width, strong=True), *cures]
            run = []
    return [*drawn, *reports.lines(run, who, width, strong=True)]


def _says_no_more(line: LineView, curse: LineView | None) -> bool:
    onset = line.onset
    return line is curse and onset is not None and line.text == f"{onset.name} {onset.length}".strip()


def _is_own_pool(line: LineView, report: Report) -> bool:
    readings = line.change.readings if line.change and line.who == report.who else ()
    return bool(readings) and all(isinstance(each.value, int) and each.maximum is not None for each in readings)


def _pool(line: LineView) -> Text:
    assert line.change
    last = line.change.readings[-1]
    gauge = bar(int(last.value or 0), last.maximum or 0, 10, "harm" if line.tone == "harm" else "pool")
    figures = Text(line.text.removeprefix(line.change.label), f"{line.tone}.strong")
    return marked(Text.assemble((f"{line.change.label} ", "muted"), gauge, figures), line.secret)


def _figure(report: Report, row: LineView | None) -> str:
    """The number that found the row; or, where the dice were read through a formula, the row's own."""
    if row is None:
        return ""
    ranges = parse_ranges(row.row.rpartition(":")[2])
    totals = [line.total for line in report.lines if line.kind == "roll" and line.row and line.row == row.row]
    return str(totals[0]) if totals and any(totals[0] in each for each in ranges) else ""


def _outcome(report: Report) -> Text:
    tone = {"good": "help", "light": "plain"}.get(weight(report), "harm")
    word = report.outcome_in_words
    if weight(report) == "grave" and not report.own_words:
        word = " ".join(word)
    return Text(f" {word} ", f"{tone}.badge")


def _casting_rolls(report: Report, room: int) -> Text:
    """The last run of rolls before the spell landed or a table was rolled on, which is the one that counted.

    A bare number would be taken for the casting roll, so any other roll goes by its reason, or is left out.
    """
    runs: list[list[LineView]] = [[]]
    for line in report.lines:
        if line.row or line.kind == "row" or line.is_landing:
            break
        if line.kind == "roll":
            runs[-1].append(line)
        elif runs[-1]:
            runs.append([])
    casting = [[roll for roll in run if roll.text.startswith(CASTING_ROLL)] for run in runs]
    if rolls := next(filter(None, reversed(casting)), None):
        rest = rolls[0].text.removeprefix(CASTING_ROLL)
        words = f"rolled {' and '.join(str(roll.total) for roll in rolls)}{rest}"
    else:
        rolls = next(filter(None, reversed(runs)), [])
        words = ", ".join(f"{roll.text.removeprefix('the ')}: {roll.total}" for roll in rolls)
    return Text(words if len(words) <= room else "", "muted")


def _headline(report: Report, row: LineView | None, curse: LineView | None) -> Text:
    if curse and (onset := curse.onset):
        whose = "" if curse.who == report.who else f"{curse.who}: "
        until = f", until {onset.until.date}" if onset.until else ""
        length = onset.length or ("until it is cured" if onset.cures else "")
        headline = Text.assemble(whose, (onset.name.upper(), "harm.strong"), (f" {length}{until}".rstrip(), "bold"))
        return marked(headline, curse.secret, "secret")
    if row:
        return marked(Text(row.name or row.text, "bold"), row.secret, "secret")
    if report.outcome != "success" and not report.worked:
        return Text("The spell does not work.")
    extras = f", with a {' and a '.join(report.extras).lower()}" if report.extras else ""
    return Text(f"The spell works{extras}{'!' if extras else '.'}", "help.strong" if extras else "bold")
