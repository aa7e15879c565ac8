"""Commands that look. The players' window has no others, and retracts nothing from its journal."""

from rich.text import Text

from tracker.actions.rulesets import rulebook_text, ruleset_files
from tracker.base.errors import Fix, Refused
from tracker.tui.advice import worded
from tracker.tui.commands import SECTIONS, AppCommand
from tracker.tui.dialogs.journal import Journal
from tracker.tui.drawings import campaign
from tracker.tui.drawings import rules as rules_drawing
from tracker.tui.flows import history
from tracker.tui.flows.asking import ask, pick, read
from tracker.tui.layout import fitted, wrapped
from tracker.tui.main_screen import MainScreen
from tracker.tui.widgets.finder import Option
from tracker.tui.widgets.keybar import key_name
from tracker.views import overview
from tracker.views.journal import recent

_MOVING = [
    ("↑ ↓", "Select a mage"),
    ("← →", "Select the points that - and + move"),
    ("Tab", "Move to another panel, to scroll it"),
]


def _key_of(command: AppCommand) -> str:
    return key_name(command.keys.split(",")[0])


async def upcoming(screen: MainScreen) -> None:
    due = screen.campaign.upcoming
    await read(screen, "Coming up", lambda width: campaign.upcoming(due, width, dated=True))


async def journal(screen: MainScreen) -> None:
    view, names = screen.campaign, [mage.name for mage in screen.campaign.mages]
    retracts = not screen.is_guest and (view.solo or not view.player_view)
    while True:
        entry = await ask(screen, Journal(screen.session.reader(), names, screen.only_mage, retracts))
        if entry is None or await history.retract(screen, entry):
            return


async def recap(screen: MainScreen) -> None:
    view, latest = screen.campaign, recent(screen.session.reader(), 8, standing=True, without_others=screen.only_mage)
    await read(screen, "Where things stand", lambda width: campaign.recap(view, latest, width, 34))


async def warnings(screen: MainScreen) -> None:
    if not screen.shows_warnings:
        raise Refused("The warnings are for the GM.", Fix.GM_VIEW)
    told = [worded(each) for each in screen.campaign.warnings]
    if not told:
        raise Refused("There are no warnings.")
    await read(screen, "Warnings", lambda width: [line for text in told for line in wrapped(text, width, "! ")])


async def why(screen: MainScreen) -> None:
    mage, reader = screen.mage, screen.session.reader()
    stats = sorted(mage.stats, key=lambda stat: not stat.changed)
    told = [(stat, overview.why(reader, mage.uid, stat.key)[1:]) for stat in stats]

    def drawing(width: int) -> list[Text]:
        lead = min(width // 2, max((Text(f"{stat.label} {stat.reading}").cell_len for stat in stats), default=0) + 2)
        return [
            line
            for stat, reasons in told
            for line in wrapped(
                ". ".join(reasons),
                width,
                fitted(f"{stat.label} {stat.reading}", lead, "key" if stat.changed else "bold"),
                "" if stat.changed else "muted",
            )
        ]

    await read(screen, f"{mage.name}'s stats, and why", drawing)


async def rules(screen: MainScreen) -> None:
    names = {mage.ruleset: mage.ruleset_name for mage in screen.view.mages} if screen.view else {}
    first = {screen.mage.ruleset: screen.mage.ruleset_name} if names else {}
    others = (
        {}
        if screen.is_guest
        else {each.id: each.name for each in ruleset_files.available(screen.home.library) if not each.problem}
    )
    if ruleset := await pick(
        screen, "Which rules?", [Option(key, name) for key, name in (first | names | others).items()]
    ):
        blocks = rulebook_text.read(screen.home, ruleset, screen.session.reader() if screen.opened else None)
        await read(screen, blocks[0].text, lambda width: rules_drawing.manual(blocks, width), full=True)


async def keys(screen: MainScreen) -> None:
    sections = {"Moving about": [_MOVING[0], _MOVING[2]] if screen.watching else _MOVING}
    for title, commands in SECTIONS.items():
        if listed := [
            (_key_of(each) or ":", screen.title_of(each))
            for each in commands
            if not screen.is_guest or (screen.available(each) and (each.keys or not screen.watching))
        ]:
            sections[title] = listed

    def drawing(width: int) -> list[Text]:
        column = width if width < 110 else width // 2 - 1
        blocks = [
            [
                Text(title, "title"),
                *(line for key, text in listed for line in wrapped(text, column, Text(f"{key:>6}  ", "key"))),
                Text(),
            ]
            for title, listed in sections.items()
        ]
        if width < 110:
            return [line for block in blocks for line in block]
        left, right = ([line for block in half for line in block] for half in (blocks[:5], blocks[5:]))
        height = max(len(left), len(right))
        return [
            Text.assemble(fitted(a, width // 2), b)
            for a, b in zip([*left, *[Text()] * height][:height], [*right, *[Text()] * height], strict=False)
        ]

    await read(
        screen,
        "Keys" if screen.watching else "Keys (: finds a command by name)",
        drawing,
        full=True,
    )


async def leave(screen: MainScreen) -> None:
    if screen.opened and not screen.is_guest:
        screen.home.remember(campaign=screen.opened.name)
    screen.app.exit()
