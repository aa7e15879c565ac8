"""World entries, by the GM's own hand."""

from typing import Annotated, NamedTuple

from tracker.actions.action import Action
from tracker.actions.parameters import Known, Pairs, Parameter, secret_flag
from tracker.actions.targets import Description, EntryRef
from tracker.actions.transaction import Transaction
from tracker.actions.typed import stats, typed_spans, unclear
from tracker.base.errors import Refused
from tracker.base.grammar import agreeing, how_long
from tracker.base.spans import span_short
from tracker.base.text import clean_name, clean_text, find_id, id_for, match_id
from tracker.engine import secrecy
from tracker.engine.expressions.scope import Scope
from tracker.engine.journal import wording
from tracker.engine.journal.events import GM_ONLY, Headline
from tracker.engine.journal.recorder import mentions_in
from tracker.engine.play import spell_state, world
from tracker.engine.play.figures import openly
from tracker.engine.play.narrator import Narrator
from tracker.engine.state import Mage, WorldEntry
from tracker.engine.stats import fields
from tracker.engine.time import waits
from tracker.rules.lengths import UNTIL_WORDS
from tracker.rules.schema import Field, WorldRule
from tracker.views.forms import field_views
from tracker.views.guard import offered
from tracker.views.reader import CampaignReader
from tracker.views.records import Choice, FieldView

_LASTS_HELP = "A span such as 3d, if it ends by itself."
_LEFT_HELP = "A span such as 3d; empty for no end."
_PLACE = "place"


@offered
def entry_kinds(reader: CampaignReader) -> list[Choice]:
    """The kinds of world entry that the rulesets in play have."""
    rules: dict[str, WorldRule] = {}
    for ruleset in reader.rulesets_in_play():
        rules |= reader.rules(ruleset).world
    return [Choice(key, wording.name_of(key, rule)) for key, rule in rules.items()]


class _Kind(NamedTuple):
    """A kind of world entry. One of the GM's own has no `ruleset`, and a blank rule."""

    ruleset: str
    id: str
    rule: WorldRule

    def scope(self, reader: CampaignReader) -> Scope:
        if not self.ruleset:
            return typed_spans.nobody(reader.visible)
        return Scope(reader.visible, reader.rules(self.ruleset), Mage(0, "", self.ruleset))


def _kind_called(reader: CampaignReader, name: str) -> _Kind:
    for ruleset in reader.rulesets_in_play():
        rules = reader.rules(ruleset).world
        key = find_id(name, rules)
        if key:
            return _Kind(ruleset, key, rules[key])
    return _Kind("", id_for(name), WorldRule(name=name))


def _value_fields(reader: CampaignReader, known: Known, typed: Pairs) -> list[FieldView]:
    kind = _kind_called(reader, known.get("name", ""))
    return field_views(kind.rule.values, kind.scope(reader), {})


def _is_of_a_ruleset(reader: CampaignReader, known: Known) -> bool:
    return bool(_kind_called(reader, known.get("name", "")).ruleset)


def _is_open_by_rule(reader: CampaignReader, known: Known) -> bool:
    return not (reader.is_wizard or _kind_called(reader, known.get("name", "")).rule.secret)


def _seconds(tx: Transaction, entry: WorldEntry, typed: str) -> int | None:
    """The length that was typed for an entry, with its dice rolled. None is no end."""
    if not typed.strip():
        return None
    length = waits.read_wait(typed, tx.state, typed_spans.units_in_play(tx, typed))
    if length.until:
        return world.seconds_for(typed_spans.nobody(tx.state), UNTIL_WORDS[length.until])
    with tx.ledger.journal.caused_by(entry):
        return typed_spans.seconds_from_now(typed_spans.narrator_for_all(tx), length, how_long(entry.name))


class AddEntry(Action, frozen=True, kw_only=True):
    """Add an entry of your own, or one of a ruleset by its id."""

    command = "world add"
    example = 'world add "Cursed well" --text "The water whispers."'
    title = "Add a world entry"
    rolls = True

    name: Annotated[str, Parameter("Name", metavar="TITLE")]
    called: Annotated[str, Parameter("Called", "A name of its own.", "name", "NAME", shown=_is_of_a_ruleset)] = ""
    values: Annotated[Pairs, Parameter("Values", metavar="VALUE=V", fields=_value_fields)] = {}
    text: Description = ""
    left: Annotated[str, Parameter("Lasts", _LASTS_HELP, "for", "SPAN", check=unclear.check_wait)] = ""
    secret: Annotated[bool, secret_flag(shown=_is_open_by_rule)] = False

    def apply(self, tx: Transaction) -> Headline:
        name, ledger = clean_name(self.name, "A world entry's name"), tx.ledger
        ruleset, key, rule = _kind_called(tx, name)
        given = fields.parse_values(rule.values, self.values, f"{name} has no value")
        ledger.people.note_names_in(*given.values())
        entry = world.new_entry(ledger, key, rule, self.secret)
        if self.called.strip():
            entry.name = clean_name(self.called, "A world entry's name")
        seconds = _seconds(tx, entry, self.left)
        if ruleset:
            scope = ledger.scopes.of(Mage(0, "", ruleset))
            for value_key, value in given.items():
                fields.check_value(value_key, rule.values[value_key], value, scope.with_values(given))
            with ledger.journal.caused_by(entry):
                narrator = Narrator(ledger, scope)
                if self.left:
                    world.roll_size(narrator, entry, rule, openly(given), None)
                else:
                    seconds = world.roll_size(narrator, entry, rule, openly(given), rule.lasts)
                spell_state.tell_of_defaults(narrator)
        entry.text = clean_text(self.text) or entry.text
        world.place(ledger, entry, seconds, rule.harmless)
        return tx.headline(f"{agreeing(entry.name, 'enters', 'enter')} the world", about=entry)


def _editable(reader: CampaignReader, entry: WorldEntry) -> tuple[dict[str, Field], Scope]:
    """The entry's values: its rule's if a ruleset in play has it, any others that it holds, and always a place."""
    kind = _kind_called(reader, entry.id)
    specs = {key: Field(text=isinstance(value, str)) for key, value in entry.values.items()}
    specs |= kind.rule.values
    specs.setdefault(_PLACE, Field(text=True))
    return specs, kind.scope(reader)


def seen_entry(reader: CampaignReader, known: Known) -> WorldEntry:
    return reader.visible.world[reader.entry(known["entry"]).uid]


def _present_values(reader: CampaignReader, known: Known, typed: Pairs) -> list[FieldView]:
    entry = seen_entry(reader, known)
    return field_views(*_editable(reader, entry), entry.values)


def _time_left(reader: CampaignReader, known: Known) -> str:
    ends = seen_entry(reader, known).ends
    if ends is None:
        return ""
    return span_short(ends - reader.visible.now)


def _rename(tx: Transaction, entry: WorldEntry, name: str, in_secret: bool) -> None:
    secrecy.note_renaming(tx.state, entry.uid, entry.name, name, in_secret)
    if in_secret and not _kind_called(tx, entry.id).ruleset:
        entry.id_seen = id_for(name)
    entry.name = name


class EditEntry(Action, frozen=True, kw_only=True):
    """Name an entry, or change its values, its text or its time left. count-=2 changes a number."""

    command = "world edit"
    example = 'world edit monster place="the mill" --name "Salt Crab"'
    title = "Name or edit a world entry"
    rolls = True

    entry: EntryRef
    name: Annotated[
        str | None, Parameter("Name", "What it is called.", "name", current=lambda *given: seen_entry(*given).name)
    ] = None
    values: Annotated[Pairs, Parameter("Values", metavar="VALUE=V", fields=_present_values, relative=True)] = {}
    text: Annotated[
        str | None, Parameter("Text", "A line about it.", "text", current=lambda *given: seen_entry(*given).text)
    ] = None
    left: Annotated[
        str | None, Parameter("Time left", _LEFT_HELP, "for", "SPAN", current=_time_left, check=unclear.check_wait)
    ] = None

    def apply(self, tx: Transaction) -> Headline:
        entry = tx.entry(self.entry)
        if (self.name, self.text, self.left) == (None, None, None) and not self.values:
            raise Refused("Say what to change: its name, a value, its text or its time left.")
        old_name, in_secret = wording.entry_name(entry), secrecy.is_secret_entry(tx.state, entry)
        if self.name is not None:
            _rename(tx, entry, clean_name(self.name, "A world entry's name"), in_secret)
        self._set_values(tx, entry)
        if self.text is not None:
            entry.text = clean_text(self.text)
            entry.guises.pop("text", None)
        if self.left is not None:
            self._set_end(tx, entry, self.left)
        entry.mentions = mentions_in([entry.text, entry.values], entry.mentions | tx.ledger.journal.mentions)
        tx.ledger.journal.mentions |= entry.mentions
        new_name = wording.entry_name(entry)
        headline = Headline(text=agreeing(old_name, "is edited", "are edited"))
        if new_name != old_name:
            headline.text = f"{agreeing(old_name, 'is', 'are')} now {new_name}"
        if in_secret:
            headline.causes = [GM_ONLY]  # revealing it must not tell what it was before
        return tx.stamped(headline, about=entry)

    def _set_values(self, tx: Transaction, entry: WorldEntry) -> None:
        specs, scope = _editable(tx, entry)
        tx.ledger.journal.mentions |= entry.mentions
        for word, text in self.values.items():
            name, sign = stats.split_sign(word)
            key = match_id(name, specs, f"{entry.name} has no value")
            value, old = fields.parse_value(key, specs[key], text), entry.values.get(key, 0)
            if not sign:
                entry.guises.pop(f"values.{key}", None)
            elif isinstance(value, int) and isinstance(old, int):
                value = old + sign * value
            else:
                raise Refused(f"{key} is not a number. Set it with {key}=VALUE.")
            fields.check_value(key, specs[key], value, scope.with_values(entry.values))
            tx.ledger.people.note_names_in(value)
            entry.values = {name: each for name, each in (entry.values | {key: value}).items() if each != ""}

    def _set_end(self, tx: Transaction, entry: WorldEntry, typed: str) -> None:
        seconds = _seconds(tx, entry, typed)
        if seconds == 0:
            raise Refused("The time left must be more than none. To take an entry away now, resolve it.")
        entry.ends = None if seconds is None else tx.state.now + seconds
        entry.guises.pop("length", None)


class ResolveEntry(Action, frozen=True, kw_only=True):
    """Take an entry off the screen, and keep it in the record."""

    command = "world resolve"
    example = "world resolve monster"
    title = "Mark a world entry as resolved"

    entry: EntryRef

    def apply(self, tx: Transaction) -> Headline:
        entry = tx.entry(self.entry)
        entry.resolved = True
        return tx.headline(agreeing(wording.entry_name(entry), "is resolved", "are resolved"), about=entry)
