"""Views as plain text, which reads the same in a terminal, a chat and a screen reader."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from tracker.base.grammar import cured_by
from tracker.base.spans import roughly, span_short, span_words
from tracker.base.text import capitalised
from tracker.cli.advice import worded
from tracker.views import digest, upshot
from tracker.views.copies import together
from tracker.views.records import (
    SIDES,
    CampaignView,
    DueView,
    EffectView,
    MageView,
    NoteView,
    NoticeView,
    Report,
    StatView,
    WorldView,
    joined,
)
from tracker.views.records.lines import CueLine


def marked(text: str, secret: bool) -> str:
    """The later lines of a note are indented, so that none can pass for a line of Miscast's own."""
    text = text.replace("\n", "\n      ")
    return f"{text} [secret]" if secret else text


def _left(seconds: int) -> str:
    return f"{span_words(roughly(seconds))} left"


def note(view: NoteView) -> str:
    return marked(f"{view.heading}: {view.text}", view.secret)


def _title(view: Report, dated: bool, number: int) -> str:
    title = upshot.short_title(view)
    if view.outcome_in_words:
        title += f": {view.outcome_in_words}"
    elif view.kind == "advance" and not dated:
        title += f": {view.when}"
    if not dated:
        return title
    title = f"{view.when}  {title}"
    if number:
        title = f"#{number}  {title}"
    if view.undone:
        title += " [undone]"
    if view.seat:
        title += f" [{view.seat}'s seat]"
    return title


def report(view: Report, dated: bool = False, number: int = 0) -> Iterator[str]:
    """A `dated` one reads as an entry of the journal, under its `number` if it is given one."""
    yield marked(_title(view, dated, number), view.secret)
    if view.kind == "advance":
        yield from (f"  {each.when}  {marked(each.sentence, each.secret)}" for each in digest.digest(view))
        yield from (f"  Rest for {each}" for each in digest.rested(view))
        yield from (f"  {marked(cue.sentence(), cue.secret)}" for cue in view.lines_of(CueLine))
    else:
        yield from (f"  {marked(line.sentence(view.who), line.secret and not view.secret)}" for line in view.lines)


def effect(view: EffectView) -> str:
    name, facts = view.name, []
    if view.caster:
        facts.append(f"cast by {view.caster}")
    if view.until:
        facts.append(f"until {view.until}")
    elif view.seconds_left is not None:
        facts.append(_left(view.seconds_left))
    elif view.ends:
        name += f" {view.dates}"
    heading = joined(": ", name, ", ".join([*facts, *view.figures, *view.consequences]))
    text = f"{heading}. {view.text}"
    if view.cures:
        text += f" {capitalised(cured_by(view.cures))}."
    return marked(text.strip(), view.secret)


def _notes(notes: tuple[NoteView, ...]) -> Iterator[str]:
    return (f"  Note {number}: {marked(note.opening, note.secret)}" for number, note in enumerate(notes, 1))


def _stats(stats: Sequence[StatView]) -> Iterator[str]:
    for label, members in groupby(stats, key=lambda stat: stat.group or stat.label):
        yield f"{label} {' '.join(stat.reading for stat in members)}"


def _name(view: MageView) -> str:
    name = f"{view.name} ({view.ruleset_name})"
    if view.side != "party":
        name += f" [{view.side}]"
    if view.closed and view.health.is_down:
        name += " [down]"
    if view.hidden:
        name += " [hidden]"
    if view.retired:
        name += " [retired]"
    if view.has_magic:
        return joined(": cannot cast, ", name, view.barred)
    return joined(": ", name, view.barred)


def mage(view: MageView) -> Iterator[str]:
    yield _name(view)
    if view.drawn_stats:
        yield "  " + ", ".join(_stats(view.drawn_stats))
    yield from (f"  {effect(each)}" for each in view.effects)
    if view.spells:
        names = [f"{each.name} ({each.barred})" if each.barred else each.name for each in view.spells]
        yield "  Spells: " + ", ".join(names)
    for spell in view.spells:
        told = joined(". ", spell.changed, spell.does_in_words, spell.does.text)
        if told:
            yield f"    {spell.name}: {told}"
    if view.keeping:
        yield "  Keeping: " + ", ".join(each.in_words for each in view.keeping)
    yield from _notes(view.notes)


def entry(view: WorldView) -> Iterator[str]:
    told = joined(", from ", view.name, view.origin) + f", since {view.since}"
    if view.seconds_left:
        told += f", {_left(view.seconds_left)}"
    yield marked(f"{view.ref or 'resolved'}: {told}. {view.text}".strip(), view.secret)
    yield from _notes(view.notes)


def due(view: DueView) -> str:
    when = f"{view.when} (in {span_short(roughly(view.seconds))})"
    if view.ends:
        when = f"By {view.when} (in {view.ends.span})"
    return f"{when}  {marked(view.sentence, view.secret)}"


def heading(view: CampaignView) -> str:
    text = str(view.now)
    if view.encounter_left is not None:
        text += f", in an encounter, round {view.round} ({_left(view.encounter_left)})"
    if view.player_view:
        text += " (player view)"
    return text


def _notice(view: NoticeView) -> str:
    if not view.number:
        return f"{view.sentence}."
    return f"{view.sentence}. Answer with: miscast retract {view.number}, or miscast keep {view.number}"


def campaign(view: CampaignView) -> Iterator[str]:
    yield heading(view)
    yield from (f"Warning: {worded(warning)}" for warning in view.warnings)
    yield from (f"{each.sentence}. {each.text}".strip() for each in view.waiting)
    yield from map(_notice, view.notices)
    for each in sorted(together(view.mages), key=lambda each: SIDES.index(each.side)):
        yield from ("", *mage(each))
    if not view.mages:
        yield "No mages yet. Add one with: miscast add NAME --ruleset ID"
    if view.world:
        yield from ("", "World")
    for loose in view.world:
        yield from (f"  {line}" for line in entry(loose))
    if view.upcoming:
        yield from ("", f"Next: {due(view.upcoming[0])}")
