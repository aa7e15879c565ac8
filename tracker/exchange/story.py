"""The journal as a short story to post to the group: the notes, the miscasts, the cures and the world."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from tracker.base.spans import roughly, span_words
from tracker.exchange.markdown import Part, escaped, marked
from tracker.views import journal, overview
from tracker.views.reader import CampaignReader
from tracker.views.records import CampaignView, NoteView, Report, joined
from tracker.views.records.lines import EventLine, LandingLine, LastingLine, Line, RowLine

_TOLD_BY_TITLE = ("afflict", "world", "end")


def export(reader: CampaignReader, part: Part) -> str:
    days = part.days(reader)
    notes = {note.uid: note for note in overview.notes(reader)}
    evenings = journal.evenings(reader)
    places = _places_of_notes(evenings)
    sections = [f"# {escaped(reader.name)}\n"]
    for evening in part.among(evenings):
        reports = [report for report in evening.reports if report.when.day in days]
        paragraphs = [text for report in reports for text in _paragraphs(report, notes, places)]
        if reports and not paragraphs and (evening.number or any(report.outcome for report in reports)):
            paragraphs = ["- No spell went wrong. The full journal has the rest."]
        if paragraphs:
            sections.append(_section(_heading(evening, reports), paragraphs))
    sections.append(_section("Where things stand", list(_standing(overview.overview(reader)))))
    return "\n".join(sections)


def notes_left_out(gm: CampaignReader, players: CampaignReader, part: Part) -> int:
    """How many notes the GM's story of this part has and the players' lacks."""
    secret = {note.uid for _, note in gm.all_notes()} - {note.uid for _, note in players.all_notes()}
    if not secret:
        return 0
    days = part.days(gm)
    evenings = journal.evenings(gm)
    places = _places_of_notes(evenings)
    told = {report.number for each in part.among(evenings) for report in each.reports if report.when.day in days}
    return sum(places.get(note) in told for note in secret)


def _places_of_notes(evenings: list[journal.Evening]) -> dict[int, int]:
    """Each note stands once, as it reads now, at the entry where this viewer first hears of it."""
    places: dict[int, int] = {}
    for evening in evenings:
        for report in evening.reports:
            places.setdefault(report.note, report.number)
    return places


def _heading(evening: journal.Evening, reports: list[Report]) -> str:
    name = f"Evening {evening.number}" if evening.number else "The story so far"
    dates = " to ".join(dict.fromkeys([reports[0].when.date, reports[-1].when.date]))
    return f"{joined(': ', name, evening.title)} ({dates})"


def _section(heading: str, paragraphs: list[str]) -> str:
    """Items of a list follow one another directly, and all else stands apart."""
    text = f"## {escaped(heading)}\n"
    for before, paragraph in pairwise(["", *paragraphs]):
        if not (before.startswith("- ") and paragraph.startswith("- ")):
            text += "\n"
        text += f"{paragraph}\n"
    return text


def _paragraphs(report: Report, notes: dict[int, NoteView], places: dict[int, int]) -> Iterator[str]:
    title = marked(report.title, report.secret)
    if report.note:
        note = notes.get(report.note)
        if note and places[report.note] == report.number:
            text = note.text
            if note.about:
                text = f"On {note.about}: {text}"
            yield _quoted(text, note.secret)
    elif report.kind == "note":
        yield _quoted(report.title, report.secret)
    elif report.outcome == "miscast":
        told: Sequence[Line] = report.lines_of(LastingLine)
        if not told:
            told = [line for line in report.lines if isinstance(line, RowLine | LandingLine)]
        how = ", and it goes wrong"
        if report.own_words:
            how = f": {escaped(report.own_words.lower())}"
        yield f"- {title}{how}. {_listed(told, report.who)}".rstrip(" .") + "."
    elif report.kind == "cure" and report.lines_of(EventLine):
        yield f"- {title}: {_listed(report.lines_of(EventLine), report.who)}"
    elif report.kind in _TOLD_BY_TITLE:
        yield f"- {title}."
    elif report.kind == "advance":
        firsts: dict[str, Line] = {}
        for line in report.lines:
            if line.is_story:
                firsts.setdefault(line.sentence(), line)
        for sentence, line in firsts.items():
            yield f"- {escaped(line.when.date)}: {marked(sentence.removesuffix('.'), line.secret)}."


def _quoted(text: str, secret: bool) -> str:
    return f"> {marked(text, secret, '> ')}"


def _listed(lines: Sequence[Line], subject: str) -> str:
    """A row goes by its name where it has one."""
    texts = []
    for line in lines:
        text = line.sentence(subject)
        if isinstance(line, RowLine) and line.name:
            text = line.name
        texts.append(marked(text.removesuffix("."), line.secret))
    return f"{'; '.join(texts)}."


def _standing(view: CampaignView) -> Iterator[str]:
    yield f"It is {escaped(str(view.now))}."
    for mage in view.mages:
        facts = [escaped(f"{stat.label} {stat.reading}") for stat in mage.drawn_stats if stat.pool or stat.counter]
        for effect in mage.effects:
            fact = effect.name
            if effect.seconds_left:
                fact += f", {span_words(roughly(effect.seconds_left))} left"
            facts.append(marked(fact, effect.secret))
        facts += [escaped(f"{spell.name} forgotten") for spell in mage.spells if spell.forgotten]
        if mage.side != "foe":
            yield f"- **{marked(mage.name, mage.hidden)}**: {'; '.join(facts) or 'nothing to tell'}."
    for entry in view.world:
        yield f"- In the world: {marked(entry.name, entry.secret)}, since {escaped(entry.since.date)}."
