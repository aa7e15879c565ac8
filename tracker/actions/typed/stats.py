"""Giving a mage's stats the values that a user typed."""

from collections.abc import Mapping

from tracker.actions.transaction import Transaction
from tracker.base import limits
from tracker.base.errors import Refused
from tracker.base.text import clean_name, find_id, fold, match_id, whole_number
from tracker.engine.expressions.scope import Scope
from tracker.engine.state import Mage
from tracker.engine.stats import fields
from tracker.rules.schema import Stat

MAXIMUM = "/max"  # after a pool's key, the word for its maximum


def fill_sheet(tx: Transaction, mage: Mage, stats: Mapping[str, str], specs: Mapping[str, Stat]) -> None:
    """Fills a new mage's sheet, and checks it by `specs`. A default that is an expression goes on following."""
    mage.stats = {}
    mage.maxima = {}
    mage.following = []
    scope = tx.ledger.scopes.of(mage)
    rules = scope.rules
    typed = {match_id(word, rules.stats, f"{rules.name} has no stat"): text.strip() for word, text in stats.items()}
    # Bounds and defaults may read any other stat, so every given value is in place before one is checked.
    for key, text in typed.items():
        if text and rules.stats[key].pool:
            mage.stats[key] = mage.maxima[key] = whole_number(text.rpartition("/")[2], key)
        elif text:
            mage.stats[key] = fields.parse_value(key, rules.stats[key], text)
    for key, rule in rules.stats.items():
        text = typed.get(key, "")
        if text and rule.pool:
            set_pool(scope, key, specs[key], text if "/" in text else f"{text}/{text}")
        elif text:
            fields.check_value(key, specs[key], mage.stats[key], scope)
        elif rule.pool:
            tx.ledger.stats.settle_maximum(mage, key)
        elif not rule.has_formula:
            mage.stats[key] = scope.default(rule)
        if rule.rest:
            mage.rested_since[key] = tx.state.now
    mage.stats = {key: mage.stats[key] for key in rules.stats if key in mage.stats}


def counter_key(label: str) -> str:
    return fold(label).replace(" ", "_")


def add_counter(tx: Transaction, mage: Mage, typed: str, value: int) -> str:
    """Gives the mage a stat of the player's own, and returns its key."""
    label = clean_name(typed, "A counter's name")
    key = counter_key(label)
    if "=" in key or key.endswith(("+", "-")):
        raise Refused("A counter's name cannot hold = or end in + or -. Choose another.")
    if find_id(key, tx.ledger.scopes.of(mage).sheet.rules):
        raise Refused(f"{mage.name} has a stat called {label} already. Change that one, or choose another name.")
    if len(mage.counters) >= limits.COUNTERS:
        raise Refused(f"A mage can have {limits.COUNTERS} counters at most. Drop one first.")
    mage.counters[key] = label
    mage.stats[key] = value
    return key


def split_sign(word: str) -> tuple[str, int]:
    """`hp-=3` arrives as the word `hp-`. This gives its key, and 1 to add, -1 to take away or 0 to set."""
    if word.endswith("+"):
        return word[:-1], 1
    if word.endswith("-"):
        return word[:-1], -1
    return word, 0


def set_stat(tx: Transaction, mage: Mage, word: str, text: str) -> str:
    """Sets one stat, and says so. A word that ends in + or - changes it by that much."""
    scope = tx.scope_for_checks(mage)
    name, sign = split_sign(word)
    for pool, rule in scope.sheet.rules.items():
        if rule.pool and find_id(name, [pool + MAXIMUM]) and not find_id(name, mage.counters):
            return _set_maximum(tx, scope, pool, sign, text.strip())
    key = match_id(name, scope.sheet.rules, f"{mage.name} has no stat")
    rule = scope.sheet.rule(key)
    mage.unentered.pop(key, None)
    if sign:
        if rule.text or rule.choices:
            raise Refused(f"{key} is not a plain number. Set it with {key}=VALUE.")
        amount = sign * whole_number(text, key)
        before = mage.stats.get(key)
        tx.ledger.stats.shift(mage, key, amount)
        if amount and mage.stats.get(key) == before:
            return f"{fields.label(key, rule)} cannot go any {'higher' if amount > 0 else 'lower'}"
        return f"{fields.label(key, rule)} {amount:+}"
    if rule.pool:
        tx.ledger.stats.settle_maximum(mage, key)
    before = mage.stats.get(key)
    _assign(scope, key, rule, text.strip(), by_a_seat=bool(tx.seat))
    after = mage.stats.get(key)
    if isinstance(before, int) and isinstance(after, int):
        tx.ledger.stats.note_move(mage, key, after - before)
    for pool in mage.following:
        tx.ledger.stats.shift(mage, pool)
    return f"{fields.label(key, rule)} set to {' '.join(text.split()) or 'its default'}"


def _set_maximum(tx: Transaction, scope: Scope, key: str, sign: int, text: str) -> str:
    """The points of a rise come full. With a `sign` the text is a change, and an empty text is the default."""
    mage, rule = tx.mage(scope.mage.uid), scope.sheet.rule(key)
    tx.ledger.stats.settle_maximum(mage, key)
    label, before = f"{fields.label(key, rule)} max", mage.maxima[key]
    if not text and isinstance(rule.default, str):
        _assign(scope, key, rule, "")
        return f"{label} set to its default"
    wanted = whole_number(text or str(scope.default(rule)), label)
    if sign:
        wanted = before + sign * wanted
    _store_maximum(scope, key, rule, wanted)
    tx.ledger.stats.shift(mage, key, max(0, wanted - before))
    return f"{label} set to {wanted}"


def _store_maximum(scope: Scope, key: str, rule: Stat, maximum: int) -> None:
    """The maximum then stops following other stats."""
    mage = scope.mage
    low, high = fields.bounds(rule, scope)
    if not max(0, low) <= maximum <= high:
        allowed = f"from {max(0, low):,} to {high:,}"
        raise Refused(f"The maximum of {rule.label or key} cannot be {maximum}: it must be {allowed}.")
    mage.maxima[key] = maximum
    mage.following = [pool for pool in mage.following if pool != key]


def _assign(scope: Scope, key: str, rule: Stat, text: str, by_a_seat: bool = False) -> None:
    mage = scope.mage
    if rule.pool and text:
        set_pool(scope, key, rule, text, by_a_seat)
    elif rule.pool and isinstance(rule.default, str):
        mage.following = list(dict.fromkeys([*mage.following, key]))
    elif rule.pool:
        raise Refused(f"{key} needs a value, such as {key}=12 or {key}=12/30.")
    elif text:
        value = fields.parse_value(key, rule, text)
        fields.check_value(key, rule, value, scope)
        mage.stats[key] = value
    elif key in mage.counters:
        mage.stats[key] = 0
    else:
        mage.stats.pop(key, None)


def set_pool(scope: Scope, key: str, rule: Stat, text: str, by_a_seat: bool = False) -> None:
    """Sets what is in a pool; given as `12/30`, its maximum too, which then stops following other stats."""
    mage, sheet, name = scope.mage, scope.sheet, rule.label or key
    current, slash, most = text.partition("/")
    low, _ = fields.bounds(rule, scope)
    if slash:
        _store_maximum(scope, key, rule, whole_number(most, name))
    value = whole_number(current, name)
    if value > sheet.maximum(key):
        advice = f"To raise both, give it as {value}/{max(value, int(sheet.base(key)))}."
        if by_a_seat:
            advice = "Only the GM can raise that."
        raise Refused(f"{name} cannot be {value}: its maximum is {sheet.maximum(key)}. {advice}")
    if value < low:
        raise Refused(f"{name} cannot be {value}: it must be {low:,} or more.")
    mage.stats[key] = value
    mage.unsure.pop(key, None)
