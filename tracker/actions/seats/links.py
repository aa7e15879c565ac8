"""Giving out and revoking the links by which a phone takes a seat, or opens the players' window."""

import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit

from tracker.actions.campaigns.session import Session
from tracker.actions.seats.link_file import FolderLinks, Link, LinkFile, own_record
from tracker.base import limits
from tracker.base.errors import NO_SEATS, Refused, quoted
from tracker.store.records import WINDOW
from tracker.store.save import Save
from tracker.views.guard import offered
from tracker.views.reader import Ref

PORT = 8642
_SECRET_BYTES = 16
_BASE = re.compile(r"(?ai)(https?://)?(\[[0-9a-f:.]+\]|[a-z0-9_-]+(\.[a-z0-9_-]+)*)(:(?P<port>\d{1,5}))?(/[\w.~%/-]*)?")


@offered
def link(session: Session, mage: Ref | None, base: str | None = None) -> str:
    """The link of a mage's seat, or with no mage the window's. It begins with `base`, or the address last served."""
    if base is not None:
        base = clean_base(base)
    with _changing_links(session) as (save, own):
        seat = _seat_to_link(session, save, mage)
        tag = save.meta.link_tags.setdefault(seat, secrets.token_hex(8))
        if seat not in own.links:
            own.links[seat] = Link(secrets.token_urlsafe(_SECRET_BYTES), tag)
        session.reader_of(save).refresh_copies()
    base = base or own.address or f"http://127.0.0.1:{PORT}"
    return f"{base}/{own.links[seat].secret}"


@offered
def revoke(session: Session, mage: Ref | None) -> bool:
    """Ends a link, whichever account gave it out. False means that there was none."""
    with _changing_links(session) as (save, own):
        seat = WINDOW
        if mage is not None:
            seat = session.reader_of(save).mage(mage).uid
        own.links.pop(seat, None)
        return save.meta.link_tags.pop(seat, None) is not None


@offered
def note_address(session: Session, address: str) -> None:
    """Keeps the address at which the campaign is served, for the links that are asked for later."""
    with _changing_links(session) as (_, own):
        own.address = address


@offered
def last_served(session: Session) -> tuple[str, int]:
    """The host and the port at which the players' links last worked, or else no host and the usual port."""
    records = LinkFile(session.reader().save.meta.id).read()
    address = urlsplit(own_record(session, records).address)
    return address.hostname or "", address.port or PORT


def _seat_to_link(session: Session, save: Save, mage: Ref | None) -> int:
    if mage is None and save.campaign.wizard:
        raise Refused(f"{NO_SEATS} For your own phone, ask for your wizard's link.")
    if mage is None:
        return WINDOW
    seated = session.reader_of(save).mage(mage)
    players = session.reader_of_another(save, for_players=not save.campaign.wizard)
    if seated.retired or seated.uid not in players.visible.mages:
        raise Refused(f"{seated.name} is hidden or retired, so nobody can sit there. Bring them into play first.")
    return seated.uid


@contextmanager
def _changing_links(session: Session) -> Iterator[tuple[Save, FolderLinks]]:
    """The campaign's lock covers the file of links too, and the commit tells a server to look at it again."""
    with session.changing() as save:
        save.give_an_id()
        file = LinkFile(save.meta.id)
        records = file.read()
        own = own_record(session, records)
        own.links = {seat: each for seat, each in own.links.items() if each.tag == save.meta.link_tags.get(seat)}
        yield save, own
        file.write(records)


def clean_base(text: str) -> str:
    base = text.strip().rstrip("/")
    if len(base) > limits.LINK_BASE_LENGTH:
        raise Refused(f"An address for links can have {limits.LINK_BASE_LENGTH} characters. Use a shorter one.")
    found = _BASE.fullmatch(base)
    if not found or int(found["port"] or 0) > 65535:
        raise Refused(f"{quoted(text)} is no address for links. Give one such as https://table.example.org.")
    if not found[1]:
        raise Refused(f"{quoted(text)} does not say how it is reached. Put http:// or https:// in front of it.")
    return base
