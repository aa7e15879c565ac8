"""How a command is declared: its global flags, its example, and its reply in text and in JSON."""

import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import click
from msgspec import Struct

from tracker.base.errors import Refused, quoted


class Reply(Struct):
    """`raw` is a document, which is printed exactly as it is."""

    text: Iterable[str]
    data: dict[str, Any]
    raw: bool = False


def _remember(context: click.Context, parameter: click.Parameter, value: Any) -> None:
    invocation = context.obj
    if invocation is None or value is None or value is False:
        return
    if parameter.name == "seed":
        from random import Random

        invocation.rng = Random(value)
    elif parameter.name in ("player_view", "gm_view"):
        if context.meta.setdefault("view", parameter.name) != parameter.name:
            raise click.UsageError("Give --player-view or --gm-view, not both.")
        invocation.player_view = parameter.name == "player_view"
    else:
        setattr(invocation, str(parameter.name), value)


def global_flags(hidden: bool) -> list[click.Parameter]:
    flags: dict[str, dict[str, Any]] = {
        "--saves": {"type": click.Path(path_type=Path), "metavar": "DIR", "help": "The folder of campaigns."},
        "--campaign": {"metavar": "NAME", "help": "The campaign; by default, the last one used."},
        "--json": {"is_flag": True, "help": "Reply with one JSON object."},
        "--seed": {"type": int, "metavar": "N", "help": "Make the app's rolls repeatable."},
        "--player-view": {"is_flag": True, "help": "Show only what the players may know."},
        "--gm-view": {"is_flag": True, "help": "Show everything, even in solo play."},
    }
    return [
        click.Option([flag], expose_value=False, callback=_remember, hidden=hidden, **settings)
        for flag, settings in flags.items()
    ]


class Command(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # A leading space keeps a value such as -3d from being taken for a flag, and every reader strips it.
        return super().parse_args(ctx, [f" {word}" if re.match(r"-\d", word) else word for word in args])


def command(
    name: str, example: str, group: click.Group | None = None
) -> Callable[[Callable[..., Reply | int]], click.Command]:
    """The function gets the `Invocation` first, and returns a reply, or an exit code if it has printed its own."""

    def declare(function: Callable[..., Reply | int]) -> click.Command:
        made = click.command(name, cls=Command, epilog=f"\b\nExample:\n  miscast {example}")(click.pass_obj(function))
        made.params += global_flags(hidden=True)
        if group:
            group.add_command(made)
        return made

    return declare


def subcommands(name: str, help: str, example: str) -> click.Group:
    epilog = f"\b\nExample:\n  miscast {example}"
    return click.Group(name, help=help, epilog=epilog, params=global_flags(hidden=True), no_args_is_help=False)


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
