"""Trying the rows of a ruleset's tables."""

from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from tracker.actions.perform import perform
from tracker.actions.prompts import Given, Needs, Waits
from tracker.actions.rulesets import trial
from tracker.actions.rulesets.ruleset_files import RulesetView
from tracker.actions.rulesets.scratch import ScratchSession
from tracker.actions.rulesets.trial import TryRow
from tracker.tui.dialogs.form import Typed
from tracker.tui.dialogs.prompts import Prompts, attempt
from tracker.tui.dialogs.workshop import TrialResult
from tracker.tui.flows.asking import ask, fill, options_of, pick
from tracker.tui.flows.casting import numbers_in
from tracker.tui.main_screen import MainScreen
from tracker.tui.widgets.finder import Option
from tracker.views.records import MageView, Report

_NOTHING_GIVEN = Given(answer_once=True)


async def try_rows(screen: MainScreen, ruleset: RulesetView) -> None:
    """One row after another, until the user leaves the list."""
    tables = [Option(key, name, words=key) for key, name in ruleset.tables.items()]
    table = tables[0].value if len(tables) == 1 else await pick(screen, "Which table?", tables)
    if table is None:
        return
    session = ScratchSession(screen.home, screen.opened, screen.rng)
    mage = _selected_if_playing(screen, ruleset.id)
    action = TryRow(ruleset=ruleset.id, mage=mage.uid if mage else "", asks=True)
    rows = [row._replace(words=numbers_in(row.label)) for row in options_of(trial.rows(session, ruleset.id, table))]
    title = f"{ruleset.tables[table]}: try which row on {mage.name if mage else 'a new mage'}?"
    while (row := await pick(screen, title, rows, start=action.row)) is not None:
        action = await _try(screen, session, replace(action, row=str(row)), mage.name if mage else trial.NEW_MAGE)


def _selected_if_playing(screen: MainScreen, ruleset: str) -> MageView | None:
    mage = screen.mage if screen.selected_uid else None
    return mage if mage and mage.ruleset == ruleset and not mage.closed else None


async def _try(screen: MainScreen, session: ScratchSession, action: TryRow, who: str) -> TryRow:
    """Shows one row for as long as the user rolls it again. Returns the trial with the fields that it last had."""
    has_fields = bool(trial.form(session, action, {}))
    while True:
        result = attempt(session, action, _NOTHING_GIVEN)
        assert not isinstance(result, Waits), "only a seat's step waits"
        if not isinstance(result, Report):
            answered = await ask(screen, Prompts(session, action.title, action, _NOTHING_GIVEN, result, who))
            if not isinstance(answered, Report):
                return action
            result = answered
        wish = await ask(screen, TrialResult(result, has_fields))
        if wish is None:
            return action
        if wish == "again":
            action = await _with_other_fields(screen, session, action) or action


async def _with_other_fields(screen: MainScreen, session: ScratchSession, action: TryRow) -> TryRow | None:
    def submit(typed: Typed) -> TryRow:
        changed = replace(action, fields={key: text for key, text in typed.items() if text.strip()})
        with suppress(Needs):
            perform(session, changed, _NOTHING_GIVEN)  # so that the form stays open if a value is refused
        return changed

    form = partial(trial.form, session, action)
    return await fill(screen, "The spell to try it with", form(action.fields), submit, form)
