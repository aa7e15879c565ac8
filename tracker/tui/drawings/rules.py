"""A ruleset's manual."""

from collections.abc import Sequence

from rich.text import Text

from tracker.actions.rulesets.rulebook_text import Block
from tracker.tui.layout import wrapped

_LABELS = 14
_NARROW_LABELS = 6


def manual(blocks: Sequence[Block], width: int) -> list[Text]:
    lines: list[Text] = []
    indent = ""
    labels = _LABELS if width > 60 else _NARROW_LABELS
    for block in blocks[1:]:
        if block.kind == "heading":
            lines += [Text(), Text(block.text, "title")]
            indent = ""
        elif block.kind == "item":
            indent = " " * (labels + 2)
            if Text(block.label).cell_len <= labels:
                lines += wrapped(block.text, width, lead=Text(f"{block.label:>{labels}}  ", "key"))
            else:
                lines.append(Text(block.label, "key"))
                lines += wrapped(block.text, width, lead=indent)
        elif block.kind == "ruling":
            lines += wrapped(block.text, width, lead=Text(f"{indent}Ruling: ", "muted"), style="italic")
        else:
            lines += wrapped(block.text, width)
            indent = ""
    return lines
