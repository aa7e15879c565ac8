"""The spells that a ruleset lists, and how a learnt one follows its list.

A learnt spell is saved whole, so it outlives its list. While the list has its `source`, it is read from there, except
in the parts that are `changed`.
"""

from typing import Any

from msgspec.structs import asdict, replace

from tracker.base.errors import Refused, quoted, suggestion
from tracker.base.text import find_named, id_form
from tracker.engine.state import Effect, Mage, Spell
from tracker.rules.remembered import per_ruleset
from tracker.rules.schema import ReadySpell, Ruleset
from tracker.rules.spells import NO_DETAILS, SpellDetails

_FIELD = "fields."  # begins the name of a part that is a field. Any other part is one of the details


def name_form(name: str) -> str:
    """The form in which listed names are compared. People leave out an apostrophe, or type another."""
    return id_form(name).replace("’", "").replace("'", "")


@per_ruleset
def _names(rules: Ruleset) -> dict[str, str]:
    return {name_form(name): name for name in rules.spells}


def find(rules: Ruleset, typed: str) -> str | None:
    """The name under which the ruleset lists this spell, if it does."""
    if typed in rules.spells:
        return typed
    return _names(rules).get(name_form(typed))


def match(rules: Ruleset, typed: str) -> str:
    """As `find`, but refuses a name that is not listed."""
    name = find(rules, typed)
    if name is None:
        advice = suggestion(typed, rules.spells) if rules.spells else " It lists none."
        raise Refused(f"{rules.name} lists no spell {quoted(typed)}.{advice}")
    return name


def behind(running: Effect, caster: Mage, rules: Ruleset) -> ReadySpell | None:
    """The listed spell that this running one was cast from."""
    learnt = find_named(running.rule.name, caster.spells.values())
    return rules.spells.get(learnt.source if learnt else running.rule.name)


def details_of(ready: ReadySpell) -> SpellDetails:
    text = ready.text
    if ready.left:
        text += f" Left to the table: {ready.left}"
    does = SpellDetails(
        text=text.strip(),
        harms=str(ready.harms),
        heals=str(ready.heals),
        cures=ready.cures,
        lasts=ready.for_,
        gives={key: str(change) for key, change in ready.gives.items()},
        save=ready.save,
        upkeep=ready.upkeep,
        targets=str(ready.targets),
        parts=str(ready.parts),
        attack=ready.attack,
        save_with=ready.save_with,
        on_save=ready.on_save or "",
        save_ends=ready.save_ends,
        inflicts=ready.effects,
        wards=str(ready.wards),
        lingers=ready.lingers,
    )
    return NO_DETAILS if does == NO_DETAILS else does


def as_listed(rules: Ruleset, name: str) -> Spell:
    """The listed spell, which is nobody's yet, and so has no uid."""
    ready = rules.spells[name]
    return Spell(0, name, dict(ready.fields), does=details_of(ready), source=name)


def corrected(spell: Spell, rules: Ruleset) -> Spell:
    """The spell as it is to be played and shown now."""
    if spell.source not in rules.spells:
        return spell
    listed = as_listed(rules, spell.source)
    own_details = {}
    for part in spell.changed:
        key = part.removeprefix(_FIELD)
        if part in SpellDetails.__struct_fields__:
            own_details[part] = getattr(spell.does, part)
        elif key in spell.fields:
            listed.fields[key] = spell.fields[key]
        else:
            listed.fields.pop(key, None)
    if own_details:
        listed.does = replace(listed.does, **own_details)
    return replace(spell, fields=listed.fields, does=listed.does)


def with_changes_noted(spell: Spell, rules: Ruleset) -> Spell:
    """For a `corrected` spell that has since been edited: whatever now differs from the list is its owner's."""
    if spell.source not in rules.spells:
        return replace(spell, source="", changed=[])
    own, listed = _parts(spell), _parts(as_listed(rules, spell.source))
    return replace(spell, changed=[part for part in own | listed if own.get(part) != listed.get(part)])


def _parts(spell: Spell) -> dict[str, Any]:
    return {_FIELD + key: value for key, value in spell.fields.items()} | asdict(spell.does)
