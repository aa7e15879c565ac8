"""From ruleset format 2 to 3: `1d6h` is no sum, `remove` can mean one spell, and a bundled ruleset says which it is."""

from pathlib import Path

import msgspec

from tracker.library.migrations.old_lengths import upgrade_length
from tracker.library.plain_data import Data, Keys, tables_within, with_lengths_rewritten, with_tables_changed

# Until format 3, a bundled ruleset was known by its name and its credit. This has them as they were released.
_BUNDLED = Path(__file__).with_name("bundled_in_format_2.json")


def upgrade(data: Data) -> Data:
    return _with_allies(_with_identity(_with_wide_removals(with_lengths_rewritten(data, upgrade_length))))


def with_still_works_restored(copy: Data) -> Data:
    """Format 2 wrote `still_works` out as one step after the casting roll's own, which some miscasts passed by."""
    steps = tables_within(copy).get("casting", {}).get("steps")
    if not isinstance(steps, list | tuple):
        return copy
    for index in range(1, len(steps)):
        if steps[index] == {"lands": "targets"} and _ends_a_declared_roll(steps[index - 1]):
            rest = [*steps[:index], *steps[index + 1 :]]
            return copy | {"casting": copy["casting"] | {"steps": rest, "still_works": True}}
    return copy


def _ends_a_declared_roll(step: object) -> bool:
    match step:
        case {"if": "not miscast", "then": [{"as": "roll"}, *_]} | {"then": [], "else": [*_, {"end": _}]}:
            return True
    return False


def _with_wide_removals(data: Data) -> Data:
    """In an action on one spell, `remove` now means that spell. That is a fix only for effects that bar a spell."""
    actions = tables_within(data.get("actions")).values()
    if not any("spell" in tables_within(action.get("fields")) for action in actions):
        return data
    of_no_spell = [key for key, effect in tables_within(data.get("effects")).items() if effect.get("bars") != "spell"]

    def widened(keys: Keys, table: Data) -> Data:
        is_step = keys[-1:] == ("[]",) and keys[0] in ("actions", "routines", "tables")
        if is_step and table.get("remove") in of_no_spell:
            return {"spell": "all"} | table
        return table

    return dict(with_tables_changed(data, widened))


def _with_allies(data: Data) -> Data:
    """Format 2 could not say that a question asks for an ally, so the one that was released is known by its shape."""
    ally = tables_within(data.get("questions")).get("ally", {})
    if ally.get("people") != "one" or ally.get("offers") not in (["none"], ("none",)):
        return data
    return data | {"questions": data["questions"] | {"ally": ally | {"allies": True}}}


def _with_identity(data: Data) -> Data:
    if "credit" not in data:
        return data
    marks = {"name": data.get("name"), "credit": data.get("credit")}
    for ruleset_id, released in msgspec.json.decode(_BUNDLED.read_bytes()).items():
        if marks == released:
            return data | {"bundled_as": ruleset_id}
    return data
