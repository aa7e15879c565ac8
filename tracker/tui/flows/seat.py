"""What a player does at their seat. Each of these is for their own mage, wherever the cursor is."""

from functools import partial

from rich.text import Text

from tracker.actions.changes.casts import Cast
from tracker.actions.changes.cures import End, Renew
from tracker.actions.changes.notes import WriteNote
from tracker.actions.changes.rolling import RollDice
from tracker.actions.previews.casting import sheet_with_odds
from tracker.actions.seats import allowance
from tracker.base.errors import Refused
from tracker.base.text import capitalised
from tracker.tui.background import with_progress
from tracker.tui.dialogs.dialog import News
from tracker.tui.drawings import mages, reports
from tracker.tui.flows import aftermath, casting, fights, looking, notes
from tracker.tui.flows.acting import act, play
from tracker.tui.flows.asking import ask, pick, read
from tracker.tui.seat_window import SeatWindow
from tracker.tui.widgets.finder import Option
from tracker.views.records import MageView, joined


def _ready(window: SeatWindow) -> MageView:
    allowance.require_not_waiting(window.reader())
    if window.selected_uid != window.own.uid:
        window.reload(select=window.own.uid)
    return window.own


def _require_spells(window: SeatWindow) -> None:
    window.reader().caster_uid(window.own.uid)
    if not window.own.spells:
        raise Refused(f"{window.own.name} has no spells yet. Ask the GM to add them.")


async def cast(window: SeatWindow, spell: int | None = None) -> None:
    """A `spell` that was clicked may be on another mage's sheet."""
    _require_spells(window)
    mage = _ready(window)
    earlier = None
    if spell and any(each.uid == spell for each in mage.spells):
        earlier = Cast(mage=mage.uid, spell=spell)
    await casting.cast_from(window, mage.uid, earlier)


async def spellbook(window: SeatWindow) -> None:
    _require_spells(window)
    mage = await with_progress(window.screen, partial(sheet_with_odds, window.reader(), window.own.uid))
    options = []
    for spell in mage.spells:
        odds = ", ".join(f"{outcome.lower()} {chance}" for outcome, chance in spell.chances.items())
        told = joined(". ", *map(capitalised, [spell.summary, spell.does_in_words, spell.does.text]))
        options.append(Option(spell.uid, spell.name, spell.barred or odds, body=told))
    uid = await pick(window, f"{mage.name}'s spellbook: choose one to cast", options)
    if uid:
        await cast(window, uid)


async def effects(window: SeatWindow, uid: int | None = None) -> None:
    """The effects can only be read. The spells that the mage keeps running can be renewed or ended too."""
    mage = window.own
    title = f"{mage.name}'s effects"

    def drawing(width: int) -> list[Text]:
        lines = []
        for effect in mage.effects:
            lines += mages.effect_in_full(effect, width)
        return lines

    if not (mage.effects or mage.keeping):
        raise Refused(f"{mage.name} has no effects, and keeps no spell running.")
    if not mage.keeping:
        await read(window, title, drawing)
        return
    options: list[Option[End | Renew | None]] = [Option(None, "Leave them as they are")]
    for name in dict.fromkeys(kept.name for kept in mage.keeping):
        bearers = "on " + ", ".join(kept.on for kept in mage.keeping if kept.name == name)
        options.append(Option(Renew(mage=mage.uid, spell=name), f"Renew {name}", bearers))
        options.append(Option(End(mage=mage.uid, effect=name), f"End {name}", bearers, words="drop stop"))
    action = await pick(window, title, options, drawing if mage.effects else "")
    if action:
        await play(window, action)


async def action(window: SeatWindow) -> None:
    _ready(window)
    await fights.ruleset_action(window)


async def hurt(window: SeatWindow) -> None:
    window.reload(select=window.own.uid)
    await aftermath.apply(window, "hurt", [window.own], window.amount)


async def heal(window: SeatWindow) -> None:
    await aftermath.apply(window, "heal", [_ready(window)], window.amount)


async def why(window: SeatWindow) -> None:
    window.reload(select=window.own.uid)
    await looking.why(window)


async def write(window: SeatWindow) -> None:
    await act(window, WriteNote, "Your diary, for you and the GM")


async def diary(window: SeatWindow) -> None:
    uid = await notes.pick_from_diary(window)
    if uid == 0:
        await write(window)
    elif uid:
        await notes.edit(window, uid)


async def roll(window: SeatWindow) -> None:
    allowance.require_not_waiting(window.reader())  # so that it is said before the form is filled in
    report = await act(window, RollDice, "Roll, for the table to see")
    if report:
        await ask(window, News(report.title, partial(reports.lines, report.lines, report.who)))
