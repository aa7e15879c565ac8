"""A ruleset's rules for reading, made from the ruleset file itself."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Literal, TypeVar

from tracker.actions.campaigns.session import Place, Session, home_of
from tracker.actions.rulesets.ruleset_files import available, load
from tracker.base.text import counted, label_of
from tracker.dice.syntax import as_written
from tracker.engine.journal.wording import name_of
from tracker.engine.state import Values
from tracker.engine.stats.fields import label
from tracker.rules.schema import Chart, EffectRule, Field, Lookup, Row, Ruleset, Table, TimedRule
from tracker.rules.tables import table_name
from tracker.views.guard import offered_to_seats
from tracker.views.reader import CampaignReader
from tracker.views.records import View
from tracker.views.rule_words import amounts_of, bars_of, consequences, in_words, length_in_words

Timed = TypeVar("Timed", bound=TimedRule)

_COMMON = (
    "The clock starts on day 1 at 08:00, and only an advance moves it. "
    "A week begins at 00:00 on days 8, 15, 22 and so on.",
    "Everyone sleeps each time the clock reaches 06:00. Within one moment, sleep and rest come first, "
    "then periodic changes, then endings.",
    "An encounter lasts until it is ended, or for an hour. "
    "An effect for the encounter ends with it, or an hour after it landed.",
    "A stat is its base with the effects applied, never below 0: subtract first, then halve once for each "
    "effect that halves.",
    "Getting an effect again adds a second one, unless it is single. A remedy ends every effect that lists it.",
    "A barred cast can be forced, and what the mage cannot pay is forgiven. "
    "A changed house rule holds for later casts only.",
    "A round is 6 seconds, and an encounter begins in round 1. "
    "A spell of 5 rounds from round 1 is gone as round 6 begins.",
    "A spell lands last, after all else that the cast does. Its length and then its amounts are rolled once. "
    "Each target may then save, and is harmed, cured, healed, warded and given the spell to bear, in that order. "
    "Each part and each attack has its own amounts, which are rolled only if it hits. A rebound cannot miss.",
    "Every default value is a ruling.",
)


class Block(View, frozen=True):
    """A paragraph of the rules. An "item" has a `label` and a text; the other kinds have only a text."""

    kind: Literal["title", "heading", "text", "item", "ruling"]
    text: str
    label: str = ""


@offered_to_seats
def every_manual(place: Place) -> list[Block]:
    """The manual of every ruleset that can be used. A seat gets only the ones that are in play."""
    if isinstance(place, Session) and place.seat:
        ruleset_ids = place.reader().rulesets_in_play()
    else:
        ruleset_ids = [each.id for each in available(home_of(place).library) if not each.problem]
    blocks = []
    for ruleset_id in ruleset_ids:
        blocks += manual(place, ruleset_id)
    return blocks


@offered_to_seats
def manual(place: Place, word: str) -> list[Block]:
    if isinstance(place, Session):
        return manual_as_played(place.reader(), word)
    return _manual(*load(place, word), house_rules={})


@offered_to_seats
def manual_as_played(reader: CampaignReader, word: str, names_spells: bool = False) -> list[Block]:
    """With the campaign's own house rules. It `names_spells` for a reader who has no command to list them with."""
    ruleset_id = reader.ruleset_id(word)
    return _manual(ruleset_id, reader.rules(ruleset_id), reader.visible.house_rules.get(ruleset_id, {}), names_spells)


def _manual(ruleset_id: str, rules: Ruleset, house_rules: Values, names_spells: bool = False) -> list[Block]:
    blocks = [Block("title", rules.name), Block("text", rules.about)]
    if rules.credit:
        blocks.append(Block("text", f"Source: {rules.credit}"))
    blocks += _section("Casting" if rules.casts else "Rest", _casting(rules))
    if rules.spells:
        count = f"It lists {counted(len(rules.spells), 'spell')}"
        ready = f"{count}. To read them, run: miscast spells {ruleset_id}"
        if names_spells:
            ready = f"{count}: {', '.join(sorted(rules.spells))}."
        blocks += _section("Ready spells", [Block("text", ready)])
    blocks += _section("Actions", _actions(rules))
    for key, chart in rules.charts.items():
        blocks += _section(chart.name or label_of(key), _chart(chart))
    for key, lookup in rules.lookups.items():
        blocks += _section(lookup.name or label_of(key), _lookup(rules, lookup))
    told = set()
    for key, table in rules.tables.items():
        told |= {as_written(row.text, row.rolls) for row in table.rows.values()}
        blocks += _section(f"{table_name(key, table)} table ({in_words(rules, table.dice)})", _table(rules, table))
    blocks += _section("Effects", _effects(rules, _apart_from_rows(rules.effects, told)))
    blocks += _section("In the world", _world(rules, _apart_from_rows(rules.world, told)))
    blocks += _section("House rules", _fields(rules, rules.house_rules, chosen=house_rules))
    blocks += _section("A mage's stats", _fields(rules, rules.stats, chosen={}))
    blocks += _section("A spell's fields", _fields(rules, rules.spell, chosen={}))
    blocks += _section("A cast's fields", _fields(rules, rules.cast, chosen={}))
    blocks += _section("For a spell's amounts and length", _fields(rules, rules.casting.offers, chosen={}))
    blocks += _section("Common to all rulesets", [Block("ruling", ruling) for ruling in _COMMON])
    return _filled(blocks)


def _filled(blocks: Iterable[Block]) -> list[Block]:
    return [block for block in blocks if block.text or block.label]


def _section(heading: str, blocks: Iterable[Block]) -> list[Block]:
    body = _filled(blocks)
    if not body:
        return []
    return [Block("heading", heading), *body]


def _with_facts(text: str, facts: str) -> str:
    if not facts:
        return text
    return f"{text} [{facts}]"


def row_in_full(row: Row) -> str:
    """The row's name and its text, or whichever it has."""
    return ": ".join(part for part in (row.name, as_written(row.text, row.rolls)) if part)


def _casting(rules: Ruleset) -> Iterator[Block]:
    yield Block("text", rules.casting.about)
    if not rules.casting.same_spell_adds:
        yield Block("text", "The same spell from two casters does not add up: the stronger counts while both run.")
    yield Block("text", rules.sleep.about)
    for ruling in rules.rulings:
        yield Block("ruling", ruling)


def _actions(rules: Ruleset) -> Iterator[Block]:
    for key, action in rules.actions.items():
        yield Block("item", _with_facts(action.about or action.label, ", ".join(action.fields)).strip(), label=key)
        yield Block("ruling", action.ruling)


def _chart(chart: Chart) -> Iterator[Block]:
    lines = {"": chart.columns, **chart.rows}
    widths = [max(len(str(cell)) for cell in column) for column in zip(*lines.values(), strict=True)]
    for key, row in lines.items():
        cells = [f"{cell:>{width}}".replace(" ", "\u00a0") for cell, width in zip(row, widths, strict=True)]
        yield Block("item", " ".join(cells), label=key)
    yield Block("text", chart.about)
    yield Block("ruling", chart.ruling)


def _lookup(rules: Ruleset, lookup: Lookup) -> Iterator[Block]:
    yield Block("text", lookup.about or f"By {in_words(rules, lookup.by)}:")
    for key, value in lookup.values.items():
        yield Block("item", in_words(rules, value), label=key)
    yield Block("ruling", lookup.ruling)


def _table(rules: Ruleset, table: Table) -> Iterator[Block]:
    yield Block("text", table.about)
    yield Block("ruling", table.ruling)
    for key, row in table.rows.items():
        text = _with_facts(row_in_full(row), row.about or "; ".join(consequences(rules, row)))
        yield Block("item", text or "Nothing more happens.", label=key)
        yield Block("ruling", row.ruling)


def _apart_from_rows(section: Mapping[str, Timed], told: set[str]) -> dict[str, Timed]:
    """Without what a row has made for itself, since the table has told all of that."""

    def text_of(rule: Timed) -> str:
        return as_written(rule.text, {key: field.about for key, field in rule.values.items() if field.about})

    return {key: rule for key, rule in section.items() if not (rule.text and text_of(rule) in told)}


def _effects(rules: Ruleset, effects: Mapping[str, EffectRule]) -> Iterator[Block]:
    for key, effect in effects.items():
        text = _with_facts(as_written(effect.text), "; ".join(_effect_facts(rules, effect)))
        yield Block("item", text.strip(), label=name_of(key, effect))
        yield Block("ruling", effect.ruling)
        if effect.cured_by_ruling:
            yield Block("ruling", f"Cured by {_remedy_names(rules, effect.cured_by_ruling)}.")


def _effect_facts(rules: Ruleset, effect: EffectRule) -> Iterator[str]:
    if effect.about:
        yield effect.about
        yield from bars_of(effect)
    else:
        yield from amounts_of(rules, effect)
        for key, field in effect.values.items():
            if field.default is not None:
                yield f"{label(key, field).lower()} is {field.about or in_words(rules, field.default)}"
        if effect.lasts:
            yield f"lasts {length_in_words(rules, effect.lasts)}"
    if effect.recovers:
        yield "roll each round to recover"
    if effect.single:
        yield "single"
    if effect.secret == "whole":
        yield "secret"
    elif effect.secret:
        yield "of secret size"
    if effect.cured_by:
        yield f"cured by {_remedy_names(rules, effect.cured_by)}"


def _remedy_names(rules: Ruleset, keys: tuple[str, ...]) -> str:
    return ", ".join(rules.remedies[key] for key in keys)


def _world(rules: Ruleset, entries: Mapping[str, TimedRule]) -> Iterator[Block]:
    for key, rule in entries.items():
        facts = rule.about
        if rule.lasts and not facts:
            facts = f"lasts {length_in_words(rules, rule.lasts)}"
        yield Block("item", _with_facts(as_written(rule.text), facts).strip(), label=name_of(key, rule))
        yield Block("ruling", rule.ruling)


def _default(rules: Ruleset, field: Field) -> int | str:
    if field.about:
        return field.about
    if field.default is None:
        if field.choices:
            return field.choices[0]
        return "" if field.text else 0
    if field.text or field.default in field.choices:
        return field.default
    return in_words(rules, field.default)


def _choice_in_words(field: Field, choice: str) -> str:
    words = field.words.get(choice, choice)
    if words == choice:
        return choice
    return f"{choice} ({words})"


def _fields(rules: Ruleset, fields: Mapping[str, Field], chosen: Mapping[str, object]) -> Iterator[Block]:
    """`chosen` are the values that the campaign has given to any of the fields."""
    for key, field in fields.items():
        facts = []
        if field.choices:
            facts.append(" or ".join(_choice_in_words(field, str(choice)) for choice in field.choices))
        default = _default(rules, field)
        facts.append("free text" if default == "" else f"default {default}")
        if key in chosen:
            facts.append(f"this campaign: {chosen[key]}")
        yield Block("item", _with_facts(field.help or field.label, "; ".join(facts)).strip(), label=key)
        yield Block("ruling", field.ruling)
