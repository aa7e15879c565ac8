"""Characters from Foundry VTT and D&D Beyond."""

import json
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from tests.support.characters import (
    PROSE,
    beyond_cleric,
    class_item,
    effect,
    foundry_spell,
    foundry_wizard,
    item,
    modifier,
    savage_priest,
    written,
)
from tracker.base.errors import Refused
from tracker.formats.characters.recognising import character_in


def bring(game, document, flags=""):
    return " ".join(game(f"import mage {written(document)} {flags}")["notes"])


def pools(game, *keys):
    stats = game.mage()["stats"]
    return [(stats[key]["value"], stats[key]["max"]) for key in keys]


def spells(game):
    return {spell["name"]: spell for spell in game.mage()["spells"]}


def test_a_foundry_actor_gets_its_level_hit_points_and_slots_worked_out(game):
    notes = bring(game, foundry_wizard())
    assert game.stats("class", "level", "caster_level", "pact_level") == ("wizard", 5, 3, 2)
    assert game.stats("int", "ac", "spell_dc", "spell_attack", "con_save", "temp_hp") == (17, 12, 14, 6, 2, 3)
    # 6 + 4 + 2 as a wizard, 5 + 5 as a warlock, and 2 for CON at each of 5 levels.
    assert pools(game, "hp", "hit_dice") == [(20, 32), (4, 5)]
    assert pools(game, "slots1", "slots2", "slots3", "pact_slots") == [(1, 4), (2, 2), (0, 0), (1, 2)]
    assert "32 HP: 22 from the hit dice, 10 from CON" in notes
    assert "Wizard 3 and Warlock 2" in notes


def test_spells_come_from_the_list_or_else_from_the_file_and_each_once(game):
    notes = bring(game, foundry_wizard())
    assert sorted(spells(game)) == ["Acid Arrow", "Magic Missile", "Moth Lantern"]
    assert spells(game)["Magic Missile"]["does"]["parts"]
    assert "left to the table: Moth Lantern." in notes
    assert "prepared" in game.refused('cast Maren "Acid Arrow"')
    game('cast Maren "Moth Lantern" as_ritual=yes')
    assert game.effects() == [("spell", 10)]
    assert pools(game, "slots2") == [(2, 2)]


def test_what_is_as_its_default_goes_on_following(game):
    bring(game, beyond_cleric())
    game("set Odo level=9 wis=20")
    assert game.stats("spell_dc", "ac") == (17, 18)
    assert pools(game, "slots5")[0][1] == 1


def test_an_old_foundry_actor_says_data_and_its_bard_knows_every_spell(game):
    old = {"level": 1, "components": {"ritual": True}, "preparation": {"mode": "prepared", "prepared": False}}
    actor = {
        "name": "Pell",
        "type": "character",
        "data": {
            "abilities": {"con": {"value": 10}, "cha": {"value": "16"}},
            "attributes": {"hp": {"value": 9, "max": 13}, "ac": {"value": 12}},
            "spells": {"spell1": {"value": 2, "override": 5}},
        },
        "items": [
            {"type": "class", "name": "Bard", "data": {"levels": 2, "hitDice": "d8", "spellcasting": "full"}},
            {"type": "spell", "name": "Round Song", "data": old},
        ],
    }
    assert "The file has no STR, DEX, INT and WIS." in bring(game, actor)
    assert game.stats("class", "ac", "spell_dc") == ("bard", 12, 13)
    game('cast Pell "Round Song"')
    assert pools(game, "hp", "slots1") == [(9, 13), (1, 5)]


def test_foundrys_features_and_worn_gear_count_and_nothing_else(game):
    actor, cloak = foundry_wizard(), effect("Cloak", "attributes.ac.bonus", "+1")
    actor["effects"] = [cloak, effect("Haste", "attributes.ac.bonus", "2", duration={"rounds": 10})]
    actor["items"] += [
        item("equipment", "Cloak", [cloak], equipped=True),
        item("equipment", "Amulet", [effect("Health", "abilities.con.value", "19", mode=4)], equipped=True),
        item("equipment", "Band", [effect("Band", "abilities.int.value", "19", mode=4)], attunement="required"),
        item("equipment", "Hide", equipped=True, type={"value": "medium"}, armor={"value": 12, "dex": 2}),
        item("feat", "Hardy", [effect("Hardy", "attributes.hp.bonuses.overall", "@classes.wizard.levels")]),
        item("feat", "Luck", [effect("Luck", "bonuses.abilities.save", "1d4")]),
    ]
    assert "no plain numbers: the bonuses of Luck" in bring(game, actor)
    assert game.stats("con", "int", "ac", "con_save") == (19, 17, 15, 4)
    assert pools(game, "hp") == [(20, 22 + 5 * 4 + 3)]


@pytest.mark.parametrize(
    ("classes", "caster_level"),
    [
        ([("Fighter", 7, "third")], 3),
        ([("Fighter", 7, "third"), ("Wizard", 2, "full")], 4),
        ([("Paladin", 3, "half"), ("Sorcerer", 2, "full")], 4),
        ([("Artificer", 5, "artificer")], 3),
        ([("Rogue", 4, "none")], 0),
    ],
)
def test_the_caster_level_comes_from_all_the_classes(game, classes, caster_level):
    actor = foundry_wizard()
    actor["items"] = [class_item(name, levels, 8, kind, "int", ["avg"] * levels) for name, levels, kind in classes]
    bring(game, actor)
    assert game.stats("caster_level") == caster_level


def test_hit_points_that_cannot_be_worked_out_are_asked_for(game):
    actor = foundry_wizard()
    del actor["items"][1]["system"]["advancement"]
    assert game.fails(f"import mage {written(actor)}", 3)["needs"] == "hp"
    assert "whole number" in game.refused("import mage hero.json --answer hp=lots")
    game("import mage hero.json --answer hp=31")
    assert pools(game, "hp") == [(20, 31)]


def test_a_foundry_npc_has_a_closed_sheet_and_closed_notes(game):
    actor = foundry_wizard() | {"type": "npc", "items": [foundry_spell("Moth Lantern", 2, prepared=0)]}
    actor["system"]["details"] |= {"cr": 9, "spellLevel": 5}
    actor["system"]["attributes"] |= {"hp": {"value": 40, "max": 40}, "spellcasting": "int"}
    bring(game, actor)
    assert game.stats("caster_level", "spell_dc") == (5, 15)
    assert "Moth Lantern" in game.text("log")
    assert "Moth Lantern" not in game.text("log --player-view") + game.text("show --player-view")


@pytest.mark.parametrize("key", ["", "data", "character"])
def test_a_beyond_character_gets_its_bonuses_con_and_slots(game, key):
    notes = bring(game, {"success": True, key: beyond_cleric()} if key else beyond_cleric())
    assert game.stats("str", "con", "wis", "ac", "spell_dc") == (12, 15, 17, 18, 14)
    assert pools(game, "hp", "slots1", "slots2", "slots3") == [(34, 38), (3, 4), (3, 3), (2, 2)]
    assert "twice" in notes
    assert "Not prepared: Salt Ring." in notes


def test_beyonds_overrides_feats_and_attuned_gear(game):
    sheet = beyond_cleric()
    sheet["inventory"][0]["isAttuned"] = True
    sheet["overrideStats"] = [{"id": 4, "value": 6}, {"id": 5, "value": None}]
    tough = modifier("f1", "hit-points-per-level", 2)
    sheet["modifiers"]["feat"] = [tough, tough, modifier("f2", "wisdom-score", 4)]
    bring(game, sheet)
    assert game.stats("str", "int", "wis") == (19, 6, 20)
    assert pools(game, "hp") == [(44, 48)]
    bring(game, sheet | {"overrideHitPoints": 30}, "--update")
    assert pools(game, "hp") == [(26, 30)]


def test_a_customised_origin_replaces_the_species_own_bonuses(game):
    sheet = beyond_cleric() | {"race": {"racialTraits": [{"definition": {"id": 1}}]}}
    sheet["modifiers"]["race"] = [
        modifier("r1", "strength-score", 2, componentId=1),
        modifier("r2", "charisma-score", 2, componentId=900),
    ]
    bring(game, sheet)
    assert game.stats("str", "cha") == (12, 13)


def test_a_savage_actor_is_asked_for_its_power_points(game):
    assert game.fails(f"import mage {written({'actor': savage_priest()})}", 3)["needs"] == "pp"
    notes = bring(game, savage_priest(), "--answer pp=15")
    assert pools(game, "pp") == [(15, 15)]
    assert game.stats("skill", "bonus", "toughness", "wounds", "wild_card") == (12, 1, 2 + 4 + 3, 1, "yes")
    lengths = {name: spell.get("does", {}).get("for") for name, spell in spells(game).items()}
    assert lengths == {"Ward": "5 rounds", "Hush": "1 hour", "Old Ward": "3 rounds", "Dart": None, "Two Ways": None}
    assert "no single one: Two Ways." in notes
    assert "at each cast: Two Ways." in notes


def test_a_savage_actors_powers_name_their_pool_and_skill(game):
    actor = savage_priest()
    actor["system"]["powerPoints"] |= {"Charms": {"value": 5, "max": 5}, "Songs": {"value": 7, "max": 20}}
    actor["items"].append(item("skill", "Performance", die={"sides": 8}))
    actor["items"][4]["system"] |= {"arcane": "Songs", "actions": {"trait": "Performance"}}
    assert "left out: Charms (5)" in bring(game, actor)
    assert pools(game, "pp") == [(7, 20)]
    assert game.stats("skill", "bonus") == (8, 0)


def test_a_casting_skill_that_is_one_of_two_is_asked_for(game):
    actor = savage_priest()
    actor["items"].append(item("skill", "Psionics", die={"sides": 6}))
    assert game.fails(f"import mage {written(actor)} --answer pp=10", 3)["needs"] == "skill"


def test_an_update_keeps_effects_notes_and_the_owners_spells_and_can_be_undone(game):
    sheet = beyond_cleric()
    bring(game, sheet)
    game("note Odo 'Owes the ferryman'", "learn Odo Hum spell_level=0", "learn Odo 'Salt Ring' --harms 2d6")
    game("learn Odo Vigour spell_level=0 --gives con=+4 --for 1h", "cast Odo Vigour target=Odo")
    before = game.mage()
    sheet["classes"][0]["level"], sheet["baseHitPoints"] = 7, 38
    sheet["classSpells"][0]["spells"][1]["prepared"] = True
    assert "--update" in game.refused(f"import mage {written(sheet)}")
    assert "Kept, though the file lacks them: Hum and Vigour." in bring(game, sheet, "--update")
    assert game.stats("level", "con", "con_save") == (7, 19, 4)
    assert pools(game, "hp", "slots4") == [(48, 52), (1, 1)]
    assert [game.mage()[key] for key in ("effects", "notes")] == [before["effects"], before["notes"]]
    assert spells(game)["Salt Ring"]["does"]["harms"] == "2d6"
    assert spells(game)["Salt Ring"]["fields"]["prepared"] == "yes"
    game("undo")
    assert game.mage() == before


def test_the_notes_of_an_update_leave_out_its_changes_to_stats(game):
    bring(game, savage_priest(), "--answer pp=15")
    game("set Tove toughness=12")
    reply = game(f"import mage {written(savage_priest())} --update")
    assert any("12 →" in line for line in reply["text"])
    assert not any("→" in note for note in reply["notes"])


def test_an_update_keeps_a_maximum_that_the_file_does_not_tell(game):
    bring(game, savage_priest(), "--answer pp=15")
    game("set Tove pp=4")
    assert "stays as it is" in bring(game, savage_priest(), "--update")
    assert pools(game, "pp") == [(4, 15)]


def test_an_update_needs_a_mage_of_that_game_and_another_tools_file(game):
    assert 'no mage "Odo"' in game.refused(f"import mage {written(beyond_cleric())} --update")
    game("add Odo --ruleset savage", "export mage Odo odo.toml")
    assert "Odo plays by Savage" in game.refused("import mage hero.json --update")
    assert "A sheet adds a new one" in game.refused("import mage odo.toml --update")


def test_the_steps_are_played_again_without_the_file_and_keep_none_of_its_prose(game):
    game("add Ash --ruleset savage")
    bring(game, savage_priest(), "--answer pp=15")
    bring(game, foundry_wizard())
    bring(game, beyond_cleric(), "--update --as Maren")
    before = game("show")["mages"][1:]
    Path("hero.json").unlink()
    game("retract 1")
    assert game("show")["mages"] == before
    assert not any(PROSE in path.read_text(encoding="utf-8") for path in game.saves.rglob("*.json"))


def test_the_files_names_stay_text(game):
    actor = foundry_wizard() | {"name": "[red]{hp}"}
    actor["items"] += [foundry_spell("\x1b[2JWipe", 1), foundry_spell("{level} [b]", 1), foundry_spell("Z" * 70, 1)]
    printed = game.text(f"import mage {written(actor)}")
    assert "[red]{hp} joins" in printed
    assert "\x1b" not in printed
    assert "names cannot be used" in printed
    assert {"{level} [b]", "Z" * 59 + "…"} < spells(game).keys()
    assert "--as" in game.refused(f"import mage {written(actor | {'name': 'x' * 100})}")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        (json.dumps(foundry_wizard())[:300], "damaged"),
        ('{"a":' * 100_000, "damaged"),
        (" " * 5_000_001, "larger than the limit"),
        ('{"schema_version": 3, "character": {"attribs": []}}', "Roll20"),
        ('{"success": true, "build": {}}', "Pathbuilder"),
        ('{"success": false, "data": null}', "Make the character public"),
        ('<?xml version="1.0"?><root><character/></root>', "Fantasy Grounds"),
        ("%PDF-1.7", "a PDF"),
        ("```json\n{}\n```", "cannot be read as JSON"),
        ('{"name": "Ida"}', "no character"),
        (json.dumps([foundry_wizard(), foundry_wizard()]), "2 characters"),
        (json.dumps(foundry_wizard() | {"_stats": {"systemId": "pf2e"}}), '"pf2e"'),
        (json.dumps(foundry_spell("Hum", 1)), '"spell", and no character'),
        (json.dumps(foundry_wizard() | {"items": []}), "no class"),
        (json.dumps(foundry_wizard() | {"items": "many"}), "items must be a list"),
        (json.dumps(beyond_cleric() | {"baseHitPoints": "lots"}), "baseHitPoints must be a whole number"),
        (json.dumps(beyond_cleric()).replace('"level": 5', '"level": 25'), "from 1 to 20"),
    ],
)
def test_a_wrong_file_is_refused_by_its_cause(game, text, cause):
    Path("wrong.json").write_text(text, encoding="utf-8")
    assert cause in game.refused("import mage wrong.json")


def test_a_campaigns_export_is_no_character(game):
    game("export campaign all.json")
    assert "a whole campaign" in game.refused("import mage all.json")


def _places(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places(value[key])


@pytest.mark.parametrize("make", [foundry_wizard, beyond_cleric, savage_priest])
def test_damage_anywhere_is_read_or_refused(make):
    rng, document, read = Random(1), make(), 0
    for holder, key in list(_places(document)):
        sound = holder[key]
        for wrong in rng.sample([None, True, -1, 1.5, 10**30, "", "x", [], [1], {}, {"x": 1}], 3):
            holder[key] = wrong
            with suppress(Refused):
                read += character_in(json.dumps(document)) is not None
        holder[key] = sound
    assert read
