"""Bringing in a table: from a file or pasted, into a game, through a review."""

import re
from functools import partial

from tracker.actions.rulesets import ruleset_files
from tracker.base.errors import Fix, Refused
from tracker.base.text import counted, required
from tracker.exchange.tables.importer import Import, Imported, Source
from tracker.tui.background import with_progress
from tracker.tui.dialogs.form import Form, Typed
from tracker.tui.dialogs.table_review import TableReview, Wish
from tracker.tui.flows import workshop
from tracker.tui.flows.asking import YES, ask, confirm, fill, path_in, pick, pick_if_several, read, switch
from tracker.tui.layout import paragraphs
from tracker.tui.widgets.finder import Option
from tracker.tui.window import Window
from tracker.views.records import FieldView

_FORMATS = "Markdown, CSV, xlsx, ods, HTML, text, or an export of Foundry, Roll20 or 5etools."
_OF_ITS_OWN = ""
_DICE_FIXES = (Fix.GIVE_DICE, Fix.KEEP_DICE, Fix.SUGGESTED_DICE)
_MOST_NOTES = 500


async def bring(window: Window) -> None:
    source = await _source(window)
    if source is None:
        return
    titles = await with_progress(window.screen, source.titles)
    numbered = [Option(number, title.partition(": ")[2]) for number, title in enumerate(titles, 1)]
    number = await pick_if_several(window, "Which table?", numbered)
    if number is None:
        return
    into = await _game(window)
    if into is None:
        return
    draft = await _draft(window, source, number, into)
    if draft is None:
        return
    made = await _reviewed(window, draft, source.stem or draft.title)
    if made is None:
        return
    saved = f"Saved the ruleset {made.id}, with {counted(made.rows, 'row')} on {made.dice}."
    if into == _OF_ITS_OWN:
        window.say(f"{saved} Press a to add a mage of it.")
    else:
        window.say(saved)
        await workshop.offer_to_convert(window, into.partition(":")[0], made.id)


async def _source(window: Window) -> Source | None:
    ways = [Option("file", "From a file"), Option("paste", "Paste it in", "copied from a PDF, a page or a spreadsheet")]
    way = await pick(window, "Import a table", ways)
    if way == "paste":
        field = FieldView("text", "Table", kind="lines")
        return await fill(window, "Paste the table", [field], lambda typed: Source(typed["text"]))
    if way == "file":
        field = FieldView("file", "File", help=_FORMATS, kind="path")
        return await fill(window, "Import a table", [field], lambda typed: Source(path_in(typed)))
    return None


async def _game(window: Window) -> str | None:
    """RULESET:TABLE, or empty for a ruleset of its own. The games that are being played come first."""
    in_play = [mage.ruleset for mage in window.mages]
    views = [view for view in ruleset_files.available(window.home.library) if view.tables]
    views.sort(key=lambda view: (view.id != window.selected_ruleset, view.id not in in_play))
    options = []
    for view in views:
        for key, name in view.tables.items():
            options.append(Option(f"{view.id}:{key}", view.name, f"as its {name.lower()} table", words=view.id))
    alone = Option(_OF_ITS_OWN, "A ruleset of its own", "each cast rolls on it; a mage has points and HP", words="none")
    if views and views[0].id in in_play:
        options.append(alone)
    else:
        options.insert(0, alone)
    return await pick(window, "Into which game?", options)


async def _draft(window: Window, source: Source, number: int | None, into: str) -> Import | None:
    def with_dice(typed: Typed) -> Import:
        return Import(window.home, source, number, required(typed["dice"].strip(), "The dice"), into)

    try:
        return await with_progress(window.screen, partial(Import, window.home, source, number, None, into))
    except Refused as refusal:
        if refusal.fix not in _DICE_FIXES:
            raise
        field = FieldView("dice", "Dice", refusal.subject, help=str(refusal))
    return await fill(window, "Which dice?", [field], with_dice)


async def _reviewed(window: Window, draft: Import, stem: str) -> Imported | None:
    """The rows keep their order while they are corrected, so that the list does not jump."""
    review = draft.review
    notes = await with_progress(window.screen, draft.notes)
    shown_notes = notes[:_MOST_NOTES] or ["Nothing was inferred or left out."]
    rows = {row.place: row for row in await with_progress(window.screen, review.rows)}
    last_wish: Wish | None = None
    is_corrected = False
    while True:
        wish = await ask(window, TableReview("Review the table", list(rows.values()), len(notes), last_wish))
        if wish is None:
            if not is_corrected or await confirm(window, "Drop the import?", "", "drop it", "go on with it"):
                return None
            continue
        last_wish = wish
        if wish.task == "save":
            made = await _saved(window, draft, stem)
            if made:
                return made
        elif wish.task == "notes":
            await read(window, "Notes on the file", lambda width: paragraphs(shown_notes, width, "· "))
        elif wish.row:
            place = wish.row.place
            if wish.task == "clear":
                review.clear(place)
            else:
                correct = partial(review.correct, place)
                await ask(window, Form(f"Row {wish.row.row}", review.form(place), correct, about=wish.row.text))
            rows[place] = review.row(place)
            if rows[place] != wish.row:
                is_corrected = True


async def _saved(window: Window, draft: Import, stem: str) -> Imported | None:
    def install(typed: Typed) -> Imported:
        return draft.install(typed["id"] or suggested, typed["overwrite"] == YES)

    plain_stem = re.sub(r"\W+", "-", stem.lower()).strip("-")[:40]
    suggested = ruleset_files.free_id(window.home.library, plain_stem or "my-table")
    fields = [
        FieldView("id", "Its id", default=suggested, help=workshop.ID_HELP),
        switch("overwrite", "Overwrite", "Replace your ruleset of that id."),
    ]
    return await fill(window, "Save the ruleset", fields, install)
