"""Mages, their sides and their points."""

from msgspec.structs import replace

from tracker.actions.action import Action
from tracker.actions.changes import pools
from tracker.actions.changes.adding import Add, Copy
from tracker.actions.changes.creatures import BringToFight
from tracker.actions.changes.levels import GainLevel
from tracker.actions.changes.mages import Counter, Remove, SetSide, SetStats, Unretire
from tracker.actions.forms import ActionForm
from tracker.actions.guides.newcomers import name_and_count, party_ruleset, unused_name
from tracker.actions.guides.relative_numbers import typed_pair
from tracker.actions.parameters import Known
from tracker.actions.rulesets import ruleset_files
from tracker.base.errors import Refused
from tracker.rules.vocabulary import HEAL, HURT
from tracker.tui.dialogs.form import Typed
from tracker.tui.dialogs.newcomer import NAME, NewcomerForm
from tracker.tui.flows.acting import Begun, act, begin, play
from tracker.tui.flows.asking import ask, confirm, fill, options_of, pick, pick_if_several
from tracker.tui.widgets.finder import Option
from tracker.tui.window import Window
from tracker.views.records import SIDES, FieldView, Report, StatView, WorldView

_BY_THE_RULES = {HURT: "Press d for damage.", HEAL: "Press h to heal."}
_SIDE_DETAILS = {
    "party": "the players' own",
    "npc": "players see no stats or spells",
    "foe": "likewise, and a target for harm",
    "away": "folded away; the clock still runs",
}
_WIZARDS_SIDE_DETAILS = _SIDE_DETAILS | {
    "party": "you and your friends",
    "npc": "anyone else",
    "foe": "a target for harm",
}


async def pick_ruleset(window: Window, title: str) -> int | str | None:
    """The cursor starts on the ruleset of the selected mage."""
    options = options_of(ruleset_files.choices(window.reader(), {}))
    return await pick(window, title, options, start=window.selected_ruleset)


async def _enrol(window: Window, action: type[Action], heading: str, **known: int | str) -> Report | None:
    """The form starts on the party's ruleset. If they have no one game, it is asked for first."""
    question = f"{heading}: by which ruleset?"
    ruleset = party_ruleset(window.reader()) or await pick_ruleset(window, question)
    typed_name = ""
    while ruleset:
        form = _form_for(window, action, heading, {**known, "ruleset": ruleset}, typed_name)
        submitted = await ask(window, form)
        if submitted:
            return await play(window, *submitted)
        if not form.wants_another_ruleset:
            break
        typed_name = form.typed_name
        ruleset = await pick_ruleset(window, question)
    return None


def _form_for(
    window: Window, kind: type[Action], heading: str, known: Known, typed_name: str
) -> NewcomerForm[tuple[Action, Begun]]:
    form = ActionForm(window.reader(), kind, known)
    names = {choice.value: choice.label for choice in ruleset_files.choices(window.reader(), {})}
    name = names.get(known["ruleset"], known["ruleset"])

    def submit(typed: Typed) -> tuple[Action, Begun]:
        values = form.values(typed)
        if known.get("side") == "foe":
            called, values["count"] = name_and_count(values["name"], values.get("count", ""))
            values["name"] = unused_name(window.reader(), called)
        action = kind(**values)
        return action, begin(window, action)

    fields = [replace(each, value=typed_name) if each.key == NAME else each for each in form.fields]
    return NewcomerForm(f"{heading} ({name})", fields, submit, form.following)


async def add(window: Window, heading: str = "Someone new") -> None:
    if window.campaign.wizard and not window.mages:
        await _add_own_wizard(window)
        return
    report = await _enrol(window, Add, heading)
    if report:
        window.reload(select=report.mage)
        spells = "s gives spells, c casts, " if window.mage.casts else ""
        window.say(f"For {report.who}: {spells}e gives an effect, C makes copies.")


async def add_foe(window: Window) -> None:
    report = await _enrol(window, Add, "A foe", side="foe")
    if report:
        window.reload(select=report.mage)
        window.say(f"For {report.who}: C makes copies.")


async def add_from_the_world(window: Window, entry: WorldView) -> None:
    report = await _enrol(window, BringToFight, "Into the fight", entry=entry.uid)
    if report:
        window.reload(select=report.mage)


async def _add_own_wizard(window: Window) -> None:
    ruleset = await pick_ruleset(window, "Which game does your wizard play by?")
    if not ruleset:
        return
    report = await act(window, Add, "Your wizard, as on your own sheet", ruleset=ruleset, side="party")
    if report:
        window.reload(select=report.mage)
        window.say(f"Press s to add {report.who}'s spells. c copies in a cast, and ? lists the keys.")


async def find(window: Window) -> None:
    options = [Option(mage.uid, mage.name, f"{mage.side}, {mage.ruleset_name}") for mage in window.campaign.mages]
    window.reload(select=await pick(window, "Find someone", options, start=window.selected_uid))


async def fold(window: Window) -> None:
    if not any(mage.side == "away" for mage in window.campaign.mages):
        raise Refused("Nobody is away.")
    window.roster.unfolded = not window.roster.unfolded
    window.screen.redraw()


async def edit(window: Window) -> None:
    await act(window, SetStats, f"Edit {window.mage.name}")


async def level(window: Window) -> None:
    await act(window, GainLevel, f"{window.mage.name} gains a level")


async def side(window: Window) -> None:
    mage = window.mage
    details = _WIZARDS_SIDE_DETAILS if window.campaign.wizard else _SIDE_DETAILS
    options = [Option(each, each, details[each]) for each in SIDES]
    chosen = await pick(window, f"{mage.name}'s side", options, start=mage.side)
    if chosen and chosen != mage.side:
        await play(window, SetSide(side=chosen, mages=(mage.uid,)))


async def copy(window: Window) -> None:
    known = {"count": window.amount} if window.amount else {}
    await act(window, Copy, f"Copies of {window.mage.name}", **known)


async def counters(window: Window) -> None:
    mage = window.mage
    own = [stat for stat in mage.stats if stat.counter]
    options: list[Option[StatView | Counter | str]] = [Option(stat, stat.label, stat.reading) for stat in own]
    options.append(Option("add", "Add a counter…", words="new"))
    options += [Option(Counter(mage=mage.uid, label=stat.key, drop=True), f"Drop {stat.label}") for stat in own]
    chosen = await pick_if_several(window, f"{mage.name}'s counters", options)
    if isinstance(chosen, StatView):
        await _count(window, mage.uid, chosen)
    elif isinstance(chosen, Counter):
        await play(window, chosen)
    elif chosen:
        await act(window, Counter, f"A counter for {mage.name}", mage=mage.uid)


async def _count(window: Window, mage: int, counter: StatView) -> None:
    field = FieldView(counter.key, counter.label, str(counter.base), help="A new number; or +20 or -20 to change it.")

    def submit(typed: Typed) -> object:
        key, value = typed_pair(field, typed[counter.key], is_relative=True)
        return begin(window, SetStats(mage=mage, stats={key: value}))

    await fill(window, counter.label, [field], submit)


async def _move(window: Window, sign: str) -> None:
    mage, stat = window.mage, window.selected_stat
    if stat is None:
        raise Refused(f"{mage.name} has no points here to move.")
    if window.amount and window.amount_for != (mage.uid, stat.key):
        raise Refused(f"The roster changed after you typed {window.amount}, so nothing was done. Type it again.")
    action = pools.ruled_by(window.reader(), mage.uid, stat.key, sign)
    if action:
        raise Refused(f"{_BY_THE_RULES[action]} For other points, press → before {sign}.")
    await play(window, SetStats(mage=mage.uid, stats={stat.key + sign: window.amount or "1"}))


async def spend(window: Window) -> None:
    await _move(window, "-")


async def restore(window: Window) -> None:
    await _move(window, "+")


async def remove(window: Window) -> None:
    mage = window.mage
    about = "Undo brings a removed mage back. Retiring keeps them in the record."
    if await confirm(window, f"Remove {mage.name}?", about, "remove them", "keep them"):
        await play(window, Remove(mage=mage.uid))


async def unretire(window: Window) -> None:
    report = await act(window, Unretire, "Who comes back?")
    if report:
        window.reload(select=report.mage)
