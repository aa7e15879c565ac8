"""Mages, their sides and their points."""

from tracker.actions.changes import pools
from tracker.actions.changes.mages import Add, Copy, Counter, Remove, SetSide, SetStats, Unretire
from tracker.actions.rulesets import ruleset_files
from tracker.base.errors import Refused
from tracker.tui.dialogs.form import Typed
from tracker.tui.flows.acting import act, begin, play
from tracker.tui.flows.asking import confirm, fill, options_of, pick
from tracker.tui.flows.forms import pair
from tracker.tui.main_screen import MainScreen
from tracker.tui.widgets.finder import Option
from tracker.views.records import SIDES, FieldView, StatView

_SIDE_DETAILS = {
    "party": "the players' own",
    "npc": "players see no stats or spells",
    "foe": "likewise, and a target for harm",
    "away": "folded away; the clock still runs",
}


async def pick_ruleset(screen: MainScreen, title: str) -> int | str | None:
    """The cursor starts on the ruleset of the selected mage."""
    options = options_of(ruleset_files.choices(screen.session.reader(), {}))
    return await pick(screen, title, options, start=screen.mage.ruleset if screen.selected_uid else None)


async def add(screen: MainScreen, heading: str = "Someone new") -> None:
    ruleset = await pick_ruleset(screen, f"{heading}: by which ruleset?")
    if ruleset and (report := await act(screen, Add, heading, ruleset=ruleset)):
        screen.reload(select=report.mage)
        spells = "s gives spells, c casts, " if screen.mage.casts else ""
        screen.say(f"For {report.who}: {spells}g gives a curse, C makes copies.")


async def find(screen: MainScreen) -> None:
    options = [Option(mage.uid, mage.name, f"{mage.side}, {mage.ruleset_name}") for mage in screen.campaign.mages]
    if uid := await pick(screen, "Find a mage", options, start=screen.selected_uid):
        screen.reload(select=uid)


async def fold(screen: MainScreen) -> None:
    if not any(mage.side == "away" for mage in screen.campaign.mages):
        raise Refused("Nobody is away.")
    screen.roster.unfolded = not screen.roster.unfolded
    screen.redraw()


async def edit(screen: MainScreen) -> None:
    await act(screen, SetStats, f"Edit {screen.mage.name}")


async def side(screen: MainScreen) -> None:
    mage = screen.mage
    options = [Option(each, each, _SIDE_DETAILS[each]) for each in SIDES]
    chosen = await pick(screen, f"{mage.name}'s side", options, start=mage.side)
    if chosen and chosen != mage.side:
        await play(screen, SetSide(side=chosen, mages=(mage.uid,)))


async def copy(screen: MainScreen) -> None:
    known = {"count": screen.amount} if screen.amount else {}
    await act(screen, Copy, f"Copies of {screen.mage.name}", **known)


async def counters(screen: MainScreen) -> None:
    mage = screen.mage
    own = [stat for stat in mage.stats if stat.counter]
    options: list[Option[StatView | Counter | str]] = [Option(stat, stat.label, stat.reading) for stat in own]
    options.append(Option("add", "Add a counter…", words="new"))
    options += [Option(Counter(mage=mage.uid, label=stat.key, drop=True), f"Drop {stat.label}") for stat in own]
    chosen = await pick(screen, f"{mage.name}'s counters", options) if own else "add"
    if isinstance(chosen, StatView):
        await _count(screen, mage.uid, chosen)
    elif isinstance(chosen, Counter):
        await play(screen, chosen)
    elif chosen:
        await act(screen, Counter, f"A counter for {mage.name}", mage=mage.uid)


async def _count(screen: MainScreen, mage: int, counter: StatView) -> None:
    field = FieldView(counter.key, counter.label, str(counter.base), help="A new number; or +20 or -20 to change it.")

    def submit(typed: Typed) -> object:
        key, value = pair(field, typed[counter.key], is_relative=True)
        return begin(screen, SetStats(mage=mage, stats={key: value}))

    await fill(screen, counter.label, [field], submit)


async def _move(screen: MainScreen, sign: str) -> None:
    if (stat := screen.selected_stat) is None:
        raise Refused(f"{screen.mage.name} has no points here to move.")
    if screen.amount and screen.amount_for != (screen.mage.uid, stat.key):
        raise Refused(f"The roster changed after you typed {screen.amount}, so nothing was done. Type it again.")
    reader, amount = screen.session.reader(), screen.amount or "1"
    await play(screen, pools.action_to_move(reader, screen.mage.uid, stat.key, sign, amount))


async def spend(screen: MainScreen) -> None:
    await _move(screen, "-")


async def restore(screen: MainScreen) -> None:
    await _move(screen, "+")


async def remove(screen: MainScreen) -> None:
    mage = screen.mage
    about = "Undo brings a removed mage back. Retiring keeps them in the record."
    if await confirm(screen, f"Remove {mage.name}?", about, "remove them", "keep them"):
        await play(screen, Remove(mage=mage.uid))


async def unretire(screen: MainScreen) -> None:
    if report := await act(screen, Unretire, "Who comes back?"):
        screen.reload(select=report.mage)
