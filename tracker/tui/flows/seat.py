"""What a player does at their seat. Each of these is for their own mage, wherever the cursor is."""

from rich.text import Text

from tracker.actions.changes.casts import Cast
from tracker.actions.changes.cures import End, Renew
from tracker.actions.changes.notes import WriteNote
from tracker.actions.previews import loose_dice
from tracker.actions.seats import allowance
from tracker.base.errors import Refused
from tracker.base.text import required
from tracker.tui.dialogs.form import Typed
from tracker.tui.drawings import mages
from tracker.tui.flows import aftermath, casting, fights, looking
from tracker.tui.flows.acting import act, play
from tracker.tui.flows.asking import fill, pick, read
from tracker.tui.seat_screen import SeatScreen
from tracker.tui.widgets.finder import Option
from tracker.views import overview
from tracker.views.records import FieldView, MageView


def _ready(screen: SeatScreen) -> MageView:
    allowance.require_not_waiting(screen.session.reader())
    if screen.selected_uid != screen.own.uid:
        screen.reload(select=screen.own.uid)
    return screen.own


def _with_spells(screen: SeatScreen) -> MageView:
    screen.session.reader().caster(screen.own.uid)
    if not screen.own.spells:
        raise Refused(f"{screen.own.name} has no spells yet. Ask the GM to add them.")
    return screen.own


async def cast(screen: SeatScreen, spell: int | None = None) -> None:
    _with_spells(screen)
    mage = _ready(screen)
    is_own = any(each.uid == spell for each in mage.spells)
    await casting.cast_from(screen, mage.uid, Cast(mage=mage.uid, spell=spell) if spell and is_own else None)


async def spellbook(screen: SeatScreen) -> None:
    mage, options = screen.as_on_the_sheet(_with_spells(screen)), []
    for spell in mage.spells:
        odds = ", ".join(f"{key.lower()} {spell.columns[key]}" for key in ("Success", "Miscast") if spell.columns[key])
        told = [text[0].upper() + text[1:] for text in (spell.summary, spell.does_in_words, spell.does.text) if text]
        options.append(Option(spell.uid, spell.name, spell.barred or odds, body=". ".join(told)))
    if uid := await pick(screen, f"{mage.name}'s spellbook: choose one to cast", options):
        await cast(screen, uid)


async def effects(screen: SeatScreen, uid: int | None = None) -> None:
    """The effects can only be read. The spells that the mage keeps running can be renewed or ended too."""
    mage = screen.own
    options: list[Option[End | Renew | None]] = [Option(None, "Leave them as they are")]
    for name in dict.fromkeys(kept.name for kept in mage.keeping):
        bearers = "on " + ", ".join(kept.on for kept in mage.keeping if kept.name == name)
        options.append(Option(Renew(mage=mage.uid, spell=name), f"Renew {name}", bearers))
        options.append(Option(End(mage=mage.uid, effect=name), f"End {name}", bearers, words="drop stop"))
    title = f"{mage.name}'s effects"

    def drawing(width: int) -> list[Text]:
        return [
            line
            for each in mage.effects
            for line in (mages.effect_line(each, width), *mages.effect_details(each, width))
        ]

    if not (mage.effects or mage.keeping):
        raise Refused(f"{mage.name} has no effects, and keeps no spell running.")
    if not mage.keeping:
        await read(screen, title, drawing)
    elif action := await pick(screen, title, options, drawing if mage.effects else ""):
        await play(screen, action)


async def action(screen: SeatScreen) -> None:
    _ready(screen)
    await fights.ruleset_action(screen)


async def hurt(screen: SeatScreen) -> None:
    await aftermath.apply(screen, "hurt", [_ready(screen)], screen.amount)


async def heal(screen: SeatScreen) -> None:
    await aftermath.apply(screen, "heal", [_ready(screen)], screen.amount)


async def why(screen: SeatScreen) -> None:
    screen.reload(select=screen.own.uid)
    await looking.why(screen)


async def write(screen: SeatScreen) -> None:
    await act(screen, WriteNote, "Your diary, for you and the GM")


async def diary(screen: SeatScreen) -> None:
    notes = overview.notes(screen.session.reader())[::-1]
    pages = [Option(each.uid, str(each.when or "Undated"), each.about, body=each.text) for each in notes]
    uid = await pick(screen, "The diary and the notes", [Option(0, "Write a page…", words="new add"), *pages])
    if uid == 0:
        await write(screen)
    elif note := next((each for each in notes if each.uid == uid), None):
        await read(screen, str(note.when or "Undated"), lambda width: mages.notes([note], width))


async def roll(screen: SeatScreen) -> None:
    session = screen.session
    allowance.require_not_waiting(session.reader())

    def submit(typed: Typed) -> loose_dice.RollView:
        dice = required(typed["dice"].strip(), "The dice")
        return loose_dice.roll(session.home, dice, session.rng, (), session.reader())

    if view := await fill(screen, "Roll", [FieldView("dice", "Dice", help="Such as 2d6+3. Only you see it.")], submit):
        await casting.show_roll(screen, view)
