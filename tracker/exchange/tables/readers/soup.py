"""Parses HTML."""

import warnings
from itertools import count
from typing import Any

from bs4 import BeautifulSoup, ParserRejectedMarkup, Tag

from tracker.base import progress
from tracker.base.errors import Refused

_DEEPEST = 200
# For each tag, the open tags that it ends, and those beyond which it ends none.
_ENDS = {
    "td": ({"td", "th"}, {"tr", "table"}),
    "th": ({"td", "th"}, {"tr", "table"}),
    "tr": ({"tr"}, {"table"}),
    "li": ({"li"}, {"ol", "ul", "table"}),
    "p": ({"p"}, {"li", "td", "th", "section", "div"}),
}


class _Soup(BeautifulSoup):
    """Ends a cell, a row, an item or a paragraph where the next begins, as a browser does.

    Python's own parser would nest them, which takes time by the square of their number.
    """

    def __init__(self, text: str, task: progress.Task) -> None:
        self._task, self._tags_read = task, count()
        super().__init__(text, "html.parser")

    def handle_starttag(self, name: str, *arguments: Any, **options: Any) -> Tag | None:
        self._task.reach(next(self._tags_read))
        if len(self.tagStack) > _DEEPEST:
            raise Refused(f"Its HTML is nested more than {_DEEPEST} deep. Copy the table into a spreadsheet.")
        if name in _ENDS:
            ended, bounds = _ENDS[name]
            nearest = next((tag.name for tag in reversed(self.tagStack) if tag.name in ended or tag.name in bounds), "")
            if nearest in ended:
                self.handle_endtag(nearest)
        return super().handle_starttag(name, *arguments, **options)


def parsed(text: str) -> BeautifulSoup:
    opening_tags = text.count("<") - text.count("</")
    # It warns of text that looks like an address or like XML.
    with warnings.catch_warnings(action="ignore"), progress.Task("Reading the page", opening_tags) as task:
        try:
            return _Soup(text, task)
        except (ParserRejectedMarkup, ValueError) as error:
            raise Refused("Its HTML is too broken to read. Copy the table into a spreadsheet.") from error


def is_secret(tag: Tag) -> bool:
    classes = tag.get_attribute_list("class")
    return "secret" in classes and "revealed" not in classes
