"""The campaign as a whole: its header, its world, what is coming, and the recap."""

from collections.abc import Sequence
from typing import Literal

from rich.text import Text

from tracker.tui.drawings import mages, reports
from tracker.tui.layout import clickable, columns, fitted, flowed, marked, shortened, spread, time_left, wrapped
from tracker.views.records import CampaignView, DueView, MageView, Report, WaitingView, WorldView
from tracker.views.records.lines import EventLine, RowLine

_LABELS = 10
_MOST_LINES = 6  # of one section of the recap


def _view_badge(view: CampaignView, words: str, is_short: bool) -> Text:
    if not view.player_view:
        words = "SECRETS" if view.solo else "GM" if is_short else "GM VIEW"
        return Text(f" {words} ", "secret.badge")
    if words:
        return Text.assemble(" ", shortened(words, 10 if is_short else 20), " ", style="help.badge")
    return Text(" SOLO " if view.solo else " PLAYER " if is_short else " PLAYER VIEW ", "help.badge")


def header(view: CampaignView, badge: str, waits: Sequence[WaitingView], width: int) -> list[Text]:
    badges = Text()
    if waits:
        words = f" {len(waits)} WAITING " if len(waits) > 1 else " WAITING "
        badges.append(clickable(Text(words, "key.badge"), "waiting.answer")).append(" ")
    if view.round:
        words = f" R{view.round} " if waits and width < 70 else f" ROUND {view.round} "
        badges.append(clickable(Text(words, "key.badge"), "fights.next_round")).append(" ")
    badges.append(clickable(_view_badge(view, badge, width < 70), "secrets.view"))
    date = shortened(view.now.date, max(6, width - badges.cell_len - 18), "bold")
    right = Text.assemble(" ", clickable(date.append(f", {view.now.time}", "bold"), "time.advance"), "  ", badges)
    brand = " ✦ Miscast  " if width - right.cell_len > Text(view.name).cell_len + 12 else " ✦ "
    return [spread(clickable(Text.assemble((brand, "title"), view.name), "campaigns.switch"), right, width)]


def waiting(view: WaitingView, is_for_me: bool, width: int) -> list[Text]:
    rolled = f" Rolled so far: {', '.join(view.dice)}." if view.dice else ""
    asking = f"{view.who}'s {view.subject} waits. Press i to answer. {view.text}"
    text = asking if is_for_me else f"{view.sentence}.{rolled}"
    return [clickable(line, "waiting.answer") for line in wrapped(text, width - 1, " ", "key")[:3]]


def _event(due: DueView, width: int) -> Text:
    who = Text.assemble(shortened(due.who, width // 3), ": ") if due.who else ""
    return marked(Text.assemble(who, due.text), due.secret)


def next_due(view: CampaignView, width: int) -> list[Text]:
    if not view.upcoming:
        return [Text(" Nothing is due.", "muted")]
    due = view.upcoming[0]
    also = sum(1 for other in view.upcoming[1:] if other.seconds == due.seconds)
    line = Text.assemble((" Next ", "muted"), (f"in {time_left(due.seconds)}  ", "key"), _event(due, width))
    if also:
        line.append(f", and {also} more", "muted")
    return [clickable(line, "looking.upcoming")]


def _status(entry: WorldView) -> str:
    if entry.resolved:
        return " resolved"
    return f" {entry.since.date}" if entry.seconds_left is None else f" {time_left(entry.seconds_left)}"


def world(entries: Sequence[WorldView], width: int, text: Literal["none", "one line", "all"] = "all") -> list[Text]:
    lines = []
    for entry in entries:
        status = marked("", entry.secret).append(_status(entry), "muted")
        own = [
            spread(Text.assemble(("● ", "pool"), entry.name), fitted(status, min(status.cell_len, width // 3)), width)
        ]
        description = f"{entry.since}{f', from {entry.origin}' if entry.origin else ''}. {entry.text}".strip()
        if text == "one line":
            own.append(Text(f"  {description}", "muted"))
        elif text == "all":
            own += wrapped(description, width, lead="  ", style="muted")
        lines += [clickable(line, f"world.manage {entry.uid}") for line in own]
        lines += mages.notes(entry.notes, width, lead="  ") if text != "none" else []
    return lines


def upcoming(due: Sequence[DueView], width: int, dated: bool = False) -> list[Text]:
    """A table of what is coming. The last column wraps, so that no event is cut short."""
    if not due:
        return [Text("Nothing is due.", "muted")]
    shows_date, shows_who = dated and width > 60, width > 60 and any(event.who for event in due)
    labels = ["In", *(["When"] if shows_date else []), *(["Who"] if shows_who else [])]
    rows = [
        [
            Text(time_left(event.seconds), "key" if event.alarm else "bold"),
            *([Text(str(event.when), "muted")] if shows_date else []),
            *([Text(event.who)] if shows_who else []),
            Text("·"),
        ]
        for event in due
    ]
    heading, *leads = columns([*labels, "What"], rows, width)
    lines = [heading]
    for lead, event in zip(leads, due, strict=True):
        text = marked(Text(event.text if shows_who else event.sentence), event.secret)
        lines += wrapped(text, width, lead[:-1])
    return lines


def recap(view: CampaignView, latest: Sequence[Report], width: int, height: int) -> list[Text]:
    """What happened last, what afflicts whom, what is loose and due, and the diary, in about `height` lines."""
    margin = _LABELS if width > 60 else 0

    def happened(report: Report) -> Text:
        rows = [marked(line.name or line.text, line.secret) for line in report.lines_of(RowLine)]
        events = dict.fromkeys((line.text, line.secret) for line in report.lines_of(EventLine))
        results = rows or [marked(text, secret) for text, secret in events]
        told = Text.assemble("  ", Text(", ").join(results)) if results else ""
        return Text.assemble(reports.title(report), told, (f"  {report.when.date}", "muted"))

    def afflicted(mage: MageView) -> Text:
        effects = Text(" ").join(mages.effect_chip(effect, is_wide=False) for effect in mage.effects)
        return Text.assemble(shortened(mage.name, width // 4, "bold"), ": ", effects)

    page = view.last_diary_page
    loose = [marked(Text(f"● {entry.name}"), entry.secret) for entry in view.world]
    sections = {
        "Lately": [happened(report) for report in latest if not (report.note or _is_a_quiet_round(report))],
        "Effects": [afflicted(mage) for mage in view.mages if mage.effects],
        "World": flowed(loose, width - margin) if loose else [],
        "Due next": [
            Text.assemble((f"in {time_left(due.seconds)}  ", "key"), _event(due, width)) for due in view.upcoming
        ],
        "Diary": wrapped(marked(Text(page.text, "italic"), page.secret), width - margin) if page else [],
    }
    sections = {label: body for label, body in sections.items() if body}
    headings = 0 if margin else len(sections)
    gaps = len(sections) - 1 if height >= 20 else 0
    shares = _shared([len(body) for body in sections.values()], height - headings - gaps)
    lines: list[Text] = []
    for (label, body), share in zip(sections.items(), shares, strict=True):
        shown = body[:share][::-1] if label == "Lately" else body[:share]
        if len(body) > share and label in ("Effects", "World", "Diary"):
            shown[-1] = spread(shown[-1], Text(" and more", "muted"), width - margin)
        lines += [Text()] if lines and gaps else []
        lines += [] if margin else [Text(label, "title")]
        lines += [
            Text.assemble((("" if row else label)[:margin].ljust(margin), "title"), line)
            for row, line in enumerate(shown)
        ]
    return lines or [Text("Nothing has happened yet.", "muted")]


def _is_a_quiet_round(report: Report) -> bool:
    return report.kind == "round" and not report.lines_of(EventLine)


def _shared(wanted: Sequence[int], room: int) -> list[int]:
    """Lines for each section: at least one, and the rest in turn to those that want more."""
    shares = [1] * len(wanted)
    for _ in range(_MOST_LINES - 1):
        for index, most in enumerate(wanted):
            if shares[index] < most and sum(shares) < room:
                shares[index] += 1
    return shares
