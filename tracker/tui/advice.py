"""The app's words for each way out of a refusal."""

from tracker.base.errors import Fix, Refused

ADVICE = {
    Fix.ADD_MAGE: "Press a on the roster to add one.",
    Fix.ANOTHER_TODAY: 'To move the whole campaign to {}, press :, type "calendar", and give today another date.',
    Fix.CHECK_RULESET: 'To list the problems of {}, press : and type "rulesets".',
    Fix.CHOOSE_CAMPAIGN: "Press o to open one.",
    Fix.CHOOSE_TABLE: "Pick one from the list.",
    Fix.FIRST_CAMPAIGN: "Press o to make one.",
    Fix.FORCE_CAST: "Press * to force it.",
    Fix.FORK_COPY: 'To get the file back from that copy, press :, type "rulesets", and choose {}.',
    Fix.GIVE_A_FIELD: "To cast an unlisted spell, type its name in the cast dialog.",
    Fix.GIVE_DICE: "Type the dice in the Dice field, such as {}.",
    Fix.GM_VIEW: "Press v to leave the player view first.",
    Fix.UPDATE_MAGE: "Import the file again, to update that mage or to give another name.",
    Fix.IMPORT_AS: "Give it another name in the form.",
    Fix.KEEP_DICE: "Correct the file. Or, to take the table as it is, type {} in the Dice field.",
    Fix.LIST_BACKUPS: 'To go back to a backup, press : and type "restore".',
    Fix.NAME_A_SPELL: "Pick the spell that it bars in the form.",
    Fix.NEW_CAMPAIGN: "Press o to make it.",
    Fix.OVERWRITE: "Choose another name, or set Overwrite to yes.",
    Fix.RESTORE_LATEST: 'To get the last good state back, restore the backup "latest".',
    Fix.SLEEP: 'To give one now, press : on the roster and type "sleep". To let the night pass, type "morning".',
    Fix.SUGGESTED_DICE: "Correct the file, or type other dice in the Dice field. The rows suggest {}.",
    Fix.TAKE_BACK: "Take that step back first, in the journal.",
    Fix.UNRETIRE: 'To bring them back, press : and type "retired".',
    Fix.WITH_SECRETS: "For the GM's version, export it with secrets.",
}


def worded(message: object) -> str:
    if isinstance(message, Refused):
        return message.worded(ADVICE)
    return str(message)
