"""A mage's list of spells."""

from collections.abc import Mapping
from functools import partial
from typing import Annotated, Any, Self

from msgspec.structs import replace

from tracker.actions.action import Action, NothingToDo
from tracker.actions.parameters import Known, Pairs, Parameter, never, slots_of
from tracker.actions.targets import ANY_SPELL, MageRef, SpellRef, spell_if_learnt
from tracker.actions.transaction import Transaction
from tracker.actions.typed import typed_details, unclear
from tracker.base import limits
from tracker.base.errors import Refused, nearest
from tracker.base.text import clean_name, clean_text, find_id, fold, listed, match_id
from tracker.engine.journal.events import Headline, Notice, SpellLearnt
from tracker.engine.state import Mage, Spell, Values
from tracker.engine.stats import fields, misfits, ready_spells, spell_details, worked_out
from tracker.engine.stats.blockers import find_spell
from tracker.rules.lengths import units_of
from tracker.rules.schema import Field, Ruleset
from tracker.rules.spells import NO_DETAILS, SpellDetails
from tracker.views.forms import field_views, first_field_views, readable
from tracker.views.reader import CampaignReader, Ref
from tracker.views.records import FieldView


def teach(
    tx: Transaction,
    mage: Mage,
    ref: Ref,
    typed: Mapping[str, str],
    specs: Mapping[str, Field],
    model: Spell | None = None,
) -> Spell:
    """Adds the spell if it is new, and sets its fields. An empty value brings back a field's default.

    With a `model`, such as a listed spell, it starts afresh from that.
    """
    if isinstance(ref, int) or (find_spell(mage, ref) and not tx.keeps_recorded_name(ref, mage.spells.values())):
        spell = tx.spell(mage, ref)
    elif len(mage.spells) >= limits.SPELLS_PER_MAGE:
        raise Refused(f"A mage can know {limits.SPELLS_PER_MAGE:,} spells at most. Remove one first.")
    else:
        spell = Spell(tx.ledger.uids.new(f"spell of {mage.uid}"), clean_name(ref, "A spell's name"))
    scope = tx.ledger.scopes.of(mage)
    spell = ready_spells.corrected(spell, scope.rules)
    if model:
        spell = replace(spell, fields=dict(model.fields), does=model.does, source=model.source)
    given = {}
    for word, text in typed.items():
        key = match_id(word, specs, f"A spell in {scope.rules.name} has no field")
        spell.fields.pop(key, None)
        if text.strip():
            given[key] = fields.parse_value(key, specs[key], text)
    fields.complete(specs, scope.with_values(misfits.fitting(specs, spell.fields) | given))
    spell.fields |= given
    mage.spells[spell.uid] = ready_spells.with_changes_noted(spell, scope.rules)
    return mage.spells[spell.uid]


def _learnt(reader: CampaignReader, known: Known) -> Spell:
    """The spell that the form is for. A new one is blank, and has no uid or name."""
    blank = Spell(0, "")
    if "spell" not in known:
        return blank
    spell = spell_if_learnt(reader, known, known["spell"]) or blank
    return ready_spells.corrected(spell, reader.rules(reader.mage(known["mage"]).ruleset))


def _spell_name(reader: CampaignReader, known: Known) -> str:
    return _learnt(reader, known).name


def _is_learnt(reader: CampaignReader, known: Known) -> bool:
    return bool(_learnt(reader, known).uid)


def _spell_fields(reader: CampaignReader, known: Known, typed: Pairs) -> list[FieldView]:
    scope = reader.scope(reader.caster(known["mage"]))
    specs = scope.rules.spell
    scope = scope.with_values(readable(specs, typed))
    if _is_learnt(reader, known):
        return field_views(specs, scope, _learnt(reader, known).fields)
    return first_field_views(specs, scope)


def _current(detail: str, reader: CampaignReader, known: Known) -> str:
    """One of the spell's details, as a form shows it."""
    match getattr(_learnt(reader, known).does, detail):
        case None:
            return ""
        case True:
            return "yes"
        case False:
            return "no"
        case dict(changes):
            return "; ".join(f"{key}={change}" for key, change in changes.items())
        case tuple(keys):
            return "; ".join(keys)
        case value:
            return str(value)


def _cures(reader: CampaignReader, known: Known) -> str:
    """A new spell that has the name of a remedy is proposed as that remedy."""
    if _is_learnt(reader, known):
        return _learnt(reader, known).does.cures
    return typed_details.remedy_called(str(known.get("spell", "")), map(reader.rules, reader.rulesets_in_play()))


def _amount_advice(detail: str, lead: str, reader: CampaignReader, known: Known) -> str:
    examples = reader.rules(reader.mage(known["mage"]).ruleset).casting.examples
    if not examples.amount:
        return ""
    amount = examples.amount
    if detail == "heals" and examples.healing:
        amount = examples.healing
    return f"{lead}, such as {amount}. {examples.about}".strip()


def _gives_advice(reader: CampaignReader, known: Known) -> str:
    example = typed_details.gives_example(reader.rules(reader.mage(known["mage"]).ruleset))
    return f"A stat that it changes while it runs, such as {example}."


def _amount(detail: str, lead: str, example: str) -> Parameter:
    """The parameter for what a spell harms or heals. Its help is the `lead` and an example, the ruleset's in a form."""
    current, advice = partial(_current, detail), partial(_amount_advice, detail, lead)
    label, about = detail.capitalize(), f"{lead}, such as {example}."
    return Parameter(label, about, detail, "AMOUNT", current=current, advice=advice, check=unclear.check_amount)


def _detail(detail: str, label: str, about: str, metavar: str = "", after: str = "") -> Parameter:
    """The parameter for what few spells do. A form shows it once it is set, or the one that it comes `after` is."""
    option, current = detail.replace("_", "-"), partial(_current, detail)
    return Parameter(label, about, option, metavar, current=current, folded=True, after=after)


_NEW_NAME = Parameter("Name", "Give the spell a new name.", "as", "NAME", current=_spell_name, shown=_is_learnt)
_LENGTH_HELP = "How long it keeps running: 5 rounds, 1d4 minutes, encounter, or held until it is ended."
_LASTS = Parameter(
    "Runs for", _LENGTH_HELP, "for", "LENGTH", current=partial(_current, "lasts"), check=unclear.check_span
)
_GIVES = Parameter(
    "Gives",
    "A stat that it changes while it runs, such as toughness=+2.",
    option="gives",
    metavar="STAT=CHANGE",
    current=partial(_current, "gives"),
    advice=_gives_advice,
    check=unclear.check_gives,
    whole_list=True,
)
_UPKEEP_HELP = "What it costs to renew each time that it runs out. To pay each round, let it run for 1 round."
_UPKEEP = Parameter("Upkeep", _UPKEEP_HELP, "upkeep", "N", current=partial(_current, "upkeep"))
_SAVE = Parameter("Allows a save", "Each target may save.", "save", current=partial(_current, "can_be_resisted"))
_SAVE_WITH = _detail("save_with", "Save with", "What is rolled to save, such as dex.", "STAT", "save")
_ON_SAVE = _detail("on_save", "On a save", "What a target who saves still gets: half, or none.", "half|none", "save")
_SAVE_ENDS = _detail("save_ends", "A save ends it", "Its bearer tries again each round.", after="save")
_TARGETS = _detail("targets", "Most targets", "The most targets that it can have.", "N")
_PARTS = _detail("parts", "Parts", "How many darts or rays it has. Each is rolled and lands by itself.", "N", "harms")
_ATTACK = _detail("attack", "Must hit", "It must hit each target.", after="harms")
_LINGERS = _detail("lingers", "Lingers", "It is an area or a conjured thing, which can land again.")
_INFLICTS = Parameter(
    "Inflicts",
    "An effect that it puts on each target: one of the game's, or any name, such as Entangled.",
    "inflicts",
    "EFFECT",
    current=partial(_current, "inflicts"),
    whole_list=True,
)
_WARDS = replace(_amount("wards", "The temporary points that it gives", "1d4 + 4"), folded=True)
_CURES = Parameter(
    "Works as", "A remedy whose effects it ends, such as Remove curse.", "cures", "REMEDY", current=_cures
)
_TEXT = Parameter("Description", "A line about it.", "text", current=partial(_current, "text"))
_SOURCE = Parameter("From", "Start from this spell of the ruleset's list.", "from", "SPELL", shown=never)
_ABOUT_THE_SPELL = ("mage", "spell", "source", "new_name", "fields", "text")  # any other parameter says what it does


class Learn(Action, frozen=True, kw_only=True):
    """Add, edit or relearn a spell, and say what it does.

    A new spell that the ruleset lists needs only its name. If you give its level or say what it does, it is your own.

    What is left out stays, and an empty value clears it. An amount or a length may use dice, the caster's stats, the
    spell's and the cast's fields, and the ruleset's formulas of these.
    """

    command = "learn"
    example = "learn Ila Fireball kind=arcane rank=4 chance=60 --harms 3d6+rank --save"
    title = "Learn a spell"

    mage: MageRef
    spell: Annotated[Ref, Parameter("Name", metavar="SPELL", target=ANY_SPELL)]
    source: Annotated[str | None, _SOURCE] = None
    new_name: Annotated[str | None, _NEW_NAME] = None
    fields: Annotated[Pairs, Parameter("Fields", metavar="FIELD=V", fields=_spell_fields)] = {}
    harms: Annotated[str | None, _amount("harms", "Its damage", "2d6 + 1")] = None
    heals: Annotated[str | None, _amount("heals", "What it heals", "1d8")] = None
    lasts: Annotated[str | None, _LASTS] = None
    gives: Annotated[tuple[str, ...], _GIVES] = ()
    inflicts: Annotated[tuple[str, ...], _INFLICTS] = ()
    upkeep: Annotated[str | None, _UPKEEP] = None
    save: Annotated[bool | None, _SAVE] = None
    save_with: Annotated[str | None, _SAVE_WITH] = None
    on_save: Annotated[str | None, _ON_SAVE] = None
    cures: Annotated[str | None, _CURES] = None
    text: Annotated[str | None, _TEXT] = None
    save_ends: Annotated[bool | None, _SAVE_ENDS] = None
    attack: Annotated[bool | None, _ATTACK] = None
    targets: Annotated[str | None, _TARGETS] = None
    parts: Annotated[str | None, _PARTS] = None
    wards: Annotated[str | None, _WARDS] = None
    lingers: Annotated[bool | None, _LINGERS] = None

    def completed(self, reader: CampaignReader) -> Self:
        """Settles whether it starts from the list, so that a step which is played again keeps its meaning."""
        rules = reader.rules(reader.caster(self.mage).ruleset)
        if self.source is not None:
            return replace(self, source=ready_spells.match(rules, self.source))
        if isinstance(self.spell, int) or self._is_the_users_own(rules):
            return self
        name = ready_spells.find(rules, self.spell)
        if name is None:
            return self
        return replace(self, spell=name, source=name)

    def _is_the_users_own(self, rules: Ruleset) -> bool:
        flags = [slot for slot in slots_of(Learn) if slot.name not in _ABOUT_THE_SPELL]
        says_what_it_does = any(getattr(self, slot.name) != slot.default for slot in flags)
        return says_what_it_does or any(find_id(word, rules.ordering_fields) for word in self.fields)

    def apply(self, tx: Transaction) -> Headline:
        mage = tx.caster(self.mage)
        rules = tx.rules(mage.ruleset)
        learnt = spell_if_learnt(tx, {"mage": mage.uid}, self.spell)
        old = _values(tx, mage, ready_spells.corrected(learnt, rules)) if learnt else {}
        model = None
        if self.source is not None:
            model = ready_spells.as_listed(rules, ready_spells.match(rules, self.source))
        spell = teach(tx, mage, self.spell, self.fields, rules.spell, model)
        if learnt is None:
            verb = "learns"
        elif spell.forgotten:
            verb = "relearns"
        else:
            verb = "revises"
        spell.forgotten = False
        if self.new_name is not None:
            _rename(tx, mage, spell, self.new_name)
        spell.does = self._details(tx, mage, spell)
        mage.spells[spell.uid] = ready_spells.with_changes_noted(spell, rules)
        _tell_what_is_learnt(tx, mage, spell, old)
        if learnt is None:
            _warn_if_blank(tx, mage, spell)
        if spell.does.save and not spell.does.acts:
            tx.ledger.journal.record(Notice(about="idle save", subject=spell.name), mage)
        return tx.sheet_headline(f"{mage.name} {verb} {spell.name}", mage)

    def _details(self, tx: Transaction, mage: Mage, spell: Spell) -> SpellDetails:
        """What the spell now does. It is refused if that cannot be played with the spell's fields."""
        rules = tx.rules(mage.ruleset)
        new: dict[str, Any] = {}
        if self.text is not None:
            new["text"] = clean_text(self.text, "The description")
        for detail in ("harms", "heals", "wards", "targets", "parts"):
            if getattr(self, detail) is not None:
                new[detail] = spell_details.amount_from(getattr(self, detail))
        for detail in ("save_ends", "attack", "lingers"):
            if getattr(self, detail) is not None:
                new[detail] = getattr(self, detail)
        if self.cures is not None:
            new["cures"] = typed_details.remedy(tx, mage, self.cures)
        if self.lasts is not None:
            new["lasts"] = spell_details.length_from(self.lasts, units_of(rules.units))
        new["gives"] = typed_details.changes(tx, mage, spell.does.gives, self.gives)
        if self.inflicts:
            new["inflicts"] = typed_details.effects(tx, mage, self.inflicts)
        if self.save_with is not None:
            new["save_with"] = typed_details.save_stat(tx, mage, self.save_with)
        if self.on_save is not None:
            new["on_save"] = typed_details.on_save(self.on_save)
        if self.upkeep is not None:
            new["upkeep"] = typed_details.upkeep(self.upkeep)
        does = _with_save(spell.does, replace(spell.does, **new), self.save)
        spell_details.check(does, tx.scope_for_checks(mage).with_values(misfits.fitting(rules.spell, spell.fields)))
        return NO_DETAILS if does == NO_DETAILS else does


def _with_save(old: SpellDetails, new: SpellDetails, save: bool | None) -> SpellDetails:
    """With the save goes what the spell said of it before. To say what a save does is enough to give it one."""
    if save is False and (new.save_with, new.on_save) == (old.save_with, old.on_save):
        return replace(new, save=False, save_with="", on_save="")
    if save is None or new.names_its_save:
        return new
    return replace(new, save=save)


def _tell_what_is_learnt(tx: Transaction, mage: Mage, spell: Spell, old: Values) -> None:
    """Tells the fields that differ from the `old` ones, or else all that are set; and what the spell does."""
    rules, new = tx.rules(mage.ruleset), _values(tx, mage, spell)
    # The players may read this entry, so no secret goes into its numbers.
    as_seen = tx.ledger.scopes.as_seen(tx.ledger.scopes.of(mage)).with_values(
        misfits.fitting(rules.spell, spell.fields)
    )
    does = spell_details.summary(worked_out.details(spell.does, as_seen), rules)
    was = {key: value for key, value in old.items() if new[key] != value}
    told = {key: new[key] for key in was} or dict(spell.fields)
    if told or does:
        told, was = fields.in_words(rules.spell, told), fields.in_words(rules.spell, was)
        tx.ledger.journal.record(SpellLearnt(fields=told, was=was, does=does), mage)
    for key, modifier in spell_details.modifiers_passed_over(spell.does, rules).items():
        label = fields.label(key, rules.stats[key])
        tx.ledger.journal.record(Notice(about="whole score", subject=label, detail=modifier), mage)


def _warn_if_blank(tx: Transaction, mage: Mage, spell: Spell) -> None:
    """Where a ruleset lists spells, one that is learnt by name is expected to come with what it does."""
    rules = tx.rules(mage.ruleset)
    if rules.spells and not (spell.source or spell.does.acts or ready_spells.find(rules, spell.name)):
        near = nearest(spell.name, rules.spells)
        advice = f" Did you mean {near}?" if near else ""
        tx.ledger.journal.record(Notice(about="not listed", subject=spell.name, detail=advice), mage)


def _values(tx: Transaction, mage: Mage, spell: Spell) -> Values:
    """Every field of the spell. Defaults are as the players know them, since the journal tells of them."""
    scope = tx.ledger.scopes.as_seen(tx.ledger.scopes.of(mage))
    own = scope.with_values(misfits.fitting(scope.rules.spell, spell.fields))
    return {key: own.plain(key) for key in scope.rules.spell}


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
        return tx.sheet_headline(f"{mage.name} relearns {listed([spell.name for spell in forgotten])}", mage)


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
