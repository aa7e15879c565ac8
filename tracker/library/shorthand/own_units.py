"""Puts a ruleset's own units into common ones: "2 turns" becomes "20 minutes"."""

from tracker.base.errors import Refused
from tracker.library.plain_data import Data, with_lengths_rewritten
from tracker.rules.lengths import in_common_units, new_unit
from tracker.rules.shape import Problems


def written_out(data: Data, problems: Problems) -> Data:
    """A faulty unit stops the check, since each length that uses it would be reported too."""
    definitions = data.get("units")
    if not definitions or not isinstance(definitions, dict):
        return data
    units: dict[str, int] = {}
    for name, length in definitions.items():
        try:
            units |= new_unit(name, str(length), units)
        except Refused as refusal:
            problems.add(f"units.{name}", str(refusal), fatal=True)

    def in_common(length: str) -> str:
        try:
            return in_common_units(length, units)
        except Refused:
            return length  # the checker names its line

    return with_lengths_rewritten(data, in_common)
