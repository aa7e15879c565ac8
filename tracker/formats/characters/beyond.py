"""Reading a character of D&D Beyond's."""

from tracker.formats.characters import fifth_edition
from tracker.formats.characters.character import Character, FileSpell, Pool
from tracker.formats.characters.fifth_edition import SCORES, ClassLevels, modifier
from tracker.formats.characters.node import Node, named

_SCORE_NAMES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
_ABILITIES = dict(enumerate(SCORES, 1))
_PROGRESSIONS = {1: "full", 2: "half", 3: "third"}  # by what the class's level is divided by
_LIGHT, _MEDIUM, _HEAVY, _SHIELD = 1, 2, 3, 4
_AC_OVERRIDE, _AC_MAGIC, _AC_OTHER, _AC_BASE = "1", "2", "3", "4"  # kinds of `characterValues`
_SAVE_CHANGES = range(38, 42)
_CON = "3"
_EXHAUSTION = 4


def is_character(node: Node) -> bool:
    return node.has("baseHitPoints") or (node.has("classes") and node.has("stats"))


def read(sheet: Node) -> Character:
    return _Sheet(sheet).read()


class _Sheet:
    def __init__(self, sheet: Node) -> None:
        self.sheet = sheet
        self.character = Character("D&D Beyond", fifth_edition.RULESET, sheet["name"].text)
        self.classes = sorted(sheet["classes"].each(), key=lambda each: not each["isStartingClass"])
        self.modifiers = self._modifiers_in_force()
        self.score_modifiers: dict[str, int] = {}

    def read(self) -> Character:
        character, sheet = self.character, self.sheet
        classes = [_class_levels(each) for each in self.classes]
        fifth_edition.take_classes(character, classes, self._sorcery_spent())
        proficiency = fifth_edition.proficiency(int(character.stats["level"]))
        self._take_scores()
        self._take_hit_points()
        if "con" in self.score_modifiers:
            is_proficient = classes[0].key in ("artificer", "barbarian", "fighter", "sorcerer") or any(
                each["availableToMulticlass"].value is not False
                for each in self._of("proficiency", "constitution-saving-throws")
            )
            bonus = self._bonus("saving-throws") + self._bonus("constitution-saving-throws")
            character.stats["con_save"] = self.score_modifiers["con"] + proficiency * is_proficient + bonus
        typed = sheet["characterValues"].each()
        if any(each["typeId"].count in _SAVE_CHANGES and each["valueId"].text == _CON for each in typed):
            character.notes.append("A change that was typed into the CON save is left out. Check that save.")
        self._take_armour_class()
        dc_bonus = self._bonus("spell-save-dc") + self._bonus(f"{character.stats['class']}-spell-save-dc")
        attack_bonus = self._bonus("spell-attacks") + self._bonus(f"{character.stats['class']}-spell-attacks")
        fifth_edition.take_casting(character, proficiency, dc_bonus, attack_bonus)
        character.stats["temp_hp"] = sheet["temporaryHitPoints"].count
        conditions = sheet["conditions"].each()
        character.stats["exhaustion"] = sum(
            each["level"].count for each in conditions if each["id"].count == _EXHAUSTION
        )
        # `available` is 0 even for slots that exist, so only what is `used` is read.
        used = {each["level"].count: each["used"].count for each in sheet["spellSlots"].each()}
        character.pools |= {f"slots{level}": Pool(spent=used.get(level, 0)) for level in range(1, 10)}
        character.pools["pact_slots"] = Pool(spent=sum(each["used"].count for each in sheet["pactMagic"].each()))
        self._take_spells()
        return character

    def _modifiers_in_force(self) -> list[Node]:
        """The file also lists those of gear that is not in use, and some twice."""
        gear: dict[str, list[Node]] = {}
        for item in self.sheet["inventory"].each():
            gear.setdefault(item["definition.id"].text, []).append(item)
        found = {}
        for source, modifiers in self.sheet["modifiers"].entries().items():
            for each in self._of_the_origin(modifiers.each()) if source == "race" else modifiers.each():
                items = gear.get(each["componentId"].text, []) if source == "item" else []
                in_use = [
                    item for item in items if item["equipped"] and (item["isAttuned"] or not each["requiresAttunement"])
                ]
                if in_use or not items:
                    identity = each["id"].text or each.place
                    found[source, identity, each["componentId"].text, each["subType"].text] = each
        return list(found.values())

    def _of_the_origin(self, modifiers: list[Node]) -> list[Node]:
        """A customised origin's bonuses to scores are listed beside those that they replace."""
        bonuses = [each for each in modifiers if _raises_a_score(each)]
        others = [each for each in modifiers if not _raises_a_score(each)]
        replaced = {each["affectedRacialTraitId"].text for each in self.sheet["optionalOrigins"].each()} - {""}
        usual = {each["definition.id"].text for each in self.sheet["race.racialTraits"].each()}
        if usual and not replaced and any(each["componentId"].text not in usual for each in bonuses):
            replaced = usual
        by_score = {each["subType"].text: each for each in bonuses if each["componentId"].text not in replaced}
        if len(by_score) < len(bonuses):
            self.character.notes.append("The file lists bonuses of the species twice. Each score gets only the later.")
        return [*others, *by_score.values()]

    def _of(self, kind: str, about: str) -> list[Node]:
        return [each for each in self.modifiers if each["type"].text == kind and each["subType"].text == about]

    def _amount(self, each: Node) -> int:
        """A modifier's number, and the modifier of any score that it names."""
        return each["value"].count + self.score_modifiers.get(_ABILITIES.get(each["statId"].count, ""), 0)

    def _bonus(self, about: str) -> int:
        """One with a restriction counts only at times."""
        return sum(self._amount(each) for each in self._of("bonus", about) if not each["restriction"])

    def _sorcery_spent(self) -> int:
        actions = [each for each in self.sheet["actions.class"].each() if "Sorcery Points" in each["name"].text]
        return sum(each["limitedUse.numberUsed"].count for each in actions)

    def _take_scores(self) -> None:
        bases, bonuses, overrides = (
            {_ABILITIES.get(each["id"].count, ""): each["value"].count for each in self.sheet[key].each()}
            for key in ("stats", "bonusStats", "overrideStats")
        )
        scores = {}
        for number, (key, name) in enumerate(zip(SCORES, _SCORE_NAMES, strict=True), 1):
            if not (bases.get(key) or overrides.get(key)):
                continue
            base = bases.setdefault(key, 0)
            raises = [
                each for each in self._of("bonus", "ability-score-maximum") if each["statId"].count in (0, number)
            ]
            most = max(base, 20 + sum(each["value"].count for each in raises))
            score = min(most, base + sum(each["value"].count for each in self._of("bonus", f"{name}-score")))
            fixed = [each["value"].count for each in self._of("set", f"{name}-score")]
            scores[key] = overrides.get(key) or max([score + bonuses.get(key, 0), *fixed])
        self.score_modifiers = {key: modifier(score) for key, score in scores.items()}
        fifth_edition.take_scores(self.character, scores, bases)

    def _take_hit_points(self) -> None:
        sheet, level = self.sheet, int(self.character.stats["level"])
        maximum, base = sheet["overrideHitPoints"].number, sheet["baseHitPoints"].count
        if not maximum and base and "con" in self.score_modifiers:
            from_con = level * self.score_modifiers["con"]
            bonus = sheet["bonusHitPoints"].count
            bonus += sum(
                each["value"].count * self._levels_for(each) for each in self._of("bonus", "hit-points-per-level")
            )
            maximum = base + from_con + bonus
            parts = f"{base} from the hit dice, {from_con} from CON and {bonus} from features"
            self.character.notes.append(f"{maximum} HP: {parts}.")
        if not maximum:
            self.character.unknown["hp"] = fifth_edition.HP_QUESTION
        self.character.pools["hp"] = Pool(maximum or None, spent=sheet["removedHitPoints"].count)

    def _levels_for(self, bonus: Node) -> int:
        """A class's feature counts that class's levels, and any other counts them all."""
        for each in self.classes:
            features = {feature["definition.id"].text for feature in each["classFeatures"].each()}
            if "modifiers.class" in bonus.place and bonus["componentId"].text in features:
                return each["level"].count
        return int(self.character.stats["level"])

    def _take_armour_class(self) -> None:
        typed = {each["typeId"].text: each["value"] for each in self.sheet["characterValues"].each()}
        if typed.get(_AC_OVERRIDE):
            self.character.stats["ac"] = typed[_AC_OVERRIDE].count
            return
        if typed.get(_AC_BASE) or "dex" not in self.score_modifiers:
            self.character.notes.append("The AC cannot be worked out from the file. Set it by hand.")
            return
        worn = {
            item["definition.armorTypeId"].count: item["definition.armorClass"].count
            for item in self.sheet["inventory"].each()
            if item["equipped"]
        }
        dex = self.score_modifiers["dex"]
        medium_dex = max([2, *(each["value"].count for each in self._of("set", "ac-max-dex-armored-modifier"))])
        from_dex = {_LIGHT: dex, _MEDIUM: min(dex, medium_dex), _HEAVY: 0}
        armoured = [worn[kind] + from_dex[kind] for kind in from_dex if kind in worn]
        if armoured:
            total = max(armoured) + self._bonus("armored-armor-class")
        else:
            total = 10 + dex + max([0, *map(self._amount, self._of("set", "unarmored-armor-class"))])
            if self._of("ignore", "unarmored-dex-ac-bonus"):
                total -= dex
            if _SHIELD not in worn:
                total += self._bonus("unarmored-armor-class")
        total += sum(typed[kind].count for kind in (_AC_MAGIC, _AC_OTHER) if kind in typed)
        self.character.stats["ac"] = total + worn.get(_SHIELD, 0) + self._bonus("armor-class")

    def _take_spells(self) -> None:
        spells, slotless = [], []
        classes = {each["id"].text: each for each in self.classes}
        for book in self.sheet["classSpells"].each():
            owner = classes.get(book["characterClassId"].text, self.classes[0])
            prepares = _class_levels(owner).key in fifth_edition.PREPARERS
            for each in book["spells"].each():
                spells.append(_spell(each, bool(each["prepared"] or each["alwaysPrepared"] or not prepares)))
        for source in ("race", "background", "class", "feat"):
            for each in self.sheet["spells"][source].each():
                spells.append(_spell(each, prepared=True))
                if each["definition.level"] and each["usesSpellSlot"].value is False:
                    slotless.append(each["definition.name"].text)
        of_items = [each["definition.name"].text for each in self.sheet["spells.item"].each()]
        fifth_edition.take_spells(self.character, spells, slotless, of_items)
        subclasses = [
            each.subclass
            for each in map(_class_levels, self.classes)
            if each.subclass and each.key in ("artificer", "cleric", "druid", "paladin")
        ]
        if subclasses:
            advice = f"D&D Beyond may leave out the spells that {named(subclasses)} always has prepared."
            self.character.notes.append(f"{advice} Learn any that are missing.")


def _raises_a_score(modifier: Node) -> bool:
    return modifier["type"].text == "bonus" and modifier["subType"].text.endswith("-score")


def _class_levels(node: Node) -> ClassLevels:
    definition, subclass = node["definition"], node["subclassDefinition"]
    name = definition["name"].text
    caster = definition if definition["canCastSpells"] else subclass
    progression = ""
    if name == "Warlock":
        progression = "pact"
    elif caster["canCastSpells"]:
        progression = _PROGRESSIONS.get(definition["spellRules.multiClassSpellSlotDivisor"].count, "")
    elif definition["canCastSpells"].value is False:
        progression = "none"
    return ClassLevels(
        name=name,
        levels=node["level"].count,
        subclass=subclass["name"].text,
        hit_die=definition["hitDice"].count,
        hit_dice_spent=node["hitDiceUsed"].count,
        progression=progression,
        ability=_ABILITIES.get(caster["spellCastingAbilityId"].count, ""),
    )


def _spell(node: Node, prepared: bool) -> FileSpell:
    spell = node["definition"]
    concentration, ritual, lasts = bool(spell["concentration"]), bool(spell["ritual"]), _length(spell["duration"])
    return fifth_edition.spell(spell["name"].text, spell["level"].count, concentration, ritual, lasts, prepared)


def _length(duration: Node) -> str | None:
    kind, unit = duration["durationType"].text, duration["durationUnit"].text.lower()
    if kind.startswith("Until Dispelled"):
        return "held"
    if unit in ("round", "minute", "hour", "day") and duration["durationInterval"].count > 0:
        return f"{duration['durationInterval'].count} {unit}"
    if kind in ("", "Instantaneous"):
        return ""
    return None
