"""Reads each spell that a ruleset lists as `learn` would, and checks it."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import asdict, replace

from tracker.base.errors import Refused, quoted, suggestion
from tracker.base.text import clean_name, find_id, fold, match_id
from tracker.engine.expressions.budget import Budget
from tracker.engine.expressions.scope import Scope
from tracker.engine.state import Campaign, Mage, Values
from tracker.engine.stats import fields, ready_spells, spell_details
from tracker.rules.lengths import units_of
from tracker.rules.schema import ReadySpell, Ruleset
from tracker.rules.shape import Problems
from tracker.rules.spells import SpellDetails
from tracker.rules.vocabulary import CLASS

_BLANK = asdict(ReadySpell())


def checked_spells(rules: Ruleset, problems: Problems) -> dict[str, ReadySpell]:
    """The spells of an otherwise sound ruleset, with each value as `learn` would keep it."""
    if rules.spells and not rules.casts:
        problems.add("spells", 'Nobody could cast these, since the key "casting" is missing. Add it.')
        return {}
    scope = Scope(Campaign(), rules, Mage(0, "", "")).unchanging()
    spells = {}
    names: dict[str, str] = {}
    for name, ready in rules.spells.items():
        reader = _SpellReader(scope, f"spells.{name}", problems)
        with reader.at(""):
            twin = names.setdefault(ready_spells.name_form(clean_name(name, "A spell's name")), name)
            if twin != name:
                raise Refused(f"{quoted(name)} and {quoted(twin)} are typed alike. Make them differ.")
        spells[" ".join(name.split())] = reader.read(ready)
    return spells


class _SpellReader:
    """Reads the spell at one place in the file. The scope is that of a new mage."""

    def __init__(self, scope: Scope, place: str, problems: Problems) -> None:
        self.scope = scope
        self.rules = scope.rules
        self.place = place
        self.problems = problems
        self.is_sound = True

    @contextmanager
    def at(self, key: str) -> Iterator[None]:
        """Makes a refusal into a problem at this key."""
        try:
            yield
        except Refused as refusal:
            self.is_sound = False
            self.problems.add(f"{self.place}.{key}".removesuffix("."), str(refusal))

    def read(self, ready: ReadySpell) -> ReadySpell:
        ready = replace(ready, fields=self.values(ready.fields), gives=self.changes(ready.gives))
        with self.at("for"):
            ready = replace(ready, for_=spell_details.length_from(ready.for_, units_of(self.rules.units)))
        if ready.cures:
            with self.at("cures"):
                ready = replace(ready, cures=match_id(ready.cures, self.rules.remedies, "There is no remedy"))
        if ready.save_with:
            ready = replace(ready, save_with=self.save_stat(ready.save_with))
        with self.at("inflicts"):
            effects = [match_id(word, self.rules.effects, "There is no effect") for word in ready.effects]
            ready = replace(ready, inflicts=tuple(effects))
        with self.at("classes"):
            ready = replace(ready, classes=self.classes(ready.classes))
        with self.at("upkeep"):
            if (ready.upkeep or 0) < 0:
                raise Refused("The upkeep cannot be below 0.")
        if self.is_sound:
            self.try_out(ready)
        return ready

    def save_stat(self, word: str) -> str:
        """The table makes that roll, and may use what no sheet keeps."""
        key = find_id(word, self.rules.stats)
        if key is None:
            doubt = f"There is no stat {quoted(word)}, so this is only shown.{suggestion(word, self.rules.stats)}"
            self.problems.warn(f"{self.place}.save_with", doubt)
        return key or fold(word)

    def classes(self, written: tuple[str, ...]) -> tuple[str, ...]:
        stat = self.rules.stats.get(CLASS)
        if stat and stat.choices:
            written = tuple(match_id(word, map(str, stat.choices), "There is no class") for word in written)
        return tuple(map(fold, written))

    def values(self, written: Values) -> Values:
        values: Values = {}
        for word, value in written.items():
            with self.at(f"fields.{word}"):
                key = match_id(word, self.rules.spell, "A spell has no field")
                field = self.rules.spell[key]
                values[key] = fields.parse_value(key, field, str(value))
                # A bound that reads a stat can only be held to once it is known who learns the spell.
                if not (isinstance(field.min, str) or isinstance(field.max, str)):
                    fields.check_value(key, field, values[key], self.scope)
        return values

    def changes(self, written: dict[str, str | int]) -> dict[str, str | int]:
        changes = {}
        for word, change in written.items():
            with self.at(f"gives.{word}"):
                key = match_id(word, self.rules.stats, "There is no stat")
                spell_details.check_can_change(key, self.rules.stats[key])
                if change == "":
                    raise Refused("This is empty. Give a change, such as 2.")
                changes[key] = change
        return changes

    def try_out(self, ready: ReadySpell) -> None:
        """A fault is put down to the first key without which it goes away."""
        fault = self.fault_in(ready)
        if not fault:
            return
        keys = [key for key, blank in _BLANK.items() if self.fault_in(replace(ready, **{key: blank})) != fault]
        key = next((key for key in keys if key != "fields"), "")
        with self.at(key.removesuffix("_")):
            raise Refused(fault)

    def fault_in(self, ready: ReadySpell) -> str:
        does = ready_spells.details_of(ready)
        try:
            # A length that reads a stat may come to nothing for a new mage, and yet suit whoever learns the spell.
            if spell_details.names_read(SpellDetails(lasts=does.lasts)) - self.rules.spell.keys():
                spell_details.check_form(does, self.rules)
                does = replace(does, lasts=spell_details.HELD)
            trial = self.scope.with_values(ready.fields)
            trial.budget = Budget()
            spell_details.check(does, trial)
        except Refused as refusal:
            return str(refusal)
        return ""
