"""What is worth telling of some steps: each fight in a line, like miscasts together, and no bookkeeping."""

import textwrap
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from tracker.base.text import counted
from tracker.engine.journal import wording
from tracker.engine.journal.events import EncounterEnded
from tracker.views import digest
from tracker.views.records import Report, joined
from tracker.views.records.lines import (
    AnswerLine,
    ChangeLine,
    EventLine,
    LandingLine,
    LastingLine,
    Line,
    OnsetLine,
    RemarkLine,
    RerollLine,
    RowLine,
    StatLine,
)
from tracker.views.records.story import Happening, Kind, Phrase
from tracker.views.upshot import upshot_of

_PEACE = wording.words_for(EncounterEnded()).text
_WEIGHTS = {"good": 1, "light": 1, "sore": 2, "grave": 3}
_LONGEST_PROSE = 200  # an imported row may fill half a page
_MOST_DATES = 3


def happenings(reports: Sequence[Report], foes: Collection[str] = ()) -> list[Happening]:
    """`reports` are steps that stand, oldest first, and `foes` the names of those whom a fight may be against."""
    reports = _with_rerolls_settled(reports)
    fights, in_peace = _split_by_fights(reports)
    told = [_fight(fight, foes) for fight in fights]
    told += [_miscasts(alike) for alike in _grouped(filter(_is_a_miscast, reports), _likeness)]
    for of_one_day in _grouped(in_peace, lambda report: report.when.day):
        told += _everyday(of_one_day)
    for report in reports:
        told += _on_its_own(report)
    return sorted(told, key=lambda happening: happening.number)


def in_short(reports: Sequence[Report], foes: Collection[str] = (), most: int = 4) -> list[Happening]:
    """The happenings that matter most, in their order. Of two that matter alike, the later is kept."""
    numbered = list(enumerate(happenings(reports, foes)))
    weightiest = sorted(numbered, key=lambda pair: (pair[1].weight, pair[0]), reverse=True)[:most]
    return [happening for _, happening in sorted(weightiest, key=lambda pair: pair[0])]


def _grouped(reports: Iterable[Report], key: Callable[[Report], Hashable]) -> list[list[Report]]:
    groups = defaultdict(list)
    for report in reports:
        groups[key(report)].append(report)
    return list(groups.values())


def _with_rerolls_settled(reports: Sequence[Report]) -> list[Report]:
    """A cast that was rolled again is told once, as it came out in the end."""
    settled: list[Report] = []
    for report in reports:
        rerolls = report.lines_of(RerollLine)
        if not rerolls:
            settled.append(report)
        elif rerolls[0].is_better and settled and settled[-1].kind == "cast":
            settled[-1] = replace(report, title=settled[-1].title)
    return settled


# ---- Fights, and the casts and blows that need no line of their own ----


def _split_by_fights(reports: Sequence[Report]) -> tuple[list[list[Report]], list[Report]]:
    """The steps of each fight, and those outside any. A fight that began before these steps shows by its rounds."""
    fights: list[list[Report]] = []
    in_peace = []
    is_fighting = False
    for report in reports:
        ends = _ends_a_fight(report)
        if not (is_fighting or ends) and (report.kind == "encounter" or report.round):
            fights.append([])
            is_fighting = True
        if is_fighting:
            fights[-1].append(report)
        else:
            in_peace.append(report)
        is_fighting = is_fighting and not ends
    return fights, in_peace


def _ends_a_fight(report: Report) -> bool:
    if report.kind == "encounter":
        return report.title == _PEACE
    return any(line.text == _PEACE for line in report.lines_of(EventLine))


def _fight(reports: list[Report], foes: Collection[str]) -> Happening:
    lead = "A fight"
    rounds = max(report.round or 0 for report in reports)
    is_over = _ends_a_fight(reports[-1])
    if rounds and is_over:
        lead += f" of {counted(rounds, 'round')}"
    named = [name for report in reports if not report.secret for name in _public_names(report)]
    against = [name for name in dict.fromkeys(named) if name in foes]
    if against:
        lead += f" with {_listed(against)}"
    if not is_over:
        lead += " begins"
    results = (*_spells_cast(reports), *_wounds(reports))
    return Happening("fight", reports[0].number, reports[0].when, 2, Phrase(lead), results=results)


def _public_names(report: Report) -> list[str]:
    return [report.who, *report.landed, *(line.who for line in report.lines if not line.secret)]


def _everyday(reports: list[Report]) -> Iterator[Happening]:
    """One day's casts and blows outside a fight."""
    casts = list(filter(_is_a_plain_cast, reports))
    if casts:
        yield _of_phrases("spells", casts[0], 0, _spells_cast(casts))
    blows = [report for report in reports if _harms_dealt(report)]
    if blows:
        yield _of_phrases("hurt", blows[0], 1, _wounds(blows))


def _of_phrases(kind: Kind, first: Report, weight: int, phrases: list[Phrase]) -> Happening:
    return Happening(kind, first.number, first.when, weight, phrases[0], results=tuple(phrases[1:]))


def _is_a_plain_cast(report: Report) -> bool:
    return report.kind == "cast" and not (_is_a_miscast(report) or _marks_the_world(report))


def _spells_cast(reports: list[Report]) -> list[Phrase]:
    """For each caster, such as "Ila casts Bolt twice and Ward, and fails at Light"."""
    phrases = []
    for casts in _grouped(filter(_is_a_plain_cast, reports), lambda report: (report.who, report.secret)):
        worked = _spells([cast for cast in casts if cast.outcome != "failure"])
        failed = _spells([cast for cast in casts if cast.outcome == "failure"])
        deeds = [f"{verb} {spells}" for verb, spells in (("casts", worked), ("fails at", failed)) if spells]
        phrases.append(Phrase(f"{casts[0].who} {', and '.join(deeds)}", casts[0].secret))
    return phrases


def _spells(casts: list[Report]) -> str:
    counts = Counter(cast.title.removeprefix(f"{cast.who} casts ") for cast in casts)
    return _listed([joined(" ", spell, _times(count)) for spell, count in counts.items()])


def _harms_dealt(report: Report) -> list[StatLine]:
    """What a blow or a spell took from someone. A caster's own costs are not among them."""
    harms = [line for line in report.lines_of(StatLine) if line.tone == "harm"]
    if report.kind == "do":
        return harms
    if _is_a_plain_cast(report):
        return [line for line in harms if line.who != report.who]
    return []


def _wounds(reports: list[Report]) -> list[Phrase]:
    by_victim = defaultdict(list)
    for report in reports:
        for line in _harms_dealt(report):
            by_victim[line.who, line.secret].append(line)
    return [
        Phrase(f"{who} is hurt: {', '.join(line.text for line in _summed(lines))}", secret)
        for (who, secret), lines in by_victim.items()
    ]


# ---- Miscasts ----


def _is_a_miscast(report: Report) -> bool:
    return report.outcome == "miscast"


def _likeness(report: Report) -> Hashable:
    """Miscasts are alike if one mage hit the same rows. Those that leave something behind are told on their own day."""
    rows = tuple((row.name or row.text, row.secret) for row in report.lines_of(RowLine))
    day = report.when.day if report.lines_of(LastingLine) else None
    return report.who, report.secret, report.own_words, rows, day


def _miscasts(alike: list[Report]) -> Happening:
    first = alike[0]
    lead = f"{first.who} miscasts {_spells(alike)}"
    if first.own_words:
        lead = f"{first.who} casts {_spells(alike)}"
    dates = list(dict.fromkeys(report.when.date for report in alike))
    if len(dates) > _MOST_DATES:
        lead += f", between {dates[0]} and {dates[-1]}"
    elif len(dates) > 1:
        lead += f", on {_listed(dates)}"
    if first.own_words:
        lead += f": {first.own_words.lower()}"
    return Happening(
        kind="miscast",
        number=first.number,
        when=first.when,
        weight=max(_WEIGHTS[upshot_of(report).weight] for report in alike),
        lead=Phrase(lead, first.secret),
        prose=tuple(map(_prose, first.lines_of(RowLine))),
        results=_results([line for report in alike for line in _aftermath(report)], first.who),
    )


def _prose(row: RowLine) -> Phrase:
    text = row.text.removeprefix(f"{row.name}: ")
    if len(text) > _LONGEST_PROSE:
        text = textwrap.shorten(text, _LONGEST_PROSE, placeholder="…")
    return Phrase(text, row.secret)


def _aftermath(report: Report) -> list[Line]:
    """What a cast left behind, and what was said of anyone who was named for it."""
    lines: list[Line] = []
    for before, line in pairwise([None, *digest.net(report.lines)]):
        match line:
            case LastingLine() | ChangeLine(tone="harm"):
                lines.append(line)
            case LandingLine():
                if report.landed and _is_a_miscast(report):
                    lines.append(line)
            case RemarkLine() if isinstance(before, AnswerLine) and before.names_people:
                lines.append(line)
    return lines


def _results(lines: Sequence[Line], subject: str) -> tuple[Phrase, ...]:
    """Each stat once, and each other line once with its count."""
    counts = Counter((line.sentence(subject).removesuffix("."), line.secret) for line in _summed(lines))
    return tuple(Phrase(joined(", ", text, _times(count)), secret) for (text, secret), count in counts.items())


def _summed(lines: Sequence[Line]) -> list[Line]:
    """All the changes to one stat stand as one, in the place of the first."""
    changes = defaultdict(list)
    for line in lines:
        if isinstance(line, StatLine):
            changes[line.who, line.stat, line.secret].append(line)
    summed = []
    for line in lines:
        if not isinstance(line, StatLine):
            summed.append(line)
        elif (line.who, line.stat, line.secret) in changes:
            summed.append(digest.in_all(changes.pop((line.who, line.stat, line.secret))))
    return summed


# ---- Steps that are told one by one ----


def _marks_the_world(report: Report) -> bool:
    return any(not isinstance(line, OnsetLine) for line in report.lines_of(LastingLine))


def _on_its_own(report: Report) -> Iterator[Happening]:
    def told(kind: Kind, weight: int, lead: str, lines: Sequence[Line] = ()) -> Happening:
        results = _results(lines, report.who)
        return Happening(kind, report.number, report.when, weight, Phrase(lead, report.secret), results=results)

    match report.kind:
        case "cast" if _marks_the_world(report) and not _is_a_miscast(report):
            yield told("mark", 2, f"{report.title}, and it leaves a mark", _aftermath(report))
        case "afflict":
            yield told("affliction", 2, report.title, _aftermath(report))
        case "cure" if report.lines_of(EventLine):
            yield told("relief", 2, report.title, report.lines_of(EventLine))
        case "end" if any(line.is_story for line in report.lines):
            yield told("relief", 2, report.title)
        case "world":
            yield told("world", 1, report.title)
        case "retire":
            yield told("other", 1, report.title)
        case "advance":
            yield from _as_time_passes(report)


def _as_time_passes(report: Report) -> Iterator[Happening]:
    """Each on its own day. What repeats is told once."""
    repeats = defaultdict(list)
    for line in report.lines:
        if line.is_story:
            repeats[line.sentence().removesuffix("."), line.secret].append(line)
    for (text, secret), lines in repeats.items():
        first = lines[0]
        if len(lines) > 1:
            text += f" ({_times(len(lines))}, to {lines[-1].when.date})"
        if first.tone == "help":
            yield Happening("relief", report.number, first.when, 2, Phrase(text, secret))
        else:
            yield Happening("other", report.number, first.when, 1, Phrase(text, secret))


def _times(count: int) -> str:
    return {1: "", 2: "twice"}.get(count, f"{count:,} times")


def _listed(words: Sequence[str]) -> str:
    """Such as "Bolt, Ward and Light"."""
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} and {words[-1]}"
