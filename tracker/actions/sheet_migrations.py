"""Sheets of earlier formats. A sheet's format is that of the rulesets of its release."""

from typing import Any

from tracker.actions.sheet_format import FORMAT
from tracker.library.migrations import upgraded_effect

Data = dict[str, Any]


def upgraded(sheet: Data) -> Data:
    """Brings a sheet's data to today's format, in place. Nobody has checked its shape yet."""
    version = sheet.get("format", FORMAT)
    if version in range(1, FORMAT):
        for effect in _tables_in(sheet.get("effects")):
            if isinstance(effect.get("rule"), dict):
                effect["rule"] = upgraded_effect(effect["rule"], version)
    return sheet


def _tables_in(table: object) -> list[Data]:
    if not isinstance(table, dict):
        return []
    return [each for each in table.values() if isinstance(each, dict)]
