"""Finding any command or action by its name."""

from tracker.actions import registry
from tracker.actions.changes.resting import party_rest
from tracker.actions.parameters import first_mage
from tracker.base.errors import Refused
from tracker.tui.commands import COMMANDS, AppCommand
from tracker.tui.flows import fights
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


def _is_offered(window: Window, command: AppCommand) -> bool:
    """Where no game has a short rest, "rest" must find a night's sleep."""
    if not window.available(command) or command.name == "palette.palette":
        return False
    if command.name == "time.rest":
        try:
            party_rest(window.reader())
        except Refused:
            return False
    return True


def _own_actions(window: Window) -> list[Option[Choice]]:
    if not window.available(COMMANDS["fights.ruleset_action"]):
        return []
    try:
        own = fights.own_actions(window, window.actor)
    except Refused:
        return []  # the palette must open all the same, since it is the way to a backup
    return [Option(choice, choice.label, f"for {window.actor.name}") for choice in own]


def _words(window: Window, command: AppCommand) -> str:
    """The form that edits a mage is found by their stats, apart from words that another command has."""
    if command.name != "mages.edit":
        return command.words
    taken = {word for other in COMMANDS.values() for word in other.words.split()}
    of_stats = [word for stat in window.mage.stats for word in stat.label.lower().split()]
    return " ".join([command.words, *(word for word in of_stats if word not in taken)])


async def palette(window: Window) -> None:
    options: list[Option[AppCommand | Choice]] = [
        Option(command, window.title_of(command), words=_words(window, command), key=key_name(command.first_key))
        for command in all_commands()
        if _is_offered(window, command)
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
