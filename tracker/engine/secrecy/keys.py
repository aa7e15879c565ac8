"""What is secret now. Each secret has a key in the campaign's `secrets`, which is mostly a uid."""

from collections.abc import Iterable

from tracker.engine.journal.events import GM_ONLY, GM_OR_SOLO
from tracker.engine.state import Campaign, Effect, Guises, WorldEntry

_GM_AND_A_SEAT = f"{GM_ONLY}.by-"  # the veil lets that seat in on it, by the key's ending
_GM_OR_SOLO_AND_A_SEAT = f"{GM_OR_SOLO}.by-"


def is_secret(campaign: Campaign, key: str, if_unlisted: bool = False) -> bool:
    """Whether this is a secret now. `if_unlisted` holds for a key that undo has since taken out."""
    if key == GM_ONLY or key.startswith(_GM_AND_A_SEAT):
        return True
    if key == GM_OR_SOLO or key.startswith(_GM_OR_SOLO_AND_A_SEAT):
        return not campaign.solo
    return campaign.secrets.get(key, if_unlisted) and not (campaign.solo and key.endswith(".solo"))


def keep(campaign: Campaign, key: str) -> None:
    """Makes a secret of this. Nothing becomes one in a wizard's campaign."""
    if not campaign.wizard:
        campaign.secrets[key] = True


def count_secrets(campaign: Campaign) -> int:
    """How many things and sheets the players may not wholly know."""
    things = [[thing.key] for thing in campaign.entities() if not isinstance(thing, Effect)]
    for mage in campaign.mages.values():
        things.append([sheet_key(mage.uid)])
        things += [[effect.key, effect.size_key] for effect in mage.effects.values()]
    return sum(1 for keys in things if still_secret(campaign, keys))


def still_secret(campaign: Campaign, keys: Iterable[str]) -> list[str]:
    """Those of the keys that are secrets now."""
    return [key for key in keys if is_secret(campaign, key)]


def uid_of(key: str) -> int:
    """The uid of the thing that a secret is about, or 0."""
    start = key.partition(".")[0]
    if start.isdecimal() and len(start) < 18:
        return int(start)
    return 0


def sheet_key(mage: int) -> str:
    """The key that closes this mage's stats, spells and rolls to the players. A solo player runs the foes too."""
    return f"{mage}.sheet.solo"


def is_closed(campaign: Campaign, mage: int) -> bool:
    return is_secret(campaign, sheet_key(mage))


def entry_keys(campaign: Campaign, entry: WorldEntry) -> list[str]:
    """The keys that can hide a world entry. What a hidden mage leaves is hidden with them, unless it is revealed."""
    is_revealed = campaign.secrets.get(entry.key) is False
    if is_revealed or not entry.by:
        return [entry.key]
    return [entry.key, str(entry.by)]


def is_secret_entry(campaign: Campaign, entry: WorldEntry) -> bool:
    return any(is_secret(campaign, key) for key in entry_keys(campaign, entry))


def entry_secrets(campaign: Campaign, entry_id: str) -> list[str]:
    """The keys of the secrets that hide world entries of this id."""
    keys = []
    for entry in campaign.world.values():
        if entry.id == entry_id:
            keys += entry_keys(campaign, entry)
    return still_secret(campaign, keys)


def effect_secrets(campaign: Campaign, effect: Effect) -> list[str]:
    """The keys of all that is secret about the effect: that it is there, and its size."""
    return still_secret(campaign, [effect.key, effect.size_key])


def worn(campaign: Campaign, guises: Guises) -> Guises:
    """Those of the guises that still hide a secret."""
    return {part: guise for part, guise in guises.items() if any(is_secret(campaign, key) for key in guise.keys)}


def keys_behind(campaign: Campaign, guises: Guises) -> list[str]:
    """The keys of the secrets that these guises hide."""
    return [key for guise in guises.values() for key in still_secret(campaign, guise.keys)]
