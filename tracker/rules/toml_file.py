"""Parsing a user's TOML file, and telling its problems by line."""

import re
import tomllib
from typing import Any

from msgspec.structs import replace

from tracker.base.errors import Fix, Refused, printable
from tracker.base.limits import NESTING, PROBLEMS_TOLD
from tracker.base.text import counted
from tracker.rules.shape import Problem
from tracker.rules.toml_places import Places

_KEY = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.){0,200}+"|'[^'\n]{0,200}+')"""
_DEEP_KEY = re.compile(rf"(?:\.[ \t]*+{_KEY}[ \t]*+){{{NESTING}}}")
_LONGEST_LINE = 200  # characters


class Faulty(Refused):
    """A file that cannot be used, with each of its problems."""

    def __init__(self, source: object, problems: list[Problem], text: str = "", fix: Fix | None = None) -> None:
        summary = f"{source} has {counted(min(len(problems), PROBLEMS_TOLD), 'problem')}"
        if len(problems) > PROBLEMS_TOLD:
            summary += ", and more"
        listed = [f"  {problem}" for problem in with_lines(problems, text)[:PROBLEMS_TOLD]]
        super().__init__("\n".join([f"{summary}:", *listed]), fix)


def with_lines(problems: list[Problem], text: str) -> list[Problem]:
    """The problems, each with its line in the text, in that order."""
    if not problems:
        return []
    places = Places(text)
    located = [replace(problem, line=problem.line or places.line_of(problem.place)) for problem in problems]
    return sorted(located, key=lambda problem: (problem.file, problem.line or 0))


def parse_toml(text: str, source: object) -> dict[str, Any]:
    # The standard parser takes time by the square of a dotted key's length.
    deep = _DEEP_KEY.search(text)
    if deep:
        line = text.count("\n", 0, deep.start()) + 1
        raise Faulty(source, [Problem("", f"A key is nested more than {NESTING} deep.", line)])
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise Faulty(source, [Problem("", "Its brackets are nested too deeply.")]) from None
    except ValueError as error:
        raise Faulty(source, [Problem("", f"It is not valid TOML: {error}.{_advice(text, str(error))}")]) from error


def _advice(text: str, error: str) -> str:
    """Shows the line. The commonest slip is to leave out quotes: of a key such as 6+, or of a text or dice."""
    where = re.search(r"at line (\d+), column (\d+)", error)
    if not where:
        return ""
    column = int(where[2])
    line = text.split("\n")[int(where[1]) - 1][:_LONGEST_LINE].rstrip()
    shown = f"\n    {printable(line.strip())}" if line.strip() else ""
    if line.lstrip().startswith("```"):
        return f" Take out the lines of backticks, which only mark code in a chat or on a page.{shown}"
    if line[column - 1 : column] == "\N{NO-BREAK SPACE}":
        return f" That is a no-break space, as copying from a page can leave. Type a plain space in its place.{shown}"
    key = re.match(r"\s*\[?(?:[\w-]+\.)*([^\"'=.\]#]*[+{,][^\"'=.\]#]*?|\d+ or \w+)\s*[=\].]", line)
    if key:
        return f' Put the key in quotes: "{key[1]}".{shown}'
    value_ends = ",}" if "{" in line else ""
    for pair in re.finditer(rf"([\w-]+) *= *([\w(+-][^\"=#{value_ends}]*)", line):
        if pair.start(2) < column <= pair.end(2) and not re.fullmatch(r"[+-]?\d+|true|false", pair[2].strip()):
            return f' Put the value in quotes: {pair[1]} = "{printable(pair[2].strip())}".{shown}'
    return shown
