"""Filling the templates."""

from collections.abc import Sequence

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from tracker.base import prose
from tracker.base.text import listed
from tracker.pages.graph_figure import Figure
from tracker.views.records import MageView, Moment, NoteView, SpellView
from tracker.views.records.graph import Graph
from tracker.views.records.story import StoryView


def _percent_of(value: int, most: int) -> int:
    """How full a bar is."""
    return min(max(100 * value // max(most, 1), 0), 100)


def _spell_cells(spell: SpellView) -> dict[str, str]:
    return spell.columns | spell.chances


def _spell_labels(spells: Sequence[SpellView]) -> list[str]:
    """The columns in which any spell has something to say."""
    rows = list(map(_spell_cells, spells))
    labels = dict.fromkeys(label for row in rows for label in row)
    return [label for label in labels if any(row.get(label) for row in rows)]


environment = Environment(
    loader=PackageLoader("tracker.pages"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
environment.filters["prose"] = lambda text: Markup(prose.as_html(text))
environment.filters["listed"] = listed
environment.filters["percent_of"] = _percent_of
environment.filters["spell_cells"] = _spell_cells
environment.filters["spell_labels"] = _spell_labels
environment.tests["note"] = lambda passage: isinstance(passage, NoteView)


def story_page(story: StoryView) -> str:
    return environment.get_template("story.html").render(story=story, is_for_the_gm=story.is_for_the_gm)


def sheet_page(mage: MageView, graph: Graph, campaign: str, now: Moment, is_for_the_gm: bool) -> str:
    template = environment.get_template("sheet.html")
    figure = None if graph.is_uneventful else Figure(graph)
    return template.render(mage=mage, figure=figure, campaign=campaign, now=now, is_for_the_gm=is_for_the_gm)
