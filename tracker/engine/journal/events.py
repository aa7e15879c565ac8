"""The facts that a journal entry holds. `wording.py` puts them into words, and `veil.py` decides who reads them.

Each tag is written in saves, so it never changes.
"""

from typing import Literal

from msgspec import Struct

from tracker.base.bounds import Bounds, Ending
from tracker.engine.state import Guises, Mentions, Record, Values

Kind = Literal["text", "roll", "answer", "row", "change", "effect", "event", "warning", "rest", "cue"]
Tone = Literal["plain", "harm", "help"]
Went = Literal["", "missed", "critical hit", "saves", "does not save"]

GM_ONLY = "gm"  # the key of a secret that is never revealed
GM_OR_SOLO = "gm.solo"  # likewise, except that solo play shows it


class Event(Record, tag_field="is", kw_only=True, gc=False):
    """One thing that happened.

    `mage` is the uid of whom it happened to, and `who` their name at the time. `causes` are the keys of the effects,
    entries and notes that it came from. `clouded_by` are the keys of secrets that made it seem otherwise than it was;
    an event that has any also says how it seemed. `was_secret` are those of all these keys that the campaign listed
    among its secrets then, which matters once undo has taken them off that list. `guises` say how single fields seem.
    """

    time: int = 0
    mage: int = 0
    who: str = ""
    causes: list[str] = []
    clouded_by: list[str] = []
    mentions: Mentions = {}
    was_secret: list[str] = []
    guises: Guises = {}


class Sentence(Event, kw_only=True):
    """An event whose words come from a ruleset or a user. `cover` is how it seemed; an empty text is no event."""

    text: str = ""
    cover: str = ""

    @property
    def text_seen(self) -> str:
        """What players read while its secrets last."""
        if self.clouded_by:
            return self.cover
        return self.text


class Headline(Sentence, tag="headline", kw_only=True):
    """What an action says of itself. With `turn`, that action was undone or redone.

    One that is `on_sheet` tells of stats or spells, so players do not read it of an npc or a foe.
    `note` is the uid of the note that the action is about, if any, and `subject` an evening's title.
    """

    turn: Literal["", "undo", "redo"] = ""
    on_sheet: bool = False
    note: int = 0
    subject: str = ""


class OldLine(Sentence, tag="line", kw_only=True):
    """A line of a journal in save format 1, which kept only words."""

    kind: Kind = "text"
    tone: Tone = "plain"


class Said(Sentence, tag="said", kw_only=True):
    """A ruleset's own remark. With `to_all`, players hear it even from a secret effect.

    One that is `of_a_blow` only puts a `Blow` into words. One that `is_left_undone` tells of a change not made.
    """

    to_all: bool = False
    of_a_blow: bool = False
    is_spell_text: bool = False
    is_left_undone: bool = False


class Answered(Sentence, tag="answered", kw_only=True):
    """The text is the question."""

    key: str
    answer: str
    names_people: bool = False


class RowHit(Sentence, tag="row", kw_only=True):
    """A row of a table applies. While any key in `disguised_by` is secret, players get only the `disguise`."""

    row: str = ""
    name: str = ""
    disguise: str = ""
    disguised_by: list[str] = []
    void: bool = False


class EffectTicked(Sentence, tag="tick", kw_only=True):
    """One period of an effect has passed."""


class ReminderDue(Sentence, tag="reminder", kw_only=True):
    pass


class LeftOut(Sentence, tag="left out", kw_only=True):
    """What the rules could not do, for want of a number that the player was not told.

    `entries` name what it would have put into the world.
    """

    entries: list[str] = []


class Warned(Sentence, tag="warned", kw_only=True):
    """A warning before a cast. `name` is the effect or world entry that gives it, if one does."""

    name: str = ""


class Rolled(Event, tag="roll", kw_only=True):
    """`faces` are given where the rules read them, and `row` where the roll found a row.

    One that the player was not told has no `total`. The last roll for an amount has its `sum`, such as "9 + 4 = 13".
    """

    dice: str
    total: int | None
    why: str
    faces: str = ""
    row: str = ""
    sum: str | None = None


class Reading(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """A stat at one moment. The `value` is None if players may not know it, and only a pool has a `maximum`.

    If the player was not told it, it has a `range` in place of both, and a pool has a `maximum_range` too.
    """

    value: int | str | None
    maximum: int | None = None
    range: Bounds | None = None
    maximum_range: Bounds | None = None


class StatChanged(Event, tag="stat", kw_only=True):
    """With `is_cost`, the stat is one that casting spends, so its fall is no harm."""

    stat: str
    label: str
    before: Reading
    after: Reading
    more_is_worse: bool = False
    is_cost: bool = False
    seemed: tuple[Reading, Reading] | None = None


class Rested(Event, tag="rested", kw_only=True):
    """All that sleep and rest did to one mage in one advance, by each stat's label."""

    amounts: list[tuple[str, int]]


class EffectStarted(Event, tag="effect", kw_only=True):
    """`stranger` is whom it landed on, if they are not on the roster. With `is_spell`, it is a running spell.

    Only players find that its `length_is_withheld`. If the player of a wizard was not told that, it `ends` in a range.
    One that was entered late had run for its `age` already. One that is `held` lasts while a spell does.
    """

    name: str
    details: list[str] = []
    seconds: int | None = None
    for_encounter: bool = False
    casting: int = 0
    helpful: bool = False
    stranger: str = ""
    is_spell: bool = False
    lingers: bool = False
    cures: list[str] = []
    until: Literal["", "sleep", "dawn"] = ""
    harmless: bool = False
    length_is_withheld: bool = False
    ends: Ending | None = None
    age: int = 0
    held: bool = False
    recovers: bool = False


class EffectEnded(Event, tag="ended", kw_only=True):
    """With `at_the_latest`, nobody said when it ended: this is only the last moment to which it could last.

    `successor` is the harmful effect that took its place, as death does that of dying.
    """

    name: str
    details: list[str] = []
    helpful: bool = False
    stranger: str = ""
    was_brief: bool = False
    at_the_latest: bool = False
    is_spell: bool = False
    successor: str = ""
    held: bool = False


class Cue(Event, tag="cue", kw_only=True):
    """Something to act on in the round that begins."""

    about: Literal["last round", "recovery"]
    name: str
    stranger: str = ""
    is_spell: bool = False


class RoundBegan(Event, tag="round", kw_only=True):
    number: int


class SpellLanded(Event, tag="landed", kw_only=True):
    """With no `names`, it landed on nobody."""

    names: list[str] = []
    reversed: bool = False


class StrangerNamed(Sentence, tag="stranger", kw_only=True):
    """A target is not on the roster. The text is the nearest name that is."""

    name: str


class ByHand(Event, tag="by hand", kw_only=True):
    """What the table must apply itself: to a `stranger`, or to a mage whose ruleset lacks the action."""

    action: str
    amount: int | None
    stranger: str = ""


class Blow(Event, tag="blow", kw_only=True):
    """What a spell, damage or healing came to for its mage, or for a `stranger`. Other events tell it in words.

    `down` is whether they were down afterwards. Of a stranger that is not known.
    """

    went: Went = ""
    action: str = ""
    amount: int | None = None
    down: bool | None = None
    deeper: list[str] = []  # the measures of health behind the first
    stranger: str = ""


class CastEnded(Event, tag="outcome", kw_only=True):
    """`grade` is how good the casting roll was, if it may be made again. `extras` name what it won, such as a raise.

    `words` are the ruleset's own for the outcome, if it has any. `worked` is None if the player was not told.
    A cast that `was_sure` could not have failed.
    """

    worked: bool | None = False
    landed: list[str] = []
    extras: list[str] = []
    grade: int | None = None
    words: str = ""
    was_sure: bool = False


class CastOdds(Event, tag="odds", kw_only=True):
    """The chance of a `miscast` that a cast had, or None if it could not be known. Only the graph reads it."""

    miscast: float | None


class Rerolled(Event, tag="reroll", kw_only=True):
    is_better: bool


class Differs(Sentence, tag="differs", kw_only=True):
    """One way in which a retraction has changed the campaign."""


class EntryPlaced(Event, tag="placed", kw_only=True):
    """With `is_countdown`, its `seconds` lead up to something, where otherwise they are its length."""

    name: str
    values: Values = {}
    seconds: int | None = None
    is_countdown: bool = False
    harmless: bool = False


class EntryEnded(Event, tag="gone", kw_only=True):
    """The `origin` is withheld while a key in `clouded_by` is secret."""

    name: str
    values: Values = {}
    announce: str = ""
    origin: str = ""


class EncounterEnded(Event, tag="peace", kw_only=True):
    pass


class Retired(Event, tag="retired", kw_only=True):
    pass


class SpellForgotten(Event, tag="forgot", kw_only=True):
    spell: str


class SpellLearnt(Event, tag="learnt", kw_only=True):
    """`was` holds the earlier value of each field that has changed."""

    fields: Values
    was: Values = {}
    does: str = ""


class CastTerms(Event, tag="terms", kw_only=True):
    """The fields that were given for one cast. Players do not get the spell's, which may be its target number."""

    spell_fields: Values = {}
    cast_fields: Values = {}
    forced: bool = False


class NoteAdded(Sentence, tag="noted", kw_only=True):
    pass


class NothingCured(Event, tag="uncured", kw_only=True):
    """A remedy found nothing to cure. If it is clouded, it only seemed so."""


class Notice(Event, tag="notice", kw_only=True):
    """Something that the GM should know, and that is no part of the story."""

    about: Literal[
        "rule failed",
        "misfit",
        "cannot be hidden",
        "gave way",
        "size unknown",
        "roll ahead",
        "unknown stat",
        "idle save",
        "foes left",
        "no sleep",
        "not listed",
        "calendar differs",
        "whole score",
        "no spell",
    ]
    subject: str
    detail: str = ""


AnyEvent = (
    OldLine
    | Said
    | Answered
    | RowHit
    | EffectTicked
    | ReminderDue
    | Warned
    | LeftOut
    | Rolled
    | StatChanged
    | Rested
    | EffectStarted
    | EffectEnded
    | Cue
    | RoundBegan
    | SpellLanded
    | StrangerNamed
    | ByHand
    | Blow
    | CastEnded
    | CastOdds
    | Rerolled
    | Differs
    | EntryPlaced
    | EntryEnded
    | EncounterEnded
    | Retired
    | SpellForgotten
    | SpellLearnt
    | CastTerms
    | NoteAdded
    | NothingCured
    | Notice
)
