"""Bringing in a character that was read from another tool's file. `import mage` is the action."""

from functools import partial

from msgspec.structs import replace

from tracker.actions.changes import adding, mages, spells
from tracker.actions.transaction import Transaction
from tracker.actions.typed import stats
from tracker.base.errors import Fix, Refused, quoted
from tracker.base.text import clean_name, counted, whole_number
from tracker.engine.expressions.scope import Scope
from tracker.engine.journal.events import Headline, Said
from tracker.engine.play.inputs import QuestionRequest
from tracker.engine.state import Mage, Spell
from tracker.engine.stats import fields, ready_spells, spell_details
from tracker.engine.stats.blockers import find_spell
from tracker.formats.characters.character import Character, FileSpell, Pool
from tracker.formats.characters.node import named
from tracker.rules.schema import Ruleset, Stat
from tracker.views.reader import CampaignReader


def add(tx: Transaction, character: Character, name: str) -> Headline:
    try:
        mage = Mage(tx.ledger.uids.new("mage"), mages.free_name(tx, name), tx.ruleset_id(character.ruleset))
    except Refused as refusal:
        fix = Fix.UPDATE_MAGE if tx.find_mage(name) else Fix.IMPORT_AS
        raise Refused(str(refusal).removesuffix(" Choose another name."), fix) from refusal
    told = notes(tx, character, None)
    rules = tx.rules(mage.ruleset)
    character = _with_answers(tx, character, rules)
    _set_stats(tx, mage, character)
    stats.fill_sheet(tx, mage, {key: str(value) for key, value in mage.stats.items()}, rules.stats)
    _set_pools(tx, mage, character.pools)
    _teach(tx, mage, character)
    adding.enrol(tx, mage, hidden=False, side="npc" if character.is_npc else "party")
    _tell(tx, mage, told)
    return tx.headline(f"{mage.name} joins the roster, from {character.tool}", mage)


def update(tx: Transaction, character: Character, mage: Mage) -> Headline:
    told = notes(tx, character, mage)
    with tx.ledger.stats.watching(mage):
        _set_stats(tx, mage, character)
        _set_pools(tx, mage, {key: pool for key, pool in character.pools.items() if key not in character.unknown})
        tx.ledger.stats.fit_pools(mage)
    _teach(tx, mage, character)
    _tell(tx, mage, told)
    return tx.sheet_headline(f"{mage.name} is brought up to date, from {character.tool}", mage)


def notes(reader: CampaignReader, character: Character, mage: Mage | None) -> list[str]:
    """What is worked out and what is left out, for a new mage or for one who is updated."""
    rules = reader.rules(mage.ruleset if mage else reader.ruleset_id(character.ruleset))
    lacking = [key for key in (*character.stats, *character.pools, *character.unknown) if key not in rules.stats]
    if lacking:
        who = f"{mage.name} plays by" if mage else "It would play by"
        raise Refused(f"{who} {rules.name}, which has no stat {lacking[0]}. The file needs {character.ruleset}.")
    told = list(character.notes)
    for key in character.unknown:
        fate = "stays as it is" if mage else "is asked for"
        told.append(f"The file does not tell {_what(key, rules.stats[key])}, so that {fate}.")
    told += _notes_on_spells(rules, character, mage)
    return [*told, "Gear, features, conditions and descriptions are left out."]


def _notes_on_spells(rules: Ruleset, character: Character, mage: Mage | None) -> list[str]:
    usable = _usable(character)
    new = [spell for spell in usable if not (mage and _known_as(mage, rules, spell))]
    unlisted = [spell for spell in new if not _listed_as(rules, spell)]
    told = []
    if len(unlisted) < len(new):
        told.append(f"From the list of {rules.name}, and by its rules: {counted(len(new) - len(unlisted), 'spell')}.")
    groups = {
        "Not listed, so what these do is left to the table": [spell.name for spell in unlisted],
        "These have no length, since the file gives no single one": [
            spell.name for spell in unlisted if spell.lasts is None
        ],
        "Not prepared": [spell.name for spell in usable if spell.prepared is False],
        "Left out, since their names cannot be used": [
            quoted(spell.name) for spell in character.spells if not _is_usable(spell)
        ],
    }
    if mage:
        matches = [_known_as(mage, rules, spell) for spell in usable]
        in_the_file = {known.uid for known in matches if known}
        groups["Newly learnt"] = [spell.name for spell in new]
        groups["Kept, though the file lacks them"] = [
            spell.name for spell in mage.spells.values() if spell.uid not in in_the_file
        ]
    return told + [f"{about}: {named(names)}." for about, names in groups.items() if names]


def _tell(tx: Transaction, mage: Mage, told: list[str]) -> None:
    for note in told:
        tx.ledger.journal.record(Said(text=note), mage)


def _what(key: str, rule: Stat) -> str:
    return f"the maximum of {fields.label(key, rule)}" if rule.pool else f"the {fields.label(key, rule).lower()}"


def _with_answers(tx: Transaction, character: Character, rules: Ruleset) -> Character:
    character = replace(character, stats=dict(character.stats), pools=dict(character.pools))
    for key, question in character.unknown.items():
        rule = rules.stats[key]
        check = partial(_answer, key, rule)
        request = QuestionRequest(key=key, text=question, choices=tuple(map(str, rule.choices)), check=check)
        answer = check(tx.inputs.answer(request))
        if rule.pool:
            character.pools[key] = replace(character.pools[key], maximum=answer)
        else:
            character.stats[key] = answer
    return character


def _answer(key: str, rule: Stat, typed: str) -> int:
    number = whole_number(str(fields.parse_value(key, rule, typed)), key)
    if number < 0:
        raise Refused(f"{key} cannot be below 0.")
    return number


def _bare_scope(tx: Transaction, mage: Mage) -> Scope:
    """The mage's numbers without any effect, as a file has them."""
    return Scope(tx.state, tx.rules(mage.ruleset), replace(mage, effects={}))


def _set_stats(tx: Transaction, mage: Mage, character: Character) -> None:
    """A stat that is what its default gives goes on following that."""
    for key, given in character.stats.items():
        rule = tx.rules(mage.ruleset).stats[key]
        try:
            value = fields.parse_value(key, rule, str(given))
            fields.check_value(key, rule, value, _bare_scope(tx, mage))
        except Refused as refusal:
            raise refusal.within("The file's character does not fit the rules") from None
        mage.unentered.pop(key, None)
        mage.stats.pop(key, None)
        if not (rule.has_formula and _bare_scope(tx, mage).default(rule) == value):
            mage.stats[key] = value


def _set_pools(tx: Transaction, mage: Mage, pools: dict[str, Pool]) -> None:
    for key, pool in pools.items():
        rule = tx.rules(mage.ruleset).stats[key]
        usual = int(_bare_scope(tx, mage).default(rule))
        maximum = usual if pool.maximum is None else pool.maximum
        left = maximum - pool.spent if pool.left is None else pool.left
        mage.unentered.pop(key, None)
        stats.set_pool(tx.ledger.scopes.of(mage), key, rule, f"0/{maximum}")
        mage.stats[key] = max(0, min(left, tx.ledger.scopes.of(mage).sheet.maximum(key)))
        if rule.has_formula and maximum == usual:
            mage.following.append(key)


def _is_usable(spell: FileSpell) -> bool:
    try:
        clean_name(spell.name)
    except Refused:
        return False
    return True


def _usable(character: Character) -> list[FileSpell]:
    return [spell for spell in character.spells if _is_usable(spell)]


def _listed_as(rules: Ruleset, spell: FileSpell) -> str | None:
    return ready_spells.find(rules, spell.name) or ready_spells.find(rules, spell.other_name)


def _known_as(mage: Mage, rules: Ruleset, spell: FileSpell) -> Spell | None:
    """The mage may have given a listed spell another name."""
    listed = _listed_as(rules, spell)
    renamed = (known for known in mage.spells.values() if known.source == listed)
    return find_spell(mage, spell.name) or find_spell(mage, listed or spell.name) or next(renamed, None)


def _teach(tx: Transaction, mage: Mage, character: Character) -> None:
    """A spell that the mage has keeps all that it does."""
    rules = tx.rules(mage.ruleset)
    for spell in _usable(character):
        listed, known = _listed_as(rules, spell), _known_as(mage, rules, spell)
        typed = {} if listed else dict(spell.fields)
        if spell.prepared is not None and (known or not spell.prepared):
            typed["prepared"] = "" if spell.prepared else "no"
        model = ready_spells.as_listed(rules, listed) if listed and not known else None
        try:
            learnt = spells.teach(tx, mage, known.uid if known else listed or spell.name, typed, rules.spell, model)
            if spell.lasts and not (listed or known):
                learnt.does = replace(learnt.does, lasts=spell_details.length_from(spell.lasts))
        except Refused as refusal:
            raise refusal.within(f"The file's spell {quoted(spell.name)}") from None
        mage.spells[learnt.uid] = ready_spells.with_changes_noted(learnt, rules)
