"""What a step that is left out might have done."""

from collections.abc import Iterator

from tracker.base.text import label_of
from tracker.engine.journal import wording
from tracker.engine.play import survey
from tracker.engine.stats import fields
from tracker.rules.outline import Calls, Changes, RollsOn, Starts, Upsets, Use
from tracker.rules.schema import Ruleset, StepData
from tracker.rules.tables import table_name


def consequences(rules: Ruleset, data: StepData, uses: list[Use]) -> Iterator[str]:
    """In words. A step that only works something out, or says it, has none."""
    if data.get("why") and not data.keys().isdisjoint(("change", "do", "lands")):
        yield data["why"]
        return
    if "lands" in data:
        yield "where the spell lands"
    if "note" in data:
        yield "a note"
    for use in uses:
        match use:
            case Changes():
                changed = rules.stats.get(use.stat) or rules.spell.get(use.stat)
                yield f"a change to {fields.label(use.stat, changed) if changed else use.stat}"
            case Starts():
                rule = survey.started_rule(rules, use)
                yield wording.name_of(use.id, rule) if rule else label_of(use.id)
            case RollsOn():
                yield f"a roll on the {table_name(use.table, rules.tables[use.table]).lower()} table"
            case Calls(is_action=True) if use.routine not in rules.actions:
                yield f"an amount to {use.routine}"
            case Upsets():
                yield f"the end of {label_of(use.ends)}" if use.ends else "what becomes of spells"
