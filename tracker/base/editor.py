"""Opening a file in the user's own editor."""

from pathlib import Path

import click

from tracker.base.errors import Refused
from tracker.base.interrupts import ignoring_ctrl_c

_ADVICE = "Set VISUAL or EDITOR to your editor's command, with any path in quotes, and start Miscast again."


def edit(path: Path) -> None:
    """Runs $VISUAL, else $EDITOR, else the system's usual editor, and waits until it ends."""
    try:
        with ignoring_ctrl_c():  # it reaches the editor and this process alike, and is meant for the editor
            click.edit(filename=str(path.absolute()))
    except click.ClickException as error:
        cause = "could not be started" if isinstance(error.__cause__, OSError) else "ended with an error"
        editor = error.message.partition(": Editing failed")[0]
        raise Refused(f'The editor "{editor}" {cause}. {_ADVICE}') from error
    except ValueError as error:
        raise Refused(f"The editor's command has a quote that is not closed. {_ADVICE}") from error
