"""What is told one step at a time, and what befalls as time passes."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from tracker.views.happenings.phrases import aftermath, how_often, in_words, recovery, results_of
from tracker.views.happenings.steps import is_a_miscast, marks_the_world
from tracker.views.records import Report
from tracker.views.records.lines import (
    EventLine,
    GoneLine,
    Line,
    OnsetLine,
    RecoveryLine,
    RemarkLine,
    StatLine,
)
from tracker.views.records.story import Happening, Kind, Phrase

_TURNS_OF_FORTUNE = {"harm": "is afflicted", "help": "gains a boon", "plain": "is changed"}


def on_its_own(report: Report) -> Iterator[Happening]:
    def told(kind: Kind, weight: int, lead: str, lines: Sequence[Line] = ()) -> Happening:
        results = results_of(lines, report.who)
        return Happening(kind, report.number, report.when, weight, Phrase(lead, report.secret), results=results)

    match report.kind:
        case "cast" if marks_the_world(report) and not is_a_miscast(report):
            yield told("mark", 2, f"{report.title}, and it leaves a mark", aftermath(report))
        case "afflict" if report.lines_of(OnsetLine):
            onset = report.lines_of(OnsetLine)[0]
            lead = f"{onset.who} {_TURNS_OF_FORTUNE[onset.tone]}: {onset.text.replace(': ', ', ')}"
            if onset.since:
                lead += f". It began on {onset.since.date}"
            yield told("affliction", 2, lead, [line for line in aftermath(report) if line is not onset])
        case "afflict":
            yield told("affliction", 2, report.title, aftermath(report))
        case "cure" if report.lines_of(RecoveryLine):
            remedy = report.title.removesuffix(f" for {report.who}")
            for is_secret in dict.fromkeys(line.secret for line in report.lines_of(RecoveryLine)):
                cured = dict.fromkeys(line.name for line in report.lines_of(RecoveryLine) if line.secret == is_secret)
                lead = f"{recovery(report.who, list(cured))}, thanks to {remedy}"
                yield Happening("relief", report.number, report.when, 2, Phrase(lead, is_secret))
        case "cure" if report.lines_of(EventLine):
            yield told("relief", 2, report.title, report.lines_of(EventLine))
        case "end":
            for line in report.lines:
                if line.is_story:
                    yield Happening("relief", report.number, report.when, 2, Phrase(in_words(line), line.secret))
        case "world":
            yield told("world", 1, report.title)
        case "level" | "retire":
            yield told("other", 1, report.title)
        case "told":
            news = [*report.lines_of(RemarkLine), *report.lines_of(StatLine)]
            yield told("other", 1, f"{report.who} finds out more", news)


def as_time_passes(report: Report, passing: Collection[str]) -> Iterator[Happening]:
    """Each on its own day. What repeats is told once. `passing` are entries too brief for their end to be news."""
    repeats = defaultdict(list)
    for line in report.lines:
        if line.is_story and not (isinstance(line, GoneLine) and line.name in passing):
            repeats[in_words(line), line.secret].append(line)
    for (text, secret), lines in repeats.items():
        first = lines[0]
        if len(lines) > 1:
            text += f" ({how_often(len(lines))}, to {lines[-1].when.date})"
        if first.tone == "help":
            yield Happening("relief", report.number, first.when, 2, Phrase(text, secret))
        else:
            yield Happening("other", report.number, first.when, 1, Phrase(text, secret))
