"""A ruleset's manual, in sections that a thumb can open."""

from tracker.actions.rulesets.rulebook_text import Block, manual_as_played
from tracker.pages import phone
from tracker.views import overview
from tracker.views.guarded_reader import GuardedReader
from tracker.views.records import MageView
from tracker.web.play.records import Form, Link, Typed


def manual(reader: GuardedReader, mage: MageView, typed: Typed) -> str:
    """The mage's own, unless another is named. It leads on to the others that are in play."""
    ruleset = typed.one("ruleset") or mage.ruleset
    title, *blocks = manual_as_played(reader, ruleset, names_spells=True)
    sections: list[tuple[str, list[Block]]] = [("", [])]
    for block in blocks:
        if block.kind == "heading":
            sections.append((block.text, []))
        else:
            sections[-1][1].append(block)
    others = {each.ruleset: each.ruleset_name for each in overview.overview(reader).mages if each.ruleset != ruleset}
    links = [Link("rules", name, values=[("ruleset", key)]) for key, name in others.items()]
    return phone.macro("forms", "manual", Form(title.text, links=links), sections)
