"""A spell comes down on its targets: as it is cast, after a delay, or again while it lingers."""

from contextlib import suppress
from operator import methodcaller

from msgspec.structs import replace

from tracker.dice.unknown import NotTold
from tracker.engine.expressions import templates
from tracker.engine.journal.events import Said, SpellLanded
from tracker.engine.play import aiming, inflicting, questions
from tracker.engine.play.aiming import Target
from tracker.engine.play.fate import ON_TARGETS, Course, Fate
from tracker.engine.play.figures import Figure, guises_of, with_figures
from tracker.engine.play.interpreter import Interpreter, faults_noted
from tracker.engine.play.ledger import Ledger
from tracker.engine.play.narrator import Narrator
from tracker.engine.play.reaching import Landing
from tracker.engine.state import DelayedSpell, Effect, Mage, WorldEntry
from tracker.engine.stats import fields, spell_details
from tracker.rules.schema import Question
from tracker.rules.spells import SpellDetails


def land(ledger: Ledger, caster: Mage, fate: Fate, course: Course) -> list[str]:
    """Lands the spell, and returns the names that it reached."""
    names = fate.targets if course.on == "targets" else course.names
    targets = [aiming.target_called(ledger, name, fate.does) for name in names]
    scope = ledger.scopes.of(caster).with_values(fate.values, fate.guises)
    does, offered = fate.does, course.offered
    if fate.is_retold:
        narrator = Narrator(ledger, scope.with_values({}))
        is_hostile = spell_details.is_hostile(does, inflicting.rulesets_at_hand(narrator))
        hits_the_roster = course.on == "caster" or any(target.mage for target in targets)
        if is_hostile and not (hits_the_roster or does.lasts):
            return [target.name for target in targets]  # it is over, and changed nothing that the campaign keeps
        offered = _offers_asked_for(narrator, does, course) | offered
    narrator = Narrator(ledger, with_figures(scope, offered))
    return _land_on(narrator, fate.spell, does, course, targets)


def _offers_asked_for(narrator: Narrator, does: SpellDetails, course: Course) -> dict[str, Figure[int | str]]:
    """What the spell's amounts read of a casting roll that was not made here, such as whether it had a raise."""
    found: dict[str, Figure[int | str]] = {}
    for key, offer in narrator.scope.rules.casting.offers.items():
        if key in spell_details.names_read(does) and key not in course.offered:
            ask = templates.literal(f"{fields.label(key, offer)}? {offer.help}".strip())
            answer = questions.ask(narrator, key, Question(ask=ask, min=offer.min, max=offer.max))
            found[key] = Figure(int(str(answer)))
    return found


def delayed(cast: Interpreter, fate: Fate) -> DelayedSpell | None:
    """The spell as it is cast now, to land later."""
    if not fate.does.acts:
        return None
    narrator = Narrator(cast.ledger, cast.ledger.scopes.of(cast.mage).with_values(fate.values, fate.guises))
    targets = [aiming.target_called(cast.ledger, name, fate.does) for name in fate.targets]
    return replace(_as_it_stands(narrator, fate.spell, fate.does), targets=[(each.name, each.uid) for each in targets])


def _as_it_stands(narrator: Narrator, spell: str, does: SpellDetails) -> DelayedSpell:
    """The spell with all that it will read of the cast and of its caster."""
    scope = narrator.scope
    figures = {}
    for name in sorted(spell_details.names_in_questions(does, scope.rules)):
        with suppress(NotTold):
            figures[name] = narrator.figure(methodcaller("plain", name), None, scope.without_asking())
    for name in sorted(spell_details.names_read(does)):
        try:
            figures[name] = narrator.figure(methodcaller("plain", name), None)
        except NotTold:
            if not does.lingers:
                raise
    from_the_sheet = {*scope.rules.stats, *scope.rules.formulas}
    return DelayedSpell(
        name=spell,
        does=does,
        ruleset=scope.mage.ruleset,
        values={name: figure.value for name, figure in figures.items() if name not in from_the_sheet},
        stats={name: figure.value for name, figure in figures.items() if name in from_the_sheet},
        guises=guises_of(figures),
    )


def go_off(ledger: Ledger, entry: WorldEntry, spell: DelayedSpell) -> None:
    """A delayed spell lands. Its caster may have left the campaign meanwhile."""
    mages = ledger.campaign.mages
    caster = mages.get(entry.by) or Mage(entry.by, "", spell.ruleset)
    ledger.journal.mentions |= {name: uid for name, uid in spell.targets if uid}
    targets = []
    for name, uid in spell.targets:
        mage = mages.get(uid) if uid else ledger.people.find(name)
        if mage:
            ledger.journal.mentions[mage.name] = mage.uid
        if mage and not mage.retired:
            targets.append(Target(mage.name, mage))
        else:
            targets.append(Target(name))
    with faults_noted(ledger, caster):
        _land_on(_narrator_of(ledger, caster, spell), spell.name, spell.does, ON_TARGETS, targets)


def again(ledger: Ledger, caster: Mage, area: Effect, names: list[str]) -> list[str]:
    """Lands a lingering spell as it was cast, and returns the names that it reached."""
    assert area.running
    assert area.running.again
    spell, name = area.running.again, area.rule.name
    narrator = _narrator_of(ledger, caster, spell)
    aiming.check_names(ledger, [narrator.scope], name, spell.does, names)
    course = replace(ON_TARGETS, reversed=spell.reversed, locked=area.running.locked)
    if spell.scale:
        course = replace(course, scale=spell.scale, aspect="amount")
    targets = [aiming.target_called(ledger, each, spell.does) for each in names]
    return _land_on(narrator, name, spell.does, course, targets, area)


def _narrator_of(ledger: Ledger, caster: Mage, spell: DelayedSpell) -> Narrator:
    return Narrator(ledger, ledger.scopes.of(caster).with_values(spell.values | spell.stats, spell.guises))


def _land_on(
    narrator: Narrator, spell: str, does: SpellDetails, course: Course, named: list[Target], area: Effect | None = None
) -> list[str]:
    """A spell that names nobody lands on its caster, unless it is hostile."""
    caster = narrator.scope.mage
    is_hostile = spell_details.is_hostile(does, inflicting.rulesets_at_hand(narrator))
    is_present = caster.uid in narrator.ledger.campaign.mages
    if is_present and (course.on == "caster" or not (named or is_hostile)):
        named = [Target(caster.name, caster)]
    named = aiming.within_limit(narrator.scope, does, named)
    reached = aiming.distinct(named)
    events = narrator.ledger.journal.events
    place = len(events)
    for target in reached:
        if target.mage is None:
            aiming.tell_of_stranger(narrator, target.name, always=does.acts)
    if does.acts:
        landing = Landing(narrator, spell, does, course, area)
        if does.lingers and area is None:
            scale = course.scale if course.aspect == "amount" else None
            landing.linger(replace(_as_it_stands(narrator, spell, does), scale=scale, reversed=course.reversed))
        if named or area or not does.lingers:
            landing.reach(named)
        reached = landing.reached
        if does.lasts and does.text and area is None and (reached or not named):
            narrator.tell(Said(text=does.text, is_spell_text=True))
    names = [target.name for target in reached]
    if does.acts or course.on == "named":
        # Only now is it known who has resisted, but the landing is told before what it did.
        narrator.tell(SpellLanded(names=names, reversed=course.reversed))
        events.insert(place, events.pop())
    return names
