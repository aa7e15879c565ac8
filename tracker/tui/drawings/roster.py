"""The roster as a table: a line for each, with fixed columns."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text

from tracker.tui.drawings import mages
from tracker.tui.layout import cut_short, fitted, marked, shortened
from tracker.views.records import EffectView, MageView, StatView

_SIDE = 6
_HEADING = 7
_LABEL = 6
_MOST_SPACED = 3
_MARK = 2  # the cells after a figure of health


class Roster(NamedTuple):
    """`labels` are the columns' headings, each with the cell at which it starts. Each person has an item."""

    items: list[list[Text]]
    labels: list[tuple[int, str]]


class _Sizes(NamedTuple):
    """The cells that a width of screen gives to the side, to each gap, and to the two columns' bars."""

    side: int
    gap: int
    points_bar: int
    health_bar: int


_PHONE = _Sizes(side=0, gap=1, points_bar=0, health_bar=0)
_USUAL = _Sizes(side=_SIDE, gap=2, points_bar=5, health_bar=0)
_USUAL_IN_A_FIGHT = _Sizes(side=_SIDE, gap=2, points_bar=0, health_bar=5)
_WIDE = _Sizes(side=_SIDE, gap=2, points_bar=12, health_bar=12)


class _Column(NamedTuple):
    """The sizes of a column in which the pools' labels, bars and figures line up.

    On a phone, a label that all of its pools share is its `heading`, and is left out of its cells.
    """

    heading: str
    label: int
    bar: int
    figures: int
    width: int


class _Shape(NamedTuple):
    side: int
    name: int
    gap: int
    points: _Column
    health: _Column
    width: int
    is_wide: bool


# Each line as it was last drawn, by its mage's uid, with all that it was drawn from.
Drawn = dict[int, tuple[tuple[MageView, str, _Shape], Text]]


def _short_label(stat: StatView) -> str:
    """Its first word, if the whole is too long for a column."""
    if cell_len(stat.label) > _LABEL:
        return stat.label.partition(" ")[0]
    return stat.label


def _column(people: Sequence[MageView], stats: Sequence[StatView | None], bar: int, is_phone: bool) -> _Column:
    """`stats` has for each of the people the stat that stands in this column, if they have one."""
    labels = {stat.group or _short_label(stat) for stat in stats if stat}
    if is_phone and len(labels) == 1 and all(stat.pool for stat in stats if stat):
        return _headed_column(people, stats, labels.pop())
    pools = [stat for stat in stats if stat and stat.pool and not stat.group]
    label = min(_LABEL, max((cell_len(_short_label(stat)) for stat in pools), default=0))
    figures = max((len(stat.marked_figure) for stat in pools), default=0)
    widths = [cell_len(f"{stat.label} {stat.reading}") for stat in stats if stat and not stat.pool]
    for mage, stat in zip(people, stats, strict=True):
        if stat and stat.group:
            widths.append(_group(mage, stat.group, bar).cell_len)
    if pools and bar:
        widths.append(label + 1 + bar + 1 + figures)
    elif pools:
        widths.append(label + 1 + figures)
    if widths:
        widths.append(_HEADING)
    return _Column("", label, bar, figures, max(widths, default=0))


def _headed_column(people: Sequence[MageView], stats: Sequence[StatView | None], heading: str) -> _Column:
    column = _Column(heading, label=0, bar=0, figures=0, width=0)
    figures = max(_cell(mage, stat, column).cell_len for mage, stat in zip(people, stats, strict=True))
    return column._replace(figures=figures, width=max(figures, cell_len(heading) + 1))


def _group(mage: MageView, group: str, bar: int) -> Text:
    """What is left in each pool of a group, such as "4 3 0".

    Where there is no room for bars, a long row of single digits goes without spaces.
    """
    pools = mage.pools_of(group)
    is_tight = not bar and len(pools) > _MOST_SPACED and all((pool.maximum or 0) < 10 for pool in pools)
    gap = Text("" if is_tight else " ")
    return Text.assemble((f"{group} ", "muted"), gap.join(map(_left_in, pools)))


def _left_in(pool: StatView) -> Text:
    if pool.range:
        return Text(f"({pool.range})", "key")
    if pool.still_to_enter:
        return Text(f"{pool.value}?", "key")
    figure = "?" if pool.value is None else str(pool.value)
    if pool.value == pool.maximum:
        return Text(figure, "pool")
    if pool.value:
        return Text(figure, "key")
    return Text(figure, "muted")


def _cell(mage: MageView, stat: StatView | None, column: _Column) -> Text:
    if stat is None:
        return Text()
    if stat.group and column.heading:
        return _group(mage, stat.group, column.bar)[len(stat.group) + 1 :]
    if stat.group:
        return _group(mage, stat.group, column.bar)
    if not stat.pool:
        return mages.stat_chip(stat)
    cell = Text()
    if not column.heading:
        cell.append(fitted(_short_label(stat), column.label, "muted")).append(" ")
    if column.bar:
        cell.append(mages.gauge_bar(mage, stat, column.bar)).append(" ")
    return cell.append(stat.marked_figure.rjust(column.figures), stat.tone)


def _points_stat(mage: MageView) -> StatView | None:
    """A foe who knows no spell has no use for points, until some are spent."""
    points = mage.points
    if points and mage.side == "foe" and not mage.spells and points.value == points.maximum:
        return None
    return points


def _health_stat(mage: MageView) -> StatView | None:
    return next(iter(mage.health.stats), None)


def _health_cell(mage: MageView, column: _Column) -> Text:
    stat = _health_stat(mage)
    cell = _cell(mage, stat, column)
    if stat and mage.health.level in ("hurt", "badly hurt"):
        figure = stat.marked_figure if stat.pool else stat.reading
        cell.stylize(mages.health_style(mage.health), len(cell) - len(figure))
    return cell.append(mages.health_mark(mage.health))


def _stacks(mage: MageView, is_wide: bool) -> list[list[EffectView]]:
    """Effects of one name, together. Where room is short, a condition stands for the spell that holds it.

    One who is down has nothing to shake off.
    """
    effects = [effect for effect in mage.distinct_effects if not (effect.recovers and mage.health.is_down)]
    told = {(effect.held_by, effect.secret) for effect in effects if effect.is_condition and not is_wide}
    stacks: dict[tuple[str, bool], list[EffectView]] = {}
    for effect in sorted(effects, key=lambda effect: effect.tone != "harm"):
        if not (effect.is_spell and (effect.name, effect.secret) in told):
            stacks.setdefault((effect.name, effect.secret), []).append(effect)
    return list(stacks.values())


def _effect_chips(mage: MageView, is_wide: bool, with_time: bool) -> list[Text]:
    """The most pressing first: a running tally, what bars the mage, what they concentrate on, and their conditions."""
    tallies, bars, conditions, others = [], [], [], []
    for stack in _stacks(mage, is_wide):
        effect = stack[0]
        chip = mages.effect_chip(effect, is_wide, len(stack), with_time)
        if effect.name == mage.barred:
            bars.append(chip)
        elif effect.status:
            tallies.append(chip)
        elif effect.is_condition:
            conditions.append(chip)
        else:
            others.append(chip)
    if mage.health.is_down and not (bars or tallies):
        bars.append(Text("down", "muted"))
    elif mage.barred and not (bars or mage.health.is_down):
        bars.append(Text(f"cannot cast: {mage.barred}", "harm"))
    in_mind = [marked(Text(f"Conc. {kept.name}", "title"), kept.secret) for kept in mage.concentrating_on]
    return [*tallies, *bars, *in_mind, *conditions, *others]


def _stat_chips(mage: MageView) -> list[Text]:
    """The stats that have no column, if they are worth a look."""
    in_columns = [stat.group or stat.key for stat in (mage.points, _health_stat(mage)) if stat]
    chips = []
    for stat in mage.drawn_stats:
        if (stat.group or stat.key) in in_columns:
            continue
        if stat.group and stat is mage.pools_of(stat.group)[0]:
            chips.append(_group(mage, stat.group, bar=0))
        elif not stat.group and _is_worth_a_look(mage, stat):
            chips.append(mages.stat_chip(stat))
    return chips


def _is_worth_a_look(mage: MageView, stat: StatView) -> bool:
    if stat.featured or stat.tone != "plain" or stat in mage.health.stats:
        return True
    is_drained = stat.value != stat.maximum and not mage.in_a_fight
    return stat.pool and (stat.spent or is_drained)


def _room_to_count(left_out: int) -> int:
    if left_out <= 0:
        return 0
    return len(" …")


def _count(left_out: int, room: int) -> str:
    words = f"{left_out} more"
    return words if len(words) <= room else "…"


def _tally_alone(effect: EffectView, width: int) -> Text:
    """Its figures matter more than its name, and more than the count of the other effects."""
    chip = mages.effect_chip(effect, is_wide=False, with_time=False)
    if chip.cell_len <= width:
        return chip
    return marked(Text(effect.status, effect.tone), effect.secret)


def _state(mage: MageView, width: int, is_wide: bool) -> Text:
    """As much as fits of what bars the mage, their effects and their unusual stats, and a count of the rest."""
    chips = _effect_chips(mage, is_wide, with_time=True)
    counted = len(chips)
    if chips and chips[0].cell_len > width - _room_to_count(counted - 1):
        chips = _effect_chips(mage, is_wide, with_time=False)  # "21…" could be days or minutes
    tally = next((effect for effect in mage.effects if effect.status), None)
    if chips and chips[0].cell_len > width - _room_to_count(counted - 1):
        return _tally_alone(tally, width) if tally else cut_short(chips[0], max(width, 1))
    line = Text()
    for index, chip in enumerate(chips + _stat_chips(mage)):
        room = width - line.cell_len - _room_to_count(counted - index - 1)
        if chip.cell_len > room:
            if index < counted:
                line.append(_count(counted - index, width - line.cell_len), "muted")
            break
        line.append(chip).append(" ")
        if chip.cell_len + 2 <= room:
            line.append(" ")
    line.rstrip()
    return line


def _shape(people: Sequence[MageView], width: int) -> _Shape:
    in_a_fight = any(mage.in_a_fight for mage in people)
    sizes = _USUAL
    if width < 60:
        sizes = _PHONE
    elif width > 110:
        sizes = _WIDE
    elif in_a_fight:
        sizes = _USUAL_IN_A_FIGHT
    longest = max((marked(mage.name, mage.hidden).cell_len for mage in people), default=0)
    name = min(longest, max(9, width // 5))
    side = sizes.side
    if all(mage.side == "party" for mage in people):
        side = 0
    if not side:
        name = max(name, 6)  # or the panel's title would cover the first heading
    points = _column(people, list(map(_points_stat, people)), sizes.points_bar, sizes is _PHONE)
    if in_a_fight and sizes is _PHONE:
        points = points._replace(width=0)  # the effects need the room, and the sheet has the points
    health = _column(people, list(map(_health_stat, people)), sizes.health_bar, sizes is _PHONE)
    if health.width:
        health = health._replace(width=health.width + _MARK)
    return _Shape(side, name, sizes.gap, points, health, width, is_wide=sizes is _WIDE)


def _name(name: str, width: int) -> Text:
    """A long one keeps its number, which is all that tells copies apart."""
    stem = re.sub(r" \d{1,3}$", "", name)
    number = name.removeprefix(stem)
    return Text(shortened(stem, width - len(number)).plain + number, "label")


def _line(mage: MageView, side: str, shape: _Shape) -> Text:
    """`side` is the heading that stands before the name, if any."""
    mark = marked("", mage.hidden)
    name = Text.assemble(_name(mage.name, shape.name - mark.cell_len), mark)
    line = Text.assemble((side.ljust(shape.side), "key"), fitted(name, shape.name), " " * shape.gap)
    if shape.points.width:
        line.append(fitted(_cell(mage, _points_stat(mage), shape.points), shape.points.width + shape.gap))
    if shape.health.width:
        line.append(fitted(_health_cell(mage, shape.health), shape.health.width + 1))
    state = _state(mage, shape.width - line.cell_len, shape.is_wide)
    if mage.health.is_down:
        line.stylize("down", shape.side)
        if not any(effect.status for effect in mage.effects):  # a tally, such as of death saves, stays bright
            state.stylize("down")
    return line.append(state)


def table(people: Sequence[MageView], width: int, drawn: Drawn) -> Roster:
    """Only the lines that differ from those in `drawn` are drawn anew. On a phone, a line names the next side."""
    shape = _shape(people, width)
    items: list[list[Text]] = []
    for index, mage in enumerate(people):
        heading = ""
        is_first_of_side = index == 0 or people[index - 1].side != mage.side
        if is_first_of_side and shape.side:
            heading = mage.side
        elif is_first_of_side and items:
            items[-1].append(Text.assemble((f"{mage.side} ", "key"), ("┄" * (width - len(mage.side) - 1), "rule")))
        source = (mage, heading, shape)
        if mage.uid not in drawn or drawn[mage.uid][0] != source:
            drawn[mage.uid] = (source, _line(mage, heading, shape))
        items.append([drawn[mage.uid][1]])
    labels = []
    start = shape.side + shape.name + shape.gap
    for label, column, gap in (("Points", shape.points, shape.gap), ("Health", shape.health, 1)):
        if column.width:
            labels.append((start, column.heading or label))
            start += column.width + gap
    return Roster(items, [*labels, (start, "Effects")])
