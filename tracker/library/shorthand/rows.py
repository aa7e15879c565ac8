"""What a row says of its own consequences, and the steps and effects that this stands for."""

import re
from collections.abc import Collection, Iterable, Iterator

import msgspec
from msgspec.structs import replace

from tracker.base.errors import Refused, quoted, suggestion
from tracker.base.limits import NUMBER
from tracker.base.text import find_id, fold, label_of
from tracker.dice.syntax import Node, parse_template
from tracker.dice.syntax import as_written as in_words
from tracker.engine.expressions.templates import literal
from tracker.library.shorthand.declared_ids import DeclaredIds
from tracker.library.shorthand.origins import Origins, Placed, as_written
from tracker.rules.lengths import parse_length
from tracker.rules.outline import Form, Reads, nodes_in
from tracker.rules.schema import EffectRule, Field, Row, Ruleset, StepData, TimedRule, WorldRule
from tracker.rules.shape import Problems
from tracker.rules.vocabulary import AMOUNT, HEAL, HURT

_Amounts = dict[str, str | int]
_OPPOSITES = {"lose": "gain", "gain": "lose", "damage": "heal", "heal": "damage"}


class RowWriter:
    """`effects` and `world` gather the rules that rows make for themselves."""

    def __init__(self, rules: Ruleset, origins: Origins, problems: Problems) -> None:
        self.rules = rules
        self.origins = origins
        self.problems = problems
        self.effects: dict[str, EffectRule] = {}
        self.world: dict[str, WorldRule] = {}
        self._effect_ids, self._world_ids = DeclaredIds(rules.effects), DeclaredIds(rules.world)
        self._own_effects, self._own_world = _OwnIds(rules.effects), _OwnIds(rules.world)

    def written_out(self, place: str, row: Row) -> Row:
        steps = (*self._consequences(place, row), *as_written(f"{place}.steps", row.steps))
        return Row(row.name, row.rolls, row.text, steps, row.secret, row.cover, row.ruling, row.about, row.words)

    def _consequences(self, place: str, row: Row) -> Iterator[StepData]:
        self._check_signs(place, row)
        lasting = self._lasting(row)
        hidden = self._hidden(row, lasting)
        self._check_what_lasts(place, row, lasting)
        yield from self._changes(place, row, lasting | hidden)
        if row.damage is not None:
            yield _step(f"{place}.damage", row, "the damage", {"do": HURT, "with": {AMOUNT: row.damage}})
        if row.heal is not None:
            yield _step(f"{place}.heal", row, "the healing", {"do": HEAL, "with": {AMOUNT: row.heal}})
        if _has_an_effect(row):
            yield _start(place, self._effect(place, row, lasting), row.why, lasts=row.for_)
        if hidden:
            endless = Row(row.name, row.rolls, row.text)
            yield _start(place, self._effect(place, endless, hidden), row.why, lasts=None)
        # Points that are gained for good fit only once the effect has raised the maximum.
        for stat in row.gain:
            if stat in lasting and self._is_pool(stat):
                yield self._change(place, row, "gain", stat, _as_rolled(stat, lasting[stat]))
        if row.world:
            lasts = None if _has_an_effect(row) else row.for_
            yield _start(place, self._entry(place, row, lasts), row.why, lasts)
        if row.table:
            yield Placed(f"{place}.table", {"table": row.table})
        for key in ("helpful", "harmless"):
            if getattr(row, key) and not (_has_an_effect(row) or row.world):
                self.problems.add(f"{place}.{key}", "This describes an effect, and the row starts none. Add one.")

    def _lasting(self, row: Row) -> _Amounts:
        """Those of the row's changes that are part of its effect. For a pool, that is a change to its maximum."""
        if not (row.lose or row.gain):
            return {}
        named = self.rules.effects.get(self._effect_ids.by_id(row.effect) or "")
        is_timed = bool((row.for_ and _has_an_effect(row)) or (named and named.lasts) or row.cured_by)
        is_own = not self._effect_ids.by_id_or_name(row.effect) and "{" not in row.effect
        moves_maxima = is_own and _is_for_good(row)
        lasting: _Amounts = {}
        for _, stat, change in _signed_changes(row):
            if (moves_maxima and self._is_pool(stat)) or (is_timed and self._is_plain(stat)):
                lasting[stat] = change
        return lasting

    def _hidden(self, row: Row, lasting: _Amounts) -> _Amounts:
        """A secret row's other changes to plain stats. Only an effect can keep those from the players."""
        if not row.secret:
            return {}
        return {stat: by for _, stat, by in _signed_changes(row) if self._is_plain(stat) and stat not in lasting}

    def _changes(self, place: str, row: Row, lasting: _Amounts) -> Iterator[StepData]:
        for key, stat, change in _signed_changes(row):
            if stat not in lasting:
                yield self._change(place, row, key, stat, change)
            elif self._is_pool(stat):
                # The effect moves the maximum and a step the points, so they share one roll.
                if isinstance(change, str):
                    naming = {"let": {_as_rolled(stat, change): change}}
                    yield _step(f"{place}.{key}.{stat}", row, self._in_words(key, stat), naming)
                if key == "lose":
                    yield self._change(place, row, key, stat, _as_rolled(stat, change))

    def _change(self, place: str, row: Row, key: str, stat: str, by: str | int) -> Placed:
        return _step(f"{place}.{key}.{stat}", row, self._in_words(key, stat), {"change": stat, "by": by})

    def _in_words(self, key: str, stat: str) -> str:
        if stat in self.rules.stats:
            stat = self.rules.stats[stat].label or stat
        return f"{stat} lost" if key == "lose" else f"{stat} gained"

    def _is_plain(self, stat: str) -> bool:
        rule = self.rules.stats.get(stat)
        return rule is not None and not (rule.pool or rule.harm)

    def _is_pool(self, stat: str) -> bool:
        return stat in self.rules.stats and self.rules.stats[stat].pool

    def _check_what_lasts(self, place: str, row: Row, lasting: _Amounts) -> None:
        """A length or a cure must not seem to hold for a pool's points, which come back in their own way."""
        holds_something_else = lasting or row.casting or row.bars or row.effect or row.world
        is_idle = (row.for_ or row.cured_by) and not holds_something_else
        if not (is_idle or _is_for_good(row)):
            return
        for key, stat, _ in _signed_changes(row):
            if self._is_pool(stat) and stat not in lasting:
                example = -2 if key == "lose" else 2
                self.problems.warn(
                    f"{place}.{key}.{stat}",
                    "This moves the pool's points once, and leaves its maximum alone. To move that while the row "
                    f"lasts, name an effect that has stats = {{ {stat} = {example} }}.",
                )

    def _check_signs(self, place: str, row: Row) -> None:
        """The key gives the direction, so a minus sign would turn it round."""
        amounts: list[tuple[str, str, str | int | None]] = [("damage", "", row.damage), ("heal", "", row.heal)]
        amounts += [("lose", stat, amount) for stat, amount in row.lose.items()]
        amounts += [("gain", stat, amount) for stat, amount in row.gain.items()]
        for key, stat, amount in amounts:
            if amount is None or not _is_negative(amount):
                continue
            value = str(amount).strip().lstrip("-− ")
            if not value.isdigit():
                value = f'"{value}"'
            if stat:
                value = f"{{ {stat} = {value} }}"
            fix = f"Write {key} = {value}; or, for the opposite, {_OPPOSITES[key]} = {value}."
            self.problems.add(f"{place}.{key}.{stat}".removesuffix("."), f"This takes no minus sign. {fix}")

    def _remedies(self, place: str, row: Row) -> Iterator[str]:
        """A row may call a remedy by its id or by its name."""
        remedies = self.rules.remedies
        by_name = {name: key for key, name in remedies.items()}
        words = [row.cured_by] if isinstance(row.cured_by, str) else row.cured_by
        for word in words:
            key = find_id(word, remedies) or by_name.get(find_id(word, by_name) or "")
            if key:
                yield key
            else:
                advice = f'If it is a new one, add {_as_id(word)} = "{word}" under [remedies].'
                missing = f"There is no remedy {quoted(word)}.{suggestion(word, remedies)}"
                self.problems.add(f"{place}.cured_by", f"{missing} {advice}")

    def _effect(self, place: str, row: Row, lasting: _Amounts) -> StepData:
        key = self._declared(f"{place}.effect", row.effect, self._effect_ids)
        if key:
            if lasting or row.casting or row.bars or row.cured_by or row.helpful or row.harmless:
                advice = f"Say that under [effects.{key}], or give this row's effect another name."
                self.problems.add(f"{place}.effect", f"The row cannot change what {quoted(key)} does. {advice}")
            return {"effect": key}
        stats = {stat: _as_rolled(stat, amount) for stat, amount in lasting.items()}
        values: dict[str, Field] = {}
        given: _Amounts = {}
        for stat, amount in lasting.items():
            if isinstance(amount, str):
                name = f"{stat}_change"
                values[name] = Field(label="Change", default=_if_it_stands_alone(amount, "expression"), min=-NUMBER)
                given[name] = name if self._is_pool(stat) else amount  # a pool's is rolled in a step before
        gains = [not str(amount).startswith("-") for amount in (*lasting.values(), *filter(None, [row.casting]))]
        told = _told_values(row, self.rules)
        rule = EffectRule(
            name=_name(row.effect or row.name, place),
            text=_text(row, told),
            lasts=_if_it_stands_alone(row.for_, "duration"),
            values=values | told,
            stats=stats,
            casting=row.casting,
            bars=row.bars,
            cured_by=tuple(self._remedies(place, row)),
            helpful=row.helpful or (bool(gains) and all(gains) and not (row.bars or row.harmless)),
            harmless=row.harmless,
        )
        key = self._own_effects.of(rule)
        self.effects.setdefault(key, rule)
        self.origins.note(f"effects.{key}", f"{place}.{'for' if row.for_ else 'effect'}")
        given |= {name: name for name in told}
        return {"effect": key, "with": given} if given else {"effect": key}

    def _entry(self, place: str, row: Row, lasts: str | None) -> StepData:
        key = self._declared(f"{place}.world", row.world, self._world_ids)
        if key:
            return {"world": key}
        told = _told_values(row, self.rules)
        rule = WorldRule(
            name=_name(row.world, place),
            text=_text(row, told),
            lasts=_if_it_stands_alone(lasts, "duration"),
            values=told,
            harmless=row.harmless or row.helpful,
        )
        key = self._own_world.of(rule)
        self.world.setdefault(key, rule)
        self.origins.note(f"world.{key}", f"{place}.{'for' if lasts else 'world'}")
        return {"world": key, "with": {name: name for name in told}} if told else {"world": key}

    def _declared(self, place: str, word: str, declared: DeclaredIds) -> str | None:
        """The id that the word means. A slip of the pen must not pass for something new that does nothing."""
        if not word or "{" in word:
            return word or None
        key = declared.by_id_or_name(word)
        if key:
            return key
        for near in declared.near(word):
            advice = "If this is a new one, give it a name that is less alike."
            self.problems.add(place, f"There is no {quoted(word)}. Did you mean {quoted(near)}? {advice}")
        return None


def _step(place: str, row: Row, usual_why: str, data: StepData) -> Placed:
    return Placed(place, data | {"why": row.why or usual_why})


def _start(place: str, step: StepData, why: str, lasts: str | None) -> Placed:
    """The step that starts a row's effect or world entry, with the reason and the length that the row gives."""
    given = {"for": lasts, "why": why}
    return Placed(place, step | {key: text for key, text in given.items() if text}, is_made=False)


def _has_an_effect(row: Row) -> bool:
    """A length asks for an effect too, unless it can be that of the row's world entry."""
    return bool(row.effect or row.casting or row.bars or row.cured_by or (row.for_ and not row.world))


def _is_for_good(row: Row) -> bool:
    """Whether the row says that its effect lasts until it is ended."""
    if row.for_ is None or not _has_an_effect(row):
        return False
    try:
        return parse_length(row.for_).until == "ended"
    except Refused:
        return False  # the check of the length itself tells of that


def _signed_changes(row: Row) -> Iterator[tuple[str, str, str | int]]:
    """Each stat that the row moves, after the key that it stands under and before the amount to add."""
    for stat, amount in row.lose.items():
        yield "lose", stat, _negated(amount)
    for stat, amount in row.gain.items():
        yield "gain", stat, amount


def _as_rolled(stat: str, change: str | int) -> str | int:
    """The name under which the change is kept once it is rolled. A plain number needs none."""
    return change if isinstance(change, int) else f"{stat}_change"


def _is_negative(amount: str | int) -> bool:
    """Whether it begins with a minus sign that nothing after it makes up for."""
    if not str(amount).strip().startswith(("-", "−")):
        return False
    return all(tree.kind != "+" for tree in Reads("", amount).trees())


def _negated(amount: str | int) -> str | int:
    if isinstance(amount, int) or amount.strip().isdigit():
        return -int(amount)
    return f"-{amount}" if re.fullmatch(r"\w+", amount) else f"-({amount})"


def _name(word: str, place: str) -> str:
    if word.islower() and " " not in word:
        word = label_of(word)
    return word or f"Row {place.rpartition('.')[2]}"


def _told_values(row: Row, rules: Ruleset) -> dict[str, Field]:
    """The row's rolls and the cast's numbers that its text tells, which what it makes must keep to tell them too."""
    values = {
        name: Field(label=field.label, min=-NUMBER)
        for name, field in (rules.spell | rules.cast).items()
        if not (field.text or field.choices)
    }
    for name, dice in row.rolls.items():
        values[name] = Field(default=_if_it_stands_alone(str(dice), "expression"), min=-NUMBER, about=str(dice))
    read = {node.value for node in nodes_in(row.text, "text") if node.kind == "name"}
    return {name: field for name, field in values.items() if name in read}


def _text(row: Row, values: Collection[str]) -> str:
    """The row's text for what it makes. Only what follows from these values alone is still filled in."""
    try:
        pieces = parse_template(row.text)
    except Refused:
        return ""  # the row's own text is checked, and this would only be told twice
    kept = [piece[0] for piece in pieces if not isinstance(piece, str) and _follows_from(piece[1], values)]
    # Text cannot hold control characters, so these can stand for braces while the rest is made literal.
    text = literal(in_words(row.text, row.rolls | {source: f"\x02{source}\x03" for source in kept}))
    return text.replace("\x02", "{").replace("\x03", "}")


def _follows_from(tree: Node, names: Collection[str]) -> bool:
    read = [node for node in tree.walk() if node.kind in ("name", "call")]
    return bool(read) and not tree.rolls_dice() and all(node.kind == "name" and node.value in names for node in read)


def _if_it_stands_alone(source: str | None, form: Form) -> str | None:
    """What reads nothing of the cast can also serve when the GM gives the effect by hand."""
    if any(node.kind in ("name", "call") for node in nodes_in(source, form)):
        return None
    return source


def _as_id(name: str) -> str:
    return re.sub(r"\W+", "-", fold(name).replace("'", "")).strip("-")


class _OwnIds:
    """Rows that make the same thing share its id. Another thing of the same name gets a number."""

    def __init__(self, declared: Iterable[str]) -> None:
        self._taken = set(declared)
        self._by_rule: dict[bytes, str] = {}
        self._numbers: dict[str, int] = {}

    def of(self, rule: TimedRule) -> str:
        essence = msgspec.json.encode(replace(rule, text="", lasts=None), order="sorted")
        if essence not in self._by_rule:
            stem = _as_id(rule.name) or "effect"
            key = stem
            while key in self._taken:
                self._numbers[stem] = self._numbers.get(stem, 1) + 1
                key = f"{stem}-{self._numbers[stem]}"
            self._taken.add(key)
            self._by_rule[essence] = key
        return self._by_rule[essence]
