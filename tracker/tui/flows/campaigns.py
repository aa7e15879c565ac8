"""Opening, making, renaming and restoring campaigns, and their settings."""

from enum import Enum

from rich.text import Text

from tracker.actions.campaigns import managing
from tracker.actions.campaigns.demo import ensure_demo
from tracker.actions.campaigns.following import FollowingSession
from tracker.actions.campaigns.session import Session, open_campaign
from tracker.actions.changes.settings import SetHouseRules
from tracker.base.errors import Refused
from tracker.tui import themes
from tracker.tui.dialogs.form import Typed
from tracker.tui.flows import mages
from tracker.tui.flows.acting import act
from tracker.tui.flows.asking import confirm, fill, pick
from tracker.tui.layout import wrapped
from tracker.tui.main_screen import MainScreen
from tracker.tui.widgets.finder import Option
from tracker.views.records import FieldView

_WORDMARK = ("┏┳┓╻┏━┓┏━╸┏━┓┏━┓╺┳╸", "┃┃┃┃┗━┓┃  ┣━┫┗━┓ ┃ ", "╹ ╹╹┗━┛┗━╸╹ ╹┗━┛ ╹ ")
_PITCH = (
    "For games in which magic goes wrong. It resolves the cast, and remembers every curse, secret and slow recovery."
)


class _Way(Enum):
    """A way into a campaign, with its words."""

    RUN = "I run the game", "a new campaign, with its secrets yours", "new gm"
    ONE_WIZARD = "I play one wizard", "at someone's table, with real dice", "player"
    ALONE = "I play alone", "it keeps the secrets from you", "solo"
    IMPORT = "Import a campaign", "from an exported file", ""
    SAMPLE = "The sample", "a party, with curses already running", "sample demo"
    BRING_BACK = "Bring back one that was put away", "", ""


async def welcome(screen: MainScreen) -> None:
    """The first thing shown when no campaign could be opened."""
    try:
        session = open_campaign(screen.home, screen.wanted)
    except Refused as refusal:
        if screen.wanted:
            screen.say(refusal, is_error=True)
        await switch(screen)
    else:
        await enter(screen, session.name)


async def switch(screen: MainScreen) -> None:
    options: list[Option[str | _Way]] = [Option(name, name) for name in managing.campaign_names(screen.home)]
    ways = [way for way in _Way if way is not _Way.BRING_BACK or managing.put_away_names(screen.home)]
    options += [Option(way, way.value[0], way.value[1], words=way.value[2]) for way in ways]

    def about(width: int) -> list[Text]:
        return [*(Text(line, "title") for line in _WORDMARK), *wrapped(_PITCH, width)]

    chosen = await pick(screen, "Campaigns" if screen.opened else "Welcome", options, "" if screen.opened else about)
    if chosen is _Way.IMPORT:
        await screen.perform("files.import_campaign")
    elif chosen in (_Way.RUN, _Way.ONE_WIZARD, _Way.ALONE):
        await _begin(screen, chosen)
    elif chosen is _Way.BRING_BACK:
        names = [Option(name, name) for name in managing.put_away_names(screen.home)]
        if name := await pick(screen, "Put away", names):
            await enter(screen, managing.bring_back(screen.home, name))
    elif chosen:
        await enter(screen, ensure_demo(screen.home) if chosen is _Way.SAMPLE else str(chosen))


async def _begin(screen: MainScreen, way: str | _Way | None) -> None:
    """Makes a campaign, and for one player goes on to their wizard."""
    create = managing.create_solo if way is _Way.ALONE else managing.create
    field = FieldView("name", "Campaign", help="A name for the campaign. It can be changed later.")
    if not (name := await fill(screen, "A new campaign", [field], lambda typed: create(screen.home, typed["name"]))):
        return
    await enter(screen, name)
    if way is _Way.ONE_WIZARD:
        managing.prefer_typed_dice(screen.session, True)
    if way is not _Way.RUN:
        await mages.add(screen, "Your wizard")


async def say_where_saved(screen: MainScreen) -> None:
    screen.say(f"Every step is saved as it is made, in {screen.session.folder.path}")


async def rename(screen: MainScreen) -> None:
    def submit(typed: Typed) -> str:
        name = managing.rename(screen.session, typed["name"])
        screen.opened = FollowingSession(screen.home, name, screen.session.player_view, screen.rng)
        return name

    await fill(screen, "Rename the campaign", [FieldView("name", "Name", screen.campaign.name)], submit)


async def put_away(screen: MainScreen) -> None:
    about = "It leaves the list, and is kept whole. The list offers to bring it back."
    if await confirm(screen, f"Put {screen.campaign.name} away?", about, "put it away", "keep it"):
        managing.put_away(screen.session)
        screen.close()
        await switch(screen)


async def enter(screen: MainScreen, name: str) -> None:
    # A screen that is turned to the players stays so in the next campaign.
    player_view = screen.opened.player_view if screen.opened else screen.player_view
    session = FollowingSession(screen.home, name, player_view or None, screen.rng)
    try:
        session.reader()
    except Refused as refusal:
        if not await _restore(screen, session, str(refusal)):
            raise
    if screen.open(session):
        await screen.perform("secrets.view")


async def restore(screen: MainScreen) -> None:
    await _restore(screen, screen.session, "What a backup replaces is kept as a backup too.")


async def _restore(screen: MainScreen, session: Session, about: str) -> bool:
    backups = managing.backups(session)
    options = [Option(name, name, body=backup.text) for name, backup in backups.items()]
    name = await pick(screen, f"Backups of {session.name}", options, about) if options else None
    if name is None:
        return False
    holds = f"{name}: {backups[name].text}"
    if await confirm(screen, "Go back to this backup?", holds, "restore it", "leave things as they are"):
        screen.say(managing.restore(session, name))
        return True
    return False


async def house_rules(screen: MainScreen) -> None:
    if ruleset := await mages.pick_ruleset(screen, "House rules for which ruleset?"):
        await act(screen, SetHouseRules, "House rules, for later casts", ruleset=ruleset)


async def theme(screen: MainScreen) -> None:
    if name := await pick(screen, "Theme", [Option(name, title) for name, title in themes.TITLES.items()]):
        screen.app.theme = name
        if not screen.is_guest:
            screen.home.remember(theme=name)
