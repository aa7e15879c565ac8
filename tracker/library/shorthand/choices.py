"""A `change` step may name a choice by its bare word, as a field's default does."""

from tracker.rules.schema import Ruleset, StepData


def written_out(rules: Ruleset, step: StepData) -> StepData:
    """The step, with such a word in the quotes that an expression needs."""
    key = step.get("change", "")
    word = step.get("to")
    changed = rules.spell.get(key) or rules.stats.get(key)
    if changed is None or not isinstance(word, str) or word not in changed.choices:
        return step
    quote = '"' if "'" in word else "'"
    return step | {"to": f"{quote}{word}{quote}"}
