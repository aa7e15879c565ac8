"""Sheets of earlier formats. A sheet's format is that of the rulesets of its release."""

from typing import Any

from tracker.formats.sheet import FORMAT
from tracker.library.migrations import upgraded_effect
from tracker.library.migrations.old_lengths import as_a_sum, rewritten_at, upgrade_length

Data = dict[str, Any]


def upgraded(sheet: Data) -> Data:
    """A sheet's data with the meanings of today's format. Nobody has checked its shape yet."""
    version = sheet.get("format", FORMAT)
    if version in range(1, FORMAT):
        sheet = _with_lengths_upgraded(sheet)
        for effect in _tables_in(sheet.get("effects")):
            if isinstance(effect.get("rule"), dict):
                effect["rule"] = upgraded_effect(effect["rule"], version)
    return sheet


def _with_lengths_upgraded(sheet: Data) -> Data:
    """Its times and its spells. The rules that it carries go up the rulesets' ladder."""
    for path in ("rested.*", "effects.*.running.length"):
        sheet = rewritten_at(sheet, path, as_a_sum)
    for key in ("left", "age", "next_tick", "every"):
        sheet = rewritten_at(sheet, f"effects.*.{key}", as_a_sum)
    return rewritten_at(sheet, "spells.*.does.lasts", upgrade_length)


def _tables_in(table: object) -> list[Data]:
    if not isinstance(table, dict):
        return []
    return [each for each in table.values() if isinstance(each, dict)]
