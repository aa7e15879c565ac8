"""Writing a ruleset of one's own: starting, forking and checking its file."""

import os
import re
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import Any

import msgspec
import tomli_w

from tracker.actions.campaigns.session import Place, Session, home_of
from tracker.actions.rulesets.carried_rules import plays_bundled
from tracker.base import files, limits
from tracker.base.errors import Fix, Refused, printable
from tracker.base.text import find_id, label_of
from tracker.dice.chances import Explorer
from tracker.dice.evaluate import number
from tracker.dice.syntax import parse
from tracker.engine.expressions.budget import Budget
from tracker.engine.expressions.scope import Scope
from tracker.engine.play.steps import KINDS
from tracker.engine.state import Campaign, Mage
from tracker.library.load import editable, from_text
from tracker.library.ruleset_files import is_bundled
from tracker.rules.schema import Ruleset
from tracker.rules.table_chances import chances_by, one_throw
from tracker.rules.tables import row_for
from tracker.store.saves_directory import SavesDirectory
from tracker.views.guard import offered
from tracker.views.reader import CampaignReader
from tracker.views.records import View

_STARTER = Path(__file__).with_name("starter.toml")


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
def start(home: SavesDirectory, new_id: str) -> Path:
    return _copy(home, _STARTER, new_id)


@offered
def fork(place: Place, word: str, new_id: str) -> Path:
    """A ruleset that has no file is written out from the open campaign's copy."""
    if isinstance(place, Session):
        old_id = place.reader().ruleset_id(word)
        if _has_no_file(place.reader(), old_id):
            return _fork_of_copy(place, old_id, new_id)
    home = home_of(place)
    return _copy(home, home.library.paths()[home.library.find(word)], new_id)


def _has_no_file(reader: CampaignReader, ruleset_id: str) -> bool:
    """A bundled file of its id is not its file, if the campaign plays a user's ruleset under that id."""
    if ruleset_id not in reader.save.rulesets.ids():
        return False
    path = reader.library.paths().get(ruleset_id)
    return path is None or (is_bundled(path) and not plays_bundled(reader, ruleset_id))


def _fork_of_copy(session: Session, old_id: str, new_id: str) -> Path:
    """Under its old id, it is the campaign's ruleset again, and edits to it hold there."""
    rules = session.reader().rules(old_id)
    is_restored = new_id.strip().lower() == old_id
    if not is_restored:
        rules = msgspec.structs.replace(rules, name=label_of(new_id.strip()))
    data = msgspec.to_builtins(rules)
    text = tomli_w.dumps(editable(tomli_w.dumps(data), f"This campaign's copy of {old_id}"))
    path = _install(session.home, new_id, f"# Written out from a campaign's copy, which keeps no comments.\n{text}")
    if is_restored:
        with session.changing() as save:
            save.rulesets.keep(old_id, session.home.library.snapshot(old_id))
    return path


def _copy(home: SavesDirectory, source: Path, new_id: str) -> Path:
    text = re.sub(r"\A# To make your own.*\n", "", files.read_text(source, limits.RULESET_BYTES))
    text = re.sub(r"(?m)^bundled_as *=.*\n", "", text)
    name = msgspec.json.encode(label_of(new_id.strip())).decode()
    renamed = re.sub(r"(?m)^[ \t]*name[ \t]*=.*$", lambda _: f"name = {name}", text, count=1)
    return _install(home, new_id, renamed)


def _install(home: SavesDirectory, new_id: str, text: str) -> Path:
    try:
        return home.library.install(new_id, text)
    except Refused as refusal:
        if refusal.fix is Fix.OVERWRITE:  # which neither face offers here
            raise Refused(f"{refusal} Choose another id.") from refusal
        raise


def verdict(path: Path) -> Verdict:
    shown = printable(str(path))
    try:
        _, warnings = from_text(files.read_text(path, limits.RULESET_BYTES), path)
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
    rules, warnings = from_text(files.read_text(path, limits.RULESET_BYTES), path)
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
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **ruleset, "$defs": definitions}
