"""What is worth telling of some steps: each fight in a line, like miscasts together, and no bookkeeping."""

import re
import textwrap
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from tracker.base.text import counted
from tracker.engine.journal import wording
from tracker.engine.journal.events import EncounterEnded, Reading
from tracker.views import digest
from tracker.views.records import Report, joined
from tracker.views.records.lines import (
    AnswerLine,
    ChangeLine,
    EventLine,
    GoneLine,
    LandingLine,
    LastingLine,
    Line,
    OnsetLine,
    PlacedLine,
    RecoveryLine,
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
_TURNS_OF_FORTUNE = {"harm": "is afflicted", "help": "gains a boon", "plain": "is changed"}


def happenings(reports: Sequence[Report], foes: Collection[str] = ()) -> list[Happening]:
    """`reports` are steps that stand, oldest first, and `foes` the names of those whom a fight may be against."""
    reports = _with_rerolls_settled(reports)
    fights, in_peace = _split_by_fights(reports)
    told = [_fight(fight, foes) for fight in fights]
    told += [_miscasts(alike) for alike in _grouped(filter(_is_a_miscast, reports), _likeness)]
    for of_one_day in _grouped(in_peace, lambda report: report.when.day):
        told += _everyday(of_one_day)
    passing = {line.name for report in reports for line in report.lines_of(PlacedLine) if line.is_brief}
    for report in reports:
        if report.kind == "advance":
            told += _as_time_passes(report, passing)
        elif not (report.kind == "retire" and report.who in foes):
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
        lead += f" with {_listed(_copies_counted(against))}"
    if not is_over:
        lead += " begins"
    results = (*_spells_cast(reports), *_wounds(reports))
    return Happening("fight", reports[0].number, reports[0].when, 2, Phrase(lead), results=results)


def _copies_counted(names: list[str]) -> list[str]:
    """Copies of one foe stand as one name, such as "Cultist ×3"."""
    kinds = defaultdict(list)
    for name in names:
        kinds[re.sub(r" \d+$", "", name)].append(name)
    return [f"{kind} ×{len(copies)}" if len(copies) > 1 else copies[0] for kind, copies in kinds.items()]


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
        tries = Counter(map(_spell_of, casts))
        successes = Counter(_spell_of(cast) for cast in casts if cast.outcome != "failure")
        worked = _tallied(successes, tries)
        failed = _spells([cast for cast in casts if _spell_of(cast) not in successes])
        deeds = [f"{verb} {spells}" for verb, spells in (("casts", worked), ("fails at", failed)) if spells]
        phrases.append(Phrase(f"{casts[0].who} {', and '.join(deeds)}", casts[0].secret))
    return phrases


def _spell_of(cast: Report) -> str:
    return cast.title.removeprefix(f"{cast.who} casts ")


def _spells(casts: list[Report]) -> str:
    counts = Counter(map(_spell_of, casts))
    return _tallied(counts, counts)


def _tallied(counts: Counter[str], tries: Counter[str]) -> str:
    """Such as "Bolt and Ward", or "Bolt twice in 3 tries and Ward once"."""
    if all(tries[spell] == 1 for spell in counts):
        return _listed(list(counts))
    tallies = []
    for spell, count in counts.items():
        tally = f"{spell} {_times(count) or 'once'}"
        if tries[spell] > count:
            tally += f" in {tries[spell]:,} tries"
        tallies.append(tally)
    return _listed(tallies)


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
    if alike[-1].when.day != first.when.day:
        lead += f", the last time on {alike[-1].when.date}"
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
            case StatLine() if isinstance(before, RemarkLine) and before in lines and _is_about_another(before, line):
                pass  # the remark has told it
            case LastingLine() | ChangeLine(tone="harm"):
                lines.append(line)
            case LandingLine():
                if report.landed and _is_a_miscast(report):
                    lines.append(line)
            case RemarkLine() if isinstance(before, AnswerLine) and before.names_people:
                lines.append(line)
    return lines


def _is_about_another(remark: RemarkLine, change: StatLine) -> bool:
    is_plain_remark = not isinstance(remark, LandingLine)
    return is_plain_remark and change.who != remark.who and remark.text.startswith(f"{change.who} ")


def _in_words(line: Line, subject: str = "") -> str:
    """As someone would tell it who was there. It names its mage unless that is the `subject`."""
    match line:
        case RecoveryLine():
            return f"{line.who} recovers from {line.name}"
        case StatLine(readings=(*_, Reading(value=None, range=None))):
            return replace(line, text=f"{line.label} is now unknown").sentence(subject)
        case StatLine(readings=(*_, Reading(value=None) as now)):
            return replace(line, text=f"{line.label} is now {now.range}").sentence(subject)
        case GoneLine():
            return f"{line.name} is gone"
    return line.sentence(subject).removesuffix(".")


def _results(lines: Sequence[Line], subject: str) -> tuple[Phrase, ...]:
    """Each stat once, and each other line once with its count."""
    placed = [line for line in lines if isinstance(line, PlacedLine)]
    others = [line for line in lines if not isinstance(line, PlacedLine)]
    counts = Counter((_in_words(line, subject), line.secret) for line in _summed(others))
    phrases = [Phrase(joined(", ", text, _times(count)), secret) for (text, secret), count in counts.items()]
    for is_secret in dict.fromkeys(line.secret for line in placed):
        left = Counter(joined(" ", line.name, line.length) for line in placed if line.secret == is_secret)
        listed = "; ".join(joined(", ", text, _times(count)) for text, count in left.items())
        phrases.append(Phrase(f"Left behind: {listed}", is_secret))
    return tuple(phrases)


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
    return bool(report.lines_of(PlacedLine))


def _on_its_own(report: Report) -> Iterator[Happening]:
    def told(kind: Kind, weight: int, lead: str, lines: Sequence[Line] = ()) -> Happening:
        results = _results(lines, report.who)
        return Happening(kind, report.number, report.when, weight, Phrase(lead, report.secret), results=results)

    match report.kind:
        case "cast" if _marks_the_world(report) and not _is_a_miscast(report):
            yield told("mark", 2, f"{report.title}, and it leaves a mark", _aftermath(report))
        case "afflict" if report.lines_of(OnsetLine):
            onset = report.lines_of(OnsetLine)[0]
            lead = f"{onset.who} {_TURNS_OF_FORTUNE[onset.tone]}: {onset.text.replace(': ', ', ')}"
            yield told("affliction", 2, lead, [line for line in _aftermath(report) if line is not onset])
        case "afflict":
            yield told("affliction", 2, report.title, _aftermath(report))
        case "cure" if report.lines_of(RecoveryLine):
            remedy = report.title.removesuffix(f" for {report.who}")
            for is_secret in dict.fromkeys(line.secret for line in report.lines_of(RecoveryLine)):
                cured = dict.fromkeys(line.name for line in report.lines_of(RecoveryLine) if line.secret == is_secret)
                lead = f"{report.who} recovers from {_listed(list(cured))}, thanks to {remedy}"
                yield Happening("relief", report.number, report.when, 2, Phrase(lead, is_secret))
        case "cure" if report.lines_of(EventLine):
            yield told("relief", 2, report.title, report.lines_of(EventLine))
        case "end":
            for line in report.lines:
                if line.is_story:
                    yield Happening("relief", report.number, report.when, 2, Phrase(_in_words(line), line.secret))
        case "world":
            yield told("world", 1, report.title)
        case "level":
            yield told("other", 1, f"{report.who} gains a level")
        case "retire":
            yield told("other", 1, report.title)


def _as_time_passes(report: Report, passing: Collection[str]) -> Iterator[Happening]:
    """Each on its own day. What repeats is told once. `passing` are entries too brief for their end to be news."""
    repeats = defaultdict(list)
    for line in report.lines:
        if line.is_story and not (isinstance(line, GoneLine) and line.name in passing):
            repeats[_in_words(line), line.secret].append(line)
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
