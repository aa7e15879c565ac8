"""The forms of a page, and the steps that they make."""

from collections.abc import Sequence

from tracker.actions.campaigns.viewer import Viewer
from tracker.base.errors import Refused


def form(viewer: Viewer, name: str, typed: Sequence[tuple[str, str]]) -> str:
    raise Refused("There is no such form.")


def step(viewer: Viewer, name: str, typed: Sequence[tuple[str, str]], key: str) -> str:
    raise Refused("There is no such step.")
