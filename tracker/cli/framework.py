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


class Reply(Struct):
    """`raw` is a document, which is printed exactly as it is. `aside` is said of it, on standard error."""

    text: Iterable[str]
    data: dict[str, Any]
    raw: bool = False
    aside: str = ""


def _remember(context: click.Context, parameter: click.Parameter, value: Any) -> None:
    invocation = context.obj
    if invocation is None or value is None or value is False:
        return
    if parameter.name in ("seat", "seat_id"):
        if not value:
            return
        if len(value) > 1 or invocation.is_seated:
            raise Refused("A seat cannot take another seat.")
        value = value[0]
    invocation.flags |= {parameter.name}
    if parameter.name == "seed":
        from random import Random

        invocation.rng = Random(value)
    elif parameter.name in ("player_view", "gm_view"):
        if context.meta.setdefault("view", parameter.name) != parameter.name:
            raise click.UsageError("Give --player-view or --gm-view, not both.")
        invocation.player_view = parameter.name == "player_view"
    else:
        setattr(invocation, str(parameter.name), value)


# Click's own Path, --help and --version each look for a translation as they are made, which would slow every command.


def _folders(context: click.Context, parameter: click.Parameter, typed: str) -> list[Any]:
    return click.Path(file_okay=False).shell_complete(context, parameter, typed)


def telling_flag(names: list[str], about: str, text_for: Callable[[click.Context], str]) -> click.Option:
    """A flag that prints a text and ends the command."""

    def tell(context: click.Context, parameter: click.Parameter, is_given: bool) -> None:
        if is_given and not context.resilient_parsing:
            click.echo(text_for(context))
            context.exit()

    return click.Option(names, is_flag=True, is_eager=True, expose_value=False, callback=tell, help=about)


@cache
def global_flags(hidden: bool) -> tuple[click.Parameter, ...]:
    flags: dict[str, dict[str, Any]] = {
        "--saves": {"type": Path, "shell_complete": _folders, "metavar": "DIR", "help": "The folder of campaigns."},
        "--campaign": {"metavar": "NAME", "help": "The campaign; by default, the last one used."},
        "--json": {"is_flag": True, "help": "Reply with one JSON object."},
        "--seed": {"type": int, "metavar": "N", "help": "Make the app's rolls repeatable."},
        "--player-view": {"is_flag": True, "help": "Show only what the players may know."},
        "--gm-view": {"is_flag": True, "help": "Show everything, even in solo play."},
        "--seat": {"multiple": True, "metavar": "NAME", "help": "Act as the player of this mage, and no more."},
        "--seat-id": {"multiple": True, "metavar": "ID", "help": "The same, as `miscast seat` names it."},
    }
    options = [
        click.Option([flag], expose_value=False, callback=_remember, hidden=hidden, **settings)
        for flag, settings in flags.items()
    ]
    return *options, telling_flag(["-h", "--help"], "Show this message and exit.", click.Context.get_help)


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
        """Takes a word such as -3d or -1.toml as a value, where click would take it for a flag."""
        parser: Any = super().make_parser(ctx)
        parse = parser.parse_args

        def parse_args(args: list[str]) -> tuple[dict[str, Any], list[str], Any]:
            values, rest, order = parse([_SHIELD + word if re.match(r"-\d", word) else word for word in args])
            return {name: _unshielded(value) for name, value in values.items()}, _unshielded(rest), order

        parser.parse_args = parse_args
        return parser


def _unshielded(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return type(value)(map(_unshielded, value))
    return value.removeprefix(_SHIELD) if isinstance(value, str) else value


def declared(
    name: str,
    example: str,
    function: Callable[..., Reply | int],
    parameters: list[click.Parameter],
    about: str | None = None,
    for_seats: bool = False,
) -> click.Command:
    """The function gets the `Invocation` first, and returns a reply, or an exit code if it has printed its own."""
    epilog = f"\b\nExample:\n  miscast {example}"
    declare = click.command(name, cls=_Command, epilog=epilog, params=parameters, help=about)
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
    about = "Rolls made at the table; the app rolls the rest."
    return click.Option(["--dice"], multiple=True, metavar="A,B,...", help=about)


def answer_option() -> click.Option:
    about = "Answer one of the ruleset's questions."
    return click.Option(["--answer", "answers"], multiple=True, metavar="KEY=V", help=about)


def subcommands(name: str, help: str, example: str, kind: type[click.Group] = click.Group) -> click.Group:
    epilog = f"\b\nExample:\n  miscast {example}"
    return kind(name, help=help, epilog=epilog, params=[*global_flags(hidden=True)], no_args_is_help=False)


def split_pairs(words: Sequence[str]) -> list[tuple[str, str]]:
    for word in words:
        if not word.partition("=")[0].strip() or "=" not in word:
            raise Refused(f"{quoted(word.strip())} is not of the form KEY=VALUE. Put quotes around a name with spaces.")
    return [(key.strip(), value) for key, _, value in (word.partition("=") for word in words)]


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
    return tuple(re.split(r"\s*[,;]\s*|\s+", joined)) if joined else ()
