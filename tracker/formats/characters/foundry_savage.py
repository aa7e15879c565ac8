"""Reading an actor of Foundry VTT's system for Savage Worlds."""

import re
from collections import Counter

from tracker.base.text import fold
from tracker.formats.characters import foundry
from tracker.formats.characters.character import Character, FileSpell, Pool
from tracker.formats.characters.foundry import system
from tracker.formats.characters.node import Node, is_digits, named

_CASTING_SKILLS = ("spellcasting", "faith", "focus", "psionics", "weird science", "alchemy")
_SKILLS_BY_EDGE = {"bard": "performance", "tinkerer": "repair"}
_RECHARGE = {"rapid recharge": 10, "improved rapid recharge": 20}
_NUMBER_WORDS = {"a": "1", "an": "1", "one": "1", "two": "2", "three": "3", "five": "5", "ten": "10"}
_EQUIPPED = 2  # the least `equipStatus` of something that is held or worn


def read(actor: Node) -> Character:
    return _Actor(actor).read()


class _Actor:
    def __init__(self, actor: Node) -> None:
        self.actor = actor
        self.data = system(actor)
        self.changes = foundry.lasting_changes(actor, _is_in_use)
        self.powers = foundry.items(actor, "power")
        self.edges = {fold(edge["name"].text) for edge in foundry.items(actor, "edge")}
        self.character = Character(foundry.TOOL, "savage", actor["name"].text, actor["type"].text == "npc")

    def read(self) -> Character:
        stats = self.character.stats
        is_extra = self.character.is_npc and not self.data["wildcard"]
        stats["wild_card"] = "no" if is_extra else "yes"
        stats["wounds"] = self.data["wounds.value"].count
        stats["fatigue"] = self.data["fatigue.value"].count
        for edge, points in _RECHARGE.items():
            if edge in self.edges:
                stats["pp_per_hour"] = points
        self._take_power_points()
        self._take_skill()
        self._take_toughness()
        self._take_powers()
        return self.character

    def _take_power_points(self) -> None:
        stored = self.data["powerPoints"]
        pools = {name: pool for name, pool in stored.entries().items() if isinstance(pool.value, dict)}
        maxima = {name: self._changed(f"powerPoints.{name}.max", pool["max"].count) for name, pool in pools.items()}
        if "general" not in pools:  # older files keep it bare
            pools["general"], maxima["general"] = stored, self._changed("powerPoints.max", stored["max"].count)
        uses = Counter(system(power)["arcane"].text or "general" for power in self.powers)
        filled = sorted((name for name in pools if maxima[name] > 0), key=lambda name: -uses[name])
        if not filled:
            self.character.pools["pp"] = Pool(0, left=stored["general.value"].number or stored["value"].number or None)
            if self.powers:
                self.character.unknown["pp"] = "The file does not tell the maximum of Power Points. What is it?"
            return
        name, *others = filled
        # A pool whose maximum comes only from an Edge is saved as 0 of 0.
        left = pools[name]["value"].number if pools[name]["max"] or pools[name]["value"] else None
        self.character.pools["pp"] = Pool(maxima[name], left)
        if name != "general":
            self.character.notes.append(f"The Power Points are those of the pool {named([name])}.")
        if others:
            pools_left = named(f"{other} ({maxima[other]})" for other in others)
            self.character.notes.append(f"A mage has one pool of Power Points, so these are left out: {pools_left}.")

    def _take_skill(self) -> None:
        skills = {fold(skill["name"].text): skill for skill in foundry.items(self.actor, "skill")}
        actions = [system(power)["actions"] for power in self.powers]
        stated = {fold((action["trait"] or action["skill"]).text) for action in actions}
        by_edge = {
            skill for edge, skill in _SKILLS_BY_EDGE.items() if {edge, f"arcane background ({edge})"} & self.edges
        }
        found = stated & skills.keys() or by_edge & skills.keys() or skills.keys() & set(_CASTING_SKILLS)
        if len(found) == 1:
            skill = skills[found.pop()]
            name, die = skill["name"].text, system(skill)["die"]
            sides = self._changed(f"@Skill{{{name}}}[system.die.sides]", die["sides"].count)
            bonus = self._changed(f"@Skill{{{name}}}[system.die.modifier]", die["modifier"].count)
            self.character.stats |= {"skill": min(sides, 12), "bonus": bonus + max(sides - 12, 0) // 2}
            self.character.notes.append(f"The casting skill is {named([name])}.")
        elif any(edge.startswith("mystic powers") for edge in self.edges):
            self.character.notes.append("Mystic Powers need no casting skill, so the skill die is not from the file.")
        elif self.powers:
            self.character.unknown["skill"] = "The file does not tell which skill casts. How many sides has its die?"

    def _take_toughness(self) -> None:
        stored, vigor = self.data["stats.toughness"], self.data["attributes.vigor.die"]
        if self.data["details.autoCalcToughness"] and vigor["sides"]:
            # Foundry works it out whenever the sheet is opened, so the saved value may be stale.
            sides = self._changed("attributes.vigor.die.sides", vigor["sides"].count)
            if sides >= 12:
                sides += max(vigor["modifier"].count, 0)
            body = 2 + sides // 2 + self._changed("stats.size", self.data["stats.size"].count)
            body = self._changed("stats.toughness.value", body + stored["modifier"].count)
            armour = self._changed("stats.toughness.armor", self._armour())
            self.character.stats["toughness"] = body + armour
            note = f"Toughness is {body + armour}, of which {armour} is armour."
            if stored["value"].count not in (0, body + armour):
                note += f" The file last saved {stored['value'].count}."
            self.character.notes.append(note)
        elif stored["value"]:
            self.character.stats["toughness"] = self._changed("stats.toughness.value", stored["value"].count)
        else:
            self.character.notes.append("Toughness cannot be worked out from the file. Set it by hand.")

    def _armour(self) -> int:
        """On the torso: any natural armour, the best that is worn, and half of the next."""
        pieces = [system(item) for item in foundry.items(self.actor, "armor") if _is_in_use(item)]
        pieces = [piece for piece in pieces if piece["locations.torso"]]
        natural = max((piece["armor"].count for piece in pieces if piece["isNaturalArmor"]), default=0)
        worn = sorted((piece["armor"].count for piece in pieces if not piece["isNaturalArmor"]), reverse=True)
        best, next_best, *_ = [*worn, 0, 0]
        return natural + best + next_best // 2

    def _take_powers(self) -> None:
        spells, unpriced = {}, []
        for power in self.powers:
            name, cost = power["name"].text, system(power)["pp"].text
            if not is_digits(cost) or int(cost) == 0:
                cost = "0"
                unpriced.append(name)
            spells[fold(name)] = FileSpell(name, {"cost": cost}, _length(system(power)["duration"].text))
        self.character.spells = list(spells.values())
        if unpriced:
            advice = "They cost 0, so give the points as extra at each cast"
            self.character.notes.append(f"The file has no fixed cost for some powers. {advice}: {named(unpriced)}.")

    def _changed(self, path: str, value: int) -> int:
        value, unclear = foundry.changed(value, self.changes.get(path, []), _signed_number)
        if unclear:
            self.character.notes.append(f"Left out, since they are no plain numbers: the bonuses of {named(unclear)}.")
        return value


def _is_in_use(item: Node) -> bool:
    data = system(item)
    if item["type"].text not in ("armor", "shield", "weapon", "gear"):
        return True
    return bool(data["equipped"]) or data["equipStatus"].count >= _EQUIPPED


def _signed_number(text: str) -> int | None:
    return int(text) if re.fullmatch(r"[+-]?[0-9]{1,6}", text) else None


def _length(typed: str) -> str | None:
    """A bare number counts rounds. What an older edition puts after it, as in "3 (1/round)", is its upkeep."""
    text = re.sub(r" ?\(\d+/[\w ]+\)$", "", fold(typed[:100])).removesuffix(".")
    if text in ("", "instant", "instantaneous"):
        return ""
    if text == "permanent":
        return "held"
    found = re.fullmatch(r"(\w+)(?: (round|minute|hour|day)s?)?", text)
    if not found:
        return None
    amount = _NUMBER_WORDS.get(found[1], found[1])
    if not is_digits(amount) or int(amount) == 0:
        return None
    return f"{amount} {found[2] or 'round'}"
