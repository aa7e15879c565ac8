"""Filling the templates of the page that a link opens."""

from markupsafe import Markup

from tracker.pages.graph_figure import Figure
from tracker.pages.layout import environment
from tracker.views.records import CampaignView, MageView
from tracker.views.records.graph import Graph

_PARTS = ("top", "notices", "mage", "party", "whose", "story", "cards", "diary")


def macro(file: str, name: str, *arguments: object) -> str:
    """What a macro of `templates/phone/` makes."""
    made = getattr(environment.get_template(f"phone/{file}.html").module, name)(*arguments)
    return "\n".join(filter(None, (line.strip(" ") for line in str(made).split("\n"))))


def page(parts: dict[str, str], is_a_seat: bool, is_wizard: bool) -> str:
    filled = {name: Markup(html) for name, html in parts.items()}
    return environment.get_template("phone/page.html").render(parts=filled, is_a_seat=is_a_seat, is_wizard=is_wizard)


def standing(campaign: CampaignView, own: MageView | None) -> dict[str, str]:
    """The parts that show how things stand. The players' window has no mage of its `own`."""
    return {
        "top": macro("top", "top", campaign, own),
        "notices": macro("top", "notices", campaign, own),
        "party": macro("party", "party", campaign),
        "whose": macro("party", "whose_graph", campaign, own),
    }


def sheet(mage: MageView) -> str:
    return macro("mage", "sheet", mage)


def empty_seat(words: str) -> dict[str, str]:
    return dict.fromkeys(_PARTS, "") | {"top": macro("top", "nameless"), "notices": macro("top", "empty_seat", words)}


def member(mage: MageView) -> str:
    return macro("party", "member", mage)


def graph(drawn: Graph) -> str:
    return macro("party", "graph_or_nothing", None if drawn.is_uneventful else Figure(drawn))


def refusal(words: str) -> str:
    return macro("common", "aside", words)
