"""Each row of a draft beside what it will apply, and the small form that corrects one."""

import re
from collections.abc import Mapping
from typing import Literal

from tracker.base.errors import Refused, quoted
from tracker.base.text import clean_name, clean_text, find_id, match_id, whole_number
from tracker.engine.stats.fields import dice_from
from tracker.exchange.tables import written_dice
from tracker.exchange.tables.draft import Draft, row_key
from tracker.exchange.tables.host import Host
from tracker.exchange.tables.meaning.names import name_for
from tracker.exchange.tables.meaning.saves import save_named_in
from tracker.exchange.tables.plan import (
    FULL,
    HALVED,
    HANGS_WORDS,
    MOST_AGAIN,
    NO_END,
    SLOT_CHANGES,
    SLOTS,
    Plan,
    Result,
)
from tracker.rules.lengths import in_common_units, parse_length, typed_length
from tracker.views.records import FieldView, View, joined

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
    """The results of a draft. Each is known by its `place` among them, counted from 0."""

    def __init__(self, draft: Draft) -> None:
        self._host = draft.host
        self._results: list[Result] = []
        self._labels: list[str] = []
        for key, table in draft.tables.items():
            prefix = "" if table is draft.main else f"{key}:"
            for ranges, results in table.rows.items():
                self._results += results
                self._labels += [prefix + row_key(ranges)] * len(results)

    def rows(self) -> list[RowReview]:
        """The flagged ones first, and otherwise in the table's order."""
        return sorted(map(self.row, range(len(self._results))), key=lambda row: not row.doubts)

    def row(self, place: int) -> RowReview:
        result = self._results[place]
        applies = result.plan.in_words(self._host.labels)
        if result.calls:
            applies = joined("; ", applies, "rolls on a linked table")
        text = joined(": ", result.name, result.text)
        return RowReview(place, self._labels[place], text, applies, doubts=tuple(result.plan.doubts))

    def clear(self, place: int) -> None:
        """The row is only text from now on."""
        result = self._results[place]
        result.plan = Plan(unrolled=result.plan.unrolled)

    def form(self, place: int) -> list[FieldView]:
        result = self._results[place]
        plan = result.plan
        changes = ", ".join(_as_typed(plan, stat) for stat in plan.changes)
        example = next((key for key in _number_stats(self._host) if not self._host.rules.stats[key].pool), "hp")
        examples = f"{example} -2, {example} half, max hp +5"
        if self._host.slots:
            examples += ", or slots -lowest"
        return [
            FieldView("damage", "Damage", plan.damage, help="To the caster: dice such as 2d6, or a number."),
            FieldView("heal", "Healing", plan.heal, help="For the caster: dice such as 1d8, or a number."),
            FieldView("changes", "Stats", changes, help=f"Such as {examples}."),
            FieldView("lasts", "Lasts", plan.lasts, help="Such as 1d4 hours, 3 rounds, until dawn, or never."),
            FieldView("name", "Called", plan.name, name_for(result, plan, result.text), "The effect's name."),
            _choice("lands", "Lands on", "world" if plan.in_world else "caster", ("caster", "world")),
            _choice("bars", "Bars", plan.bars or _NOTHING, (_NOTHING, *_BARS)),
            _choice("hangs", "A save avoids", plan.hangs if plan.save else _NOTHING, (_NOTHING, *HANGS_WORDS), _HALF),
            FieldView("again", "More rolls", str(plan.again or ""), help="How often to roll on this table again."),
        ]

    def correct(self, place: int, typed: Mapping[str, str]) -> None:
        """Takes what was typed into the form. A refusal changes nothing."""
        result = self._results[place]
        old = result.plan
        plan = Plan(damage=_amount(typed["damage"], "The damage"), heal=FULL, unrolled=old.unrolled)
        if old.heal != FULL or typed["heal"].strip() != FULL:
            plan.heal = _amount(typed["heal"], "The healing")
        plan.bars = next((each for each in _BARS if each == typed["bars"]), "")
        plan.lasts = _length(typed["lasts"], self._host)
        plan.in_world = typed["lands"] == "world"
        if typed["hangs"] not in ("", _NOTHING):
            plan.save = old.save or save_named_in(result.text)
        plan.hangs = next((each for each in HANGS_WORDS if each == typed["hangs"]), "all")
        plan.again = _count(typed["again"])
        plan.not_itself = old.not_itself or not old.again
        _read_changes(self._host, typed["changes"], plan)
        _check(plan)
        if plan.lasts:
            plan.name = clean_name(typed["name"].strip() or name_for(result, plan, result.text))
        plan.dice_at = _dice_in_the_text(result.text, old, plan)
        result.plan = plan


def _choice(key: str, label: str, value: str, choices: tuple[str, ...], remark: str = "") -> FieldView:
    return FieldView(key, label, value, choices[0], remark, choices=choices)


def _as_typed(plan: Plan, stat: str) -> str:
    if stat in plan.maxima:
        return f"max {stat} {plan.shown(stat)}"
    return f"{stat} {plan.shown(stat)}"


def _number_stats(host: Host) -> list[str]:
    return [key for key, stat in host.rules.stats.items() if not (stat.text or stat.choices)]


def _amount(typed: str, what: str) -> str:
    if not typed.strip():
        return ""
    if " per " not in typed:
        typed = re.sub(r"(?<=\d)(?: [a-z]{3,})+$", "", typed.strip())  # the "fire" of "2d6 fire"
    text = dice_from(typed, what)
    return written_dice.notation(text.replace(" ", "")) or text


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
    for item in re.findall(r"[^,;\s][^,;]*", typed.lower().replace("−", "-")):
        item = re.sub(r"^([-+]\w+) +([a-z].*)", r"\2 \1", item.strip())  # as in "-2 str"
        found = re.fullmatch(rf"(max(?:imum)? )?(.+?) *(?:=? *([-+].+|{HALVED})|(=.+))", item)
        if not found:
            raise Refused(f"{quoted(item)} is not a stat and its change. Write it as in: hp -2")
        says_maximum, word, moved, set_to = found.groups()
        change = re.sub(r"^(.)\(([^()]*)\)$", r"\1\2", (moved or set_to).replace(" ", ""))
        if word == SLOTS and host.slots and SLOTS not in host.rules.stats:
            plan.changes[SLOTS] = match_id(change, SLOT_CHANGES, "The slots cannot change by")
            continue
        stats = _number_stats(host)
        by_name = {name: key for key in stats for name in (host.labels[key], host.rules.stats[key].help) if name}
        stat = by_name.get(find_id(word, by_name) or "") or match_id(word, stats, f"{host.rules.name} has no stat")
        if change != HALVED:
            change = change[0] + _amount(change[1:] or "?", "A change")
        plan.changes[stat] = change
        if says_maximum and host.rules.stats[stat].pool:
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
    places = [(match.start(), written_dice.notation(match[0])) for match in written_dice.DICE.finditer(text)]
    sources = {"damage": plan.damage, "heal": plan.heal, "lasts": plan.lasts.rpartition(" ")[0]}
    sources |= {stat: change[1:] for stat, change in plan.changes.items()}
    found: dict[str, int] = {}
    for what, source in sources.items():
        free = [at for at, dice in places if dice == source and at not in found.values()]
        if old.dice_at.get(what) in free:
            found[what] = old.dice_at[what]
        elif free:
            found[what] = free[0]
    plan.unrolled = plan.unrolled - set(found.values())
    return found
