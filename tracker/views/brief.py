"""An entry of the journal in short, as a page's story tells it."""

from msgspec.structs import replace

from tracker.base.grammar import with_article
from tracker.base.text import listed
from tracker.engine.journal.wording import RETIRED
from tracker.views import digest, upshot
from tracker.views.records import EventView, Report, View
from tracker.views.records.lines import ChangeLine, Line, RowLine, SpellTextLine
from tracker.views.target_lines import TargetLine


class Brief(View, frozen=True):
    """What came of a step, without the rolls that led to it.

    `won` is what a casting roll gained, such as "a raise". `paid` is what a caster gave, which below the `targets`
    would seem to be the last target's. Time that passes has `events` and `rested` in place of the rest.
    """

    rows: tuple[RowLine, ...] = ()
    won: str = ""
    paid: tuple[Line, ...] = ()
    targets: tuple[TargetLine, ...] = ()
    others: tuple[Line, ...] = ()
    events: tuple[EventView, ...] = ()
    rested: tuple[str, ...] = ()


def won(report: Report) -> str:
    return " and ".join(with_article(extra.lower()) for extra in report.extras)


def fate_of(report: Report) -> str:
    """What became of a cast's spell, as a sentence."""
    if report.worked is None:
        return "You were not told what came of it."
    if report.outcome != "success" and not report.worked:
        return "The spell does not work."
    if report.extras:
        return f"The spell works, with {won(report)}!"
    return "The spell works."


def _retired_together(lines: list[Line]) -> list[Line]:
    """The foes who leave after a fight take one line, and any who are hidden another."""
    retired = [line for line in lines if line.text == RETIRED]
    kept = [line for line in lines if line.text != RETIRED]
    for is_secret in dict.fromkeys(line.secret for line in retired):
        alike = [line for line in retired if line.secret == is_secret]
        kept.append(replace(alike[0], who="", text=f"{RETIRED}: {listed([line.who for line in alike])}"))
    return kept


def brief_of(report: Report) -> Brief:
    if report.kind in ("undo", "redo"):
        return Brief()
    if report.kind == "advance":
        return Brief(events=tuple(digest.digest(report.without_cues())), rested=tuple(digest.rested(report)))
    came_of_it = upshot.consequences(report)
    others = _retired_together([line for line in came_of_it.others if not isinstance(line, SpellTextLine)])
    paid: list[Line] = []
    if report.kind == "cast" and came_of_it.targets:
        paid = [line for line in others if isinstance(line, ChangeLine) and line.who == report.who]
        others = [line for line in others if line not in paid]
    follow_a_target = any(target.who != report.who for target in came_of_it.targets)
    return Brief(
        rows=tuple(row for row in report.lines_of(RowLine) if not row.secret),
        won=won(report) if report.worked else "",
        paid=tuple(digest.chained(digest.net(paid))),
        targets=came_of_it.targets,
        others=digest.named_apart(digest.chained(digest.net(others)), report.who, follow_a_target),
    )
