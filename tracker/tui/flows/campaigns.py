"""Opening, making, renaming and restoring campaigns, and their settings."""

from enum import Enum, auto

from rich.text import Text

from tracker.actions.campaigns import managing
from tracker.actions.campaigns.demo import ensure_demo
from tracker.actions.campaigns.viewer import Viewer
from tracker.actions.changes.settings import SetHouseRules
from tracker.base.errors import Refused
from tracker.exchange import campaign_import
from tracker.tui import themes
from tracker.tui.dialogs.form import Typed
from tracker.tui.dialogs.picker import Picker
from tracker.tui.flows import mages, secrets
from tracker.tui.flows.acting import act
from tracker.tui.flows.asking import FILE, ask, confirm, fill, path_in, pick
from tracker.tui.layout import wrapped
from tracker.tui.widgets.finder import Option
from tracker.tui.window import Window
from tracker.views.records import FieldView

_WORDMARK = ("┏┳┓╻┏━┓┏━╸┏━┓┏━┓╺┳╸", "┃┃┃┃┗━┓┃  ┣━┫┗━┓ ┃ ", "╹ ╹╹┗━┛┗━╸╹ ╹┗━┛ ╹ ")
_PITCH = (
    "For games in which magic goes wrong. It resolves the cast, and remembers every curse, secret and slow recovery."
)
_MY_WIZARD = "My wizard"
_IMPORT_AS_HELP = "Left empty, the same campaign here takes the file's newer steps. A name makes a separate campaign."


class _Way(Enum):
    """A way into a campaign."""

    RUN = auto()
    ONE_WIZARD = auto()
    ALONE = auto()
    IMPORT = auto()
    SAMPLE = auto()
    BRING_BACK = auto()


_WAYS = [
    Option(_Way.RUN, "I run the game", "a new campaign, with its secrets yours", words="new gm"),
    Option(_Way.ONE_WIZARD, "I play one wizard", "your own record of someone else's game", words="player"),
    Option(_Way.ALONE, "I play alone", "it keeps the secrets from you", words="solo"),
    Option(_Way.IMPORT, "Import a campaign", "or catch up with your other computer", words="file export sync"),
    Option(_Way.SAMPLE, "The sample", "a party, with curses already running", words="sample demo"),
]


async def welcome(window: Window) -> None:
    """The first thing shown when no campaign could be opened."""
    try:
        viewer = window.home.open(window.wanted)
    except Refused as refusal:
        if window.wanted:
            window.say(refusal, is_error=True)
        await switch(window)
    else:
        await enter(window, viewer.name)


def _pitch(width: int) -> list[Text]:
    return [*(Text(line, "title") for line in _WORDMARK), *wrapped(_PITCH, width)]


async def switch(window: Window) -> None:
    options: list[Option[str | _Way]] = [Option(name, name) for name in managing.campaign_names(window.home)]
    options += _WAYS
    if managing.put_away_names(window.home):
        options.append(Option(_Way.BRING_BACK, "Bring back one that was put away"))
    if window.opened:
        chosen = await pick(window, "Campaigns", options)
    else:
        chosen = await pick(window, "Welcome", options, _pitch)
    if isinstance(chosen, str):
        await enter(window, chosen)
    elif chosen is _Way.SAMPLE:
        await enter(window, ensure_demo(window.home))
    elif chosen is _Way.IMPORT:
        await import_campaign(window)
    elif chosen is _Way.BRING_BACK:
        names = [Option(name, name) for name in managing.put_away_names(window.home)]
        name = await pick(window, "Bring back which?", names)
        if name:
            await enter(window, managing.bring_back(window.home, name))
    elif chosen is _Way.ONE_WIZARD:
        await _begin_a_wizard(window)
    elif chosen:
        await _begin(window, chosen)


async def _begin(window: Window, way: _Way) -> None:
    """Makes a campaign, and for a solo player goes on to their wizard."""
    create = managing.create_solo if way is _Way.ALONE else managing.create
    field = FieldView("name", "Campaign", help="A name for the campaign. It can be changed later.")
    name = await fill(window, "A new campaign", [field], lambda typed: create(window.home, typed["name"]))
    if not name:
        return
    await enter(window, name)
    if way is _Way.ALONE:
        await mages.add(window, "Your wizard")


async def _begin_a_wizard(window: Window) -> None:
    def submit(typed: Typed) -> str:
        return managing.create_wizard(window.home, typed["name"].strip() or _MY_WIZARD)

    about = "What your group calls its game. Type it, or nothing, and press Enter. It can be changed later."
    name = await fill(window, "Your game", [FieldView("name", "Campaign", default=_MY_WIZARD, help=about)], submit)
    if name:
        await enter(window, name)
        await mages.add(window)


async def import_campaign(window: Window) -> None:
    def submit(typed: Typed) -> campaign_import.Imported:
        return campaign_import.import_campaign(window.home, path_in(typed), typed["name"], _player_view(window))

    fields = [FILE, FieldView("name", "Under the name", default="its own", help=_IMPORT_AS_HELP)]
    imported = await fill(window, "Import a campaign", fields, submit)
    if imported:
        await enter(window, imported.name)
        window.say(imported.text)


async def say_where_saved(window: Window) -> None:
    window.say(f"Every step is saved as it is made, in {window.viewer.folder_path}")


async def rename(window: Window) -> None:
    def submit(typed: Typed) -> str:
        name = managing.rename(window.viewer, typed["name"])
        window.opened = window.home.follow(name, window.viewer.player_view, window.rng)
        return name

    await fill(window, "Rename the campaign", [FieldView("name", "Name", window.campaign.name)], submit)


async def put_away(window: Window) -> None:
    about = "It leaves the list, and is kept whole. The list offers to bring it back."
    if await confirm(window, f"Put {window.campaign.name} away?", about, "put it away", "keep it"):
        managing.put_away(window.viewer)
        window.close()
        await switch(window)


def _player_view(window: Window) -> bool | None:
    """A screen that is turned to the players stays so in the next campaign."""
    player_view = window.opened.player_view if window.opened else window.player_view
    return player_view or None


async def enter(window: Window, name: str) -> None:
    viewer = window.home.follow(name, _player_view(window), window.rng)
    try:
        viewer.reader()
    except Refused as refusal:
        if not await _restore(window, viewer, str(refusal)):
            raise
    if window.open(viewer):
        await secrets.view(window)


async def restore(window: Window) -> None:
    await _restore(window, window.viewer, "What a backup replaces is kept as a backup too.")


async def _restore(window: Window, viewer: Viewer, about: str) -> bool:
    """Returns whether a backup was restored."""
    backups = managing.backups(viewer)
    if not backups:
        return False
    options = [Option(name, name, body=backup.text) for name, backup in backups.items()]
    picker = Picker(f"Backups of {viewer.name}", options, about)
    picker.add_class("full", "page")
    name = await ask(window, picker)
    if name is None:
        return False
    holds = f"{name}: {backups[name].text}"
    agreed = await confirm(window, "Go back to this backup?", holds, "restore it", "leave things as they are")
    if agreed:
        window.say(managing.restore(viewer, name))
    return agreed


async def house_rules(window: Window) -> None:
    ruleset = await mages.pick_ruleset(window, "House rules for which ruleset?")
    if ruleset:
        await act(window, SetHouseRules, "House rules, for later casts", ruleset=ruleset)


async def theme(window: Window) -> None:
    name = await pick(window, "Theme", [Option(name, title) for name, title in themes.TITLES.items()])
    if name:
        window.screen.app.theme = name
        if not window.is_guest:
            window.home.remember(theme=name)
