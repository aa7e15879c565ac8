"""Every named action of the app. The key bindings, the footer, the help and the palette are made from this."""

from typing import Literal, NamedTuple


class Command(NamedTuple):
    """`flow` is a module in `flows` and a function in it. `footer` is its word there, if it is shown.

    `needs` is the least that must be there: nothing, a campaign or a mage. The players' window has only
    the `watchable` ones, which change nothing and write nothing.
    """

    flow: str
    title: str
    keys: str = ""
    footer: str = ""
    needs: Literal["nothing", "campaign", "mage"] = "campaign"
    watchable: bool = False


SECTIONS = {
    "Casting": [
        Command("casting.cast", "Cast a spell", "c,enter", "Cast", "mage"),
        Command("casting.roll", "Roll dice or a table", "r", needs="nothing"),
        Command("casting.dice", "Switch between real dice and the app's"),
    ],
    "Time": [
        Command("time.day", "Advance one day", "d", "Day"),
        Command("time.advance", "Advance by any span", "t", "Time"),
        Command("time.next_event", "Advance to the next event", "n"),
        Command("time.encounter", "Start or end an encounter", "f"),
        Command("time.sleep", "Give a night's sleep now", "z"),
        Command("looking.upcoming", "See what is coming", "p", watchable=True),
        Command("time.reminders", "Set or drop a reminder", "m"),
        Command("time.date", "Set the date"),
        Command("time.calendar", "Set the calendar"),
    ],
    "Mages": [
        Command("mages.spend", "Spend or lose points (type a number first)", "minus", "Spend", "mage"),
        Command("mages.restore", "Restore or add points (type a number first)", "plus,equals_sign", needs="mage"),
        Command("mages.add", "Add a mage", "a", "Add"),
        Command("mages.edit", "Edit or rename this mage", "e", needs="mage"),
        Command("mages.spells", "Spells: add, edit, forget, remove", "s", needs="mage"),
        Command("looking.why", "Why is a stat what it is?", "y", needs="mage", watchable=True),
        Command("mages.retire", "Retire this mage", needs="mage"),
        Command("mages.unretire", "Bring back a retired mage"),
        Command("mages.remove", "Remove this mage", "delete", needs="mage"),
    ],
    "Effects and the world": [
        Command("effects.manage", "Effects: cures, end, time left, hide, reveal", "x", "Effect", "mage"),
        Command("effects.cure", "Apply a remedy", "h", needs="mage"),
        Command("effects.afflict", "Give an effect, or invent one", "g", needs="mage"),
        Command("world.manage", "World: add, annotate, resolve, reveal", "w"),
    ],
    "History": [
        Command("history.undo", "Undo", "u", "Undo"),
        Command("history.redo", "Redo", "U"),
        Command("looking.journal", "Read the journal", "l", watchable=True),
        Command("looking.recap", "Recap: where things stand", watchable=True),
        Command("world.note", "Write a note in the journal", "N"),
        Command("world.mage_notes", "Notes on this mage", "M", needs="mage"),
        Command("world.evening", "Mark a new evening of play", "E"),
    ],
    "Secrets": [
        Command("secrets.view", "Switch between the GM's view and the players'", "v", "View"),
        Command("secrets.hide_mage", "Hide or reveal this mage", "H", needs="mage"),
        Command("secrets.solo", "Solo play: keep secrets from me"),
    ],
    "Campaigns and files": [
        Command("campaigns.switch", "Open or make a campaign", "o", "Open", "nothing"),
        Command("campaigns.house_rules", "Set house rules"),
        Command("looking.rules", "Read the rules", "R", needs="nothing", watchable=True),
        Command("campaigns.restore", "Restore a backup"),
        Command("files.export_mage", "Export this mage", needs="mage"),
        Command("files.import_mage", "Import a mage"),
        Command("files.export_journal", "Export the journal as Markdown"),
        Command("files.export_campaign", "Export the campaign"),
        Command("files.import_campaign", "Import a campaign", needs="nothing"),
        Command("files.import_table", "Import a table as a ruleset", needs="nothing"),
    ],
    "The app": [
        Command("looking.palette", "Find a command", "colon,ctrl+p", "More", "nothing"),
        Command("looking.keys", "List the keys", "question_mark", "Help", "nothing", watchable=True),
        Command("campaigns.theme", "Choose a theme", needs="nothing"),
        Command("looking.leave", "Quit", "q", "Quit", "nothing", watchable=True),
    ],
}
COMMANDS = {command.flow: command for section in SECTIONS.values() for command in section}
