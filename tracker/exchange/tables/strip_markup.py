"""Takes the markup out of a row's text: HTML, Markdown, wiki links, and the tags of Foundry, Roll20 and 5etools."""

import re
import unicodedata
from collections import defaultdict

from markdown_it import MarkdownIt

from tracker.base import limits
from tracker.base.text import clean_text
from tracker.exchange.tables import links, written_dice

_MARKDOWN = MarkdownIt("commonmark").enable("strikethrough")
_INLINE_TAGS = (
    "a|abbr|b|big|button|cite|code|del|em|font|i|img|ins|kbd|label|mark|nobr|q|s|small|span|strike|strong|sub|sup|tt|u"
    "|wbr"
)
BLOCK_TAGS = (
    "article|aside|blockquote|br|caption|center|dd|details|div|dl|dt|figcaption|figure|footer|h[1-6]|header|hr|li|ol|p"
    "|pre|section|summary|table|tbody|td|tfoot|th|thead|tr|ul"
)
_FIVETOOLS_TAG = re.compile(r"\{@(\w+) ?([^{}]*)\}")
# Which of a 5etools tag's parts is shown, where it is not the third.
_SHOWN_PART = {"deity": 3, "card": 3, "quickref": 4, "classFeature": 5, "subclassFeature": 7} | dict.fromkeys(
    ("5etools", "adventure", "area", "book", "color", "filter", "footnote", "help", "highlight", "link"), 0
)
# The name of an option whose value is shown, or the whole of any other.
_OPTION = re.compile(r"\b(?:formula|type|ability|skill|dc|distance)[=:]|\b[a-z]+[=:][^\s|]+|\b(?:average|extended)\b")
_ABILITIES = ("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma")
_ROLL = re.compile(r"(?:/\w+\s+)?(?:formula=)?(?:\(?\d*d[\d(%]|[\d(][\d\s+*x()-]*d\d)", re.IGNORECASE)


def strip_markup(text: str, what: str) -> str:
    text = clean_text(re.sub("[\u00ad\u200b\u2060\ufeff]", "", text), what, longest=limits.TABLE_LINE)
    text = re.sub(r"(?is)<(script|style)\b.*?</\1>", " ", text.replace("&amp;Reference[", "&Reference["))
    # 5etools' tags nest, and the pattern finds only the innermost.
    for _ in range(min(text.count("{@"), limits.NESTING)):
        text = _FIVETOOLS_TAG.sub(_fivetools_text, text)
    text = links.FOUNDRY_LINK.sub(_foundry_text, text)
    text = links.OBSIDIAN_ROLL.sub(lambda roll: roll["block"], text)
    text = links.ROLL20_ROLL.sub(lambda roll: roll["table"], text)
    text = re.sub(r"\[\[(.{1,200}?)\]\](?!\])(?:\{([^{}]*)\})?", _bracketed, text)
    text = re.sub(r"`dice(?:[+-]|-mod)?:\s*([^`|]*)[^`]*`", lambda roll: _inline_roll(roll[1], roll), text)
    # Between numbers a star multiplies, and Markdown would read it as emphasis.
    text = re.sub(r"(?<=[\d)!]) ?\\?\* ?(?=[\d(])", " x ", text)
    text = re.sub("[\ufb00-\ufb06]", lambda ligature: unicodedata.normalize("NFKC", ligature[0]), text)
    if re.search(r"[<&*_`~\[\\]", text):
        text = _without_markdown(text)
    return clean_text(text.replace("\u00ad", ""), what)


def _without_markdown(text: str) -> str:
    pieces = []
    for token in _MARKDOWN.parseInline(text)[0].children or ():
        if token.type != "html_inline":
            pieces.append(token.content)
        elif re.match(rf"</?({BLOCK_TAGS})\b", token.content, re.IGNORECASE):
            pieces.append(" ")
        elif not re.match(rf"<!--|</?({_INLINE_TAGS})\b", token.content, re.IGNORECASE):
            pieces.append(token.content)
    return "".join(pieces)


def _foundry_text(link: re.Match[str]) -> str:
    kind, target, label = link.groups()
    if kind in ("Damage", "Check", "Template"):
        return label or _enriched(kind.lower(), target, link)
    return label or target.split(" apply=")[0].rpartition(".")[2]


def _bracketed(match: re.Match[str]) -> str:
    """The plain text of double brackets: the dice of `[[/r 1d6 # fire]]{a label}`, the words of `[[Page|words]]`."""
    inner, label = match[1].strip(), match[2]
    if _ROLL.match(inner):
        return _labelled(_inline_roll(" ".join(_OPTION.sub("", inner).split()), match), label)
    command = re.match(r"/(\w+) (.*)", inner)
    if command:
        return label or _enriched(command[1], command[2], match)
    return label or inner.removeprefix("/").rpartition("|")[2].split("#^")[0].replace("#", " ").strip()


def _enriched(kind: str, arguments: str, place: re.Match[str]) -> str:
    """What Foundry shows for the likes of `[[/save con 15 format=long]]` and `@Damage[2d6[fire]]`."""
    words = re.sub(r"[|\[\],]", " ", _OPTION.sub("", arguments)).split()
    abilities = {name[:3].lower(): name for name in _ABILITIES}
    words = [abilities.get(word, word) for word in words]
    if kind not in ("save", "check", "skill"):
        return " ".join(words)
    words = [f"DC {word}" for word in words if word.isdecimal()] + [word for word in words if not word.isdecimal()]
    if not re.match(r" (?:sav|check)", place.string[place.end() :]):
        words.append("save" if kind == "save" else "check")
    return " ".join(words)


def _inline_roll(formula: str, place: re.Match[str]) -> str:
    dice = written_dice.inline_formula(formula)
    if dice.endswith("!") and not re.match(written_dice.AFTER_ACES, place.string[place.end() :]):
        return f"({dice})"  # or it would read as an exclamation
    return dice


def _labelled(dice: str, label: str | None) -> str:
    if not label:
        return dice
    if re.search(r"[dD]\d", label) and "!" not in dice:
        return label
    return f"{label} ({dice.strip('()')})"


def _fivetools_text(tag: re.Match[str]) -> str:
    kind = tag[1]
    parts = defaultdict(str, enumerate(tag[2].split("|")))
    first, label = parts[0], parts[1]
    if kind in ("dice", "damage", "autodice"):
        return _labelled(re.sub(r"#\$prompt_number[^$]*\$#", written_dice.MODIFIER, first), label)
    if kind == "dc":
        return f"DC {label or first}"
    if kind in ("hit", "d20"):
        return label or re.sub(r"^\d+$", r"+\g<0>", first)
    if kind == "chance":
        return label or f"{first} percent"
    return parts[_SHOWN_PART.get(kind, 2)] or first
