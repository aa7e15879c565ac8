"""The first file of a ruleset of one's own: a starter, one that extends another, or a whole copy."""

import re
from contextlib import suppress
from pathlib import Path

import msgspec
import tomli_w

from tracker.actions.campaigns.session import Place, Session, home_of
from tracker.actions.rulesets.carried_rules import plays_bundled
from tracker.base import files, limits
from tracker.base.errors import Fix, Refused, printable
from tracker.base.text import label_of
from tracker.library import document, load
from tracker.library.layers import Layers, contents
from tracker.library.ruleset_files import is_bundled
from tracker.rules.schema import FORMAT
from tracker.store.saves_directory import SavesDirectory
from tracker.views.guard import offered
from tracker.views.reader import CampaignReader

_STARTER = Path(__file__).with_name("starter.toml")
_EXTENDING = """\
{head}
# Write only your differences below. All the rest comes from {base}, with its later fixes.
# Keys merge with the base's. A row replaces the row of the same key, a table that gives its own
# dice replaces the whole table, and a list replaces the list.
#
# To read the base, and to copy from it what you want to change, open its file:
#   {path}
"""


@offered
def start(home: SavesDirectory, new_id: str) -> Path:
    return _install(home, new_id, _renamed(files.read_text(_STARTER, limits.RULESET_BYTES), new_id))


@offered
def fork(place: Place, word: str, new_id: str, whole: bool = False) -> Path:
    """A ruleset that has no file cannot be extended, and is written out whole from the open campaign's copy."""
    if isinstance(place, Session):
        old_id = place.reader().ruleset_id(word)
        if _has_no_file(place.reader(), old_id):
            return _fork_of_copy(place, old_id, new_id)
    home = home_of(place)
    old_id = home.library.find(word)
    path = home.library.paths()[old_id]
    if whole:
        return _install(home, new_id, _renamed(_as_one_text(home.library.layers(path)), new_id))
    head = tomli_w.dumps({"format": FORMAT, "extends": old_id, "name": label_of(new_id.strip())})
    shown = printable(str(path)).replace("\n", " ")
    return _install(home, new_id, _EXTENDING.format(head=head, base=old_id, path=shown))


def _has_no_file(reader: CampaignReader, ruleset_id: str) -> bool:
    """A bundled file of its id is not its file, if the campaign plays a user's ruleset under that id."""
    if ruleset_id not in reader.save.rulesets.ids():
        return False
    path = reader.library.paths().get(ruleset_id)
    return path is None or (is_bundled(path) and not plays_bundled(reader, ruleset_id))


def _fork_of_copy(session: Session, old_id: str, new_id: str) -> Path:
    """Under its old id, it is the campaign's ruleset again, and edits to it hold there."""
    rules = session.reader().rules(old_id)
    is_restored = new_id.strip().lower() == old_id
    if not is_restored:
        rules = msgspec.structs.replace(rules, name=label_of(new_id.strip()))
    data = msgspec.to_builtins(rules)
    text = tomli_w.dumps(load.editable(document.of_text(tomli_w.dumps(data), f"This campaign's copy of {old_id}")))
    path = _install(session.home, new_id, f"# Written out from a campaign's copy, which keeps no comments.\n{text}")
    if is_restored:
        with session.changing() as save:
            save.rulesets.keep(old_id, session.home.library.snapshot(old_id))
    return path


def _as_one_text(layers: Layers) -> str:
    """The files one after another, with their comments, if that says the same. Otherwise, their merged data."""
    main, *others = map(files.decode, contents(layers))
    if not others:
        return main
    merged = document.of_layers(layers)
    joined = "\n".join([re.sub(r"(?m)^include *= *\[[^\]]*\].*\n", "", main), *others])
    with suppress(Refused):
        if document.of_text(joined, "").data == merged.data:
            return joined
    return f"# Merged from several files, whose comments are not kept.\n{tomli_w.dumps(load.editable(merged))}"


def _renamed(text: str, new_id: str) -> str:
    text = re.sub(r"\A# To make your own.*\n", "", text)
    text = re.sub(r"(?m)^bundled_as *=.*\n", "", text)
    name = msgspec.json.encode(label_of(new_id.strip())).decode()
    return re.sub(r"(?m)^[ \t]*name[ \t]*=.*$", lambda _: f"name = {name}", text, count=1)


def _install(home: SavesDirectory, new_id: str, text: str) -> Path:
    try:
        return home.library.install(new_id, text)
    except Refused as refusal:
        if refusal.fix is Fix.OVERWRITE:  # which neither face offers here
            raise Refused(f"{refusal} Choose another id.") from refusal
        raise
