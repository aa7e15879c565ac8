"""Applying damage, healing or an effect by hand, to one mage or to several."""

from collections.abc import Sequence

from tracker.actions.action import Action
from tracker.actions.changes.doing import Do
from tracker.actions.changes.together import as_one_step
from tracker.actions.guides import blows
from tracker.rules.vocabulary import AMOUNT
from tracker.tui.dialogs.form import Typed
from tracker.tui.flows import effects
from tracker.tui.flows.acting import choices_for, fill_and_play, play
from tracker.tui.window import Window
from tracker.views.records import FieldView, MageView

_TITLES = {"hurt": "Damage to {}", "heal": "Healing for {}"}


def _about(window: Window, wish: str, mages: Sequence[MageView]) -> str:
    """What the action does, by each ruleset that these mages play."""
    told = {}
    for mage in mages:
        for choice in choices_for(window, Do, "action", mage=mage.uid):
            if choice.value == wish and choice.detail:
                told[mage.ruleset_name] = choice.detail
    if len({mage.ruleset for mage in mages}) == 1:
        return "\n".join(told.values())
    return "\n".join(f"{ruleset}: {about}" for ruleset, about in told.items())


async def apply(window: Window, wish: str, mages: Sequence[MageView], amount: str = "") -> None:
    """`wish` is "hurt", "heal" or "afflict". Without an `amount`, the first two ask for one."""

    def action(typed: Typed) -> Action:
        return as_one_step([Do(mage=mage.uid, action=wish, fields=typed) for mage in mages])

    if wish == "afflict":
        await effects.give(window, mages)
    elif amount:
        await play(window, action({AMOUNT: amount}))
    else:
        field = FieldView(AMOUNT, "Amount", help="A number; or dice such as 2d6+1, which are rolled for each.")
        title = _TITLES[wish].format(", ".join(mage.name for mage in mages))
        further = blows.further_fields(window.reader(), [mage.uid for mage in mages]) if wish == "hurt" else []
        await fill_and_play(window, title, [field, *further], action, about=_about(window, wish, mages))
