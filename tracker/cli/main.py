"""Runs one command line, and prints its reply or its one clear error."""

import contextlib
import errno
import io
import os
import sys
from collections.abc import Callable, Iterator
from importlib import import_module

import click
import msgspec

from tracker import __version__
from tracker.base import progress
from tracker.base.errors import Refused, printable, suggestion
from tracker.cli.advice import worded
from tracker.cli.framework import Reply, Unanswered, global_flags, telling_flag
from tracker.cli.invocation import Invocation
from tracker.cli.progress_line import ProgressLine

REFUSED, USAGE, NEEDS_ANSWER = 1, 2, 3

# The commands that are no action, by section and module. A module is imported only when one of its commands is run,
# and the actions only for any other command, so that `show` loads none of the engine's moving parts.
_SECTIONS = {
    "Looking": ("reading", "show upcoming notes why watch"),
    "The story so far": ("story", "log recap"),
    "Casting": ("chances", "odds roll"),
    "Campaigns": ("campaigns", "demo new campaigns campaign undo redo dice restore run completion"),
    "Seats": ("seats", "seat play"),
    "Rulesets": ("rulesets", "rules ruleset"),
    "Files": ("exchange", "export import"),
}
_MODULES = {name: module for module, names in _SECTIONS.values() for name in names.split()}
_VERSION = telling_flag(["--version"], "Show the version and exit.", lambda context: f"miscast {__version__}")


def _names_by_section() -> dict[str, list[str]]:
    from tracker.cli.commands.actions import names_by_section

    own = {title: names.split() for title, (_, names) in _SECTIONS.items()}
    sections = {"Looking": [], "The story so far": [], **names_by_section()}
    return {title: list(dict.fromkeys(sections.get(title, []) + own.get(title, []))) for title in sections | own}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for names in _names_by_section().values() for name in names]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = cmd_name.lower()
        if name in _MODULES:
            declared = vars(import_module(f"tracker.cli.commands.{_MODULES[name]}"))
            own: click.Command = declared.get(f"{name}_") or declared[name]
            return own
        from tracker.cli.commands.actions import command_named

        if (command := command_named(name)) or ctx.resilient_parsing:
            return command
        raise click.UsageError(f'There is no command "{cmd_name}".{suggestion(cmd_name, self.list_commands(ctx))}', ctx)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, names in _names_by_section().items():
            commands = [(name, self.get_command(ctx, name)) for name in names]
            with formatter.section(title):
                formatter.write_dl([(name, command.get_short_help_str(66)) for name, command in commands if command])


@click.group(
    "miscast",
    cls=_Commands,
    invoke_without_command=True,
    params=[*global_flags(hidden=False), _VERSION],
    epilog="\b\nExample:\n  miscast cast Ila Bolt speed=fast --dice 97,61,4",
    context_settings={"token_normalize_func": str.lower, "help_option_names": []},
)
@click.pass_context
def miscast(context: click.Context) -> int | None:
    """A campaign tracker for games in which magic goes wrong. With no command, it opens the app.

    The options below may also follow the command.
    """
    context.obj.check_seat_flags()
    return None if context.invoked_subcommand else int(context.obj.launch())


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
        # A way out, such as --force, is for the GM.
        return fail(str(refusal) if invocation.is_seated else worded(refusal), invocation)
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
        import json  # a path that is not UTF-8 can only be written with escapes

        return json.dumps(data)


def run_command_line(arguments: list[str], open_app: Callable[..., int]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace", newline="\n")
    invocation = Invocation(open_app)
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
