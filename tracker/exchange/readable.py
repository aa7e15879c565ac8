"""The exports to be read, each with its secrets or without: the journal, the story and a sheet's page."""

from pathlib import Path
from typing import Literal, NamedTuple

from tracker.actions.graphs import query
from tracker.actions.previews import casting
from tracker.base.errors import Fix, Refused
from tracker.base.text import counted
from tracker.exchange import markdown, story_markdown
from tracker.pages import layout
from tracker.views.guard import offered
from tracker.views.part import Part
from tracker.views.reader import CampaignReader, Ref
from tracker.views.story import story

Form = Literal["full", "brief", "page"]

_PLAYERS_VERSION = "It is the players' version"


class Document(NamedTuple):
    """One that `is_private` is closed to other accounts. `remark` is said once it is written.

    Only a GM who asks for the players' story gets `notes_left_out`. To a player it would tell of a secret.
    """

    text: str
    is_private: bool
    remark: str = ""
    notes_left_out: int | None = None


def names_a_page(path: Path | None) -> bool:
    """Whether this file is for a browser. Text under the name of a PDF would open nowhere, so that is refused."""
    if path is None:
        return False
    name = path.name.lower().rstrip()
    if name.endswith(".pdf"):
        raise Refused("Miscast writes no PDF. End the name with .html, open that page in a browser, and print it.")
    return name.endswith((".html", ".htm"))


def refuse_a_page(path: Path | None) -> None:
    """For the export of a whole campaign."""
    if names_a_page(path):
        raise Refused("A campaign is exported as data, so end the name with .json. For a page, export the journal.")


def form_for(path: Path | None, is_brief: bool) -> Form:
    """A page always tells the story."""
    if names_a_page(path):
        return "page"
    if is_brief:
        return "brief"
    return "full"


def _as_shown(reader: CampaignReader, with_secrets: bool) -> CampaignReader:
    """It never knows more than the reader does."""
    if with_secrets:
        return reader
    return CampaignReader(reader.name, reader.save, reader.library, player_view=True, seat=reader.seat)


@offered
def journal(reader: CampaignReader, part: Part, form: Form, with_secrets: bool) -> Document:
    shown = _as_shown(reader, with_secrets)
    if form == "full":
        return Document(markdown.export(shown, part), is_private=not shown.for_players)
    if form == "page":
        text = layout.story_page(story(shown, part))
    else:
        text = story_markdown.document(story(shown, part))
    if not shown.for_players:
        return Document(text, is_private=True)
    if reader.for_players:
        return Document(text, is_private=False, remark=f"{_PLAYERS_VERSION}.")
    left_out = _notes_left_out(reader, shown, part)
    remark = _PLAYERS_VERSION
    if left_out:
        remark += f", and leaves out {counted(left_out, 'note')}"
    return Document(text, is_private=False, remark=f"{remark}.", notes_left_out=left_out)


def _notes_left_out(gm: CampaignReader, players: CampaignReader, part: Part) -> int:
    secret = {note.uid for _, note in gm.all_notes()} - {note.uid for _, note in players.all_notes()}
    if not secret:
        return 0
    return sum(note.uid in secret for note in story(gm, part).notes)


@offered
def sheet(reader: CampaignReader, ref: Ref, with_secrets: bool) -> Document:
    mage = reader.sheet_of(ref)
    shown = _as_shown(reader, with_secrets)
    if mage not in shown.mages() or shown.is_closed(mage):
        raise Refused(f"A page is the players' version, and they do not see {mage.name}'s sheet.", Fix.WITH_SECRETS)
    view, graph = casting.sheet_with_odds(shown, mage.uid), query.graph(shown, mage.uid)
    text = layout.sheet_page(view, graph, shown.name, shown.moment(shown.visible.now), shown.is_gm)
    if shown.for_players:
        return Document(text, is_private=False, remark=f"{_PLAYERS_VERSION}.")
    return Document(text, is_private=True)
