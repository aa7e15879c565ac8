"""A ruleset's formulas and steps, in words for a reader who has never seen its file."""

import re
from collections.abc import Iterator

from tracker.base.text import fold
from tracker.engine.journal.wording import name_of
from tracker.engine.play.steps import step_of
from tracker.engine.play.steps.changes import ChangeStep, DoStep, EffectStep, WorldStep
from tracker.engine.stats.fields import label
from tracker.rules.lengths import UNTIL_WORDS, parse_length
from tracker.rules.schema import EffectRule, Row, Ruleset, TimedRule
from tracker.rules.vocabulary import AMOUNT, HEAL, HURT
from tracker.views.records import joined

_PLAIN_WORDS = {"==": "is", "!=": "is not", "*": "x"}
_CALLS = {"maximum": "the maximum {}", "base": "the base {}", "has": "{}", "count": "the number of {}"}
_PIECE = re.compile(rf"({'|'.join(_CALLS)})\('([\w-]+)'\)|'([^']*)'|\b([a-z_]\w*)|(==|!=|\*)")


def in_words(rules: Ruleset, source: str | int) -> str:
    """An expression with a label in place of each name."""
    fields = {**rules.cast, **rules.spell, **rules.stats}

    def named(name: str) -> str:
        if name not in fields or not fields[name].label:
            return name.replace("_", " ").lower()
        own = fields[name].label
        if own.isupper():
            return own  # an abbreviation, such as SP
        return own.lower()

    def worded(piece: re.Match[str]) -> str:
        function, subject, text, name, sign = piece.groups()
        if function:
            return _CALLS[function].format(named(subject))
        if name:
            return named(name)
        if sign:
            return _PLAIN_WORDS[sign]
        return text

    return _PIECE.sub(worded, str(source))


def length_in_words(rules: Ruleset, lasts: str) -> str:
    """Such as "1d4 days", or "until dawn"."""
    until = parse_length(lasts).until
    if until:
        return UNTIL_WORDS[until]
    return in_words(rules, lasts)


def _signed(rules: Ruleset, amount: str | int) -> str:
    words = in_words(rules, amount)
    if words.startswith(("-", "+")):
        return words
    return f"+{words}"


def amounts_of(rules: Ruleset, effect: EffectRule) -> Iterator[str]:
    """What the effect does to its bearer's numbers."""
    for key, amount in effect.stats.items():
        yield f"{label(key, rules.stats[key])} {_signed(rules, amount)}"
    for key in effect.halves:
        yield f"{label(key, rules.stats[key])} halved"
    if effect.casting:
        yield f"casting {_signed(rules, effect.casting)}"
    yield from bars_of(effect)


def bars_of(effect: EffectRule) -> Iterator[str]:
    if effect.bars:
        barred = "bars casting" if effect.bars == "casting" else "bars the spell"
        yield joined(", unless ", barred, effect.unless)


def consequences(rules: Ruleset, row: Row) -> Iterator[str]:
    """What the row does to the caster and the world every time. What hangs on a condition is for the text to say."""
    for step in map(step_of, row.steps):
        match step:
            case _ if step.if_ is not None:
                continue
            case ChangeStep(on=None, by=by) if by is not None and step.change in rules.stats:
                yield f"{label(step.change, rules.stats[step.change])} {_signed(rules, by)}"
            case DoStep(on=None) if step.do == HURT:
                yield f"{in_words(rules, step.with_[AMOUNT])} damage"
            case DoStep(on=None) if step.do == HEAL:
                yield f"{in_words(rules, step.with_[AMOUNT])} healing"
            case EffectStep():
                effect = rules.effects[step.effect]
                if effect.name == row.name and not effect.about:
                    yield from amounts_of(rules, effect)
                yield from _lasting(rules, row, name_of(step.effect, effect), effect, step.for_)
            case WorldStep():
                entry = rules.world[step.world]
                yield from _lasting(rules, row, name_of(step.world, entry), entry, step.for_)


def _lasting(rules: Ruleset, row: Row, name: str, rule: TimedRule, lasts: str | None) -> Iterator[str]:
    """Its name, unless the row has said that already, and its length."""
    if not (lasts or rule.about):
        lasts = rule.lasts
    length = length_in_words(rules, lasts) if lasts else ""
    if not fold(row.name).startswith(fold(name)):
        yield joined(": ", name, length)
    elif length:
        yield f"lasts {length}"
