"""Runs one command line, and prints its reply or its one clear error."""

import contextlib
import errno
import io
import json
import os
import sys
from collections.abc import Callable, Iterator
from itertools import chain

import click
import msgspec

from tracker import __version__
from tracker.base import progress
from tracker.base.errors import Refused, printable, suggestion
from tracker.cli.advice import worded
from tracker.cli.commands import reading, story
from tracker.cli.framework import Reply, Unanswered, epilog, global_flags
from tracker.cli.invocation import Invocation
from tracker.cli.progress_line import ProgressLine

# Exit codes
REFUSED = 1
USAGE = 2
NEEDS_ANSWER = 3

_LOOKING: dict[str, list[click.Command]] = {
    "Looking": [reading.show, reading.upcoming, reading.notes, reading.why, reading.watch],
    "The story so far": [story.log, story.recap],
}


def _sections() -> dict[str, list[click.Command]]:
    from tracker.cli.commands import table

    return _LOOKING | table.sections()


def _by_name(sections: dict[str, list[click.Command]]) -> dict[str, click.Command]:
    return {str(command.name): command for command in chain.from_iterable(sections.values())}


def _command_named(name: str) -> click.Command | None:
    """Loads no more than it must: looking needs no action, and an action needs none of the other commands."""
    looking = _by_name(_LOOKING)
    if name in looking:
        return looking[name]
    from tracker.actions.registry import actions
    from tracker.cli.commands.actions import command_of

    if name in actions():
        return command_of(actions()[name])
    return _by_name(_sections()).get(name)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_by_name(_sections()))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        command = _command_named(cmd_name.lower())
        if command or ctx.resilient_parsing:
            return command
        raise click.UsageError(f'There is no command "{cmd_name}".{suggestion(cmd_name, self.list_commands(ctx))}', ctx)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, commands in _sections().items():
            with formatter.section(title):
                formatter.write_dl([(str(command.name), command.get_short_help_str(66)) for command in commands])


@click.group(
    "miscast",
    cls=_Commands,
    invoke_without_command=True,
    params=[*global_flags(hidden=False)],
    epilog=epilog("cast Ila Bolt speed=fast --dice 97,61,4"),
    context_settings={"token_normalize_func": str.lower, "help_option_names": ["-h", "--help"]},
)
@click.help_option("-h", "--help")
@click.version_option(__version__, message="miscast %(version)s")
@click.pass_context
def miscast(context: click.Context) -> int:
    """A campaign tracker for games in which magic goes wrong. With no command, it opens the app.

    The options below may also follow the command.
    """
    invocation: Invocation = context.obj
    invocation.check_seat_flags()
    if context.invoked_subcommand:
        return 0
    return invocation.launch()


@contextlib.contextmanager
def _naming_a_closed_pipe() -> Iterator[None]:
    """Windows reports one as an invalid argument."""
    try:
        yield
    except OSError as error:
        if sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None:
            raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from error
        raise


@_naming_a_closed_pipe()
def execute(arguments: list[str], invocation: Invocation) -> int:
    """Returns the exit code."""
    invocation.json = invocation.json or "--json" in arguments
    try:
        with progress.shown_by(ProgressLine().show):
            result = miscast.main(
                arguments, "miscast", standalone_mode=False, obj=invocation, windows_expand_args=False
            )
    except Unanswered as unanswered:
        _print(unanswered.reply, invocation)
        return NEEDS_ANSWER
    except click.UsageError as error:
        is_bad_value = isinstance(error, click.BadParameter) and not isinstance(error, click.MissingParameter)
        where = error.ctx.command_path if error.ctx else "miscast"
        return fail(f"{error.format_message()} See: {where} --help", invocation, REFUSED if is_bad_value else USAGE)
    except click.Abort:
        return fail("Stopped.", invocation)
    except Refused as refusal:
        if invocation.is_seated:
            return fail(str(refusal), invocation)  # a way out, such as --force, is for the GM
        return fail(worded(refusal), invocation)
    except MemoryError:
        return fail("There is not enough memory for that. Nothing changed.", invocation)
    if isinstance(result, Reply):
        _print(result, invocation)
        return 0
    return int(result or 0)


def fail(message: str, invocation: Invocation, code: int = REFUSED) -> int:
    if invocation.json:
        _print(Reply((), {"error": printable(message)}), invocation)
    else:
        print(printable(message), file=sys.stderr)
    return code


def _print(reply: Reply, invocation: Invocation) -> None:
    if invocation.json:
        text = _json(reply.data)
    else:
        text = printable("\n".join(reply.text)).removesuffix("\n")
        if invocation.opened and not reply.raw:
            text = f"[{invocation.opened.name}] {text}"
    print(text, flush=True)
    if reply.aside and not invocation.json:
        print(reply.aside, file=sys.stderr)


def _json(data: object) -> str:
    try:
        return msgspec.json.encode(data).decode()
    except UnicodeEncodeError:
        return json.dumps(data)  # a path that is not UTF-8 can only be written with escapes


def run_command_line(
    arguments: list[str], open_app: Callable[..., int], serve: Callable[..., None] | None = None
) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace", newline="\n")
    invocation = Invocation(open_app, serve=serve)
    try:
        return execute(arguments, invocation)
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain again as it closes the stream.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        with contextlib.suppress(OSError):
            fail(f"{error.filename or 'Input or output'}: {error.strerror}.", invocation)
        return REFUSED
