"""A mage's spells in another ruleset."""

from contextlib import suppress

from msgspec.structs import replace

from tracker.actions.conversion.move import Move, breaks_new_bounds
from tracker.base.errors import Refused
from tracker.engine.expressions.scope import Scope
from tracker.engine.state import Spell, Values
from tracker.engine.stats import misfits, ready_spells, spell_details
from tracker.rules.spells import NO_DETAILS, SpellDetails


def carry(move: Move) -> None:
    for uid, learnt in move.mage.spells.items():
        spell = ready_spells.corrected(learnt, move.old)
        if _share_a_list(move):
            spell = ready_spells.corrected(spell, move.new)
        else:
            spell = replace(spell, source="")
        old_values, old_length = _values(move.before, spell), spell.does.lasts
        dropped = [*_drop_fields(move, spell), *_drop_details(move, spell)]
        if dropped:
            move.tell(f"Dropped from {spell.name}: {', '.join(dropped)}.")
        if spell.does.lasts != old_length and spell.does.lasts:
            move.tell(f"{spell.name} now runs until it is ended.")
        moved = [
            f"{key} {old_values[key]} → {value}"
            for key, value in _values(move.after, spell).items()
            if old_values.get(key, value) != value
        ]
        if moved:
            move.tell(f"{spell.name} takes the new default for {', '.join(moved)}.")
        move.mage.spells[uid] = ready_spells.with_changes_noted(spell, move.new)
    if move.mage.spells and not move.new.casts:
        move.tell(f"{move.new.name} has no casting, so the spells are kept but cannot be cast.")


def _share_a_list(move: Move) -> bool:
    """Whether one ruleset lists all that the other does, as a fork does. Another game's Fireball is another spell."""
    old, new = move.old.spells.keys(), move.new.spells.keys()
    return old <= new or new <= old


def _values(scope: Scope, spell: Spell) -> Values:
    """Each of the spell's fields in this scope's ruleset: as it was given, or else at its default."""
    values = misfits.fitting(scope.rules.spell, spell.fields)
    for key, field in scope.rules.spell.items():
        if key not in values:
            with suppress(Refused):
                values[key] = scope.with_values(values).default(field)
    return values


def _drop_fields(move: Move, spell: Spell) -> list[str]:
    """Takes out the fields that the new ruleset lacks or does not allow, and names them."""
    given, specs = spell.fields, move.new.spell
    spell.fields = misfits.fitting(specs, given)
    for key in [key for key in specs if key in spell.fields]:
        scope = move.after.with_values(_values(move.after, spell))
        if breaks_new_bounds(move.old.spell.get(key), specs[key], given[key], scope):
            del spell.fields[key]
    return [f"{key} {value}" for key, value in given.items() if key not in spell.fields]


def _drop_details(move: Move, spell: Spell) -> list[str]:
    """Takes out the amounts and the length that can no longer be worked out, and names them."""
    does, dropped = spell.does, []
    for detail in ("harms", "heals", "wards", "targets", "parts"):
        source = getattr(does, detail)
        if not _can_be_worked_out(move, spell, replace(NO_DETAILS, **{detail: source})):
            dropped.append(f"{detail} {source}")
            does = replace(does, **{detail: ""})
    for stat, change in does.gives.items():
        if not _can_be_worked_out(move, spell, SpellDetails(gives={stat: change}, lasts=spell_details.HELD)):
            dropped.append(f"gives {stat}={change}")
            does = replace(does, gives={key: amount for key, amount in does.gives.items() if key != stat})
    if not _can_be_worked_out(move, spell, SpellDetails(lasts=does.lasts)):
        dropped.append(f"for {does.lasts}")
        # With no length at all, what it gives and its upkeep would have to go as well.
        does = replace(does, lasts=spell_details.HELD)
    spell.does = NO_DETAILS if does == NO_DETAILS else does
    return dropped


def _can_be_worked_out(move: Move, spell: Spell, detail: SpellDetails) -> bool:
    old_names, new_names = spell_details.usable_names(move.old), spell_details.usable_names(move.new)
    if all(name in new_names and new_names[name] == old_names.get(name) for name in spell_details.names_read(detail)):
        return True
    try:
        spell_details.check(detail, move.after.with_values(_values(move.after, spell)))
    except Refused:
        return False
    return True
