"""What happened: lines of a cast, the digest of an advance, and journal entries."""

from collections.abc import Sequence

from rich.text import Text

from tracker.tui.drawings import pages
from tracker.tui.layout import MARKS, flowed, marked, one_line, shortened, spread, wrapped
from tracker.views import digest, upshot
from tracker.views.brief import brief_of
from tracker.views.records import Report
from tracker.views.records.lines import (
    AnswerLine,
    ChangeLine,
    CueLine,
    Line,
    OnsetLine,
    RollLine,
    RowLine,
    WarningLine,
)
from tracker.views.target_lines import Part, TargetLine

_UNWRAPPED = 10_000
_LONGEST_TITLE = 4  # lines of a diary's page
_BADGES = {"success": "help.badge", "failure": "plain.badge", "miscast": "harm.badge"}


def _line(line: Line, subject: str, width: int, strong: bool = False) -> list[Text]:
    lead = Text("  ")
    body = Text(line.sentence(subject))
    match line:
        case RollLine():
            body = Text.assemble((f"{line.dice} ", "muted"), (line.figure, "key"), (f"  {line.text}", "muted"))
        case RowLine():
            lead = Text("» ", "title")
            body = Text(line.text)
            body.stylize("bold", 0, len(line.name))
            if line.row:
                body = Text.assemble((f"{line.row} ", "title"), body)
        case WarningLine() | CueLine():
            lead = Text("! ", "key")
        case AnswerLine():
            body.style = "muted"
        case _ if isinstance(line, ChangeLine) or line.tone != "plain":
            lead = Text(MARKS[line.tone], line.tone)
            if strong:
                lead.style = body.style = f"{line.tone}.strong"
    return wrapped(marked(body, line.secret, "secret"), width, lead)


def lines(views: Sequence[Line], subject: str, width: int, strong: bool = False) -> list[Text]:
    """Changes that follow one another share a line. If `strong`, the whole of a line takes its tone's colour."""
    drawn: list[Text] = []
    changes: list[Text] = []
    for view in digest.chained(digest.net([line.without_sheet_mark() for line in views])):
        own = _line(view, subject, width, strong)
        if isinstance(view, ChangeLine) and len(own) == 1:
            changes += own
            continue
        if changes:
            drawn += flowed(changes, width)
            changes = []
        drawn += own
    if changes:
        drawn += flowed(changes, width)
    return drawn


def targets(views: Sequence[TargetLine], width: int) -> list[Text]:
    drawn = []
    for view in views:
        said = [Text(", ").join(map(_part, view.parts)), Text(" ").join(map(_part, view.remarks))]
        told = Text.assemble((f"{view.who}: ", "bold"), Text(". ").join(each for each in said if each))
        drawn += wrapped(told, width, Text(MARKS[view.tone], view.tone))
    return drawn


def _part(part: Part) -> Text:
    style = "" if part.tone == "plain" else part.tone
    return marked(Text(part.text, style), part.secret)


def body(report: Report, width: int) -> list[Text]:
    if report.kind != "advance":
        return lines(report.lines, report.who, width)
    drawn = []
    for event in digest.digest(report.without_sheet_marks()):
        headline, *details = event.parts
        told = Text()
        if event.who:
            told.append(f"{event.who}: ", "bold")
        told.append(headline, event.tone)
        told.append("".join(f"; {detail}" for detail in details))
        if event.when != report.when:
            told.append(f"  {event.when}", "muted")
        drawn += wrapped(marked(told, event.secret, "secret"), width, Text(MARKS[event.tone], event.tone))
    rested = digest.rested(report)
    if rested:
        drawn += wrapped(f"Rest. {'; '.join(rested)}", width, Text(MARKS["help"], "help"), "muted")
    drawn += lines(report.lines_of(CueLine), "", width)
    if not (drawn or report.round):
        return [Text("  Nothing changes.", "muted")]
    return drawn


def title(report: Report) -> Text:
    report = report.without_sheet_marks()
    style = "label"
    if report.undone or report.kind in ("undo", "redo"):
        style = "muted"
    elif report.kind == "evening":
        style = "title"
    elif report.note:
        style = "italic"
    words = pages.glimpse(report.title) if report.note else upshot.short_title(report)
    text = Text.assemble((words, style))
    if report.outcome_in_words:
        text.append(" ").append(f" {report.outcome_in_words} ", _BADGES[report.outcome])
    if report.undone:
        text.append("  (undone)", "muted")
    return marked(text, report.secret, "secret")


def entry(report: Report, width: int) -> list[Text]:
    date = report.when if width > 60 else shortened(report.when.date, 12)
    when = Text(f"  {date}", "muted")
    drawn = wrapped(title(report), width - when.cell_len)
    drawn[0] = spread(drawn[0], when, width)
    if not report.undone:
        drawn += body(report, width)
    if report.kind == "evening":
        drawn.append(Text("═" * width, "rule"))
    return drawn


def brief(report: Report, width: int, roomy: bool = False) -> list[Text]:
    """The title and the consequences, without the rolls that led to them. Unless it is `roomy`, a row gets one line."""
    if report.kind in ("undo", "redo"):
        return [Text(f"↶ {one_line(upshot.short_title(report))}", "muted")]
    report = report.without_sheet_marks()
    if report.kind == "afflict" and report.lines_of(OnsetLine) and not report.lines_of(RowLine):
        return lines(upshot.consequences(report).others, "", width)  # the title would only repeat them
    drawn = wrapped(title(report), width)
    if report.kind == "do" and report.blows:
        drawn = []  # it would only repeat the targets' lines
    if len(drawn) > _LONGEST_TITLE:
        end = marked(Text(" …", "muted"), report.secret, "secret")
        drawn[_LONGEST_TITLE - 1 :] = [spread(wrapped(drawn[_LONGEST_TITLE - 1], width - end.cell_len)[0], end, width)]
    if report.kind == "advance":
        return drawn + body(report.without_cues(), width)
    told = brief_of(report)
    for row in told.rows:
        drawn += _line(row, "", width if roomy else _UNWRAPPED)
    if told.won:
        drawn += wrapped(f"With {told.won}!", width, "  ", "help.strong")
    drawn += lines(told.paid, report.who, width)
    return drawn + targets(told.targets, width) + lines(told.others, report.who, width)


def feed(reports: Sequence[Report], width: int, roomy: bool) -> list[list[Text]]:
    """A block for each entry, with a divider where the day turns. An undone step leaves only its undo's dim line."""
    blocks = []
    date = ""
    for report in (each for each in reports if not each.undone):
        block = brief(report, width, roomy)
        if not date or (report.when.date != date and report.kind not in ("undo", "redo")):
            date = report.when.date
            block.insert(0, Text(f"┄┄ {date} ".ljust(width, "┄"), "muted"))
        blocks.append(block)
    return blocks
