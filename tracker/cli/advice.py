"""The commands' words for each way out of a refusal."""

from tracker.base.errors import Fix, Refused

ADVICE = {
    Fix.ADD_MAGE: "Add one with: miscast add NAME --ruleset ID",
    Fix.ANOTHER_TODAY: 'To move the whole campaign there, run: miscast calendar --today "{}"',
    Fix.CHECK_RULESET: "See: miscast ruleset check {}",
    Fix.CHOOSE_CAMPAIGN: "Say which with --campaign NAME.",
    Fix.CHOOSE_TABLE: "Choose one with --table N.",
    Fix.FIRST_CAMPAIGN: "Make one with: miscast new NAME. Or try: miscast demo",
    Fix.FORCE_CAST: "To overrule that, give --force.",
    Fix.FORK_COPY: "To get the file back from that copy, run: miscast ruleset fork {0} {0}",
    Fix.GIVE_A_FIELD: "To cast an unlisted spell, give at least one field, such as {}=…",
    Fix.GIVE_DICE: "Say which dice to roll, as in: --dice {}",
    Fix.GM_VIEW: "It cannot be made in the player view. In solo play, give --gm-view.",
    Fix.UPDATE_MAGE: "To bring that mage up to the file, give --update. To add another, give --as NAME.",
    Fix.IMPORT_AS: "To import it under another name, give --as NAME.",
    Fix.KEEP_DICE: "Correct the file, or give other dice. To take the table as it is, give --dice {}.",
    Fix.LIST_BACKUPS: "List the backups with: miscast restore",
    Fix.NAME_A_SPELL: "Say which spell it bars, with --spell.",
    Fix.NEW_CAMPAIGN: "Make it with: miscast new NAME",
    Fix.OVERWRITE: "Choose another name, or say --force to overwrite it.",
    Fix.RESTORE_LATEST: "To get the last good state back, run: miscast restore latest",
    Fix.SLEEP: "To give one now, run: miscast sleep. To let the night pass: miscast advance morning",
    Fix.SUGGESTED_DICE: "Correct the file, or give other dice. The rows suggest --dice {}.",
    Fix.TAKE_BACK: "Take that step back first, with: miscast retract {}",
    Fix.UNRETIRE: "Bring them back with: miscast unretire NAME",
    Fix.WITH_SECRETS: "For the GM's version, give --gm-view.",
}


def worded(refusal: Refused) -> str:
    return refusal.worded(ADVICE)
