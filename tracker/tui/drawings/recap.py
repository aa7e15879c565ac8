"""The recap, fitted to the room that it has."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from rich.text import Text

from tracker.tui.drawings import campaign, mages, pages
from tracker.tui.layout import MARKS, flowed, marked, side_by_side, spread, wrapped
from tracker.views.records import DueView, NoteView, WorldView
from tracker.views.records.recap import EveningView, Recap
from tracker.views.records.standing import Standing
from tracker.views.records.story import Happening

_LABELS = 11
_TWO_COLUMNS = 110  # the least width for them
_GUTTER = 4
_MOST_DUE = 12
_TONES = {"miscast": "harm", "mark": "harm", "hurt": "harm", "affliction": "harm", "relief": "help"}


class _Section(NamedTuple):
    """`draw` takes a width and the most lines to use. It gets `appetite` lines in each turn of sharing them out."""

    label: str
    draw: Callable[[int, int], list[Text]]
    appetite: int


def recap(view: Recap, width: int, height: int, under_a_roster: bool = False) -> list[Text]:
    top = []
    if view.last_played:
        top += wrapped(view.last_played.sentence, width, style="key")
    for sentence in view.left_open:
        top += wrapped(sentence, width, Text("! ", "key"))
    if top and height >= 20:
        top.append(Text())
    room = height - len(top)
    listed = view.mages
    if under_a_roster:
        listed = _beyond_the_roster(listed, width, room)
    evening, diary, state = _last_time(view), _diary(view), _state(view, listed)
    if width >= _TWO_COLUMNS and state and evening + diary:
        half = width // 2
        left, right = _column(evening + diary, half, room, 0), _column(state, half - _GUTTER, room, 0)
        return top + side_by_side(left, right, half + _GUTTER)
    margin = _LABELS if width > 60 else 0
    lines = top + _column(evening + state + diary, width, room, margin)
    return lines or [Text("Nothing has happened yet.", "muted")]


def _beyond_the_roster(listed: Sequence[Standing], width: int, room: int) -> tuple[Standing, ...]:
    """A roster says in brief how everyone stands. The troubled are told again only if there is room to say more."""
    troubled = tuple(mage for mage in listed if mage.is_troubled)
    share = room // 3
    if width >= _TWO_COLUMNS:
        width, share = width // 2, room * 2 // 3
    if len(_in_full(troubled, width - _LABELS)) > share:
        return ()
    return troubled


def _last_time(view: Recap) -> list[_Section]:
    if view.evening is None:
        return []
    return [_Section("Last time", partial(_evening, view.evening), 3)]


def _diary(view: Recap) -> list[_Section]:
    page = view.campaign.last_diary_page
    if page is None:
        return []
    return [_Section("Diary", partial(_page, page), 1)]


def _state(view: Recap, listed: Sequence[Standing]) -> list[_Section]:
    now = view.campaign
    sections = []
    if listed:
        sections.append(_Section("Now", partial(_standing, listed), 3))
    if now.world:
        sections.append(_Section("World", partial(_world, now.world), 1))
    if now.worth_watching:
        sections.append(_Section("Due", partial(_due, now.worth_watching), 1))
    return sections


def _column(sections: Sequence[_Section], width: int, height: int, margin: int) -> list[Text]:
    """The labels stand in the `margin`, or with none on lines of their own."""
    has_gaps = height >= 4 * len(sections) + 1
    room = height
    if has_gaps:
        room -= len(sections) - 1
    if not margin:
        room -= len(sections)
    lines: list[Text] = []
    for section, body in zip(sections, _bodies(sections, width - margin, room), strict=True):
        if lines and has_gaps:
            lines.append(Text())
        label = Text(section.label, "title")
        if margin:
            lines += side_by_side([label], body, margin)
        else:
            lines += [label, *body]
    return lines


def _bodies(sections: Sequence[_Section], width: int, room: int) -> list[list[Text]]:
    """Each gets a line, and the rest go in turn to those that want more. What one does not use goes to the next."""
    wanted = [len(section.draw(width, max(1, room))) for section in sections]
    shares = [1] * len(sections)
    turns = [place for place, section in enumerate(sections) for _ in range(section.appetite)]
    for place in turns * room:
        if shares[place] < wanted[place] and sum(shares) < room:
            shares[place] += 1
    bodies = []
    unused = 0
    for section, share in zip(sections, shares, strict=True):
        bodies.append(section.draw(width, share + unused))
        unused += share - len(bodies[-1])
    return bodies


def _cut(lines: list[Text], width: int, height: int) -> list[Text]:
    if len(lines) <= height:
        return lines
    return [*lines[: height - 1], spread(lines[height - 1], Text(" and more", "muted"), width)]


def _evening(view: EveningView, width: int, height: int) -> list[Text]:
    """Of what will not all fit, the happenings that matter most are told, each of them whole."""
    heading = Text(view.dates, "muted")
    if view.title:
        heading = Text.assemble((view.title, "bold"), "  ", heading)
    lines = [heading]
    if height > 6:
        lines = wrapped(heading, width)[:3]
    blocks = [_happening(each, width) for each in view.happenings] or [[Text(view.QUIET, "muted")]]
    by_weight = sorted(range(len(view.happenings)), key=lambda place: (view.happenings[place].weight, place))
    room = height - len(lines)
    told: list[int] = []
    for place in reversed(by_weight):
        if told and len(blocks[place]) > room:
            continue
        told.append(place)
        room -= len(blocks[place])
    for place in sorted(told) or [0]:
        lines += blocks[place]
    return _cut(lines, width, height)


def _happening(view: Happening, width: int) -> list[Text]:
    tone = _TONES.get(view.kind, "plain")
    words = Text(" ").join(marked(phrase.sentence, phrase.secret) for phrase in view.in_short)
    return wrapped(words, width, Text(MARKS[tone], tone))


def _standing(listed: Sequence[Standing], width: int, height: int) -> list[Text]:
    """Each effect has a line with its ending if there is room for that, and is otherwise a chip."""
    in_full = _in_full(listed, width)
    if len(in_full) <= height:
        return in_full
    lines = []
    for mage in listed:
        name, *stats = _chips(mage)
        effects = [mages.effect_chip(effect, is_wide=False) for effect in mage.distinct_effects]
        lines += _hanging([name, *effects, *stats], width)
    return _cut(lines, width, height)


def _in_full(listed: Sequence[Standing], width: int) -> list[Text]:
    lines = []
    for mage in listed:
        lines += _hanging(_chips(mage), width)
        for effect in mage.distinct_effects:
            name = mages.effect_chip(effect, is_wide=True, with_time=False)
            lines += wrapped(Text.assemble(name, (f"  {effect.ending}".rstrip(), "muted")), width, "  ")
    return lines


def _chips(mage: Standing) -> list[Text]:
    stats = [stat for stat in mage.stats if not stat.awaits_a_rest]
    chips = [marked(Text(mage.name, "bold"), mage.hidden), *map(mages.stat_chip, stats)]
    return chips + [Text(f"✗ {spell} forgotten", "harm") for spell in mage.forgotten]


def _hanging(chips: Sequence[Text], width: int) -> list[Text]:
    first, *rest = flowed(chips, width - 2)
    return [first, *(Text.assemble("  ", line) for line in rest)]


def _world(entries: Sequence[WorldView], width: int, height: int) -> list[Text]:
    chips = [marked(f"● {entry.name}", entry.secret) for entry in entries]
    return _cut(flowed(chips, width), width, height)


def _due(upcoming: Sequence[DueView], width: int, height: int) -> list[Text]:
    return campaign.events(upcoming[: min(height, _MOST_DUE)], width)


def _page(page: NoteView, width: int, height: int) -> list[Text]:
    if height < 5 or page.when is None:
        return pages.excerpt(page.text, width, height, page.secret)
    return [Text(page.when.date, "muted"), *pages.excerpt(page.text, width, height - 1, page.secret)]
