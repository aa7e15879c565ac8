"""Casting, and dice on their own."""

from random import Random

from msgspec.structs import replace
from rich.text import Text

from tracker.actions import campaigns, forms, history, rulesets
from tracker.actions.casts import Cast
from tracker.actions.views import FieldView, Report
from tracker.tui.desk import Desk
from tracker.tui.dialogs.cast_prompts import CastPrompts, attempt
from tracker.tui.dialogs.cast_result import CastResult
from tracker.tui.dialogs.cast_setup import PICK_A_ROW, CastSetup
from tracker.tui.dialogs.picker import Option
from tracker.tui.flows.asking import ask, fill, pick, read
from tracker.tui.layout import wrapped


async def cast(desk: Desk) -> None:
    earlier: Cast | None = None
    uid = desk.mage.uid
    while desk.campaign.mages and desk.mage.uid == uid:
        earlier = request = await ask(desk, CastSetup(desk.session, desk.mage, earlier))
        if request and request.row == PICK_A_ROW:
            rows = forms.row_choices(desk.session.look(), request.mage)
            row = await pick(desk, "Which row?", [Option(each, each, name) for each, name in rows.items()])
            if row is None:
                continue
            request = replace(request, row=row)
        if request is None or not await _resolve(desk, request):
            return


async def _resolve(desk: Desk, request: Cast) -> bool:
    """Plays the cast to its result. Returns whether the user wants the cast dialog again."""
    while True:
        result = attempt(desk.session, request)
        report = (
            result
            if isinstance(result, Report)
            else await ask(desk, CastPrompts(desk.session, request, result, desk.campaign.solo))
        )
        if not isinstance(report, Report):
            return report == "back"
        step = desk.session.last_step
        desk.reload()
        wish = await ask(desk, CastResult(report))
        if wish in ("benny", "undo"):
            history.undo(desk.session, only_step=step)
            desk.reload()
        if wish != "benny":
            return wish == "again"


async def dice(desk: Desk) -> None:
    typed = not desk.campaign.typed_dice
    campaigns.prefer_typed_dice(desk.session, typed)
    desk.say("The cast dialog now asks for each roll." if typed else "The app now rolls the dice.")


async def roll(desk: Desk) -> None:
    look, rng = (desk.session.look(), desk.session.rng) if desk.opened else (None, Random())
    tables = [
        f"{each.id}:{key}" if len(each.tables) > 1 else each.id
        for each in rulesets.available(desk.home)
        for key in each.tables
    ]
    fields = [
        FieldView(
            "dice",
            "Dice",
            help="Such as 2d6+3, 1d10 x 7, or 1d8! for a die that aces. Leave it empty to roll the table.",
        ),
        FieldView(
            "table",
            "Or a table",
            default=desk.mage.ruleset if desk.view and desk.view.mages else "",
            choices=tuple(tables),
        ),
    ]
    usual = next((each for each in tables if each.partition(":")[0] == fields[1].default), tables[0])
    fields[1] = replace(fields[1], default=usual)
    view = await fill(
        desk,
        "Roll",
        fields,
        lambda typed: rulesets.roll(desk.home, typed["dice"].strip() or typed["table"] or usual, rng, (), look),
    )
    if view:
        rolls = "  ".join(f"{each}: {faces}" for each, _, faces in view.rolls)
        total = Text.assemble((f" {view.total} ", "key.badge"), (f"  {rolls}", "muted"))
        row = Text.assemble((f"Row {view.row}  ", "title"), view.text)
        await read(desk, view.what, lambda width: wrapped(total, width) + (wrapped(row, width) if view.row else []))
