"""Finding any command or action by its name."""

from tracker import catalog
from tracker.actions.changes.doing import Do
from tracker.actions.parameters import slots_of
from tracker.actions.targets import MAGE
from tracker.base.errors import Refused
from tracker.rules.vocabulary import HEAL, HURT
from tracker.tui.commands import COMMANDS, AppCommand
from tracker.tui.flows import fights
from tracker.tui.flows.acting import act, choices_for
from tracker.tui.flows.asking import pick
from tracker.tui.main_screen import MainScreen
from tracker.tui.widgets.finder import Option
from tracker.tui.widgets.keybar import key_name
from tracker.views.records import Choice


def all_commands() -> list[AppCommand]:
    """The app's own commands, and one for each action that none of them covers."""
    covered = {name for command in COMMANDS.values() for name in (command.name, *command.covers)}
    commands = list(COMMANDS.values())
    for name, action in catalog.ACTIONS.items():
        if name not in covered:
            needs_mage = any(slot.required and slot.parameter.target is MAGE for slot in slots_of(action))
            commands.append(AppCommand(name, action.title, needs="mage" if needs_mage else "campaign"))
    return commands


async def plain_action(screen: MainScreen, name: str) -> None:
    await act(screen, catalog.ACTIONS[name])


def _own_actions(screen: MainScreen) -> list[Option[Choice]]:
    """The actions of the selected mage's ruleset, without the two that have commands of their own."""
    if not screen.available(COMMANDS["fights.ruleset_action"]):
        return []
    try:
        choices = choices_for(screen, Do, "action", mage=screen.actor.uid)
    except Refused:
        return []  # the palette must open all the same, since it is the way to a backup
    own = [choice for choice in choices if choice.value not in (HURT, HEAL)]
    return [Option(choice, choice.label, f"for {screen.actor.name}") for choice in own]


async def palette(screen: MainScreen) -> None:
    options: list[Option[AppCommand | Choice]] = [
        Option(command, screen.title_of(command), words=command.words, key=key_name(command.keys.split(",")[0]))
        for command in all_commands()
        if screen.available(command) and command.name != "palette.palette"
    ]
    selected = screen.selected_uid
    command = await pick(screen, "Commands", [*options, *_own_actions(screen)])
    if command and (isinstance(command, Choice) or command.needs == "mage") and screen.selected_uid != selected:
        raise Refused("The selected mage has gone meanwhile, so nothing was done.")
    if isinstance(command, Choice):
        await fights.do(screen, screen.actor, command)
    elif command:
        await screen.perform(command.name)
