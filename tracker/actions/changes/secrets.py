"""Hiding and revealing."""

from tracker.actions.action import Action
from tracker.actions.targets import EntryRef, MageRef, OptionalEffectRef
from tracker.actions.transaction import Transaction
from tracker.base.errors import Refused
from tracker.base.text import fold
from tracker.engine import secrecy
from tracker.engine.journal import wording
from tracker.engine.journal.events import GM_ONLY, Headline, Notice
from tracker.engine.play import survey
from tracker.engine.state import Effect, Mage
from tracker.engine.stats import fields
from tracker.rules.outline import Changes
from tracker.views.reader import Ref


def warn_of_what_shows(tx: Transaction, mage: Mage, effect: Effect) -> None:
    """Tells the GM if a secret effect moves a pool or a base value, which the players see as they are."""
    if tx.is_wizard or not secrecy.is_secret(tx.state, effect.key):
        return
    rules, stats = tx.rules(mage.ruleset), tx.ledger.scopes.of(mage).sheet.rules
    keys = [key for key in (*effect.rule.stats, *effect.rule.halves) if key in stats and stats[key].pool]
    for program in effect.rule.hooks.values():
        keys += [use.stat for use in survey.all_uses(rules, program) if isinstance(use, Changes) and use.stat in stats]
    if keys:
        labels = " and ".join(fields.label(key, stats[key]) for key in dict.fromkeys(keys))
        notice = Notice(about="cannot be hidden", subject=wording.effect_name(effect), detail=labels, causes=[GM_ONLY])
        tx.ledger.journal.record(notice, mage)


def warn_of_what_has_landed(tx: Transaction) -> None:
    """As `warn_of_what_shows`, for each effect that this step has started."""
    for arrival in tx.ledger.arrivals:
        if isinstance(arrival, tuple):
            warn_of_what_shows(tx, *arrival)


def _flip(tx: Transaction, what: str, keys: list[str], is_secret: bool, hide: bool) -> Headline:
    """Hides or reveals `what`, whose secrets have these `keys`."""
    tx.require_secrets()
    if hide and is_secret:
        raise Refused(f"{what} is hidden already.")
    if not (hide or is_secret):
        raise Refused(f"{what} is no secret.")
    tx.state.secrets |= dict.fromkeys(keys, hide)
    if hide:
        return Headline(text=f"Hidden from the players: {what}", causes=[GM_ONLY])
    return Headline(text=f"Revealed: {what}", causes=keys)


def _flip_mage_or_effect(tx: Transaction, mage_ref: Ref, effect_ref: Ref | None, hide: bool) -> Headline:
    mage = tx.mage(mage_ref)
    if effect_ref is None:
        headline = _flip(tx, mage.name, [mage.key], tx.marked_secret(mage.key), hide)
        if hide:
            _forget_name(tx, mage)
        return tx.stamped(headline, mage)
    effect = tx.effect(mage, effect_ref)
    keys = [effect.key] if hide else [effect.key, effect.size_key]
    name = wording.effect_name(tx.visible_mage(mage.uid).effects[effect.uid])
    headline = _flip(tx, f"{mage.name}'s {name}", keys, tx.marked_secret(*keys), hide)
    warn_of_what_shows(tx, mage, effect)
    return tx.stamped(headline, mage, about=effect)


def _forget_name(tx: Transaction, mage: Mage) -> None:
    """Last answers are offered again in any view."""
    for key, answer in tx.state.last_answers.items():
        tx.state.last_answers[key] = ", ".join(name for name in answer.split(", ") if fold(name) != fold(mage.name))


def _flip_entry(tx: Transaction, ref: Ref, hide: bool) -> Headline:
    entry = tx.entry(ref)
    is_secret = secrecy.is_secret_entry(tx.state, entry)
    if hide and tx.state.solo:
        entry.open_in_solo = False
    return tx.stamped(_flip(tx, wording.entry_name(entry), [entry.key], is_secret, hide), about=entry)


class Hide(Action, frozen=True, kw_only=True):
    """Hide a mage, or one of their effects, from the players."""

    command = "hide"
    example = "hide Ila blindness"
    title = "Hide this mage"
    kind = "secret"

    mage: MageRef
    effect: OptionalEffectRef = None

    def apply(self, tx: Transaction) -> Headline:
        return _flip_mage_or_effect(tx, self.mage, self.effect, hide=True)


class Reveal(Action, frozen=True, kw_only=True):
    """Reveal a mage or an effect, and their part of the journal."""

    command = "reveal"
    example = "reveal Ila senility"
    title = "Reveal this mage"
    kind = "secret"

    mage: MageRef
    effect: OptionalEffectRef = None

    def apply(self, tx: Transaction) -> Headline:
        return _flip_mage_or_effect(tx, self.mage, self.effect, hide=False)


class HideEntry(Action, frozen=True, kw_only=True):
    """Hide an entry from the players."""

    command = "world hide"
    example = "world hide defiled-land"
    title = "Hide a world entry"
    kind = "secret"

    entry: EntryRef

    def apply(self, tx: Transaction) -> Headline:
        return _flip_entry(tx, self.entry, hide=True)


class RevealEntry(Action, frozen=True, kw_only=True):
    """Reveal an entry, and its part of the journal."""

    command = "world reveal"
    example = "world reveal monster"
    title = "Reveal a world entry"
    kind = "secret"

    entry: EntryRef

    def apply(self, tx: Transaction) -> Headline:
        return _flip_entry(tx, self.entry, hide=False)
