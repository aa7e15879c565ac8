"""Applying damage, healing or an effect by hand, to one mage or to several."""

from collections.abc import Sequence

from tracker.actions.action import Action
from tracker.actions.changes.doing import Do
from tracker.actions.changes.together import as_one_step
from tracker.rules.vocabulary import AMOUNT
from tracker.tui.dialogs.form import Typed
from tracker.tui.flows import effects
from tracker.tui.flows.acting import Begun, begin, choices_for, play
from tracker.tui.flows.asking import fill
from tracker.tui.main_screen import MainScreen
from tracker.views.records import FieldView, MageView

WISHES = ("hurt", "heal", "afflict")
_TITLES = {"hurt": "Damage to {}", "heal": "Healing for {}"}


def _about(screen: MainScreen, wish: str, mages: Sequence[MageView]) -> str:
    """What the action does, by each ruleset that these mages play."""
    told = {
        mage.ruleset_name: choice.detail
        for mage in mages
        for choice in choices_for(screen, Do, "action", mage=mage.uid)
        if choice.value == wish and choice.detail
    }
    is_mixed = len({mage.ruleset for mage in mages}) > 1
    return "\n".join(f"{ruleset}: {about}" if is_mixed else about for ruleset, about in told.items())


async def apply(screen: MainScreen, wish: str, mages: Sequence[MageView], amount: str = "") -> None:
    if wish == "afflict":
        await effects.give(screen, mages)
        return

    def action(typed: str) -> Action:
        return as_one_step([Do(mage=mage.uid, action=wish, fields={AMOUNT: typed}) for mage in mages])

    def submit(typed: Typed) -> tuple[Action, Begun]:
        filled = action(typed[AMOUNT])
        return filled, begin(screen, filled)

    if amount:
        await play(screen, action(amount))
        return
    field = FieldView(AMOUNT, "Amount", help="A number; or dice such as 2d6+1, which are rolled for each.")
    title = _TITLES[wish].format(", ".join(mage.name for mage in mages))
    submitted = await fill(screen, title, [field], submit, about=_about(screen, wish, mages))
    if submitted:
        await play(screen, *submitted)
