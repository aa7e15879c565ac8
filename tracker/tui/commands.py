"""The app's commands. The key bindings, the footer, the help and the palette are made from this list.

What each one runs is in `flows/table.py`, so that the first frame need not wait for the flows and the engine.
"""

from string import ascii_letters
from typing import Literal, NamedTuple


class AppCommand(NamedTuple):
    """`name` is its key in `flows/table.py`; or an action's command, which then gets a plain form.

    `words` are what people may call it in the palette, where the earlier command wins a word that two have. `needs` is
    the least that must be there. The players' window has only the `watchable` ones, which change nothing and write
    nothing. An action that no command `covers` is added to the palette by itself.
    """

    name: str
    title: str
    keys: str = ""
    words: str = ""
    needs: Literal["nothing", "campaign", "mage"] = "campaign"
    watchable: bool = False
    covers: tuple[str, ...] = ()

    @property
    def first_key(self) -> str:
        return self.keys.partition(",")[0]


_COMMANDS = [
    # Magic
    AppCommand("casting.cast", "Cast a spell", "c,enter", "cast miscast", "mage", covers=("cast",)),
    AppCommand("spells.book", "Spellbook: add, edit, forget", "s", "learn spell spells", "mage", covers=("learn",)),
    AppCommand(
        "effects.manage",
        "Effects: see, give, cure, end",
        "e",
        "effect condition conditions status curse buff afflict invent cure remedy potion dispel lift recovered told",
        "mage",
        covers=("afflict", "invent", "cure", "told"),
    ),
    AppCommand("mages.spend", "Spend points: 5 - spends five", "minus,subtract", "mana slot metamagic", "mage"),
    AppCommand("mages.restore", "Regain points", "plus,equals_sign,add", "mana slot", "mage"),
    AppCommand("casting.benny", "Reroll a cast with a Benny", "b", "reroll", "mage", covers=("benny",)),
    AppCommand(
        "waiting.answer",
        "Answer a player: a cast, a request, a refill",
        "i",
        "resume drop waits notice grant decline keep",
        covers=("resume", "keep", "takeback"),
    ),
    AppCommand("renew", "Renew a running spell", words="upkeep maintain extend", needs="mage"),
    AppCommand("casting.card", "Show the last cast's card", "Y", "result retry rolled", watchable=True),
    AppCommand("casting.roll", "Roll dice or a table", "r", "dice", "nothing"),
    AppCommand("casting.dice", "Everyone's dice: real or the app's", words="real typed physical switch"),
    AppCommand("casting.dice_of_one", "This mage's dice: real or the app's", words="own typed physical", needs="mage"),
    # Fights
    AppCommand(
        "fights.encounter",
        "Start or end an encounter",
        "f",
        "fight combat battle",
        covers=("encounter start", "encounter end"),
    ),
    AppCommand("fights.next_round", "Start the next round", "space", "round turn", covers=("round",)),
    AppCommand(
        "fights.hurt",
        "Damage anyone",
        "d",
        "damage hurt hit wound harm attack hp crit critical",
        "mage",
        covers=("damage",),
    ),
    AppCommand("fights.heal", "Heal anyone", "h", "heal healing patch hp", "mage"),
    AppCommand(
        "fights.go_again",
        "Land again; later saves",
        "full_stop",
        "area lingering repeat retry",
        "mage",
        covers=("again",),
    ),
    AppCommand(
        "fights.ruleset_action", "Do an action of this ruleset", words="action pay", needs="mage", covers=("do",)
    ),
    # People
    AppCommand("mages.add", "Add a mage or a companion", "a", "add new character wizard player npc", covers=("add",)),
    AppCommand("mages.add_foe", "Add a foe", "F", "foe monster enemy creature"),
    AppCommand("mages.copy", "Add copies of this one", "C", "copy duplicate clone", "mage", covers=("copy",)),
    AppCommand("mages.find", "Find someone by name", "slash", "find search select", "mage", watchable=True),
    AppCommand("mages.edit", "Edit or rename this mage", words="edit stats change", needs="mage", covers=("set",)),
    AppCommand("mages.level", "Gain a level", words="level up", needs="mage", covers=("level",)),
    AppCommand(
        "mages.side", "Put this mage on a side", words="side foe npc party away", needs="mage", covers=("side",)
    ),
    AppCommand("mages.fold", "Show or fold those who are away", words="unfold", needs="mage", watchable=True),
    AppCommand("rename", "Rename this mage", needs="mage"),
    AppCommand("mages.counters", "Counters of your own", words="gold money xp", needs="mage", covers=("counter",)),
    AppCommand("looking.why", "Why is a stat what it is?", words="why explain", needs="mage", watchable=True),
    AppCommand("serving.invite", "Invite players", "I", "invite join phone phones qr link serve revoke tunnel"),
    AppCommand("serving.stop", "Stop serving to phones"),
    AppCommand("inviting.invite", "Invite this mage's player over SSH", words="invite ssh login join", needs="mage"),
    AppCommand("convert", "Move this mage to another ruleset", words="convert system", needs="mage"),
    AppCommand("retire", "Retire this mage", words="dead", needs="mage"),
    AppCommand("mages.unretire", "Bring back a retired mage", covers=("unretire",)),
    AppCommand("mages.remove", "Remove this mage", "delete", "remove delete", "mage", covers=("remove",)),
    # Time
    AppCommand(
        "time.advance", "Let time pass", "t", "time advance wait skip day tomorrow week next", covers=("advance",)
    ),
    AppCommand("time.go_on", "Go on with an advance that stopped early", "greater_than_sign", "continue"),
    AppCommand("time.rest", "Short rest, all together", words="rest party hit dice", covers=("rest",)),
    AppCommand("time.sleep", "Give a night's sleep now", words="sleep long rest camp", covers=("sleep",)),
    AppCommand("looking.upcoming", "See what is coming", words="coming upcoming due dates", watchable=True),
    AppCommand("graph.show", "Graph of the past and future", "G", "graph chart timeline", watchable=True),
    AppCommand("time.reminders", "Set or drop a reminder", words="remind alarm", covers=("remind", "unremind")),
    AppCommand("date", "Set the date", words="date"),
    AppCommand("calendar.choose", "Set the calendar", words="calendar months leap gregorian", covers=("calendar",)),
    # The story
    AppCommand("history.undo", "Undo", "u", "back oops"),
    AppCommand("history.redo", "Redo", "U"),
    AppCommand(
        "looking.journal",
        "Journal: read, put a step right",
        "l",
        "journal log history retract mistake correct fix amend",
        watchable=True,
        covers=("retract", "correct"),
    ),
    AppCommand("looking.recap", "Recap: where things stand", words="summary", watchable=True),
    AppCommand("notes.diary", "Notes and diary: write, read", "n", "note notes diary page", covers=("note", "renote")),
    AppCommand("notes.on_mage", "Notes on this mage", needs="mage", covers=("unnote",)),
    AppCommand("evening", "Mark a new evening of play", words="evening session"),
    AppCommand(
        "world.manage",
        "World: what magic has left",
        "w",
        "world monster undead annotate resolve",
        covers=("world fight",),
    ),
    # Secrets
    AppCommand("secrets.view", "Show or hide the secrets", "v", "view secrets player gm"),
    AppCommand(
        "secrets.hide_mage", "Hide or reveal this mage", words="hide reveal", needs="mage", covers=("hide", "reveal")
    ),
    AppCommand("secrets.solo", "Solo play: keep secrets from me", words="alone", covers=("solo",)),
    # Campaigns and files
    AppCommand("campaigns.switch", "Open or make a campaign", "o", "load new", "nothing"),
    AppCommand("campaigns.say_where_saved", "Save the campaign", words="save"),
    AppCommand("campaigns.rename", "Rename the campaign"),
    AppCommand("campaigns.put_away", "Put the campaign away", words="archive delete"),
    AppCommand("secrets.wizard", "One wizard: make this campaign my own record", words="player", covers=("wizard",)),
    AppCommand("campaigns.house_rules", "Set house rules", words="options settings", covers=("rule",)),
    AppCommand("looking.rules", "Read the rules", words="rules table", needs="nothing", watchable=True),
    AppCommand(
        "workshop.workshop",
        "Rulesets: fork, edit, check, try a row",
        words="homebrew fork edit custom editor",
        needs="nothing",
    ),
    AppCommand("looking.warnings", "Read the warnings", "exclamation_mark", "conflict problem"),
    AppCommand("campaigns.restore", "Restore a backup"),
    AppCommand("files.sheet_page", "Print this mage's sheet", words="print sheet page html phone pdf", needs="mage"),
    AppCommand("files.story_page", "Export the story as a page", words="story journal html print phone post diary"),
    AppCommand("files.export_journal", "Export the journal as Markdown", words="brief story post"),
    AppCommand("files.export_mage", "Export this mage", words="move transfer sheet", needs="mage"),
    AppCommand("files.export_campaign", "Export the campaign", words="backup"),
    AppCommand(
        "files.import_mage",
        "Import a mage",
        words="import move transfer sheet character foundry beyond update",
        covers=("import mage",),
    ),
    AppCommand("files.import_campaign", "Import a campaign", needs="nothing"),
    AppCommand("tables.bring", "Import a table as a ruleset", words="paste surges book", needs="nothing"),
    # The app
    AppCommand("palette.palette", "Find any other command", "colon,ctrl+p", needs="nothing", watchable=True),
    AppCommand("helping.keys", "List the keys", "question_mark", "help", "nothing", watchable=True),
    AppCommand("campaigns.theme", "Choose a theme", words="colours colors light dark", needs="nothing"),
    AppCommand("looking.leave", "Quit", "q", "exit", "nothing", watchable=True),
]
COMMANDS = {command.name: command for command in _COMMANDS}
_KEYS = {key for command in _COMMANDS for key in command.keys.split(",")} | {"j", "k"}  # these two move, as ↓ and ↑ do
STRAY_LETTERS = [letter for letter in ascii_letters if letter not in _KEYS]

# A wizard's campaign has no secrets and no seats, so it is offered none of these.
NOT_FOR_A_WIZARD = {
    "casting.dice",
    "casting.dice_of_one",
    "waiting.answer",
    "inviting.invite",
    "secrets.view",
    "secrets.hide_mage",
    "secrets.solo",
    "world hide",
    "world reveal",
}
WIZARD_TITLES = {
    "secrets.wizard": "One wizard: turn it off, to run this campaign",
    "serving.invite": "Open on my phone",
}
WATCHERS_TITLES = {"looking.journal": "Read the journal"}

SEAT_TITLES = {
    "waiting.answer": "Go on with your cast that waits",
    "history.undo": "Ask the GM to take it back",
    "casting.roll": "Roll dice",
    "fights.go_again": "Land your spell again",
    "fights.hurt": "Take damage",
    "fights.heal": "Be healed",
    "fights.ruleset_action": "Do an action of your ruleset, such as a rest",
    "spells.book": "Your spellbook, with the odds",
    "effects.manage": "Your effects and spells",
    "looking.journal": "Read the story so far",
    "notes.diary": "Your diary: write, read",
}
SEAT_HELP = {"history.undo": "Ask GM to undo"}  # in place of the words in `HELP`
# A seat is offered these commands and no others.
AT_A_SEAT = {
    *SEAT_TITLES,
    "casting.cast",
    "casting.card",
    "looking.why",
    "mages.spend",
    "mages.restore",
    "mages.find",
    "mages.fold",
    "looking.upcoming",
    "graph.show",
    "looking.recap",
    "looking.rules",
    "helping.keys",
    "looking.leave",
    "campaigns.theme",
    "palette.palette",
}

# The help's two columns, by task, with a word or two for each key. A key that is not here is named where it matters.
HELP = (
    {
        "Magic": {
            "casting.cast": "Cast",
            "spells.book": "Spells",
            "effects.manage": "Effects",
            "mages.spend": "Spend points",
            "mages.restore": "Regain points",
            "casting.benny": "Benny",
        },
        "Fights": {
            "fights.encounter": "Start or end",
            "fights.next_round": "Next round",
            "fights.hurt": "Damage",
            "fights.heal": "Heal",
            "fights.go_again": "Land again",
            "casting.roll": "Roll dice",
        },
        "Mistakes": {"history.undo": "Undo", "history.redo": "Redo"},
    },
    {
        "People": {
            "mages.add": "Add",
            "mages.add_foe": "Add a foe",
            "mages.copy": "Copy",
            "mages.find": "Find",
            "serving.invite": "Phones",
        },
        "The story": {
            "time.advance": "Time",
            "looking.journal": "Journal",
            "casting.card": "Last cast",
            "notes.diary": "Notes, diary",
            "graph.show": "Graph",
            "world.manage": "World",
            "secrets.view": "Secrets",
        },
        "The app": {"campaigns.switch": "Campaigns", "looking.leave": "Quit"},
    },
)

# The footer's words, the most useful first. A narrow screen drops the last ones.
FOOTER = {
    "casting.cast": "Cast",
    "mages.add": "Add",
    "time.advance": "Time",
    "effects.manage": "Effects",
    "fights.encounter": "Fight",
    "spells.book": "Spells",
    "history.undo": "Undo",
}
FIGHT_FOOTER = {
    "fights.next_round": "Round",
    "casting.cast": "Cast",
    "fights.hurt": "Damage",
    "fights.heal": "Heal",
    "effects.manage": "Effects",
    "history.undo": "Undo",
    "mages.add_foe": "Foe",
    "fights.encounter": "End fight",
}
WIZARD_FOOTER = {
    "casting.cast": "Cast",
    "time.advance": "Time",
    "effects.manage": "Effects",
    "notes.diary": "Diary",
    "history.undo": "Undo",
    "looking.leave": "Quit",
    "spells.book": "Spells",
    "graph.show": "Graph",
}
SEAT_FOOTER = {
    "casting.cast": "Cast",
    "spells.book": "Spells",
    "looking.leave": "Quit",
    "fights.hurt": "Damage",
    "fights.heal": "Heal",
    "effects.manage": "Effects",
    "notes.diary": "Diary",
    "looking.journal": "Story",
}
WATCHERS_FOOTER = {"looking.journal": "Journal", "graph.show": "Graph", "mages.find": "Find", "looking.leave": "Quit"}
EMPTY_FOOTER = {"mages.add": "Add", "history.undo": "Undo", "campaigns.switch": "Open", "looking.leave": "Quit"}
EVERY_FOOTER = {"palette.palette": "More", "helping.keys": "Help"}
