"""Looking through a ruleset's ready spells, with or without a campaign."""

from tracker.actions.campaigns.session import Place
from tracker.actions.rulesets.ruleset_files import load
from tracker.base.errors import nearest, quoted
from tracker.views import spell_list
from tracker.views.guard import offered_to_seats
from tracker.views.records import SpellView, View


class FoundSpells(View, frozen=True):
    ruleset: str
    spells: list[SpellView]
    why_none: str = ""


@offered_to_seats
def search(place: Place, ruleset: str, words: str) -> FoundSpells:
    ruleset_id, rules = load(place, ruleset)
    spells = spell_list.listing(rules, words)
    if spells:
        return FoundSpells(ruleset_id, spells)
    if not rules.spells:
        return FoundSpells(ruleset_id, [], f"{rules.name} lists no spells.")
    near = nearest(words, rules.spells)
    advice = f' Did you mean "{near}"?' if near else ""
    return FoundSpells(ruleset_id, [], f"No spell of {rules.name} matches {quoted(words)}.{advice}")
