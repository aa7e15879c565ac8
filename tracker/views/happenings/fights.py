"""Each fight in a line, and a day's casts and blows outside any."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence

from tracker.base.text import counted, listed
from tracker.engine.journal import wording
from tracker.engine.journal.events import EncounterEnded
from tracker.views.happenings.phrases import spell_of, spells_tallied, tallied
from tracker.views.happenings.steps import grouped, is_a_plain_cast
from tracker.views.happenings.wounds import harms_dealt, wounds
from tracker.views.records import Report
from tracker.views.records.lines import EventLine
from tracker.views.records.story import Happening, Kind, Phrase

_PEACE = wording.words_for(EncounterEnded()).text


def split_by_fights(reports: Sequence[Report]) -> tuple[list[list[Report]], list[Report]]:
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


def a_fight(reports: list[Report], foes: Collection[str]) -> Happening:
    lead = "A fight"
    rounds = max(report.round or 0 for report in reports)
    is_over = _ends_a_fight(reports[-1])
    if rounds and is_over:
        lead += f" of {counted(rounds, 'round')}"
    named = [name for report in reports if not report.secret for name in _public_names(report)]
    against = [name for name in dict.fromkeys(named) if name in foes]
    if against:
        lead += f" with {listed(_copies_counted(against))}"
    if not is_over:
        lead += " begins"
    results = (*_spells_cast(reports), *wounds(reports))
    return Happening("fight", reports[0].number, reports[0].when, 2, Phrase(lead), results=results)


def _copies_counted(names: list[str]) -> list[str]:
    """Copies of one foe stand as one name, such as "Cultist ×3"."""
    kinds = defaultdict(list)
    for name in names:
        kinds[re.sub(r" \d+$", "", name)].append(name)
    return [f"{kind} ×{len(copies)}" if len(copies) > 1 else copies[0] for kind, copies in kinds.items()]


def _public_names(report: Report) -> list[str]:
    return [report.who, *report.landed, *(line.who for line in report.lines if not line.secret)]


def everyday(reports: list[Report]) -> Iterator[Happening]:
    """One day's casts and blows outside a fight."""
    casts = list(filter(is_a_plain_cast, reports))
    if casts:
        yield _of_phrases("spells", casts[0], 0, _spells_cast(casts))
    blows = [report for report in reports if harms_dealt(report)]
    if blows:
        yield _of_phrases("hurt", blows[0], 1, wounds(reports))


def _of_phrases(kind: Kind, first: Report, weight: int, phrases: list[Phrase]) -> Happening:
    return Happening(kind, first.number, first.when, weight, phrases[0], results=tuple(phrases[1:]))


def _spells_cast(reports: list[Report]) -> list[Phrase]:
    """For each caster, such as "Ila casts Bolt twice and Ward, and fails at Light"."""
    phrases = []
    for casts in grouped(filter(is_a_plain_cast, reports), lambda report: (report.who, report.secret)):
        tries = Counter(map(spell_of, casts))
        successes = Counter(spell_of(cast) for cast in casts if cast.outcome != "failure")
        worked = tallied(successes, tries)
        failed = spells_tallied([cast for cast in casts if spell_of(cast) not in successes])
        deeds = [f"{verb} {spells}" for verb, spells in (("casts", worked), ("fails at", failed)) if spells]
        phrases.append(Phrase(f"{casts[0].who} {', and '.join(deeds)}", casts[0].secret))
    return phrases
