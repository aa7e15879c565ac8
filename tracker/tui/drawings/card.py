"""The card for a cast. Its headline is what happened, and its weight matches that."""

from rich.text import Text

from tracker.base.text import listed
from tracker.tui.drawings import reports
from tracker.tui.layout import bar, flowed, marked, spread, wrapped
from tracker.views.brief import fate_of
from tracker.views.records import Report
from tracker.views.records.lines import AnswerLine, Line, OnsetLine, StatLine
from tracker.views.upshot import Upshot, upshot_of

_GUTTER = 6
_BADGES = {"good": "help.badge", "light": "plain.badge", "sore": "harm.badge", "grave": "harm.badge"}


def card(report: Report, width: int) -> list[Text]:
    report = report.without_sheet_marks()
    upshot = upshot_of(report)
    row = upshot.row
    indent = " " * _GUTTER if upshot.figure else ""
    lines = wrapped(_headline(report, upshot), width, indent)
    if row and row.name and row.text != row.name:
        lines += wrapped(row.text.removeprefix(f"{row.name}: "), width, indent, "italic")
    if report.worked and (row or upshot.curse) and report.outcome == "miscast":
        lines += wrapped("The spell still works.", width, indent, "help")
    if upshot.curse and upshot.curse.cures:
        lines += _cures(upshot.curse, width, indent)
    if upshot.targets:
        lines += [Text(), *reports.targets(upshot.targets, width)]
    if upshot.others:
        lines += [Text(), *_with_their_cures(upshot, report.who, width)]
    if upshot.pools and not upshot.prelude:
        lines.append(Text())
    if upshot.pools:
        lines += flowed(map(_pool, upshot.pools), width)
    top = _top(report, upshot, width)
    if upshot.prelude:
        return [*_prelude(upshot, report.who, width), Text(), top, *lines]
    if upshot.weight == "grave":
        return [Text(), top, Text(), *lines, Text()]
    return [top, *lines]


def _prelude(upshot: Upshot, caster: str, width: int) -> list[Text]:
    drawn = []
    for line in upshot.prelude:
        if isinstance(line, AnswerLine):
            drawn += wrapped(marked(Text(line.text, "bold"), line.secret, "secret"), width, "  ")
        else:
            drawn += reports.lines([line], caster, width, strong=True)
    return drawn


def _top(report: Report, upshot: Upshot, width: int) -> Text:
    """The row's number, the outcome, and the casting rolls if there is room."""
    is_grave = upshot.weight == "grave"
    badge = Text()
    if upshot.figure:
        badge.append(f"{upshot.figure:>{_GUTTER - 2}}  ", "harm.strong" if is_grave else "title")
    word = report.outcome_in_words
    if is_grave and not report.own_words:
        word = " ".join(word)
    if word:
        badge.append(f" {word} ", _BADGES[upshot.weight])
    if badge.cell_len + len(upshot.rolls) >= width:
        return spread(badge, Text(), width)
    return spread(badge, Text(upshot.rolls, "muted"), width)


def _headline(report: Report, upshot: Upshot) -> Text:
    if upshot.curse:
        return _curse(upshot.curse, report.who)
    if upshot.row:
        return marked(Text(upshot.row.name or upshot.row.text, "bold"), upshot.row.secret, "secret")
    if upshot.friendly_fire:
        return Text(upshot.friendly_fire, "harm.strong")
    if report.worked is None or (report.outcome != "success" and not report.worked):
        return Text(fate_of(report))
    return Text(fate_of(report), "help.strong" if report.extras else "bold")


def _curse(curse: OnsetLine, caster: str) -> Text:
    headline = Text()
    if curse.who != caster:
        headline.append(f"{curse.who}: ")
    headline.append(curse.name.upper(), "harm.strong")
    if curse.length:
        headline.append(f" {curse.length}", "bold")
    elif curse.cures:
        headline.append(" until it is cured", "bold")
    if curse.until:
        headline.append(f", until {curse.until.date}", "bold")
    return marked(headline, curse.secret, "secret")


def _cures(onset: OnsetLine, width: int, indent: str) -> list[Text]:
    cures = marked(Text(listed(onset.cures, "or"), "help"), onset.secret, "secret")
    return wrapped(cures, width, Text(f"{indent}Cured by ", "muted"))


def _with_their_cures(upshot: Upshot, caster: str, width: int) -> list[Text]:
    """Each effect has its cures beneath it, apart from the curse, whose cures stand under the headline."""
    drawn: list[Text] = []
    run: list[Line] = []
    for line in upshot.others:
        run.append(line)
        if isinstance(line, OnsetLine) and line.cures and line is not upshot.curse:
            drawn += [*reports.lines(run, caster, width, strong=True), *_cures(line, width, "  ")]
            run = []
    return [*drawn, *reports.lines(run, caster, width, strong=True)]


def _pool(line: StatLine) -> Text:
    last = line.readings[-1]
    gauge = bar(int(last.value or 0), last.maximum or 0, 10, "harm" if line.tone == "harm" else "pool")
    figures = Text(line.text.removeprefix(line.label), f"{line.tone}.strong")
    return marked(Text.assemble((f"{line.label} ", "muted"), gauge, figures), line.secret)
