"""The journal as a short story to post to the group: the notes, the miscasts, the cures and the world."""

from collections.abc import Iterator

from tracker.base.spans import roughly, span_words
from tracker.exchange.markdown import Part, escaped, marked
from tracker.views import journal, overview
from tracker.views.reader import CampaignReader
from tracker.views.records import CampaignView, LineView, NoteView, Report

_TOLD_BY_TITLE = ("afflict", "world", "end")


def export(reader: CampaignReader, part: Part) -> str:
    days, notes = part.days(reader), {note.uid: note for note in overview.notes(reader)}
    evenings = journal.evenings(reader)
    places = _places_of_notes(evenings)
    sections = [f"# {escaped(reader.name)}\n"]
    for evening in part.among(evenings):
        reports = [report for report in evening.reports if report.when.day in days]
        paragraphs = [text for report in reports for text in _paragraphs(report, notes, places)]
        if paragraphs or (reports and (evening.number or any(report.outcome for report in reports))):
            sections.append(
                _section(
                    _heading(evening, reports), paragraphs or ["- No spell went wrong. The full journal has the rest."]
                )
            )
    sections.append(_section("Where things stand", list(_standing(overview.overview(reader)))))
    return "\n".join(sections)


def notes_left_out(gm: CampaignReader, players: CampaignReader, part: Part) -> int:
    """How many notes the GM's story of this part has and the players' lacks."""
    secret = {note.uid for _, note in gm.all_notes()} - {note.uid for _, note in players.all_notes()}
    if not secret:
        return 0
    days, evenings = part.days(gm), journal.evenings(gm)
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
    return f"{name}: {evening.title} ({dates})" if evening.title else f"{name} ({dates})"


def _section(heading: str, paragraphs: list[str]) -> str:
    """Items of a list follow one another directly, and all else stands apart."""
    text = f"## {escaped(heading)}\n"
    for before, paragraph in zip(["", *paragraphs], paragraphs, strict=False):
        text += ("" if before.startswith("- ") and paragraph.startswith("- ") else "\n") + f"{paragraph}\n"
    return text


def _paragraphs(report: Report, notes: dict[int, NoteView], places: dict[int, int]) -> Iterator[str]:
    if report.note:
        if (note := notes.get(report.note)) and places[report.note] == report.number:
            yield _quoted(f"On {note.about}: {note.text}" if note.about else note.text, note.secret)
    elif report.kind == "note":
        yield _quoted(report.title, report.secret)
    elif report.outcome == "miscast":
        lasting = [line for line in report.lines if line.kind == "effect"]
        told = lasting or [line for line in report.lines if line.kind == "row" or line.is_landing]
        how = f": {escaped(report.own_words.lower())}" if report.own_words else ", and it goes wrong"
        yield f"- {marked(report.title, report.secret)}{how}. {_listed(told, report.who)}".rstrip(" .") + "."
    elif report.kind == "cure" and (ended := [line for line in report.lines if line.kind == "event"]):
        yield f"- {marked(report.title, report.secret)}: {_listed(ended, report.who)}"
    elif report.kind in _TOLD_BY_TITLE:
        yield f"- {marked(report.title, report.secret)}."
    elif report.kind == "advance":
        firsts = {line.sentence(): line for line in reversed(report.lines) if line.is_story}
        for line in (line for line in report.lines if firsts.get(line.sentence()) is line):
            yield f"- {escaped(line.when.date)}: {marked(line.sentence().removesuffix('.'), line.secret)}."


def _quoted(text: str, secret: bool) -> str:
    return f"> {marked(text, secret, '> ')}"


def _listed(lines: list[LineView], subject: str) -> str:
    """A row goes by its name where it has one."""
    texts = [marked((line.name or line.sentence(subject)).removesuffix("."), line.secret) for line in lines]
    return f"{'; '.join(texts)}."


def _standing(view: CampaignView) -> Iterator[str]:
    yield f"It is {escaped(str(view.now))}."
    for mage in view.mages:
        facts = [escaped(f"{stat.label} {stat.reading}") for stat in mage.drawn_stats if stat.pool or stat.counter]
        for effect in mage.effects:
            left = f", {span_words(roughly(effect.seconds_left))} left" if effect.seconds_left else ""
            facts.append(marked(f"{effect.name}{left}", effect.secret))
        facts += [escaped(f"{spell.name} forgotten") for spell in mage.spells if spell.forgotten]
        if mage.side != "foe":
            yield f"- **{marked(mage.name, mage.hidden)}**: {'; '.join(facts) or 'nothing to tell'}."
    for entry in view.world:
        yield f"- In the world: {marked(entry.name, entry.secret)}, since {escaped(entry.since.date)}."
