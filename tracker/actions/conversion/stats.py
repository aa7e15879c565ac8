"""A mage's stats, pools, counters and counts of rest in another ruleset."""

from tracker.actions.conversion.move import Move, breaks_new_bounds
from tracker.engine.expressions.scope import Scope
from tracker.engine.stats import fields
from tracker.engine.stats.modifiers import Modifiers
from tracker.engine.stats.sheet import fits
from tracker.engine.stats.shown import is_idle


def carry(move: Move) -> None:
    mage, old_rules, new_rules = move.mage, move.before.sheet.rules, move.new.stats
    mage.counters = {key: label for key, label in mage.counters.items() if key not in new_rules}
    mage.stats = {key: mage.stats[key] for key in mage.counters}
    mage.maxima = {}
    mage.following = []
    kept = [key for key in new_rules if key in old_rules and _copy(move, key)]
    # A bound may read any other stat, so every value is in place before one is held to it.
    kept = [key for key in kept if not _drop_if_out_of_bounds(move, key)]
    for key in new_rules:
        if key not in kept:
            _start_at_default(move, key)
    for key in mage.following:
        mage.stats[key], mage.maxima[key] = move.after.sheet.value(key), int(move.after.sheet.base(key))
    for key in mage.maxima:
        _fit_pool(move, key)
    mage.stats = {key: mage.stats[key] for key in (*new_rules, *mage.counters) if key in mage.stats}
    mage.unentered = {key: mark for key, mark in mage.unentered.items() if key in kept}
    _carry_rest(move, kept)
    _tell_of_dropped(move, kept)
    _tell_of_kept(move, kept)
    _tell_of_new(move)


def _follows_default(move: Move, key: str) -> bool:
    """Whether the old ruleset works the stat out, or the pool's maximum, because nobody has set it."""
    was = move.was
    return move.before.sheet.rule(key).has_formula and (key in was.following or key not in was.stats)


def _old_base(move: Move, key: str) -> int | str:
    """What was saved counts, even if an edit of the old ruleset has put it out of use."""
    sheet = move.before.sheet
    if sheet.rule(key).pool:
        return sheet.base(key)
    return move.was.stats.get(key, sheet.base(key))


def _copy(move: Move, key: str) -> bool:
    """Gives the stat its old value, and returns whether that suits it."""
    mage, sheet = move.mage, move.before.sheet
    old, new = sheet.rule(key), move.new.stats[key]
    base = _old_base(move, key)
    current = sheet.value(key) if old.pool else base
    goes_on_following = _follows_default(move, key) and new.has_formula
    if new.pool:
        if not isinstance(base, int) or base < 0 or not (goes_on_following or fits(new, base)):
            return False
        mage.stats[key], mage.maxima[key] = current, base
        if goes_on_following:
            mage.following.append(key)
        return True
    if goes_on_following and not old.pool:
        return True
    # Points above a pool's own maximum come from an effect, which will go on adding them.
    value = min(int(current), int(base)) if old.pool else base
    if fits(new, value):
        mage.stats[key] = value
    return key in mage.stats


def _drop_if_out_of_bounds(move: Move, key: str) -> bool:
    mage = move.mage
    if key in mage.following or key not in mage.stats:
        return False
    value = mage.maxima.get(key, mage.stats[key])
    if not breaks_new_bounds(move.old.stats.get(key), move.new.stats[key], value, move.after):
        return False
    del mage.stats[key]
    mage.maxima.pop(key, None)
    return True


def _start_at_default(move: Move, key: str) -> None:
    mage, rule = move.mage, move.new.stats[key]
    if rule.pool:
        mage.stats[key] = mage.maxima[key] = int(move.after.sheet.base(key))
        if rule.has_formula:
            mage.following.append(key)
    elif not rule.has_formula:
        mage.stats[key] = move.after.default(rule)


def _fit_pool(move: Move, key: str) -> None:
    """Points are not cut to a maximum that only a secret lowers, since the players would see them go."""
    mage, scopes = move.mage, move.tx.ledger.scopes
    scope = scopes.of(mage)
    most = max(scope.sheet.maximum(key), scopes.as_seen(scope).sheet.maximum(key))
    least, _ = fields.bounds(move.new.stats[key], move.after)
    mage.stats[key] = max(least, min(int(mage.stats[key]), most))


def _carry_rest(move: Move, kept: list[str]) -> None:
    move.mage.rested_since = {}
    for key, rule in move.new.stats.items():
        was_resting = key in kept and move.before.sheet.rule(key).rest
        if rule.rest and was_resting:
            move.mage.rested_since[key] = move.was.rested_since.get(key, 0)
        elif rule.rest:
            move.mage.rested_since[key] = move.tx.state.now
        elif was_resting:
            move.tell(f"{fields.label(key, rule)} no longer recovers with rest, so its count of rest is dropped.")


def _old_figure(move: Move, key: str) -> str:
    """Such as "MA 18" or "SP 12/30". What is in a pool is told as the players know it."""
    rule, base = move.before.sheet.rule(key), _old_base(move, key)
    if not rule.pool:
        return f"{fields.label(key, rule)} {base}".strip()
    scopes = move.tx.ledger.scopes
    current = _held(move, key, scopes.as_seen(scopes.of(move.mage)))
    return f"{fields.label(key, rule)} {'?' if current is None else current}/{base}"


def _worth_telling(scope: Scope, keys: list[str]) -> list[str]:
    """Effects are left out of the choice, since one may be secret."""
    plain = scope.with_modifiers(Modifiers())
    return [key for key in keys if not is_idle(plain, key)]


def _tell_of_dropped(move: Move, kept: list[str]) -> None:
    old_rules, name = move.before.sheet.rules, move.new.name
    dropped = [key for key in old_rules if key not in kept and key not in move.mage.counters]
    lacking = [_old_figure(move, key) for key in _worth_telling(move.before, dropped) if key not in move.new.stats]
    if lacking:
        move.tell(f"Dropped, since {name} has no such stat: {', '.join(lacking)}.")
    unfit = [_old_figure(move, key) for key in dropped if key in move.new.stats]
    if unfit:
        move.tell(f"Back at the default, since {name} does not allow the value: {', '.join(unfit)}.")
    scopes = move.tx.ledger.scopes
    true = scopes.of(move.mage)
    for key in (key for key in dropped if old_rules[key].pool):
        held = _held(move, key, true)
        if held != _held(move, key, scopes.as_seen(true)):
            move.tell(f"In truth, {fields.label(key, old_rules[key])} held {held}.", scopes.secrets_of(move.mage))


def _held(move: Move, key: str, under: Scope) -> int | str | None:
    """What was in the old pool, under the effects that this scope counts."""
    return move.before.with_modifiers(under.modifiers).sheet.reading(key).value


def _tell_of_kept(move: Move, kept: list[str]) -> None:
    for key in kept:
        old, new = move.before.sheet.rule(key), move.new.stats[key]
        label = fields.label(key, new)
        if key in move.was.counters:
            move.tell(f"The counter {move.was.counters[key]} is now the stat {label}.")
        elif old.pool and not new.pool:
            move.tell(f"{label} is no longer a pool, so its maximum of {_old_base(move, key)} is dropped.")
        elif new.pool and not old.pool:
            move.tell(f"{label} is now a pool, and starts full.")
        elif _follows_default(move, key) and not new.has_formula:
            move.tell(f"{label} stays at {_old_base(move, key)}, and no longer follows other values.")


def _tell_of_new(move: Move) -> None:
    new = [key for key in move.new.stats if key not in move.before.sheet.rules]
    added = {key: move.new.stats[key] for key in _worth_telling(move.after, new)}
    figures = [f"{fields.label(key, rule)} {move.after.sheet.base(key)}".strip() for key, rule in added.items()]
    if figures:
        move.tell(f"New, at the default: {', '.join(figures)}.")
