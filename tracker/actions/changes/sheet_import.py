"""Reading a mage's sheet into a campaign."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Annotated, Self, TypeVar

import msgspec
from msgspec.structs import replace

from tracker.actions.action import Action
from tracker.actions.changes import adding, character_import, mages, spells
from tracker.actions.parameters import Parameter, Unasked, never
from tracker.actions.rulesets import carried_rules
from tracker.actions.transaction import Transaction
from tracker.actions.typed import stats
from tracker.base import files, limits
from tracker.base.errors import Fix, Refused, printable
from tracker.base.spans import MINUTE, parse_any_span
from tracker.base.text import clean_name, find_id, match_id, required, whole_number
from tracker.dice.evaluate import OWN_FUNCTIONS
from tracker.dice.unknown import Amount
from tracker.engine import secrecy
from tracker.engine.expressions import templates
from tracker.engine.journal import wording
from tracker.engine.journal.events import Headline, Notice, Said
from tracker.engine.play import effects
from tracker.engine.play.steps import KINDS
from tracker.engine.state import DelayedSpell, Effect, Mage, Note, RunningSpell, Values
from tracker.engine.stats import ready_spells, spell_details, untold
from tracker.engine.time import redating
from tracker.engine.time.agenda import next_morning
from tracker.formats import sheet_migrations
from tracker.formats.characters.character import QUESTIONS, Character
from tracker.formats.characters.recognising import character_in
from tracker.formats.sheet import FORMAT, Sheet, SheetEffect, SheetRunning, checksum_of
from tracker.library import load
from tracker.library.ruleset_files import BUNDLED, Library
from tracker.rules import schema
from tracker.rules.lengths import parse_length, units_of
from tracker.rules.outline import Reads, names_within
from tracker.rules.schema import EffectRule
from tracker.rules.shape import Problem, Problems, TooManyProblems, sound_part
from tracker.rules.spells import NO_DETAILS
from tracker.rules.toml_file import Faulty, parse_toml
from tracker.views.reader import CampaignReader

Result = TypeVar("Result")
Spec = TypeVar("Spec", bound=schema.Field)


class ImportMage(Action, frozen=True, kw_only=True):
    """Add a mage from a sheet, or a character from Foundry VTT or D&D Beyond.

    A sheet's effects have the same time left. For another tool's JSON, the reply says what was worked out and what was
    left out.
    """

    command = "import mage"
    example = "import mage ila.toml --as Wren"
    title = "Import a mage"
    rolls = True

    file: Annotated[str, Parameter("File", "A path, from the folder in which Miscast was started.", kind="path")]
    name: Annotated[
        str | None, Parameter("Under the name", "Give it another name.", "as", metavar="NAME", hint="its own")
    ] = None
    update: Annotated[
        bool, Parameter("Update", "Bring the mage of that name up to another tool's file.", "update", shown=never)
    ] = False
    content: Unasked[str | None] = None  # the file's text, so that the step can be played again without the file
    ruleset: Unasked[str | None] = None  # the id that its rules got, so that it is played again by the same
    character: Unasked[Character | None] = None  # what was read from another tool's file, in place of its text
    mage: Unasked[int] = 0  # the uid of the mage who is updated

    def completed(self, reader: CampaignReader) -> Self:
        path, content = read_typed_file(self.file)
        try:
            character = character_in(content)
        except Refused as refusal:
            raise refusal.within(path) from None
        if character is None and self.update:
            raise Refused("Only a file from Foundry VTT or D&D Beyond can update a mage. A sheet adds a new one.")
        if character is None:
            return replace(self, file=path, content=content)
        updated = reader.sheet_of(self.name or character.name).uid if self.update else 0
        return replace(self, file=path, character=character, mage=updated)

    def check_question(self, reader: CampaignReader, word: str) -> None:
        match_id(word, QUESTIONS, "An import has no question")

    def as_played(self, tx: Transaction) -> Self:
        if self.character:
            return replace(self, file=Path(self.file).name)
        (uid,) = tx.ledger.uids.given["mage"]
        return replace(self, file=Path(self.file).name, ruleset=tx.state.mages[uid].ruleset)

    def apply(self, tx: Transaction) -> Headline:
        if self.character and self.update:
            return character_import.update(tx, self.character, tx.sheet_of(self.mage))
        if self.character:
            return character_import.add(tx, self.character, self.name or self.character.name)
        return self._add_from_sheet(tx)

    def _add_from_sheet(self, tx: Transaction) -> Headline:
        places = _Places(self.file, self.content or "")
        sheet, carried = _read(places)
        with places.at("ruleset"):
            ruleset = self.ruleset or _ruleset(tx, sheet.ruleset, carried)
        with places.at("name", Fix.IMPORT_AS):
            mage = Mage(tx.ledger.uids.new("mage"), mages.free_name(tx, self.name or sheet.name), ruleset)
        sheet = _with_counters_as_stats(sheet, tx.rules(ruleset).stats)
        # An effect can raise a pool past its base, so the pools are full until the effects are in place.
        full = {key: re.sub(r"^.*/", "", str(value)) for key, value in sheet.stats.items()}
        specs = _without_moving_bounds(tx.rules(ruleset), tx.rules(ruleset).stats, ())
        texts = {key: value for key, value in sheet.stats.items() if not _is_pool(specs, key)}
        places.apply("stats", full | texts, lambda typed: stats.fill_sheet(tx, mage, typed, specs))
        mage.owed = {key: points for key, points in sheet.owed.items() if key in mage.maxima and points > 0}
        for key, span in sheet.rested.items():
            with places.at(f"rested.{key}"):
                mage.rested_since[key] = tx.state.now - parse_any_span(span)
        for label, value in sheet.counters.items():
            with places.at(f"counters.{label}"):
                stats.add_counter(tx, mage, label, whole_number(str(value), label))
        _teach(tx, mage, sheet, places)
        adding.enrol(tx, mage, sheet.hidden, sheet.side)
        for ref, effect in sheet.effects.items():
            _resume(tx, mage, ref, effect, places)
        redating.shift_timers(mage, 0, tx.state.now)
        _fill_pools(tx, mage, sheet, specs, places)
        for written in sheet.notes:
            note = Note(tx.ledger.uids.new("note"), written.text)
            mage.notes[note.uid] = note
            if written.secret:
                secrecy.keep(tx.state, note.key)
        if not find_id(sheet.ruleset, [ruleset]):
            tx.ledger.journal.record(Said(text=carried_rules.kept_apart(sheet.ruleset, ruleset)), mage)
        return tx.headline(f"{mage.name} joins the roster, from a sheet", mage)


def read_typed_file(typed: str) -> tuple[str, str]:
    """The path as a message shows it, and the file's text."""
    required(typed.strip(), "The file's name")
    path = files.typed_path(typed)
    return printable(str(path)), files.read_text(path, limits.IMPORT_BYTES)


class _Places:
    """Ties a refusal to its line in the sheet."""

    def __init__(self, source: str, text: str) -> None:
        self.source = source
        self.text = text

    @contextmanager
    def at(self, place: str, fix: Fix | None = None) -> Iterator[None]:
        try:
            yield
        except Refused as refusal:
            raise Faulty(self.source, [Problem(place, str(refusal))], self.text, fix or refusal.fix) from refusal

    def apply(self, place: str, values: Mapping[str, object], use: Callable[[dict[str, str]], Result]) -> Result:
        """Uses the values together. If they are refused, blames the first that fails with those above it."""
        typed = [(key, str(value)) for key, value in values.items()]
        try:
            return use(dict(typed))
        except Refused:
            with self.at(place):
                use({})
            for count, (key, _) in enumerate(typed, 1):
                with self.at(f"{place}.{key}"):
                    use(dict(typed[:count]))
            raise


def _read(places: _Places) -> tuple[Sheet, object]:
    """The sheet, and the ruleset that it carries, if any."""
    data, problems = parse_toml(places.text, places.source), Problems()
    carried = data.pop("rules", None)
    with suppress(TooManyProblems):
        version = data.get("format")
        if isinstance(version, int) and not 1 <= version <= FORMAT:
            advice = f"This Miscast reads formats 1 to {FORMAT}. Upgrade it, or correct the number."
            problems.add("format", advice, fatal=True)
        sheet = sound_part(sheet_migrations.upgraded(data), Sheet, problems, KINDS)
        if not problems:
            return sheet, carried
    raise Faulty(places.source, problems, places.text)


def _ruleset(tx: Transaction, word: str, carried: object) -> str:
    """The id under which the campaign plays the sheet's rules. A sheet leaves out only those of a bundled ruleset."""
    bundled = Library(BUNDLED)
    if isinstance(carried, dict):
        wanted = clean_name(word, "A ruleset's id").lower()
        rules = load.from_data(carried, "The ruleset in this sheet").rules
    elif find_id(word, bundled.paths()):
        wanted = bundled.find(word)
        rules = bundled.snapshot(wanted).rules
    else:
        return tx.ruleset_id(word)
    return carried_rules.take_in(tx, wanted, rules)


def _is_pool(specs: Mapping[str, schema.Stat], word: str) -> bool:
    key = find_id(word, specs)
    return key is not None and specs[key].pool


def _without_moving_bounds(rules: schema.Ruleset, specs: Mapping[str, Spec], own: Collection[str]) -> dict[str, Spec]:
    """The fields, without any bound that reads more than `own`. A value that once met it need not meet it now."""

    def moves(bound: str | int | None) -> bool:
        trees = Reads("", bound).trees()
        calls = any(node.kind == "call" and node.value not in OWN_FUNCTIONS for tree in trees for node in tree.walk())
        return calls or any(names_within(tree, rules) - {*own, *rules.formulas, *rules.lookups} for tree in trees)

    loosened = dict(specs)
    for key, spec in specs.items():
        if moves(spec.min):
            loosened[key] = replace(loosened[key], min=-limits.NUMBER)
        if moves(spec.max):
            loosened[key] = replace(loosened[key], max=None)
    return loosened


def _teach(tx: Transaction, mage: Mage, sheet: Sheet, places: _Places) -> None:
    rules, cast = tx.rules(mage.ruleset), []
    specs = _without_moving_bounds(rules, rules.spell, rules.spell)
    for name, written in sheet.spells.items():
        teach = partial(spells.teach, tx, mage, name, specs=specs)
        spell = places.apply(f"spells.{name}.fields", written.fields, teach)
        spell.forgotten = written.forgotten
        with places.at(f"spells.{name}.does"):
            lasts = spell_details.length_from(written.does.lasts, units_of(rules.units))
            does = replace(written.does, lasts=lasts, sustained=False)
            spell_details.check_form(does, rules)
        spell.does = NO_DETAILS if does == NO_DETAILS else does
        spell = replace(spell, source=written.source, changed=list(written.changed))
        if written.checksum == checksum_of(written.fields, written.does):
            spell = ready_spells.corrected(spell, rules)
        spell = ready_spells.with_changes_noted(spell, rules)
        mage.spells[spell.uid] = spell
        if written.cast_order:
            cast.append((written.cast_order, spell))
    for _, spell in sorted(cast, key=lambda pair: pair[0]):
        spell.last_cast = tx.ledger.uids.new("cast")


def _with_counters_as_stats(sheet: Sheet, specs: Mapping[str, schema.Stat]) -> Sheet:
    """A counter becomes the stat of its name, where the ruleset has gained one since the sheet was written."""
    gained = [key for key, spec in specs.items() if not (spec.text or spec.choices or find_id(key, sheet.stats))]
    values, counters = dict(sheet.stats), {}
    for label, value in sheet.counters.items():
        if stats.counter_key(label) in gained:
            values[stats.counter_key(label)] = value
        else:
            counters[label] = value
    return replace(sheet, stats=values, counters=counters)


def _fill_pools(tx: Transaction, mage: Mage, sheet: Sheet, specs: Mapping[str, schema.Stat], places: _Places) -> None:
    scope = tx.ledger.scopes.of(mage)
    is_partial = any(effect.obscured for effect in mage.effects.values())
    for word, value in sheet.stats.items():
        if _is_pool(specs, word) and "/" in str(value):
            key, current = match_id(word, specs, ""), str(value).partition("/")[0]
            with places.at(f"stats.{word}"):
                if is_partial and re.fullmatch(r"\d+", current):
                    current = str(min(int(current), scope.sheet.maximum(key)))
                stats.set_pool(scope, key, specs[key], current)
    with places.at("following"):
        pools = [key for key, spec in specs.items() if spec.pool]
        following = [match_id(word, pools, "There is no pool") for word in sheet.following]
        mage.following = list(dict.fromkeys([*mage.following, *following]))
    with places.at("unsure"):
        if sheet.unsure and not tx.is_wizard:
            raise Refused("Only a wizard's campaign can hold points that are a range. Import it into one.")
        for word, ends in sheet.unsure.items():
            mage.unsure[match_id(word, pools, "There is no pool")] = min(ends), max(ends)
    with places.at("unentered"):
        if sheet.unentered and not tx.is_wizard:
            raise Refused("Only a wizard's campaign can hold a change that you were not told. Import it into one.")
        numbers = [key for key, spec in specs.items() if not (spec.text or spec.choices)]
        for word, mark in sheet.unentered.items():
            if mark.least >= mark.most or not re.fullmatch(r"([+-][\w!%?]{1,20} ?){0,2}", mark.dice):
                raise Refused(f'{word} needs dice such as "+2d6", and a least that is below its most.')
            mage.unentered[match_id(word, numbers, "There is no numeric stat")] = mark
    tx.ledger.stats.fit_pools(mage)


def _resume(tx: Transaction, mage: Mage, ref: str, saved: SheetEffect, places: _Places) -> None:
    """Puts the effect back as it was running. What it did when it landed is in the stats already."""
    spans: dict[str, int] = {}
    for name in ("left", "age", "next_tick", "every"):
        with places.at(f"effects.{ref}.{name}"):
            spans[name] = parse_any_span(getattr(saved, name) or "0")
    scope, now, key = tx.ledger.scopes.of(mage), tx.state.now, re.sub(r":\d+$", "", ref)
    with places.at(f"effects.{ref}"):
        if saved.rule is None:
            key = match_id(key, scope.rules.effects, f"{scope.rules.name} has no effect")
        rule = saved.rule or scope.rules.effects[key]
        effect = Effect(tx.ledger.uids.new("effect"), key, rule, now - spans["age"], spell=saved.spell)
        effect.cast_fields = dict(saved.cast_fields)
        effect.untold = _untold_parts(saved, rule)
        if effect.untold and not tx.is_wizard:
            raise Refused(
                "It has something that its player was not told, which only a wizard's campaign can hold. "
                "Import it into one, or fill that in with told before you export it."
            )
        if saved.running:
            effect.running = _running(tx, mage, rule.name, saved.running)
        effect.held = saved.held
        if saved.secret == "withheld":
            effect.obscured = True
            effect.text = secrecy.text_without_size(rule)
            tx.ledger.journal.record(Notice(about="size unknown", subject=wording.effect_name(effect)), mage)
        else:
            _restore_size(tx, mage, effect, saved.values, saved.ticks)
            _restore_timers(tx, effect, saved, spans)
        if saved.secret in ("whole", "both"):
            secrecy.keep(tx.state, effect.key)
        if saved.secret in ("size", "both"):
            secrecy.keep(tx.state, effect.size_key)
        effects.bear(tx.ledger, mage, effect)


def _untold_parts(saved: SheetEffect, rule: EffectRule) -> dict[str, Amount]:
    damaged = Refused("What it has under untold cannot be read. Export the sheet again, and leave that part as it is.")
    if any(len(text) > limits.TEXT_LENGTH for text in saved.untold.values()):
        raise damaged
    try:
        parts = {part: msgspec.json.decode(text, type=Amount) for part, text in saved.untold.items()}
    except (msgspec.DecodeError, RecursionError):
        raise damaged from None
    if not untold.fit(parts, rule):
        raise damaged
    return parts


def _running(tx: Transaction, mage: Mage, name: str, saved: SheetRunning) -> RunningSpell:
    caster = mage if saved.own else tx.ledger.people.find(saved.caster)
    length = parse_any_span(saved.length or "0")
    running = RunningSpell(
        caster.uid if caster else 0, length, saved.upkeep, saved.locked, saved.stranger, saved.sustained
    )
    running.inflicts, running.retry = list(saved.inflicts), saved.retry
    running.needs_a_bearer, running.counts_once = saved.needs_a_bearer, saved.counts_once
    if saved.again:
        again = saved.again
        running.again = DelayedSpell(
            name, again.does, mage.ruleset, [], again.values, again.stats, scale=again.scale, reversed=again.reversed
        )
    return running


def _restore_size(tx: Transaction, mage: Mage, effect: Effect, values: Values, ticks: int) -> None:
    unknown = untold.parts_under(untold.VALUE, effect)
    missing = effect.rule.values.keys() - values.keys() - unknown.keys()
    if missing:
        raise Refused(f"It lacks a value for {min(missing)}. Add it under its values.")
    effect.values = values
    effect.ticks = ticks
    effect.text = templates.render(tx.ledger.scopes.of(mage).with_values({**values, **unknown}), effect.rule.text)
    effects.recompute_modifiers(tx.ledger, mage, effect)


def _restore_timers(tx: Transaction, effect: Effect, saved: SheetEffect, spans: dict[str, int]) -> None:
    now = tx.state.now
    effect.for_encounter = saved.for_encounter
    if saved.left:
        effect.ends = now + (spans["left"] or MINUTE)
        if effect.for_encounter:
            effect.ends = min(effect.ends, effects.encounter_end(tx.state, now))
    if saved.until:
        effects.last_until(tx.state, effect, saved.until, now)
    last_moment = untold.last_moment(effect)
    if last_moment is not None and last_moment <= now:
        raise Refused("At that age it would be over. Give a lesser age.")
    if effect.rule.periodic and untold.FIRST_TICK not in effect.untold:
        if not saved.every:
            raise Refused("It repeats, but does not say how often. Add its every and its next_tick.")
        effect.period = spans["every"] or MINUTE
        effect.aligned = saved.aligned
        if parse_length(effect.rule.periodic.every).until == "dawn":
            effect.next_tick = next_morning(now)
        else:
            effect.next_tick = now + (spans["next_tick"] or MINUTE)
