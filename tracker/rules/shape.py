"""Finds every fault of shape in a parsed ruleset file, where msgspec alone would report the first."""

from collections.abc import Callable, Collection, Mapping
from functools import cache
from typing import Any, TypeVar

from msgspec import Struct, convert, inspect

from tracker.base.errors import Refused, nearest, quoted, suggestion
from tracker.base.limits import NESTING, NUMBER, PROBLEMS_TOLD, RULESET_PARTS
from tracker.base.text import clean_lines, clean_text, find_id
from tracker.rules.schema import FORMAT

Model = TypeVar("Model")
TOO_MANY_PARTS = f"The file has more than {RULESET_PARTS:,} rows, steps and fields."
_FAULTY = object()
_WORDS: dict[type, str] = {
    inspect.StrType: "text in quotes",
    inspect.IntType: "a whole number",
    inspect.BoolType: "true or false",
    inspect.VarTupleType: "a list in [ ]",
    inspect.DictType: "a table of keys",
    inspect.StructType: "a table of keys",
}
# The words that people try first for a key, and that are spelt nothing like it.
_SAID_OTHERWISE = {
    "for": "duration lasts length time until",
    "lasts": "duration for length time until",
    "damage": "hurt harm dmg",
    "lose": "loss drain stats stat change",
    "gain": "restore bonus",
    "effect": "condition curse status",
    "text": "description result",
    "miscast": "fumble mishap backfire",
    "success": "succeed target dc difficulty",
    "roll": "dice",
    "cured_by": "cure cures cured remedy remedies",
}
_AS_A_STEP = {
    "lose": '{ change = "STAT", by = -1 }',
    "gain": '{ change = "STAT", by = 1 }',
    "damage": '{ do = "hurt", with = { amount = "1d6" } }',
    "heal": '{ do = "heal", with = { amount = "1d6" } }',
}
_SCALARS: dict[type, type] = {inspect.StrType: str, inspect.IntType: int, inspect.BoolType: bool}


class Problem(Struct, frozen=True):
    """`file` names the included file that has the line, if it is not in the main one."""

    place: str
    text: str
    line: int | None = None
    file: str = ""

    def __str__(self) -> str:
        where = []
        if self.file:
            where.append(self.file)
        if self.line:
            where.append(f"line {self.line}")
        if self.place:
            where.append(self.place)
        return f"{', '.join(where)}: {self.text}" if where else self.text


class TooManyProblems(Exception):
    """Checking stops: the file is past a limit, or has more problems than anyone would read."""


class Problems(list[Problem]):
    """What stops a file from being used. Its `warnings` do not. `written_in` is the format that the file names."""

    def __init__(self, written_in: int = FORMAT) -> None:
        super().__init__()
        self.written_in = written_in
        self.warnings: list[Problem] = []

    def add(self, place: str, text: str, fatal: bool = False) -> None:
        if Problem(place, text) not in self:
            self.append(Problem(place, text))
        if fatal or len(self) > PROBLEMS_TOLD:
            raise TooManyProblems

    def doubt(self, place: str, text: str, first_refused_in: int) -> None:
        """A problem that earlier releases let pass. A file that was written for them still plays, with a warning."""
        if self.written_in < first_refused_in:
            self.warn(place, text)
        else:
            self.add(place, text)

    def warn(self, place: str, text: str) -> None:
        if Problem(place, text) not in self.warnings and len(self.warnings) < PROBLEMS_TOLD:
            self.warnings.append(Problem(place, text))


def within(place: str, key: str) -> str:
    return f"{place}.{key}" if place else key


def parent_of(place: str) -> str:
    return place[: max(place.rfind("."), place.rfind("["), 0)]


def sound_part(data: dict[str, Any], model: type[Model], problems: Problems, step_kinds: Mapping[str, type]) -> Model:
    """The data without its faulty parts, so that the rest can still be checked. Faults go in `problems`.

    `step_kinds` has the type of each kind of step, by its verb.
    """
    stats = data["stats"] if isinstance(data.get("stats"), dict) else {}
    pruner = _Pruner(problems, step_kinds, stats)
    return convert(pruner.prune(data, _type_info(model), place="", depth=0), model)


_type_info: Callable[[Any], inspect.Type] = cache(inspect.type_info)


def _is_marked(kind: inspect.Type, mark: str) -> bool:
    """Whether the type is annotated with this word among its `Meta.extra`."""
    return isinstance(kind, inspect.Metadata) and mark in (kind.extra or {})


def _options(kind: inspect.Type) -> list[inspect.Type]:
    if isinstance(kind, inspect.Metadata):
        return _options(kind.type)
    if isinstance(kind, inspect.UnionType):
        return [option for member in kind.types for option in _options(member)]
    return [] if isinstance(kind, inspect.NoneType) else [kind]


def _advice(key: str, keys: Collection[str]) -> str:
    if key in ("extends", "include", "without"):
        return " In a ruleset, it belongs at the top of the file, above the first [heading]."
    meant = next((word for word, others in _SAID_OTHERWISE.items() if word in keys and key in others.split()), None)
    return suggestion(meant or key, keys)


def _blank(kind: inspect.Type) -> Any:
    if _is_marked(kind, "step"):
        return {"then": []}
    first = _options(kind)[0]
    if isinstance(first, inspect.StructType):
        return {each.encode_name: _blank(each.type) for each in first.fields if each.required}
    return {inspect.DictType: dict, inspect.VarTupleType: list, **_SCALARS}[type(first)]()


class _Pruner:
    def __init__(self, problems: Problems, step_kinds: Mapping[str, type], stats: Collection[str]) -> None:
        self.problems = problems
        self.stats = stats
        self.step_kinds = step_kinds
        self.parts = 0

    def fault(self, place: str, text: str) -> object:
        self.problems.add(place, text)
        return _FAULTY

    def prune(self, value: Any, kind: inspect.Type, place: str, depth: int) -> Any:
        if depth > NESTING:
            return self.fault(place, f"This is nested more than {NESTING} deep. Move steps into a routine.")
        if _is_marked(kind, "step") and isinstance(value, dict):
            return self.step(value, place, depth)
        options = _options(kind)
        for option in options:
            if isinstance(value, str | int) and type(value) is _SCALARS.get(type(option)):
                return self.scalar(value, place, keeps_lines=_is_marked(kind, "lines"))
            if isinstance(option, inspect.LiteralType):
                words = [str(word) for word in option.values]
                if value in words:
                    return value
                return self.fault(place, f"{quoted(value)} is not allowed here.{suggestion(str(value), words)}")
            if isinstance(option, inspect.VarTupleType) and isinstance(value, list):
                items = [
                    self.prune(item, option.item_type, f"{place}[{number}]", depth + 1)
                    for number, item in enumerate(value, 1)
                ]
                return [_blank(option.item_type) if item is _FAULTY else item for item in items]
            if isinstance(option, inspect.DictType) and isinstance(value, dict):
                return self.mapping(value, dict.fromkeys(value, option.value_type), place, depth)
            if isinstance(option, inspect.StructType) and isinstance(value, dict):
                return self.struct(value, option, place, depth)
        wanted = " or ".join(_WORDS[type(option)] for option in options)
        return self.fault(place, f"This must be {wanted}, not {quoted(value)}.")

    def count_part(self, place: str) -> None:
        self.parts += 1
        if self.parts > RULESET_PARTS:
            self.problems.add(place, TOO_MANY_PARTS, fatal=True)

    def step(self, value: dict[str, Any], place: str, depth: int) -> Any:
        self.count_part(place)
        verbs = [key for key in value if key in self.step_kinds]
        if len(verbs) != 1:
            fault = self.fault_in_verbs(value, verbs)
            return self.fault(place, f"A step does exactly one of: {', '.join(self.step_kinds)}. {fault}")
        verb = verbs[0]
        info = _type_info(self.step_kinds[verb])
        assert isinstance(info, inspect.StructType)
        kinds = {each.encode_name: each.type for each in info.fields}
        for key in [key for key in value if key not in kinds]:
            self.fault(within(place, key), f'A "{verb}" step does not take this.{_advice(key, kinds)}')
        kept = self.mapping({key: item for key, item in value.items() if key in kinds}, kinds, place, depth)
        return kept if verb in kept else _FAULTY

    def fault_in_verbs(self, step: dict[str, Any], verbs: list[str]) -> str:
        if verbs:
            return f"This has {' and '.join(verbs)}."
        for key in step:
            if key in _AS_A_STEP:
                return f"This has none. Only a row can say that in short. As a step, write {_AS_A_STEP[key]}."
        meant = nearest(next((key for key in step if key != "if"), ""), self.step_kinds)
        return f'This has none. Did you mean "{meant}"?' if meant else "This has none."

    def scalar(self, value: str | int, place: str, keeps_lines: bool = False) -> Any:
        if isinstance(value, int):
            if abs(value) > NUMBER:
                return self.fault(place, f"This is past the limit of {NUMBER:,}.")
            return value
        try:
            return clean_lines(value, "The text") if keeps_lines else clean_text(value)
        except Refused as refusal:
            return self.fault(place, str(refusal))

    def mapping(self, value: dict[str, Any], kinds: dict[str, inspect.Type], place: str, depth: int) -> Any:
        kept = {}
        for key, item in value.items():
            here = within(place, key)
            if key not in kinds:
                self.fault(here, f"There is no such key.{self.advice_on_a_stat(key, kinds) or _advice(key, kinds)}")
            elif self.scalar(key, here) is not _FAULTY:
                kept[key] = self.prune(item, kinds[key], here, depth + 1)
        return {key: item for key, item in kept.items() if item is not _FAULTY}

    def advice_on_a_stat(self, key: str, keys: Collection[str]) -> str:
        """How a row or an effect changes the stat, if the key is one."""
        stat = find_id(key, self.stats)
        if stat and "lose" in keys:
            return f" To change that stat, write lose = {{ {stat} = 2 }} or gain = {{ {stat} = 2 }}."
        if stat and "halves" in keys:
            return f" To change that stat, write stats = {{ {stat} = -2 }}."
        return ""

    def struct(self, value: dict[str, Any], kind: inspect.StructType, place: str, depth: int) -> Any:
        self.count_part(place)
        kept = self.mapping(value, {each.encode_name: each.type for each in kind.fields}, place, depth)
        for each in kind.fields:
            if each.required and each.encode_name not in kept:
                kept[each.encode_name] = _blank(each.type)
                if each.encode_name not in value:
                    self.fault(within(place, each.encode_name), "This key is missing. Add it.")
        return kept
