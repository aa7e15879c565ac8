"""Commands that look. The players' window has no others, and retracts nothing from its journal."""

from rich.text import Text

from tracker.actions.rulesets import rulebook_text, ruleset_files
from tracker.base.errors import Fix, Refused
from tracker.base.text import listed
from tracker.tui.advice import worded
from tracker.tui.dialogs.journal import Journal
from tracker.tui.drawings import campaign
from tracker.tui.drawings import recap as recap_drawing
from tracker.tui.drawings import rules as rules_drawing
from tracker.tui.flows import history
from tracker.tui.flows.asking import ask, confirm, pick, read
from tracker.tui.layout import fitted, paragraphs, wrapped
from tracker.tui.widgets.finder import Option
from tracker.tui.window import Window
from tracker.views import overview
from tracker.views.recap import recap_of


async def upcoming(window: Window) -> None:
    due = window.campaign.upcoming
    await read(window, "Coming up", lambda width: campaign.upcoming(due, width, dated=True))


_RECAP_LINES = 200  # it scrolls, so a small screen need not leave anything out


async def journal(window: Window) -> None:
    names = [mage.name for mage in window.campaign.mages]
    while True:
        entry = await ask(window, Journal(window.reader(), names, window.only_mage, retracts=window.is_in_charge))
        if entry is None or await history.revise(window, entry):
            return


async def recap(window: Window) -> None:
    view = recap_of(window.reader(), window.only_mage, sheet_marks=False)
    await read(window, "Where things stand", lambda width: recap_drawing.recap(view, width, _RECAP_LINES), full=True)


async def warnings(window: Window) -> None:
    if not window.is_in_charge:
        raise Refused("The warnings are for the GM.", Fix.GM_VIEW)
    told = [worded(each) for each in window.campaign.warnings]
    if not told:
        raise Refused("There are no warnings.")
    await read(window, "Warnings", lambda width: paragraphs(told, width, "! "))


async def why(window: Window) -> None:
    mage, reader = window.mage, window.reader()
    stats = sorted((stat for stat in mage.stats if not stat.idle), key=lambda stat: not stat.changed)
    reasons = {stat.key: ". ".join(overview.why(reader, mage.uid, stat.key)[1:]) for stat in stats}
    labels = {stat.key: f"{stat.label} {stat.reading}" for stat in stats}
    widest = max((Text(label).cell_len for label in labels.values()), default=0)

    def drawing(width: int) -> list[Text]:
        lead = min(width // 2, widest + 2)
        lines = []
        for stat in stats:
            if stat.changed:
                lines += wrapped(reasons[stat.key], width, fitted(labels[stat.key], lead, "key"))
            else:
                lines += wrapped(reasons[stat.key], width, fitted(labels[stat.key], lead, "bold"), "muted")
        return lines

    await read(window, f"{mage.name}'s stats, and why", drawing)


async def rules(window: Window) -> None:
    """The selected mage's ruleset comes first, and then the others that are in play."""
    mages = sorted(window.mages, key=lambda mage: mage.uid != window.selected_uid)
    names = {mage.ruleset: mage.ruleset_name for mage in mages}
    if not window.is_guest:
        names |= {each.id: each.name for each in ruleset_files.available(window.home.library) if not each.problem}
    ruleset = await pick(window, "Which rules?", [Option(key, name) for key, name in names.items()])
    if ruleset:
        blocks = rulebook_text.manual(window.opened or window.home, ruleset)
        await read(window, blocks[0].text, lambda width: rules_drawing.manual(blocks, width), full=True)


async def leave(window: Window) -> None:
    if window.serving and window.serving.present:
        about = f"Serving ends with the app, and so do the open pages of {listed(window.serving.present)}."
        if not await confirm(window, "Quit?", about, "quit", "go on serving"):
            return
    if window.opened and not window.is_guest:
        window.home.remember(campaign=window.opened.name)
    window.screen.app.exit()
