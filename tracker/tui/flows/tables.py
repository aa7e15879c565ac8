"""Bringing in a table: from a file or pasted, into a game, through a review."""

import re
from functools import partial

from rich.text import Text

from tracker.actions.rulesets import ruleset_files
from tracker.base import files
from tracker.base.errors import Fix, Refused
from tracker.base.text import required
from tracker.exchange.tables.importer import Import, Imported, Source
from tracker.exchange.tables.review import RowReview
from tracker.tui.background import with_progress
from tracker.tui.dialogs.form import Form, Typed
from tracker.tui.dialogs.table_review import TableReview, Wish
from tracker.tui.flows import workshop
from tracker.tui.flows.asking import YES, ask, confirm, fill, pick, read, switch
from tracker.tui.layout import wrapped
from tracker.tui.main_screen import MainScreen
from tracker.tui.widgets.finder import Option
from tracker.views.records import FieldView

_FORMATS = "Markdown, CSV, xlsx, ods, HTML, text, or an export of Foundry, Roll20 or 5etools. Tab completes a path."
_OF_ITS_OWN = ""
_DICE_FIXES = (Fix.GIVE_DICE, Fix.KEEP_DICE, Fix.SUGGESTED_DICE)
_MOST_NOTES = 500


async def bring(screen: MainScreen) -> None:
    if (source := await _source(screen)) is None:
        return
    titles = await with_progress(screen, source.titles)
    numbered = [Option(number, title.partition(": ")[2]) for number, title in enumerate(titles, 1)]
    number = await pick(screen, "Which table?", numbered) if len(titles) > 1 else 1
    into = None if number is None else await _game(screen)
    if into is None or (draft := await _draft(screen, source, number, into)) is None:
        return
    if made := await _reviewed(screen, draft, source.stem or draft.title):
        advice = "" if into else " Press a to add a mage of it."
        screen.say(f"Saved the ruleset {made.id}, with {made.rows:,} rows on {made.dice}.{advice}")
        if into:
            views = (ruleset_files.view_of(screen.home.library, each) for each in (into.partition(":")[0], made.id))
            await workshop.offer_to_convert(screen, *views)


async def _source(screen: MainScreen) -> Source | None:
    ways = [Option("file", "From a file"), Option("paste", "Paste it in", "copied from a PDF, a page or a spreadsheet")]
    way = await pick(screen, "Import a table", ways)
    if way == "paste":
        field = FieldView("text", "Table", kind="lines")
        return await fill(screen, "Paste the table", [field], lambda typed: Source(typed["text"]))

    def opened(typed: Typed) -> Source:
        return Source(files.typed_path(required(typed["file"].strip(), "The file's name")))

    field = FieldView("file", "File", help=_FORMATS, kind="path")
    return await fill(screen, "Import a table", [field], opened) if way else None


async def _game(screen: MainScreen) -> str | None:
    """RULESET:TABLE, or empty for a ruleset of its own. The games that are being played come first."""
    in_play = [mage.ruleset for mage in screen.view.mages] if screen.view else []
    own = screen.mage.ruleset if screen.selected_uid else ""
    views = sorted(
        ruleset_files.available(screen.home.library), key=lambda view: (view.id != own, view.id not in in_play)
    )
    games = [
        Option(f"{view.id}:{key}", view.name, f"in place of its {name.lower()} table", words=view.id)
        for view in views
        for key, name in view.tables.items()
    ]
    alone = Option(_OF_ITS_OWN, "A ruleset of its own", "each cast rolls on it; a mage has points and HP", words="none")
    is_played = bool(games) and games[0].value.partition(":")[0] in in_play
    return await pick(screen, "Into which game?", [*games, alone] if is_played else [alone, *games])


async def _draft(screen: MainScreen, source: Source, number: int | None, into: str) -> Import | None:
    def with_dice(typed: Typed) -> Import:
        return Import(screen.home, source, number, required(typed["dice"].strip(), "The dice"), into)

    try:
        return await with_progress(screen, partial(Import, screen.home, source, number, None, into))
    except Refused as refusal:
        if refusal.fix not in _DICE_FIXES:
            raise
        field = FieldView("dice", "Dice", refusal.subject, help=str(refusal))
    return await fill(screen, "Which dice?", [field], with_dice)


async def _reviewed(screen: MainScreen, draft: Import, stem: str) -> Imported | None:
    """The rows keep their order while they are corrected, so that the list does not jump."""
    review = draft.review
    notes = await with_progress(screen, draft.notes)
    rows = {row.place: row for row in await with_progress(screen, review.rows)}
    wish: Wish | None = None
    is_corrected = False
    while True:
        before, wish = wish, await ask(screen, TableReview("Review the table", list(rows.values()), len(notes), wish))
        if wish is None:
            if not is_corrected or await confirm(screen, "Drop the import?", "", "drop it", "go on with it"):
                return None
            wish = before
        elif wish.task == "save":
            if made := await _saved(screen, draft, stem):
                return made
        elif wish.task == "notes":
            shown = notes[:_MOST_NOTES] or ["Nothing was inferred or left out."]
            await read(screen, "Notes on the file", partial(_bulleted, shown))
        elif wish.row:
            if wish.task == "clear":
                review.clear(wish.row.place)
            else:
                await _correct(screen, draft, wish.row)
            rows[wish.row.place] = review.row(wish.row.place)
            is_corrected = is_corrected or rows[wish.row.place] != wish.row


def _bulleted(notes: list[str], width: int) -> list[Text]:
    return [line for note in notes for line in wrapped(note, width, "· ")]


async def _correct(screen: MainScreen, draft: Import, row: RowReview) -> None:
    submit = partial(draft.review.correct, row.place)
    await ask(screen, Form(f"Row {row.row}", draft.review.form(row.place), submit, about=row.text))


async def _saved(screen: MainScreen, draft: Import, stem: str) -> Imported | None:
    suggested = ruleset_files.free_id(
        screen.home.library, re.sub(r"\W+", "-", stem.lower()).strip("-")[:40] or "my-table"
    )
    fields = [
        FieldView("id", "Its id", default=suggested, help=workshop.ID_HELP),
        switch("overwrite", "Overwrite", "Replace your ruleset of that id."),
    ]
    return await fill(
        screen,
        "Save the ruleset",
        fields,
        lambda typed: draft.install(typed["id"] or suggested, typed["overwrite"] == YES),
    )
