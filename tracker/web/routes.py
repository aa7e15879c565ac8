"""What a live link can ask for. Each path is the rest of one that begins with the link's secret."""

import re
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from pathlib import PurePath
from urllib.parse import parse_qsl

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from tracker.actions.campaigns.viewer import Viewer
from tracker.base import limits
from tracker.base.errors import Refused
from tracker.web import parts, playing
from tracker.web.guests import Visit
from tracker.web.updates import Updates

_KEY = re.compile(rf"[A-Za-z0-9_-]{{1,{limits.STEP_KEY_LENGTH}}}")
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


async def page(request: Request) -> Response:
    """The page names each of its files as `?file=NAME`, the one relative address that keeps the secret unwritten."""
    name = request.query_params.get("file")
    if name is None:
        return await _html(request, parts.page)
    if name not in _files():
        raise HTTPException(404)
    return Response(_files()[name], media_type=_TYPES[PurePath(name).suffix])


async def events(request: Request) -> Response:
    if request.method == "HEAD":
        return Response(media_type="text/event-stream")
    return Updates(request.state.guests, request.state.visit)


async def part(request: Request) -> Response:
    name, of = request.path_params["name"], request.query_params.get("of", "")
    return await _html(request, lambda viewer: parts.on_demand(viewer, name, of))


async def form(request: Request) -> Response:
    await _require_a_seat(request)
    name, typed = request.path_params["name"], _fields(request.scope["query_string"])
    return await _html(request, lambda viewer: playing.form(viewer, name, typed), if_refused=400)


async def step(request: Request) -> Response:
    await _require_a_seat(request)
    name, fields = request.path_params["name"], _fields(await _body(request))
    keys = [value for field, value in fields if field == "key"]
    if len(keys) != 1 or not _KEY.fullmatch(keys[0]):
        raise HTTPException(400)
    typed = [(field, value) for field, value in fields if field != "key"]
    return await _html(request, lambda viewer: playing.step(viewer, name, typed, keys[0]), if_refused=400)


ROUTES = [
    Route("/", page),
    Route("/events", events),
    Route("/parts/{name}", part),
    Route("/form/{name}", form),
    Route("/step/{name}", step, methods=["POST"]),
]


async def _html(request: Request, draw: Callable[[Viewer], str | None], if_refused: int = 503) -> Response:
    def drawn(viewer: Viewer) -> str | None:
        try:
            return draw(viewer)
        except Refused as refusal:
            raise HTTPException(if_refused) from refusal

    visit: Visit = request.state.visit
    html = await visit.run(drawn)
    if html is None:
        raise HTTPException(404)
    return HTMLResponse(html)


async def _require_a_seat(request: Request) -> None:
    visit: Visit = request.state.visit
    guest = await visit.admitted()
    if not guest.viewer.seat:
        raise HTTPException(404)


async def _body(request: Request) -> bytes:
    if int(request.headers.get("content-length", 0)) > limits.REQUEST_BYTES:
        raise HTTPException(413)
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limits.REQUEST_BYTES:
            raise HTTPException(413)
    return bytes(body)


def _fields(encoded: bytes) -> list[tuple[str, str]]:
    try:
        return parse_qsl(
            encoded.decode(), keep_blank_values=True, errors="strict", max_num_fields=limits.REQUEST_FIELDS
        )
    except ValueError as error:
        raise HTTPException(400) from error


@cache
def _files() -> dict[str, bytes]:
    pages = files("tracker.pages")
    found = [*(pages / "static").iterdir(), pages / "templates" / "style.css"]
    return {file.name: file.read_bytes() for file in found if PurePath(file.name).suffix in _TYPES}
