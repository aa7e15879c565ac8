"""What all actors of Foundry VTT have in common."""

from collections.abc import Callable
from typing import NamedTuple

from tracker.formats.characters.node import Node

TOOL = "Foundry VTT"
PEOPLE = ("character", "npc")
_MODES = {"1": "multiply", "2": "add", "3": "downgrade", "4": "upgrade", "5": "override"}


class Change(NamedTuple):
    """What an active effect does to one value. Foundry saves the value without it."""

    source: str
    mode: str
    value: str


Changes = dict[str, list[Change]]  # by the value's path within `system`


def is_document(node: Node) -> bool:
    return node.has("type") and (node.has("system") or node.has("data")) and (node.has("name") or node.has("items"))


def system(document: Node) -> Node:
    if document.has("system"):
        return document["system"]
    return document["data"]  # before Foundry 10


def game_of(actor: Node) -> str:
    """The id of the game system. A file that does not name it is known by its shape."""
    stated = actor["_stats.systemId"].text or actor["flags.exportSource.system"].text
    if stated:
        return stated
    data = system(actor)
    if data["attributes"].has("smarts") or data.has("powerPoints"):
        return "swade"
    if data["abilities"].has("con") and not (data.has("saves") or data["attributes"].has("savingThrows")):
        return "dnd5e"
    return ""


def items(actor: Node, kind: str) -> list[Node]:
    return [item for item in actor["items"].each() if item["type"].text == kind]


def lasting_changes(actor: Node, is_in_use: Callable[[Node], bool]) -> Changes:
    """Those of the actor's features and gear. Older versions keep a copy of each on the actor, which then counts."""
    own = {_identity(effect): effect for effect in actor["effects"].each()}
    effects = []
    for item in actor["items"].each():
        for effect in item["effects"].each():
            if effect["transfer"] or item["type"].text in ("spell", "power"):
                counted = own.pop(_identity(effect), effect)
                if item["type"].text not in ("spell", "power") and is_in_use(item):
                    effects.append(counted)
    changes: Changes = {}
    for effect in (*effects, *own.values()):
        passes = any(effect["duration"][unit] for unit in ("seconds", "rounds", "turns", "value"))
        if not (effect["disabled"] or passes):
            for key, change in changes_of(effect):
                changes.setdefault(key, []).append(change)
    return changes


def changes_of(effect: Node) -> list[tuple[str, Change]]:
    found = []
    for change in (effect["changes"] or effect["system.changes"]).each():
        key = change["key"].text.removeprefix("system.").removeprefix("data.")
        mode = _MODES.get(change["mode"].text, change["type"].text)
        found.append((key, Change(_name(effect), mode, str(change["value"].value).strip())))
    return found


def _name(effect: Node) -> str:
    return effect["name"].text or effect["label"].text


def _identity(effect: Node) -> tuple[str, ...]:
    return _name(effect), *(key for key, _ in changes_of(effect))


def changed(value: int, changes: list[Change], work_out: Callable[[str], int | None]) -> tuple[int, list[str]]:
    """The value after the changes, in Foundry's order; and the sources of those that cannot be worked out."""
    order = list(_MODES.values())
    unclear = [change.source for change in changes if change.mode not in order[1:]]
    for mode in order[1:]:
        for change in changes:
            if change.mode != mode:
                continue
            amount = work_out(change.value)
            if amount is None:
                unclear.append(change.source)
            elif mode == "add":
                value += amount
            elif mode == "downgrade":
                value = min(value, amount)
            elif mode == "upgrade":
                value = max(value, amount)
            else:
                value = amount
    return value, unclear
