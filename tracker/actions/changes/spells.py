"""A mage's list of spells."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Annotated, Self

from msgspec.structs import replace

from tracker.actions.action import Action, NothingToDo
from tracker.actions.parameters import Known, Pairs, Parameter
from tracker.actions.rulesets import ruleset_files
from tracker.actions.targets import ANY_SPELL, MageRef, SpellRef, spell_if_listed
from tracker.actions.transaction import Transaction
from tracker.actions.typed import unclear
from tracker.base import limits
from tracker.base.errors import Refused, nearest, quoted
from tracker.base.text import clean_name, clean_text, find_id, fold, is_spelt_alike, match_id, whole_number
from tracker.dice.two_readings import refuse_a_range, refuse_two_readings
from tracker.engine.journal.events import Headline, Notice, SpellLearnt
from tracker.engine.state import NO_DETAILS, Mage, Spell, SpellDetails, Values
from tracker.engine.stats import fields, misfits, spell_details
from tracker.engine.stats.blockers import find_spell
from tracker.rules.lengths import units_of
from tracker.rules.schema import Field, Ruleset, Stat
from tracker.views.forms import field_views, readable
from tracker.views.reader import CampaignReader, Ref
from tracker.views.records import FieldView


def teach(tx: Transaction, mage: Mage, ref: Ref, typed: Mapping[str, str], specs: Mapping[str, Field]) -> Spell:
    """Adds the spell if it is new, and sets its fields. An empty value brings back a field's default."""
    if isinstance(ref, int) or _is_known(tx, mage, ref):
        spell = tx.spell(mage, ref)
    elif len(mage.spells) >= limits.SPELLS_PER_MAGE:
        raise Refused(f"A mage can know {limits.SPELLS_PER_MAGE:,} spells at most. Remove one first.")
    else:
        spell = Spell(tx.ledger.uids.new(f"spell of {mage.uid}"), clean_name(ref, "A spell's name"))
    scope = tx.ledger.scopes.of(mage)
    given = {}
    for word, text in typed.items():
        key = match_id(word, specs, f"A {scope.rules.name} spell has no field")
        spell.fields.pop(key, None)
        if text.strip():
            given[key] = fields.parse_value(key, specs[key], text)
    fields.complete(specs, scope.with_values(misfits.fitting(specs, spell.fields) | given))
    spell.fields |= given
    mage.spells[spell.uid] = spell
    return spell


def _is_known(tx: Transaction, mage: Mage, name: str) -> bool:
    """A step of an older release may have added a spell whose name only looks like another's."""
    spell = find_spell(mage, name)
    if spell and tx.ledger.people.is_played_again:
        return is_spelt_alike(spell.name, name)
    return spell is not None


def _listed(reader: CampaignReader, known: Known) -> Spell | None:
    return spell_if_listed(reader, known, known["spell"]) if "spell" in known else None


def _spell_name(reader: CampaignReader, known: Known) -> str:
    spell = _listed(reader, known)
    return spell.name if spell else ""


def _spell_fields(reader: CampaignReader, known: Known, typed: Pairs) -> list[FieldView]:
    scope, spell = reader.scope(reader.caster(known["mage"])), _listed(reader, known)
    specs = scope.rules.spell
    return field_views(specs, scope.with_values(readable(specs, typed)), spell.fields if spell else {})


def _detail(name: str) -> Callable[[CampaignReader, Known], str]:
    """Gives one detail of the spell as a form shows it."""

    def current(reader: CampaignReader, known: Known) -> str:
        spell = _listed(reader, known)
        value = getattr(spell.does if spell else NO_DETAILS, name)
        if isinstance(value, bool):
            return "yes" if value else "no"
        return "" if value is None else str(value)

    return current


def _gives(reader: CampaignReader, known: Known) -> str:
    spell = _listed(reader, known)
    return "; ".join(f"{key}={change}" for key, change in spell.does.gives.items()) if spell else ""


def _cures(reader: CampaignReader, known: Known) -> str:
    """A new spell that has the name of a remedy is proposed as that remedy."""
    if spell := _listed(reader, known):
        return spell.does.cures
    return _remedy_called(str(known.get("spell", "")), map(reader.rules, reader.rulesets_in_play()))


def _amount_advice(lead: str) -> Callable[[CampaignReader, Known], str]:
    def advice(reader: CampaignReader, known: Known) -> str:
        examples = reader.rules(reader.mage(known["mage"]).ruleset).casting.examples
        return f"{lead}, such as {examples.amount}. {examples.about}".strip() if examples.amount else ""

    return advice


def _gives_example(rules: Ruleset) -> str:
    numbers = [key for key, stat in rules.stats.items() if not (stat.text or stat.choices)]
    numbers.sort(key=lambda key: rules.stats[key].pool or rules.stats[key].harm)
    gives = rules.casting.examples.gives or dict.fromkeys(numbers[:1], 2)
    return "; ".join(f"{key}={spell_details.signed(str(change))}" for key, change in gives.items()) or "STAT=+2"


def _gives_advice(reader: CampaignReader, known: Known) -> str:
    example = _gives_example(reader.rules(reader.mage(known["mage"]).ruleset))
    return f"A stat that it changes while it runs, such as {example}."


_LENGTH_HELP = "How long it keeps running: 5 rounds, 1d4 minutes, encounter, or held until it is ended."
_GIVES_HELP = "A stat that it changes while it runs, such as toughness=+2."


class Learn(Action, frozen=True, kw_only=True):
    """Add, edit or relearn a spell, and say what it does.

    What is left out stays, and an empty value clears it. An amount or a length may use dice, the caster's stats, the
    spell's and the cast's fields, and the ruleset's formulas of these.
    """

    command = "learn"
    example = "learn Ila Fireball kind=arcane rank=4 chance=60 --harms 3d6+rank --save"
    title = "Learn a spell"

    mage: MageRef
    spell: Annotated[Ref, Parameter("Name", metavar="SPELL", target=ANY_SPELL)]
    new_name: Annotated[
        str | None,
        Parameter(
            "Name",
            "Give the spell a new name.",
            option="as",
            metavar="NAME",
            current=_spell_name,
            shown=lambda reader, known: _listed(reader, known) is not None,
        ),
    ] = None
    fields: Annotated[Pairs, Parameter("Fields", metavar="FIELD=V", fields=_spell_fields)] = {}
    harms: Annotated[
        str | None,
        Parameter(
            "Harms",
            "Its damage, such as 2d6 + 1.",
            "harms",
            "AMOUNT",
            current=_detail("harms"),
            advice=_amount_advice("Its damage"),
        ),
    ] = None
    heals: Annotated[
        str | None,
        Parameter(
            "Heals",
            "What it heals, such as 1d8.",
            "heals",
            "AMOUNT",
            current=_detail("heals"),
            advice=_amount_advice("What it heals"),
        ),
    ] = None
    lasts: Annotated[str | None, Parameter("Runs for", _LENGTH_HELP, "for", "LENGTH", current=_detail("lasts"))] = None
    gives: Annotated[
        tuple[str, ...],
        Parameter("Gives", _GIVES_HELP, "gives", "STAT=CHANGE", current=_gives, advice=_gives_advice, whole_list=True),
    ] = ()
    upkeep: Annotated[
        str | None, Parameter("Upkeep", "What a renewal costs.", "upkeep", "N", current=_detail("upkeep"))
    ] = None
    save: Annotated[
        bool | None, Parameter("Can be resisted", "Each target may resist it.", "save", current=_detail("save"))
    ] = None
    cures: Annotated[
        str | None, Parameter("Works as", "The remedy that it applies.", "cures", "REMEDY", current=_cures)
    ] = None
    text: Annotated[str | None, Parameter("Description", "A line about it.", "text", current=_detail("text"))] = None

    def resolved(self, reader: CampaignReader) -> Self:
        for amount in (self.harms, self.heals, *(change.partition("=")[2] for change in self.gives)):
            refuse_two_readings(amount or "")
            refuse_a_range(amount or "")
        unclear.refuse_minutes_for_months(self.lasts or "")
        return super().resolved(reader)

    def apply(self, tx: Transaction) -> Headline:
        mage = tx.caster(self.mage)
        listed = spell_if_listed(tx, {"mage": mage.uid}, self.spell)
        old = _values(tx, mage, listed) if listed else {}
        spell = teach(tx, mage, self.spell, self.fields, tx.rules(mage.ruleset).spell)
        verb = "relearns" if spell.forgotten else "revises"
        if listed is None:
            verb = "learns"
        spell.forgotten = False
        if self.new_name is not None:
            _rename(tx, mage, spell, self.new_name)
        describe(tx, mage, spell, self._details(tx, mage, spell.does))
        rules = tx.rules(mage.ruleset)
        does = spell_details.summary(spell.does, rules)
        new = _values(tx, mage, spell)
        was = {key: value for key, value in old.items() if new[key] != value}
        told = {key: new[key] for key in was} or dict(spell.fields)
        if told or does:
            told, was = fields.in_words(rules.spell, told), fields.in_words(rules.spell, was)
            tx.ledger.journal.record(SpellLearnt(fields=told, was=was, does=does), mage)
        for key, modifier in spell_details.modifiers_passed_over(spell.does, rules).items():
            label = fields.label(key, rules.stats[key])
            tx.ledger.journal.record(Notice(about="whole score", subject=label, detail=modifier), mage)
        return tx.sheet_headline(f"{mage.name} {verb} {spell.name}", mage)

    def _details(self, tx: Transaction, mage: Mage, old: SpellDetails) -> SpellDetails:
        units = units_of(tx.rules(mage.ruleset).units)
        return SpellDetails(
            text=old.text if self.text is None else clean_text(self.text, "The description"),
            harms=old.harms if self.harms is None else spell_details.amount_from(self.harms),
            heals=old.heals if self.heals is None else spell_details.amount_from(self.heals),
            cures=old.cures if self.cures is None else _remedy(tx, mage, self.cures),
            lasts=old.lasts if self.lasts is None else spell_details.length_from(self.lasts, units),
            gives=_changes(tx, mage, old.gives, self.gives),
            save=old.save if self.save is None else self.save,
            upkeep=old.upkeep if self.upkeep is None else _upkeep(self.upkeep),
        )


def _values(tx: Transaction, mage: Mage, spell: Spell) -> Values:
    """Every field of the spell. Defaults are as the players know them, since the journal tells of them."""
    scope = tx.ledger.scopes.as_seen(tx.ledger.scopes.of(mage))
    own = scope.with_values(misfits.fitting(scope.rules.spell, spell.fields))
    return {key: own.plain(key) for key in scope.rules.spell}


def describe(tx: Transaction, mage: Mage, spell: Spell, does: SpellDetails) -> None:
    """Says what the spell does, if that can be played with the spell's fields."""
    scope = tx.ledger.scopes.of(mage)
    if tx.for_players:
        scope = tx.ledger.scopes.as_seen(scope)  # so that no refusal tells of a secret
    spell_details.check(does, scope.with_values(misfits.fitting(scope.rules.spell, spell.fields)))
    spell.does = NO_DETAILS if does == NO_DETAILS else does


def _upkeep(typed: str) -> int | None:
    if not typed.strip():
        return None
    if (upkeep := whole_number(typed, "The upkeep")) < 0:
        raise Refused("The upkeep cannot be below 0.")
    return upkeep


def _remedy(reader: CampaignReader, mage: Mage, word: str) -> str:
    """A remedy of the caster's ruleset, or else of any other, since the spell may land on anyone."""
    if not word.strip():
        return ""
    if remedy := _remedy_called(word, map(reader.rules, [mage.ruleset, *reader.rulesets_in_play()])):
        return remedy
    usable = [
        reader.library.snapshot(view.id).rules for view in ruleset_files.available(reader.library) if not view.problem
    ]
    known = [remedy for rules in usable for remedy in rules.remedies]
    return _remedy_called(word, usable) or match_id(word, known, "No ruleset has the remedy")


def _remedy_called(word: str, candidates: Iterable[Ruleset]) -> str:
    remedies = ((key, name) for rules in candidates for key, name in rules.remedies.items())
    return next((key for key, name in remedies if find_id(word.strip(), [key, name])), "")


def _changes(tx: Transaction, mage: Mage, old: dict[str, str], typed: tuple[str, ...]) -> dict[str, str]:
    """Each of `typed` is STAT=CHANGE. An empty change takes that stat out, and an empty item all that came before."""
    stats = {key: rule for each in (*tx.rulesets_in_play(), mage.ruleset) for key, rule in tx.rules(each).stats.items()}
    changes = dict(old)
    for text in typed:
        item = re.sub(r"^\s*([-+−]\d+) +(\w[\w /]*)$", r"\2=\1", text)  # as in "+2 toughness"
        found = re.fullmatch(r"([^=+\-−]+?)\s*(?:([+-]?)=|(?=[+\-−]))(.*)", item.strip())
        if not item.strip():
            changes.clear()
        elif not found:
            raise Refused(
                f"{quoted(item)} is not of the form STAT=CHANGE, such as {_gives_example(tx.rules(mage.ruleset))}."
            )
        else:
            key = _stat_called(tx, mage, found[1], stats)
            changes[key] = spell_details.amount_from(f"-({found[3]})" if found[2] == "-" else found[3])
    return {key: change for key, change in changes.items() if change}


def _stat_called(tx: Transaction, mage: Mage, word: str, stats: dict[str, Stat]) -> str:
    labelled = {fields.label(key, rule): key for key, rule in stats.items()}
    key = find_id(word, stats) or labelled.get(find_id(word, labelled) or "")
    if key is None:
        key = fold(clean_name(word, "A stat")).replace(" ", "_")
        advice = f' Did you mean "{near}"?' if (near := nearest(word, stats)) else ""
        tx.ledger.journal.record(Notice(about="unknown stat", subject=key, detail=advice), mage)
    elif stats[key].text or any(isinstance(choice, str) for choice in stats[key].choices):
        raise Refused(f"{key} is not a number, so a spell cannot change it.")
    return key


def _rename(tx: Transaction, mage: Mage, spell: Spell, name: str) -> None:
    name = clean_name(name, "A spell's name")
    if find_spell(mage, name) not in (None, spell):
        raise Refused(f"{mage.name} already has a spell called {name}. Choose another name.")
    for effect in mage.effects.values():
        if fold(effect.spell) == fold(spell.name):
            effect.spell = name
    for _, effect in tx.state.kept_by(mage.uid):
        if fold(effect.rule.name) == fold(spell.name):
            effect.rule = replace(effect.rule, name=name)
    spell.name = name


class Forget(Action, frozen=True, kw_only=True):
    """Mark a spell as forgotten, until it is learnt again."""

    command = "forget"
    example = "forget Ila Bolt"
    title = "Mark a spell as forgotten"

    mage: MageRef
    spell: SpellRef

    def apply(self, tx: Transaction) -> Headline:
        mage = tx.mage(self.mage)
        spell = tx.spell(mage, self.spell)
        spell.forgotten = True
        return tx.sheet_headline(f"{mage.name} forgets {spell.name}", mage)


class Relearn(Action, frozen=True, kw_only=True):
    """Relearn every spell that a mage has forgotten."""

    command = "relearn"
    example = "relearn Ila"
    title = "Relearn all forgotten spells"

    mage: MageRef

    def apply(self, tx: Transaction) -> Headline:
        mage = tx.caster(self.mage)
        forgotten = [spell for spell in mage.spells.values() if spell.forgotten]
        if not forgotten:
            raise NothingToDo(f"{mage.name} has forgotten no spell")
        for spell in forgotten:
            spell.forgotten = False
        return tx.sheet_headline(f"{mage.name} relearns {', '.join(spell.name for spell in forgotten)}", mage)


class Unlearn(Action, frozen=True, kw_only=True):
    """Take a spell off a mage's list."""

    command = "unlearn"
    example = "unlearn Ila Bolt"
    title = "Take a spell off the list"

    mage: MageRef
    spell: SpellRef

    def apply(self, tx: Transaction) -> Headline:
        mage = tx.mage(self.mage)
        spell = mage.spells.pop(tx.spell(mage, self.spell).uid)
        return tx.sheet_headline(f"{spell.name} is taken off {mage.name}'s list", mage)
