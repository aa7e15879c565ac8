"""How a command is declared: its global flags, its example, and its reply in text and in JSON."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import click
from msgspec import Struct

from tracker.base.errors import NOT_FOR_A_SEAT, Refused, quoted

_SHIELD = "\0"
_NO_FLAG = re.compile(r"-\d|-+\s")


class Reply(Struct):
    """`raw` is a document, which is printed exactly as it is. `aside` is said of it, on standard error."""

    text: Iterable[str]
    data: dict[str, Any]
    raw: bool = False
    aside: str = ""


def _remember(context: click.Context, parameter: click.Parameter, value: Any) -> None:
    is_given = value is not None and value is not False and value != ()
    if is_given and context.obj:
        context.obj.take_flag(parameter.name, value)


@cache
def global_flags(hidden: bool) -> tuple[click.Parameter, ...]:
    """The flags that may stand before any command, or after it."""

    def flag(name: str, about: str, **settings: Any) -> click.Option:
        return click.Option([name], help=about, expose_value=False, callback=_remember, hidden=hidden, **settings)

    folders = click.Path(file_okay=False).shell_complete  # as a type, it would tell a seat which files exist
    return (
        flag("--saves", "The folder of campaigns.", type=Path, metavar="DIR", shell_complete=folders),
        flag("--campaign", "The campaign; by default, the last one used.", metavar="NAME"),
        flag("--json", "Reply with one JSON object.", is_flag=True),
        flag("--seed", "Make the app's rolls repeatable.", type=int, metavar="N"),
        flag("--player-view", "Show only what the players may know.", is_flag=True),
        flag("--gm-view", "Show everything, even in solo play.", is_flag=True),
        flag("--seat", "Act as the player of this mage, and no more.", multiple=True, metavar="NAME"),
        flag("--seat-id", "The same, as `miscast seat` names it.", multiple=True, metavar="ID"),
    )


class Unanswered(Exception):
    """The command needs an answer that it cannot ask for."""

    def __init__(self, reply: Reply) -> None:
        self.reply = reply


class _Command(click.Command):
    """A command that is closed to a player's seat, unless it is declared `for_seats`."""

    for_seats = False

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        self._admit(ctx)  # before click looks at any file that the arguments name
        rest = super().parse_args(ctx, args)
        self._admit(ctx)
        return rest

    def _admit(self, ctx: click.Context) -> None:
        if ctx.obj and ctx.obj.is_seated:
            ctx.obj.check_seat_flags()
            if not self.for_seats:
                raise Refused(NOT_FOR_A_SEAT)

    def make_parser(self, ctx: click.Context) -> Any:
        """Takes a word such as -3d, -1.toml or "- ink" as a value, where click would take it for a flag."""
        parser: Any = super().make_parser(ctx)
        parse = parser.parse_args

        def parse_args(args: list[str]) -> tuple[dict[str, Any], list[str], Any]:
            values, rest, order = parse([_SHIELD + word if _NO_FLAG.match(word) else word for word in args])
            return {name: _unshielded(value) for name, value in values.items()}, _unshielded(rest), order

        parser.parse_args = parse_args
        return parser


def _unshielded(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return type(value)(map(_unshielded, value))
    if isinstance(value, str):
        return value.removeprefix(_SHIELD)
    return value


def epilog(example: str) -> str:
    return f"\b\nExample:\n  miscast {example}"


def declared(
    name: str,
    example: str,
    function: Callable[..., Reply | int],
    parameters: list[click.Parameter],
    about: str | None = None,
    for_seats: bool = False,
) -> click.Command:
    """The function gets the `Invocation` first, and returns a reply, or an exit code if it has printed its own."""
    declare = click.command(name, cls=_Command, epilog=epilog(example), params=parameters, help=about)
    made: _Command = declare(click.pass_obj(function))
    made.for_seats = for_seats
    made.params += global_flags(hidden=True)
    return made


def command(
    name: str,
    example: str,
    group: click.Group | None = None,
    options: Sequence[click.Option] = (),
    for_seats: bool = False,
) -> Callable[[Callable[..., Reply | int]], click.Command]:
    """Declares a command that is no action."""

    def declare(function: Callable[..., Reply | int]) -> click.Command:
        made = declared(name, example, function, list(options), for_seats=for_seats)
        if group:
            group.add_command(made)
        return made

    return declare


def dice_option() -> click.Option:
    about = "Rolls made at the table. The rest are rolled here; a wizard's campaign leaves the GM's unknown."
    return click.Option(["--dice"], multiple=True, metavar="A,B,...", help=about)


def answer_option() -> click.Option:
    about = "Answer one of the ruleset's questions."
    return click.Option(["--answer", "answers"], multiple=True, metavar="KEY=V", help=about)


def subcommands(name: str, help: str, example: str, kind: type[click.Group] = click.Group) -> click.Group:
    return kind(name, help=help, epilog=epilog(example), params=[*global_flags(hidden=True)], no_args_is_help=False)


def split_pairs(words: Sequence[str]) -> list[tuple[str, str]]:
    found = []
    for word in words:
        key, equals, value = word.partition("=")
        if not (key.strip() and equals):
            raise Refused(f"{quoted(word.strip())} is not of the form KEY=VALUE. Put quotes around a name with spaces.")
        found.append((key.strip(), value))
    return found


def pairs(words: Sequence[str]) -> dict[str, str]:
    found: dict[str, str] = {}
    for key, value in split_pairs(words):
        if key.lower() in found:
            raise Refused(f"{quoted(key)} is given twice. Give it once.")
        found[key.lower()] = value
    return found


def dice_list(lists: Sequence[str]) -> tuple[str, ...]:
    joined = re.sub(r"\s*\+\s*", "+", ",".join(lists)).strip(" ,")
    if re.search(r",\s*,", joined):
        raise Refused("--dice has an empty place between two commas. Give one number for each roll.")
    if not joined:
        return ()
    rolls = []
    for part in re.split(r"\s*[,;]\s*", joined):
        rolls += [part] if " for " in part else re.split(r"\s+", part)  # "blind for 3 weeks" is one
    return tuple(rolls)
