"""The roster as a table: a line for each, with fixed columns."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text

from tracker.tui.drawings import mages
from tracker.tui.layout import fitted, marked, shortened
from tracker.views.records import EffectView, MageView, StatView

_PHONE, _WIDE = 60, 110
_SIDE = 6
_HEADING = 7
_MOST_SPACED = 3


class Roster(NamedTuple):
    """`labels` are the columns' headings, each with the cell at which it starts."""

    lines: list[Text]
    labels: list[tuple[int, str]]


def _magic(mage: MageView) -> StatView | None:
    return next((stat for stat in mage.drawn_stats if stat.pool and stat.spent), None)


def _health(mage: MageView) -> StatView | None:
    pools = [stat for stat in mage.drawn_stats if stat.pool and not stat.spent]
    return next(iter(pools or [stat for stat in mage.drawn_stats if stat.harm]), None)


class _Column(NamedTuple):
    """The sizes of a column in which the pools' labels, bars and figures line up."""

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


# Each line as it was last drawn, by its mage's uid, with all that it was drawn from.
Drawn = dict[int, tuple[tuple[MageView, str, _Shape], Text]]


def _column(people: Sequence[MageView], stats: Sequence[StatView | None], bar: int) -> _Column:
    pools = [stat for stat in stats if stat and stat.pool and not stat.group]
    label = min(6, max((cell_len(stat.label) for stat in pools), default=0))
    figures = max((len(mages.short_reading(stat)) for stat in pools), default=0)
    widths = [cell_len(f"{stat.label} {stat.reading}") for stat in stats if stat and not stat.pool]
    widths += [
        _group(mage, stat, bar).cell_len for mage, stat in zip(people, stats, strict=True) if stat and stat.group
    ]
    widths += [label + 1 + (bar + 1 if bar else 0) + figures] if pools else []
    return _Column(label, bar, figures, max(_HEADING, *widths) if widths else 0)


def _group(mage: MageView, stat: StatView, bar: int) -> Text:
    """Where there is no room for bars, a long row of single digits goes without spaces."""
    pools = mages.group_of(mage, stat)
    is_tight = not bar and len(pools) > _MOST_SPACED and all((pool.maximum or 0) < 10 for pool in pools)
    return Text.assemble((f"{stat.group} ", "muted"), mages.group_figures(pools, "" if is_tight else " "))


def _cell(mage: MageView, stat: StatView | None, column: _Column) -> Text:
    if stat and stat.group:
        return _group(mage, stat, column.bar)
    if stat is None or not stat.pool:
        return mages.stat_chip(stat) if stat else Text()
    gauge = Text.assemble(mages.pool_bar(stat, column.bar), " ") if column.bar else ""
    reading = Text(mages.short_reading(stat).rjust(column.figures), mages.stat_tone(stat))
    return Text.assemble(fitted(stat.label, column.label, "muted"), " ", gauge, reading)


def _effect_chips(mage: MageView, is_wide: bool, with_time: bool) -> list[Text]:
    """What bars the mage comes first."""
    effects = sorted(mage.effects, key=lambda effect: effect.name != mage.barred)
    stacks: dict[tuple[str, bool], list[EffectView]] = {}
    for effect in effects:
        stacks.setdefault((effect.name, effect.secret), []).append(effect)
    chips = [mages.effect_chip(stack[0], is_wide, len(stack), with_time) for stack in stacks.values()]
    if effects and effects[0].name == mage.barred:
        chips[0] = Text.assemble(("✗ ", "harm.strong"), chips[0])
    elif mage.barred:
        chips.insert(0, Text(f"✗ {mage.barred}", "harm.strong"))
    return chips


def _room_to_count(left_out: int) -> int:
    return len(f" +{left_out}") if left_out > 0 else 0


def _state(mage: MageView, width: int, is_wide: bool) -> Text:
    """As much as fits of what bars the mage, their effects and their unusual stats, and a count of the rest."""
    chips = _effect_chips(mage, is_wide, with_time=True)
    counted = len(chips)
    if chips and chips[0].cell_len > width - _room_to_count(counted - 1):
        chips = _effect_chips(mage, is_wide, with_time=False)  # "21…" could be days or minutes
    in_columns = [stat.group or stat.key for stat in (_magic(mage), _health(mage)) if stat]
    for stat in (stat for stat in mage.drawn_stats if (stat.group or stat.key) not in in_columns):
        if stat.group and stat is mages.group_of(mage, stat)[0]:
            chips.append(_group(mage, stat, 0))
        elif not stat.group and (stat.pool or stat.featured or mages.stat_tone(stat) != "plain"):
            chips.append(mages.stat_chip(stat))
    line = Text()
    for index, chip in enumerate(chips):
        room = width - line.cell_len - _room_to_count(counted - index - 1)
        if chip.cell_len > room and index:
            line.append(f"+{counted - index}" if index < counted else "", "muted")
            break
        line.append(fitted(chip, min(chip.cell_len, room))).append("  " if chip.cell_len + 2 <= room else " ")
    line.rstrip()
    return line


def _shape(people: Sequence[MageView], width: int) -> _Shape:
    has_sides = any(mage.side != "party" for mage in people)
    longest = max((cell_len(mage.name) + (2 if mage.hidden else 0) for mage in people), default=0)
    bars = (0, 0) if width < _PHONE else (12, 12) if width > _WIDE else (5, 0)
    return _Shape(
        side=(2 if width < _PHONE else _SIDE) if has_sides else 0,
        name=max(min(longest, max(9, width // 5)), 0 if has_sides else 6),
        gap=1 if width < _PHONE else 2,
        points=_column(people, [_magic(mage) for mage in people], bars[0]),
        health=_column(people, [_health(mage) for mage in people], bars[1]),
        width=width,
    )


def _line(mage: MageView, side: str, shape: _Shape) -> Text:
    name = marked(shortened(mage.name, shape.name - (2 if mage.hidden else 0), "label"), mage.hidden)
    heading = side if shape.side == _SIDE else side[:1].upper()
    line = Text.assemble((heading.ljust(shape.side), "key"), fitted(name, shape.name), " " * shape.gap)
    for stat, column in ((_magic(mage), shape.points), (_health(mage), shape.health)):
        if column.width:
            line.append(fitted(_cell(mage, stat, column), column.width + shape.gap))
    return line.append(_state(mage, shape.width - line.cell_len, shape.width > _WIDE))


def table(people: Sequence[MageView], width: int, drawn: Drawn) -> Roster:
    """Only the lines that differ from those in `drawn` are drawn anew."""
    shape, lines = _shape(people, width), []
    for index, mage in enumerate(people):
        is_first = shape.side and (index == 0 or people[index - 1].side != mage.side)
        source = (mage, mage.side if is_first else "", shape)
        if mage.uid not in drawn or drawn[mage.uid][0] != source:
            drawn[mage.uid] = source, _line(*source)
        lines.append(drawn[mage.uid][1])
    labels, start = [], shape.side + shape.name + shape.gap
    for label, column in (("Points", shape.points), ("Health", shape.health)):
        if column.width:
            labels.append((start, label))
            start += column.width + shape.gap
    return Roster(lines, [*labels, (start, "Effects")])
