"""Mages, their points and their spells."""

from tracker.actions import forms, mages, overview, rulesets
from tracker.actions.views import FieldView, Report
from tracker.base.errors import Refused
from tracker.tui.desk import Desk
from tracker.tui.dialogs.form import Typed
from tracker.tui.dialogs.picker import Option, Picker
from tracker.tui.flows.asking import YES, ask, confirm, fill, given, pick, switch

_NAME = "--name"


async def pick_ruleset(desk: Desk, title: str) -> str | None:
    """The cursor starts on the ruleset of the selected mage, and the campaign's own come first."""
    used = [mage.ruleset for mage in desk.view.mages] if desk.view else []
    views = sorted(rulesets.available(desk.home), key=lambda each: each.id not in used)
    options = [
        Option(each.id, each.name, "Broken. See: miscast ruleset check" if each.problem else each.about)
        for each in views
    ]
    cursor = next((n for n, each in enumerate(views) if used and each.id == desk.mage.ruleset), 0)
    return await ask(desk, Picker(title, options, search=True, cursor=cursor))


async def add(desk: Desk) -> None:
    if (ruleset := await pick_ruleset(desk, "A new mage: which ruleset?")) is None:
        return
    look = desk.session.look()
    fields = [
        FieldView(_NAME, "Name", help="Fields left empty take the value shown. A pool may be 30, or 12/30."),
        *forms.new_mage_form(look, ruleset, {}),
    ]
    fields += [switch("--hidden", "Hidden", "Players see nothing of a hidden mage.")] * (not desk.campaign.player_view)

    def submit(typed: Typed) -> Report:
        return mages.add(desk.session, typed[_NAME], ruleset, given(typed), typed.get("--hidden") == YES)

    if report := await fill(
        desk, "A new mage", fields, submit, lambda typed: forms.new_mage_form(look, ruleset, typed)
    ):
        desk.reload(select=report.who)
        desk.say(f"Press s to give {report.who} spells, c to cast, or g for a curse that is already running.")


async def edit(desk: Desk) -> None:
    name = desk.mage.name
    stats = forms.mage_form(desk.session.look(), name)

    def submit(typed: Typed) -> Report:
        # Only what was edited is sent, so that another login's change to the rest stands.
        changed = {field.key: typed[field.key] for field in stats if typed[field.key] != field.value}
        return mages.set_stats(desk.session, name, changed, typed[_NAME])

    await fill(
        desk,
        f"Edit {name}",
        [FieldView(_NAME, "Name", name, help="The numbers are base values, before any effect."), *stats],
        submit,
    )


def _move(desk: Desk, sign: str) -> None:
    if (stat := desk.gauged_stat) is None:
        raise Refused(f"{desk.mage.name} has no points to spend. Press e to edit the sheet.")
    mages.set_stats(desk.session, desk.mage.name, {stat.key + sign: desk.amount or "1"})


async def spend(desk: Desk) -> None:
    _move(desk, "-")


async def restore(desk: Desk) -> None:
    _move(desk, "+")


async def remove(desk: Desk) -> None:
    name = desk.mage.name
    if await confirm(
        desk, f"Remove {name}?", "Undo brings a removed mage back. Retiring keeps them in the record.", "Remove", "Keep"
    ):
        mages.remove(desk.session, name)


async def retire(desk: Desk) -> None:
    mages.retire(desk.session, desk.mage.name)


async def unretire(desk: Desk) -> None:
    everyone = overview.overview(desk.session.look(), everything=True).mages
    if not (retired := [Option(mage.name, mage.name, mage.ruleset_name) for mage in everyone if mage.retired]):
        raise Refused("No mage is retired.")
    if name := await pick(desk, "Who comes back?", retired):
        mages.retire(desk.session, name, False)
        desk.reload(select=name)


async def spells(desk: Desk) -> None:
    mage = desk.mage
    listed = [Option(each.name, each.name, each.barred or each.summary) for each in mage.spells]
    choices = [Option("", "Add a spell…", key="a"), *listed]
    name = await pick(desk, f"{mage.name}'s spells", choices) if listed else ""
    if name is None:
        return
    forgotten = any(each.forgotten for each in mage.spells if each.name == name)
    options = [
        Option("edit", "Relearn or edit" if forgotten else "Edit or rename", key="e"),
        *[Option("forget", "Mark as forgotten", key="f")] * (not forgotten),
        Option("remove", "Remove from the list", key="d"),
    ]
    match await pick(desk, name, options) if name else "edit":
        case "edit":
            await _edit_spell(desk, mage.name, name)
        case "forget":
            mages.forget(desk.session, mage.name, name)
        case "remove":
            mages.unlearn(desk.session, mage.name, name)


async def _edit_spell(desk: Desk, mage: str, name: str) -> None:
    look = desk.session.look()
    fields = forms.spell_form(look, mage, name, {})

    def submit(typed: Typed) -> Report:
        changed = {field.key: typed[field.key] for field in fields if typed[field.key] != field.value}
        return mages.learn(desk.session, mage, name or typed[_NAME], changed, typed[_NAME])

    title = f"{mage}: {name or 'a new spell'}"
    await fill(
        desk,
        title,
        [FieldView(_NAME, "Name", name), *fields],
        submit,
        lambda typed: forms.spell_form(look, mage, name, typed),
    )
