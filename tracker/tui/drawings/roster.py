"""The roster as a table: a line for each, with fixed columns."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text

from tracker.tui.drawings import mages
from tracker.tui.layout import fitted, marked, shortened
from tracker.views.records import EffectView, MageView, StatView

_SIDE = 6
_HEADING = 7
_LABEL = 6
_MOST_SPACED = 3


class Roster(NamedTuple):
    """`labels` are the columns' headings, each with the cell at which it starts."""

    lines: list[Text]
    labels: list[tuple[int, str]]


class _Sizes(NamedTuple):
    """The cells that a width of screen gives to the side, to each gap, and to the two columns' bars."""

    side: int
    gap: int
    points_bar: int
    health_bar: int


_PHONE = _Sizes(side=2, gap=1, points_bar=0, health_bar=0)
_USUAL = _Sizes(side=_SIDE, gap=2, points_bar=5, health_bar=0)
_WIDE = _Sizes(side=_SIDE, gap=2, points_bar=12, health_bar=12)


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
    is_wide: bool


# Each line as it was last drawn, by its mage's uid, with all that it was drawn from.
Drawn = dict[int, tuple[tuple[MageView, str, _Shape], Text]]


def _short_label(stat: StatView) -> str:
    """Its first word, if the whole is too long for a column."""
    if cell_len(stat.label) > _LABEL:
        return stat.label.partition(" ")[0]
    return stat.label


def _column(people: Sequence[MageView], stats: Sequence[StatView | None], bar: int) -> _Column:
    """`stats` has for each of the people the stat that stands in this column, if they have one."""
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
    return _Column(label, bar, figures, max(widths, default=0))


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
    if stat.group:
        return _group(mage, stat.group, column.bar)
    if not stat.pool:
        return mages.stat_chip(stat)
    cell = Text.assemble(fitted(_short_label(stat), column.label, "muted"), " ")
    if column.bar:
        cell.append(mages.pool_bar(stat, column.bar)).append(" ")
    return cell.append(stat.marked_figure.rjust(column.figures), stat.tone)


def _effect_chips(mage: MageView, is_wide: bool, with_time: bool) -> list[Text]:
    """The most pressing first: a running tally, what bars the mage, their conditions, and what they concentrate on."""
    stacks: dict[tuple[str, bool], list[EffectView]] = {}
    for effect in mage.effects:
        stacks.setdefault((effect.name, effect.secret), []).append(effect)
    tallies, bars, conditions, others = [], [], [], []
    for stack in stacks.values():
        effect = stack[0]
        chip = mages.effect_chip(effect, is_wide, len(stack), with_time)
        if effect.name == mage.barred:
            bars.append(Text.assemble(("✗ ", "harm.strong"), chip))
        elif effect.status:
            tallies.append(chip)
        elif effect.is_condition:
            conditions.append(chip)
        else:
            others.append(chip)
    if mage.barred and not bars:
        bars.append(Text(f"✗ {mage.barred}", "harm.strong"))
    sustained = dict.fromkeys((kept.name, kept.secret) for kept in mage.keeping if kept.sustained)
    in_mind = [marked(Text.assemble(("Conc. ", "muted"), (name, "pool")), secret) for name, secret in sustained]
    return [*tallies, *bars, *conditions, *in_mind, *others]


def _stat_chips(mage: MageView) -> list[Text]:
    """The pools that have no column, and the stats that are featured or unusual."""
    in_columns = [stat.group or stat.key for stat in (mage.points, *mage.health.stats) if stat]
    chips = []
    for stat in mage.drawn_stats:
        if (stat.group or stat.key) in in_columns or stat.awaits_a_rest:
            continue
        if stat.group and stat is mage.pools_of(stat.group)[0]:
            chips.append(_group(mage, stat.group, bar=0))
        elif not stat.group and (stat.pool or stat.featured or stat.tone != "plain"):
            chips.append(mages.stat_chip(stat))
    return chips


def _room_to_count(left_out: int) -> int:
    if left_out <= 0:
        return 0
    return len(f" +{left_out}")


def _state(mage: MageView, width: int, is_wide: bool) -> Text:
    """As much as fits of what bars the mage, their effects and their unusual stats, and a count of the rest."""
    chips = _effect_chips(mage, is_wide, with_time=True)
    counted = len(chips)
    if chips and chips[0].cell_len > width - _room_to_count(counted - 1):
        chips = _effect_chips(mage, is_wide, with_time=False)  # "21…" could be days or minutes
    line = Text()
    for index, chip in enumerate(chips + _stat_chips(mage)):
        room = width - line.cell_len - _room_to_count(counted - index - 1)
        if chip.cell_len > room and index:
            if index < counted:
                line.append(f"+{counted - index}", "muted")
            break
        line.append(fitted(chip, min(chip.cell_len, room))).append(" ")
        if chip.cell_len + 2 <= room:
            line.append(" ")
    line.rstrip()
    return line


def _shape(people: Sequence[MageView], width: int) -> _Shape:
    sizes = _USUAL
    if width < 60:
        sizes = _PHONE
    elif width > 110:
        sizes = _WIDE
    longest = max((marked(mage.name, mage.hidden).cell_len for mage in people), default=0)
    name = min(longest, max(9, width // 5))
    side = sizes.side
    if all(mage.side == "party" for mage in people):
        name = max(name, 6)
        side = 0
    points = _column(people, [mage.points for mage in people], sizes.points_bar)
    health = _column(people, [next(iter(mage.health.stats), None) for mage in people], sizes.health_bar)
    return _Shape(side, name, sizes.gap, points, health, width, is_wide=sizes is _WIDE)


def _line(mage: MageView, side: str, shape: _Shape) -> Text:
    """`side` is the heading that stands before the name, if any."""
    mark = marked("", mage.hidden)
    name = Text.assemble(shortened(mage.name, shape.name - mark.cell_len, "label"), mark)
    if shape.side != _SIDE:
        side = side[:1].upper()
    line = Text.assemble((side.ljust(shape.side), "key"), fitted(name, shape.name), " " * shape.gap)
    for stat, column in ((mage.points, shape.points), (next(iter(mage.health.stats), None), shape.health)):
        if column.width:
            line.append(fitted(_cell(mage, stat, column), column.width + shape.gap))
    return line.append(_state(mage, shape.width - line.cell_len, shape.is_wide))


def table(people: Sequence[MageView], width: int, drawn: Drawn) -> Roster:
    """Only the lines that differ from those in `drawn` are drawn anew."""
    shape = _shape(people, width)
    lines = []
    for index, mage in enumerate(people):
        heading = ""
        if shape.side and (index == 0 or people[index - 1].side != mage.side):
            heading = mage.side
        source = (mage, heading, shape)
        if mage.uid not in drawn or drawn[mage.uid][0] != source:
            drawn[mage.uid] = (source, _line(mage, heading, shape))
        lines.append(drawn[mage.uid][1])
    labels = []
    start = shape.side + shape.name + shape.gap
    for label, column in (("Points", shape.points), ("Health", shape.health)):
        if column.width:
            labels.append((start, label))
            start += column.width + shape.gap
    return Roster(lines, [*labels, (start, "Effects")])
