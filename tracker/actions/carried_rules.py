"""The rulesets that travel inside sheets and exported campaigns. Each arrives under an id that means its own rules."""

from collections.abc import Callable, Iterator, Mapping
from itertools import count

from msgspec.structs import replace

from tracker.actions.reader import CampaignReader, are_the_same
from tracker.base import limits
from tracker.base.errors import Refused
from tracker.base.text import find_id
from tracker.library.ruleset_files import CARRIED, Library, RulesetSnapshot, is_bundled
from tracker.rules.schema import Ruleset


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
    # A reader of its own, so that a step's record does not name the rulesets that were only compared.
    comparing = CampaignReader(reader.name, reader.save, reader.library, False)

    def rules_of(ruleset_id: str) -> Ruleset:
        if ruleset_id in copies.ids():
            return comparing.rules(ruleset_id)
        return reader.library.snapshot(ruleset_id).rules

    taken = [*reader.library.paths(), *copies.ids()]
    for candidate in _ids_for(wanted):
        found = find_id(candidate, taken)
        if found is None:
            break
        if _has_rules(rules_of, found, rules):
            return found
    copies.keep(candidate, RulesetSnapshot(CARRIED, rules))
    return candidate


def new_ids(library: Library, carried: Mapping[str, Ruleset]) -> dict[str, str]:
    """A free id for each of an exported campaign's rulesets whose own id means other rules here."""
    paths, moved = library.paths(), dict[str, str]()
    for ruleset_id, rules in carried.items():
        if ruleset_id in paths and not _is_here(library, ruleset_id, rules):
            taken = [*paths, *carried, *moved.values()]
            moved[ruleset_id] = next(each for each in _ids_for(ruleset_id) if not find_id(each, taken))
    return moved


def kept_apart(wanted: str, given: str) -> str:
    """What the reply to an import says of a ruleset that got another id."""
    return f"Its ruleset {wanted} differs from yours, so it keeps its own rules, under the id {given}."


def _is_here(library: Library, ruleset_id: str, rules: Ruleset) -> bool:
    """Another release's version of a bundled ruleset counts as this release's, as it does in any campaign."""
    if is_bundled(library.paths()[ruleset_id]):
        return rules.is_same_game(library.snapshot(ruleset_id).rules)
    return _has_rules(lambda each: library.snapshot(each).rules, ruleset_id, rules)


def _has_rules(rules_of: Callable[[str], Ruleset], ruleset_id: str, rules: Ruleset) -> bool:
    try:
        return are_the_same(rules_of(ruleset_id), rules)
    except Refused:  # its file is broken
        return False


def _ids_for(wanted: str) -> Iterator[str]:
    yield wanted
    for number in count(2):
        ending = f"-{number}"
        yield wanted[: limits.NAME_LENGTH - len(ending)] + ending
