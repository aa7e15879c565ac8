"""The Markdown of a diary's page: emphasis, lists, quotes and a rule between scenes. All else in a page is text."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token as Token

_DEEPEST = 20  # the parser drops whatever is nested this deep
_OPTIONS = {"breaks": True, "maxNesting": _DEEPEST}
_PARSER = MarkdownIt("zero", _OPTIONS).enable(["emphasis", "list", "blockquote", "hr", "newline", "escape"])
_FLAT_PARSER = MarkdownIt("zero", _OPTIONS).enable("newline")
_TIMES = re.compile(r"(?<=[\d)])\*(?=d?\d)")


def _times_sign(state: StateInline, silent: bool) -> bool:
    """The stars of "2d6*10 or 1d4*100" are no emphasis, which would run the numbers together."""
    if not _TIMES.match(state.src, state.pos):
        return False
    if not silent:
        state.pending += "*"
    state.pos += 1
    return True


_PARSER.inline.ruler.before("emphasis", "times_sign", _times_sign)


class Paragraph(NamedTuple):
    """`lead` goes before its first line and `hang` before each later one: the marks of the quotes and lists around it.

    `tokens` are its text, line breaks and emphasis, or one rule. The gap between two paragraphs is one with none.
    """

    lead: str
    hang: str
    tokens: Sequence[Token] = ()


def _parsed(text: str) -> list[Token]:
    tokens = _PARSER.parse(text)
    if any(token.level >= _DEEPEST - 1 for token in tokens):
        return _FLAT_PARSER.parse(text)
    return tokens


def paragraphs(text: str) -> list[Paragraph]:
    found: list[Paragraph] = []
    leads: list[str] = []  # one for each open quote and item of a list
    lines = text.split("\n")
    is_after_a_block = False

    def add(tokens: Sequence[Token] = ()) -> None:
        lead = "".join(leads)
        leads[:] = [re.sub("[^>]", " ", each) for each in leads]  # an item has its mark only once
        found.append(Paragraph(lead, "".join(leads), tokens))

    for token in _parsed(text):
        if is_after_a_block and token.map and not lines[token.map[0] - 1].strip("> "):
            add()
        if token.map:
            is_after_a_block = False
        if token.type == "blockquote_open":
            leads.append("> ")
        elif token.type == "list_item_open":
            leads.append(f"{token.info}{token.markup} ")
        elif token.type in ("blockquote_close", "list_item_close"):
            if not is_after_a_block:
                add()
            leads.pop()
            is_after_a_block = True
        elif token.type in ("inline", "hr"):
            add(token.children or [token])
            is_after_a_block = True
    return found


def as_html(text: str) -> str:
    return str(_PARSER.renderer.render(_parsed(text), _PARSER.options, {}))


def as_a_line(text: str) -> str:
    """Only its words, without the marks of emphasis, quotes and lists."""
    lines = ("".join(token.content if token.tag != "br" else " " for token in each.tokens) for each in paragraphs(text))
    return " ".join(" ".join(lines).split())


def as_quote(text: str) -> str:
    """The page as a quotation in Markdown. Between blank lines, it cannot change what is around it."""
    lines = []
    for paragraph in paragraphs(text):
        words = "".join(map(_in_markdown, paragraph.tokens))
        lines.append(f"> {paragraph.lead}{words}".rstrip().replace("\n", f"  \n> {paragraph.hang}"))
    return "\n".join(lines)


def _in_markdown(token: Token) -> str:
    match token.type:
        case "text":
            return escaped(token.content)
        case "softbreak" | "hardbreak":
            return "\n"
        case "hr":
            return "___"  # hyphens would make a heading of the line above
    return token.markup


def escaped(text: str) -> str:
    """Text that Markdown, and the wikis that extend it, will show as it is."""
    text = re.sub(r"[\\`*_\[\]<>|~&#$^{}]|(?<==)=|(?<=%)%", r"\\\g<0>", text)
    return re.sub(r"^(\d+(?=[.)])|(?=[-+=]))", r"\1\\", text)
