"""A page of the diary, with its emphasis, lists and quotes."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from rich.text import Text

from tracker.base.text import opening
from tracker.tui.layout import marked, wrapped

if TYPE_CHECKING:
    from tracker.base.prose import Paragraph, Token

_SPARE = 600  # characters past what is shown, in which its emphasis may end
_STYLES = {"em": "italic", "strong": "bold"}
_LEADS = str.maketrans({">": "│", "-": "•", "*": "•", "+": "•"})
_paragraphs: "Callable[[str], Sequence[Paragraph]] | None" = None


def load_markdown() -> None:
    """The first frame does without the parser. Until this is called, a page is drawn as it was typed."""
    global _paragraphs
    from tracker.base import prose

    _paragraphs = prose.paragraphs


def page(text: str, width: int, secret: bool = False) -> list[Text]:
    if _paragraphs is None:
        return wrapped(marked(text, secret), width)
    lines: list[Text] = []
    paragraphs = _paragraphs(text)
    for paragraph in paragraphs:
        lead = Text(paragraph.lead.translate(_LEADS), "title")
        words = marked(_styled(paragraph.tokens), secret and paragraph is paragraphs[-1])
        for line in wrapped(words, width - lead.cell_len):
            lines.append(Text.assemble(lead, line))
            lead = Text(paragraph.hang.translate(_LEADS), "title")
    return lines


def excerpt(text: str, width: int, height: int, secret: bool = False) -> list[Text]:
    """As `page`, in at most `height` lines. It costs no more for a long page than for a short one."""
    start = text[: 2 * width * height + _SPARE]
    lines = page(start, width, secret)
    if start == text and len(lines) <= height:
        return lines
    lines = lines[:height]
    while len(lines) > 1 and not lines[-1].plain.strip("│ "):
        lines.pop()
    end = marked(Text(" …", "muted"), secret)
    lines[-1].rstrip()
    lines[-1] = wrapped(lines[-1], width - end.cell_len)[0]
    lines[-1].rstrip()
    lines[-1].append(end)
    return lines


def glimpse(text: str) -> str:
    """The opening of a page on one line, without the marks of its emphasis."""
    lines = page(text[:_SPARE], 2 * _SPARE)
    return opening(" ".join(word for line in lines for word in line.plain.split()))


def _styled(tokens: Sequence["Token"]) -> Text:
    words = Text()
    starts = []
    for token in tokens:
        if token.type == "hr":
            words.append("⋆  ⋆  ⋆", "muted")
        elif token.tag == "br":
            words.append("\n")
        elif token.nesting > 0:
            starts.append(len(words))
        elif token.nesting < 0:
            words.stylize(_STYLES[token.tag], starts.pop())
        else:
            words.append(token.content)
    return words
