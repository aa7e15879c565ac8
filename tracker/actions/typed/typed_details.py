"""What a spell does, as it is typed."""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches

from tracker.actions.rulesets import ruleset_files
from tracker.actions.transaction import Transaction
from tracker.base.errors import Refused, nearest, quoted
from tracker.base.text import clean_name, find_id, fold, id_for, match_id, whole_number
from tracker.engine.journal.events import Notice
from tracker.engine.state import Mage
from tracker.engine.stats import fields, spell_details
from tracker.rules.schema import Ruleset, Stat
from tracker.rules.spells import OnSave
from tracker.views.reader import CampaignReader


def upkeep(typed: str) -> int | None:
    if not typed.strip():
        return None
    cost = whole_number(typed, "The upkeep")
    if cost < 0:
        raise Refused("The upkeep cannot be below 0.")
    return cost


def _rulesets_by_nearness(reader: CampaignReader, mage: Mage) -> Iterator[Ruleset]:
    """The caster's ruleset, those in play and then all others, since a spell may land on anyone."""
    yield from map(reader.rules, [mage.ruleset, *reader.rulesets_in_play()])
    for view in ruleset_files.available(reader.library):
        if not view.problem:
            yield reader.library.snapshot(view.id).rules


def remedy(reader: CampaignReader, mage: Mage, word: str) -> str:
    if not word.strip():
        return ""
    found = remedy_called(word, _rulesets_by_nearness(reader, mage))
    if found:
        return found
    known = [key for rules in _rulesets_by_nearness(reader, mage) for key in rules.remedies]
    return match_id(word, dict.fromkeys(known), "No ruleset has the remedy")


def remedy_called(word: str, candidates: Iterable[Ruleset]) -> str:
    for rules in candidates:
        for key, name in rules.remedies.items():
            if find_id(word.strip(), [key, name]):
                return key
    return ""


def effects(reader: CampaignReader, mage: Mage, typed: tuple[str, ...]) -> tuple[str, ...]:
    """The ids of the effects that are named. Each of `typed` may have several, with commas between."""
    words = [word.strip() for text in typed for word in re.split("[,;]", text) if word.strip()]
    return tuple(dict.fromkeys(_effect(reader, mage, word) for word in words))


def _effect(reader: CampaignReader, mage: Mage, word: str) -> str:
    """One that no ruleset has is only a name, for the table to apply, unless it looks like a slip of the finger."""
    for rules in _rulesets_by_nearness(reader, mage):
        key = _key_called(word, {key: rule.name or key for key, rule in rules.effects.items()})
        if key:
            return key
    name = clean_name(word, "An effect's name")
    meant = get_close_matches(id_for(name), reader.rules(mage.ruleset).effects, n=1, cutoff=0.85)
    if meant:
        raise Refused(f'No ruleset has the effect {quoted(name)}. Did you mean "{meant[0]}"?')
    return id_for(name)


def on_save(word: str) -> OnSave:
    if not word.strip():
        return ""
    if match_id(word, ["half", "none"], "A save cannot leave") == "half":
        return "half"
    return "none"


def save_stat(reader: CampaignReader, mage: Mage, word: str) -> str:
    """A stat in play, or else the word itself: the table makes the roll, and may use what no sheet keeps."""
    if not word.strip():
        return ""
    stats = _stats_in_play(reader, mage)
    name = fold(clean_name(word, "What is rolled to save"))
    spelt_out = {key: rule.help for key, rule in stats.items()}  # such as "Dexterity" for DEX
    return _stat_called(name, stats) or _key_called(name, spelt_out) or name


def _stats_in_play(reader: CampaignReader, mage: Mage) -> dict[str, Stat]:
    stats: dict[str, Stat] = {}
    for ruleset in (*reader.rulesets_in_play(), mage.ruleset):
        stats |= reader.rules(ruleset).stats
    return stats


def _stat_called(word: str, stats: dict[str, Stat]) -> str | None:
    return _key_called(word, {key: fields.label(key, rule) for key, rule in stats.items()})


def _key_called(word: str, names: dict[str, str]) -> str | None:
    """The key that the word is, or else the one whose name it is."""
    keys = {name: key for key, name in names.items()}
    return find_id(word, names) or keys.get(find_id(word, keys) or "")


def gives_example(rules: Ruleset) -> str:
    numbers = [key for key, stat in rules.stats.items() if not (stat.text or stat.choices)]
    numbers.sort(key=lambda key: rules.stats[key].pool or rules.stats[key].harm)
    gives = rules.casting.examples.gives or dict.fromkeys(numbers[:1], 2)
    return "; ".join(f"{key}={spell_details.signed(str(change))}" for key, change in gives.items()) or "STAT=+2"


def changes(tx: Transaction, mage: Mage, old: dict[str, str], typed: tuple[str, ...]) -> dict[str, str]:
    """Each of `typed` is STAT=CHANGE. An empty change takes that stat out, and an empty item all that came before."""
    stats = _stats_in_play(tx, mage)
    gives = dict(old)
    for text in typed:
        item = re.sub(r"^\s*([-+−]\d+) +(\w[\w /]*)$", r"\2=\1", text)  # as in "+2 toughness"
        found = re.fullmatch(r"([^=+\-−]+?)\s*(?:([+-]?)=|(?=[+\-−]))(.*)", item.strip())
        if not item.strip():
            gives.clear()
        elif not found:
            example = gives_example(tx.rules(mage.ruleset))
            raise Refused(
                f"{quoted(item)} is not of the form STAT=CHANGE, such as {example}. A condition is inflicted."
            )
        else:
            word, sign, amount = found.groups()
            if sign == "-":
                amount = f"-({amount})"
            key = _changed_stat(tx, mage, word, stats)
            gives[key] = spell_details.amount_from(amount)
    return {key: change for key, change in gives.items() if change}


def _changed_stat(tx: Transaction, mage: Mage, word: str, stats: dict[str, Stat]) -> str:
    key = _stat_called(word, stats)
    if key is None:
        key = fold(clean_name(word, "A stat")).replace(" ", "_")
        near = nearest(word, stats)
        advice = f' Did you mean "{near}"?' if near else ""
        tx.ledger.journal.record(Notice(about="unknown stat", subject=key, detail=advice), mage)
    else:
        spell_details.check_can_change(key, stats[key])
    return key
