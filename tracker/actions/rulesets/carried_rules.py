"""The rulesets that travel inside sheets and exported campaigns. Each arrives under an id that means its own rules."""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from tracker.base import limits
from tracker.base.errors import Refused
from tracker.base.text import find_id
from tracker.library.ruleset_files import Library, is_bundled
from tracker.rules.schema import Ruleset
from tracker.views.reader import CampaignReader


def plays_bundled(reader: CampaignReader, ruleset_id: str) -> bool:
    """Whether the campaign plays the bundled ruleset of this id, and no user's of the same id."""
    library = reader.library
    if not is_bundled(library.paths().get(ruleset_id)):
        return False
    return library.snapshot(ruleset_id).rules == reader.rules(ruleset_id)


def as_exported(reader: CampaignReader, ruleset_id: str) -> Ruleset:
    """A user's changed copy of a bundled ruleset must not be taken for an older version of it when it arrives."""
    rules = reader.rules(ruleset_id)
    if plays_bundled(reader, ruleset_id):
        return rules
    return replace(rules, bundled_as="")


def take_in(reader: CampaignReader, wanted: str, rules: Ruleset) -> str:
    """Gives the campaign a sheet's rules, unless it has them already. Returns their id."""
    copies = reader.save.rulesets

    def has_them(ruleset_id: str) -> bool:
        if ruleset_id in copies.ids():
            return reader.rules(ruleset_id).has_rules_of(rules)
        return reader.library.snapshot(ruleset_id).rules.has_rules_of(rules)

    taken = [*reader.library.paths(), *copies.ids()]
    ruleset_id = _id_for(wanted, taken, has_them)
    if ruleset_id not in taken:
        copies.carry(ruleset_id, rules)
    return ruleset_id


def new_ids(library: Library, carried: Mapping[str, Ruleset], in_use: Collection[str]) -> dict[str, str]:
    """A free id for each of an exported campaign's rulesets whose own id means other rules here.

    `in_use` are the ids under which that campaign plays other rulesets here already.
    """
    paths = library.paths()
    moved: dict[str, str] = {}

    def has_them(wanted: str, ruleset_id: str) -> bool:
        return ruleset_id == wanted and wanted not in in_use and _is_own_file(library, wanted, carried[wanted])

    for ruleset_id in carried:
        if ruleset_id in paths or ruleset_id in in_use:
            taken = [*paths, *carried, *in_use, *moved.values()]
            given = _id_for(ruleset_id, taken, partial(has_them, ruleset_id))
            if given != ruleset_id:
                moved[ruleset_id] = given
    return moved


def kept_apart(wanted: str, given: str) -> str:
    """What the reply to an import says of a ruleset that got another id."""
    return f"Its ruleset {wanted} differs from yours, so it keeps its own rules, under the id {given}."


def _is_own_file(library: Library, ruleset_id: str, rules: Ruleset) -> bool:
    """Unlike a sheet, a campaign carries bundled rules too, and another release's version of them is this one's."""
    here = library.snapshot(ruleset_id).rules
    if is_bundled(library.paths()[ruleset_id]):
        return rules.is_same_game(here)
    return rules.has_rules_of(here)


def _id_for(wanted: str, taken: list[str], has_the_rules: Callable[[str], bool]) -> str:
    """The first of `wanted`, `wanted-2`, `wanted-3` and so on that is free, or that has the rules already."""
    candidate = wanted
    number = 1
    while found := find_id(candidate, taken):
        with suppress(Refused):  # its file is broken
            if has_the_rules(found):
                return found
        number += 1
        ending = f"-{number}"
        candidate = wanted[: limits.NAME_LENGTH - len(ending)] + ending
    return candidate
