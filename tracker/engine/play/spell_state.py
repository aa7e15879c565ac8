"""The state that a spell keeps between casts, which is in its own fields."""

from msgspec.structs import replace

from tracker.base.text import listed
from tracker.dice.rolls import Dice
from tracker.dice.unknown import Unknown
from tracker.engine.expressions.functions import plain
from tracker.engine.expressions.scope import Scope
from tracker.engine.journal.events import Notice, Reading, StatChanged
from tracker.engine.journal.veil import event_seen
from tracker.engine.play.ledger import Ledger
from tracker.engine.play.narrator import Narrator
from tracker.engine.state import Mage, Spell, Values
from tracker.engine.stats import blockers, fields, misfits, ready_spells
from tracker.rules.vocabulary import SPELL

ALL, RANDOM = "all", "random"


def known(mage: Mage) -> list[Spell]:
    return [spell for spell in mage.spells.values() if not spell.forgotten]


def values_of(scope: Scope, spell: Spell) -> Values:
    """The spell's name, and each of its fields."""
    bare = Scope(scope.campaign, scope.rules, scope.mage, scope.modifiers, scope.budget)
    own = bare.with_values(misfits.fitting(scope.rules.spell, ready_spells.corrected(spell, scope.rules).fields))
    return {SPELL: spell.name} | {key: own.plain(key) for key in scope.rules.spell}


def in_hand(scope: Scope) -> Values:
    """The name of the spell that the steps are about, with its fields and those of its cast. They may have none."""
    names = (SPELL, *scope.rules.spell, *scope.rules.cast)
    values = {
        name: plain(scope.variables[name])
        for name in names
        if name in scope.variables and not isinstance(scope.variables[name], Unknown)
    }
    if not values.get(SPELL):
        values.pop(SPELL, None)
    return values


def tell_of_defaults(narrator: Narrator) -> None:
    """Says which fields have been read with no spell in hand. Once is enough, however many nights an advance has."""
    scope = narrator.scope
    if not scope.assumed or narrator.ledger.quiet:
        return
    subject = listed(fields.amounts({**scope.rules.spell, **scope.rules.cast}, scope.assumed))
    scope.assumed.clear()
    notices = [event for event in narrator.ledger.journal.events if isinstance(event, Notice)]
    told = [notice for notice in notices if (notice.mage, notice.subject) == (scope.mage.uid, subject)]
    # What a secret has said must not keep the players from hearing the same.
    if not any(narrator.is_unseen or event_seen(scope.campaign, notice) for notice in told):
        narrator.tell(Notice(about="no spell", subject=subject))


def chosen(scope: Scope, which: str) -> list[Spell]:
    """The spells that a step's `spell` means: all, a random one that is not barred, or the one that it names."""
    mage = scope.mage
    if which == ALL:
        return list(mage.spells.values())
    if which != RANDOM:
        spell = blockers.find_spell(mage, str(scope.plain(which)))
        return [spell] if spell else []
    # A bar that is secret must not show in the size of the die.
    barred = {each.barred_spell for each in mage.effects.values() if not scope.campaign.secrets.get(each.key)}
    free = [spell for spell in known(mage) if spell.name not in barred]
    if len(free) < 2:
        return free
    return [free[scope.as_whole(scope.roll(Dice(1, len(free)))) - 1]]


def shift(ledger: Ledger, scope: Scope, name: str, key: str, by: int, to: int | str | None) -> None:
    """Moves or sets a field of the named spell, within its ends. The cast or action that has that spell follows."""
    rule, mage = scope.rules.spell[key], scope.mage

    def moved(own: Scope) -> int | str:
        if to is not None and (rule.choices or isinstance(to, str)):
            return to
        low, high = fields.bounds(rule, own)
        wanted = own.whole(key) + by if to is None else to
        return max(low, min(wanted, high))

    if name == scope.lookup(SPELL):
        scope.variables[key] = moved(scope)
    spell = blockers.find_spell(mage, name)
    if spell is None:
        return
    own = scope.with_values(values_of(scope, spell))
    old, new = own.plain(key), moved(own)
    if new == old:
        return
    # The odds share a mage's spells between their runs, so none is changed in place.
    spell = ready_spells.corrected(spell, scope.rules)
    spell = replace(spell, fields=spell.fields | {key: new})
    mage.spells[spell.uid] = ready_spells.with_changes_noted(spell, scope.rules)
    ledger.stats.moved.add(mage.uid)
    most = None if rule.max is None else own.whole(rule.max)
    label = f"{spell.name}: {fields.label(key, rule).lower()}"
    change = StatChanged(stat=label, label=label, before=Reading(old, most), after=Reading(new, most), is_cost=True)
    ledger.journal.record(change, mage)
