"""Views as plain text, which reads the same in a terminal, a chat and a screen reader."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from tracker.base.spans import roughly, span_short, span_words
from tracker.cli.advice import worded
from tracker.views import digest
from tracker.views.records import (
    SIDES,
    CampaignView,
    DueView,
    EffectView,
    MageView,
    NoteView,
    Report,
    StatView,
    WorldView,
)


def _marked(text: str, secret: bool) -> str:
    """The later lines of a note are indented, so that none can pass for a line of Miscast's own."""
    text = text.replace("\n", "\n      ")
    return f"{text} [secret]" if secret else text


def note(view: NoteView) -> str:
    heading = ", on ".join(filter(None, [str(view.when or "Undated"), view.about]))
    return _marked(f"{heading}: {view.text}", view.secret)


def report(view: Report, dated: bool = False, number: int = 0) -> Iterator[str]:
    title = f"{view.title}: {view.outcome_in_words}" if view.kind == "cast" else view.title
    if dated:
        title = f"{f'#{number}  ' if number else ''}{view.when}  {title}{' [undone]' if view.undone else ''}"
        title += f" [{view.seat}'s seat]" if view.seat else ""
    elif view.kind == "advance":
        title = f"{title}: {view.when}"
    yield _marked(title, view.secret)
    if view.kind == "advance":
        yield from (f"  {each.when}  {_marked(each.sentence, each.secret)}" for each in digest.digest(view))
        yield from (f"  Rest for {each}" for each in digest.rested(view))
        yield from (f"  {_marked(cue.sentence(), cue.secret)}" for cue in digest.cues(view))
    else:
        yield from (f"  {_marked(line.sentence(view.who), line.secret and not view.secret)}" for line in view.lines)


def effect(view: EffectView) -> str:
    left = [] if view.seconds_left is None else [f"{span_words(roughly(view.seconds_left))} left"]
    left = [f"until {view.until}"] if view.until else left
    caster = [f"cast by {view.caster}"] if view.caster else []
    facts = ", ".join([*caster, *left, *view.figures, *view.consequences])
    cures = f" Cured by: {', '.join(view.cures)}." if view.cures else ""
    return _marked(f"{view.name}{facts and f': {facts}'}. {view.text}{cures}".strip(), view.secret)


def _notes(notes: tuple[NoteView, ...]) -> Iterator[str]:
    return (f"  Note {number}: {_marked(note.text, note.secret)}" for number, note in enumerate(notes, 1))


def _stats(stats: Sequence[StatView]) -> Iterator[str]:
    for label, members in groupby(stats, key=lambda stat: stat.group or stat.label):
        yield f"{label} {' '.join(stat.reading for stat in members)}"


def mage(view: MageView) -> Iterator[str]:
    marks = "" if view.side == "party" else f" [{view.side}]"
    marks += (" [hidden]" if view.hidden else "") + (" [retired]" if view.retired else "")
    yield f"{view.name} ({view.ruleset_name}){marks}" + (f": cannot cast, {view.barred}" if view.barred else "")
    if view.drawn_stats:
        yield "  " + ", ".join(_stats(view.drawn_stats))
    yield from (f"  {effect(each)}" for each in view.effects)
    if view.spells:
        yield "  Spells: " + ", ".join(each.name + (f" ({each.barred})" if each.barred else "") for each in view.spells)
    for spell in view.spells:
        if told := ". ".join(filter(None, [spell.changed, spell.does_in_words, spell.does.text])):
            yield f"    {spell.name}: {told}"
    if view.keeping:
        yield "  Keeping: " + ", ".join(f"{each.name} on {each.on}" for each in view.keeping)
    yield from _notes(view.notes)


def entry(view: WorldView) -> Iterator[str]:
    facts = [
        view.origin and f"from {view.origin}",
        f"since {view.since}",
        view.seconds_left and f"{span_words(roughly(view.seconds_left))} left",
    ]
    told = ", ".join(str(fact) for fact in (view.name, *facts) if fact)
    yield _marked(f"{view.ref or 'resolved'}: {told}. {view.text}".strip(), view.secret)
    yield from _notes(view.notes)


def due(view: DueView) -> str:
    return f"{view.when} (in {span_short(roughly(view.seconds))})  {_marked(view.sentence, view.secret)}"


def heading(view: CampaignView) -> str:
    encounter = ""
    if view.encounter_left is not None:
        encounter = f", in an encounter, round {view.round} ({span_words(roughly(view.encounter_left))} left)"
    return f"{view.now}{encounter}{' (player view)' if view.player_view else ''}"


def campaign(view: CampaignView) -> Iterator[str]:
    yield heading(view)
    yield from (f"Warning: {worded(warning)}" for warning in view.warnings)
    yield from (f"{each.sentence}. {each.text}".strip() for each in view.waiting)
    for each in sorted(view.mages, key=lambda each: SIDES.index(each.side)):
        yield from ("", *mage(each))
    if not view.mages:
        yield "No mages yet. Add one with: miscast add NAME --ruleset ID"
    if view.world:
        yield from ("", "World", *(f"  {line}" for each in view.world for line in entry(each)))
    if view.upcoming:
        yield from ("", f"Next: {due(view.upcoming[0])}")
