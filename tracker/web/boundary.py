"""What every request passes first. Without a live link it gets no further, and learns nothing."""

import traceback

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.responses import PlainTextResponse
from starlette.routing import Match
from starlette.types import Receive, Scope, Send

from tracker.base import limits
from tracker.base.errors import Refused
from tracker.web.guests import Guests, LinkIsDead
from tracker.web.routes import ROUTES

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
HEADERS = [
    ("cache-control", "no-store"),
    ("content-security-policy", _POLICY),
    ("cross-origin-opener-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "no-referrer"),
    ("x-content-type-options", "nosniff"),
    ("x-robots-tag", "noindex"),
]
_REFUSALS = {
    400: "That request is malformed. Reload the page.",
    404: "Not found.",
    413: f"That is too large. A request can have {limits.REQUEST_BYTES:,} bytes.",
    429: "That is too many requests. Wait a moment.",
    500: "Something went wrong on the computer that holds the campaign.",
    503: "The campaign cannot be read just now. Miscast says why on the computer that holds it.",
}


class Boundary:
    """The whole application. No refusal repeats anything from the request, the campaign or an exception."""

    def __init__(self, guests: Guests) -> None:
        self._guests = guests

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await self._serve(scope, receive, send)
            return
        except ClientDisconnect:
            return
        except LinkIsDead:
            status = 404
        except HTTPException as refusal:
            status = refusal.status_code
        except Refused:
            status = 503
        except Exception:
            traceback.print_exc()
            status = 500
        refusal_page = PlainTextResponse(_REFUSALS[status], status)
        if status == 429:
            refusal_page.headers["retry-after"] = "1"
        await refusal_page(scope, receive, send)

    async def _serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        secret, _, rest = scope["path"].removeprefix("/").partition("/")
        visit = self._guests.visit_of(secret)
        if visit.guest and not visit.is_within_its_rate():
            raise HTTPException(429)
        await visit.admitted()
        self._guests.hear_from(visit)
        if _head_bytes(scope) > limits.REQUEST_HEAD_BYTES:
            raise HTTPException(400)
        inner = {**scope, "path": f"/{rest}", "state": {"guests": self._guests, "visit": visit}}
        for route in ROUTES:
            match, found = route.matches(inner)
            if match == Match.FULL:
                await route.handle({**inner, **found}, receive, send)
                return
        raise HTTPException(404)


def _head_bytes(scope: Scope) -> int:
    """The parser applies the limit only to a head that arrives in pieces."""
    headers = sum(len(name) + len(value) for name, value in scope["headers"])
    return len(scope["raw_path"]) + len(scope["query_string"]) + headers
