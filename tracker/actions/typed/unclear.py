"""Refusals of typed input that may as well mean something else. Each says how to write what was meant.

An action calls these in `resolved`, which a recorded step does not go through again, so old steps keep their meaning.
"""

import re
from collections.abc import Mapping

from tracker.actions.typed.stats import MAXIMUM
from tracker.base.errors import Refused, quoted
from tracker.base.text import find_id, fold, id_form
from tracker.dice.two_readings import refuse_two_readings
from tracker.engine.state import Mage
from tracker.views.reader import CampaignReader

_THE_CASTER = ("self", "me", "myself", "herself", "himself", "themself", "caster")
_HOURS_IN_A_DAY = 24


def refuse_unclear_stats(reader: CampaignReader, mage: Mage, typed: Mapping[str, str]) -> None:
    """`gold=+5` may be meant to add, and `hp-=50%` to halve. A stat that can be negative takes a sign as its own."""
    if reader.is_closed(mage):
        return
    rules = reader.scope(mage).sheet.rules
    for word, text in typed.items():
        name = word.rstrip("+-")
        key = find_id(name, rules) or find_id(name.removesuffix(MAXIMUM), rules)
        if key is None or rules[key].text or rules[key].choices:
            continue
        if rules[key].pool:
            refuse_a_percentage(key, text)
        is_signed = not (rules[key].pool or key in mage.counters or str(rules[key].min).isdecimal())
        plus = re.fullmatch(r"\s*\+(\d+)\s*", text)
        if plus and not is_signed and not word.endswith(("+", "-")):
            advice = f"Write {name}+={plus[1]} to add, or {name}={plus[1]} to set."
            raise Refused(f"{name}=+{plus[1]} could add to the stat, or set it. {advice}")


def refuse_a_percentage(key: str, typed: str) -> None:
    """For a number of points, where a % may be meant as a share."""
    if typed.strip().endswith("%"):
        raise Refused(f"{key} takes points, so {quoted(typed)} would not be a share of it. Give the number of points.")


def refuse_unclear_changes(typed: Mapping[str, str]) -> None:
    """The changes that an invented effect makes to stats."""
    seen = set()
    for word, text in typed.items():
        key = word.rstrip("+-")
        if id_form(key) in seen:
            raise Refused(f"{quoted(key)} is given twice. Give it once.")
        seen.add(id_form(key))
        if text.strip().endswith("%"):
            raise Refused(f"{quoted(text)} could be points or a share. Write the points with no %, or {key}=half.")


def refuse_unclear_targets(reader: CampaignReader, caster: Mage, typed: str) -> None:
    """Refuses what would be taken for a stranger's name, though it plainly speaks of mages on the roster."""
    if reader.find_mage(typed):
        return
    names = [name.strip() for name in typed.split(",")]
    for mage in reader.mages():
        parts = [fold(part) for part in mage.name.split(",")]
        if len(parts) > 1 and f",{','.join(parts)}," in f",{','.join(map(fold, names))},":
            raise Refused(f"{quoted(mage.name)} has a comma, so it cannot stand in a list. Rename that mage first.")
    for name in names:
        if reader.find_mage(name):
            continue
        if fold(name) in _THE_CASTER:
            raise Refused(f"{quoted(name)} is nobody on the roster. For the caster, write {caster.name}.")
        if meant := _mages_run_together(reader, name):
            raise Refused(f"{quoted(name)} would be one stranger. For several targets, write {quoted(meant)}.")


def _mages_run_together(reader: CampaignReader, text: str) -> str:
    """The list with commas, if the text joins a mage's name to another by "and", or is mages' names with spaces."""
    joined = [part for part in re.split(r"(?i)\s*[;&+]\s*|(?:^|\s+)and\s+", text) if part]
    if any(map(reader.find_mage, joined)):
        return ", ".join(joined)
    words = text.split()
    return ", ".join(words) if all(map(reader.find_mage, words)) else ""


def refuse_a_bare_day(reader: CampaignReader, moment: str) -> None:
    """In a moment to come, a small number alone may be a day of the campaign, an hour, or a day of the month."""
    found = re.fullmatch(r"(?:on |(to|until|till?) )?(\d\d?)", fold(moment))
    if not found:
        return
    number, calendar = int(found[2]), reader.visible.calendar
    others = []
    if found[1] and 0 < number < _HOURS_IN_A_DAY:
        others.append(f'"{number}:00" for the hour')
    if calendar and any(0 < number <= days for _, days in calendar.months):
        others.append(f'"{number} MONTH" for a date')
    if others:
        advice = f'Write "day {number}" for that day of the campaign, or {", or ".join(others)}.'
        raise Refused(f"{quoted(moment)} has more than one meaning here. {advice}")


def refuse_an_unclear_wait(reader: CampaignReader, typed: str) -> None:
    """For a length, or the moment at which it ends."""
    text = fold(typed)
    if not text.isdecimal():  # which is so many days
        refuse_a_bare_day(reader, text)
    refuse_minutes_for_months(text)
    refuse_two_readings(text.rpartition(" ")[0])


def refuse_minutes_for_months(typed: str) -> None:
    """An `m` is minutes, but next to years, or before weeks or days, it may be meant for months."""
    after_years, before_days = r"\d ?(?:y|yrs?|years?)[ ,]*\d+ ?m(?![a-z])", r"\d ?m[ ,]*\d+ ?[wd]"
    if re.search(f"{after_years}|{before_days}", fold(typed)):
        raise Refused(f"The m in {quoted(typed)} could be months or minutes. Write mo, or min.")


def refuse_a_calendar_without_commas(months: str, weekdays: str) -> None:
    for month in re.split("[,;]", months):
        if len(re.findall(r": ?\d", month)) > 1:
            raise Refused(f'{quoted(month.strip())} would be one month. Put commas between them: "Frost:30, Thaw:31".')
    if len(weekdays.split()) > 1 and not re.search("[,;]", weekdays):
        listed = ", ".join(weekdays.split())
        raise Refused(f"{quoted(weekdays)} would be a week of one day. Put commas between them: {quoted(listed)}.")
