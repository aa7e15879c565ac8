"""Finding any command or action by its name."""

from tracker.actions import registry
from tracker.actions.changes.doing import Do
from tracker.actions.parameters import first_mage
from tracker.base.errors import Refused
from tracker.rules.vocabulary import HEAL, HURT
from tracker.tui.commands import COMMANDS, AppCommand
from tracker.tui.flows import fights
from tracker.tui.flows.acting import choices_for
from tracker.tui.flows.asking import pick
from tracker.tui.widgets.finder import Option
from tracker.tui.widgets.keybar import key_name
from tracker.tui.window import Window
from tracker.views.records import Choice


def all_commands() -> list[AppCommand]:
    """The app's own commands, and one for each action that none of them covers."""
    commands = list(COMMANDS.values())
    covered = set(COMMANDS).union(*(command.covers for command in commands))
    for name, action in registry.actions().items():
        if name not in covered:
            commands.append(AppCommand(name, action.title, needs="mage" if first_mage(action) else "campaign"))
    return commands


def _own_actions(window: Window) -> list[Option[Choice]]:
    """The actions of the selected mage's ruleset, without the two that have commands of their own."""
    if not window.available(COMMANDS["fights.ruleset_action"]):
        return []
    try:
        choices = choices_for(window, Do, "action", mage=window.actor.uid)
    except Refused:
        return []  # the palette must open all the same, since it is the way to a backup
    own = [choice for choice in choices if choice.value not in (HURT, HEAL)]
    return [Option(choice, choice.label, f"for {window.actor.name}") for choice in own]


async def palette(window: Window) -> None:
    options: list[Option[AppCommand | Choice]] = [
        Option(command, window.title_of(command), words=command.words, key=key_name(command.first_key))
        for command in all_commands()
        if window.available(command) and command.name != "palette.palette"
    ]
    selected = window.selected_uid
    command = await pick(window, "Commands", [*options, *_own_actions(window)])
    if command is None:
        return
    needs_the_mage = isinstance(command, Choice) or command.needs == "mage"
    if needs_the_mage and window.selected_uid != selected:
        raise Refused("The selected mage has gone meanwhile, so nothing was done.")
    if isinstance(command, Choice):
        await fights.do(window, window.actor, command)
    elif window.available(command):
        await window.screen.perform(command.name)
