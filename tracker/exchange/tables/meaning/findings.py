"""What has been made of one row so far. Each of the readers beside this file adds to it."""

from textwrap import shorten

from tracker.exchange.tables.meaning import saves
from tracker.exchange.tables.meaning.sentences import Reading
from tracker.exchange.tables.meaning.table_context import TableContext
from tracker.exchange.tables.plan import Plan

UNCLEAR_SAVE = "It speaks of a save, but what hangs on that is not clear."
_LONGEST_QUOTE = 60


class Findings:
    """Of the "damage" and the "effect", those in `hanging` come only after a failed save, and those in `certain`
    anyway. `unsettled` is the text without what has been applied or flagged, in the same positions.
    """

    def __init__(self, text: str, context: TableContext) -> None:
        self.text = text
        self.context = context
        self.reading = Reading(context.with_you(text), saves.OUTCOMES)
        self.save = saves.save_in(self.reading)
        self.plan = Plan()
        self.has_unread_length = False
        self.hanging: set[str] = set()
        self.certain: set[str] = set()
        self.unsettled = self.reading.text

    def settle(self, start: int, end: int) -> None:
        self.unsettled = self.unsettled[:start] + "·" * (end - start) + self.unsettled[end:]

    def doubt(self, reason: str) -> None:
        if reason not in self.plan.doubts:
            self.plan.doubts.append(reason)

    def quote(self, start: int, end: int) -> str:
        return '"{}"'.format(shorten(self.text[start:end].strip(" ,."), _LONGEST_QUOTE, placeholder="…"))

    def is_after_failure(self, position: int) -> bool:
        return any(position in zone for zone in self.save.failed)

    def is_after_success(self, position: int) -> bool:
        return any(position in zone for zone in self.save.passed)

    def note(self, part: str, position: int) -> None:
        (self.hanging if self.is_after_failure(position) else self.certain).add(part)
