"""Turns the text of a ruleset file into a checked `Ruleset`."""

import re
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from msgspec.structs import replace

from tracker.base.limits import RULESET_PARTS
from tracker.engine.play.steps import KINDS
from tracker.library import migrations
from tracker.library.check import check
from tracker.library.shorthand import own_units, written_out
from tracker.library.shorthand.origins import Origins
from tracker.rules.schema import FORMAT, Ruleset
from tracker.rules.shape import TOO_MANY_PARTS, Problem, Problems, TooManyProblems, sound_part
from tracker.rules.toml_file import Faulty, parse_toml, with_lines

_OPENS_A_TABLE = re.compile(r"""^\[|\{ *+[\w"'-]++ *+=(?!=)""", re.MULTILINE)


class Loaded(NamedTuple):
    """A ruleset that can be used, and what may still go wrong in playing it."""

    rules: Ruleset
    warnings: list[Problem]


def from_text(text: str, source: object) -> Loaded:
    # Parsing megabytes takes seconds. A part often holds a table that is none, so only twice the limit is sure.
    excess = next(islice(_OPENS_A_TABLE.finditer(text), 2 * RULESET_PARTS, None), None)
    if excess:
        raise Faulty(source, [Problem("", TOO_MANY_PARTS, text.count("\n", 0, excess.start()) + 1)])
    data = parse_toml(text, source)
    written_in = data.get("format", FORMAT)
    if isinstance(data.get("made_from_format"), int):
        written_in = data["made_from_format"]
    return _checked(data, source, text, written_in)


def from_data(data: dict[str, Any], source: object) -> Loaded:
    """The copy that an export or a sheet carries. It is in play already, so no later check stops it."""
    return _checked(migrations.upgraded_copy(data), source, "", written_in=1)


def editable(text: str, source: object) -> dict[str, Any]:
    """A file's data in today's format, with its shorthand as it was written, for making another ruleset of it.

    If only its age excuses something in it, it says so, and the same is then excused in the ruleset that is made.
    """
    data = migrations.upgraded(parse_toml(text, source))
    data.pop("bundled_as", None)
    data.pop("made_from_format", None)
    for version in range(FORMAT, 0, -1):
        with suppress(Faulty):
            _checked(data, source, text, written_in=version)
            if version < FORMAT:
                data["made_from_format"] = version
            break
    return data


def _checked(data: dict[str, Any], source: object, text: str, written_in: int) -> Loaded:
    """`written_in` is the format whose check it must pass. What only later checks refuse is a warning."""
    if isinstance(data.get("format"), str):
        raise Faulty(source, [Problem("format", f"This must be a number with no quotes, such as {FORMAT}.")], text)
    if data.get("format", FORMAT) not in range(1, FORMAT + 1):
        fix = f"This Miscast reads formats 1 to {FORMAT}. Upgrade Miscast, or correct the number."
        raise Faulty(source, [Problem("format", fix)], text)
    misshapen = Problems()
    found = Problems(written_in)
    origins = Origins()
    with suppress(TooManyProblems):
        data = own_units.written_out(migrations.upgraded(data), found)
        as_written = sound_part(data, Ruleset, misshapen, KINDS)
        ruleset = written_out(replace(as_written, made_from_format=None), origins, found)
        check(ruleset, found)
        if not misshapen and not found:
            return Loaded(ruleset, with_lines(origins.in_the_file(found.warnings), text))
    # A part that was cut out for its shape would otherwise be reported again as missing.
    places = {problem.place for problem in misshapen}
    places |= {place.rpartition(".")[0] for place in places if place.rpartition(".")[0].endswith("]")}
    others = [problem for problem in origins.in_the_file(found) if problem.place not in places]
    raise Faulty(source, misshapen + others, text)
