"""Sheets of earlier formats. A sheet's format is that of the rulesets of its release."""

from typing import Any

from tracker.actions.sheet_format import FORMAT
from tracker.engine.time import old_lengths
from tracker.library.migrations import upgraded_effect

Data = dict[str, Any]


def upgraded(sheet: Data) -> Data:
    """A sheet's data with the meanings of today's format. Nobody has checked its shape yet."""
    version = sheet.get("format", FORMAT)
    if version in range(1, FORMAT):
        sheet = old_lengths.upgrade_sheet(sheet)
        for effect in _tables_in(sheet.get("effects")):
            if isinstance(effect.get("rule"), dict):
                effect["rule"] = upgraded_effect(effect["rule"], version)
    return sheet


def _tables_in(table: object) -> list[Data]:
    if not isinstance(table, dict):
        return []
    return [each for each in table.values() if isinstance(each, dict)]
