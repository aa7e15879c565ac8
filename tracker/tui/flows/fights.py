"""Encounters, rounds, and what is done to anyone in them."""

from tracker.actions.changes.casts import Cast
from tracker.actions.changes.cures import Retime
from tracker.actions.changes.doing import Do
from tracker.actions.changes.lingering import Again
from tracker.actions.changes.time import EndEncounter, NextRound, StartEncounter
from tracker.actions.guides import chores, offers
from tracker.actions.guides.chores import Chore, Lingering
from tracker.actions.previews.casting import target_field
from tracker.base.errors import Refused
from tracker.base.spans import ROUND
from tracker.base.text import counted
from tracker.rules.vocabulary import HEAL, HURT
from tracker.tui.dialogs.picker import NamesPicker, options_for
from tracker.tui.dialogs.round_news import RoundNews
from tracker.tui.flows import aftermath
from tracker.tui.flows.acting import act, choices_for, complete, play
from tracker.tui.flows.asking import ask, pick
from tracker.tui.flows.casting import pick_targets, recast
from tracker.tui.flows.time import may_pass
from tracker.tui.flows.waiting import waiting_warning
from tracker.tui.widgets.finder import Option
from tracker.tui.window import Window
from tracker.views.records import CampaignView, Choice, MageView, Report


async def encounter(window: Window) -> None:
    if window.campaign.round is None:
        await play(window, StartEncounter())
        return
    foes = [mage for mage in window.campaign.mages if mage.side == "foe"]
    options = [Option(EndEncounter(), "End it", "its foes stay on the roster" if foes else "", words="yes")]
    if foes:
        options.append(Option(EndEncounter(retire_foes=True), f"Retire its {counted(len(foes), 'foe')}, and end it"))
    title = f"End the encounter, in round {window.campaign.round}?"
    start = EndEncounter(retire_foes=all(foe.health.is_down for foe in foes))
    action = await pick(window, title, options, waiting_warning(window), start)
    if action:
        await play(window, action)


async def next_round(window: Window) -> None:
    if window.campaign.round is None:
        raise Refused("No encounter is on, so there is no next round. Press f to start one.")
    count = window.amount or "1"
    if not await may_pass(window, int(count) * ROUND):
        return
    before = window.campaign
    report = await complete(window, NextRound(count=count))
    if report is None:
        return
    window.reload()
    await _work_through(window, report.without_cues(), before)


async def _work_through(window: Window, events: Report, before: CampaignView) -> None:
    """Shows the round's news until each chore has made a step or lost its point, or the user leaves."""
    to_do = chores.of_the_round(window.reader(), before, window.campaign)
    if not (to_do or events.lines):
        return
    done: set[int] = set()
    trouble: Refused | None = None
    while len(done) < max(1, len(to_do)):
        index = await ask(window, RoundNews(events, to_do, done, trouble))
        if index is None:
            return
        step_before = window.viewer.last_step
        trouble = None
        try:
            await _do_chore(window, to_do[index])
        except Refused as refusal:
            trouble = refusal
        if window.viewer.last_step != step_before:
            done.add(index)
        window.reload()
        still_to_do = chores.of_the_round(window.reader(), before, window.campaign)
        done |= {place for place, chore in enumerate(to_do) if chore not in still_to_do}


async def _do_chore(window: Window, chore: Chore) -> None:
    action = chore.action
    if isinstance(action, Cast):
        await recast(window, int(action.mage), action)
    elif isinstance(action, Again):
        for area in chores.lingering(window.reader()):
            if area.effect == action.spell:
                await _land_again(window, area)
    elif isinstance(action, Retime):
        await act(window, Retime, chore.news, mage=action.mage, effect=action.effect)
    else:
        await play(window, action)


async def go_again(window: Window) -> None:
    """Lands a lingering spell again, or marks a save that has ended something. The selected mage's come first."""
    reader = window.reader()
    options: list[Option[Lingering | Chore]] = [
        Option(area, f"{area.who}'s {area.name}", "lands again") for area in chores.lingering(reader)
    ]
    recoveries = [] if window.viewer.seat else chores.recoveries(reader)
    options += [Option(chore, chore.choice) for chore in recoveries]
    if not options:
        raise Refused("No spell lingers, and nobody has anything to shake off.")
    options.sort(key=lambda option: _whose(option.value) != window.selected_uid)
    chosen: Lingering | Chore | None = options[0].value
    if recoveries or len(options) > 1:
        chosen = await pick(window, "What lands again, or who has recovered?", options)
    if isinstance(chosen, Chore):
        await play(window, chosen.action)
    elif chosen:
        await _land_again(window, chosen)


def _whose(thing: Lingering | Chore) -> int | str:
    return thing.mage if isinstance(thing, Lingering) else thing.action.mage


async def _land_again(window: Window, area: Lingering) -> None:
    mage = window.mage_with(area.mage)
    if mage is None:
        return
    target = await pick_targets(window, f"{area.who}'s {area.name} lands again", mage, area.does)
    if target is not None:
        fields = {target_field(window.reader(), area.mage): target}
        await play(window, Again(mage=area.mage, spell=area.effect, fields=fields))


async def _to_anyone(window: Window, wish: str, question: str) -> None:
    mages = window.roster.listed
    # With its amount typed already, this list is the only chance to back out.
    if len(mages) != 1 or window.amount:
        offered, cursor = offers.to_hurt_or_heal(window.reader(), mages, window.mage, heals=wish == "heal")
        title = f"{window.amount} {question}".strip().capitalize()
        chosen = await ask(window, NamesPicker(title, options_for(offered), cursor, strangers=False)) or ""
        mages = [mage for mage in mages if str(mage.uid) in chosen.split(", ")]
    if mages:
        await aftermath.apply(window, wish, mages, window.amount)


async def hurt(window: Window) -> None:
    await _to_anyone(window, "hurt", "damage to whom?")


async def heal(window: Window) -> None:
    await _to_anyone(window, "heal", "healing for whom?")


def own_actions(window: Window, mage: MageView) -> list[Choice]:
    """The actions of the mage's ruleset, without the two that have keys."""
    return [each for each in choices_for(window, Do, "action", mage=mage.uid) if each.value not in (HURT, HEAL)]


async def ruleset_action(window: Window) -> None:
    mage = window.mage
    choices = own_actions(window, mage)
    if not choices:
        raise Refused(f"{mage.ruleset_name} has no actions of its own.")
    options = [Option(choice, choice.label, body=choice.detail) for choice in choices]
    choice = await pick(window, f"An action of {mage.name}'s", options)
    if choice:
        await do(window, mage, choice)


async def do(window: Window, mage: MageView, action: Choice) -> None:
    await act(window, Do, f"{mage.name}: {action.label}", action.detail, mage=mage.uid, action=action.value)
