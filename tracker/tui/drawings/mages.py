"""One mage's sheet, and the pieces of it that other screens show too."""

from collections.abc import Mapping, Sequence

from rich.text import Text

from tracker.tui.drawings import pages
from tracker.tui.layout import (
    MARKS,
    bar,
    clickable,
    columns,
    fitted,
    flowed,
    marked,
    side_by_side,
    spread,
    time_left,
    wrapped,
)
from tracker.views.records import EffectView, MageView, NoteView, SpellView, StatView

_LONGEST_NOTE = 6  # lines
_LOW = 0.25
_MOST_PIPS = 6


def stat_chip(stat: StatView) -> Text:
    style = "plain" if stat.tone == "plain" else f"{stat.tone}.strong"
    return Text.assemble((f"{stat.label} ", "muted"), (stat.reading, style))


def pool_bar(stat: StatView, width: int) -> Text:
    value = stat.value if isinstance(stat.value, int) else 0
    most = stat.maximum or 0
    if value > most * _LOW:
        return bar(value, most, width, "pool")
    return bar(value, most, width, "key" if stat.spent else "harm")


def _pips(pool: StatView) -> Text:
    """One pool of a group, under the number in its id."""
    number = "".join(filter(str.isdigit, pool.key)) or pool.label
    most = pool.maximum or 0
    if not isinstance(pool.value, int) or not 0 <= pool.value <= most <= _MOST_PIPS:
        return Text.assemble((f"{number}:", "muted"), pool.figure)
    return Text.assemble((number, "muted"), ("●" * pool.value, "pool"), ("○" * (most - pool.value), "muted"))


def _look(effect: EffectView) -> tuple[str, str]:
    """Its mark and its style. A running spell is neither harm nor help."""
    if effect.is_spell:
        return "✦ ", "pool"
    if effect.helpful:
        return MARKS["help"], "help"
    if effect.harmless:
        return MARKS["plain"], "plain"
    return MARKS["harm"], "harm"


def effect_chip(effect: EffectView, is_wide: bool, count: int = 1, with_time: bool = True) -> Text:
    """`count` is how many of this effect the mage bears."""
    mark, style = _look(effect)
    if not is_wide:
        mark = mark.strip()
    chip = Text.assemble((mark + effect.name, style))
    if count > 1:
        chip.append(f" ×{count}", style)
    if with_time and effect.seconds_left is not None and not effect.for_encounter:
        chip.append(f" {time_left(effect.seconds_left, parts=2 if is_wide else 1)}", "muted")
    return marked(chip, effect.secret)


def notes(views: Sequence[NoteView], width: int, lead: str = "") -> list[Text]:
    lines = []
    for note in views:
        drawn = pages.excerpt(note.text, width - len(lead) - 2, _LONGEST_NOTE, note.secret)
        marks = [Text(f"{lead}✎", "muted")]
        lines += [clickable(line, f"notes.edit {note.uid}") for line in side_by_side(marks, drawn, len(lead) + 2)]
    return lines


def effect_line(effect: EffectView, width: int) -> Text:
    """An effect's name, and a bar of its time left."""
    mark, style = _look(effect)
    right = marked("", effect.secret, word="" if effect.seconds_left else "secret")
    if effect.for_encounter:
        right.append(" for the encounter", "muted")
    elif effect.until:
        right.append(f" until {effect.until}", "muted")
    elif effect.seconds_left is not None:
        gauge = bar(effect.seconds_left, effect.seconds_in_all or 1, width // 6, style)
        right = Text.assemble(right, " ", gauge, f"{time_left(effect.seconds_left):>9}")
    elif effect.obscured:
        right.append(" for a time", "muted")
    elif effect.cures:
        right.append(" until cured", "muted")
    elif effect.is_spell:
        right.append(" held", "muted")
    name = Text.assemble((mark + effect.name, style))
    if effect.caster:
        name.append(f" from {effect.caster}", "muted")
    return spread(name, right, width)


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def effect_details(effect: EffectView, width: int) -> list[Text]:
    facts = [*effect.consequences, *effect.figures]
    if effect.upkeep is not None:
        facts.append(f"upkeep {effect.upkeep}")
    details = Text()
    if facts:
        details.append(f"{_capitalised(', '.join(facts))}. ")
    details.append(effect.text, "muted")
    lines = []
    if details:
        lines += wrapped(details, width, lead="  ")
    if effect.cures:
        lines += wrapped(f"Cured by {', '.join(effect.cures)}.", width, lead="  ", style="help")
    return lines


def sheet(mage: MageView, gauge: int, width: int, roomy: bool) -> list[Text]:
    """One mage's stats, effects, spells and notes. `gauge` is the stat that - and + move, or -1 for none."""
    stats = []
    if mage.barred:
        stats += wrapped(f"Cannot cast: {mage.barred}", width, style="harm.strong")
    if mage.closed:
        stats.append(Text("Not of the party: no stats are shown.", "muted"))
    parts = [stats + _stat_lines(mage, gauge, width, roomy), _effect_lines(mage, width, roomy)]
    if mage.casts and not mage.closed:
        parts.append(_spell_table(mage.spells, width))
    parts.append(notes(mage.notes, width))
    lines: list[Text] = []
    for part in parts:
        if roomy and lines and part:
            lines.append(Text())
        lines += part
    return lines


def _effect_lines(mage: MageView, width: int, roomy: bool) -> list[Text]:
    lines = []
    for effect in mage.effects:
        drawn = [effect_line(effect, width)]
        if roomy:
            drawn += effect_details(effect, width)
        lines += [clickable(line, f"effects.manage {effect.uid}") for line in drawn]
    kept = [Text(f"{each.name} on {each.on}", "pool") for each in mage.keeping if each.on != mage.name]
    if kept:
        lines += flowed([clickable(chip, "effects.manage") for chip in kept], width, Text("Keeping ", "muted"))
    return lines


def _gauge_chip(stat: StatView, is_chosen: bool) -> Text:
    chip = _pips(stat) if stat.group else stat_chip(stat)
    if is_chosen:
        chip.stylize("underline")
        return Text.assemble(("▸", "title"), chip)
    chip.stylize("plain")
    return Text.assemble((" ", "title"), chip)


def _stat_lines(mage: MageView, gauge: int, width: int, roomy: bool) -> list[Text]:
    lines = []
    chips = []
    groups: dict[str, list[Text]] = {}
    gauges = mage.gauges
    for index, stat in enumerate(gauges):
        chip = _gauge_chip(stat, is_chosen=index == gauge)
        if stat.group:
            groups.setdefault(stat.group, []).append(clickable(chip, f"gauge {index}"))
        elif roomy and stat.pool:
            chip_width = max(chip.cell_len + 1, 14)
            chip = Text.assemble(fitted(chip, chip_width), pool_bar(stat, width - chip_width))
            lines.append(clickable(chip, f"gauge {index}"))
        else:
            chips.append(clickable(chip, f"gauge {index}"))
    if chips:
        lines += flowed(chips, width, gap=" ")
    for group, pools in groups.items():
        lines += flowed(pools, width, Text(f" {group}", "muted"), gap="")
    others = [clickable(stat_chip(stat), "mages.edit") for stat in mage.drawn_stats if stat not in gauges]
    if others:
        lines += flowed(others, width, lead=" ")
    return lines


def _spell_table(spells: Sequence[SpellView], width: int) -> list[Text]:
    """A column for each field, as far as they fit, and then what each spell does."""
    if not spells:
        return [clickable(Text("No spells yet. Press s to add one.", "muted"), "spells.book")]
    labels = [label for label in spells[0].columns if any(spell.columns.get(label) for spell in spells)]
    rows = []
    for spell in spells:
        name = Text(spell.name)
        if spell.barred:
            name = Text(f"✗ {spell.name}", "harm")
        fields = [Text(spell.columns.get(label, "")) for label in labels]
        rows.append([name, *fields, Text(spell.barred or spell.does_in_words or spell.does.text, "muted")])
    heading, *lines = columns(["Spell", *labels, ""], rows, width)
    return [heading, *(clickable(line, f"casting.cast {each.uid}") for line, each in zip(lines, spells, strict=True))]


def spell_facts(spell: SpellView | None, target: str, width: int) -> list[Text]:
    """What the cast dialog says of the chosen spell."""
    facts = []
    if spell:
        facts += [Text(_capitalised(spell.summary)), Text(_capitalised(spell.does_in_words))]
        facts.append(Text(spell.does.text, "italic"))
    if target:
        facts.append(Text(f"On {target}", "key"))
    lines = []
    for fact in filter(None, facts):
        lines += wrapped(fact, width, "  ")[:3]
    return lines


def purse(mage: MageView, cost: Mapping[str, int], width: int) -> list[Text]:
    """The caster's pools, and what the cast takes from them."""
    chips = []
    for stat in mage.drawn_stats:
        if stat.group:
            pools = mage.pools_of(stat.group)
            if stat is pools[0]:
                chips.append(Text.assemble((f"{stat.group} ", "muted"), Text(" ").join(map(_pips, pools))))
            if stat.key in cost:
                chips.append(Text(f"costs {cost[stat.key]} of the {stat.label.lower()}", "key"))
        elif stat.pool or stat.key in cost:
            chip = Text.assemble((f"{stat.label} ", "muted"))
            if stat.pool:
                chip.append(pool_bar(stat, 8)).append(" ")
            chip.append(stat.reading)
            if stat.key in cost:
                chip.append(f", costs {cost[stat.key]}", "key")
            chips.append(chip)
    return flowed(chips, width, gap="   ")
