"""The result of checking a ruleset's file."""

from collections.abc import Sequence

from rich.text import Text

from tracker.actions.rulesets.ruleset_files import Verdict
from tracker.base.text import counted
from tracker.tui.layout import wrapped


def verdict(view: Verdict, width: int) -> list[Text]:
    if view.problems:
        lines = wrapped("It cannot be used until this is put right:", width, style="harm.strong")
        lines += _listed(view.problems, width, "harm")
    elif view.warnings:
        lines = wrapped(f"It can be used, but has {counted(len(view.warnings), 'warning')}:", width, style="bold")
        lines += _listed(view.warnings, width, "")
    else:
        lines = wrapped("It has no problems.", width, style="help.strong")
    return [*lines, Text(), *wrapped(view.path, width, style="muted")]


def _listed(sentences: Sequence[str], width: int, style: str) -> list[Text]:
    return [line for sentence in sentences for line in wrapped(sentence, width, "· ", style)]
