"""Turns the text of a ruleset file into a checked `Ruleset`."""

from typing import Any

import msgspec

from tracker.rules.check import check
from tracker.rules.schema import FORMAT, Ruleset
from tracker.rules.shape import Problem, sound_part
from tracker.rules.toml_file import Faulty, parse_toml


def from_text(text: str, source: object) -> Ruleset:
    return from_data(parse_toml(text, source), source, text)


def from_data(data: dict[str, Any], source: object, text: str = "") -> Ruleset:
    if data.get("format", FORMAT) != FORMAT:
        fix = f"This Miscast reads format = {FORMAT}. Upgrade Miscast, or correct the number."
        raise Faulty(source, [Problem("format", fix)], text)
    problems: list[Problem] = []
    ruleset = msgspec.convert(sound_part(data, Ruleset, problems), Ruleset)
    misshapen = {problem.place for problem in problems}
    misshapen |= {place.rpartition(".")[0] for place in misshapen if place.rpartition(".")[0].endswith("]")}
    found: list[Problem] = []
    check(ruleset, found)
    # A part that was cut out for its shape would otherwise be reported again as missing.
    problems += [problem for problem in dict.fromkeys(found) if problem.place not in misshapen]
    if problems:
        raise Faulty(source, problems, text)
    return ruleset
