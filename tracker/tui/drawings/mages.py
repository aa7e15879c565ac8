"""The pieces of a mage that several screens show: stats, effects, spells and notes."""

from collections.abc import Mapping, Sequence

from rich.text import Text

from tracker.base.grammar import cured_by, number_of
from tracker.base.text import capitalised
from tracker.tui.drawings import pages
from tracker.tui.layout import (
    MARKS,
    bar,
    clickable,
    clipped,
    fitted,
    flowed,
    marked,
    paragraphs,
    side_by_side,
    spread,
    time_left,
    wrapped,
)
from tracker.views.records import EffectView, HealthView, MageView, NoteView, SpellView, StatView

_LONGEST_NOTE = 6  # lines
_MOST_FACTS = 8  # lines
_LOW = 0.25
_MOST_PIPS = 6
_ROOM_FOR_A_BAR = 50  # cells
# Each level of health has a mark of its own, so that colour is never the only signal.
_HEALTH_LOOKS = {
    "unknown": ("", "plain"),
    "well": ("", "help"),
    "hurt": ("!", "hurt"),
    "badly hurt": ("!!", "harm.strong"),
    "down": (" ✗", "muted"),
}


def stat_chip(stat: StatView) -> Text:
    style = "plain" if stat.tone == "plain" else f"{stat.tone}.strong"
    return Text.assemble((f"{stat.label} ", "muted"), (stat.reading, style))


def health_style(health: HealthView) -> str:
    return _HEALTH_LOOKS[health.level][1]


def health_mark(health: HealthView) -> Text:
    return Text(*_HEALTH_LOOKS[health.level])


def health_text(health: HealthView, room: int) -> Text:
    """In words if there is room for them, and otherwise with the roster's mark."""
    words = Text(health.in_words, health_style(health))
    if words.cell_len <= room:
        return words
    return Text(health.figures, health_style(health)) + health_mark(health)


def gauge_bar(mage: MageView, stat: StatView, width: int) -> Text:
    """The bar of a pool that is the mage's health has the colour of that."""
    if stat in mage.health.stats and mage.health.level != "unknown":
        return pool_bar(stat, width, health_style(mage.health))
    return pool_bar(stat, width)


def pool_bar(stat: StatView, width: int, style: str = "") -> Text:
    """One that the player was not told is solid as far as it surely goes, and dashed as far as it may."""
    least = greatest = stat.value if isinstance(stat.value, int) else 0
    most = stat.maximum or 0
    if stat.maximum_range:
        most = stat.maximum_range.greatest or stat.maximum_range.least or 0
    if stat.range:
        least = stat.range.least or 0
        greatest = most if stat.range.greatest is None else stat.range.greatest
    if not style and greatest <= most * _LOW:
        style = "key" if stat.spent else "harm"
    return bar(least, most, width, style or "pool", perhaps=greatest)


def pips(pool: StatView) -> Text:
    """One pool of a group, under the number in its id."""
    number = "".join(filter(str.isdigit, pool.key)) or pool.label
    most = pool.maximum or 0
    if pool.still_to_enter or not isinstance(pool.value, int) or not 0 <= pool.value <= most <= _MOST_PIPS:
        return Text.assemble((f"{number}:", "muted"), pool.marked_figure)
    return Text.assemble((number, "muted"), ("●" * pool.value, "pool"), ("○" * (most - pool.value), "muted"))


def _look(effect: EffectView) -> tuple[str, str]:
    """Its mark and its style. A running spell has a mark of its own, unless it is hostile."""
    if effect.is_spell and effect.tone != "harm":
        return "✦ ", "pool"
    return MARKS[effect.tone], effect.tone


def effect_chip(effect: EffectView, is_wide: bool, count: int = 1, with_time: bool = True) -> Text:
    """`count` is how many of this effect the mage bears."""
    mark, style = _look(effect)
    if not is_wide:
        mark = mark.strip()
    chip = Text.assemble((mark + effect.name, style))
    if count > 1:
        chip.append(f" ×{count}", style)
    if effect.status:
        chip.append(f" {effect.status}", style)
    if with_time and effect.seconds_left is not None and not effect.for_encounter:
        chip.append(f" {time_left(effect.seconds_left, parts=2 if is_wide else 1)}", "muted")
    elif with_time and effect.ends:
        chip.append(f" {effect.ends.short}", "muted")
    return marked(chip, effect.secret)


def notes(views: Sequence[NoteView], width: int, lead: str = "") -> list[Text]:
    lines = []
    for note in views:
        drawn = pages.excerpt(note.text, width - len(lead) - 2, _LONGEST_NOTE, note.secret)
        marks = [Text(f"{lead}✎", "muted")]
        lines += [clickable(line, f"notes.edit {note.uid}") for line in side_by_side(marks, drawn, len(lead) + 2)]
    return lines


def _effect_name(effect: EffectView) -> Text:
    mark, style = _look(effect)
    name = Text.assemble((mark + effect.name, style))
    if effect.caster:
        name.append(f" from {effect.caster}", "muted")
    return name


def _time_bar(effect: EffectView, width: int) -> Text:
    """The share of a known length that is left."""
    if effect.seconds_left is None or effect.for_encounter or effect.until:
        return Text()
    _, style = _look(effect)
    return bar(effect.seconds_left, effect.seconds_in_all or 1, width, style)


def effect_line(effect: EffectView, width: int) -> Text:
    """An effect in one line: its name, and its time left."""
    right = marked("", effect.secret, word="" if effect.seconds_left else "secret")
    gauge = _time_bar(effect, width // 6)
    if gauge and width < _ROOM_FOR_A_BAR:
        right.append(f" {time_left(effect.seconds_left or 0)}")
    elif gauge:
        right = Text.assemble(right, " ", gauge, f"{time_left(effect.seconds_left or 0):>9}")
    elif effect.ends and not effect.until:
        right.append(f" {effect.ends.span}")
    elif effect.ending:
        right.append(f" {effect.ending}", "muted")
    elif effect.is_spell:
        right.append(" held", "muted")
    name = _effect_name(effect)
    if effect.status:
        name.append(f" {effect.status}")
    return spread(name, right, width)


def _dated(effect: EffectView, width: int) -> list[Text]:
    """Its name and its dates. If they need two lines, its ending has the second."""
    name = marked(_effect_name(effect), effect.secret, word="secret")
    name.append(f" since {effect.began_on}", "muted")
    lines = wrapped(name[2:], width, lead=name[:2])
    if not effect.ending:
        return lines
    line = Text.assemble(name, ("; ", "muted"), effect.ending)
    if line.cell_len > width:
        return lines + wrapped(effect.ending, width, lead="  ")
    gauge = _time_bar(effect, width // 6)
    if gauge and line.cell_len + gauge.cell_len < width:
        return [spread(line, gauge, width)]
    return [line]


def _facts(effect: EffectView) -> Text:
    if not effect.facts:
        return Text()
    return Text(f"{capitalised(effect.facts)}.")


def _cures(effect: EffectView) -> Text:
    if not effect.cures:
        return Text()
    return Text(f"{capitalised(cured_by(effect.cures))}.", "help")


def _indented(sentences: Sequence[Text], width: int) -> list[Text]:
    paragraph = Text(" ").join(filter(None, sentences))
    if not paragraph:
        return []
    return wrapped(paragraph, width, lead="  ")


def effect_with_dates(effect: EffectView, width: int) -> list[Text]:
    """Its dates, and its status or else as many of its cures as one line holds."""
    lines = _dated(effect, width)
    if effect.status:
        lines.append(fitted(Text(f"  {capitalised(effect.status)}."), width))
    elif effect.cures:
        lines.append(fitted(Text.assemble("  ", _cures(effect)), width))
    return lines


def effect_in_a_fight(effect: EffectView, width: int) -> list[Text]:
    """Its time left, and what it does."""
    return [effect_line(effect, width), *_indented([_facts(effect), Text(effect.text, "muted")], width)]


def effect_in_brief(effect: EffectView, width: int) -> list[Text]:
    """Its dates, what it does in figures, and its cures."""
    return _dated(effect, width) + _indented([_facts(effect), _cures(effect)], width)


def effect_in_full(effect: EffectView, width: int) -> list[Text]:
    """As in brief, and with the rule's own words."""
    told = _indented([_facts(effect), Text(effect.text, "muted")], width)
    return _dated(effect, width) + told + _indented([_cures(effect)], width)


def spell_facts(spell: SpellView | None, target: str, width: int) -> list[Text]:
    """What the cast dialog says of the chosen spell."""
    facts = []
    if spell:
        facts += [Text(capitalised(spell.summary)), Text(capitalised(spell.does_in_words))]
        facts.append(Text(spell.does.text, "italic"))
    lines = clipped(paragraphs(filter(None, facts), width, "  "), _MOST_FACTS, width)
    if target:
        lines += clipped(wrapped(f"On {target}", width, "  ", "key"), 3, width)
    return lines


def purse(mage: MageView, cost: Mapping[str, int], width: int) -> list[Text]:
    """The caster's health and the pools that casting spends, and what the cast takes from them."""
    chips = []
    for stat in mage.drawn_stats:
        if stat.group:
            pools = mage.pools_of(stat.group)
            if stat is pools[0]:
                chips.append(Text.assemble((f"{stat.group} ", "muted"), Text(" ").join(map(pips, pools))))
            if stat.key in cost:
                chips.append(Text(f"costs {number_of(stat.label.lower(), cost[stat.key])}", "key"))
        elif stat.key in cost or (stat.pool and (stat.spent or stat in mage.health.stats)):
            chip = Text.assemble((f"{stat.label} ", "muted"))
            if stat.pool:
                chip.append(gauge_bar(mage, stat, 8)).append(" ")
            chip.append(stat.reading)
            if stat.key in cost:
                chip.append(f", costs {cost[stat.key]}", "key")
            chips.append(chip)
    return flowed(chips, width, gap="   ")
