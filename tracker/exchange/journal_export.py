"""Which export of the journal a user gets: brief or full, and with its secrets or without."""

from typing import NamedTuple

from tracker.base.text import counted
from tracker.exchange import markdown, story
from tracker.views.guard import offered
from tracker.views.reader import CampaignReader


class JournalExport(NamedTuple):
    """Only a GM who asks for the players' story gets `notes_left_out`. To a player it would tell of a secret."""

    text: str
    has_secrets: bool
    remark: str = ""
    notes_left_out: int | None = None


@offered
def export(reader: CampaignReader, part: markdown.Part, is_brief: bool, with_secrets: bool) -> JournalExport:
    """It never holds more than the reader may know."""
    shown = reader
    if not with_secrets:
        shown = CampaignReader(reader.name, reader.save, reader.library, player_view=True, seat=reader.seat)
    if not is_brief:
        return JournalExport(markdown.export(shown, part), has_secrets=not shown.for_players)
    text = story.export(shown, part)
    if not shown.for_players:
        return JournalExport(text, has_secrets=True)
    if reader.for_players:
        return JournalExport(text, has_secrets=False, remark="It is the players' version.")
    left_out = story.notes_left_out(reader, shown, part)
    remark = f"It is the players' version, and leaves out {counted(left_out, 'note')}."
    return JournalExport(text, has_secrets=False, remark=remark, notes_left_out=left_out)
