"""The campaign as a whole: its header, its world, what is coming, and the recap."""

from collections.abc import Sequence
from typing import Literal

from rich.text import Text

from tracker.actions.views import CampaignView, DueView, MageView, Report, WorldView
from tracker.base.spans import span_short
from tracker.tui.drawings import mages, reports
from tracker.tui.layout import bar, fitted, flowed, marked, shortened, spread, wrapped

_LABELS = 11


def header(view: CampaignView, watching: bool, width: int) -> list[Text]:
    mode = "WATCHING" if watching else "SOLO" if view.solo and view.player_view else ""
    badge = (
        Text(f" {mode and f'{mode}: '}PLAYER VIEW ", "help.badge")
        if view.player_view
        else Text(" GM VIEW ", "secret.badge")
    )
    encounter = "" if view.encounter_left is None else f" ENCOUNTER {span_short(view.encounter_left)} "
    right = Text.assemble(" ", (str(view.now), "bold"), "  ", (encounter, "harm.badge"), " " * bool(encounter), badge)
    if right.cell_len > width - 8:
        right = Text.assemble(
            " ",
            fitted(view.now.date, width - right.cell_len + Text(view.now.date).cell_len - 8, "bold"),
            right[len(view.now.date) + 1 :],
        )
    brand = " ✦ Miscast  " if width - right.cell_len > Text(view.name).cell_len + 12 else " ✦ "
    return [spread(Text.assemble((brand, "title"), view.name), right, width)]


def _event(due: DueView, width: int) -> Text:
    who = Text.assemble(shortened(due.who, width // 4), ": ") if due.who else ""
    return marked(Text.assemble(who, due.text), due.secret)


def next_due(view: CampaignView, width: int) -> list[Text]:
    if not view.upcoming:
        return [Text(" Nothing is due.", "muted")]
    due = view.upcoming[0]
    also = sum(each.minutes == due.minutes for each in view.upcoming) - 1
    told = Text.assemble((" Next ", "muted"), (f"in {span_short(due.minutes, 2)}  ", "key"), _event(due, width))
    return [told.append(f", and {also} more" * bool(also), "muted")]


def world(entries: Sequence[WorldView], width: int, text: Literal["none", "one line", "all"] = "all") -> list[Text]:
    lines = []
    for entry in entries:
        left = (
            " resolved"
            if entry.resolved
            else ""
            if entry.minutes_left is None
            else f" {span_short(entry.minutes_left, 2)}"
        )
        lines.append(
            spread(Text.assemble(("● ", "pool"), entry.name), marked("", entry.secret).append(left, "muted"), width)
        )
        if text != "none" and (told := " ".join(filter(None, (entry.origin and f"From {entry.origin}.", entry.text)))):
            lines += [Text(f"  {told}", "muted")] if text == "one line" else wrapped(told, width, "  ", "muted")
        lines += mages.notes(entry.notes, width, "  ")
    return lines


def upcoming(due: Sequence[DueView], width: int, dated: bool = False) -> list[Text]:
    lines = []
    for each in due:
        gauge = bar(
            each.minutes, each.minutes_in_all or each.minutes, max(4, width // 8), "key" if each.alarm else "pool"
        )
        lead = Text.assemble((f"{span_short(each.minutes, 2):>8} ", "bold"), gauge, " ")
        told = _event(each, width).append(f"  {each.when}" * dated, "muted")
        lines += wrapped(told, width, lead)
    return lines or [Text("Nothing is due.", "muted")]


def recap(view: CampaignView, latest: Sequence[Report], width: int, height: int) -> list[Text]:
    """What happened last, what afflicts whom and what is due, in about `height` lines."""
    gap = height >= 17
    count = max(2, (height - 2 * gap) // 3)

    def happened(report: Report) -> Text:
        rows = [marked(line.text.partition(": ")[0], line.secret) for line in report.lines if line.kind == "row"]
        results = rows or [marked(line.text, line.secret) for line in report.lines if line.kind == "event"]
        told = Text.assemble("  ", Text(", ").join(results)) if results else ""
        return Text.assemble(reports.title(report), told, (f"  {report.when.date}", "muted"))

    def afflicted(mage: MageView) -> Text:
        effects = Text(", ").join(marked(Text(each.name, "harm"), each.secret) for each in mage.effects)
        return Text.assemble(shortened(mage.name, width // 4, "bold"), ": ", effects)

    afflictions = [afflicted(mage) for mage in view.mages if mage.effects]
    sections = {
        "Lately": [happened(report) for report in latest[:count]][::-1],
        "Afflicted": afflictions if len(afflictions) <= count else flowed(afflictions, width - _LABELS),
        "Due next": [
            Text.assemble((f"in {span_short(each.minutes, 2)}  ", "key"), _event(each, width))
            for each in view.upcoming[:count]
        ],
    }
    lines = []
    for label, body in sections.items():
        if len(body) > count:
            body[count - 1 :] = [Text("and more", "muted")]
        lines += [
            Text.assemble((f"{label * (not index):<{_LABELS}}", "muted"), line)
            for index, line in enumerate(body or [Text("Nothing.", "muted")])
        ]
        lines += [Text()] * gap
    return lines[: len(lines) - gap]
