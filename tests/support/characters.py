"""Small characters of our own, in the shapes of other tools' files."""

import json
from pathlib import Path

PROSE = "Words of another author."
SCORES = ("str", "dex", "con", "int", "wis", "cha")


def written(document, name="hero.json"):
    Path(name).write_text(json.dumps(document, indent=1), encoding="utf-8")
    return name


def item(kind, name, effects=(), **system):
    return {"type": kind, "name": name, "effects": list(effects), "system": {"description": PROSE, **system}}


def effect(name, key, value, mode=2, **more):
    return {"name": name, "transfer": True, "changes": [{"key": f"system.{key}", "mode": mode, "value": value}], **more}


def class_item(name, levels, die, progression, ability, taken, spent=0):
    return item(
        "class",
        name,
        levels=levels,
        hd={"denomination": f"d{die}", "spent": spent},
        spellcasting={"progression": progression, "ability": ability},
        advancement=[{"type": "HitPoints", "value": {str(level): each for level, each in enumerate(taken, 1)}}],
    )


def foundry_spell(name, level, prepared=1, duration=(None, "inst"), marks=()):
    lasts = {"value": duration[0], "units": duration[1]}
    return item("spell", name, level=level, method="spell", prepared=prepared, duration=lasts, properties=list(marks))


def foundry_wizard():
    """A wizard 3 and warlock 2, with no maximum of hit points or slots."""
    return {
        "name": "Maren",
        "type": "character",
        "system": {
            "abilities": {key: {"value": value} for key, value in zip(SCORES, (8, 14, 14, 17, 12, 13), strict=True)},
            "attributes": {"hp": {"value": 20, "max": None, "temp": 3}, "ac": {"calc": "default"}},
            "spells": {"spell1": {"value": 1}, "spell2": {"value": 2}, "pact": {"value": 1}},
            "details": {"biography": {"value": PROSE}},
        },
        "items": [
            class_item("Wizard", 3, 6, "full", "int", ["max", "avg", 2], spent=1),
            class_item("Warlock", 2, 8, "pact", "cha", ["avg", "avg"]),
            foundry_spell("Magic Missile", 1, prepared=0),
            foundry_spell("magic missile", 1),
            foundry_spell("Melf’s Acid Arrow", 2, prepared="0"),
            foundry_spell("Moth Lantern", 2, duration=("10", "minute"), marks=("concentration", "ritual")),
        ],
        "effects": [],
    }


def modifier(key, about, value, kind="bonus", **more):
    return {"id": key, "type": kind, "subType": about, "value": value, **more}


def beyond_spell(name, level, prepared):
    duration = {"durationInterval": 1, "durationUnit": "Hour", "durationType": "Concentration"}
    definition = {"name": name, "level": level, "concentration": True, "duration": duration, "description": PROSE}
    return {"definition": definition, "prepared": prepared}


def beyond_cleric():
    """A cleric 5, whose species adds 2 to CON, which is listed twice, and whose class adds 1 to WIS twice over."""
    definition = {"name": "Cleric", "hitDice": 8, "canCastSpells": True, "spellCastingAbilityId": 5}
    return {
        "name": "Odo",
        "baseHitPoints": 28,
        "removedHitPoints": 4,
        "stats": [{"id": number, "value": value} for number, value in enumerate((12, 8, 13, 10, 15, 11), 1)],
        "classes": [{"id": 7, "level": 5, "isStartingClass": True, "definition": definition}],
        "modifiers": {
            "race": [modifier("r1", "constitution-score", 2), modifier("r2", "constitution-score", 2)],
            "class": [modifier("c1", "wisdom-score", 1), modifier("c2", "wisdom-score", 1)],
            "item": [modifier("i1", "strength-score", 19, "set", componentId=40, requiresAttunement=True)],
        },
        "inventory": [
            {"definition": {"id": 40}, "equipped": True, "isAttuned": False},
            {"definition": {"id": 41, "armorTypeId": 3, "armorClass": 16}, "equipped": True},
            {"definition": {"id": 42, "armorTypeId": 4, "armorClass": 2}, "equipped": True},
        ],
        "spellSlots": [{"level": 1, "used": 1, "available": 0}, {"level": 3, "used": 0, "available": 0}],
        "classSpells": [
            {"characterClassId": 7, "spells": [beyond_spell("Bless", 1, True), beyond_spell("Salt Ring", 3, False)]}
        ],
    }


def power(name, cost, duration, **more):
    return item("power", name, pp=cost, duration=duration, **more)


def savage_priest():
    """She has no maximum of Power Points, and a stale Toughness."""
    return {
        "name": "Tove",
        "type": "character",
        "system": {
            "attributes": {"smarts": {"die": {"sides": 6}}, "vigor": {"die": {"sides": 8}}},
            "details": {"autoCalcToughness": True},
            "stats": {"toughness": {"value": 0}, "size": 0},
            "powerPoints": {"general": {"value": 0, "max": 0}},
            "wounds": {"value": 1},
        },
        "items": [
            item("skill", "Notice", die={"sides": 4}),
            item("skill", "Faith", die={"sides": 12, "modifier": 1}),
            item("armor", "Mail", armor=3, equipStatus=3, locations={"torso": True}),
            item("armor", "Spare plate", armor=4, equipStatus=1, locations={"torso": True}),
            power("Ward", 1, "5"),
            power("Hush", "2", "One hour"),
            power("Old Ward", 2, "3 (1/round)"),
            power("Dart", 1, "Instant"),
            power("Two Ways", "Special", "5 (raise); Instant (lower)"),
        ],
    }
