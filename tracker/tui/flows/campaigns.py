"""Opening, making and restoring campaigns, and their settings."""

from rich.text import Text

from tracker.actions import campaigns, forms
from tracker.actions.demo import ensure_demo
from tracker.actions.session import Session, open_campaign
from tracker.actions.views import FieldView
from tracker.base.errors import Refused
from tracker.tui import themes
from tracker.tui.desk import Desk
from tracker.tui.dialogs.picker import Option
from tracker.tui.flows.asking import confirm, fill, given, pick
from tracker.tui.flows.mages import pick_ruleset
from tracker.tui.layout import wrapped

_NEW, _SAMPLE = 1, 2
_WORDMARK = ("┏┳┓╻┏━┓┏━╸┏━┓┏━┓╺┳╸", "┃┃┃┃┗━┓┃  ┣━┫┗━┓ ┃ ", "╹ ╹╹┗━┛┗━╸╹ ╹┗━┛ ╹ ")
_PITCH = (
    "For games in which magic goes wrong. It resolves the cast, and remembers every curse, secret and slow recovery."
)


async def welcome(desk: Desk) -> None:
    """The first thing shown when no campaign could be opened."""
    try:
        session = open_campaign(desk.home, desk.wanted)
    except Refused as refusal:
        if desk.wanted:
            desk.say(refusal, is_error=True)
        await switch(desk)
    else:
        await enter(desk, session.name)


async def switch(desk: Desk) -> None:
    names = campaigns.campaign_names(desk.home)
    options: list[Option[str | int]] = [Option(name, name) for name in names]
    options += [
        Option(_SAMPLE, "The sample campaign", "four mages, with curses already running", "s"),
        Option(_NEW, "A new campaign", "empty, and yours", "n"),
    ]

    def about(width: int) -> list[Text]:
        return [] if desk.opened else [*(Text(line, "title") for line in _WORDMARK), *wrapped(_PITCH, width)]

    chosen = await pick(desk, "Campaigns" if desk.opened else "Welcome", options, "" if desk.opened else about)
    if chosen == _NEW:
        chosen = await fill(
            desk,
            "A new campaign",
            [FieldView("name", "Name")],
            lambda typed: campaigns.create(desk.home, typed["name"]),
        )
    if chosen:
        await enter(desk, ensure_demo(desk.home) if chosen == _SAMPLE else str(chosen))


async def enter(desk: Desk, name: str) -> None:
    # A screen that is turned to the players stays so in the next campaign.
    session = open_campaign(
        desk.home, name, (desk.opened.player_view if desk.opened else desk.player_view) or None, desk.rng
    )
    try:
        session.look()
    except Refused as refusal:
        if not await _restore(desk, session, str(refusal)):
            raise
    desk.open(session)


async def restore(desk: Desk) -> None:
    await _restore(desk, desk.session, "What a backup replaces is kept as a backup too.")


async def _restore(desk: Desk, session: Session, about: str) -> bool:
    options = [Option(name, name, holds) for name, holds in campaigns.list_backups(session).items()]
    name = await pick(desk, f"Backups of {session.name}", options, about) if options else None
    if name and await confirm(desk, "Go back to this backup?", name, "Restore it"):
        desk.say(campaigns.restore(session, name))
        return True
    return False


async def house_rules(desk: Desk) -> None:
    if ruleset := await pick_ruleset(desk, "House rules for which ruleset?"):
        if not (fields := forms.house_rules_form(desk.session.look(), ruleset)):
            raise Refused("That ruleset has no house rules.")
        await fill(
            desk,
            "House rules, for later casts",
            fields,
            lambda typed: campaigns.set_house_rules(desk.session, ruleset, given(typed)),
        )


async def theme(desk: Desk) -> None:
    if name := await pick(desk, "Theme", [Option(name, title) for name, title in themes.TITLES.items()]):
        desk.app.theme = name
        desk.home.remember(theme=name)
