"""What can be known of a cast before it is made."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction

from msgspec.structs import replace

from tracker.actions.changes.casts import Cast
from tracker.actions.targets import spell_to_cast
from tracker.base.errors import Refused
from tracker.base.text import label_of, listed, match_id
from tracker.engine.expressions import loosely
from tracker.engine.journal import wording
from tracker.engine.journal.events import Warned
from tracker.engine.play import casting, foresight, odds, questions, spell_questions, survey
from tracker.engine.stats import blockers, burdens, fields, misfits, spell_details, worked_out
from tracker.rules.tables import row_names
from tracker.rules.vocabulary import SPELL
from tracker.views import overview
from tracker.views.forms import field_views, readable
from tracker.views.guard import offered, offered_to_seats
from tracker.views.reader import CampaignReader, Ref
from tracker.views.records import Choice, FieldView, KeptView, MageView, OddsView, joined
from tracker.views.sheets import kept_views


@offered_to_seats
def chances(reader: CampaignReader, cast: Cast, answers: Sequence[tuple[str, str]] = ()) -> OddsView:
    """The exact odds, as far as this viewer knows the mage."""
    if reader.seat:
        cast.check_seat(reader)
    mage = reader.visible_mage(reader.caster(cast.mage).uid)
    rules = reader.rules(mage.ruleset)
    known = [*rules.questions, *spell_questions.question_keys(rules)]
    given = {match_id(word, known, f"{rules.name} has no question"): text for word, text in answers}
    possible = odds.possible_odds(reader.visible, reader.rules, mage, cast.attempt(reader), given)
    cases = [_by_outcome_and_row(each) for each in possible]
    keys = {key for case in cases for key in case}
    least = {key: min(case.get(key, Fraction(0)) for case in cases) for key in keys}
    most = {key: max(case.get(key, Fraction(0)) for case in cases) for key in keys}
    success, failure, miscast = (least[outcome, ""] for outcome in ("success", "failure", "miscast"))
    rows = [(row, name, least["row", row]) for row, name in row_names(rules).items() if ("row", row) in least]
    greatest = {row or outcome: chance for (outcome, row), chance in most.items() if chance != least[outcome, row]}
    at_the_table = rules.assumes_an_answer and miscast == 1
    return OddsView(success, failure, miscast, tuple(rows), at_the_table, rules.casting.words, greatest)


def _by_outcome_and_row(found: Mapping[tuple[str, str], Fraction]) -> dict[tuple[str, str], Fraction]:
    """The whole chance of each outcome, and under "row" that of each first row."""
    whole = {(outcome, ""): found.get((outcome, ""), Fraction(0)) for outcome in ("success", "failure")}
    whole["miscast", ""] = 1 - sum(whole.values(), Fraction(0))
    return whole | {("row", row): chance for (_, row), chance in found.items() if row}


@offered_to_seats
def chances_if(reader: CampaignReader, cast: Cast) -> dict[str, OddsView] | str:
    """The odds under "", and under each answer that the ruleset puts forward; or why there are none."""
    try:
        scope = reader.scope(reader.mage(cast.mage))
        cases = {"": chances(reader, cast)}
        for key, question in scope.rules.questions.items():
            if not question.what_if:
                continue
            label = fields.label(key, question).lower()
            for choice in map(str, question.choices):
                if choice != questions.assumed(question, scope):
                    case = f"with {label}" if choice == "yes" else f"if {label} is {question.words.get(choice, choice)}"
                    cases[case] = chances(reader, cast, [(key, choice)])
    except Refused as refusal:
        return str(refusal)
    return cases


@offered_to_seats
def sheet_with_odds(reader: CampaignReader, ref: Ref) -> MageView:
    """The mage's sheet, on which each spell has its odds as it is usually cast, if this viewer may know them."""
    sheet = overview.one_mage(reader, ref)
    spells = list(sheet.spells)
    for index, spell in enumerate(spells):
        with suppress(Refused):
            spells[index] = replace(spell, odds=chances(reader, Cast(mage=sheet.uid, spell=spell.uid)))
    return replace(sheet, spells=tuple(spells))


@offered_to_seats
def outlook(reader: CampaignReader, cast: Cast) -> tuple[str | None, list[str]]:
    """What bars this cast and what the mage is warned of, as far as this viewer knows."""
    reader.require_own(cast.mage)
    attempt = cast.attempt(reader)
    scope = casting.cast_scope(reader.scope(reader.mage(cast.mage)), attempt)
    warnings = [
        wording.words_for(Warned(name=name, text=text)).text for _, name, text in blockers.warning_sources(scope)
    ]
    hindering = [burden for burden in burdens.borne(scope) if burden.listed.casting]
    warnings += [f"{burden.name} is running: {burden.listed.casting:+} to this cast." for burden in hindering]
    return blockers.cast_blocker(scope, attempt.spell), [*warnings, *casting.warnings(scope)]


@offered_to_seats
def would_end(reader: CampaignReader, cast: Cast) -> list[KeptView]:
    """The caster's running spells that this cast is sure to end, such as the one that they concentrate on."""
    reader.require_own(cast.mage)
    mage = reader.mage(cast.mage)
    released = foresight.releases(casting.cast_scope(reader.scope(mage), cast.attempt(reader)))
    if not released:
        return []
    locked = {effect.uid for _, effect in reader.visible.kept_by(mage.uid) if effect.running and effect.running.locked}
    kept = [each for each in kept_views(reader)[mage.uid] if each.effect not in locked]
    return [each for each in kept if each.sustained or "spells" in released]


@offered_to_seats
def endings(reader: CampaignReader, cast: Cast) -> list[str]:
    """A sentence for each spell that it `would_end`."""
    bearers: dict[str, list[str]] = {}
    for spell in would_end(reader, cast):
        bearers.setdefault(spell.name, [])
        if not spell.on_nobody:
            bearers[spell.name].append(spell.on)
    return [joined(" on ", f"This ends {name}", listed(on)) + "." for name, on in bearers.items()]


@offered_to_seats
def in_words(reader: CampaignReader, cast: Cast) -> str:
    """What the spell does, in the numbers of this very cast."""
    reader.require_own(cast.mage)
    attempt = cast.attempt(reader)
    scope = casting.cast_scope(reader.scope(reader.mage(cast.mage)), attempt)
    return spell_details.summary(worked_out.details(spell_details.as_cast(attempt.does, scope), scope), scope.rules)


@offered_to_seats
def cost(reader: CampaignReader, cast: Cast) -> dict[str, int]:
    """What the cast needs in hand, by stat."""
    reader.require_own(cast.mage)
    scope = casting.cast_scope(reader.scope(reader.mage(cast.mage)), cast.attempt(reader))
    amounts = {key: loosely.whole(need, scope) for key, need in scope.rules.casting.needs.items()}
    needs = {key: need for key, need in amounts.items() if isinstance(need, int)}
    return {key: need for key, need in needs.items() if need or not scope.rules.stats[key].group}


@offered_to_seats
def word_for_a_miscast(reader: CampaignReader, ref: Ref) -> str:
    reader.require_own(ref)
    return reader.rules(reader.mage(ref).ruleset).casting.words.get("miscast", "Miscast")


@offered_to_seats
def keeps_a_table_secret(reader: CampaignReader, ref: Ref) -> bool:
    """Whether the app makes some of this mage's table rolls itself, because this viewer must not be asked."""
    reader.require_own(ref)
    rules = reader.rules(reader.mage(ref).ruleset)
    return reader.for_players and any(survey.holds_secret(rules, table) for table in rules.tables.values())


@offered_to_seats
def target_field(reader: CampaignReader, ref: Ref) -> str:
    reader.require_own(ref)
    return fields.target_key(reader.rules(reader.mage(ref).ruleset))


@offered_to_seats
def cast_form(reader: CampaignReader, ref: Ref, spell: Ref | None, typed: Mapping[str, str]) -> list[FieldView]:
    """The cast's fields; for a blank spell, the spell's as well."""
    reader.require_own(ref)
    mage = reader.caster(ref)
    scope = reader.scope(mage)
    specs = fields.cast_fields(scope.rules)
    learnt = {}
    known = spell_to_cast(reader, {"mage": mage.uid, "spell": spell, "fields": {}}) if spell else None
    if known:
        learnt = misfits.fitting(scope.rules.spell, known.fields) | {SPELL: known.name}
    else:
        specs = {**scope.rules.spell, **specs}
    return field_views(specs, scope.with_values(learnt | readable(specs, typed)), values={})


@offered
def rows(reader: CampaignReader, ref: Ref) -> list[Choice]:
    names = row_names(reader.rules(reader.mage(ref).ruleset))
    return [Choice(row, row, name or label_of(row)) for row, name in names.items()]
