"""The figures in the journal that a later retraction or correction has made untrue."""

from msgspec.structs import replace

from tracker.engine.journal.events import AnyEvent, StatChanged
from tracker.store.records import Entry
from tracker.views.reader import CampaignReader
from tracker.views.records import Report
from tracker.views.records.lines import Line, StatLine


class OutdatedFigures:
    """It meets the steps that stand, newest first, and goes only by what its reader may know."""

    def __init__(self, reader: CampaignReader) -> None:
        self._reader = reader
        self._after: dict[
            tuple[int, str], int
        ] = {}  # by a mage's uid and a stat: the oldest revised step that moved it

    def note(self, entry: Entry) -> None:
        """Where a revision moved a stat, the steps since the revised one were told from other values."""
        if not (entry.revises and self._reader.line(entry.title)):
            return
        revised = max(entry.retold, default=entry.retracts)
        events = [*entry.events, *self._reader.save.journal.entry(entry.revises).events]
        events += [event for retold in entry.retold.values() for event in retold.events]
        for change in _changes(events):
            if self._reader.line(change):
                key = change.mage, change.stat
                self._after[key] = min(revised, self._after.get(key, revised))

    def marked(self, report: Report, number: int, entry: Entry) -> Report:
        """`number` is the entry's place in the GM's journal."""
        changes = [each for each in _changes(entry.events) if number > self._after.get((each.mage, each.stat), number)]
        stats = {(line.who, line.stat) for line in self._reader.lines(changes) if isinstance(line, StatLine)}
        if not stats:
            return report
        return replace(report, lines=tuple(_marked(line, stats) for line in report.lines))


def _changes(events: list[AnyEvent]) -> list[StatChanged]:
    return [event for event in events if isinstance(event, StatChanged)]


def _marked(line: Line, stats: set[tuple[str, str]]) -> Line:
    if isinstance(line, StatLine) and (line.who, line.stat) in stats:
        return replace(line, is_outdated=True)
    return line
