"""The words for every event, and the names of effects and world entries."""

import re
from math import inf
from typing import NamedTuple, assert_never

from tracker.base.grammar import agreeing, amount_of
from tracker.base.spans import roughly, span_words
from tracker.base.text import label_of, listed
from tracker.engine.journal import events
from tracker.engine.journal.events import AnyEvent, Headline, Kind, Reading, Tone
from tracker.engine.state import NOBODY, Effect, Values, WorldEntry
from tracker.engine.stats import untold
from tracker.rules.lengths import UNTIL_WORDS, for_the_encounter
from tracker.rules.schema import EffectRule, TimedRule
from tracker.rules.vocabulary import BEFORE_MODIFIERS

NOTHING_TO_HEAL = "There is nothing to heal."
RETIRED = "Retired"
TURNS = {"undo": "Undid", "redo": "Redid"}
_NOTICES = {
    "rule failed": "A rule could not run: {subject}",
    "misfit": "{subject}",
    "cannot be hidden": "{subject} changes {detail}, and the players can see that, secret or not.",
    "gave way": "The hidden {subject} is now called {detail}",
    "size unknown": "The players' sheet does not say how large or long {subject} is. End it, and put it on anew.",
    "roll ahead": "A roll or a question falls here, and the rest depends on it: {subject}",
    "unknown stat": "Nobody in this campaign has the stat {subject}, so it changes nothing yet.{detail}",
    "idle save": "Nobody is asked to save against {subject} until you say what it harms or inflicts.",
    "whole score": "This uses the whole {subject} score. For its modifier, write {detail}.",
    "calendar differs": "In a span, {subject}.",
    "no spell": "The rule depends on which spell was cast, and none was, so this assumes {subject}.",
    "foes left": "These foes stay on the roster until they are retired: {subject}",
    "no sleep": '06:00 passes, but nobody sleeps. To give the sleep afterwards, use sleep (: "sleep" in the app).',
    "not listed": "{subject} is not on the list, so it does nothing yet.{detail}",
}
_BY_HAND = {"hurt": "{} damage", "heal": "{} healing", "pay": "a cost of {}", "ward": "a ward of {}"}


class Words(NamedTuple):
    """An event as it is read. The text is empty if there is nothing to tell."""

    text: str
    kind: Kind = "text"
    tone: Tone = "plain"


def words_for(event: AnyEvent | Headline) -> Words:
    match event:
        case Headline(turn="undo" | "redo") if event.text:
            return Words(f"{TURNS[event.turn]}: {event.text}")
        case Headline() | events.Said() | events.Differs():
            return Words(event.text)
        case events.OldLine():
            return Words(event.text, event.kind, event.tone)
        case events.Answered():
            return Words(f"{event.text} {event.answer}", "answer")
        case events.RowHit(void=True):
            return Words(_joined(event.name, "It does not happen."), "row")
        case events.RowHit():
            return Words(_joined(event.name, event.text) or f"Row {event.row}", "row")
        case events.EffectTicked() | events.ReminderDue():
            return Words(event.text, "event")
        case events.Warned() if event.name:
            return Words(f"{event.name}: {event.text}.", "warning")
        case events.Warned():
            return Words(event.text, "warning")
        case events.LeftOut():
            return Words(f"Left out, since you were not told: {event.text}.", "warning")
        case events.Rolled():
            faces = "" if event.faces == str(event.total) else event.faces
            why = event.why.removesuffix(BEFORE_MODIFIERS) if event.sum else event.why
            return Words(_joined(_detailed(why, [faces]), event.sum or ""), "roll")
        case events.StatChanged():
            return _stat_change(event)
        case events.Rested():
            return Words(", ".join(f"{label} {amount:+}" for label, amount in event.amounts), "rest", "help")
        case events.EffectStarted():
            return _effect_start(event)
        case events.EffectEnded():
            return _effect_end(event)
        case events.Cue(about="recovery"):
            return Words(f"rolls to recover from {on_stranger(event.name, event.stranger)}", "cue")
        case events.Cue():
            return Words(_said_of(event, event.name, "is in its last round", "are in their last round"), "cue")
        case events.RoundBegan() | events.CastEnded() | events.CastOdds() | events.Blow():
            return Words("")
        case events.Rerolled(is_better=True):
            return Words("This takes the place of the earlier roll, and of its cost.", "event")
        case events.Rerolled():
            return Words("That is no better, so the earlier roll stands.", "event")
        case events.SpellLanded():
            return Words(_landing(event))
        case events.StrangerNamed():
            nearest = f" Did you mean {event.text}?" if event.text else ""
            return Words(f"{event.name} is not on the roster.{nearest}", "warning")
        case events.ByHand():
            amount = _BY_HAND[event.action].format("?" if event.amount is None else event.amount)
            return Words(_joined(event.stranger, f"Apply {amount} by hand."))
        case events.EntryPlaced():
            return _entry_placed(event)
        case events.EntryEnded() if event.announce:
            return Words(_joined(event.announce, event.origin), "event", "harm")
        case events.EntryEnded():
            return Words(agreeing(entry_name(event), "ends", "end"), "event")
        case events.EncounterEnded():
            return Words("The encounter ends", "event")
        case events.Retired():
            return Words(RETIRED)
        case events.SpellForgotten():
            return Words(f"{event.spell} is forgotten", "change", "harm")
        case events.SpellLearnt():
            return Words(_spell_learnt(event))
        case events.CastTerms():
            given = event.spell_fields | event.cast_fields
            terms = [f"{label_of(key)}: {_spaced(value)}" for key, value in given.items()]
            if event.forced:
                terms.append("Forced")
            return Words("; ".join(terms), "answer")
        case events.NoteAdded():
            return Words("It is kept as a note on the sheet.")
        case events.NothingCured() if event.clouded_by:
            return Words("")
        case events.NothingCured():
            return Words("It finds nothing to cure.")
        case events.Notice():
            return Words(_NOTICES[event.about].format(subject=event.subject, detail=event.detail), "warning")
        case _:
            assert_never(event)


def _joined(*parts: str) -> str:
    return ": ".join(part for part in parts if part)


def _spaced(value: int | str) -> str:
    """A list that was typed as "Juno,Ila"."""
    return re.sub(r",(?=[^\s\d])", ", ", str(value))


def _landing(event: events.SpellLanded) -> str:
    if not event.names:
        return "It reaches nobody."
    if event.reversed:
        return f"The spell lands on {listed(event.names)}, and does the opposite."
    return f"The spell lands on {listed(event.names)}."


def _effect_end(event: events.EffectEnded) -> Words:
    name = started_name(event)
    if event.successor:
        return Words(f"{agreeing(event.successor, 'takes', 'take')} the place of {name}", "event")
    text = _said_of(event, name, "ends", "end")
    if event.at_the_latest:
        text = _said_of(event, name, "is over by now", "are over by now")
    return Words(text, "event", "plain" if event.helpful else "help")


def _said_of(event: events.EffectEnded | events.Cue, name: str, for_one: str, for_several: str) -> str:
    """A spell is one thing, whatever it is called."""
    return agreeing(on_stranger(name, event.stranger), for_one, for_one if event.is_spell else for_several)


def on_stranger(name: str, stranger: str) -> str:
    """An effect's name, with whom it lies on if they are not on the roster."""
    return name if stranger in ("", NOBODY) else f"{name} on {stranger}"


def _spell_learnt(event: events.SpellLearnt) -> str:
    changes = {key: f"{old} → {event.fields[key]}" for key, old in event.was.items()}
    fields = ", ".join(amount_of(key, value) for key, value in (event.fields | changes).items())
    return "; ".join(part for part in (fields, event.does) if part)


def figures(*readings: Reading) -> str:
    """Such as "30 → 28 → 24". Maxima are shown only if they differ."""
    maxima = {reading.maximum for reading in readings if reading.value is not None}

    def figure(reading: Reading) -> str:
        if reading.maximum_range:
            return f"{reading.range}/({reading.maximum_range})"
        if reading.value is None:
            return str(reading.range or "?")
        if len(maxima) > 1:
            return f"{reading.value}/{reading.maximum}"
        return str(reading.value)

    return " → ".join(map(figure, readings))


def _stat_change(event: events.StatChanged) -> Words:
    before, after = event.before, event.after
    if before == after:
        return Words("")
    tone: Tone = "plain"
    if before.range or after.range:
        tone = _tone_of_ranges(event)
    elif after.value is None:
        tone = "harm"
    elif before.value is None:
        tone = "help"
    elif isinstance(before.value, int) and isinstance(after.value, int):
        rose = (after.value, after.maximum or 0) > (before.value, before.maximum or 0)
        was_spent = event.is_cost and before.maximum == after.maximum
        if rose != event.more_is_worse:
            tone = "help"
        elif not was_spent:
            tone = "harm"
    return Words(f"{event.label} {figures(before, after)}", "change", tone)


def _tone_of_ranges(event: events.StatChanged) -> Tone:
    def ends(reading: Reading) -> tuple[float, float]:
        if reading.range:
            least, greatest = reading.range.least, reading.range.greatest
            return -inf if least is None else least, inf if greatest is None else greatest
        return (reading.value, reading.value) if isinstance(reading.value, int) else (-inf, inf)

    moves = list(zip(ends(event.before), ends(event.after), strict=True))
    rose, fell = any(new > old for old, new in moves), any(new < old for old, new in moves)
    if rose == fell:
        return "plain"
    return "help" if rose != event.more_is_worse else "harm"


def started_name(event: events.EffectStarted | events.EffectEnded) -> str:
    return _detailed(event.name, event.details)


def length_of(event: events.EffectStarted) -> str:
    """Such as "for 3 days"; empty if nothing is known of its end."""
    if event.length_is_withheld:
        return "for a time"
    if event.ends:
        return f"for {event.ends.span}"
    if event.for_encounter:
        return for_the_encounter(event.recovers)
    if event.until:
        return UNTIL_WORDS[event.until]
    if event.seconds is not None:
        return f"for {span_words(roughly(event.seconds))}"
    return UNTIL_WORDS["ended"] if event.is_spell else ""


def _effect_start(event: events.EffectStarted) -> Words:
    text = f"{started_name(event)} {length_of(event)}".strip()
    if event.casting:
        text += f": {event.casting:+} to casting"
    if event.lingers:
        return Words(f"{text} (it can be used again while it lasts)")
    if event.stranger == NOBODY:
        return Words(f"The caster keeps it up all the same: {text}")
    if event.stranger:
        return Words(f"{event.stranger}: {text}")
    if event.is_spell or event.harmless:
        return Words(text, "effect")
    return Words(text, "effect", "help" if event.helpful else "harm")


def _entry_placed(event: events.EntryPlaced) -> Words:
    text = f"In the world: {entry_name(event)} {entry_length(event)}".strip()
    return Words(text, "effect", "plain" if event.harmless else "harm")


def entry_length(event: events.EntryPlaced) -> str:
    """Such as "for 3 days" or "in 7 hours"; empty if it has no end."""
    if event.seconds is None:
        return ""
    return f"{'in' if event.is_countdown else 'for'} {span_words(event.seconds)}"


def name_of(key: str, rule: TimedRule) -> str:
    return rule.name or label_of(key)


def effect_details(effect: Effect) -> list[str]:
    """The words that tell this effect from others of its kind."""
    details = [effect.barred_spell, *(value for value in effect.values.values() if isinstance(value, str))]
    return [detail for detail in details if detail]


def effect_name(effect: Effect) -> str:
    """Such as "Blindness", or "Hindrance (Quirk)"."""
    return _detailed(name_of(effect.id, effect.rule), effect_details(effect))


def time_left(effect: Effect, now: int) -> str:
    """Such as "3 days left" or "4 to 60 days left"; empty if it has no end."""
    ending = untold.ending(effect, now)
    if ending:
        return f"{ending.span} left"
    if effect.ends is None:
        return ""
    return f"{span_words(roughly(effect.ends - now))} left"


def effect_tone(rule: EffectRule) -> Tone:
    if rule.helpful:
        return "help"
    if rule.harmless:
        return "plain"
    return "harm"


def entry_name(entry: WorldEntry | events.EntryPlaced | events.EntryEnded) -> str:
    """Such as "Monster (class 3, the mill)"."""
    return _with_values(entry.name, entry.values)


def _detailed(name: str, details: list[str]) -> str:
    return name + "".join(f" ({detail})" for detail in details if detail)


def _with_values(name: str, values: Values) -> str:
    details = [
        value if isinstance(value, str) else amount_of(key.replace("_", " "), value) for key, value in values.items()
    ]
    if details:
        return f"{name} ({', '.join(details)})"
    return name
