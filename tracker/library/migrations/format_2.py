"""From ruleset format 2 to 3: `1d6h` is no longer a sum, and a bundled ruleset says which one it is."""

from pathlib import Path

import msgspec

from tracker.engine.time.old_lengths import upgrade_length
from tracker.library.migrations.lengths import with_lengths_rewritten
from tracker.library.migrations.walk import Data

# Until format 3, a bundled ruleset was known by its name and its credit. This has them as they were released.
_BUNDLED = Path(__file__).with_name("bundled_in_format_2.json")


def upgrade(data: Data) -> Data:
    data = with_lengths_rewritten(data, upgrade_length)
    if "credit" not in data:
        return data
    marks = {"name": data.get("name"), "credit": data.get("credit")}
    for ruleset_id, released in msgspec.json.decode(_BUNDLED.read_bytes()).items():
        if marks == released:
            return data | {"bundled_as": ruleset_id}
    return data
