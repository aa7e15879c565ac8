"""The app's commands. The key bindings, the footer, the help and the palette are made from this list.

What each one runs is in `flows/table.py`, so that the first frame need not wait for the flows and the engine.
"""

from typing import Literal, NamedTuple


class AppCommand(NamedTuple):
    """`name` is its key in `flows/table.py`; or an action's command, which then gets a plain form.

    `words` are what people may call it in the palette. `needs` is the least that must be there. The players' window
    has only the `watchable` ones, which change nothing and write nothing. An action that no command `covers` is added
    to the palette by itself.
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


SECTIONS = {
    "Casting": [
        AppCommand("casting.cast", "Cast a spell", "c,enter", "miscast", "mage", covers=("cast",)),
        AppCommand("casting.benny", "Spend a Benny on the last cast", "b", "reroll", "mage", covers=("benny",)),
        AppCommand("waiting.answer", "Answer a player's cast that waits", "i", "resume drop", covers=("resume",)),
        AppCommand("casting.roll", "Roll dice or a table", "r", needs="nothing"),
        AppCommand("casting.dice", "Switch between real dice and the app's", words="typed physical"),
    ],
    "Fights": [
        AppCommand(
            "fights.encounter",
            "Start or end an encounter",
            "f",
            "fight combat battle",
            covers=("encounter start", "encounter end"),
        ),
        AppCommand("fights.next_round", "Start the next round", "space", "turn", covers=("round",)),
        AppCommand(
            "fights.go_again",
            "Land a spell again, or mark a later save",
            "full_stop",
            "area lingering repeat retry",
            "mage",
            covers=("again",),
        ),
        AppCommand("fights.hurt", "Damage anyone", "D", "damage hurt hit wound harm", "mage"),
        AppCommand("fights.heal", "Patch up anyone", "P", "heal healing", "mage"),
        AppCommand("fights.ruleset_action", "Do an action of this ruleset", "A", "pay", "mage", covers=("do",)),
        AppCommand("renew", "Renew a running spell", words="upkeep maintain extend", needs="mage"),
        AppCommand("mages.add_foe", "Add a foe, by name and hit points", "F", "monster enemy"),
        AppCommand("mages.copy", "Add copies of this mage", "C", "duplicate clone", "mage", covers=("copy",)),
        AppCommand("mages.side", "Put this mage on a side", "S", "foe npc party away enemy", "mage", covers=("side",)),
        AppCommand("mages.fold", "Show or fold those who are away", "W", needs="mage", watchable=True),
    ],
    "Time": [
        AppCommand("time.day", "Advance one day", "d", "tomorrow"),
        AppCommand("time.advance", "Advance by any span", "t", "time wait pass skip week", covers=("advance",)),
        AppCommand("time.next_event", "Advance to the next event", "n"),
        AppCommand("time.go_on", "Go on with an advance that stopped early", "greater_than_sign", "continue"),
        AppCommand("time.rest", "Take a short rest, all together", "Z", "party hit dice", covers=("rest",)),
        AppCommand("time.sleep", "Give a night's sleep now", "z", "long rest camp", covers=("sleep",)),
        AppCommand("looking.upcoming", "See what is coming", "p", "upcoming due dates", watchable=True),
        AppCommand("graph.show", "Draw the past and the future", "G", "graph chart timeline", watchable=True),
        AppCommand("time.reminders", "Set or drop a reminder", "m", "alarm", covers=("remind", "unremind")),
        AppCommand("date", "Set the date"),
        AppCommand("calendar.choose", "Set the calendar", words="months leap gregorian", covers=("calendar",)),
    ],
    "Mages": [
        AppCommand("mages.find", "Find a mage", "slash", "search select", "mage", watchable=True),
        AppCommand("mages.spend", "Spend or lose points (type a number first)", "minus,subtract", "mana", "mage"),
        AppCommand("mages.restore", "Regain points (type a number first)", "plus,equals_sign,add", "mana", "mage"),
        AppCommand("mages.add", "Add a mage, a companion or a foe", "a", "new character wizard", covers=("add",)),
        AppCommand("mages.edit", "Edit or rename this mage", "e", "edit stats", "mage", covers=("set",)),
        AppCommand("mages.level", "Gain a level", "L", "level up new advance", "mage", covers=("level",)),
        AppCommand("rename", "Rename this mage", needs="mage"),
        AppCommand("spells.book", "Spellbook: add, edit, forget", "s", "learn spells", "mage", covers=("learn",)),
        AppCommand("mages.counters", "Counters of your own", "K", "gold money xp", "mage", covers=("counter",)),
        AppCommand("looking.why", "Why is a stat what it is?", "y", "explain", "mage", watchable=True),
        AppCommand("inviting.invite", "Invite a player to this mage's seat", words="ssh key login", needs="mage"),
        AppCommand("convert", "Move this mage to another ruleset", words="convert system", needs="mage"),
        AppCommand("retire", "Retire this mage", words="dead", needs="mage"),
        AppCommand("mages.unretire", "Bring back a retired mage", covers=("unretire",)),
        AppCommand("mages.remove", "Remove this mage", "delete", "delete", "mage", covers=("remove",)),
    ],
    "Effects and the world": [
        AppCommand("effects.manage", "Effects: time left, cure, renew, end", "x", "dispel lift recovered", "mage"),
        AppCommand("effects.cure", "Apply a remedy", "h", "cure potion", "mage", covers=("cure",)),
        AppCommand(
            "effects.afflict", "Give an effect, or invent one", "g", "curse buff", "mage", covers=("afflict", "invent")
        ),
        AppCommand("effects.told", "Fill in what I have been told", "T", "unknown learnt", "mage", covers=("told",)),
        AppCommand("world.manage", "World: add, name, annotate, resolve", "w", "monster"),
    ],
    "History and notes": [
        AppCommand("history.undo", "Undo", "u"),
        AppCommand("history.redo", "Redo", "U"),
        AppCommand(
            "looking.journal",
            "Read the journal, or take back one old step",
            "l",
            "log history retract mistake",
            watchable=True,
            covers=("retract",),
        ),
        AppCommand("looking.recap", "Recap: where things stand", words="summary", watchable=True),
        AppCommand("notes.write", "Write a page of the diary", "N", "note diary", covers=("note",)),
        AppCommand("notes.diary", "Read or edit the diary and the notes", "J", "diary", covers=("renote",)),
        AppCommand("notes.on_mage", "Notes on this mage", "M", needs="mage", covers=("unnote",)),
        AppCommand("evening", "Mark a new evening of play", "E", "session"),
    ],
    "Secrets": [
        AppCommand("secrets.view", "Show or hide the secrets", "v", "view player gm"),
        AppCommand("secrets.hide_mage", "Hide or reveal this mage", "H", needs="mage", covers=("hide", "reveal")),
        AppCommand("secrets.solo", "Solo play: keep secrets from me", words="alone", covers=("solo",)),
    ],
    "Campaigns and files": [
        AppCommand("campaigns.switch", "Open or make a campaign", "o", "load new", "nothing"),
        AppCommand("campaigns.say_where_saved", "Save the campaign", words="save"),
        AppCommand("campaigns.rename", "Rename the campaign"),
        AppCommand("campaigns.put_away", "Put the campaign away", words="archive delete"),
        AppCommand(
            "secrets.wizard", "One wizard: make this campaign my own record", words="player", covers=("wizard",)
        ),
        AppCommand("campaigns.house_rules", "Set house rules", words="options settings", covers=("rule",)),
        AppCommand("looking.rules", "Read the rules", "R", "rules table", "nothing", watchable=True),
        AppCommand(
            "workshop.workshop",
            "Rulesets: fork, edit, check, try a row",
            words="homebrew fork edit custom editor",
            needs="nothing",
        ),
        AppCommand("looking.warnings", "Read the warnings", "exclamation_mark", "conflict problem"),
        AppCommand("campaigns.restore", "Restore a backup"),
        AppCommand("files.export_mage", "Export this mage", words="move transfer sheet", needs="mage"),
        AppCommand(
            "files.import_mage",
            "Import a mage",
            "I",
            "move transfer sheet character foundry beyond update",
            covers=("import mage",),
        ),
        AppCommand("files.export_journal", "Export the journal as Markdown", words="brief story post"),
        AppCommand("files.story_page", "Export the story as a page", words="journal html print phone post diary"),
        AppCommand("files.sheet_page", "Print this mage's sheet", words="export page html phone pdf", needs="mage"),
        AppCommand("files.export_campaign", "Export the campaign", words="backup"),
        AppCommand("files.import_campaign", "Import a campaign", needs="nothing"),
        AppCommand("tables.bring", "Import a table as a ruleset", words="paste surges book", needs="nothing"),
    ],
    "The app": [
        AppCommand("palette.palette", "Find a command", "colon,ctrl+p", needs="nothing"),
        AppCommand("looking.keys", "List the keys", "question_mark", "help", "nothing", watchable=True),
        AppCommand("campaigns.theme", "Choose a theme", words="colours colors light dark", needs="nothing"),
        AppCommand("looking.leave", "Quit", "q", "exit", "nothing", watchable=True),
    ],
}
COMMANDS = {command.name: command for section in SECTIONS.values() for command in section}

ONLY_FOR_A_WIZARD = {"effects.told"}
# A wizard's campaign has no secrets and no seats, so it is offered none of these.
NOT_FOR_A_WIZARD = {
    "casting.dice",
    "waiting.answer",
    "inviting.invite",
    "secrets.view",
    "secrets.hide_mage",
    "secrets.solo",
    "world hide",
    "world reveal",
}
WIZARD_TITLES = {"secrets.wizard": "One wizard: turn it off, to run this campaign"}

SEAT_TITLES = {
    "waiting.answer": "Go on with your cast that waits",
    "casting.roll": "Roll dice",
    "fights.go_again": "Land your lingering spell again",
    "fights.hurt": "Take damage",
    "fights.heal": "Be healed",
    "fights.ruleset_action": "Do an action of your ruleset, such as a rest",
    "spells.book": "Your spellbook, with the odds",
    "effects.manage": "Your effects; renew or end your spells",
    "looking.journal": "Read the story so far",
    "notes.write": "Write a page of your diary",
    "notes.diary": "Read your diary and the notes",
}
# A seat is offered these commands and no others.
AT_A_SEAT = {
    *SEAT_TITLES,
    "casting.cast",
    "looking.why",
    "mages.spend",
    "mages.restore",
    "mages.find",
    "mages.fold",
    "looking.upcoming",
    "graph.show",
    "looking.recap",
    "looking.rules",
    "looking.keys",
    "looking.leave",
    "campaigns.theme",
    "palette.palette",
}

# The footer's words, the most useful first. It shows as many as fit.
IN_A_FIGHT = {"fights.next_round": "Round", "casting.cast": "Cast", "fights.hurt": "Damage", "fights.heal": "Heal"}
WHILE_ONE_LINGERS = {"casting.cast": "Cast", "fights.go_again": "Again"}
SEAT_FOOTER = {
    "casting.cast": "Cast",
    "spells.book": "Spells",
    "notes.diary": "Diary",
    "looking.journal": "Story",
    "looking.leave": "Quit",
    "fights.ruleset_action": "Action",
    "fights.hurt": "Damage",
    "effects.manage": "Effects",
    "graph.show": "Graph",
    "mages.spend": "Spend",
    "casting.roll": "Roll",
    "looking.rules": "Rules",
    "palette.palette": "More",
    "looking.keys": "Help",
}
WIZARD_FOOTER = {
    "time.go_on": "Go on",
    "casting.cast": "Cast",
    "time.advance": "Time",
    "effects.afflict": "Curse",
    "notes.write": "Diary",
    "history.undo": "Undo",
    "looking.leave": "Quit",
    "graph.show": "Graph",
    "spells.book": "Spells",
    "effects.manage": "Effect",
    "effects.told": "Told",
}
FOOTER = {
    "time.go_on": "Go on",
    "casting.cast": "Cast",
    "mages.add": "Add",
    "time.advance": "Time",
    "effects.manage": "Effect",
    "history.undo": "Undo",
    "fights.encounter": "Fight",
    "spells.book": "Spells",
    "looking.leave": "Quit",
    "looking.journal": "Journal",
    "graph.show": "Graph",
    "secrets.view": "View",
    "time.day": "Day",
    "mages.spend": "Spend",
    "notes.write": "Diary",
    "world.manage": "World",
    "looking.upcoming": "Coming up",
    "mages.find": "Find",
    "campaigns.switch": "Open",
    "looking.why": "Why?",
    "looking.rules": "Rules",
    "palette.palette": "More",
    "looking.keys": "Help",
}
