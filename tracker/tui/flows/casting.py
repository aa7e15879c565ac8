"""Casting, and dice on their own."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace
from rich.text import Text

from tracker.actions.campaigns import managing
from tracker.actions.changes.casts import Benny, Cast
from tracker.actions.guides import after_a_cast, offers
from tracker.actions.history import undoing
from tracker.actions.previews import casting, loose_dice
from tracker.actions.previews.any_action import check_targets
from tracker.actions.rulesets import ruleset_files
from tracker.actions.typed.dice_line import RollView
from tracker.base.errors import Refused
from tracker.dice.ranges import parse_ranges
from tracker.rules.spells import NO_DETAILS, SpellDetails
from tracker.tui.dialogs.cast_result import CastResult
from tracker.tui.dialogs.cast_setup import CastSetup, Order
from tracker.tui.dialogs.dialog import News
from tracker.tui.dialogs.form import Typed
from tracker.tui.dialogs.picker import NamesPicker, SearchPicker, options_for
from tracker.tui.flows import aftermath
from tracker.tui.flows.acting import see_through
from tracker.tui.flows.asking import ask, fill, options_of, pick, tell
from tracker.tui.layout import paragraphs
from tracker.tui.widgets.finder import Option, matching
from tracker.tui.window import OwnCast, Window
from tracker.views.records import Choice, FieldView, MageView, Report
from tracker.views.upshot import needs_card

_LARGEST_DIE = 100  # on a larger table, a row is found by its own numbers
_DICE_HELP = "Such as 2d6+3, 1d10 x 7, or 1d8! for a die that aces. Leave it empty to roll the table."


async def cast(window: Window, spell: int | None = None) -> None:
    caster = window.reader().caster_uid(window.mage.uid)
    await cast_from(window, caster, Cast(mage=caster, spell=spell) if spell else None)


async def cast_from(window: Window, caster: int, earlier: Cast | None) -> None:
    """The cast dialog and all that follows it, for as long as the user casts again. It starts as the `earlier` was."""
    aimed: int | str | None = None  # the spell whose targets have just been picked
    while mage := window.mage_with(caster):
        order = await ask(window, CastSetup(window.viewer, mage, earlier))
        if order is None:
            return
        action = await _completed(window, mage, order, is_aimed=order.cast.spell == aimed)
        earlier = replace(action or order.cast, miscast=False, row=None)
        if action is None:
            continue
        if order.pick == "target":
            aimed = action.spell
            continue
        aimed = None
        wants_another = await _make(window, mage, action)
        if not wants_another:
            return


async def recast(window: Window, caster: int, action: Cast) -> None:
    """Goes straight to the dice."""
    mage = window.mage_with(caster)
    if mage and await _make(window, mage, action):
        await cast_from(window, caster, action)


def _heading(mage: MageView, action: Cast | Benny, verb: str = "casts") -> str:
    if isinstance(action, Benny):
        return action.title
    name = next((spell.name for spell in mage.spells if spell.uid == action.spell), action.spell)
    return f"{mage.name} {verb} {name}"


async def _completed(window: Window, mage: MageView, order: Order, is_aimed: bool) -> Cast | None:
    """The cast with its row and its targets, where those are to be picked. None if the user goes back."""
    action, reader = order.cast, window.reader()
    if order.pick == "row":
        row = await pick(window, "Which row?", row_options(casting.rows(reader, mage.uid)))
        if row is None:
            return None
        action = replace(action, row=str(row))
    spell = after_a_cast.spell_of(reader, mage, action.spell)
    does = spell.does if spell else NO_DETAILS
    has_a_choice = spell and spell.lands and offers.has_a_choice_of_targets(reader, mage, does)
    if order.pick == "target" or (has_a_choice and not is_aimed):
        key = casting.target_field(reader, mage.uid)
        heading = _heading(mage, action, "miscasts" if action.miscast else "casts")
        target = await pick_targets(window, heading, mage, does, action.fields.get(key, ""))
        if target is None:
            return None
        action = replace(action, fields=action.fields | {key: target})
    return action


async def pick_targets(
    window: Window, heading: str, mage: MageView, does: SpellDetails, before: str = ""
) -> str | None:
    """Names with commas between. Where each takes one of the spell's parts, a name may be repeated."""
    options = options_for(offers.targets(window.reader(), mage, does, before))
    return await ask(window, NamesPicker(f"{heading} on whom?", options, repeats=bool(does.parts)))


def row_options(rows: Iterable[Choice]) -> list[Option[int | str]]:
    """Typing any roll that lands on a row finds it."""
    options = []
    for option in options_of(rows):
        ranges = parse_ranges(option.label.rpartition(":")[2])
        totals = [total for total in range(1, _LARGEST_DIE + 1) if any(total in each for each in ranges)]
        options.append(option._replace(words=" ".join(map(str, totals))))
    return options


async def _make(window: Window, mage: MageView, cast: Cast) -> bool:
    """As `_resolve`. A cast at someone else's table is first asked for its outcome, or else its casting roll."""
    outcomes = offers.outcomes(window.reader(), cast)
    if cast.miscast or cast.row or not outcomes:
        return await _resolve(window, mage, cast)
    went = await _how_it_went(window, _heading(mage, cast), outcomes)
    if went is None:
        return True
    if went[:1].isdecimal():
        return await _resolve(window, mage, cast, dice=(went,))
    told = replace(cast, success=went == "success", failure=went == "failure", miscast=went == "miscast")
    return await _resolve(window, mage, told)


async def _how_it_went(window: Window, heading: str, outcomes: Sequence[offers.Offer]) -> str | None:
    """An outcome, or the casting roll as it was typed. It is empty if that roll is still to be asked for."""
    if len(outcomes) == 1:
        return outcomes[0].value
    takes_a_roll = offers.BY_ITS_DICE in outcomes

    def search(typed: str) -> list[Option[str]]:
        if takes_a_roll and typed[:1].isdecimal():
            return [Option(typed, f"The casting roll was {typed}")]
        return matching(options_for(outcomes), typed)

    hint = "A word, or the casting roll" if takes_a_roll else "Type to find"
    return await ask(window, SearchPicker(f"{heading}. How did it go?", hint, search))


async def _resolve(
    window: Window, mage: MageView, cast: Cast | Benny, dice: tuple[str, ...] = (), benny: Benny | None = None
) -> bool:
    """Plays the cast, or a `benny` on it, and tells the result. Returns whether the cast dialog is wanted again."""
    action = benny or cast
    window.reload()
    result = await see_through(window, _heading(mage, cast), action, mage.name, dice)
    if not isinstance(result, Report):
        return result == "back" and isinstance(action, Cast)
    # A spell that was aimed at nobody lands on its caster, who is not whom the user would then harm.
    is_unaimed = result.outcome == "success" and result.landed == (mage.name,)
    has_reached = bool(_reached(window, result)) and not is_unaimed
    wishes = after_a_cast.wishes(window.reader(), mage, cast, has_reached)
    window.own_cast = OwnCast(result.step, cast, wishes)
    # The card of a cast that was given with its outcome would only say what the user has just said.
    is_given = isinstance(action, Cast) and (action.success or action.failure)
    if is_given or not needs_card(result):
        await tell(window, result)
        return False
    return await _show_card(window, mage, window.own_cast, result)


def _reached(window: Window, report: Report) -> list[MageView]:
    return [each for each in window.campaign.mages if each.name in report.landed]


async def _show_card(window: Window, mage: MageView, own: OwnCast, report: Report) -> bool:
    """Does what is asked on the card. Returns whether the cast dialog is wanted again."""
    wish = await ask(window, CastResult(report, own.wishes))
    if wish == "benny":
        return await _resolve(window, mage, own.cast, benny=Benny(mage=mage.uid))
    if wish in ("retry", "undo"):
        undoing.undo(window.viewer, only_step=report.step)
    if wish == "retry":
        return await _resolve(window, mage, own.cast)
    if wish in after_a_cast.BY_HAND:
        await aftermath.apply(window, wish, _reached(window, report))
    window.reload()
    return wish == "again"


async def card(window: Window) -> None:
    """Only the user's own cast can be followed up, and only while it is the last step."""
    report = after_a_cast.last_cast(window.reports)
    if report is None:
        raise Refused("Nobody has cast lately. Press l for the journal, which has the dice of every cast.")
    own, mage = window.cast_to_follow_up, window.mage_with(report.mage)
    if own is None or mage is None:
        await ask(window, CastResult(report))
    elif await _show_card(window, mage, own, report) and isinstance(own.cast, Cast):
        await cast_from(window, mage.uid, replace(own.cast, success=False, failure=False, miscast=False, row=None))


async def benny(window: Window) -> None:
    """For whoever cast last, wherever the cursor is."""
    mage = window.mage_with(after_a_cast.last_caster(window.reports)) or window.mage
    check_targets(window.reader(), Benny(mage=mage.uid))
    await _resolve(window, mage, Benny(mage=mage.uid))


async def dice(window: Window) -> None:
    window.say(managing.prefer_typed_dice(window.viewer, not window.campaign.typed_dice))


async def dice_of_one(window: Window) -> None:
    mage = window.mage
    window.say(managing.prefer_typed_dice(window.viewer, not window.campaign.has_real_dice(mage.uid), mage.uid))


async def roll(window: Window) -> None:
    rulesets_by_table = {}
    for ruleset in ruleset_files.available(window.home.library):
        for key in ruleset.tables:
            name = f"{ruleset.id}:{key}" if len(ruleset.tables) > 1 else ruleset.id
            rulesets_by_table[name] = ruleset.id
    tables = tuple(rulesets_by_table)
    usual = next((table for table in tables if rulesets_by_table[table] == window.selected_ruleset), tables[0])
    fields = [
        FieldView("dice", "Dice", help=_DICE_HELP),
        FieldView("table", "Or a table", default=usual, choices=tables),
    ]

    def rolled(typed: Typed) -> RollView:
        return loose_dice.roll_at(window.opened or window.home, typed["dice"].strip() or typed["table"] or usual)

    view = await fill(window, "Roll", fields, rolled)
    if view is None:
        return
    rolls = "  ".join(f"{thrown}: {faces}" for thrown, _, faces in view.rolls)
    told = [Text.assemble((f" {view.total} ", "key.badge"), (f"  {rolls}", "muted"))]
    if view.row:
        told.append(Text.assemble((f"Row {view.row}  ", "title"), view.text))
    told += [Text(note, "muted") for note in view.notes]
    await ask(window, News(view.what, lambda width: paragraphs(told, width)))
