"""Writes one row of a ruleset from its results' texts and plans, in the short style wherever that can say it."""

import re
from collections.abc import Collection, Iterator, Sequence

from msgspec import Struct

from tracker.engine.expressions.templates import literal
from tracker.exchange.tables import prose
from tracker.exchange.tables.host import SAVE_FAILED, Data, Host
from tracker.exchange.tables.meaning.names import is_a_boon
from tracker.exchange.tables.plan import FULL, HALVED, NO_END, SLOTS, Plan, Result
from tracker.rules.vocabulary import AMOUNT, HEAL, HURT

WHICH_SAVE = "which_save"
_SAVE_QUESTION = {"ask": f"Did {{mage}} fail the {{{WHICH_SAVE}}}?", "choices": ["yes", "no"]}


class RowWriter:
    """`sections` gather the effects, world entries and questions that the rows need."""

    def __init__(self, host: Host) -> None:
        self.host = host
        self.sections: dict[str, Data] = {}
        self._taken = {*host.data.get("effects", ()), *host.data.get("world", ())}

    def row(self, key: str, results: Sequence[Result], again: Data, again_elsewhere: Data) -> Data:
        """`again` is the step that rolls on this table once more, and `again_elsewhere` one that misses this row."""
        rolls: dict[str, str] | None = {} if any(result.plan.dice_at for result in results) else None
        name = results[0].name if len(results) == 1 else ""
        texts, steps = [], []
        for result in results:
            plan = result.plan
            template, names = with_dice(result.text, rolls, plan.unrolled)
            lead = "" if name or not result.name else literal(f"{result.name}: ")
            texts.append(lead + template + "".join(literal(f" ({tag})") for tag in result.tags))
            if result.secret:
                steps.append({"say": with_dice(result.secret, None)[0], "audience": "gm"})
            rolled = {what: (names[at], (rolls or {})[names[at]]) for what, at in plan.dice_at.items() if at in names}
            steps += _Steps(self, self.host, key, result.text, plan, rolled).all()
            steps += [*result.calls, *[again_elsewhere if plan.not_itself else again] * plan.again]
        text = " Also: ".join(filter(None, texts)) or "Nothing happens."
        row = {"name": name, "rolls": rolls, "text": text} | _shortened(steps)
        return {field: value for field, value in row.items() if value}

    def add(self, section: str, row_key: str, rule: Data) -> str:
        """Adds the effect or world entry of a row, and returns its id."""
        key = re.sub(r"\W+", "-", f"row {row_key}".replace("+", " up")).strip("-")
        while key in self._taken:
            key += "b"
        self._taken.add(key)
        self.sections.setdefault(section, {})[key] = {name: value for name, value in rule.items() if value}
        return key


class _Steps(Struct):
    """The steps of one result. `rolled` gives, for what the text has rolled already, the roll's name and its dice."""

    writer: RowWriter
    host: Host
    key: str
    text: str
    plan: Plan
    rolled: dict[str, tuple[str, str]]

    def all(self) -> list[Data]:
        plan = self.plan
        damage = [_action(HURT, self.amount("damage", plan.damage))] if plan.damage else []
        points = "maximum('hp')" if plan.heal == FULL else self.amount("heal", plan.heal)
        healing = [_action(HEAL, points)] if plan.heal else []
        effect = [*healing, *self.changes(), *self.lasting()]
        if not plan.save or not (damage or effect):
            return [*damage, *effect]
        self.writer.sections.setdefault("questions", {})[SAVE_FAILED] = _SAVE_QUESTION
        always: list[Data] = []
        if_failed = [*damage, *effect]
        if plan.hangs in ("effect", "damage"):
            always, if_failed = (damage, effect) if plan.hangs == "effect" else (effect, damage)
        branch: Data = {"if": f"{SAVE_FAILED} == 'yes'", "then": if_failed}
        if plan.hangs == "half" and plan.damage:
            half = _action(HURT, f"({self.amount('damage', plan.damage)}) / 2")
            branch["else"] = [{"say": "The save halves the damage."}, half]
        asking: list[Data] = [{"let": {WHICH_SAVE: "'{}'".format(plan.save.replace("'", "’"))}}, {"ask": SAVE_FAILED}]
        return [*always, *asking, branch]

    def amount(self, what: str, source: str) -> str:
        """The source, with the name of the text's roll in place of the same dice."""
        name, dice = self.rolled.get(what, ("", ""))
        return source.replace(dice, name, 1) if dice else source

    def lingers(self, stat: str) -> bool:
        """Whether a change to it belongs to the effect, and so ends with it."""
        rule, has_an_effect = self.host.rules.stats.get(stat), self.plan.lasts and not self.plan.in_world
        return stat in self.plan.maxima or bool(rule and has_an_effect and not (rule.pool or rule.harm))

    def changes(self) -> Iterator[Data]:
        for stat, change in self.plan.changes.items():
            if stat == SLOTS and stat not in self.host.rules.stats:
                yield from self.slots(change)
            elif self.lingers(stat):
                continue
            elif stat == "hp" and (change == HALVED or change.startswith("=")):
                # As damage, so that whatever the ruleset makes of a wound follows.
                yield _action(HURT, "hp / 2" if change == HALVED else f"hp - ({self.amount(stat, change[1:])})")
            elif change == HALVED or change.startswith("="):
                yield {"change": stat, "to": f"{stat} / 2" if change == HALVED else self.signed(stat, change)}
            else:
                yield {"change": stat, "by": self.signed(stat, change)}

    def signed(self, stat: str, change: str) -> str | int:
        amount = self.amount(stat, change[1:])
        if change[0] != "-":
            return _plain(amount)
        return -int(amount) if amount.isdigit() else f"-({amount})"

    def slots(self, change: str) -> Iterator[Data]:
        pools, gains = self.host.slots, change.startswith("+")
        if change == "+spent":
            costs = self.host.data.get("casting", {}).get("cost", {})
            yield from ({"change": stat, "by": cost} for stat, cost in costs.items())
        elif change[1:] == "all":
            yield from ({"change": pool, "to": f"maximum('{pool}')" if gains else 0} for pool in pools)
        else:
            pools = pools if change[1:] == "lowest" else pools[::-1]
            yield {"let": {"slot_moved": 0}}
            for pool in pools:
                can_move = f"{pool} < maximum('{pool}')" if gains else f"{pool} > 0"
                moving = [{"change": pool, "by": 1 if gains else -1}, {"let": {"slot_moved": 1}}]
                yield {"if": f"not slot_moved and {can_move}", "then": moving}

    def lasting(self) -> Iterator[Data]:
        plan = self.plan
        if not plan.lasts:
            return
        lasts = "" if plan.lasts == NO_END else plan.lasts
        rule: Data = {"name": plan.name, "text": literal(self.text), "lasts": lasts}
        step: Data = {"for": self.amount("lasts", lasts)} if "lasts" in self.rolled else {}
        if plan.in_world:
            yield {"world": self.writer.add("world", self.key, rule)} | step
            return
        lingering = {stat: change for stat, change in plan.changes.items() if self.lingers(stat)}
        stats: Data = {}
        values: Data = {}
        given: Data = {}
        for stat, change in lingering.items():
            if change[1:].isdigit() and change[0] in "+-":
                stats[stat] = int(change)
            elif change != HALVED:
                stats[stat] = value = f"{stat}_change"
                values[value] = {"label": f"{self.host.labels[stat]} changed by", "min": -1_000_000}
                amount = self.signed(stat, change)
                given[value] = f"{amount} - {stat}" if change[0] == "=" else amount
        rule |= {
            "values": values,
            "stats": stats,
            "halves": [stat for stat, change in lingering.items() if change == HALVED],
            "bars": plan.bars,
            "helpful": not plan.bars
            and (all(each[0] == "+" for each in lingering.values()) if lingering else is_a_boon(self.text)),
        }
        yield {"effect": self.writer.add("effects", self.key, rule)} | step | ({"with": given} if given else {})


def _action(action: str, amount: str) -> Data:
    return {"do": action, "with": {AMOUNT: _plain(amount)}, "why": "the damage" if action == HURT else "the healing"}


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


def with_dice(text: str, rolls: dict[str, str] | None, unrolled: Collection[int] = ()) -> tuple[str, dict[int, str]]:
    """The text as a template that rolls its dice. Given `rolls`, each is named there, by its place in the text."""
    pieces, names, position = [], {}, 0
    for match in prose.DICE.finditer(text):
        if match.start() in unrolled or (dice := prose.notation(match[0])) is None:
            continue
        if rolls is not None:
            names[match.start()] = f"roll_{len(rolls) + 1}"
            rolls[names[match.start()]] = dice
        slot = f"{{{names.get(match.start(), dice)}}}"
        # In "roll a d20" or "(1d10):" the dice are a word of the sentence, so they stay beside their result.
        before = text[max(0, match.start() - 9) : match.start()]
        is_word = match[0][0] in "dD" or re.search(r"(?i)(\broll( an?)? |\ban? )$", before)
        pieces += [literal(text[position : match.start()]), f"{match[0]} ({slot})" if is_word else slot]
        position = match.end()
    return "".join(pieces) + literal(text[position:]), names
