"""Commands for reading, writing and importing rulesets."""

import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path

import click
import msgspec

from tracker.actions.perform import perform
from tracker.actions.prompts import Given
from tracker.actions.rulesets import authoring, forking, rulebook_text, ruleset_files, spell_search
from tracker.actions.rulesets.scratch import scratch_viewer
from tracker.actions.rulesets.trial import TryRow
from tracker.base import files, limits
from tracker.base.errors import Refused
from tracker.base.text import capitalised, counted
from tracker.cli import review_text
from tracker.cli.framework import Reply, answer_option, command, dice_list, dice_option, pairs, split_pairs, subcommands
from tracker.cli.invocation import Invocation
from tracker.cli.replies import reported, said
from tracker.views import payloads
from tracker.views.records import joined, percent


@command("rules", "rules spelljammer", for_seats=True)
@click.argument("ruleset_id", required=False, metavar="[ID]")
def rules(invocation: Invocation, ruleset_id: str | None) -> Reply:
    """Read a ruleset's tables, rulings and house rules; or all of them."""
    if ruleset_id:
        blocks = rulebook_text.manual(invocation.place(), ruleset_id)
    else:
        blocks = rulebook_text.every_manual(invocation.place())
    return Reply(_as_text(blocks), {"blocks": [msgspec.structs.asdict(block) for block in blocks]}, raw=True)


def _as_text(blocks: list[rulebook_text.Block]) -> Iterator[str]:
    for index, block in enumerate(blocks):
        if block.kind in ("title", "heading"):
            if index:
                yield ""
            yield block.text
            yield ("=" if block.kind == "title" else "-") * len(block.text)
        else:
            lead = {"item": f"{block.label:>9}  ", "ruling": " " * 11 + "Ruling: "}.get(block.kind, "")
            indent = " " * min(11, len(lead))
            yield textwrap.fill(lead + block.text, 79, subsequent_indent=indent).replace("\u00a0", " ")


@command("spells", "spells fifth wizard 3", for_seats=True)
@click.argument("ruleset_id", metavar="RULESET")
@click.argument("words", nargs=-1, metavar="[WORDS]...")
def spells(invocation: Invocation, ruleset_id: str, words: tuple[str, ...]) -> Reply:
    """List a ruleset's ready spells, or find some by name, class or level."""
    found = spell_search.search(invocation.place(), ruleset_id, " ".join(words))
    lines = []
    for spell in found.spells:
        lines.append(joined(": ", spell.name, spell.summary))
        told = joined(". ", capitalised(spell.does_in_words), spell.does.text)
        lines += textwrap.wrap(told, 79, initial_indent="  ", subsequent_indent="  ")
    data = {"ruleset": found.ruleset, "spells": list(map(payloads.spell, found.spells))}
    return Reply(lines or [found.why_none], data)


ruleset = subcommands("ruleset", "List, start, fork, check, try or import rulesets.", "ruleset list")


@command("list", "ruleset list", ruleset)
def list_rulesets(invocation: Invocation) -> Reply:
    """List the rulesets, and name the folder for your own."""
    library = invocation.home.library
    lines = []
    data = []
    for each in ruleset_files.available(library):
        about = each.about or each.name
        if each.problem:
            about = f"Broken. See: miscast ruleset check {each.id}"
        lines.append(f"{each.id:<14} {about}")
        data.append({key: getattr(each, key) for key in ("id", "name", "path", "bundled", "problem")})
    lines += ["", f"Your own go in {library.user_folder}"]
    return Reply(lines, {"rulesets": data, "folder": str(library.user_folder)})


def _written(path: Path) -> Reply:
    return said(f"Wrote {path}. Edit it, then run: miscast ruleset check {path.stem}", id=path.stem, path=str(path))


@command("new", "ruleset new hedge-magic", ruleset)
@click.argument("new_id", metavar="ID")
def new_ruleset(invocation: Invocation, new_id: str) -> Reply:
    """Write a small, commented ruleset to start from."""
    return _written(forking.start(invocation.home, new_id))


@command("fork", "ruleset fork savage my-savage", ruleset)
@click.argument("old_id", metavar="ID")
@click.argument("new_id", metavar="NEW")
@click.option("--whole", is_flag=True, help="Write a full copy, which gets none of the original's later fixes.")
def fork(invocation: Invocation, old_id: str, new_id: str, whole: bool) -> Reply:
    """Start a ruleset that extends another, and holds only your changes.

    One that has no file is written out whole from the campaign's copy.
    """
    return _written(forking.fork(invocation.place(), old_id, new_id, whole))


@command("check", "ruleset check savage", ruleset)
@click.argument("file", metavar="FILE|ID")
def check(invocation: Invocation, file: str) -> Reply:
    """Find every problem in a ruleset, and print each row's chance."""
    checked = authoring.check(invocation.home, file)
    lines = [f"{checked.name} has no problems."]
    if checked.warnings:
        lines = [f"{checked.name} can be used, but has {counted(len(checked.warnings), 'warning')}:"]
        lines += [f"  {warning}" for warning in checked.warnings]
    tables = {}
    for table in checked.tables:
        heading = f"{table.key} ({table.dice})"
        if table.remark:
            heading += f", {table.remark}"
        lines += ["", heading]
        lines += [f"{row:>11}{percent(chance):>7}  {chance}" for row, chance in table.chances.items()]
        tables[table.key] = {row: str(chance) for row, chance in table.chances.items()}
    data: dict[str, object] = {"name": checked.name, "tables": tables}
    if checked.warnings:
        data["warnings"] = checked.warnings
    return Reply(lines, data)


@command("try", "ruleset try spelljammer 61 rank=4", ruleset, [dice_option(), answer_option()])
@click.argument("ruleset_id", metavar="ID")
@click.argument("words", nargs=-1, metavar="[ROW] [FIELD=V]...")
@click.option("--mage", metavar="NAME", help="Try it on this mage of the campaign, and not on a new one.")
def try_row(
    invocation: Invocation,
    ruleset_id: str,
    words: tuple[str, ...],
    mage: str | None,
    dice: tuple[str, ...],
    answers: tuple[str, ...],
) -> Reply:
    """See what a row would do to a mage. Changes nothing.

    ROW is a row's id or a number in it; without one, the dice choose. A question takes its assumed answer unless you
    give one.
    """
    fields = list(words)
    row = None
    if fields and "=" not in fields[0]:
        row = fields.pop(0)
    uid = invocation.viewer.reader().sheet_uid(mage) if mage else ""
    scratch = scratch_viewer(invocation.place(), invocation.rng)
    trial = TryRow(ruleset=ruleset_id, row=row, fields=pairs(fields), mage=uid)
    return reported(perform(scratch, trial, Given(dice_list(dice), tuple(split_pairs(answers)))))


@command("schema", "ruleset schema", ruleset)
def schema(invocation: Invocation) -> Reply:
    """Print the format's JSON Schema, for your editor."""
    data = authoring.json_schema()
    return Reply([msgspec.json.format(msgspec.json.encode(data)).decode()], data, raw=True)


@command("import", "ruleset import surges.md --id surges", ruleset)
@click.argument("file", type=click.Path(path_type=Path, allow_dash=True))
@click.option("--id", "new_id", required=True, metavar="ID", help="What to call the ruleset.")
@click.option(
    "--into", default="", metavar="RULESET[:TABLE]", help="Make it that ruleset, with your table for its own."
)
@click.option("--table", type=int, metavar="N", help="Which table, if the file holds several.")
@click.option("--dice", metavar="DICE", help="The table's dice, if the file leaves them open.")
@click.option("--force", is_flag=True, help="Overwrite your ruleset of that id.")
@click.option("--preview", is_flag=True, help="List what every row would apply, and save nothing.")
def import_table(
    invocation: Invocation,
    file: Path,
    new_id: str,
    into: str,
    table: int | None,
    dice: str | None,
    force: bool,
    preview: bool,
) -> Reply:
    """Make a ruleset from a table in a file; or, with - for FILE, from one that is pasted in."""
    from tracker.exchange.tables import importer  # a sixth of the source, with its readers' libraries

    if file == Path("-") and invocation.in_script:
        raise Refused("A line of a script cannot read a pasted table. Name its file.")
    if file == Path("-"):
        source = importer.Source(files.read_stream(sys.stdin.buffer, limits.IMPORT_BYTES))
    else:
        source = importer.Source(file)
    draft = importer.Import(invocation.home, source, table, dice, into)
    if preview:
        made = draft.summary(new_id)
        lines = [f"Nothing is saved. It would be the ruleset {made.id}: {counted(made.rows, 'row')} on {made.dice}"]
    else:
        made = draft.install(new_id, force)
        lines = [f"Made the ruleset {made.id}: {counted(made.rows, 'row')} on {made.dice}, in {made.path}"]
    lines += [f"  {note}" for note in draft.notes()]
    lines += review_text.listing(made.review, whole=preview)
    if not preview:
        lines.append(f"Use it with: miscast add NAME --ruleset {made.id}")
    review = [{"row": row.row, "text": row.text, "applies": row.applies, "flags": row.doubts} for row in made.review]
    return Reply(lines, msgspec.structs.asdict(made) | {"review": review})
