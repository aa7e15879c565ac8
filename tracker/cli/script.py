"""`miscast run`: one command per line, each a step of its own."""

import os
import re
import shlex
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from tracker.base import files, limits
from tracker.base.errors import Refused
from tracker.cli.invocation import Invocation
from tracker.cli.main import USAGE, execute, fail

# On Windows a backslash belongs to a path, and escapes nothing.
_ESCAPE = "" if os.sep == "\\" else "\\"
# As in a shell, and unlike in shlex, a # starts a comment only at the start of a word.
_BEFORE_COMMENT = {
    "\\": re.compile(r"""(?:\\.|'[^']*'|"(?:\\.|[^"\\])*"|(?<=\S)#|[^#])*+"""),
    "": re.compile(r"""(?:'[^']*'|"[^"]*"|(?<=\S)#|[^#])*+"""),
}


def run(outer: Invocation, file: Path, keep_going: bool) -> int:
    """Returns the exit code of the first command that failed."""
    if outer.in_script:
        raise Refused("A script cannot run another script. Join the two files.")
    seat = None
    if outer.is_seated:
        if str(file) != "-":
            raise Refused("A player's seat reads no file. Pipe the script into: run -")
        seat = outer.viewer
    each_line = replace(outer, flags=frozenset(), opened=seat, in_script=True, in_seats_script=outer.is_seated)
    first_failure = 0
    in_use: str | None = None
    for number, line in enumerate(_lines_of(file), 1):
        invocation = replace(each_line, campaign=outer.campaign or in_use)
        code = _run_line(line, invocation)
        # Another login may change the default campaign meanwhile. Only this script's own lines change it here.
        if invocation.made_campaign:
            in_use = None
        elif invocation.opened and invocation.campaign is None:
            in_use = invocation.opened.name
        if code and not outer.json:
            print(f"That was line {number}.", file=sys.stderr)
        first_failure = first_failure or code
        if code and not keep_going:
            break
    return first_failure


def _lines_of(file: Path) -> Iterator[str]:
    """From standard input, each line as it arrives; and of one that is too long, only the start."""
    if str(file) != "-":
        yield from files.read_text(file, limits.IMPORT_BYTES).split("\n")
        return
    if sys.stdin is None:
        raise Refused("There is no standard input to read the script from. Pipe it in, or name its file.")
    is_a_start = True
    for piece in iter(partial(sys.stdin.buffer.readline, 4 * (limits.SCRIPT_LINE + 2)), b""):
        if is_a_start:
            yield piece.decode("utf-8-sig", "surrogateescape")
        is_a_start = piece.endswith(b"\n")


def split(line: str, escape: str) -> list[str]:
    command = _BEFORE_COMMENT[escape].match(line)
    assert command  # the pattern matches the empty text too
    lexer = shlex.shlex(command[0].replace("\u00a0", " "), posix=True)
    lexer.whitespace_split = True
    lexer.commenters = ""
    lexer.escape = escape
    return list(lexer)


def _run_line(line: str, invocation: Invocation) -> int:
    if len(line.rstrip("\r\n")) > limits.SCRIPT_LINE:
        return fail(f"A line of a script can have {limits.SCRIPT_LINE:,} characters at most. Shorten it.", invocation)
    try:
        words = split(line, _ESCAPE)
    except ValueError as error:
        return fail(f"{error}. Close the quotes, or put a quotation mark inside the other kind.", invocation, USAGE)
    if words[:1] == ["miscast"]:
        del words[0]
    if invocation.json and {"-h", "--help", "--version"} & {*words}:
        return fail("Help has no JSON form. Ask for it outside the script.", invocation, USAGE)
    if not words:
        return 0
    return execute(words, invocation)
