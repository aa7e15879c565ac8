"""Who is with whom."""

from collections.abc import Iterable

from tracker.engine import secrecy
from tracker.engine.state import Campaign, Mage, Side

SIDES: tuple[Side, ...] = ("party", "npc", "foe", "away")
_FRIENDS_FIRST: dict[Side, tuple[Side, ...]] = {
    "party": ("party", "npc", "foe"),
    "npc": ("npc", "party", "foe"),
    "foe": ("foe", "npc", "party"),
    "away": ("party", "npc", "foe"),
}


def start_on_side(campaign: Campaign, mage: Mage, side: Side) -> None:
    """A sheet is open only once its owner has been in the party."""
    mage.side = side
    if side != "party":
        secrecy.keep(campaign, secrecy.sheet_key(mage.uid))


def put_on_side(campaign: Campaign, mage: Mage, side: Side) -> None:
    """Players do not see the sheet of an npc or a foe. One who goes away does not open it by leaving."""
    mage.side, key = side, secrecy.sheet_key(mage.uid)
    if side in ("npc", "foe"):
        secrecy.keep(campaign, key)
    elif side == "party" and key in campaign.secrets:
        campaign.secrets[key] = False


def in_reach(mages: Iterable[Mage], actor: Mage, to_harm: bool) -> list[Mage]:
    """Those who are not away: the actor's own side first, or for harm the other one."""
    order = _FRIENDS_FIRST[actor.side]
    if to_harm:
        order = order[::-1]
    return sorted((mage for mage in mages if mage.side in order), key=lambda mage: order.index(mage.side))
