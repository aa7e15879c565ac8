"""The roster, and one mage's sheet."""

from collections.abc import Sequence

from rich.text import Text

from tracker.actions.views import EffectView, MageView, NoteView, StatView
from tracker.base.spans import span_short
from tracker.tui.layout import MARKS, bar, fitted, flowed, marked, shortened, spread, wrapped

_LOW = 0.25


def gauges(mage: MageView) -> list[StatView]:
    """The stats that - and + move."""
    return [stat for stat in mage.stats if stat.pool or stat.harm]


def _tone(stat: StatView) -> str:
    if stat.value is None or (stat.harm and stat.value):
        return "harm"
    now = stat.maximum if stat.pool else stat.value
    if not (stat.changed and isinstance(now, int) and isinstance(stat.base, int)):
        return "plain"
    return "help" if now > stat.base else "harm"


def _chip(stat: StatView) -> Text:
    return Text.assemble(
        (f"{stat.label} ", "muted"), (stat.reading, "plain" if _tone(stat) == "plain" else f"{_tone(stat)}.strong")
    )


def _pool_bar(stat: StatView, width: int) -> Text:
    value, most = stat.value if isinstance(stat.value, int) else 0, stat.maximum or 0
    return bar(value, most, width, "harm" if value <= most * _LOW else "pool")


def _effect_chip(effect: EffectView, longest: int) -> Text:
    tone = "help" if effect.helpful else "harm"
    left = "" if effect.minutes_left is None else f" {span_short(effect.minutes_left, 2)}"
    name = shortened(effect.name, longest - len(left) - 4, tone)
    return marked(Text.assemble((MARKS[tone], tone), name, (left, "muted")), effect.secret)


def roster(mages: Sequence[MageView], width: int) -> list[list[Text]]:
    pools = [stat for mage in mages for stat in mage.stats if stat.pool]
    names = min(width // 4, max((Text(mage.name).cell_len + 2 * mage.hidden for mage in mages), default=0))
    labels = min(8, max((Text(stat.label).cell_len for stat in pools), default=0))
    figures = max((len(stat.reading) for stat in pools if not stat.changed), default=0)
    rows = []
    for mage in mages:
        name = marked(shortened(mage.name, names - 2 * mage.hidden, "label"), mage.hidden)
        chips = [
            Text.assemble(
                fitted(stat.label, labels, "muted"),
                " ",
                _pool_bar(stat, 14 if width > 100 else 8),
                " ",
                (stat.reading.ljust(figures), _tone(stat)),
            )
            for stat in mage.stats
            if stat.pool
        ]
        chips += [_chip(stat) for stat in mage.stats if not stat.pool and (stat.featured or _tone(stat) != "plain")]
        chips += [Text(f" cannot cast: {mage.barred} ", "harm.badge")] * bool(mage.barred)
        chips += [_effect_chip(effect, width - names - 2) for effect in mage.effects]
        rows.append(flowed(chips, width, Text.assemble(fitted(name, names), "  ")))
    return rows


def notes(views: Sequence[NoteView], width: int, lead: str = "") -> list[Text]:
    return [
        line
        for note in views
        for line in wrapped(marked(Text(note.text, "italic"), note.secret), width, Text(f"{lead}✎ ", "muted"))
    ]


def effect_line(effect: EffectView, width: int) -> Text:
    """Its name, and a bar of its time left."""
    tone = "help" if effect.helpful else "harm"
    right = marked("", effect.secret, "secret")
    if effect.minutes_left is None:
        right.append(" for a time" if effect.obscured else " until cured" * bool(effect.cures), "muted")
    else:
        gauge = bar(effect.minutes_left, effect.minutes_in_all or 1, width // 6, tone)
        right = Text.assemble(marked("", effect.secret), " ", gauge, f"{span_short(effect.minutes_left, 2):>9}")
    return spread(Text(MARKS[tone] + effect.name, tone), right, width)


def effect_details(effect: EffectView, width: int) -> list[Text]:
    facts = ", ".join((*effect.consequences, *effect.figures))
    told = Text.assemble(facts and f"{facts[0].upper()}{facts[1:]}. ", (effect.text, "muted"))
    cures = wrapped(f"Cured by {', '.join(effect.cures)}.", width, "  ", "help") if effect.cures else []
    return [*(wrapped(told, width, "  ") if told else []), *cures]


def sheet(mage: MageView, gauge: int, width: int, roomy: bool) -> list[Text]:
    """`gauge` is the stat that - and + move, or -1 for none."""
    gap = [Text()] * roomy
    lines = wrapped(f"Cannot cast: {mage.barred}", width, style="harm.strong") if mage.barred else []
    chips = []
    for index, stat in enumerate(gauges(mage)):
        chip = Text.assemble(("▸" if index == gauge else " ", "title"), _chip(stat))
        chip.stylize("underline" if index == gauge else "plain", 1)
        if roomy and stat.pool:
            lines.append(
                Text.assemble(
                    fitted(chip, max(chip.cell_len + 1, 14)), _pool_bar(stat, width - max(chip.cell_len + 1, 14))
                )
            )
        else:
            chips.append(chip)
    lines += flowed(chips, width) if chips else []
    others = [_chip(stat) for stat in mage.stats if not (stat.pool or stat.harm)]
    lines += flowed(others, width, " ") if others else []
    lines += gap * bool(mage.effects)
    for effect in mage.effects:
        lines += [effect_line(effect, width), *(effect_details(effect, width) if roomy else [])]
    spells = [
        Text(f"✗ {each.name} ({each.barred})", "harm") if each.barred else Text(each.name) for each in mage.spells
    ]
    if roomy and spells:
        lines += gap
        for name, spell in zip(spells, mage.spells, strict=True):
            lines += wrapped(Text.assemble(name, (f"  {spell.summary}", "muted")), width, Text("✦ ", "title"))
    else:
        lines += [*gap, *flowed(spells or [Text("No spells yet", "muted")], width, Text("✦ ", "title"))]
    return lines + gap * bool(mage.notes) + notes(mage.notes, width)
