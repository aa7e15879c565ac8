"""What happened: lines of a cast, the digest of an advance, and journal entries."""

from collections.abc import Sequence

from msgspec.structs import replace
from rich.text import Text

from tracker.tui.layout import MARKS, flowed, marked, one_line, shortened, spread, wrapped
from tracker.views import digest
from tracker.views.records import LineView, Report

_UNWRAPPED = 10_000
_LONGEST_TITLE = 4  # lines of a diary's page
OUTCOME_TONES = {"success": "help", "failure": "plain", "miscast": "harm"}


def upshot(report: Report) -> list[LineView]:
    """What the table must act on: every change, and whatever is said of someone just named, or once a row
    is hit or the spell lands.
    """
    turns = (index for index, line in enumerate(report.lines) if line.kind == "row" or line.is_landing)
    turn = next(turns, len(report.lines))
    if report.outcome == "miscast" and not any(line.kind == "row" for line in report.lines):
        turn = 0  # with no row to tell what went wrong, the ruleset's own remarks do
    return [
        line
        for index, line in enumerate(report.lines)
        if line.kind in ("change", "effect", "event")
        or (index >= turn and line.kind in ("text", "row", "warning"))
        or (line.kind == "text" and index and report.lines[index - 1].is_naming)
    ]


def row_text(line: LineView) -> Text:
    text = Text(line.text)
    text.stylize("bold", 0, len(line.name))
    return text


def _line(line: LineView, subject: str, width: int, strong: bool) -> list[Text]:
    lead = Text("  ")
    if line.kind == "roll":
        body = Text.assemble((f"{line.dice} ", "muted"), (str(line.total), "key"), (f"  {line.text}", "muted"))
    elif line.kind == "row":
        lead, body = Text("» ", "title"), Text.assemble((f"{line.row} " if line.row else "", "title"), row_text(line))
    elif line.kind in ("warning", "cue"):
        lead, body = Text("! ", "key"), Text(line.sentence(subject))
    elif line.tone != "plain" or line.kind == "change":
        style = f"{line.tone}.strong" if strong else line.tone
        lead, body = Text(MARKS[line.tone], style), Text(line.sentence(subject), style if strong else "")
    else:
        body = Text(line.sentence(subject), "muted" if line.kind == "answer" else "")
    return wrapped(marked(body, line.secret, "secret"), width, lead)


def lines(views: Sequence[LineView], subject: str, width: int, strong: bool = False) -> list[Text]:
    """Changes that follow one another share a line."""
    drawn: list[Text] = []
    changes: list[Text] = []
    for view in (*digest.chained(digest.net(views)), None):
        if view and view.kind == "change" and len(one := _line(view, subject, width, strong)) == 1:
            changes += one
            continue
        drawn += flowed(changes, width) if changes else []
        drawn += _line(view, subject, width, strong) if view else []
        changes = []
    return drawn


def body(report: Report, width: int) -> list[Text]:
    if report.kind != "advance":
        return lines(report.lines, report.who, width)
    drawn = []
    for event in digest.digest(report):
        headline, *details = event.parts
        told = Text.assemble((f"{event.who}: " if event.who else "", "bold"), (headline, event.tone))
        told.append("".join(f"; {detail}" for detail in details))
        if event.when != report.when:
            told.append(f"  {event.when}", "muted")
        drawn += wrapped(marked(told, event.secret, "secret"), width, Text(MARKS[event.tone], event.tone))
    if rested := digest.rested(report):
        drawn += wrapped(f"Rest. {'; '.join(rested)}", width, Text(MARKS["help"], "help"), "muted")
    drawn += lines(digest.cues(report), "", width)
    return drawn or ([] if report.round else [Text("  Nothing changes.", "muted")])


def title(report: Report) -> Text:
    is_dim = report.undone or report.kind in ("undo", "redo")
    style = "muted" if is_dim else "title" if report.kind == "evening" else "italic" if report.note else "label"
    text = Text.assemble((report.title, style))
    if report.outcome:
        text.append(" ").append(f" {report.outcome_in_words} ", f"{OUTCOME_TONES[report.outcome]}.badge")
    return marked(text.append("  (undone)" if report.undone else "", "muted"), report.secret, "secret")


def entry(report: Report, width: int) -> list[Text]:
    when = Text(f"  {report.when if width > 60 else shortened(report.when.date, 12)}", "muted")
    first, *rest = wrapped(title(report), width - when.cell_len)
    rule = [Text("═" * width, "rule")] if report.kind == "evening" else []
    return [spread(first, when, width), *rest, *([] if report.undone else body(report, width)), *rule]


def brief(report: Report, width: int, roomy: bool = False) -> list[Text]:
    """The title and the consequences, without the rolls that led to them."""
    if report.kind in ("undo", "redo"):
        return [Text(f"↶ {one_line(report.title)}", "muted")]
    heading = wrapped(title(report), width)[:_LONGEST_TITLE]
    if report.kind == "advance":
        return [*heading, *body(replace(report, lines=tuple(each for each in report.lines if not each.cue)), width)]
    told = upshot(report) if report.kind == "cast" else [line for line in report.lines if line.kind != "roll"]
    rows = [
        drawn
        for line in report.lines
        if line.kind == "row" and not line.secret
        for drawn in _line(line, "", width if roomy else _UNWRAPPED, False)
    ]
    told = [line for line in told if line.kind != "row" and not line.is_landing]
    told.sort(key=lambda line: report.kind == "cast" and not line.who)
    return [*heading, *rows, *lines(told, report.who, width)]


def feed(reports: Sequence[Report], width: int, roomy: bool) -> list[list[Text]]:
    """A block for each entry, with a divider where the day turns. An undone step leaves only its undo's dim line."""
    blocks, date = [], ""
    for report in (each for each in reports if not each.undone):
        divider = []
        if not date or (report.when.date != date and report.kind not in ("undo", "redo")):
            date = report.when.date
            divider = [Text(f"┄┄ {date} ".ljust(width, "┄"), "muted")]
        blocks.append([*divider, *brief(report, width, roomy)])
    return blocks
