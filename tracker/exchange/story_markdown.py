"""The story as Markdown, to post to the group."""

from collections.abc import Iterator
from itertools import groupby

from tracker.base.prose import as_quote, escaped
from tracker.exchange.markdown import marked
from tracker.views.records import NoteView, joined
from tracker.views.records.standing import Standing
from tracker.views.records.story import Chapter, Happening, Phrase, StoryDay, StoryView

_SECRET = " *(secret)*"


def document(story: StoryView) -> str:
    blocks = [f"# {escaped(story.name)}"]
    for chapter in story.chapters:
        blocks += _chapter(chapter)
    blocks += ["## Where things stand", f"It is {escaped(str(story.now))}."]
    items = [_standing(mage) for mage in story.mages]
    for entry in story.world:
        items.append(f"- In the world: {marked(entry.name, entry.secret)}, since {escaped(entry.since.date)}.")
    return joined("\n\n", *blocks, "\n".join(items)) + "\n"


def _chapter(chapter: Chapter) -> Iterator[str]:
    yield f"## {escaped(chapter.heading)} ({escaped(chapter.dates)})"
    if not chapter.days:
        yield chapter.QUIET
    for day in chapter.days:
        if not chapter.is_one_day:
            yield f"### {escaped(day.date)}"
        yield from _passages(day)


def _passages(day: StoryDay) -> Iterator[str]:
    """Happenings that follow one another make one list."""
    for _, run in groupby(day.passages, type):
        passages = list(run)
        yield "\n".join(_item(each) for each in passages if isinstance(each, Happening))
        for note in passages:
            if isinstance(note, NoteView):
                yield from _note(note)


def _note(note: NoteView) -> Iterator[str]:
    if note.caption:
        yield f"*{escaped(note.caption)}*{_SECRET * note.secret}"
    elif note.secret:
        yield _SECRET.strip()
    yield as_quote(note.text)


def _item(happening: Happening) -> str:
    lead = _sentence(happening.lead, "**" if happening.stands_out else "")
    prose = [_sentence(phrase, "*") for phrase in happening.prose]
    results = [_sentence(phrase) for phrase in happening.results]
    return " ".join(["-", lead, *prose, *results])


def _sentence(phrase: Phrase, emphasis: str = "") -> str:
    text = escaped(" ".join(phrase.sentence.split()))
    return f"{emphasis}{text}{emphasis}{_SECRET * phrase.secret}"


def _standing(mage: Standing) -> str:
    lines = [joined(": ", f"- **{escaped(mage.name)}**{_SECRET * mage.hidden}", escaped(mage.readings))]
    for effect in mage.effects:
        lines.append(marked(joined(", ", effect.name, effect.ending), effect.secret))
    if mage.forgotten:
        lines.append(escaped(f"Forgotten: {', '.join(mage.forgotten)}"))
    return "\n  - ".join(lines)
