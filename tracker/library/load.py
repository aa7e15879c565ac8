"""Turns a ruleset's files into a checked `Ruleset`."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from msgspec.structs import replace

from tracker.engine.play.steps import KINDS
from tracker.library import document, migrations
from tracker.library.check import check
from tracker.library.check_spells import checked_spells
from tracker.library.document import Document
from tracker.library.layers import Layers
from tracker.library.shorthand import own_units, written_out
from tracker.library.shorthand.origins import Origins
from tracker.rules.schema import FORMAT, Ruleset
from tracker.rules.shape import Problem, Problems, TooManyProblems, sound_part
from tracker.rules.toml_file import Faulty


class Loaded(NamedTuple):
    """A ruleset that can be used, and what may still go wrong in playing it."""

    rules: Ruleset
    warnings: list[Problem]


def from_layers(layers: Layers, source: str = "") -> Loaded:
    """`source` is what messages call the ruleset, if not by its file."""
    return from_document(document.of_layers(layers), source)


def from_data(data: dict[str, Any], source: object) -> Loaded:
    """The copy that an export or a sheet carries. It is in play already, so no later check stops it."""
    problem = document.format_problem(data)
    if problem:
        raise Faulty(source, [problem])
    whole = {key: value for key, value in data.items() if key not in document.LINKS}
    return _checked(migrations.upgraded_copy(whole), source, list, written_in=1)


def editable(files: Document) -> dict[str, Any]:
    """The merged data in today's format, with its shorthand as it was written, for making another ruleset of it.

    If only its age excuses something in it, it says so, and the same is then excused in the ruleset that is made.
    """
    data = {key: value for key, value in files.data.items() if key not in ("bundled_as", "made_from_format")}
    for version in range(FORMAT, 0, -1):
        with suppress(Faulty):
            _checked(data, files.main.source, list, written_in=version)
            if version < FORMAT:
                data["made_from_format"] = version
            break
    return data


def from_document(files: Document, source: str = "") -> Loaded:
    rules, warnings = _checked(files.data, source or files.main.source, files.located, files.written_in)
    return Loaded(rules, files.located(files.warnings) + warnings)


def _checked(
    data: dict[str, Any], source: object, located: Callable[[list[Problem]], list[Problem]], written_in: int
) -> Loaded:
    """`written_in` is the format whose check it must pass. What only later checks refuse is a warning."""
    misshapen = Problems()
    found = Problems(written_in)
    origins = Origins()
    with suppress(TooManyProblems):
        data = own_units.written_out(data, found)
        as_written = sound_part(data, Ruleset, misshapen, KINDS)
        ruleset = written_out(replace(as_written, made_from_format=None), origins, found)
        check(ruleset, found)
        if not found:
            ruleset = replace(ruleset, spells=checked_spells(ruleset, found))
        if not misshapen and not found:
            return Loaded(ruleset, located(origins.in_the_file(found.warnings)))
    # A part that was cut out for its shape would otherwise be reported again as missing.
    places = {problem.place for problem in misshapen}
    places |= {place.rpartition(".")[0] for place in places if place.rpartition(".")[0].endswith("]")}
    others = [problem for problem in origins.in_the_file(found) if problem.place not in places]
    raise Faulty(source, located(misshapen + others))
