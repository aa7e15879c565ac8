"""The words for spells that were cast, and for what a step left behind."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from tracker.base.grammar import agreeing, is_a_state
from tracker.base.text import listed
from tracker.engine.journal.events import Reading
from tracker.views import digest
from tracker.views.happenings.steps import is_a_miscast
from tracker.views.records import Report, joined
from tracker.views.records.lines import (
    AnswerLine,
    ChangeLine,
    GoneLine,
    LandingLine,
    LastingLine,
    LeftOutLine,
    LeftUndoneLine,
    Line,
    PlacedLine,
    RecoveryLine,
    RemarkLine,
    StatLine,
)
from tracker.views.records.story import Phrase


def how_often(count: int) -> str:
    return {1: "", 2: "twice"}.get(count, f"{count:,} times")


def spell_of(cast: Report) -> str:
    return cast.title.removeprefix(f"{cast.who} casts ")


def spells_tallied(casts: list[Report]) -> str:
    counts = Counter(map(spell_of, casts))
    return tallied(counts, counts)


def tallied(counts: Counter[str], tries: Counter[str]) -> str:
    """Such as "Bolt and Ward", or "Bolt twice in 3 tries and Ward once"."""
    if all(tries[spell] == 1 for spell in counts):
        return listed(list(counts))
    tallies = []
    for spell, count in counts.items():
        tally = f"{spell} {how_often(count) or 'once'}"
        if tries[spell] > count:
            tally += f" in {tries[spell]:,} tries"
        tallies.append(tally)
    return listed(tallies)


def aftermath(report: Report) -> list[Line]:
    """What a cast left behind, and what was said of anyone who was named for it."""
    lines: list[Line] = []
    for before, line in pairwise([None, *digest.net(report.lines)]):
        match line:
            case StatLine() if isinstance(before, RemarkLine) and before in lines and _is_about_another(before, line):
                pass  # the remark has told it
            case LastingLine() | LeftUndoneLine() | ChangeLine(tone="harm"):
                lines.append(line)
            case LeftOutLine() if line.entries:
                lines.append(line)
            case LandingLine():
                if report.landed and is_a_miscast(report) and not report.worked:
                    lines.append(line)
            case RemarkLine() if isinstance(before, AnswerLine) and before.names_people:
                lines.append(line)
    return lines


def _is_about_another(remark: RemarkLine, change: StatLine) -> bool:
    is_plain_remark = not isinstance(remark, LandingLine)
    return is_plain_remark and change.who != remark.who and remark.text.startswith(f"{change.who} ")


def recovery(who: str, harms: list[str]) -> str:
    """Such as "Ila recovers from Blindness and is no longer Stunned"."""
    states = [name for name in harms if is_a_state(name)]
    ills = [name for name in harms if name not in states]
    deeds = []
    if ills:
        deeds.append(f"recovers from {listed(ills)}")
    if states:
        deeds.append(f"is no longer {listed(states, 'or')}")
    return f"{who} {listed(deeds)}"


def in_words(line: Line, subject: str = "") -> str:
    """As someone would tell it who was there. It names its mage unless that is the `subject`."""
    match line:
        case RecoveryLine(at_the_latest=True) if is_a_state(line.name):
            return f"By now {recovery(line.who, [line.name])}"
        case RecoveryLine(at_the_latest=True):
            return f"By now {line.who} has recovered from {line.name}"
        case LeftOutLine():
            return f"{listed(list(line.entries))}, of which no details were told"
        case RecoveryLine():
            return recovery(line.who, [line.name])
        case StatLine(readings=(*_, Reading(value=None, range=None))):
            return replace(line, text=f"{line.label} is now unknown").sentence(subject)
        case StatLine(readings=(*_, Reading(value=None) as now)):
            return replace(line, text=f"{line.label} is now {now.range}").sentence(subject)
        case GoneLine():
            return agreeing(line.name, "is gone", "are gone")
    return line.sentence(subject).removesuffix(".")


def results_of(lines: Sequence[Line], subject: str) -> tuple[Phrase, ...]:
    """Each stat once, and each other line once with its count."""
    placed = [line for line in lines if isinstance(line, PlacedLine)]
    others = [line for line in lines if not isinstance(line, PlacedLine)]
    counts = Counter((in_words(line, subject), line.secret) for line in stats_summed(others))
    phrases = [Phrase(joined(", ", text, how_often(count)), secret) for (text, secret), count in counts.items()]
    for is_secret in dict.fromkeys(line.secret for line in placed):
        left = Counter(joined(" ", line.name, line.length) for line in placed if line.secret == is_secret)
        listed = "; ".join(joined(", ", text, how_often(count)) for text, count in left.items())
        phrases.append(Phrase(f"Left behind: {listed}", is_secret))
    return tuple(phrases)


def stats_summed(lines: Sequence[Line]) -> list[Line]:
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
