"""Blanks what would cut a table apart: the layout of a Homebrewery or GM Binder page, and lines drawn between rows."""

import re

_HIDDEN = re.compile(r"(?ms)<style\b.*?(?:</style>|\Z)|<!--.*?(?:-->|\Z)|^```(?:metadata|css)$.*?(?:\n```|\Z)")
_LAYOUT_LINE = re.compile(
    r"\\(?:page|column)\w*(?: ?\{.*\})?|\{\{[^\s{}]*|\}\}|:+|\{[\w-]+[:=][^{}]*\}|\{\{(?:pageNumber|footnote).*"
    r"|<div[^<>]*(?:pageNumber|footnote).*|(?:</?(?:div|br|img|details)\b[^<>]*>\s*)+|\+[-=+:]+\+"
)
# The line that stays in sight of a folded block, which names it.
_SUMMARY = re.compile(r"(?:<details[^<>\n]*> *)?<summary>(?:<\w+>)*([^<>\n]*?)[.:]?(?:</\w+>)*</summary>")
_SPAN = re.compile(r"\{\{[^\s{}]+ ([^{}]*)\}\}")


def has_layout(lines: list[str]) -> bool:
    return any(re.fullmatch(r"\\(?:page|column)\w*|\+-[-+]+\+", line.strip()) for line in lines)


def without_layout(lines: list[str]) -> list[str]:
    """The same number of lines, with styles, comments, page breaks and the marks of blocks taken out."""
    shown = _SUMMARY.sub(r"\1:", _HIDDEN.sub(_blanked, "\n".join(lines))).split("\n")
    return ["" if _LAYOUT_LINE.fullmatch(line.strip()) else _SPAN.sub(r"\1", line) for line in shown]


def _blanked(hidden: re.Match[str]) -> str:
    is_closed = hidden[0].endswith(("</style>", "-->", "\n```"))
    return "\n" * hidden[0].count("\n") if is_closed else hidden[0]
