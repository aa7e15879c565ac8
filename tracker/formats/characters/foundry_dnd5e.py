"""Reading an actor of Foundry VTT's dnd5e system."""

import re

from tracker.base.text import id_form
from tracker.formats.characters import fifth_edition, foundry
from tracker.formats.characters.character import Character, Pool
from tracker.formats.characters.fifth_edition import SCORES, ClassLevels, modifier
from tracker.formats.characters.foundry import Change, system
from tracker.formats.characters.node import Node, is_digits, named

_UNARMOURED = {
    "default": "10 + @abilities.dex.mod",
    "mage": "13 + @abilities.dex.mod",
    "draconic": "13 + @abilities.dex.mod",
    "unarmoredBarb": "10 + @abilities.dex.mod + @abilities.con.mod",
    "unarmoredMonk": "10 + @abilities.dex.mod + @abilities.wis.mod",
    "unarmoredBard": "10 + @abilities.dex.mod + @abilities.cha.mod",
}
_UNITS = ("round", "minute", "hour", "day", "month", "year")


def read(actor: Node) -> Character:
    return _Actor(actor).read()


class _Actor:
    def __init__(self, actor: Node) -> None:
        self.actor = actor
        self.data = system(actor)
        self.changes = foundry.lasting_changes(actor, _is_in_use)
        self.character = Character(foundry.TOOL, fifth_edition.RULESET, actor["name"].text)
        self.character.is_npc = actor["type"].text == "npc"
        self.references: dict[str, int] = {}  # what a formula of the file's may read
        self.unclear: list[str] = []  # the bonuses that cannot be worked out

    def read(self) -> Character:
        character, attributes = self.character, self.data["attributes"]
        classes = self._classes()
        if character.is_npc and not classes:
            self._take_challenge()
        else:
            fifth_edition.take_classes(character, classes, self._sorcery_spent())
            self.references["@prof"] = fifth_edition.proficiency(int(character.stats["level"]))
        self.references["@details.level"] = int(character.stats["level"])
        self.references |= {f"@classes.{id_form(each.name)}.levels": each.levels for each in classes}
        ability = attributes["spellcasting"].text
        if ability and ("ability" not in character.stats or ability in [each.casting[1] for each in classes]):
            character.stats["ability"] = ability
        self._take_scores()
        self._take_hit_points()
        self._take_armour_class()
        dc_bonus, attack_bonus = self._bonus("bonuses.spell.dc"), self._bonus("bonuses.rsak.attack")
        fifth_edition.take_casting(character, self.references["@prof"], dc_bonus, attack_bonus)
        character.stats["temp_hp"] = attributes["hp.temp"].count
        character.stats["exhaustion"] = attributes["exhaustion"].count
        slots = {f"slots{level}": f"spell{level}" for level in range(1, 10)} | {"pact_slots": "pact"}
        for key, theirs in slots.items():
            stored = self.data["spells"][theirs]
            character.pools[key] = Pool(stored["override"].number, stored["value"].number)
        self._take_spells(classes)
        if self.unclear:
            character.notes.append(f"Left out, since they are no plain numbers: the bonuses of {named(self.unclear)}.")
        return character

    def _classes(self) -> list[ClassLevels]:
        first = self.data["details.originalClass"].text
        subclasses = {system(item)["classIdentifier"].text: item for item in foundry.items(self.actor, "subclass")}
        classes = []
        for item in sorted(foundry.items(self.actor, "class"), key=lambda item: item["_id"].text != first):
            data, name = system(item), item["name"].text
            subclass = subclasses.get(data["identifier"].text or id_form(name), Node(None))
            progression, ability = _spellcasting(system(subclass)["spellcasting"])
            if progression in ("", "none"):
                progression, ability = _spellcasting(data["spellcasting"])
            sides, spent = _hit_die(item), (data["hd.spent"] or data["hitDiceUsed"]).count
            subclass_name = subclass["name"].text or data["subclass"].text
            classes.append(ClassLevels(name, data["levels"].count, subclass_name, sides, spent, progression, ability))
        return classes

    def _take_challenge(self) -> None:
        """A creature with no class has its proficiency from its challenge rating."""
        caster_level = (self.data["attributes.spell.level"] or self.data["details.spellLevel"]).count
        self.character.stats |= {"class": "mage", "level": max(caster_level, 1), "caster_level": caster_level}
        rating = self.data["details.cr"]
        self.references["@prof"] = fifth_edition.proficiency(Node(rating.text.partition(".")[0], rating.place).count)
        self.character.notes.append(f"It has no class, and is kept as a mage with a caster level of {caster_level}.")

    def _sorcery_spent(self) -> int:
        for item in foundry.items(self.actor, "feat"):
            if item["name"].text in ("Font of Magic", "Sorcery Points"):
                return system(item)["uses.spent"].count
        return 0

    def _take_scores(self) -> None:
        bases, scores = {}, {}
        for key in SCORES:
            path = f"abilities.{key}.value"
            if self.data[path].number is not None:
                bases[key] = self.data[path].count
                scores[key] = self._changed(path, bases[key])
                self.references[f"@abilities.{key}.mod"] = modifier(scores[key])
        fifth_edition.take_scores(self.character, scores, bases)
        if "con" in scores:
            is_proficient = self._changed("abilities.con.proficient", self.data["abilities.con.proficient"].count)
            save = modifier(scores["con"]) + is_proficient * self.references["@prof"]
            bonuses = ("abilities.con.bonuses.save", "bonuses.abilities.save")
            self.character.stats["con_save"] = save + sum(map(self._bonus, bonuses))

    def _take_hit_points(self) -> None:
        hp = self.data["attributes.hp"]
        maximum = hp["max"].number or self._hit_points_by_level()
        if maximum is None:
            self.character.unknown["hp"] = fifth_edition.HP_QUESTION
        else:
            maximum = self._changed("attributes.hp.max", maximum)
        self.character.pools["hp"] = Pool(maximum, hp["value"].number)

    def _hit_points_by_level(self) -> int | None:
        """From what was taken or rolled at each level, which each class keeps among its advancements."""
        con, unclear = self.references.get("@abilities.con.mod"), len(self.unclear)
        rolled = [points for item in foundry.items(self.actor, "class") for points in _hit_dice_taken(item)]
        known = [points for points in rolled if points]
        if con is None or len(known) != self.references["@details.level"]:
            return None
        bonus = len(known) * self._bonus("attributes.hp.bonuses.level") + self._bonus("attributes.hp.bonuses.overall")
        if len(self.unclear) > unclear:
            return None
        total = sum(max(points + con, 1) for points in known) + bonus
        parts = f"{sum(known)} from the hit dice, {total - bonus - sum(known)} from CON and {bonus} from features"
        self.character.notes.append(f"{total} HP: {parts}.")
        return total

    def _take_armour_class(self) -> None:
        stored = self.data["attributes.ac"]
        methods = [stored["calc"].text, *(change.value for change in self.changes.get("attributes.ac.calc", []))]
        if methods[-1] in ("", "flat"):
            armour_class = (stored["flat"] or stored["value"]).number
        else:
            armour_class = self._armour_class_by(methods[-1])
        if armour_class is None:
            self.character.notes.append("The AC cannot be worked out from the file. Set it by hand.")
        else:
            self.character.stats["ac"] = armour_class

    def _armour_class_by(self, method: str) -> int | None:
        worn: dict[str, Node] = {}
        for item in foundry.items(self.actor, "equipment"):
            kind = system(item)["armor.type"].text or system(item)["type.value"].text
            if system(item)["equipped"]:
                worn[kind] = item
        kind = next((kind for kind in ("heavy", "medium", "light") if kind in worn), "")
        dex = self.references.get("@abilities.dex.mod", 0)
        if method == "natural":
            base = self.data["attributes.ac.flat"].number
        elif kind and method in _UNARMOURED:
            most = system(worn[kind])["armor.dex"].number
            if kind == "heavy":
                dex = 0
            base = self._armour_of(worn[kind]) + min(dex, dex if most is None else most)
        else:
            base = self._work_out(_UNARMOURED.get(method) or self.data["attributes.ac.formula"].text or "unknown")
        if base is None:
            return None
        if "shield" in worn:
            base += self._armour_of(worn["shield"])
        return base + self._bonus("attributes.ac.bonus")

    def _armour_of(self, item: Node) -> int:
        enchantments = [
            change
            for effect in item["effects"].each()
            for key, change in foundry.changes_of(effect)
            if key == "armor.magicalBonus" and effect["origin"] and not effect["disabled"]
        ]
        magic, _ = foundry.changed(system(item)["armor.magicalBonus"].count, enchantments, self._work_out)
        return system(item)["armor.value"].count + magic * _is_in_use(item)

    def _take_spells(self, classes: list[ClassLevels]) -> None:
        spells, slotless, of_items, own = [], [], [], []
        for item in foundry.items(self.actor, "spell"):
            if item["flags.dnd5e.cachedFor"]:
                of_items.append(item["name"].text)
            else:
                own.append(item)
        # Those who know their spells often leave them unticked.
        prepares = any(each.key in fifth_edition.PREPARERS for each in classes)
        if any(system(item)["source"].has("rules") and system(item)["source.rules"].text == "2024" for item in own):
            prepares |= any(_is_ticked(item) and system(item)["level"] for item in own)
        for item in own:
            data, name, level = system(item), item["name"].text, system(item)["level"].count
            marks = {mark.text for mark in data["properties"].each()}
            marks |= {mark for mark, is_set in data["components"].entries().items() if is_set}
            is_ready = _is_ticked(item) or not prepares or _method(item) != "prepared"
            lasts = _length(data["duration"])
            spells.append(
                fifth_edition.spell(name, level, "concentration" in marks, "ritual" in marks, lasts, is_ready)
            )
            if level and _method(item) in ("atwill", "innate"):
                slotless.append(name)
        fifth_edition.take_spells(self.character, spells, slotless, of_items)

    def _bonus(self, path: str) -> int:
        """A bonus that the sheet keeps as a formula, with what effects add to it."""
        typed = Change(path, "add", self.data[path].text)
        return self._changed(path, 0, typed)

    def _changed(self, path: str, value: int, *more: Change) -> int:
        value, unclear = foundry.changed(value, [*more, *self.changes.get(path, [])], self._work_out)
        self.unclear += unclear
        return value

    def _work_out(self, formula: str) -> int | None:
        """A sum of numbers and references. Anything more, such as dice, gives None."""
        total = 0
        for sign, term in re.findall(r"([+-]?)([^+-]+)", formula.replace(" ", "")):
            amount = int(term) if is_digits(term) else self.references.get(term)
            if amount is None:
                return None
            total += -amount if sign == "-" else amount
        return total


def _is_in_use(item: Node) -> bool:
    data = system(item)
    lacks_attunement = data["attunement"].value in ("required", 1) and not data["attuned"]
    return data["equipped"].value is not False and not lacks_attunement


def _spellcasting(casting: Node) -> tuple[str, str]:
    if isinstance(casting.value, str):
        return casting.text, ""
    return casting["progression"].text, casting["ability"].text


def _hit_die(item: Node) -> int:
    die = system(item)["hd.denomination"] or system(item)["hitDice"]
    return Node(die.text.removeprefix("d"), die.place).count


def _hit_dice_taken(item: Node) -> list[int]:
    """The points of each level of a class, and 0 where none were chosen."""
    data, sides = system(item), _hit_die(item)
    fixed = {"max": sides, "avg": sides // 2 + 1 if sides else 0}
    for advancement in data["advancement"].each():
        if advancement["type"].text == "HitPoints":
            taken = [advancement["value"][str(level)] for level in range(1, min(data["levels"].count, 20) + 1)]
            return [fixed.get(each.text) or each.count for each in taken]
    return []


def _method(spell: Node) -> str:
    method = system(spell)["method"].text or system(spell)["preparation.mode"].text
    return "prepared" if method == "spell" else method


def _is_ticked(spell: Node) -> bool:
    return bool(system(spell)["prepared"] or system(spell)["preparation.prepared"])


def _length(duration: Node) -> str | None:
    units, amount = duration["units"].text, duration["value"].text
    if units in ("", "inst"):
        return ""
    if units in ("disp", "dstr", "perm"):
        return "held"
    if units in _UNITS and is_digits(amount) and int(amount):
        return f"{amount} {units}"
    return None
