"""Refusals of typed input that may as well mean something else. Each says how to write what was meant.

Each that takes `known`, the action's parameters by name, is for a `Parameter` to carry as its `check`.
"""

import re

from tracker.actions.parameters import Known, Pairs
from tracker.actions.targets import spell_to_cast
from tracker.actions.typed.stats import MAXIMUM
from tracker.base.errors import Refused, quoted
from tracker.base.text import find_id, fold, id_form
from tracker.dice.syntax import parse
from tracker.dice.two_readings import refuse_a_range, refuse_two_readings
from tracker.engine.state import Mage
from tracker.engine.stats import fields
from tracker.rules.vocabulary import AMOUNT, HEAL, HURT
from tracker.views.reader import CampaignReader

_THE_CASTER = ("self", "me", "myself", "herself", "himself", "themself", "caster")
_HOURS_IN_A_DAY = 24


def check_stats(reader: CampaignReader, known: Known, typed: Pairs) -> None:
    """`gold=+5` may be meant to add, and `hp-=50%` to halve. A stat that can be negative takes a sign as its own."""
    mage = reader.mage(known["mage"])
    if reader.is_closed(mage):
        return
    rules = reader.scope(mage).sheet.rules
    for word, text in typed.items():
        name = word.rstrip("+-")
        key = find_id(name, rules) or find_id(name.removesuffix(MAXIMUM), rules)
        if key is None or rules[key].text or rules[key].choices:
            continue
        if rules[key].pool:
            _refuse_a_percentage(key, text)
        is_signed = not (rules[key].pool or key in mage.counters or str(rules[key].min).isdecimal())
        plus = re.fullmatch(r"\s*\+(\d+)\s*", text)
        if plus and not is_signed and not word.endswith(("+", "-")):
            advice = f"Write {name}+={plus[1]} to add, or {name}={plus[1]} to set."
            raise Refused(f"{name}=+{plus[1]} could add to the stat, or set it. {advice}")


def check_action_fields(reader: CampaignReader, known: Known, typed: Pairs) -> None:
    is_for_health = find_id(known.get("action", HURT), [HURT, HEAL])
    for word, text in typed.items():
        if fold(word) != AMOUNT:
            continue
        _refuse_a_percentage(AMOUNT, text)
        if re.search(r"d\d", fold(text)):
            parse(text)  # dice that cannot be read are refused as dice, and not for being no number
        elif is_for_health and re.fullmatch(r"\d+ +[^\W\d].*", text.strip()):
            advice = "To change another stat, edit it."
            raise Refused(f"The amount is only a number or dice, so {quoted(text)} will not do. {advice}")


def _refuse_a_percentage(key: str, typed: str) -> None:
    """For a number of points, where a % may be meant as a share."""
    if typed.strip().endswith("%"):
        raise Refused(f"{key} takes points, so {quoted(typed)} would not be a share of it. Give the number of points.")


def check_changes(reader: CampaignReader, known: Known, typed: Pairs) -> None:
    """The changes that an invented effect makes to stats."""
    seen = set()
    for word, text in typed.items():
        key = word.rstrip("+-")
        if id_form(key) in seen:
            raise Refused(f"{quoted(key)} is given twice. Give it once.")
        seen.add(id_form(key))
        if text.strip().endswith("%"):
            raise Refused(f"{quoted(text)} could be points or a share. Write the points with no %, or {key}=half.")


def check_amount(reader: CampaignReader, known: Known, typed: str) -> None:
    refuse_two_readings(typed)
    refuse_a_range(typed)


def check_gives(reader: CampaignReader, known: Known, typed: tuple[str, ...]) -> None:
    for change in typed:
        check_amount(reader, known, change.partition("=")[2])


def check_cast_targets(reader: CampaignReader, known: Known, cast_fields: Pairs) -> None:
    caster = reader.caster(known["mage"])
    rules = reader.rules(caster.ruleset)
    spell = spell_to_cast(reader, known)
    key = find_id(fields.target_key(rules), cast_fields)
    lands_on_targets = rules.casting.sustained or (spell and spell.does.acts)
    if key and lands_on_targets:
        check_names(reader, caster, cast_fields[key])


def check_names(reader: CampaignReader, caster: Mage, typed: str) -> None:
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
        meant = _mages_run_together(reader, name)
        if meant:
            raise Refused(f"{quoted(name)} would be one stranger. For several targets, write {quoted(meant)}.")


def _mages_run_together(reader: CampaignReader, text: str) -> str:
    """The list with commas, if the text joins a mage's name to another by "and", or is mages' names with spaces."""
    joined = [part for part in re.split(r"(?i)\s*[;&+]\s*|(?:^|\s+)and\s+", text) if part]
    if any(map(reader.find_mage, joined)):
        return ", ".join(joined)
    if all(map(reader.find_mage, text.split())):
        return ", ".join(text.split())
    return ""


def check_moment(reader: CampaignReader, known: Known, moment: str) -> None:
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


def check_wait(reader: CampaignReader, known: Known, typed: str) -> None:
    """For a length, or the moment at which it ends."""
    text = fold(typed)
    if not text.isdecimal():  # which is so many days
        check_moment(reader, known, text)
    check_span(reader, known, text)
    refuse_two_readings(text.rpartition(" ")[0])


def check_length(reader: CampaignReader, known: Known, typed: str) -> None:
    """As `check_wait`. A bare number is days, but in a fight it is as likely meant for rounds."""
    number = typed.strip()
    if number.isdecimal() and int(number[:9]) and reader.visible.encounter_ends is not None:
        raise Refused(f"In a fight, {quoted(number)} could be rounds or days. Put r or d after it.")
    check_wait(reader, known, typed)


def check_span(reader: CampaignReader, known: Known, typed: str) -> None:
    """An `m` is minutes, but next to years, or before weeks or days, it may be meant for months."""
    after_years, before_days = r"\d ?(?:y|yrs?|years?)[ ,]*\d+ ?m(?![a-z])", r"\d ?m[ ,]*\d+ ?[wd]"
    if re.search(f"{after_years}|{before_days}", fold(typed)):
        raise Refused(f"The m in {quoted(typed)} could be months or minutes. Write mo, or min.")


def check_months(reader: CampaignReader, known: Known, months: str) -> None:
    for month in re.split("[,;]", months):
        if len(re.findall(r": ?\d", month)) > 1:
            raise Refused(f'{quoted(month.strip())} would be one month. Put commas between them: "Frost:30, Thaw:31".')


def check_weekdays(reader: CampaignReader, known: Known, weekdays: str) -> None:
    if len(weekdays.split()) > 1 and not re.search("[,;]", weekdays):
        listed = ", ".join(weekdays.split())
        raise Refused(f"{quoted(weekdays)} would be a week of one day. Put commas between them: {quoted(listed)}.")
