"""From save format 1 to 2: times go from minutes to seconds, and journal lines become events.

The rules that running effects carry need no change, because ruleset format 2 only adds to format 1.
"""

from collections.abc import Mapping

from tracker.base.text import fold
from tracker.library.plain_data import Data


def upgrade_state(state: Data, roster: Mapping[str, int]) -> Data:
    state = _in_seconds(state, "now", "encounter_ends")
    if "mages" in state:
        state["mages"] = {uid: _mage(mage) for uid, mage in state["mages"].items()}
    if "world" in state:
        state["world"] = {uid: _world_entry(entry, roster) for uid, entry in state["world"].items()}
    if "reminders" in state:
        state["reminders"] = {uid: _in_seconds(each, "due", "every") for uid, each in state["reminders"].items()}
    return state


def _in_seconds(record: Data, *keys: str) -> Data:
    return record | {key: record[key] * 60 for key in keys if isinstance(record.get(key), int)}


def _mage(mage: Data) -> Data:
    mage = dict(mage)
    if "rested_since" in mage:
        mage["rested_since"] = _in_seconds(mage["rested_since"], *mage["rested_since"])
    if "effects" in mage:
        times = ("started", "ends", "next_tick", "period")
        mage["effects"] = {uid: _in_seconds(effect, *times) for uid, effect in mage["effects"].items()}
    return mage


def _world_entry(entry: Data, roster: Mapping[str, int]) -> Data:
    uids = {fold(name): uid for name, uid in roster.items()}
    names = [value for value in entry.get("values", {}).values() if isinstance(value, str) and fold(value) in uids]
    if names:
        entry = entry | {"mentions": {name: uids[fold(name)] for name in names}}
    return _in_seconds(entry, "started", "ends")


def upgrade_entry(entry: Data) -> Data:
    events = [_event(line) for line in entry.get("lines", ())]
    # Format 1 showed players the id of a covered row and the roll that found it.
    disguises = {event["row"]: event["disguised_by"] for event in events if event.get("disguised_by")}
    for event in events:
        if event["is"] == "roll" and event["row"] in disguises:
            event["causes"] += disguises[event["row"]]
            event["was_secret"] += disguises[event["row"]]
    kept = {key: value for key, value in entry.items() if key != "lines"}
    on_sheet = entry["kind"] in ("set", "learn", "forget", "unlearn", "undo", "redo")
    title = {"is": "headline", "on_sheet": on_sheet, **_sentence(entry["title"])}
    if entry["kind"] == "evening":
        title["subject"] = title["text"].partition(": ")[2]
    return kept | {"title": title, "events": events}


def _common(line: Data) -> Data:
    secret = line.get("secret", [])
    causes = list(secret)
    if line.get("source"):
        causes.append(line["source"])
    return {
        "time": line["minute"] * 60,
        "mage": line.get("mage", 0),
        "who": line.get("who", ""),
        "causes": causes,
        "was_secret": [*secret, *line.get("masks", ())],
    }


def _sentence(line: Data) -> Data:
    return _common(line) | {"text": line["text"], "cover": line.get("cover", ""), "clouded_by": line.get("masks", [])}


def _event(line: Data) -> Data:
    kind = line.get("kind", "text")
    row = line.get("row", "")
    masks = line.get("masks", [])
    if kind == "roll":
        why = line.get("cover", "") if masks else line["text"]
        roll = {"is": "roll", "dice": line["dice"], "total": line.get("total", 0), "why": why, "row": row}
        return _common(line) | roll
    if kind == "row" and any(key == "gm" or key.endswith(".solo") for key in masks):
        disguise = {"disguise": line.get("cover", ""), "disguised_by": masks}
        return _common(line) | {"is": "row", "row": row, "text": line["text"]} | disguise
    if kind == "row":
        return _sentence(line) | {"is": "row", "row": row}
    return _sentence(line) | {"is": "line", "kind": kind, "tone": line.get("tone", "plain")}
