"""The names that players read in place of those that they may not."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from tracker.engine.secrecy.keys import is_secret
from tracker.engine.state import (
    Campaign,
    Mentions,
)

SOMEONE = "someone"


def note_renaming(campaign: Campaign, uid: int, old: str, new: str, in_secret: bool) -> None:
    """Players never read a name that something lost while it was secret."""
    names = dict(campaign.secret_names.pop(uid, {}))
    if in_secret:
        names |= {name: new for name, seen in names.items() if seen == old}
        names[old] = new
    names.pop(new, None)
    if names:
        campaign.secret_names[uid] = names


def secret_names(campaign: Campaign, uids: Iterable[int]) -> dict[str, str]:
    """The names that these things lost in secret, each with what players read in its place."""
    return {old: new for uid in uids for old, new in campaign.secret_names.get(uid, {}).items()}


def names_seen(campaign: Campaign, mentions: Mentions) -> dict[str, str]:
    """Each of the mentioned names that players may not read, with what they read in its place."""
    hidden = {name: SOMEONE for name, uid in mentions.items() if is_secret(campaign, str(uid))}
    return secret_names(campaign, mentions.values()) | hidden


def renamed(value: Any, names: Mapping[str, str]) -> Any:
    """A text, or a list or mapping of texts, in which each of the names has given way to its other one."""
    if not names:
        return value
    if isinstance(value, str):
        longest_first = sorted(names, key=len, reverse=True)
        groups = "|".join(f"({re.escape(name)})" for name in longest_first)
        others = {number: names[name] for number, name in enumerate(longest_first, 1)}
        return re.sub(rf"(?i)(?<!\w)(?:{groups})(?!\w)", lambda found: others[found.lastindex or 1], value)
    if isinstance(value, list):
        return [renamed(item, names) for item in value]
    if isinstance(value, dict):
        return {key: renamed(item, names) for key, item in value.items()}
    return value
