"""Checking a ruleset of one's own, and the JSON Schema that helps an editor to do so."""

import os
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from tracker.base.errors import Refused, printable
from tracker.base.text import find_id
from tracker.dice.chances import Explorer
from tracker.dice.evaluate import number
from tracker.dice.syntax import parse
from tracker.engine.expressions.budget import Budget
from tracker.engine.expressions.scope import Scope
from tracker.engine.play.steps import KINDS
from tracker.engine.state import Campaign, Mage
from tracker.library import load
from tracker.rules.schema import Ruleset
from tracker.rules.table_chances import chances_by, one_throw
from tracker.rules.tables import row_for
from tracker.store.saves_directory import SavesDirectory
from tracker.views.guard import offered
from tracker.views.records import View


class TableChances(View, frozen=True):
    key: str
    dice: str
    chances: dict[str, Fraction]
    remark: str


class Checked(View, frozen=True):
    name: str
    warnings: list[str]
    tables: list[TableChances]


class Verdict(View, frozen=True):
    """What is wrong with a ruleset's file, in sentences that begin with their line. Only `problems` stop its use."""

    path: str
    problems: list[str] = []
    warnings: list[str] = []


@offered
def verdict(home: SavesDirectory, path: Path) -> Verdict:
    shown = printable(str(path))
    try:
        _, warnings = load.from_layers(home.library.layers(path))
    except Refused as refusal:
        summary, *problems = str(refusal).split("\n  ")
        return Verdict(shown, problems=problems or [summary])
    return Verdict(shown, warnings=[printable(str(warning)) for warning in warnings])


@offered
def check(home: SavesDirectory, word: str) -> Checked:
    """Checks a file, or a ruleset by its id, and works out the chance of each row of each table."""
    paths = home.library.paths()
    key = find_id(word, paths)
    path = Path(word)
    if key and not os.path.isfile(word):  # noqa: PTH113 (Path.is_file raises for a long name)
        path = paths[key]
    rules, warnings = load.from_layers(home.library.layers(path))
    explorer = Explorer()
    tables = [_row_chances(rules, table_key, explorer) for table_key in rules.tables]
    return Checked(rules.name, [str(warning) for warning in warnings], tables)


def _row_chances(rules: Ruleset, key: str, explorer: Explorer) -> TableChances:
    table = rules.tables[key]
    scope = Scope(Campaign(), rules, Mage(0, "", "")).with_thrower(explorer.roll)

    def row() -> str:
        scope.budget = Budget()
        return row_for(table, number(scope.value(table.dice)))

    try:
        dice = one_throw(table.dice)
        chances = chances_by(dice, partial(row_for, table), explorer) if dice else explorer.chances(row)
    except Refused:
        return TableChances(key, str(table.dice), {}, "whose chances depend on the cast, so look at a cast's odds")
    remark = ""
    if any(node.kind == "name" for node in parse(table.dice).walk()):
        remark = "with every value at its default"
    in_order = {row_key: chances[row_key] for row_key in table.rows if row_key in chances}
    return TableChances(key, str(table.dice), in_order, remark)


def json_schema() -> dict[str, Any]:
    schemas, definitions = msgspec.json.schema_components([Ruleset, *KINDS.values()])
    ruleset, *steps = schemas
    definitions["Step"] = {"description": "One thing to do, with an optional condition.", "oneOf": steps}
    # A file that builds on others need not repeat what they give, so only one that stands alone must have it all.
    merged: list[dict[str, Any]] = []
    whole = _required_in(ruleset, definitions, merged)
    for definition in merged:
        definition.pop("required", None)
    builds_on_others = {"anyOf": [{"required": ["extends"]}, {"required": ["include"]}]}
    root = {**ruleset, "if": builds_on_others, "else": whole}
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **root, "$defs": definitions}


def _required_in(schema: dict[str, Any], definitions: dict[str, Any], met: list[dict[str, Any]]) -> dict[str, Any]:
    """A schema of only the keys that this one requires outside lists. Each table of keys on the way goes in `met`."""
    if "$ref" in schema:
        return _required_in(definitions[schema["$ref"].rpartition("/")[2]], definitions, met)
    met.append(schema)
    options = [_required_in(option, definitions, met) for option in schema.get("anyOf", ())]
    found: dict[str, Any] = {"required": schema.get("required"), "allOf": [option for option in options if option]}
    inner = {key: _required_in(each, definitions, met) for key, each in schema.get("properties", {}).items()}
    found["properties"] = {key: each for key, each in inner.items() if each}
    if schema.get("additionalProperties"):
        found["additionalProperties"] = _required_in(schema["additionalProperties"], definitions, met)
    return {key: value for key, value in found.items() if value}
