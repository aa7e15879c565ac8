"""Casting, and dice on their own."""

from contextlib import suppress
from random import Random

from msgspec.structs import replace
from rich.text import Text

from tracker.actions.campaigns import managing
from tracker.actions.changes.casts import Benny, Cast
from tracker.actions.history import undoing
from tracker.actions.previews import casting, loose_dice
from tracker.actions.rulesets import ruleset_files
from tracker.base.errors import Refused
from tracker.dice.ranges import parse_ranges
from tracker.tui.dialogs.cast_result import CastResult
from tracker.tui.dialogs.cast_setup import CastSetup, Order
from tracker.tui.dialogs.dialog import News
from tracker.tui.dialogs.form import Typed
from tracker.tui.dialogs.picker import NamesPicker
from tracker.tui.dialogs.prompts import attempt
from tracker.tui.flows import aftermath
from tracker.tui.flows.acting import nothing_given, prompt
from tracker.tui.flows.asking import ask, fill, options_of, pick
from tracker.tui.layout import wrapped
from tracker.tui.main_screen import MainScreen
from tracker.tui.widgets.finder import Option
from tracker.views.records import FieldView, MageView, Report, SpellView

_LARGEST_DIE = 100  # on a larger table, a row is found by its own numbers
_DICE_HELP = "Such as 2d6+3, 1d10 x 7, or 1d8! for a die that aces. Leave it empty to roll the table."


async def cast(screen: MainScreen, spell: int | None = None) -> None:
    uid = screen.session.reader().caster(screen.mage.uid).uid
    await cast_from(screen, uid, Cast(mage=uid, spell=spell) if spell else None)


async def cast_from(screen: MainScreen, caster: int, earlier: Cast | None) -> None:
    """The cast dialog and all that follows it, for as long as the user casts again."""
    while mage := screen.mage_with(caster):
        order = await ask(screen, CastSetup(screen.session, mage, earlier))
        if order is None:
            return
        action = await _completed(screen, mage, order)
        earlier = replace(action or order.cast, miscast=False, row=None)
        if action and order.pick != "target" and not await _resolve(screen, mage, action):
            return


async def recast(screen: MainScreen, caster: int, action: Cast) -> None:
    """Goes straight to the dice."""
    if (mage := screen.mage_with(caster)) and await _resolve(screen, mage, action):
        await cast_from(screen, caster, action)


def _spell(mage: MageView, action: Cast) -> SpellView | None:
    return next((spell for spell in mage.spells if spell.uid == action.spell), None)


async def _completed(screen: MainScreen, mage: MageView, order: Order) -> Cast | None:
    """The cast with its row and its targets, where those are to be picked. None if the user goes back."""
    action, spell, reader = order.cast, _spell(mage, order.cast), screen.session.reader()
    if order.pick == "row":
        rows = [each._replace(words=numbers_in(each.label)) for each in options_of(casting.rows(reader, mage.uid))]
        if (row := await pick(screen, "Which row?", rows)) is None:
            return None
        action = replace(action, row=str(row))
    if order.pick == "target" or (spell and spell.lands):
        key = casting.target_field(reader, mage.uid)
        title = f"{mage.name} casts {spell.name if spell else action.spell} on whom?"
        options = _targets(screen, mage, bool(spell and spell.does.is_hostile), action.fields.get(key, ""))
        if (target := await ask(screen, NamesPicker(title, options))) is None:
            return None
        action = replace(action, fields=action.fields | {key: target})
    return action


def numbers_in(row: str) -> str:
    """Each roll that finds the row, so that typing any of them does too."""
    ranges = parse_ranges(row.rpartition(":")[2])
    return " ".join(str(total) for total in range(1, _LARGEST_DIE + 1) if any(total in each for each in ranges))


def _targets(screen: MainScreen, mage: MageView, to_harm: bool, before: str) -> list[Option[str]]:
    people = casting.in_reach(screen.session.reader(), mage.uid, to_harm)
    if not to_harm:
        people.sort(key=lambda each: each.value != mage.uid)
    options = [Option(each.label, each.label, each.detail, each.secret) for each in people]
    for side, label in (("foe", "All foes"), ("party", "All the party")):
        names = [each.label for each in people if each.detail == side]
        if len(names) > 1 and not any("," in name for name in names):
            options.append(Option(", ".join(names), label, f"{len(names)} of them"))
    nobody = [Option("", "Nobody: only roll the dice")] if to_harm else []
    # With no other side to aim at, Enter alone must not burn a friend.
    is_friend = not people or people[0].detail == mage.side
    options = [*nobody, *options] if is_friend else [*options, *nobody]
    return [Option(before, f"As before: {before}", sums_up=True), *options] if before else options


async def _resolve(screen: MainScreen, mage: MageView, cast: Cast | Benny) -> bool:
    """Plays the cast to its card, and does what is asked there. Returns whether the cast dialog is wanted again."""
    session, action = screen.session, cast
    spell = _spell(mage, cast) if isinstance(cast, Cast) else None
    heading = f"{mage.name} casts {spell.name if spell else cast.spell}" if isinstance(cast, Cast) else cast.title
    while True:
        screen.reload()
        result = attempt(session, action, nothing_given(screen))
        if not isinstance(result, Report):
            answered = await prompt(screen, heading, action, result, mage.name)
            if not isinstance(answered, Report):
                return answered == "back" and isinstance(action, Cast)
            result = answered
        screen.reload()
        if session.seat:
            return await ask(screen, CastResult(result, ["again"])) == "again"
        reached = [each for each in screen.campaign.mages if each.name in result.landed]
        is_plain = isinstance(cast, Cast) and not (spell and spell.lands)
        wishes = ["undo", *(["again"] if isinstance(cast, Cast) else []), *_rerolls(screen, mage, action)]
        wish = await ask(screen, CastResult(result, [*wishes, *(aftermath.WISHES if reached and is_plain else ())]))
        if wish in ("retry", "undo"):
            undoing.undo(session, only_step=result.number)
        elif wish in aftermath.WISHES:
            await aftermath.apply(screen, wish, reached)
        if wish not in ("benny", "retry"):
            screen.reload()
            return wish == "again"
        action = Benny(mage=mage.uid) if wish == "benny" else action


def _rerolls(screen: MainScreen, mage: MageView, action: Cast | Benny) -> list[str]:
    if not mage.reroll:
        return ["retry"] if isinstance(action, Cast) else []
    with suppress(Refused):
        Benny(mage=mage.uid).resolved(screen.session.reader())
        return ["benny"]
    return []


async def benny(screen: MainScreen) -> None:
    """For whoever cast last, wherever the cursor is."""
    last = next((report for report in screen.panels.reports if not report.undone and report.kind == "cast"), None)
    mage = (last and screen.mage_with(last.mage)) or screen.mage
    Benny(mage=mage.uid).resolved(screen.session.reader())
    await _resolve(screen, mage, Benny(mage=mage.uid))


async def dice(screen: MainScreen) -> None:
    typed = not screen.campaign.typed_dice
    managing.prefer_typed_dice(screen.session, typed)
    screen.say("The app now asks for each roll." if typed else "The app now rolls the dice.")


async def roll(screen: MainScreen) -> None:
    reader, rng = (screen.session.reader(), screen.session.rng) if screen.opened else (None, Random())
    own = screen.mage.ruleset if screen.selected_uid else ""
    tables = {
        f"{ruleset.id}:{key}" if len(ruleset.tables) > 1 else ruleset.id: ruleset.id
        for ruleset in ruleset_files.available(screen.home.library)
        for key in ruleset.tables
    }
    usual = next((table for table, ruleset in tables.items() if ruleset == own), next(iter(tables)))
    fields = [
        FieldView("dice", "Dice", help=_DICE_HELP),
        FieldView("table", "Or a table", default=usual, choices=tuple(tables)),
    ]

    def submit(typed: Typed) -> loose_dice.RollView:
        return loose_dice.roll(screen.home, typed["dice"].strip() or typed["table"] or usual, rng, (), reader)

    if view := await fill(screen, "Roll", fields, submit):
        await show_roll(screen, view)


async def show_roll(screen: MainScreen, view: loose_dice.RollView) -> None:
    rolls = "  ".join(f"{thrown}: {faces}" for thrown, _, faces in view.rolls)
    total = Text.assemble((f" {view.total} ", "key.badge"), (f"  {rolls}", "muted"))
    row = Text.assemble((f"Row {view.row}  ", "title"), view.text)
    told = [total, *([row] if view.row else []), *(Text(note, "muted") for note in view.notes)]
    await ask(screen, News(view.what, lambda width: [line for text in told for line in wrapped(text, width)]))
