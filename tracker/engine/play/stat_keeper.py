"""Moves stats, and records each change: as it is, and as it seems to the players."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from msgspec.structs import replace

from tracker.base import limits
from tracker.dice.unknown import NotTold
from tracker.engine.expressions import loosely
from tracker.engine.expressions.scope import Scope
from tracker.engine.journal.events import StatChanged
from tracker.engine.journal.recorder import Recorder
from tracker.engine.play.scopes import Readings, Scopes
from tracker.engine.state import Mage, Unentered
from tracker.engine.stats import fields
from tracker.engine.stats.followers import followed_by, followers_of_costs
from tracker.engine.stats.modifiers import Modifiers

_PLAIN_DICE = re.compile(r"(\d+)d(\d+)")


class StatKeeper:
    """`moved` gathers the uid of each mage whose stats or effects may have changed, for the clock to look at.

    `changed` has the uid and the key of each stat that has moved, and whose `on_change` has yet to run.
    """

    def __init__(self, scopes: Scopes, journal: Recorder, quiet: bool) -> None:
        self._scopes = scopes
        self._journal = journal
        self._quiet = quiet
        self._watched: set[int] = set()
        self._tallies: dict[int, dict[str, int]] = {}
        self._overflows: dict[tuple[int, str], int] = {}
        self.moved: set[int] = set()
        self.changed: set[tuple[int, str]] = set()

    @contextmanager
    def watching(self, mage: Mage) -> Iterator[None]:
        """Records each of the mage's stats that has changed by the end."""
        self.moved.add(mage.uid)
        if self._quiet or mage.uid in self._watched:
            yield
            return
        secrets, clouds = self._scopes.secrets_of(mage), self._scopes.clouds_of(mage)
        before = self._scopes.readings(mage)
        self._watched.add(mage.uid)
        try:
            yield
        finally:
            self._watched.remove(mage.uid)
        for change in changes_between(self._scopes.of(mage), before, self._scopes.readings(mage)):
            if change.seemed:
                behind = self._scopes.secrets_behind(mage, [change.stat], clouds, self._scopes.clouds_of(mage))
                change.clouded_by = behind or sorted({*secrets, *self._scopes.secrets_of(mage)})
            self._journal.record(change, mage)
            if change.before != change.after:
                self._note_change(mage, change.stat)

    def _note_change(self, mage: Mage, key: str) -> None:
        stat = self._scopes.rulebook(mage.ruleset).stats.get(key)
        if stat and stat.on_change:
            self.changed.add((mage.uid, key))

    @contextmanager
    def tallying(self, mage: Mage, tally: dict[str, int]) -> Iterator[None]:
        """Sums the mage's changes into the tally, where a record of each would be too many."""
        self._tallies[mage.uid] = tally
        try:
            yield
        finally:
            del self._tallies[mage.uid]

    @contextmanager
    def giving_back(self, mage: Mage, halved: Sequence[str]) -> Iterator[None]:
        """For the end of an effect that halved these stats.

        Points that it gives back, and that do not fit in a pool which is still halved, are owed for later.
        """
        pools = [key for key in set(halved) if (mage.uid, key) not in self._overflows]
        self._overflows |= {(mage.uid, key): 0 for key in pools}
        yield
        for key in pools:
            if key in mage.owed:
                self.shift(mage, key, mage.owed[key])
            overflow = self._overflows.pop((mage.uid, key))
            mage.owed = {pool: points for pool, points in mage.owed.items() if pool != key}
            if overflow and key in self._scopes.of(mage).modifiers.halvings:
                mage.owed[key] = overflow

    @contextmanager
    def narrowing(self, mage: Mage) -> Iterator[None]:
        """For news of an effect. Had its maximum been known all along, a pool would be no further below it."""
        sheet = self._scopes.of(mage).sheet
        unknown = [key for key in mage.maxima if sheet.reading(key).maximum_range]
        lacking = {key: sheet.maximum(key) - int(sheet.value(key)) for key in unknown if key in mage.unsure}
        yield
        sheet = self._scopes.of(mage).sheet
        for key, points in lacking.items():
            maximum = sheet.reading(key).maximum
            if maximum is not None and key in mage.unsure:
                least, most = mage.unsure[key]
                mage.unsure[key] = max(least, min(maximum - points, int(sheet.value(key)))), most
        self.fit_pools(mage)

    def shift(self, mage: Mage, key: str, by: int = 0, to: int | None = None) -> None:
        """Moves a base value or a pool `by` an amount or `to` a value, within its ends, if the mage has the stat."""
        scope = self._scopes.of(mage)
        if key in mage.unentered:
            mark = mage.unentered[key]
            ends = (mark.least + by, mark.most + by) if to is None else (to, to)
            self._keep_unentered(mage, key, mark.dice, *ends)
        if key not in mage.maxima or not (mage.unsure or scope.modifiers.untold):
            self._shift(mage, key, by, to)
            return
        least, most = scope.sheet.points_after(key, by, to)
        if least == most and key not in mage.unsure:
            self._shift(mage, key, by, to)
        elif by or least == most or (least, most) != mage.unsure.get(key):
            with self.watching(mage):
                self._shift(mage, key, by, to)
                mage.unsure[key] = least, most
                if least == most:
                    del mage.unsure[key]

    def mark_unentered(self, mage: Mage, key: str, dice: str) -> None:
        """The stat should have moved by these signed dice; or, with none, by some amount."""
        sheet = self._scopes.of(mage).without_asking().sheet
        rule = sheet.rules.get(key)
        if self._quiet or rule is None or rule.text or rule.choices or rule.bookkeeping:
            return
        try:
            value = int(sheet.unmodified(key))
        except NotTold:
            return  # it is a range already
        mark = mage.unentered.get(key, Unentered(dice, value, value))
        least, most = _reach_of(dice)
        if key in mage.unentered:
            is_one_more = dice and mark.dice and " " not in mark.dice
            dice = f"{mark.dice} {dice}" if is_one_more else ""
        self._keep_unentered(mage, key, dice, mark.least + least, mark.most + most)

    def _keep_unentered(self, mage: Mage, key: str, dice: str, least: int, most: int) -> None:
        """The mark goes once the stat would be the same however the dice fell, as when sleep has filled a pool."""
        scope = self._scopes.of(mage).without_asking()
        rule = scope.sheet.rules.get(key)
        if rule is None:
            return
        low, high = -limits.NUMBER, limits.NUMBER
        with suppress(NotTold):
            low, high = fields.bounds(rule, scope)
            if rule.pool:
                high = scope.sheet.maximum(key)
        mark = Unentered(dice, max(low, min(least, high)), max(low, min(most, high)))
        before = mage.unentered.pop(key, None)
        if mark.least < mark.most:
            mage.unentered[key] = mark
        if mage.unentered.get(key) != before:
            self.moved.add(mage.uid)

    def _shift(self, mage: Mage, key: str, by: int, to: int | None) -> None:
        scope = self._scopes.of(mage)
        sheet = scope.sheet
        rule = sheet.rules.get(key)
        if rule is None:
            return
        if rule.pool:
            self.settle_maximum(mage, key)
        old = sheet.unmodified(key)
        if isinstance(old, str):
            return
        if rule.pool:
            low, high = scope.whole(rule.min), sheet.maximum(key)
        else:
            low, high = fields.bounds(rule, scope)
        if to is None:
            to = old + by
        new = max(low, min(to, high))
        if rule.pool and by > 0 and (mage.uid, key) in self._overflows:
            self._overflows[mage.uid, key] += old + by - new
        if new == old:
            return
        self.note_move(mage, key, new - old)
        if new < old:
            self._fix_followers(mage, key, new)
        tally = self._tallies.get(mage.uid)
        if tally is None or mage.uid in self._watched:
            with self.watching(mage):
                self._store(mage, key, new)
        else:
            self.moved.add(mage.uid)
            if not rule.bookkeeping:
                tally[key] = tally.get(key, 0) + new - old
            self._store(mage, key, new)

    def shift_by_rule(self, mage: Mage, key: str, by: int, to: int | None) -> None:
        """As `shift`, for a ruleset's step, which raises a stat no further than its `rises_to`."""
        scope = self._scopes.of(mage)
        rule = scope.sheet.rules.get(key)
        if rule and rule.rises_to is not None:
            present = scope.as_whole(scope.sheet.unmodified(key))
            if to is None:
                to = present + by
            to = min(to, max(present, scope.whole(rule.rises_to)))
        self.shift(mage, key, by, to)

    def choose(self, mage: Mage, key: str, choice: int | str) -> None:
        """Sets a stat that has choices. A mage who lacks the stat, or that choice, is left alone."""
        sheet = self._scopes.of(mage).sheet
        if key in sheet.rules and choice in sheet.rule(key).choices and choice != sheet.base(key):
            with self.watching(mage):
                self._store(mage, key, choice)

    def restart_rest_after_keeping(self, caster: Mage) -> None:
        """The count of rest starts now for each stat that does not recover while its mage keeps a spell running."""
        for key, stat in self._scopes.rulebook(caster.ruleset).stats.items():
            if stat.rest and stat.rest.unless_keeping:
                caster.rested_since[key] = self._scopes.campaign.now
                self.moved.add(caster.uid)

    def note_move(self, mage: Mage, key: str, by: int) -> None:
        """A stat that moves against its recovery starts its count of rest again."""
        scope = self._scopes.of(mage)
        rest = scope.sheet.rule(key).rest
        if not (rest and by):
            return
        recovery = loosely.whole(rest.by, scope.without_asking())
        most = recovery if isinstance(recovery, int) else recovery.bounds.greatest
        if (by > 0) != (most is None or most > 0):
            mage.rested_since[key] = scope.campaign.now

    def fit_pools(self, mage: Mage) -> None:
        """Brings each pool within its maximum."""
        for key in list(mage.maxima):
            self.shift(mage, key)

    def settle_maximum(self, mage: Mage, key: str) -> None:
        """Writes down a pool's maximum where that follows other stats, or where the ruleset has gained the pool."""
        if key in mage.maxima and key not in mage.following:
            return
        sheet = self._scopes.of(mage).sheet
        is_new = key not in mage.stats and key not in mage.maxima
        mage.stats[key], mage.maxima[key] = sheet.value(key), int(sheet.base(key))
        if is_new and isinstance(sheet.rule(key).default, str):
            mage.following.append(key)

    def _fix_followers(self, mage: Mage, spent: str, left: int) -> None:
        """Spending a stat must not drag along another whose default reads it, so that one now stops following."""
        campaign, rules = self._scopes.campaign, self._scopes.rulebook(mage.ruleset)
        for key in followers_of_costs(rules).get(spent, ()):
            is_pool = rules.stats[key].pool
            if is_pool:
                self.settle_maximum(mage, key)
            if key in mage.stats and key not in mage.following:
                continue
            afterwards = replace(mage, stats=mage.stats | {spent: left})
            present = Scope(campaign, rules, mage, Modifiers()).sheet.base(key)
            if present == Scope(campaign, rules, afterwards, Modifiers()).sheet.base(key):
                continue
            if is_pool:
                mage.following.remove(key)
            else:
                mage.stats[key] = present

    def _store(self, mage: Mage, key: str, value: int | str) -> None:
        mage.stats[key] = value
        self._note_change(mage, key)
        if mage.following and key not in mage.following:
            followed = followed_by(self._scopes.rulebook(mage.ruleset))
            for pool in mage.following:
                if key in followed.get(pool, ()):
                    self.shift(mage, pool)


def _reach_of(dice: str) -> tuple[int, int]:
    """The least and the most to allow for. No change at all is among them, since the stat is shown without it."""
    if not dice:
        return -2 * limits.NUMBER, 2 * limits.NUMBER
    most = 2 * limits.NUMBER
    plain = _PLAIN_DICE.fullmatch(dice[1:])
    if plain:
        most = int(plain[1]) * int(plain[2])
    if dice.startswith("-"):
        return -most, 0
    return 0, most


def changes_between(scope: Scope, before: Readings, after: Readings) -> Iterator[StatChanged]:
    """An event for each stat that has moved, or seems to have."""
    for key, rule in scope.sheet.rules.items():
        if key not in before.true:
            continue
        if before.true[key] == after.true[key] and before.seen[key] == after.seen[key]:
            continue
        change = StatChanged(stat=key, label=fields.label(key, rule), before=before.true[key], after=after.true[key])
        change.more_is_worse = rule.harm
        change.is_cost = key in scope.rules.casting.needs or key in scope.rules.spent_on_a_rest
        if before.seen[key] != change.before or after.seen[key] != change.after:
            change.seemed = before.seen[key], after.seen[key]
        yield change
