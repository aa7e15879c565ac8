"""What follows from a fifth-edition character's classes and scores, whichever tool they came from."""

import re
from typing import NamedTuple

from tracker.base.errors import Refused
from tracker.base.text import fold
from tracker.formats.characters.character import Character, FileSpell, Pool
from tracker.formats.characters.node import named

RULESET = "fifth"
SCORES = ("str", "dex", "con", "int", "wis", "cha")
HP_QUESTION = "The file does not tell the maximum of hit points. What is it?"
PREPARERS = ("artificer", "cleric", "druid", "paladin", "wizard")  # in the 2014 rules, the others know their spells
_INVENTORS = "drawmij|evard|leomund|melf|mordenkainen|otiluke|otto|rary|tasha|tenser"
_RENAMED = {
    "bigby's hand": "arcane hand",
    "mordenkainen's sword": "arcane sword",
    "nystul's magic aura": "arcanist's magic aura",
}
_CLASSES = {
    "barbarian": ("none", ""),
    "bard": ("full", "cha"),
    "cleric": ("full", "wis"),
    "druid": ("full", "wis"),
    "fighter": ("none", ""),
    "monk": ("none", ""),
    "paladin": ("half", "cha"),
    "ranger": ("half", "wis"),
    "rogue": ("none", ""),
    "sorcerer": ("full", "cha"),
    "warlock": ("pact", "cha"),
    "wizard": ("full", "int"),
}


class ClassLevels(NamedTuple):
    """`progression` is full, half, third, pact or none. It and `ability` are empty if the file does not say."""

    name: str
    levels: int
    subclass: str
    hit_die: int
    hit_dice_spent: int
    progression: str
    ability: str

    @property
    def key(self) -> str:
        return fold(self.name)

    @property
    def casting(self) -> tuple[str, str]:
        """The progression and the ability: the file's, or else the game's."""
        progression, ability = _CLASSES.get(self.key, ("", ""))
        if fold(self.subclass) in ("eldritch knight", "arcane trickster"):
            progression, ability = "third", "int"
        return self.progression or progression, self.ability or ability


def modifier(score: int) -> int:
    return (score - 10) // 2


def proficiency(level: int) -> int:
    return 2 + (max(level, 1) - 1) // 4


def take_classes(character: Character, classes: list[ClassLevels], sorcery_spent: int) -> None:
    """The first of the `classes` is the one that the character began with."""
    if not classes:
        raise Refused("The character has no class, and so no level.")
    main = max(classes, key=lambda each: each.levels)
    level = sum(each.levels for each in classes)
    character.stats |= {"class": main.key if main.key in _CLASSES else "mage", "level": level}
    if main.hit_die:
        character.stats["hit_die"] = main.hit_die
    casters = [each for each in classes if each.casting[1] and each.casting[0] != "none"]
    if casters:
        character.stats["ability"] = max(casters, key=lambda each: each.levels).casting[1]
    character.stats["caster_level"] = _caster_level(classes)
    character.stats["pact_level"] = sum(each.levels for each in classes if each.casting[0] == "pact")
    character.pools["hit_dice"] = Pool(spent=sum(each.hit_dice_spent for each in classes))
    character.pools["sorcery_points"] = Pool(0)
    for each in classes:
        if each.key == "sorcerer" and each.levels > 1:
            character.pools["sorcery_points"] = Pool(each.levels, spent=sorcery_spent)
        if each.key == "sorcerer" and "wild magic" in fold(each.subclass):
            character.stats["wild"] = "yes"
            character.notes.append("Wild Magic makes this a wild mage.")
    character.notes.append(f"Level {level}: {named(f'{each.name} {each.levels}' for each in classes)}.")
    _note_classes(character, classes, main)


def _caster_level(classes: list[ClassLevels]) -> int:
    with_slots = [each for each in classes if each.casting[0] in ("full", "half", "artificer", "third")]
    total = 0
    for each in with_slots:
        if each.casting[0] == "full":
            total += each.levels
        elif each.casting[0] != "third":
            total += (each.levels + 1) // 2
        elif len(with_slots) == 1 and each.levels >= 3:
            total += (each.levels + 2) // 3
        else:
            total += each.levels // 3
    return total


def _note_classes(character: Character, classes: list[ClassLevels], main: ClassLevels) -> None:
    stats, notes = character.stats, character.notes
    if len(classes) > 1 or main.key not in _CLASSES:
        levels = f"a caster level of {stats['caster_level']} and a pact level of {stats['pact_level']}"
        notes.append(f"The class is kept as {stats['class']}, with {levels}.")
    if len({each.hit_die for each in classes}) > 1:
        notes.append(f"The hit dice differ by class, and are all kept as d{main.hit_die}.")
    if len({each.casting[1] for each in classes if each.casting[0] != "none"} - {""}) > 1:
        notes.append(
            f"The classes cast with different abilities, and every spell uses {str(stats['ability']).upper()}."
        )
    unclear = [each.name for each in classes if not each.casting[0]]
    if unclear:
        notes.append(f"The file does not say which slots come from {named(unclear)}. If any do, set the caster level.")


def take_scores(character: Character, scores: dict[str, int], bases: dict[str, int]) -> None:
    character.stats |= scores
    raised = [f"{key.upper()} {score} (from {bases[key]})" for key, score in scores.items() if score != bases[key]]
    if raised:
        character.notes.append(f"With their bonuses: {named(raised)}.")
    missing = [key.upper() for key in SCORES if key not in scores]
    if missing:
        character.notes.append(f"The file has no {named(missing)}. Set that by hand.")


def take_casting(character: Character, proficient: int, dc_bonus: int, attack_bonus: int) -> None:
    ability = character.stats.get("ability")
    if ability not in (None, "int", "wis", "cha"):
        del character.stats["ability"]
        character.notes.append("The spellcasting ability is none of INT, WIS and CHA. Check the spell DC and attack.")
    score = character.stats.get(str(ability))
    if isinstance(score, int):
        character.stats["spell_dc"] = 8 + proficient + modifier(score) + dc_bonus
        character.stats["spell_attack"] = proficient + modifier(score) + attack_bonus


def spell(name: str, level: int, concentration: bool, ritual: bool, lasts: str | None, prepared: bool) -> FileSpell:
    words = {True: "yes", False: "no"}
    fields = {"spell_level": str(level), "concentration": words[concentration], "ritual": words[ritual]}
    return FileSpell(name, fields, lasts, prepared or level == 0, _free_name(name))


def _free_name(name: str) -> str:
    """The game's free rules leave out the names of spells' inventors. Empty if the name is the same there."""
    plain = fold(name).replace("’", "'").removesuffix(" (legacy)")
    free = _RENAMED.get(plain) or re.sub(f"^({_INVENTORS})'s ", "", plain)
    return "" if free == fold(name) else free


def take_spells(character: Character, spells: list[FileSpell], slotless: list[str], of_items: list[str]) -> None:
    """A spell that is there twice is learnt once, and is prepared if either is."""
    by_name: dict[str, FileSpell] = {}
    for each in spells:
        if fold(each.name) not in by_name or each.prepared:
            by_name[fold(each.name)] = each
    character.spells = list(by_name.values())
    if slotless:
        character.notes.append(f"Casts that need no slot are not counted, so these spend one: {named(slotless)}.")
    of_items = [name for name in of_items if fold(name) not in by_name]
    if of_items:
        character.notes.append(f"Left out, since an item or a feature casts them: {named(of_items)}.")
