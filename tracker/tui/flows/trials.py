"""Trying the rows of a ruleset's tables."""

from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from tracker.actions.campaigns.viewer import Viewer
from tracker.actions.perform import perform
from tracker.actions.prompts import Given, Needs, Waits
from tracker.actions.rulesets import trial
from tracker.actions.rulesets.ruleset_files import RulesetView
from tracker.actions.rulesets.scratch import scratch_viewer
from tracker.actions.rulesets.trial import TryRow
from tracker.tui.dialogs.form import Form, Typed
from tracker.tui.dialogs.prompts import Prompts, attempt
from tracker.tui.dialogs.workshop import TrialResult
from tracker.tui.flows.asking import ask, pick, pick_if_several
from tracker.tui.flows.casting import row_options
from tracker.tui.widgets.finder import Option
from tracker.tui.window import Window
from tracker.views.records import Report

_NOTHING_GIVEN = Given(answer_once=True)


async def try_rows(window: Window, ruleset: RulesetView) -> None:
    """One row after another, until the user leaves the list."""
    tables = [Option(key, name, words=key) for key, name in ruleset.tables.items()]
    table = await pick_if_several(window, "Which table?", tables)
    if table is None:
        return
    scratch = scratch_viewer(window.opened or window.home, window.rng)
    action = TryRow(ruleset=ruleset.id, mage="", asks=True)
    who = trial.NEW_MAGE
    title = f"{ruleset.tables[table]}: try which row on a new mage?"
    if window.selected_ruleset == ruleset.id and not window.mage.closed:
        action = replace(action, mage=window.mage.uid)
        who = window.mage.name
        title = f"{ruleset.tables[table]}: try which row on {who}?"
    rows = row_options(trial.rows(scratch, ruleset.id, table))
    while True:
        row = await pick(window, title, rows, start=action.row)
        if row is None:
            return
        action = await _try(window, scratch, replace(action, row=str(row)), who)


async def _try(window: Window, scratch: Viewer, action: TryRow, who: str) -> TryRow:
    """Shows one row for as long as the user rolls it again. Returns the trial with the fields that it last had."""
    has_fields = bool(trial.form(scratch, action, {}))
    while True:
        result = attempt(scratch, action, _NOTHING_GIVEN)
        assert not isinstance(result, Waits), "only a seat's step waits"
        if not isinstance(result, Report):
            answered = await ask(window, Prompts(scratch, action.title, action, _NOTHING_GIVEN, result, who))
            if not isinstance(answered, Report):
                return action
            result = answered
        wish = await ask(window, TrialResult(result, has_fields))
        if wish is None:
            return action
        if wish == "again":
            action = await _with_other_fields(window, scratch, action) or action


async def _with_other_fields(window: Window, scratch: Viewer, action: TryRow) -> TryRow | None:
    def submit(typed: Typed) -> TryRow:
        changed = replace(action, fields={key: text for key, text in typed.items() if text.strip()})
        with suppress(Needs):
            perform(scratch, changed, _NOTHING_GIVEN)  # so that the form stays open if a value is refused
        return changed

    form = partial(trial.form, scratch, action)
    return await ask(window, Form("The spell to try it with", form(action.fields), submit, form))
