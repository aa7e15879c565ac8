"""Decides which of a row's lengths starts a clock at the cast, and whether on the caster or in the world."""

import re

from tracker.exchange.tables.meaning import subjects
from tracker.exchange.tables.meaning.findings import UNCLEAR_SAVE, Findings
from tracker.exchange.tables.meaning.sentences import Reading, Sentence
from tracker.exchange.tables.meaning.stated_lengths import Stated
from tracker.exchange.tables.meaning.subjects import Subject
from tracker.exchange.tables.meaning.words import YOU, pattern
from tracker.exchange.tables.plan import NO_END
from tracker.rules.lengths import parse_length

# "This effect lasts for", "Duration:"
_SAYS_HOW_LONG = pattern(
    r"\W*(?:this|the|these|it|they|effects?|duration|lasts)\b[^,]{0,30}?"
    r"\b(?:last|remain|persist|end|fade|duration|disappear|vanish|expire|wear)|\W*(?:lasts|duration)"
)
_OF_THE_ROW = pattern(r"\W*(?:this|these|it|they|(?:the )?(?:\w+ )?effects?|duration|lasts)\b")
# "at the start of each turn for 1 minute"
_RECURS_FOR = pattern(r"\b(?:(?:each|every|per) (?:of \w+ )?\w+ for\b|, lasts).{0,2}$")
# "as if you had been awake for three days", "hasn't slept for a week"
_IS_NO_CLOCK = pattern(r"(?:\bas (?:if|though)\b[^,]*\bbeen\b|\bha(?:s|ve)(?:n't| not) \w+|\bunless\b)[^,]*$")
_FROM_NOW_ON = pattern(r"from now on|henceforth")
_A_TARGET = pattern(r"\b(?:your|the) target\b")
_THE_CASTER_DOES = pattern(rf"\b(?:any|all|every)\w* (?:\w+ ){{0,3}}{YOU} (?:touch|hold|carr|wield|wear)")
_THEY = pattern(r"\W*they\b")
_NEXT_TIME = pattern(r"\bnext time\b")
_YOU_CAST = pattern(rf"\b{YOU} cast\b[^,]*$")
_THE_CASTER = pattern(rf"\b{YOU}\b")


def find_length(row: Findings, has_links: bool) -> None:
    """A row that `has_links` rolls on another table, and so does not take the length that its own gives all rows."""
    reading = row.reading
    if row.context.for_all:
        if not has_links:
            row.plan.lasts = row.context.for_all
            if subjects.speaks_of_others(row.text) and not subjects.speaks_of_the_caster(reading.text):
                row.doubt("It is a guess that the table's length is on the caster.")
        return
    running = [each for each in reading.lengths if _starts_now(reading, each) and each.start not in row.save.passed]
    if not running:
        return
    timed = [each for each in running if each.length != NO_END]
    if _FROM_NOW_ON.match(reading.text, running[0].start):
        timed = []
    main = (timed or running)[0]
    in_world = _subject_of(reading, main) is Subject.OTHER
    reason = _fault_of(row, main, timed, in_world)
    if reason:
        row.has_unread_length = True
        row.settle(main.start, main.end)
        row.doubt(reason)
    elif not in_world or parse_length(main.length).until in (None, "dawn"):
        _start(row, main, in_world)


def _start(row: Findings, stated: Stated, in_world: bool) -> None:
    plan = row.plan
    plan.lasts, plan.in_world = row.context.length_of(stated), in_world
    for each in row.reading.lengths:
        if each is stated or each.length == stated.length == NO_END:
            row.settle(each.start, each.end)
    end = row.reading.sentence_at(stated.start).end
    clauses = [clause for each in row.reading.sentences for clause in each.clauses if clause.start < end]
    if not any(subjects.names_its_subject(row.reading.bare[each.start : each.end], in_world) for each in clauses):
        owner = "in the world" if in_world else "on the caster"
        row.doubt(f"It is a guess that {row.quote(stated.start, stated.end)} is {owner}.")
    if stated.dice_at is not None:
        plan.dice_at["lasts"] = stated.dice_at
    if stated.length == "until sleep" and pattern(r"\bshort\b").search(row.reading.text, stated.start):
        row.doubt("It ends at the next sleep. After a short rest, end it by hand.")
    if not in_world:
        row.note("effect", stated.start)


def _starts_now(reading: Reading, stated: Stated) -> bool:
    """Whether it is the length of something that begins with the cast, and not after a trigger."""
    sentence = reading.sentence_at(stated.start)
    words = reading.text[stated.start : stated.end].lower()
    before = reading.bare[sentence.start : stated.start]
    if sentence.branch is not None and not (stated.counts_from_now and stated.start < sentence.branch):
        return False
    if _IS_NO_CLOCK.search(before) and not stated.counts_from_now:
        return False
    if _SAYS_HOW_LONG.match(reading.text, sentence.start) or "curse" in words or stated.is_an_ending:
        return not _NEXT_TIME.search(reading.bare, 0, sentence.start)
    if sentence.follows_a_trigger:
        return False
    if sentence.trigger is None or not before.strip():
        return "forever" not in words or _subject_of(reading, stated) is Subject.CASTER
    if stated.start < sentence.trigger:
        between = reading.bare[stated.end : sentence.trigger]
        return stated.counts_from_now or bool(re.search(r",| and | but ", between))
    if _RECURS_FOR.search(reading.bare, sentence.trigger, stated.start + len("for 1")):
        return True
    is_in_the_trigger = "," not in reading.bare[sentence.trigger : stated.start]
    return stated.counts_from_now and is_in_the_trigger and not parse_length(stated.length).until


def _subject_of(reading: Reading, stated: Stated) -> Subject:
    sentence = reading.sentence_at(stated.start)
    words = reading.text[sentence.start : sentence.end]
    before, after = reading.bare[sentence.start : stated.start], reading.bare[stated.end : sentence.end]
    is_about_the_row = _OF_THE_ROW.match(words) or "curse" in words.lower() or not re.search(r"\w", before + after)
    is_about_the_row = is_about_the_row or (stated.is_an_ending and not before.strip())
    if is_about_the_row and sentence is not reading.sentences[0]:
        return _subject_before(reading, sentence)
    if _YOU_CAST.search(before) and stated.counts_from_now:
        return Subject.CASTERS_THING
    if stated.length == NO_END and not before.strip():
        return Subject.CASTER if pattern(rf"\b{YOU}").search(words) else Subject.OTHER
    trigger = sentence.trigger
    if trigger is not None and _THE_CASTER.search(reading.bare, trigger, sentence.clause_at(trigger).end):
        return Subject.CASTERS_THING
    if not before.strip() and after.lstrip().startswith(","):  # as in "For an hour, you glow"
        return sentence.clause_at(stated.end + after.index(",") + len(", ")).subject
    return sentence.clause_at(stated.start).subject


def _subject_before(reading: Reading, sentence: Sentence) -> Subject:
    """Whom a sentence such as "This lasts an hour" is about."""
    first, earlier = reading.sentences[0], reading.sentences[reading.sentences.index(sentence) - 1]
    named = {each.clauses[0].subject for each in (first, earlier) if each.is_now}
    if {Subject.OTHER, Subject.CASTERS_THING} <= named:
        return Subject.UNSURE
    if earlier.is_now:
        return earlier.clauses[0].subject
    return first.clauses[0].subject


def _is_gainsaid(reading: Reading, stated: Stated, subject: Subject) -> bool:
    """A second opinion on the subject, from whom the row mentions at all. Where the two differ, neither is trusted."""
    sentence = reading.sentence_at(stated.start)
    if subject is Subject.OTHER and _THE_CASTER_DOES.search(reading.bare, sentence.start, sentence.end):
        return True
    if subject is Subject.OTHER:
        so_far = reading.bare[: sentence.end]
        if subjects.speaks_of_the_caster(reading.bare):
            return not subjects.speaks_of_others(so_far)
        return not subjects.speaks_of_the_world(so_far)
    if _THEY.match(reading.bare, sentence.start) and _THE_CASTER.search(reading.bare, 0, sentence.start):
        return subjects.speaks_of_others(reading.bare[: sentence.start])
    return subject is Subject.CASTERS_THING and bool(_A_TARGET.search(reading.bare, sentence.start, stated.start))


def _fault_of(row: Findings, main: Stated, timed: list[Stated], in_world: bool) -> str:
    reading, quoted = row.reading, row.quote(main.start, main.end)
    if main.scales:
        return f"The length {quoted} depends on something more, so no clock runs."
    if main.turns and row.context.turns_are_unclear:
        return f"This table has both rounds and turns, so {quoted} may mean rounds or tens of minutes."
    if row.save.is_unclear and not in_world:
        return UNCLEAR_SAVE
    subject = _subject_of(reading, main)
    is_anothers = "its next" in quoted.lower()
    if subject is Subject.UNSURE or (is_anothers and not in_world) or _is_gainsaid(reading, main, subject):
        return f"It is not clear whether {quoted} is on the caster or in the world."
    for rival in timed:
        is_another = rival.length != main.length and rival.start < reading.sentence_at(main.start).end
        is_an_early_end = reading.bare[: rival.start].rstrip().lower().endswith(" or")
        if is_another and not is_an_early_end and (_subject_of(reading, rival) is Subject.OTHER) == in_world:
            return "It has several lengths, so no clock runs."
    return ""
