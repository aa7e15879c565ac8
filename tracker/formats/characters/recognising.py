"""Telling which tool wrote a file."""

import msgspec
from msgspec.structs import replace

from tracker.base import limits
from tracker.base.errors import Refused, quoted
from tracker.base.text import opening
from tracker.formats.characters import beyond, foundry, foundry_dnd5e, foundry_savage
from tracker.formats.characters.character import Character
from tracker.formats.characters.node import Node

_WHAT_IS_READ = "Miscast reads its own sheets, Foundry VTT's actors for dnd5e and Savage Worlds, and D&D Beyond's JSON."
_BY_KEY = {
    "attribs": "a Roll20 character",
    "build": "a Pathbuilder character",
    "creatureProperties": "a DiceCloud character",
    "savagedUsShareURL": "a Savaged.us character",
    "calendars": "a calendar of Simple Calendar's",
}
_BY_OPENING = {
    "%PDF": "a PDF",
    "PK\x03\x04": "a ZIP archive",
    "<!doctype html": "a web page",
    "<html": "a web page",
    "<root": "a Fantasy Grounds file",
    "Hero Lab": "a Hero Lab file",
    "Aurora": "an Aurora Builder file",
    "<?xml": "an XML file",
}


def character_in(text: str) -> Character | None:
    """None if the text may be a sheet of Miscast's own."""
    text = text.lstrip("\ufeff \t\n")
    if not text:
        raise Refused("It is empty. Export it again.")
    if text.startswith(("%", "PK", "<")):
        _refuse_by_opening(text[:500].lower())
    if not text.removeprefix("[").lstrip().startswith(("{", "/", "`")):
        return None
    try:
        document = Node(msgspec.json.decode(text))
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refused(f"It is damaged, and cannot be read as JSON ({error}). Export it again.") from None
    character = _read(_the_character(document))
    if len(character.spells) > limits.SPELLS_PER_MAGE:
        raise Refused(f"It has {len(character.spells):,} spells; the limit is {limits.SPELLS_PER_MAGE:,}.")
    character.spells = [replace(spell, name=opening(spell.name, limits.NAME_LENGTH - 1)) for spell in character.spells]
    return character


def _refuse_by_opening(start: str) -> None:
    for mark, what in _BY_OPENING.items():
        if mark.lower() in start:
            raise Refused(f"It is {what}. {_WHAT_IS_READ}")


def _the_character(document: Node) -> Node:
    """It may be the whole file, or be under one of its keys."""
    if _is_a_character(document):
        return document
    found = [node for node in document.each() if _is_a_character(node)]
    if len(found) == 1:
        return Node(found[0].value, found[0].place.removeprefix("."))
    if found:
        raise Refused(f"It holds {len(found):,} characters. Export each to a file of its own.")
    for node in (document, *document.each()):
        for key, what in _BY_KEY.items():
            if node.has(key):
                raise Refused(f"It is {what}. {_WHAT_IS_READ}")
    if document.has("success") and not document["success"]:
        raise Refused("It is D&D Beyond's refusal to give a character. Make the character public, and save it again.")
    if document.has("journal") and document.has("export"):
        raise Refused("It is a whole campaign. Import it as a campaign.")
    raise Refused(f"It is JSON with no character that Miscast knows. {_WHAT_IS_READ}")


def _is_a_character(node: Node) -> bool:
    return beyond.is_character(node) or foundry.is_document(node)


def _read(node: Node) -> Character:
    is_beyond = beyond.is_character(node)
    try:
        if is_beyond:
            return beyond.read(node)
        game, kind = foundry.game_of(node), node["type"].text
        if game == "dnd5e" and kind in foundry.PEOPLE:
            return foundry_dnd5e.read(node)
        if game == "swade" and kind in foundry.PEOPLE:
            return foundry_savage.read(node)
    except Refused as refusal:
        raise Refused(f"It is damaged: {refusal} Export it again.") from None
    if game and game not in ("dnd5e", "swade"):
        raise Refused(f"It is from Foundry VTT's game system {quoted(game)}. {_WHAT_IS_READ}")
    if kind not in foundry.PEOPLE:
        raise Refused(f"It is a Foundry VTT {quoted(kind)}, and no character. Export the character's actor.")
    raise Refused(f"It is a Foundry VTT actor of another game system. {_WHAT_IS_READ}")
