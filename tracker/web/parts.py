"""What a page shows."""

from html import escape

from tracker.actions.campaigns.viewer import Viewer


def page(viewer: Viewer) -> str:
    return f"<!doctype html><title>Miscast</title>{parts(viewer)['title']}"


def parts(viewer: Viewer) -> dict[str, str]:
    return {"title": escape(viewer.name)}


def on_demand(viewer: Viewer, name: str, of: str) -> str | None:
    return parts(viewer).get(name)
