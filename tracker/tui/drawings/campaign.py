"""The campaign as a whole: what awaits an answer, its world, and what is coming."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace
from rich.text import Text

from tracker.base.spans import HOUR, MINUTE, minutes_in, rounds_in
from tracker.base.text import counted
from tracker.tui.drawings import mages
from tracker.tui.layout import clickable, columns, marked, shortened, time_left, wrapped
from tracker.views.records import CampaignView, DueView, NoticeView, WaitingView, WorldView, joined


def waiting(view: WaitingView, is_for_me: bool, width: int) -> list[Text]:
    text = f"{view.sentence}."
    if is_for_me and view.for_consent:
        text = f"{view.who}'s {view.subject} waits. Press i to allow or drop it. {view.text}"
    elif is_for_me:
        text = f"{view.who}'s {view.subject} waits. Press i to answer. {view.text}"
    elif view.for_consent:
        text += f" {view.text}"
    elif view.rolled:
        text += f" Rolled so far: {', '.join(view.rolled)}."
    return [clickable(line, "waiting.answer") for line in wrapped(text, width - 1, " ", "key")[:3]]


def notices(views: Sequence[NoticeView], are_for_me: bool, width: int) -> list[Text]:
    """The first, in two lines at most. The key comes before what may be cut off."""
    if not views:
        return []
    text = f"{views[0].sentence}."
    if not are_for_me:
        return wrapped(text, width - 1, " ", "key")[:2]
    more = f" (1 of {len(views)})" if len(views) > 1 else ""
    lines = wrapped(f"Press i{more}. {text}", width - 1, " ", "key")
    return [clickable(line, "waiting.answer") for line in lines[:2]]


def _how_soon(due: DueView) -> str:
    if due.ends:
        return due.ends.short
    if 0 < due.seconds <= 2 * MINUTE:
        return counted(rounds_in(due.seconds), "round")
    if due.seconds < HOUR:
        return counted(minutes_in(due.seconds), "minute")
    return time_left(due.seconds)


def events(dues: Sequence[DueView], width: int, lead: str = "in") -> list[Text]:
    """A line for each, with their words in one column."""
    widest = max((len(_how_soon(due)) for due in dues), default=0)
    lines = []
    for due in dues:
        line = Text.assemble((f"{lead} {_how_soon(due):{widest}}  ", "key"))
        if due.who:
            line.append(shortened(due.who, width // 3)).append(": ")
        lines.append(marked(line.append(due.text), due.secret))
    return lines


def next_due(view: CampaignView, width: int) -> list[Text]:
    """What comes to several at once is told once, with their names after it."""
    dues = view.next_due
    if not dues:
        return [Text(" Nothing is about to run out." if view.round else " Nothing is due.", "muted")]
    first = dues[0]
    alike = [due for due in dues if due.who and (due.text, due.secret) == (first.text, first.secret)] or [first]
    names = dict.fromkeys(due.who for due in alike)
    if len(names) > 1:
        first = replace(first, who="", text=f"{first.text}: {', '.join(names)}")
    line = Text.assemble(" ", *events([first], width, "In"))
    if len(dues) > len(alike):
        line.append(f" (and {counted(len(dues) - len(alike), 'other event')})", "muted")
    return [clickable(line, "looking.upcoming")]


def _status(entry: WorldView) -> str:
    if entry.resolved:
        return " resolved"
    if entry.seconds_left is None:
        return ""
    return f" {time_left(entry.seconds_left)}"


def world(entries: Sequence[WorldView], width: int, text: Literal["none", "one line", "all"] = "all") -> list[Text]:
    lines = []
    for entry in entries:
        status = marked("", entry.secret).append(_status(entry), "muted")
        own = [Text.assemble(("● ", "pool"), shortened(entry.name, width - status.cell_len - 2), status)]
        description = f"{joined(', from ', str(entry.since), entry.origin)}. {entry.text}".strip()
        if text == "one line":
            own.append(Text(f"  {entry.text or description}", "muted"))
        elif text == "all":
            own += wrapped(description, width, lead="  ", style="muted")
        lines += [clickable(line, f"world.manage {entry.uid}") for line in own]
        if text != "none":
            lines += mages.notes(entry.notes, width, lead="  ")
    return lines


def upcoming(due: Sequence[DueView], width: int, dated: bool = False) -> list[Text]:
    """A table of what is coming. The last column wraps, so that no event is cut short."""
    if not due:
        return [Text("Nothing is due.", "muted")]
    cells = {"In": [Text(_how_soon(event), "key" if event.alarm else "bold") for event in due]}
    texts = [event.sentence for event in due]
    if dated and width > 60:
        cells["When"] = [Text(f"by {event.when}" if event.ends else str(event.when), "muted") for event in due]
    if width > 60 and any(event.who for event in due):
        cells["Who"] = [Text(event.who) for event in due]
        texts = [event.text for event in due]
    cells["What"] = [Text("·") for _ in due]  # it only marks where the text will begin
    heading, *leads = columns(list(cells), list(zip(*cells.values(), strict=True)), width)
    lines = [heading]
    for lead, text, event in zip(leads, texts, due, strict=True):
        lines += wrapped(marked(text, event.secret), width, lead[:-1])
    return lines
