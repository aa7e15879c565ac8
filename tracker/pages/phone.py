"""Filling the templates of the page that a link opens."""

from markupsafe import Markup
from msgspec.structs import replace

from tracker.base.spans import MINUTE, roughly, rounds_in, span_words
from tracker.base.text import counted, listed
from tracker.pages.graph_figure import Figure
from tracker.pages.layout import environment
from tracker.views.records import CampaignView, EffectView, KeptView, MageView, StatView
from tracker.views.records.graph import Graph

_PARTS = ("top", "notices", "mage", "party", "whose", "story", "cards", "diary")


def _span(seconds: int) -> str:
    if 0 < seconds <= 2 * MINUTE:
        return counted(rounds_in(seconds), "round")
    return span_words(roughly(seconds), parts=2)


def _left(seconds: int | None) -> str:
    return "" if seconds is None else f"{_span(seconds)} left"


def _at_hand(mage: MageView) -> list[StatView]:
    """The stats at the top of a phone: the gauges, less those that wait for a rest, and the scores that matter now."""
    gauges = [stat for stat in mage.gauges if not mage.in_a_fight or mage.counts_in_a_fight(stat) or stat.counter]
    return gauges + [stat for stat in mage.drawn_stats if stat not in mage.gauges and mage.counts_in_a_fight(stat)]


def _pressing_first(mage: MageView) -> list[EffectView]:
    """A running tally, such as of death saves; then what bars the mage, their conditions, and any other harm."""

    def urgency(effect: EffectView) -> tuple[bool, ...]:
        return bool(effect.status), effect.name == mage.barred, effect.is_condition, effect.tone == "harm"

    return sorted(mage.distinct_effects, key=urgency, reverse=True)


def _once_each(keeping: tuple[KeptView, ...]) -> list[KeptView]:
    """A spell that runs on several for the same time is one row, which names them all."""
    alike: dict[tuple[str, int | None, bool], list[KeptView]] = {}
    for kept in keeping:
        alike.setdefault((kept.name, kept.seconds_left, kept.lingers), []).append(kept)
    return [replace(same[0], on=listed([kept.on for kept in same])) for same in alike.values()]


def _own_spells(mage: MageView) -> list[EffectView]:
    """The harmless effects that the mage keeps up on themself, and which so have a row already."""
    kept = {each.name for each in mage.keeping}
    own = [effect for effect in mage.distinct_effects if effect.name in kept and effect.caster in ("", mage.name)]
    return [effect for effect in own if effect.tone != "harm"]


environment.filters["once_each"] = _once_each
environment.filters["own_spells"] = _own_spells
environment.filters["span"] = _span
environment.filters["left"] = _left
environment.filters["at_hand"] = _at_hand
environment.filters["pressing_first"] = _pressing_first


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
