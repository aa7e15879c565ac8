"""Learning several spells as one step, from the ruleset's list or from other mages."""

from typing import Self

from msgspec.structs import replace

from tracker.actions.action import Action
from tracker.actions.changes.spells import teach
from tracker.actions.parameters import Unasked
from tracker.actions.targets import MageRef
from tracker.actions.transaction import Transaction
from tracker.base.errors import Refused
from tracker.base.text import listed
from tracker.engine.journal.events import Headline
from tracker.engine.play import survey
from tracker.engine.state import Mage, Spell
from tracker.engine.stats import misfits, ready_spells, spell_details
from tracker.engine.stats.blockers import find_spell
from tracker.rules.outline import Changes
from tracker.rules.schema import Ruleset
from tracker.views.reader import CampaignReader, Ref


class LearnPicked(Action, frozen=True, kw_only=True):
    """Each pick is the name of a listed spell, or the uid of another mage's. Only the app makes these."""

    command = "learn-picked"
    title = "Learn spells"
    kind = "learn"

    mage: MageRef
    picks: Unasked[tuple[Ref, ...]] = ()

    def completed(self, reader: CampaignReader) -> Self:
        if not self.picks:
            raise Refused("Pick a spell to learn.")
        return self

    def apply(self, tx: Transaction) -> Headline:
        mage = tx.caster(self.mage)
        rules = tx.rules(mage.ruleset)
        names = []
        for pick in self.picks:
            model = _model(tx, rules, pick)
            if find_spell(mage, model.name):
                raise Refused(f"{mage.name} already has a spell called {model.name}. Leave it out.")
            spell = teach(tx, mage, model.name, {}, rules.spell, model)
            spell_details.check(spell.does, tx.scope_for_checks(mage).with_values(spell.fields))
            names.append(spell.name)
        return tx.sheet_headline(f"{mage.name} learns {listed(names)}", mage)


def _model(reader: CampaignReader, rules: Ruleset, pick: Ref) -> Spell:
    if isinstance(pick, str):
        return ready_spells.as_listed(rules, ready_spells.match(rules, pick))
    for owner in reader.mages():
        if pick in owner.spells and not reader.is_closed(owner):
            return _fresh_copy(reader, owner, owner.spells[pick], rules)
    raise Refused("That spell is no longer there, so nothing was done.")


def _fresh_copy(reader: CampaignReader, owner: Mage, spell: Spell, rules: Ruleset) -> Spell:
    """Without the fields that play changes, such as a count of uses, since those tell of its owner."""
    spell = ready_spells.corrected(spell, reader.rules(owner.ruleset))
    programs = [rules.casting.steps, rules.sleep.steps, *(action.steps for action in rules.actions.values())]
    uses = [use for program in programs for use in survey.all_uses(rules, program)]
    played = {use.stat for use in uses if isinstance(use, Changes)}
    kept = {key: value for key, value in spell.fields.items() if key not in played}
    return replace(spell, fields=misfits.fitting(rules.spell, kept))
