"""A mage's effects in another ruleset. Each keeps its own rule, but parts of that may stop working."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.actions.conversion.move import Move
from tracker.engine.journal import wording
from tracker.engine.play import survey
from tracker.engine.state import Effect
from tracker.engine.stats import fields, untold
from tracker.rules.outline import Calls, Changes, Reads, RollsOn, Starts, Use, Writes
from tracker.rules.schema import EffectRule, Ruleset, Steps

_Part = tuple[str, str]  # a kind of thing that a ruleset defines, and its id


def carry(move: Move) -> None:
    for effect in move.mage.own_effects():
        name, new = wording.name_of(effect.id, effect.rule), move.new
        with move.tx.ledger.journal.caused_by(effect):
            lacking = _lacking(move, effect)
            if lacking:
                move.tell(f"{name} stays, but not what it does with {', '.join(lacking)}, which {new.name} lacks.")
                _drop_steps_that_would_fail(move, effect)
            elif not effect.running and effect.id in move.old.effects and effect.id not in new.effects:
                move.tell(f"{name} stays, though {new.name} has no rule of its own for it.")
            elif not effect.running and new.effects.get(effect.id, effect.rule) != effect.rule:
                move.tell(f"{name} keeps the rule that it began with, which differs from that of {new.name}.")


def _drop_steps_that_would_fail(move: Move, effect: Effect) -> None:
    """They would fail each time that they came round, and a failing step cannot end its effect."""
    gone = {part for part in _parts_of(move.old) - _parts_of(move.new) if part[0] in ("value", "routine")}

    def sound(steps: Steps) -> Steps:
        needed = {part for use in survey.own_uses(steps) for part in _parts_used(use, effect)}
        return () if needed & gone else steps

    old = effect.rule
    rule = replace(old, on_sleep=sound(old.on_sleep), on_end=sound(old.on_end), on_expiry=sound(old.on_expiry))
    if old.periodic and old.periodic.steps and not sound(old.periodic.steps):
        if old.stats or old.casting or untold.FIRST_TICK in effect.untold:  # its ticks still count for something
            rule = replace(rule, periodic=replace(old.periodic, steps=(), if_=None))
        else:
            rule = replace(rule, periodic=None)
            effect.next_tick, effect.period = None, 0
    if rule != old:
        effect.rule = replace(rule, status="", condition=False)
        move.tx.ledger.scopes.recount(move.mage)


def _lacking(move: Move, effect: Effect) -> list[str]:
    """In words, each part of the old ruleset that the effect needs and the new one does not have."""
    gone = _parts_of(move.old) - _parts_of(move.new)
    needed = [part for use in _uses(effect.rule) for part in _parts_used(use, effect)]
    words = []
    for kind, key in dict.fromkeys(part for part in needed if part in gone):
        if kind in ("stat", "value") and key in move.old.stats:
            words.append(fields.label(key, move.old.stats[key]))
        else:
            words.append(f"the {kind} {key}")
    return list(dict.fromkeys(words))


def _parts_of(rules: Ruleset) -> set[_Part]:
    values = [*rules.stats, *rules.formulas, *rules.house_rules, *rules.spell, *rules.cast, *rules.casting.offers]
    ids = {
        "value": [*values, *rules.lookups],
        "stat": [key for key, stat in rules.stats.items() if not stat.text],
        "chart": list(rules.charts),
        "routine": [*rules.routines, *rules.actions],
        "table": list(rules.tables),
        "question": list(rules.questions),
        "effect": list(rules.effects),
        "world entry": list(rules.world),
    }
    return {(kind, key) for kind, keys in ids.items() for key in keys}


def _uses(rule: EffectRule) -> Iterator[Use]:
    """What the effect can still do, now that it has landed."""
    yield from (Changes(stat) for stat in (*rule.stats, *rule.halves))
    yield Reads("status", rule.status, "text")
    if rule.periodic:
        yield from (Reads("", amount) for amount in (*rule.stats.values(), rule.casting))
    for hook, steps in rule.hooks.items():
        if hook != "on_start":
            yield from survey.own_uses(steps)


def _parts_used(use: Use, effect: Effect) -> Iterator[_Part]:
    match use:
        case Changes():
            yield "stat", use.stat
        case Calls():
            yield "routine", use.routine
        case RollsOn():
            yield "table", use.table
        case Starts(section="effects"):
            yield "effect", use.id
        case Starts():
            yield "world entry", use.id
        case Writes(is_answer=True):
            yield "question", use.name
        case Reads():
            for node in (node for tree in use.trees() for node in tree.walk()):
                if node.kind == "name" and node.value not in effect.rule.values:
                    yield "value", str(node.value)
                elif node.kind == "call" and node.value == "chart":
                    yield "chart", str(node.parts[0].value)
                elif node.kind == "call" and node.value in ("base", "maximum"):
                    yield "stat", str(node.parts[0].value)
