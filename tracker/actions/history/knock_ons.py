"""What a retraction or a correction does to the rolls of the steps that it plays again."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from tracker.actions.history.kept_input import KeptInput
from tracker.actions.history.later_steps import LaterStep, Replayed
from tracker.actions.history.past import standing_entries
from tracker.actions.transaction import Transaction
from tracker.engine.journal.events import GM_ONLY, Answered, AnyEvent, Differs, Rolled, Said
from tracker.store.records import Supplied


def of_step(step: LaterStep, play: Replayed) -> Iterator[str]:
    """Each roll or answer that is dropped, and what the rules now say of a roll that has turned out otherwise."""
    title, inputs = f'"{play.title.text}"', play.tx.inputs
    if isinstance(inputs, KeptInput):
        for event in inputs.dropped:
            if isinstance(event, Rolled):
                yield f"In {title}, {_named(event)} is no longer needed, so that roll is dropped."
            else:
                yield f'{title} no longer asks "{event.text}", so the answer is dropped.'
    if not inputs.rolls:
        return
    events = play.tx.ledger.journal.events
    rollers = {event.mage for event in events if isinstance(event, Rolled)}
    said_before = set(map(_gist, _said(step.events)))
    for said in _said(events):
        if said.mage in rollers and _gist(said) not in said_before:
            yield f"{title} now goes otherwise for {said.who}. {said.text}"


def of_supply(play: Replayed, supplied: Supplied) -> Iterator[AnyEvent]:
    """Each new roll and answer of a later step, for the GM alone."""
    for event in supplied.events:
        text = ""
        if isinstance(event, Rolled):
            total = "an unknown number" if event.total is None else event.total
            text = f"{_named(event)} is now needed: {event.dice} gives {total}."
        elif isinstance(event, Answered):
            text = f'"{event.text}" is now asked. The answer is {event.answer or "left empty"}.'
        yield Differs(text=f'In "{play.title.text}", {text}', causes=[GM_ONLY])


def as_events(tx: Transaction, texts: list[str], since: int) -> list[AnyEvent]:
    """For the GM alone, and without those that a revision after the entry `since` has told already."""
    if not texts:
        return []
    untold = Counter(texts)
    for number, entry in standing_entries(tx.save):
        if number < since:
            break
        if entry.revises:
            untold -= Counter(event.text for event in entry.events if isinstance(event, Differs))
    return [Differs(text=text, time=tx.state.now, causes=[GM_ONLY]) for text in untold.elements()]


def _named(roll: Rolled) -> str:
    """Without the details, such as the number to beat."""
    whose = f"{roll.who}'s" if roll.who else "the"
    purpose = re.split(r"[,:(]", roll.why)[0].strip().removeprefix("for ")
    return f"{whose} roll for {purpose}"


def _said(events: Sequence[AnyEvent]) -> list[Said]:
    return [event for event in events if isinstance(event, Said) and event.text and not event.is_spell_text]


def _gist(said: Said) -> tuple[int, str]:
    return said.mage, re.sub(r"\d+", "", said.text)
