"""Parsing a user's TOML file, and telling its problems by line."""

import re
import tomllib
from collections import Counter
from typing import Any

from msgspec.structs import replace

from tracker.base.errors import Refused
from tracker.base.limits import NESTING, PROBLEMS_TOLD
from tracker.base.text import counted
from tracker.rules.shape import Problem, within

_KEY = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.){0,200}+"|'[^'\n]{0,200}+')"""
_DOTTED = rf"{_KEY}(?:[ \t]*+\.[ \t]*+{_KEY})*+"
_LINE = re.compile(rf"(?P<indent>\s*+)(?:(?P<open>\[\[?)\s*+(?P<table>{_DOTTED})\s*+\]|(?P<key>{_DOTTED})\s*+=|\{{)")


class Faulty(Refused):
    def __init__(self, source: object, problems: list[Problem], text: str = "") -> None:
        lines = _lines_of_places(text)
        self.problems = sorted(
            (replace(each, line=each.line or _nearest(lines, each.place)) for each in problems),
            key=lambda each: each.line or 0,
        )
        more = ", and more" * (len(problems) > PROBLEMS_TOLD)
        told = [f"  {problem}" for problem in self.problems[:PROBLEMS_TOLD]]
        super().__init__(
            "\n".join([f"{source} has {counted(min(len(problems), PROBLEMS_TOLD), 'problem')}{more}:", *told])
        )


def parse_toml(text: str, source: object) -> dict[str, Any]:
    # The standard parser takes time by the square of a dotted key's length.
    if deep := re.search(rf"(?:\.[ \t]*+{_KEY}[ \t]*+){{{NESTING}}}", text):
        line = text.count("\n", 0, deep.start()) + 1
        raise Faulty(source, [Problem("", f"A key is nested more than {NESTING} deep.", line)])
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise Faulty(source, [Problem("", "Its brackets are nested too deeply.")]) from None
    except ValueError as error:
        raise Faulty(source, [Problem("", f"It is not valid TOML: {error}.")]) from error


def _lines_of_places(text: str) -> dict[str, int]:
    """The line of each table, key and listed step. The standard parser keeps none."""
    lines: dict[str, int] = {}
    items: Counter[str] = Counter()
    table = key = ""
    indents: dict[str, str] = {}
    for number, line in enumerate(text.split("\n"), 1):
        found = _LINE.match(line)
        if found is None:
            continue
        path = ".".join(part.strip("\"'") for part in re.findall(_KEY, found["table"] or found["key"] or ""))
        if found["key"]:
            place = key = within(table, path)
        elif found["open"] == "[":
            place = table = path
        elif found["open"] or indents.setdefault(key, found["indent"]) == found["indent"]:
            items[path or key] += 1
            place = f"{path or key}[{items[path or key]}]"
            table = place if path else table
        else:
            continue
        while place and place not in lines:
            lines[place], place = number, _parent(place)
    return lines


def _parent(place: str) -> str:
    return place[: max(place.rfind("."), place.rfind("["), 0)]


def _nearest(lines: dict[str, int], place: str) -> int | None:
    while place and place not in lines:
        place = _parent(place)
    return lines.get(place)
