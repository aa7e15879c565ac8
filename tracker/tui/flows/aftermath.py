"""Applying damage, healing or an effect by hand, to one mage or to several."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.actions.action import Action
from tracker.actions.changes.damage import Damage
from tracker.actions.changes.doing import Do
from tracker.actions.changes.together import as_one_step
from tracker.actions.guides import blows, people
from tracker.actions.previews.any_action import check_targets
from tracker.actions.prompts import Group
from tracker.rules.vocabulary import AMOUNT, CRITICAL
from tracker.tui.dialogs.form import Form, Typed
from tracker.tui.dialogs.tick_list import TickList
from tracker.tui.flows import effects
from tracker.tui.flows.acting import choices_for, fill_and_play, play
from tracker.tui.flows.asking import ask
from tracker.tui.window import Window
from tracker.views.records import FieldView, MageView

_TITLES = {"hurt": "Damage to {}", "heal": "Healing for {}"}


def _health(window: Window, names: Sequence[str]) -> str:
    """Of each of these people whose health the viewer knows."""
    roster = people.by_name(window.reader())
    known = {name: roster[name].health.in_words for name in names if name in roster}
    return " · ".join(f"{name}: {health}" for name, health in known.items() if health)


def _healing_rules(window: Window, mages: Sequence[MageView]) -> list[str]:
    """Games differ in what healing restores, so the dialog says, for each ruleset that these mages play."""
    told = {}
    for mage in mages:
        for choice in choices_for(window, Do, "action", mage=mage.uid):
            if choice.value == "heal" and choice.detail:
                told[mage.ruleset_name] = choice.detail
    if len({mage.ruleset for mage in mages}) == 1:
        return list(told.values())
    return [f"{ruleset}: {about}" for ruleset, about in told.items()]


async def apply(window: Window, wish: str, mages: Sequence[MageView], amount: str = "") -> None:
    """`wish` is "hurt", "heal" or "afflict". Without an `amount`, the first two ask for one."""

    def action(typed: Typed) -> Action:
        return as_one_step([Do(mage=mage.uid, action=wish, fields=typed) for mage in mages])

    if wish == "afflict":
        await effects.give(window, mages)
    elif wish == "hurt" and len(mages) > 1:
        await _damage_several(window, mages, amount)
    elif amount:
        await play(window, action({AMOUNT: amount}))
    else:
        names = [mage.name for mage in mages]
        about = [_health(window, names)]
        if wish == "hurt":
            fields = blows.damage_fields(window.reader(), [mages[0].uid])
        else:
            each = ", which are rolled for each" if len(mages) > 1 else ""
            fields = [FieldView(AMOUNT, "Amount", help=f"A number, or dice such as 2d6+1{each}.")]
            about += _healing_rules(window, mages)
        title = _TITLES[wish].format(", ".join(names))
        await fill_and_play(window, title, fields, action, about="\n".join(about).strip())


async def _damage_several(window: Window, mages: Sequence[MageView], amount: str) -> None:
    uids, names = tuple(mage.uid for mage in mages), tuple(mage.name for mage in mages)

    def checked(typed: Typed) -> Damage:
        damage = Damage(amount=typed[AMOUNT].strip(), mages=uids, critical=typed.get(CRITICAL) == "yes")
        check_targets(window.reader(), damage)
        return damage

    damage: Damage | None
    if amount:
        damage = checked({AMOUNT: amount})
    else:
        fields = blows.damage_fields(window.reader(), uids)
        title = _TITLES["hurt"].format(", ".join(names))
        damage = await ask(window, Form(title, fields, checked, about=_health(window, names)))
    if damage is None:
        return
    group = Group(names, "", f"Who takes only half of {damage.amount}", "all", {"half": "takes half"})
    shares = await ask(window, TickList(group, people.by_name(window.reader())))
    if shares:
        half = tuple(uid for uid, share in zip(uids, shares, strict=True) if share == "half")
        await play(window, replace(damage, half=half))
