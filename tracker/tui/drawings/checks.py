"""The result of checking a ruleset's file."""

from rich.text import Text

from tracker.actions.rulesets.authoring import Verdict
from tracker.base.text import counted
from tracker.tui.layout import paragraphs, wrapped


def verdict(view: Verdict, width: int) -> list[Text]:
    if view.problems:
        lines = wrapped("It cannot be used until this is put right:", width, style="harm.strong")
        lines += paragraphs([Text(problem, "harm") for problem in view.problems], width, "· ")
    elif view.warnings:
        lines = wrapped(f"It can be used, but has {counted(len(view.warnings), 'warning')}:", width, style="bold")
        lines += paragraphs(view.warnings, width, "· ")
    else:
        lines = wrapped("It has no problems.", width, style="help.strong")
    return [*lines, Text(), *wrapped(view.path, width, style="muted")]
