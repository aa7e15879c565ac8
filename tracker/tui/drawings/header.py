"""The top of the main screen: the campaign, its time, and badges for how things stand."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text

from tracker.tui.layout import clickable, shortened, spread
from tracker.views.records import CampaignView

INVITATION = Text.assemble(("I", "key"), (" Invite players", "muted"))
_NAMES_AT_A_GLANCE = 3
_BRAND = "Miscast  "


def _view_badge(view: CampaignView, words: str, is_short: bool) -> Text:
    """`words` take the place of the usual ones in a player view."""
    if not view.player_view:
        if view.solo:
            return Text(" SECRETS ", "secret.badge")
        return Text(" GM " if is_short else " GM VIEW ", "secret.badge")
    if words:
        return Text.assemble(" ", shortened(words, 10 if is_short else 20), " ", style="help.badge")
    if view.solo:
        return Text(" SOLO ", "help.badge")
    return Text(" PLAYER " if is_short else " PLAYER VIEW ", "help.badge")


def serving(present: Sequence[str], window_is_open: bool, has_ended: bool) -> Text:
    """That the campaign is served to phones, and who has a page open."""
    if has_ended:
        return Text.assemble((" SERVER DOWN ", "harm.badge"), (" Press I to serve again.", "harm"))
    names = list(present)
    if window_is_open:
        names.append("the window")
    who = Text("nobody yet", "muted")
    if names:
        who = Text(", ".join(names), "help")
    if len(names) > _NAMES_AT_A_GLANCE:
        who = Text(f"{len(names)}: ").append(who)
    return Text.assemble((" SERVING ", "title.badge"), " ", who)


def header(view: CampaignView, badge: str, waits: int, served: Text, width: int) -> list[Text]:
    """What is said of being `served` takes a second line if the first has no room for it. The `INVITATION` does not."""
    is_short = width < 70
    badges = Text()
    if waits:
        words = " WAITING "
        if waits > 1:
            words = f" {waits} WAITING "
        badges.append(clickable(Text(words, "key.badge"), "waiting.answer")).append(" ")
    if view.round:
        words = f" ROUND {view.round} "
        if waits and is_short:
            words = f" R{view.round} "
        badges.append(clickable(Text(words, "key.badge"), "fights.next_round")).append(" ")
    if not view.wizard:
        badges.append(clickable(_view_badge(view, badge, is_short), "secrets.view"))
    room = max(6, width - badges.cell_len - 18)
    date = shortened(view.now.date if cell_len(view.now.date) <= room else view.short_date, room, "bold")
    right = Text.assemble(" ", clickable(date.append(f", {view.now.time}", "bold"), "time.advance"), "  ", badges)
    below = []
    spare = width - right.cell_len - cell_len(view.name) - 5
    if served is INVITATION:
        spare -= len(_BRAND)
    if served and served.cell_len + 1 <= spare:
        right = Text.assemble(" ", clickable(served, "serving.invite"), " ", right)
    elif served and served is not INVITATION:
        below.append(Text.assemble(" ", clickable(served, "serving.invite")))
    brand = Text(" ✦ ", "title")
    if width - right.cell_len > cell_len(view.name) + 12:
        brand.append(_BRAND)
    return [spread(clickable(Text.assemble(brand, view.name), "campaigns.switch"), right, width), *below]
