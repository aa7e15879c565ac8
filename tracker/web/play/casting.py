"""The forms that cast a spell and that land one again, and their actions."""

from typing import NamedTuple

from msgspec.structs import replace

from tracker.actions.changes.casts import Cast
from tracker.actions.changes.lingering import Again
from tracker.actions.guides import chores, offers
from tracker.actions.previews import casting
from tracker.base.errors import Refused, quoted
from tracker.base.text import capitalised
from tracker.pages import phone
from tracker.views.guarded_reader import GuardedReader
from tracker.views.records import MageView, OddsView, SpellView, joined
from tracker.web.play import aiming, wizard
from tracker.web.play.records import Button, Form, Link, Typed


class Outlook(NamedTuple):
    """What the cast would be, as its form stands. `odds` are by case, or else say why there are none."""

    does: str = ""
    costs: tuple[str, ...] = ()
    odds: dict[str, OddsView] | str = ""
    warnings: tuple[str, ...] = ()
    trouble: str = ""


def cast_form(reader: GuardedReader, mage: MageView, typed: Typed) -> str:
    reader.caster_uid(mage.uid)
    if not typed.one("spell"):
        return phone.macro("forms", "form", _spellbook(reader))
    spell = _spell(mage, typed.one("spell"))
    target_key = casting.target_field(reader, mage.uid)
    fields = [view for view in casting.cast_form(reader, mage.uid, spell.uid, typed.fields) if view.key != target_key]
    outlook = _outlook(reader, mage, spell, typed)
    targets = aiming.picks(reader, mage, spell.does, typed)
    kept = [("spell", spell.name)]
    if spell.lands and offers.has_a_choice_of_targets(reader, mage, spell.does):
        kept.append(aiming.NEEDED)
    else:
        targets = aiming.folded(targets, typed)
    form = Form(
        spell.name,
        "cast",
        _buttons(reader, spell, typed),
        kept=kept,
        about=[capitalised(spell.summary), outlook.does, spell.does.text],
        picks=[targets],
        fields=typed.in_fields(fields),
        is_live=True,
    )
    return phone.macro("forms", "cast", form, outlook, aiming.in_words(targets))


def _buttons(reader: GuardedReader, spell: SpellView, typed: Typed) -> list[Button]:
    planned = Cast(mage=reader.seat, spell=spell.uid, fields=typed.fields)
    return wizard.outcome_buttons(reader, planned) or [Button(f"Cast {spell.name}")]


def _spellbook(reader: GuardedReader) -> Form:
    """The spell that was cast last comes first."""
    mage = casting.sheet_with_odds(reader, reader.seat)
    if not mage.spells:
        advice = "Add them on your computer." if reader.is_wizard else "Ask the GM to add them."
        raise Refused(f"{mage.name} has no spells yet. {advice}")
    links = []
    for spell in sorted(mage.spells, key=lambda spell: spell.name != mage.last_spell):
        odds = [f"{outcome} {chance}" for outcome, chance in spell.chances.items()]
        detail = spell.barred or joined(" · ", *odds) or spell.summary
        links.append(Link("cast", spell.name, capitalised(detail), [("spell", spell.name)]))
    return Form("Which spell?", links=links)


def _spell(mage: MageView, name: str) -> SpellView:
    for spell in mage.spells:
        if spell.name == name:
            return spell
    raise Refused(f"{mage.name} has no spell {quoted(name)}. Choose another.")


def _outlook(reader: GuardedReader, mage: MageView, spell: SpellView, typed: Typed) -> Outlook:
    try:
        action = replace(_planned(reader, typed), spell=spell.uid)
        barred, warnings = casting.outlook(reader, action)
        warnings += casting.endings(reader, action)
        cost = casting.cost(reader, action)
        does = capitalised(casting.in_words(reader, action))
    except Refused as refusal:
        return Outlook(capitalised(spell.does_in_words), trouble=str(refusal))
    paid_from = [stat for stat in mage.stats if cost.get(stat.key)]
    costs = [f"Costs {cost[stat.key]} of your {stat.label} ({stat.figure})" for stat in paid_from]
    trouble = f"Cannot cast: {barred}." if barred else ""
    return Outlook(does, tuple(costs), casting.chances_if(reader, action), tuple(warnings), trouble)


def cast(reader: GuardedReader, typed: Typed) -> Cast:
    aiming.require_a_choice(typed)
    return _planned(reader, typed)


def _planned(reader: GuardedReader, typed: Typed) -> Cast:
    made = Cast(mage=reader.seat, spell=typed.one("spell"), fields=typed.fields | aiming.fields(reader, typed))
    went = typed.one("went")
    return replace(made, success=went == "success", failure=went == "failure", miscast=went == "miscast")


def again_form(reader: GuardedReader, mage: MageView, typed: Typed) -> Form:
    for area in chores.lingering(reader):
        if area.name == typed.one("spell"):
            picks = [aiming.picks(reader, mage, area.does, typed)]
            about = ["It costs nothing, and cannot miscast."]
            kept = [("spell", area.name), aiming.NEEDED]
            return Form(f"{area.name} lands again", "again", [Button("Land it")], kept, about, picks)
    raise Refused("That spell has ended. Cast it again.")


def again(reader: GuardedReader, typed: Typed) -> Again:
    aiming.require_a_choice(typed)
    return Again(mage=reader.seat, spell=typed.one("spell"), fields=aiming.fields(reader, typed))
