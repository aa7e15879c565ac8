"""Applying an action within a transaction, and writing it into the journal as one step."""

from typing import Any

import msgspec

from tracker.actions.action import Action
from tracker.actions.campaigns.session import timestamp
from tracker.actions.prompts import NeedsAnswer, NeedsRoll
from tracker.actions.transaction import Transaction
from tracker.engine.journal.events import Headline
from tracker.engine.play import reactions, running
from tracker.engine.play.inputs import InputNeeded, RollRequest
from tracker.store import changes
from tracker.store.records import FORMAT, Entry, Played


def applied(tx: Transaction, action: Action) -> Headline:
    """Applies the action, and returns its headline. If it lacks a roll or an answer, it raises `Needs`."""
    try:
        title = action.apply(tx)
        reactions.react_to_changes(tx.ledger)
        running.release_the_barred(tx.ledger)
    except InputNeeded as needed:
        dice, lines = tx.inputs.dice_so_far, tx.lines(tx.ledger.journal.events)
        if isinstance(needed.request, RollRequest):
            roller = tx.state.mages.get(needed.request.mage)
            whose = roller.name if roller and not (tx.for_players and needed.request.secret) else ""
            raise NeedsRoll(needed.request, dice, lines, whose) from None
        raise NeedsAnswer(needed.request, dice, lines) from None
    tx.inputs.check_all_used(tx.is_wizard)
    return title


def write_step(tx: Transaction, action: Action, title: Headline, before: dict[str, Any], author: str) -> Entry:
    """Adds the action that has just been applied to the journal. `before` is the plain state that it began from."""
    save = tx.save
    seated = tx.state.mages.get(tx.seat)
    entry = Entry(
        format=FORMAT,
        kind=action.journal_kind,
        at=timestamp(),
        title=title,
        events=tx.ledger.journal.events,
        changes=changes.between(before, changes.plain(save.campaign)),
        played=record_of(tx, action.as_played(tx)),
        previous=save.meta.head,
        retracts=tx.retracts,
        retold=tx.retold,
        supplied=tx.supplied,
        replayed=tx.replayed,
        outcome=tx.outcome,
        victims=tx.victims,
        author=author,
        seat=seated.name if seated else "",
    )
    save.meta.head = save.journal.append(entry)
    save.meta.redo = 0
    return entry


def write_aside(tx: Transaction, action: Action, title: Headline, author: str) -> Entry:
    """Adds an action that changed nothing. It stands beside the steps, so undo, redo and a retraction never meet it."""
    entry = Entry(
        format=FORMAT,
        kind=action.journal_kind,
        at=timestamp(),
        title=title,
        events=tx.ledger.journal.events,
        played=record_of(tx, action),
        author=author,
        seat=tx.seated.name,
    )
    tx.save.journal.append(entry)
    return entry


def record_of(tx: Transaction, action: Action) -> Played:
    return Played(
        action=action.command,
        parameters=msgspec.to_builtins(action),
        for_players=tx.for_players,
        seat=tx.seat,
        resumed=tx.ledger.resumed,
        rolls=tx.inputs.rolls,
        own_rolls=tx.inputs.own_rolls,
        answers=tx.inputs.answers,
        uids=tx.ledger.uids.given,
        people=tx.ledger.journal.mentions,
        rulesets={ruleset: tx.save.rulesets.digest(ruleset) for ruleset in tx.rules_read},
    )
