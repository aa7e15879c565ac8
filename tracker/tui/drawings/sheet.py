"""One mage's sheet, in as much detail as its room allows."""

from collections.abc import Iterable
from functools import cached_property

from msgspec.structs import replace
from rich.text import Text

from tracker.base.text import capitalised
from tracker.tui.drawings import mages
from tracker.tui.drawings.spells import SpellTable
from tracker.tui.layout import clickable, fitted, flowed, marked, side_by_side, wrapped
from tracker.views.records import MageView, StatView

_TWO_PAGES = 110  # the width from which the spells stand beside the rest
_GUTTER = 4
_SHORTEST_BAR = 6
_WIDEST_POOL = 38
_FEW_SPELLS = 4  # the lines of the table that an effect's details must leave in sight

Parts = list[list[Text]]


def sheet(mage: MageView, gauge: int, width: int, height: int) -> list[Text]:
    """`gauge` is the stat that - and + move, or -1 for none. Whatever `height` cannot hold is below it."""
    if mage.in_a_fight:
        return _in_a_fight(mage, gauge, width, height)
    has_spells = mage.casts and not mage.closed
    if not has_spells:
        return _Standing(mage, gauge, width).alone(height)
    if width < _TWO_PAGES:
        return _one_page(mage, gauge, width, height)
    page = (width - _GUTTER) // 2
    left = _Standing(mage, gauge, page).alone(height)
    return side_by_side(left, SpellTable(mage.spells, page).lines(height), page + _GUTTER)


def _in_a_fight(mage: MageView, gauge: int, width: int, height: int) -> list[Text]:
    """Pools, effects and spells. Each gives up its details so that all of them show. Any notes come after."""
    if mage.spells and width >= _TWO_PAGES:
        page = (width - _GUTTER) // 2
        left = _in_a_fight(replace(mage, spells=()), gauge, page, height)
        return side_by_side(left, SpellTable(mage.spells, page).lines(height), page + _GUTTER)
    standing = _Standing(mage, gauge, width)
    notes = mages.notes(mage.notes, width)
    if not mage.spells:
        return standing.for_a_fight(height - len(notes)) + notes
    table = SpellTable(mage.spells, width)
    top = standing.for_a_fight(height - table.least_height - len(notes))
    if len(top) + table.whole_height + len(notes) < height:
        top = [*top, Text()]
    if len(top) + table.least_height <= height:
        return top + table.lines(height - len(top)) + notes
    return top + table.names() + notes


def _one_page(mage: MageView, gauge: int, width: int, height: int) -> list[Text]:
    """The effects give up their details so that every spell shows, and their dates only so that any does."""
    standing = _Standing(mage, gauge, width)
    table = SpellTable(mage.spells, width)
    notes = mages.notes(mage.notes, width)
    few = min(_FEW_SPELLS, table.least_height)
    if not standing.can_be_dated(height - few):
        return standing.terse + table.lines(height - len(standing.terse)) + notes
    for spell_lines in (table.whole_height, table.least_height):
        for parts in (standing.full, standing.brief):
            top = [*_spaced(parts), Text()]
            if len(top) + spell_lines + len(notes) <= height:
                return top + _spaced([table.lines(height - len(top) - len(notes)), notes])
        if len(_joined(standing.brief)) + spell_lines <= height:
            break
    top = standing.packed(height - table.least_height)
    return top + table.lines(height - len(top)) + notes


def _joined(parts: Iterable[list[Text]]) -> list[Text]:
    return [line for part in parts for line in part]


def _spaced(parts: Parts) -> list[Text]:
    return _joined([Text(), *part] for part in parts if part)[1:]


class _Standing:
    """How a mage stands: their stats and their effects, at four lengths."""

    def __init__(self, mage: MageView, gauge: int, width: int) -> None:
        self._mage = mage
        self._gauge = gauge
        self._width = width
        self._shown_effects = mage.distinct_effects
        if mage.in_a_fight:  # a tally is told once, among the alarms
            self._shown_effects = tuple(effect for effect in mage.distinct_effects if not effect.status)

    def can_be_dated(self, height: int) -> bool:
        """The first test spares a long list of effects from being drawn again."""
        return len(self.terse) <= height and len(self.dated) <= height

    def packed(self, height: int) -> list[Text]:
        """With no blank lines."""
        lines = _joined(self.brief)
        if len(lines) <= height:
            return lines
        return self.dated

    def for_a_fight(self, height: int) -> list[Text]:
        if len(self.terse) > height:
            return self.terse
        effects = [mages.effect_in_a_fight(effect, self._width) for effect in self._shown_effects]
        lines = self._stats_with_bars + self._effects(effects)
        return lines if len(lines) <= height else self.terse

    def alone(self, height: int) -> list[Text]:
        """With the notes, for a page that has no spells."""
        notes = mages.notes(self._mage.notes, self._width)
        if not self.can_be_dated(height):
            return self.terse + notes
        for parts in (self.full, self.brief):
            lines = _spaced([*parts, notes])
            if len(lines) <= height:
                return lines
        return self.packed(height) + notes

    @cached_property
    def terse(self) -> list[Text]:
        """A line for each effect."""
        effects = [[mages.effect_line(effect, self._width)] for effect in self._shown_effects]
        return self._bare_stats + self._effects(effects)

    @cached_property
    def dated(self) -> list[Text]:
        effects = [mages.effect_with_dates(effect, self._width) for effect in self._shown_effects]
        return self._bare_stats + self._effects(effects)

    @cached_property
    def brief(self) -> Parts:
        effects = [mages.effect_in_brief(effect, self._width) for effect in self._shown_effects]
        return [self._stats_with_bars, self._effects(effects)]

    @cached_property
    def full(self) -> Parts:
        effects = [mages.effect_in_full(effect, self._width) for effect in self._shown_effects]
        return [self._stats_with_bars, self._effects(effects)]

    @cached_property
    def _bare_stats(self) -> list[Text]:
        return self._stats(with_bars=False)

    @cached_property
    def _stats_with_bars(self) -> list[Text]:
        return self._stats(with_bars=True)

    def _effects(self, drawn: Parts) -> list[Text]:
        mage = self._mage
        lines = []
        for effect, own in zip(self._shown_effects, drawn, strict=True):
            lines += [clickable(line, f"effects.manage {effect.uid}") for line in own]
        kept = [Text(each, "pool") for each in _kept_on_others(mage)]
        if kept:
            chips = [clickable(chip, "effects.manage") for chip in kept]
            lines += wrapped(Text("; ").join(chips), self._width, Text("Running ", "muted"))
        return lines

    def _stats(self, with_bars: bool) -> list[Text]:
        mage, width = self._mage, self._width
        lines = []
        for alarm in _alarms(mage):
            lines += wrapped(alarm, width)
        if mage.closed:
            lines.append(Text("Not of the party: no stats are shown.", "muted"))
        lines += self._gauges(with_bars)
        gauges = mage.gauges
        stats = [stat for stat in mage.drawn_stats if stat not in gauges and self._shows(stat)]
        scores = [clickable(mages.stat_chip(stat), "mages.edit") for stat in stats]
        if scores:
            lines += flowed(scores, width, lead=" ")
        return lines

    def _shows(self, stat: StatView) -> bool:
        return not self._mage.in_a_fight or self._mage.counts_in_a_fight(stat)

    def _gauges(self, with_bars: bool) -> list[Text]:
        """One that a fight leaves out still shows while it is chosen."""
        mage = self._mage
        gauges = {index: stat for index, stat in enumerate(mage.gauges) if index == self._gauge or self._shows(stat)}
        chips = [_gauge_chip(mage, stat, is_chosen=index == self._gauge) for index, stat in gauges.items()]
        if with_bars:
            chips = _with_bars(mage, list(gauges.values()), chips, self._width)
        groups: dict[str, list[Text]] = {"": []}
        for (index, stat), chip in zip(gauges.items(), chips, strict=True):
            groups.setdefault(stat.group, []).append(clickable(chip, f"gauge {index}"))
        lines = []
        ungrouped = groups.pop("")
        if ungrouped:
            lines += flowed(ungrouped, self._width, gap=" ")
        for group, pools in groups.items():
            lines += flowed(pools, self._width, Text(f" {group}", "muted"), gap="")
        return lines


def _kept_on_others(mage: MageView) -> list[str]:
    """Such as "Bless on Ila, Grom". A spell that is on its caster alone shows among their effects."""
    bearers: dict[str, list[str]] = {}
    for kept in mage.keeping:
        if not kept.lingers:
            bearers.setdefault(kept.name, []).append(kept.on)
    lingering = [kept.in_words for kept in mage.keeping if kept.lingers]
    return [f"{name} on {', '.join(names)}" for name, names in bearers.items() if names != [mage.name]] + lingering


def _alarms(mage: MageView) -> list[Text]:
    """What stands above the stats, so that it is always in sight: each running tally, and what bars the mage."""
    tallied = [effect for effect in mage.effects if effect.status]
    alarms = [marked(Text(f"{each.name}: {each.status}", f"{each.tone}.strong"), each.secret) for each in tallied]
    if alarms and mage.health.is_down:
        return alarms
    if mage.barred and mage.has_magic:
        alarms.append(Text(f"Cannot cast: {mage.barred}", "harm.strong"))
    elif mage.barred and not alarms:
        alarms.append(Text(capitalised(mage.barred), "harm.strong"))
    return alarms


def _gauge_chip(mage: MageView, stat: StatView, is_chosen: bool) -> Text:
    chip = mages.pips(stat) if stat.group else mages.stat_chip(stat)
    if stat in mage.health.stats and mage.health.level in ("hurt", "badly hurt"):
        chip.stylize(mages.health_style(mage.health), len(stat.label) + 1)
    if is_chosen:
        chip.stylize("underline")
        return Text.assemble(("▸", "title"), chip)
    chip.stylize("plain")
    return Text.assemble((" ", "title"), chip)


def _with_bars(mage: MageView, gauges: list[StatView], chips: list[Text], width: int) -> list[Text]:
    """The chips, with a bar after each pool's. They are all as wide, and share a line with the others if they can."""
    pools = [index for index, stat in enumerate(gauges) if stat.pool and not stat.group]
    if not pools:
        return chips
    words = max(chips[index].cell_len for index in pools) + 1
    others = sum(chip.cell_len + 1 for stat, chip in zip(gauges, chips, strict=True) if not stat.pool)
    cell = (width + 1 - others) // len(pools) - 1
    if cell < words + _SHORTEST_BAR:
        in_a_line = max(1, min(len(pools), 2, (width + 1) // (words + _SHORTEST_BAR + 1)))
        cell = (width + 1) // in_a_line - 1
    length = min(cell, _WIDEST_POOL) - words
    if length < _SHORTEST_BAR:
        return chips
    drawn = list(chips)
    for index in pools:
        drawn[index] = Text.assemble(fitted(chips[index], words), mages.gauge_bar(mage, gauges[index], length))
    return drawn
