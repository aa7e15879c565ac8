"""A note's text from a file or from standard input."""

import sys
from pathlib import Path

import click
from msgspec.structs import replace

from tracker.actions.campaigns.desk import Page, desk_of
from tracker.actions.changes.notes import AnnotateEntry, EditNote, WriteNote
from tracker.actions.prompts import Given
from tracker.base import files, limits
from tracker.base.errors import Refused, printable
from tracker.cli.asking import performed
from tracker.cli.framework import Reply
from tracker.cli.invocation import Invocation

Writing = WriteNote | EditNote | AnnotateEntry
_STANDARD_INPUT = "-"
FILE = click.Option(["--file"], metavar="FILE", help="Read the text from this file. - is standard input.")


def written(invocation: Invocation, action: Writing, given: Given, file: str | None) -> Reply:
    if file is not None and action.text:
        raise click.UsageError("Give the text or --file, not both.")
    if _STANDARD_INPUT in (file, action.text):
        return _from_standard_input(invocation, action, given)
    if file is not None:
        if invocation.is_seated:
            raise Refused("A player's seat reads no file. Pipe the page into: note -")
        action = replace(action, text=files.read_text(Path(file), limits.PAGE_FILE_BYTES))
    elif action.text is None and not isinstance(action, EditNote):
        raise click.UsageError("Give the TEXT, or --file FILE, or - to read standard input.")
    return performed(invocation, action, given)


def _from_standard_input(invocation: Invocation, action: Writing, given: Given) -> Reply:
    """What is refused may exist nowhere else, so it is kept as a draft."""
    if invocation.in_script or sys.stdin is None:
        raise Refused("There is no standard input to read the text from here. Give the text itself.")
    desk = desk_of(invocation.viewer)
    if invocation.interactive:
        print("Type or paste the page. End it with Ctrl+D on a line of its own (on Windows, Ctrl+Z).", file=sys.stderr)
    text = files.read_stream(sys.stdin.buffer, limits.PAGE_FILE_BYTES)
    try:
        return performed(invocation, replace(action, text=text), given)
    except Refused as refusal:
        if not text.strip() or invocation.is_seated:  # no limit would hold a seat's drafts
            raise
        desk.new_draft(Page(WriteNote.command, {}, WriteNote.title)).keep(printable(text.expandtabs(4)))
        raise Refused(f"{refusal} What you wrote is kept: start `miscast` to go on with it.") from refusal
