"""The one function that decides what players see of an event."""

from typing import Any, TypeVar

from tracker.base.text import fold
from tracker.engine.journal import events
from tracker.engine.journal.events import Event
from tracker.engine.secrecy import SOMEONE, is_secret, renamed, secret_names, sheet_key, uid_of
from tracker.engine.state import Campaign, own_key_ending

Seen = TypeVar("Seen", bound=Event)

# What players may see of each kind of event. A kind or a field that is not listed here stays with the GM.
_PUBLIC: dict[type[Event], tuple[str, ...]] = {
    events.Headline: ("text", "turn", "note", "subject"),
    events.OldLine: ("text", "kind", "tone"),
    events.Said: ("text", "to_all", "is_spell_text", "of_a_blow", "is_left_undone"),
    events.Answered: ("text", "key", "answer", "names_people"),
    events.RowHit: ("text", "row", "name", "void"),
    events.EffectTicked: ("text",),
    events.ReminderDue: ("text",),
    events.LeftOut: ("text", "entries"),
    events.Warned: ("text", "name"),
    events.Rolled: ("dice", "total", "why", "faces", "row", "sum"),
    events.StatChanged: ("stat", "label", "before", "after", "more_is_worse", "is_cost"),
    events.Rested: ("amounts",),
    events.EffectStarted: (
        "name",
        "details",
        "seconds",
        "for_encounter",
        "casting",
        "helpful",
        "stranger",
        "is_spell",
        "lingers",
        "cures",
        "until",
        "harmless",
        "ends",
        "age",
        "held",
        "recovers",
    ),
    events.EffectEnded: (
        "name",
        "details",
        "helpful",
        "stranger",
        "was_brief",
        "at_the_latest",
        "is_spell",
        "successor",
        "held",
    ),
    events.Cue: ("about", "name", "stranger", "is_spell"),
    events.RoundBegan: ("number",),
    events.SpellLanded: ("names", "reversed"),
    events.StrangerNamed: ("text", "name"),
    events.ByHand: ("action", "amount", "stranger"),
    events.Blow: ("went", "action", "amount", "down", "stranger", "deeper"),
    events.CastEnded: ("worked", "landed", "extras", "words", "was_sure"),
    events.CastOdds: ("miscast",),
    events.Rerolled: ("is_better",),
    events.Differs: ("text",),
    events.EntryPlaced: ("name", "values", "seconds", "is_countdown", "harmless"),
    events.EntryEnded: ("name", "values", "announce", "origin"),
    events.EncounterEnded: (),
    events.Retired: (),
    events.SpellForgotten: ("spell",),
    events.SpellLearnt: ("fields", "was", "does"),
    events.CastTerms: ("cast_fields", "forced"),
    events.NoteAdded: ("text",),
    events.NothingCured: (),
    events.Notice: ("about", "subject", "detail"),
}
_NEVER_A_NAME = [
    "turn",
    "kind",
    "tone",
    "about",
    "key",
    "stat",
    "dice",
    "row",
    "action",
    "until",
    "words",
    "went",
    "sum",
    "deeper",
]
# What players may see of an npc or a foe. Any other event could tell a stat, a spell, a cost or the odds.
_WITHOUT_THE_SHEET = (
    events.RowHit,
    events.EffectTicked,
    events.EffectStarted,
    events.EffectEnded,
    events.Cue,
    events.SpellLanded,
    events.Blow,
    events.CastEnded,
    events.Rerolled,
    events.Differs,
    events.EntryPlaced,
    events.EntryEnded,
    events.NothingCured,
    events.Retired,
)


def event_seen(campaign: Campaign, event: Seen, seat: int = 0, open_sheets: bool = False) -> Seen | None:
    """The event as players may know it now, or None if they may not know of it at all.

    Secrets are looked up as the event is read, so that revealing one unveils its past, and hiding one veils it.
    With `open_sheets`, it is what they would know if no sheet were closed.
    """
    if campaign.wizard:
        return event

    def any_secret(*keys: str) -> bool:
        others = (key for key in keys if not (seat and key.endswith(own_key_ending(seat))))
        if open_sheets:
            others = (key for key in others if key != sheet_key(uid_of(key)))
        return any(is_secret(campaign, key, if_unlisted=key in event.was_secret) for key in others)

    if type(event) not in _PUBLIC or any_secret(str(event.mage), *event.causes):
        return None
    if any_secret(sheet_key(event.mage)) and not _needs_no_sheet(event):
        return None
    fields = {name: getattr(event, name) for name in _PUBLIC[type(event)]}
    if any_secret(*event.clouded_by):
        fields |= _as_it_seemed(event)
    elif isinstance(event, events.NothingCured) and event.clouded_by:
        return None
    fields |= {name: guise.value for name, guise in event.guises.items() if any_secret(*guise.keys)}
    if isinstance(event, events.RowHit) and any_secret(*event.disguised_by):
        fields = {"text": event.disguise}
    fields["who"] = event.who
    names = {}
    if campaign.secret_names:
        names = secret_names(campaign, _subjects(event))
    names |= {name: SOMEONE for name, uid in event.mentions.items() if any_secret(str(uid))}
    if names:
        # Another mage's name stays whole, even where it begins with one of these.
        changing = {fold(name) for name in names}
        names |= {name: name for name in (event.who, *event.mentions) if name and fold(name) not in changing}
        fields |= {name: renamed(value, names) for name, value in fields.items() if name not in _NEVER_A_NAME}
    return type(event)(time=event.time, mage=event.mage, **fields)


def _subjects(event: Event) -> list[int]:
    """The uid of everything that the event may name."""
    keys = event.clouded_by
    if not isinstance(event, events.RowHit):
        keys = event.causes + keys
    return [event.mage, *event.mentions.values(), *map(uid_of, keys)]


def _needs_no_sheet(event: Event) -> bool:
    match event:
        case events.Headline():
            return not event.on_sheet
        case events.OldLine():
            return event.kind in ("effect", "event")
    return isinstance(event, _WITHOUT_THE_SHEET)


def _as_it_seemed(event: Event) -> dict[str, Any]:
    match event:
        case events.Sentence():
            return {"text": event.cover}
        case events.StatChanged(seemed=(before, after)):
            return {"before": before, "after": after}
        case events.EffectStarted():
            return {"details": [], "seconds": None, "for_encounter": False, "until": "", "casting": 0, "age": 0}
        case events.EffectEnded():
            return {"details": []}
        case events.EntryEnded():
            return {"origin": ""}
    return {}
