"""Each row of a draft beside what it will apply, and the small form that corrects one."""

import re
from collections.abc import Mapping
from typing import Literal

from tracker.base.errors import Refused, quoted
from tracker.base.text import clean_name, clean_text, find_id, match_id, whole_number
from tracker.engine.stats.fields import dice_from
from tracker.exchange.tables import prose
from tracker.exchange.tables.draft import Draft, row_key
from tracker.exchange.tables.host import Host
from tracker.exchange.tables.meaning.names import name_for
from tracker.exchange.tables.meaning.saves import save_named_in
from tracker.exchange.tables.plan import FULL, HALVED, HANGS_WORDS, MOST_AGAIN, NO_END, SLOT_CHANGES, SLOTS, Plan
from tracker.rules.lengths import in_common_units, parse_length, typed_length
from tracker.views.records import FieldView, View

_NOTHING = "nothing"
_HALF = "With half, a save avoids all but half the damage. The cast asks whether it failed."
_BARS: tuple[Literal["casting"], Literal["spell"]] = ("casting", "spell")


class RowReview(View, frozen=True):
    """`place` names the result to `Review`. `applies` is empty for a row that is only text."""

    place: int
    row: str
    text: str
    applies: str
    doubts: tuple[str, ...]


class Review:
    def __init__(self, draft: Draft) -> None:
        self._host = draft.host
        self._results = [
            (row_key(ranges) if table is draft.main else f"{key}:{row_key(ranges)}", result)
            for key, table in draft.tables.items()
            for ranges, results in table.rows.items()
            for result in results
        ]

    def rows(self) -> list[RowReview]:
        """The flagged ones first, and otherwise in the table's order."""
        return sorted(map(self.row, range(len(self._results))), key=lambda row: not row.doubts)

    def row(self, place: int) -> RowReview:
        key, result = self._results[place]
        applies = [result.plan.in_words(self._host.labels), "rolls on a linked table" if result.calls else ""]
        text = ": ".join(filter(None, (result.name, result.text)))
        return RowReview(place, key, text, "; ".join(filter(None, applies)), tuple(result.plan.doubts))

    def clear(self, place: int) -> None:
        """The row is only text from now on."""
        result = self._results[place][1]
        result.plan = Plan(unrolled=result.plan.unrolled)

    def form(self, place: int) -> list[FieldView]:
        result = self._results[place][1]
        plan = result.plan
        changes = ", ".join(f"{'max ' * (stat in plan.maxima)}{stat} {plan.shown(stat)}" for stat in plan.changes)
        example = next((key for key in _number_stats(self._host) if not self._host.rules.stats[key].pool), "hp")
        slots = ", or slots -lowest" if self._host.slots else ""
        return [
            FieldView("damage", "Damage", plan.damage, help="To the caster: dice such as 2d6, or a number."),
            FieldView("heal", "Healing", plan.heal, help="For the caster: dice such as 1d8, or a number."),
            FieldView("changes", "Stats", changes, help=f"Such as {example} -2, {example} half, max hp +5{slots}."),
            FieldView("lasts", "Lasts", plan.lasts, help="Such as 1d4 hours, 3 rounds, until dawn, or never."),
            FieldView("name", "Called", plan.name, name_for(result, plan, result.text), "The effect's name."),
            _choice("lands", "Lands on", "world" if plan.in_world else "caster", ("caster", "world")),
            _choice("bars", "Bars", plan.bars or _NOTHING, (_NOTHING, *_BARS)),
            _choice("hangs", "A save avoids", plan.hangs if plan.save else _NOTHING, (_NOTHING, *HANGS_WORDS), _HALF),
            FieldView("again", "More rolls", str(plan.again or ""), help="How often to roll on this table again."),
        ]

    def correct(self, place: int, typed: Mapping[str, str]) -> None:
        """Takes what was typed into the form. A refusal changes nothing."""
        result = self._results[place][1]
        old, hangs = result.plan, typed["hangs"] or _NOTHING
        plan = Plan(
            damage=_amount(typed["damage"], "The damage"),
            heal=FULL if typed["heal"].strip() == FULL == old.heal else _amount(typed["heal"], "The healing"),
            bars=next((each for each in _BARS if each == typed["bars"]), ""),
            lasts=_length(typed["lasts"], self._host),
            in_world=typed["lands"] == "world",
            save="" if hangs == _NOTHING else old.save or save_named_in(result.text),
            hangs=next((each for each in HANGS_WORDS if each == hangs), "all"),
            again=_count(typed["again"]),
            not_itself=old.not_itself or not old.again,
            unrolled=old.unrolled,
        )
        _read_changes(self._host, typed["changes"], plan)
        _check(plan)
        if plan.lasts:
            plan.name = clean_name(typed["name"].strip() or name_for(result, plan, result.text))
        plan.dice_at = _dice_in_the_text(result.text, old, plan)
        result.plan = plan


def _choice(key: str, label: str, value: str, choices: tuple[str, ...], remark: str = "") -> FieldView:
    return FieldView(key, label, value, choices[0], remark, choices=choices)


def _number_stats(host: Host) -> list[str]:
    return [key for key, stat in host.rules.stats.items() if not (stat.text or stat.choices)]


def _amount(typed: str, what: str) -> str:
    if not typed.strip():
        return ""
    text = dice_from(re.sub(r"(?<=\d)(?: [a-z]{3,})+$", "", typed.strip()) if " per " not in typed else typed, what)
    return prose.notation(text.replace(" ", "")) or text


def _length(typed: str, host: Host) -> str:
    if not typed.strip():
        return ""
    length = in_common_units(clean_text(typed, "The length").lower().removeprefix("for "), host.units)
    typed_length(length)  # refuses one that reads a name
    if parse_length(length).seconds == 0:
        raise Refused(f"{quoted(typed.strip())} is no time at all. Leave it empty, or give a longer one.")
    return NO_END if parse_length(length).until == "ended" else length


def _count(typed: str) -> int:
    count = whole_number(typed.strip() or "0", "The number of rolls")
    if not 0 <= count <= MOST_AGAIN:
        raise Refused(f"The number of rolls cannot be {quoted(count)}. Give 0 to {MOST_AGAIN}.")
    return count


def _read_changes(host: Host, typed: str, plan: Plan) -> None:
    for item in filter(None, map(str.strip, re.split("[,;]", typed.lower().replace("−", "-")))):
        item = re.sub(r"^([-+]\w+) +([a-z].*)", r"\2 \1", item)  # as in "-2 str"
        found = re.fullmatch(rf"(max(?:imum)? )?(.+?) *(?:=? *([-+].+|{HALVED})|(=.+))", item)
        if not found:
            raise Refused(f"{quoted(item)} is not a stat and its change. Write it as in: hp -2")
        word, change = found[2], re.sub(r"^(.)\(([^()]*)\)$", r"\1\2", (found[3] or found[4]).replace(" ", ""))
        if word == SLOTS and host.slots and SLOTS not in host.rules.stats:
            plan.changes[SLOTS] = match_id(change, SLOT_CHANGES, "The slots cannot change by")
            continue
        stats = _number_stats(host)
        by_name = {name: key for key in stats for name in (host.labels[key], host.rules.stats[key].help) if name}
        stat = by_name.get(find_id(word, by_name) or "") or match_id(word, stats, f"{host.rules.name} has no stat")
        plan.changes[stat] = change if change == HALVED else change[0] + _amount(change[1:] or "?", "A change")
        if found[1] and host.rules.stats[stat].pool:
            plan.maxima.add(stat)


def _check(plan: Plan) -> None:
    needs_an_effect = plan.bars or plan.maxima
    if (needs_an_effect or plan.in_world) and not plan.lasts:
        raise Refused("Say how long it lasts: such as 1 hour, or never.")
    if plan.in_world and needs_an_effect:
        raise Refused("What lands on the world cannot bar casting or move a maximum. Let it land on the caster.")
    if plan.in_world and parse_length(plan.lasts).until in ("encounter", "sleep"):
        raise Refused(f"{quoted(plan.lasts)} is for an effect on the caster. Give the world a span, such as 1 hour.")


def _dice_in_the_text(text: str, old: Plan, plan: Plan) -> dict[str, int]:
    """An amount whose dice the text has too is rolled once, for both."""
    if plan.save:
        return {}
    places = [(match.start(), prose.notation(match[0])) for match in prose.DICE.finditer(text)]
    sources = {"damage": plan.damage, "heal": plan.heal, "lasts": plan.lasts.rpartition(" ")[0]}
    sources |= {stat: change[1:] for stat, change in plan.changes.items()}
    found: dict[str, int] = {}
    for what, source in sources.items():
        free = [at for at, dice in places if dice == source and at not in found.values()]
        if free:
            found[what] = old.dice_at[what] if old.dice_at.get(what) in free else free[0]
    plan.unrolled = plan.unrolled - set(found.values())
    return found
