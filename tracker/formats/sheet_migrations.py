"""Sheets of earlier formats. A sheet's format is that of the rulesets of its release."""

from tracker.formats.sheet import FORMAT
from tracker.library.migrations import upgraded_effect
from tracker.library.migrations.old_lengths import as_a_sum, rewritten_at, upgrade_length
from tracker.library.plain_data import Data, tables_within


def upgraded(sheet: Data) -> Data:
    """A sheet's data with the meanings of today's format. Nobody has checked its shape yet."""
    version = sheet.get("format", FORMAT)
    if version not in range(1, FORMAT):
        return sheet
    sheet = rewritten_at(sheet, "rested.*", as_a_sum)
    for key in ("left", "age", "next_tick", "every", "running.length"):
        sheet = rewritten_at(sheet, f"effects.*.{key}", as_a_sum)
    sheet = rewritten_at(sheet, "spells.*.does.lasts", upgrade_length)
    for effect in tables_within(sheet.get("effects")).values():
        if isinstance(effect.get("rule"), dict):
            effect["rule"] = upgraded_effect(effect["rule"], version)
    return sheet
