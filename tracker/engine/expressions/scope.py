"""What the names in a ruleset's expressions mean for one mage."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Protocol

from tracker.base import spans
from tracker.base.bounds import Bounds
from tracker.base.errors import Refused, quoted
from tracker.dice import unknown
from tracker.dice.evaluate import Value, amount, evaluate, number, truth
from tracker.dice.rolls import Dice, Faces
from tracker.dice.syntax import Node, parse
from tracker.dice.uncertain import Number, exact
from tracker.dice.unknown import Amount, NotTold, Unknown
from tracker.engine.expressions import functions
from tracker.engine.expressions.budget import Budget
from tracker.engine.state import Campaign, Guises, Mage
from tracker.engine.stats import burdens, untold
from tracker.engine.stats.modifiers import Modifiers
from tracker.engine.stats.sheet import Sheet, fits
from tracker.rules.lengths import parse_length
from tracker.rules.schema import Field, Lookup, Ruleset
from tracker.rules.tables import case_for


class Throw(Protocol):
    """A roll that has been made; or, while odds are worked out, one that stands for many results."""

    @property
    def total(self) -> Number | Unknown: ...
    def read(self, fact: Callable[[Faces], int]) -> int: ...


Thrower = Callable[[Dice], Throw]
Asker = Callable[["Scope", str, Bounds], int | None]  # gets from the player a stat that is only known as a range


class NoValueYet(Refused):
    """A name is read that no step has given a value."""


def _no_dice(dice: Dice) -> Throw:
    raise Refused(f"The rules roll {dice} where no dice can be rolled. Fix the ruleset.")


def _no_throw_yet(dice: Dice) -> Throw:
    raise NotTold


class Scope:
    """Works out expressions. `variables` and `rolls` are the names that steps have given a value so far.

    `guises` are those of the variables. With `open_world_only`, the world entries that are secret are not there.
    `on_read` is told of each name that is read, with the function that reads it, if one does.
    """

    def __init__(
        self,
        campaign: Campaign,
        rules: Ruleset,
        mage: Mage,
        modifiers: Modifiers | None = None,
        budget: Budget | None = None,
    ) -> None:
        self.campaign = campaign
        self.rules = rules
        self.mage = mage
        self.modifiers = modifiers or Modifiers(mage.effects.values())
        self.budget = budget or Budget()
        self.variables: dict[str, Value] = {}
        self.guises: Guises = {}
        self.rolls: dict[str, Throw] = {}
        self.thrower: Thrower = _no_dice
        self.asker: Asker | None = None
        self.open_world_only = False
        self.on_read: Callable[[str, str], None] | None = None
        self.assumed: dict[str, int | str] = {}  # each field of a spell or a cast that was read, and had no value
        self.bases: dict[tuple[str, Modifiers], int | str] | None = None  # only in an `unchanging` scope

    def with_modifiers(self, modifiers: Modifiers) -> "Scope":
        """A scope that shares this one's variables and dice, for the mage under other effects."""
        other = Scope(self.campaign, self.rules, self.mage, modifiers, self.budget)
        other.variables, other.guises = self.variables, self.guises
        other.rolls, other.thrower = self.rolls, self.thrower
        other.open_world_only, other.on_read = self.open_world_only, self.on_read
        other.assumed, other.asker = self.assumed, self.asker
        other.bases = self.bases
        return other

    def unchanging(self) -> "Scope":
        """A scope that works out each base value once. It must not be kept past a change to the mage."""
        other = self.with_modifiers(self.modifiers)
        other.bases = {}
        return other

    def without_asking(self) -> "Scope":
        """A scope in which a stat that the player was not told stays a range."""
        if self.asker is None or not self.modifiers.untold:
            return self
        other = self.with_modifiers(self.modifiers)
        other.asker = None
        return other

    def with_thrower(self, thrower: Thrower) -> "Scope":
        """A scope that shares this one's variables, and gets its dice from the thrower."""
        other = self.with_modifiers(self.modifiers)
        other.thrower = thrower
        return other

    def with_values(self, values: Mapping[str, Value], guises: Guises | None = None) -> "Scope":
        """A scope with more variables, and their guises. What it sets, this one does not see."""
        other = self.with_modifiers(self.modifiers)
        other.variables = {**self.variables, **values}
        other.guises = {name: guise for name, guise in self.guises.items() if name not in values} | (guises or {})
        return other

    @property
    def sheet(self) -> Sheet:
        return Sheet(self)

    def value(self, source: str | int) -> Value:
        if isinstance(source, int):
            return source
        return self._evaluate(source, parse(source))

    def whole(self, source: str | int) -> int:
        return source if isinstance(source, int) else self.as_whole(self.value(source))

    def plain(self, source: str | int) -> int | str:
        return functions.plain(self.value(source))

    def holds(self, condition: str | None) -> bool:
        if condition and self.asker and self.modifiers.untold:
            with suppress(NotTold):  # the player is not asked for a stat whose range settles it
                return self.without_asking().with_thrower(_no_throw_yet).holds(condition)
        return condition is None or truth(self.value(condition))

    def seconds(self, duration: str) -> int:
        """A length that is an amount of time, with its dice rolled."""
        return unknown.known(self.loose_seconds(duration))

    def loose_seconds(self, duration: str) -> Amount:
        length = parse_length(duration)
        if length.amount is None:
            raise Refused(f"{quoted(duration)} is no amount of time. Give one such as 3 rounds or 1d4 hours.")
        if length.spelt_out is not None and not self._has_own(str(length.amount.value)):
            return length.spelt_out
        seconds = unknown.at_least(0, amount(self._evaluate(duration, length.amount))) * length.unit
        return seconds if isinstance(seconds, Unknown) else spans.within_limit(seconds)

    def length(self, duration: str) -> int:
        """As `seconds`, for what cannot take no time at all."""
        return self.seconds(duration) or min(parse_length(duration).unit, spans.MINUTE)

    def default(self, field: Field) -> int | str:
        if field.text:
            return str(field.default or "")
        if field.default is None:
            if field.choices:
                return field.choices[0]
            return max(0, self.whole(field.min))
        if field.default in field.choices:
            return field.default
        with self.budget:
            if field.choices:
                return self.plain(field.default)
            return self.whole(field.default)

    @staticmethod
    def as_whole(value: Value) -> int:
        return int(exact(number(value)))

    def _evaluate(self, source: str, tree: Node) -> Value:
        self.budget.spend(len(source) // 40)
        return evaluate(tree, self)

    def _has_own(self, name: str) -> bool:
        rules = self.rules
        sections = (self.variables, rules.stats, rules.formulas, rules.house_rules, rules.spell, rules.cast)
        return any(name in section for section in sections)

    # What `evaluate` asks of its context

    def roll(self, dice: Dice) -> Number | Unknown:
        self.budget.spend(dice.count)
        return self.thrower(dice).total

    def call(self, function: str, arguments: Sequence[Value]) -> Value:
        if self.on_read:
            self.on_read(str(arguments[0]), function)
        return functions.call(self, function, arguments)

    def lookup(self, name: str) -> Value:
        rules = self.rules
        if self.on_read:
            self.on_read(name, "")
        if name in self.variables:
            return self.variables[name]
        if name in rules.stats:
            return self._asked_if_untold(name, self.sheet.loose_value(name))
        if name in rules.formulas:
            with self.budget:
                return self.value(rules.formulas[name])
        if name in rules.lookups:
            with self.budget:
                return self._looked_up(name, rules.lookups[name])
        if name in rules.house_rules:
            chosen = self.campaign.house_rules.get(self.mage.ruleset, {}).get(name)
            if chosen is not None and fits(rules.house_rules[name], chosen):
                return chosen
            return self.default(rules.house_rules[name])
        field = rules.spell.get(name) or rules.cast.get(name)
        if field:
            self.assumed[name] = self.default(field)
            return self.assumed[name]
        if name in rules.casting.offers:
            return self.default(rules.casting.offers[name])
        return self._built_in(name)

    def _asked_if_untold(self, name: str, value: Value) -> Value:
        if isinstance(value, Unknown) and self.asker:
            answer = self.asker(self, name, value.bounds)
            if answer is not None:
                return answer
        return value

    def _looked_up(self, name: str, lookup: Lookup) -> Value:
        by = self.value(lookup.by)
        key = case_for(lookup.values, by)
        if key is None:
            missing = quoted(functions.plain(by))
            raise Refused(f"{self.rules.name}'s look-up {name} has no value for {missing}. Fix the ruleset.")
        if lookup.dice:
            return str(lookup.values[key])
        return self.value(lookup.values[key])

    def _built_in(self, name: str) -> Value:
        match name:
            case "mage":
                return self.mage.name
            case "penalty" if self.modifiers.untold:
                penalty = self.modifiers.casting + self.modifiers.untold_part(untold.CASTING, self.campaign.now)
                return self._asked_if_untold(name, penalty + burdens.penalty(self))
            case "penalty":
                return self.modifiers.casting + burdens.penalty(self)
            case "encounter":
                return self.campaign.encounter_ends is not None
            case "solo":
                return self.campaign.solo
            case "forgotten_spells":
                return tuple(spell.name for spell in self.mage.spells.values() if spell.forgotten)
            case "sustaining":
                kept = self.campaign.kept_by(self.mage.uid)
                return len({effect.rule.name for _, effect in kept if effect.running and effect.running.sustained})
            case "side":
                return self.mage.side
            case "known_spells":
                return len(self.mage.spells)
            case "spell":
                return ""
            case "miscast":
                return False
        raise NoValueYet(f"{self.rules.name} uses {quoted(name)} before it has a value. Fix the ruleset.")
