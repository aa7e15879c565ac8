"""One mage's sheet, and the pieces of it that other screens show too."""

from collections.abc import Mapping, Sequence

from rich.text import Text

from tracker.tui.layout import MARKS, bar, clickable, columns, fitted, flowed, marked, spread, time_left, wrapped
from tracker.views.records import EffectView, MageView, NoteView, SpellView, StatView

_LOW = 0.25
_MOST_PIPS = 6
_SPELL = "✦ "


def gauges(mage: MageView) -> list[StatView]:
    """The stats that - and + move."""
    return [stat for stat in mage.drawn_stats if stat.pool or stat.harm or stat.counter]


def stat_tone(stat: StatView) -> str:
    if stat.value is None or (stat.harm and stat.value):
        return "harm"
    now = stat.maximum if stat.pool else stat.value
    if not (stat.changed and isinstance(now, int) and isinstance(stat.base, int)):
        return "plain"
    return "help" if now > stat.base else "harm"


def short_reading(pool: StatView) -> str:
    return "?" if pool.value is None else f"{pool.value}/{pool.maximum}"


def stat_chip(stat: StatView) -> Text:
    tone = stat_tone(stat)
    return Text.assemble((f"{stat.label} ", "muted"), (stat.reading, "plain" if tone == "plain" else f"{tone}.strong"))


def pool_bar(stat: StatView, width: int) -> Text:
    value, most = stat.value if isinstance(stat.value, int) else 0, stat.maximum or 0
    is_low = value <= most * _LOW
    return bar(value, most, width, "pool" if not is_low else "key" if stat.spent else "harm")


def group_of(mage: MageView, stat: StatView) -> list[StatView]:
    """The pools that are drawn together with this one."""
    return [each for each in mage.drawn_stats if each.group == stat.group]


def group_figures(pools: Sequence[StatView], gap: str = " ") -> Text:
    """What is left in each pool of a group, such as "4 3 0"."""

    def figure(pool: StatView) -> Text:
        style = "pool" if pool.value == pool.maximum else "key" if pool.value else "muted"
        return Text("?" if pool.value is None else str(pool.value), style)

    return Text(gap).join(map(figure, pools))


def _pips(pool: StatView) -> Text:
    """One pool of a group, under the number in its id."""
    number = "".join(filter(str.isdigit, pool.key)) or pool.label
    if not isinstance(pool.value, int) or not 0 <= pool.value <= (pool.maximum or 0) <= _MOST_PIPS:
        return Text.assemble((f"{number}:", "muted"), short_reading(pool))
    spent = (pool.maximum or 0) - pool.value
    return Text.assemble((f"{number}", "muted"), ("●" * pool.value, "pool"), ("○" * spent, "muted"))


def _look(effect: EffectView) -> tuple[str, str]:
    """Its mark and its style. A running spell is neither harm nor help."""
    if effect.is_spell:
        return _SPELL, "pool"
    tone = "help" if effect.helpful else "plain" if effect.harmless else "harm"
    return MARKS[tone], tone


def _left(effect: EffectView, parts: int) -> str:
    return "" if effect.seconds_left is None or effect.for_encounter else time_left(effect.seconds_left, parts)


def effect_chip(effect: EffectView, is_wide: bool, count: int = 1, with_time: bool = True) -> Text:
    """`count` is how many of this effect the mage bears."""
    mark, style = _look(effect)
    left = _left(effect, 2 if is_wide else 1) if with_time else ""
    name = f"{mark if is_wide else mark.strip()}{effect.name}{f' ×{count}' if count > 1 else ''}"
    chip = Text.assemble((name, style), (left and f" {left}", "muted"))
    return marked(chip, effect.secret)


def notes(views: Sequence[NoteView], width: int, lead: str = "") -> list[Text]:
    lines = []
    for note in views:
        text = marked(Text(note.text, "italic"), note.secret)
        drawn = wrapped(text, width, lead=Text(f"{lead}✎ ", "muted"))
        lines += [clickable(line, f"notes.edit {note.uid}") for line in drawn]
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
        right = Text.assemble(right, " ", gauge, f"{_left(effect, 2):>9}")
    elif effect.obscured or effect.cures or effect.is_spell:
        right.append(" for a time" if effect.obscured else " until cured" if effect.cures else " held", "muted")
    name = Text.assemble((mark + effect.name, style), (f" from {effect.caster}" if effect.caster else "", "muted"))
    return spread(name, right, width)


def effect_details(effect: EffectView, width: int) -> list[Text]:
    upkeep = () if effect.upkeep is None else (f"upkeep {effect.upkeep}",)
    facts = ", ".join((*effect.consequences, *effect.figures, *upkeep))
    sentence = f"{facts[0].upper()}{facts[1:]}. " if facts else ""
    details = Text.assemble(sentence, (effect.text, "muted"))
    lines = wrapped(details, width, lead="  ") if details else []
    if effect.cures:
        lines += wrapped(f"Cured by {', '.join(effect.cures)}.", width, lead="  ", style="help")
    return lines


def sheet(mage: MageView, gauge: int, width: int, roomy: bool) -> list[Text]:
    """One mage's stats, effects, spells and notes. `gauge` is the stat that - and + move, or -1 for none."""
    barred = wrapped(f"Cannot cast: {mage.barred}", width, style="harm.strong") if mage.barred else []
    closed = [Text("Not of the party: no stats are shown.", "muted")] if mage.closed else []
    effects = []
    for effect in mage.effects:
        drawn = [effect_line(effect, width), *(effect_details(effect, width) if roomy else ())]
        effects += [clickable(line, f"effects.manage {effect.uid}") for line in drawn]
    if kept := [each for each in mage.keeping if each.on != mage.name]:
        chips = [clickable(Text(f"{each.name} on {each.on}", "pool"), "effects.manage") for each in kept]
        effects += flowed(chips, width, Text("Keeping ", "muted"))
    spells = spell_table(mage.spells, width) if mage.casts and not mage.closed else []
    parts = [[*barred, *closed, *_stat_lines(mage, gauge, width, roomy)], effects, spells, notes(mage.notes, width)]
    lines: list[Text] = []
    for part in filter(None, parts):
        lines += [Text(), *part] if lines and roomy else part
    return lines


def _stat_lines(mage: MageView, gauge: int, width: int, roomy: bool) -> list[Text]:
    lines, chips, movable = [], [], gauges(mage)
    groups: dict[str, list[Text]] = {}
    for index, stat in enumerate(movable):
        chip = Text.assemble(("▸" if index == gauge else " ", "title"), _pips(stat) if stat.group else stat_chip(stat))
        chip.stylize("underline" if index == gauge else "plain", 1)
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
    if others := [clickable(stat_chip(stat), "mages.edit") for stat in mage.drawn_stats if stat not in movable]:
        lines += flowed(others, width, lead=" ")
    return lines


def spell_table(spells: Sequence[SpellView], width: int) -> list[Text]:
    """A column for each field, as far as they fit, and then what each spell does."""
    if not spells:
        return [clickable(Text("No spells yet. Press s to add one.", "muted"), "spells.book")]
    labels = [label for label in spells[0].columns if any(spell.columns.get(label) for spell in spells)]
    rows = [
        [
            Text(f"✗ {spell.name}", "harm") if spell.barred else Text(spell.name),
            *(Text(spell.columns.get(label, "")) for label in labels),
            Text(spell.barred or spell.does_in_words or spell.does.text, "muted"),
        ]
        for spell in spells
    ]
    heading, *lines = columns(["Spell", *labels, ""], rows, width)
    return [heading, *(clickable(line, f"casting.cast {each.uid}") for line, each in zip(lines, spells, strict=True))]


def spell_facts(spell: SpellView | None, target: str, width: int) -> list[Text]:
    """What the cast dialog says of the chosen spell."""
    told = (spell.summary, spell.does_in_words) if spell else ()
    facts = [(text[0].upper() + text[1:], "") for text in told if text]
    facts += [(spell.does.text, "italic")] if spell and spell.does.text else []
    facts += [(f"On {target}", "key")] if target else []
    return [line for text, style in facts for line in wrapped(text, width, "  ", style)[:3]]


def purse(mage: MageView, cost: Mapping[str, int], width: int) -> list[Text]:
    """The caster's pools, and what the cast takes from them."""
    chips = []
    for stat in mage.drawn_stats:
        if stat.group and stat is (pools := group_of(mage, stat))[0]:
            chips.append(Text.assemble((f"{stat.group} ", "muted"), Text(" ").join(map(_pips, pools))))
        if stat.group and stat.key in cost:
            chips.append(Text(f"costs {cost[stat.key]} of the {stat.label.lower()}", "key"))
        elif not stat.group and (stat.pool or stat.key in cost):
            gauge = Text.assemble(pool_bar(stat, 8), " ") if stat.pool else ""
            price = f", costs {cost[stat.key]}" if stat.key in cost else ""
            chips.append(Text.assemble((f"{stat.label} ", "muted"), gauge, stat.reading, (price, "key")))
    return flowed(chips, width, gap="   ")
