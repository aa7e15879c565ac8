"""Finds the tables in a file or in pasted text, whatever its format."""

import re
from pathlib import Path

from msgspec import Struct

from tracker.base import files, limits
from tracker.base.errors import CONTROL, Refused
from tracker.exchange.tables.model import FoundTable
from tracker.exchange.tables.readers import (
    bare_list,
    foreign,
    homebrewery,
    json_file,
    markdown,
    pasted,
    roll20,
    separated,
    web_page,
    workbook,
)
from tracker.exchange.tables.readers.finishing import finished

_SPREADSHEETS = (".csv", ".tsv")
_PAGES = (".md", ".markdown")
_WEB_PAGES = (".html", ".htm", ".xhtml")


class Source(Struct):
    """The tables that were found. `lines` are those that a table's own `lines` count, if the format has any."""

    tables: list[FoundTable]
    lines: list[str]


def from_file(path: Path) -> Source:
    data = files.read_bytes(path, limits.TABLE_FILE_BYTES)
    suffix = path.suffix.lower()
    try:
        if workbook.is_workbook(data):
            return Source(finished(workbook.tables_in(data)), [])
        foreign.refuse_binary(data, suffix)
        source = from_text(files.decode(data), suffix)
    except Refused as refusal:
        raise refusal.within(path) from refusal
    markdown.unlink_other_pages(source.tables, path.stem)
    return source


def from_text(text: str, suffix: str = "") -> Source:
    """The content decides the format; the file's `suffix` only breaks ties."""
    if len(text) > limits.TABLE_FILE_BYTES:
        raise Refused(f"It has more than {limits.TABLE_FILE_BYTES:,} characters. Give the table by itself.")
    text = _tidied(text)
    foreign.refuse_text(text, suffix)
    if json_file.is_json(text, suffix):
        return Source(finished(json_file.tables_in(text)), [])
    if web_page.is_html(text) and (suffix in _WEB_PAGES or not markdown.is_markdown(text.split("\n"))):
        return Source(finished(web_page.tables_in(text)), [])
    lines = _lines(text)
    if roll20.is_export(lines):
        return Source(finished(roll20.tables_in(lines)), lines)
    if suffix not in _SPREADSHEETS and (suffix in _PAGES or markdown.is_markdown(lines) or markdown.has_html(lines)):
        page = homebrewery.without_layout(lines)
        # Separated cells may have nothing of Markdown but a # before their titles.
        has_markup = any("|" in line or "<" in line for line in page)
        tables = [] if has_markup else separated.tables_in(page, is_spreadsheet=False)
        return Source(finished(tables or markdown.tables_in(page)), page)
    tables = separated.tables_in(lines, is_spreadsheet=suffix in _SPREADSHEETS)
    return Source(finished(tables or pasted.tables_in(lines) or bare_list.tables_in(lines)), lines)


def _tidied(text: str) -> str:
    text = re.sub(r"\r\n?", "\n", re.sub("[\u200b\ufeff]", "", text)).removesuffix("\x1a")
    text = re.sub("[\f\v\u2028\u2029\u00a0\u202f]", " ", text)
    # PDFs pad with long runs of blanks, which would only slow every pattern down.
    return re.sub(r"( {20}) +", r"\1", text)


def _lines(text: str) -> list[str]:
    if text.count("\n") > limits.TABLE_FILE_LINES:
        raise Refused(f"It has more than {limits.TABLE_FILE_LINES:,} lines. Copy the table into a file of its own.")
    lines = re.sub(r"([^\S\n]{100})[^\S\n]+", r"\1", text).split("\n")
    for number, line in enumerate(lines, 1):
        control = re.search(CONTROL, line.replace("\t", ""))
        if control:
            raise Refused(f"Line {number} holds the control character U+{ord(control[0]):04X}. Take it out.")
        if len(line) > limits.TABLE_LINE:
            raise Refused(f"Line {number} has over {limits.TABLE_LINE:,} characters. Give each row a line of its own.")
    return lines
