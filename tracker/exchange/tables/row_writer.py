"""Writes one row of a ruleset from its results' texts and plans, in the short style wherever that can say it."""

import re
from collections.abc import Collection, Iterator, Sequence

from msgspec import Struct

from tracker.engine.expressions.templates import literal
from tracker.exchange.tables import written_dice
from tracker.exchange.tables.host import SAVE_FAILED, Data, Host
from tracker.exchange.tables.meaning.names import is_a_boon
from tracker.exchange.tables.plan import FULL, HALVED, NO_END, SLOTS, Plan, Result
from tracker.rules.vocabulary import AMOUNT, HEAL, HURT
from tracker.views.records import joined

WHICH_SAVE = "which_save"
_SAVE_QUESTION = {"ask": f"Did {{mage}} fail the {{{WHICH_SAVE}}}?", "choices": ["yes", "no"]}
_Roll = tuple[str, str]  # its name and its dice


class RowWriter:
    """`sections` gather the effects, world entries and questions that the rows need."""

    def __init__(self, host: Host) -> None:
        self.host = host
        self.sections: dict[str, Data] = {}
        self._taken = {*host.data.get("effects", ()), *host.data.get("world", ())}

    def row(self, key: str, results: Sequence[Result], again: Data, again_elsewhere: Data) -> Data:
        """`again` is the step that rolls on this table once more, and `again_elsewhere` one that misses this row."""
        # The text's rolls need names only if a step uses one.
        rolls: dict[str, str] | None = {} if any(result.plan.dice_at for result in results) else None
        name = results[0].name if len(results) == 1 else ""
        texts: list[str] = []
        steps: list[Data] = []
        for result in results:
            plan = result.plan
            text, named = _with_dice(result.text, rolls, plan.unrolled)
            if result.name and not name:
                text = literal(f"{result.name}: ") + text
            texts.append(text + "".join(literal(f" ({tag})") for tag in result.tags))
            if result.secret:
                secret, _ = _with_dice(result.secret, rolls=None)
                steps.append({"say": secret, "audience": "gm"})
            rolled = {what: named[at] for what, at in plan.dice_at.items() if at in named}
            steps += _Steps(self, self.host, key, result.text, plan, rolled).all()
            steps += result.calls
            steps += [again_elsewhere if plan.not_itself else again] * plan.again
        text = joined(" Also: ", *texts) or "Nothing happens."
        return _filled({"name": name, "rolls": rolls, "text": text} | _shortened(steps))

    def add(self, section: str, row_key: str, rule: Data) -> str:
        """Adds the effect or world entry of a row, and returns its id."""
        key = re.sub(r"\W+", "-", f"row {row_key}".replace("+", " up")).strip("-")
        while key in self._taken:
            key += "b"
        self._taken.add(key)
        self.sections.setdefault(section, {})[key] = _filled(rule)
        return key


class _Steps(Struct):
    """The steps of one result. `rolled` has the amounts that its text rolls already, keyed as `Plan.dice_at` is."""

    writer: RowWriter
    host: Host
    key: str
    text: str
    plan: Plan
    rolled: dict[str, _Roll]

    def all(self) -> list[Data]:
        plan = self.plan
        damage: list[Data] = []
        effect: list[Data] = []
        if plan.damage:
            damage.append(_hurt(self.amount("damage", plan.damage)))
        if plan.heal == FULL:
            effect.append(_heal("maximum('hp')"))
        elif plan.heal:
            effect.append(_heal(self.amount("heal", plan.heal)))
        effect += self.changes()
        if plan.lasts:
            effect.append(self.lasting())
        if not plan.save or not (damage or effect):
            return [*damage, *effect]
        self.writer.sections.setdefault("questions", {})[SAVE_FAILED] = _SAVE_QUESTION
        if plan.hangs == "effect":
            always, if_failed = damage, effect
        elif plan.hangs == "damage":
            always, if_failed = effect, damage
        else:
            always, if_failed = [], damage + effect
        branch: Data = {"if": f"{SAVE_FAILED} == 'yes'", "then": if_failed}
        if plan.hangs == "half" and plan.damage:
            half = _hurt(f"({self.amount('damage', plan.damage)}) / 2")
            branch["else"] = [{"say": "The save halves the damage."}, half]
        save = plan.save.replace("'", "’")
        return [*always, {"let": {WHICH_SAVE: f"'{save}'"}}, {"ask": SAVE_FAILED}, branch]

    def amount(self, what: str, source: str) -> str:
        """The source, with the name of the text's roll in place of the same dice."""
        if what not in self.rolled:
            return source
        name, dice = self.rolled[what]
        return source.replace(dice, name, 1)

    def lingers(self, stat: str) -> bool:
        """Whether a change to it belongs to the effect, and so ends with it."""
        rule = self.host.rules.stats.get(stat)
        has_an_effect = self.plan.lasts and not self.plan.in_world
        return stat in self.plan.maxima or bool(rule and has_an_effect and not (rule.pool or rule.harm))

    def changes(self) -> Iterator[Data]:
        for stat, change in self.plan.changes.items():
            if stat == SLOTS and stat not in self.host.rules.stats:
                yield from self.slots(change)
            elif self.lingers(stat):
                continue
            # Hit points fall as damage, so that whatever the ruleset makes of a wound follows.
            elif stat == "hp" and change == HALVED:
                yield _hurt("hp / 2")
            elif stat == "hp" and change.startswith("="):
                yield _hurt(f"hp - ({self.amount(stat, change[1:])})")
            elif change == HALVED:
                yield {"change": stat, "to": f"{stat} / 2"}
            elif change.startswith("="):
                yield {"change": stat, "to": self.signed(stat, change)}
            else:
                yield {"change": stat, "by": self.signed(stat, change)}

    def signed(self, stat: str, change: str) -> str | int:
        amount = self.amount(stat, change[1:])
        if change[0] != "-":
            return _plain(amount)
        return -int(amount) if amount.isdigit() else f"-({amount})"

    def slots(self, change: str) -> list[Data]:
        """The steps for one of `SLOT_CHANGES`."""
        pools = self.host.slots
        if change == "+spent":
            costs = self.host.data.get("casting", {}).get("cost", {})
            return [{"change": stat, "by": cost} for stat, cost in costs.items()]
        if change == "+all":
            return [{"change": pool, "to": f"maximum('{pool}')"} for pool in pools]
        if change == "-all":
            return [{"change": pool, "to": 0} for pool in pools]
        if change.endswith("highest"):
            pools = pools[::-1]
        by = 1 if change.startswith("+") else -1
        steps: list[Data] = [{"let": {"slot_moved": 0}}]
        for pool in pools:
            can_move = f"{pool} < maximum('{pool}')" if by > 0 else f"{pool} > 0"
            moving = [{"change": pool, "by": by}, {"let": {"slot_moved": 1}}]
            steps.append({"if": f"not slot_moved and {can_move}", "then": moving})
        return steps

    def lasting(self) -> Data:
        """The step that starts the effect or the world entry."""
        plan = self.plan
        rule: Data = {"name": plan.name, "text": literal(self.text)}
        step: Data = {}
        if plan.lasts != NO_END:
            rule["lasts"] = plan.lasts
        if "lasts" in self.rolled:
            step["for"] = self.amount("lasts", plan.lasts)
        if plan.in_world:
            return {"world": self.writer.add("world", self.key, rule)} | step
        lingering = {stat: change for stat, change in plan.changes.items() if self.lingers(stat)}
        rule |= {"values": {}, "stats": {}, "halves": [], "bars": plan.bars}
        for stat, change in lingering.items():
            if change == HALVED:
                rule["halves"].append(stat)
            elif change[1:].isdigit() and change[0] in "+-":
                rule["stats"][stat] = int(change)
            else:
                value = f"{stat}_change"
                rule["stats"][stat] = value
                rule["values"][value] = {"label": f"{self.host.labels[stat]} changed by", "min": -1_000_000}
                amount = self.signed(stat, change)
                if change.startswith("="):
                    amount = f"{amount} - {stat}"
                step.setdefault("with", {})[value] = amount
        only_raises = all(change[0] == "+" for change in lingering.values())
        rule["helpful"] = not plan.bars and only_raises and (bool(lingering) or is_a_boon(self.text))
        return {"effect": self.writer.add("effects", self.key, rule)} | step


def _filled(entry: Data) -> Data:
    return {key: value for key, value in entry.items() if value}


def _hurt(amount: str) -> Data:
    return {"do": HURT, "with": {AMOUNT: _plain(amount)}, "why": "the damage"}


def _heal(amount: str) -> Data:
    return {"do": HEAL, "with": {AMOUNT: _plain(amount)}, "why": "the healing"}


def _plain(amount: str) -> str | int:
    return int(amount) if amount.isdigit() else amount


def _shortened(steps: list[Data]) -> Data:
    """The row's keys for these steps. Those at the start that have a short form take it."""
    short: Data = {}
    rest = list(steps)
    for key, action in (("damage", HURT), ("heal", HEAL)):
        if rest and rest[0].get("do") == action:
            short[key] = rest.pop(0)["with"][AMOUNT]
    if rest and rest[0].keys() <= {"effect", "world", "for"}:
        short |= rest.pop(0)
    return short | {"steps": rest}


def _with_dice(text: str, rolls: dict[str, str] | None, unrolled: Collection[int] = ()) -> tuple[str, dict[int, _Roll]]:
    """The text as a template that rolls its dice, but for those at the places in `unrolled`.

    Given `rolls`, each roll gets a name there, and is returned too, by its place in the text.
    """
    template = ""
    named = {}
    position = 0
    for match in written_dice.DICE.finditer(text):
        dice = written_dice.notation(match[0])
        if dice is None or match.start() in unrolled:
            continue
        slot = f"{{{dice}}}"
        if rolls is not None:
            name = f"roll_{len(rolls) + 1}"
            rolls[name] = dice
            named[match.start()] = (name, dice)
            slot = f"{{{name}}}"
        # In "roll a d20" or "(1d10):" the dice are a word of the sentence, so they stay beside their result.
        before = text[max(0, match.start() - 9) : match.start()]
        if match[0][0] in "dD" or re.search(r"(?i)(\broll( an?)? |\ban? )$", before):
            slot = f"{match[0]} ({slot})"
        template += literal(text[position : match.start()]) + slot
        position = match.end()
    return template + literal(text[position:]), named
