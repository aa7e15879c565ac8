"""Recording the chance that a cast had of going wrong: as it was, and as the players knew it."""

from collections.abc import Mapping

from msgspec.structs import replace

from tracker.actions.transaction import Transaction
from tracker.base.errors import Refused
from tracker.engine import secrecy
from tracker.engine.journal.events import GM_ONLY, Answered, CastOdds
from tracker.engine.play import odds
from tracker.engine.play.casting import Attempt
from tracker.engine.state import Campaign, Guise, Mage


def surroundings(campaign: Campaign, caster: Mage) -> Campaign:
    """A copy of all that the odds of a cast can read. They are worked out after it, when its answers are known."""
    bearers = [bearer for bearer, _ in campaign.kept_by(caster.uid)]
    return campaign.with_only([*bearers, caster]).clone()


def record(tx: Transaction, before: Campaign, mage: Mage, attempt: Attempt, attempt_seen: Attempt | None) -> None:
    """`attempt_seen` is the cast as the players know it, if they do."""
    answers = _answers_that_set_the_odds(tx, mage)
    event = CastOdds(miscast=_chance(tx, before, mage.uid, attempt, answers))
    heard = {each.key for each in tx.ledger.journal.events if isinstance(each, Answered) and not each.causes}
    answers_seen = {key: answer for key, answer in answers.items() if key in heard}
    if any(before.secrets.values()) or (attempt_seen, answers_seen) != (attempt, answers):
        # The veil hides the whole event for as long as its mage or their sheet is a secret.
        before.secrets |= {mage.key: False, secrecy.sheet_key(mage.uid): False}
        seen = _chance(tx, secrecy.campaign_seen(before), mage.uid, attempt_seen, answers_seen)
        if seen != event.miscast:
            event.guises = {"miscast": Guise([GM_ONLY], seen)}
    if event.miscast is not None or event.guises:
        tx.ledger.journal.record(event, mage)


def _answers_that_set_the_odds(tx: Transaction, mage: Mage) -> dict[str, str]:
    """Such as advantage, or leaving it to the dice. Any other answer may tell how the cast went."""
    questions = tx.rules(mage.ruleset).questions
    given = [(key, answer) for key, answer in tx.inputs.answers if key in questions]
    return {key: answer for key, answer in given if questions[key].what_if or answer == questions[key].by_dice}


def _chance(
    tx: Transaction, campaign: Campaign, mage: int, attempt: Attempt | None, answers: Mapping[str, str]
) -> float | None:
    """A cast that is entered by its outcome was rolled at the table, so it had the chance of any other."""
    if attempt is None:
        return None
    caster, plain = campaign.mages[mage], replace(attempt, miscast=False, picked=None, went="")
    try:
        chance = odds.miscast_chance(campaign, tx.rules, caster, plain, answers)
    except Refused:
        return None
    if chance == 1 and tx.rules(caster.ruleset).assumes_an_answer:
        return None  # the table makes the roll, by rules that Miscast does not have
    return round(float(chance), 6)
