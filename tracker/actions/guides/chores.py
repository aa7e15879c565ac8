"""What a new round leaves for the GM to do."""

from tracker.actions.changes.casts import Cast
from tracker.actions.changes.cures import End, Renew, Retime
from tracker.actions.changes.lingering import Again
from tracker.actions.previews import casting
from tracker.rules.spells import SpellDetails
from tracker.views import overview
from tracker.views.guard import offered, offered_to_seats
from tracker.views.reader import CampaignReader
from tracker.views.records import CampaignView, CueView, KeptView, View


class Chore(View, frozen=True):
    """`news` says what is the matter, and `deed` what the `action` does about it.

    A `Retime` still lacks its span, and an `Again` its targets. `choice` is the deed in a menu, with no news before it.
    """

    news: str
    deed: str
    action: Again | Cast | End | Renew | Retime
    choice: str = ""


class Lingering(View, frozen=True):
    """A spell that the mage of this uid, called `who`, can land again. `effect` is the uid by which they keep it."""

    mage: int
    who: str
    effect: int
    name: str
    does: SpellDetails


@offered
def of_the_round(reader: CampaignReader, before: CampaignView, now: CampaignView) -> list[Chore]:
    """The running spells that have ended since `before` and can be cast again, each cue, and each lingering spell."""
    running = {kept.effect for kept in _all_kept(now)}
    chores = []
    for mage in before.mages:
        ended = [kept for kept in mage.keeping if kept.effect not in running]
        for kept in ended:
            again = _cast_again(reader, now, mage.uid, kept.name, _bearer(kept))
            if again:
                chores.append(Chore(f"{_bearer(kept) or mage.name}: {kept.name} has ended.", "Cast it again", again))
    chores += [_chore_for(reader, now, cue) for cue in overview.cues(reader)]
    for area in lingering(reader):
        news = f"{area.who}'s {area.name} lingers."
        chores.append(Chore(news, "Land it again", Again(mage=area.mage, spell=area.effect)))
    return chores


@offered
def recoveries(reader: CampaignReader) -> list[Chore]:
    return [_recovery(cue) for cue in overview.cues(reader) if cue.about == "recovery"]


def _recovery(cue: CueView) -> Chore:
    terms = f" ({cue.terms})" if cue.terms else ""
    return Chore(
        news=f"{cue.who} must roll to recover from {cue.name}{terms}.",
        deed="End it on a success",
        action=End(mage=cue.mage, effect=cue.effect, by_a_roll=True),
        choice=f"End {cue.name} on {cue.who}, on a success{terms}",
    )


@offered_to_seats
def lingering(reader: CampaignReader) -> list[Lingering]:
    """The spells that can land again. A seat has only its own."""
    found = []
    for mage in reader.visible.roster():
        for area in mage.effects.values():
            if area.running and area.running.again and reader.seat in (0, mage.uid):
                found.append(Lingering(mage.uid, mage.name, area.uid, area.rule.name, area.running.again.does))
    return found


def _chore_for(reader: CampaignReader, now: CampaignView, cue: CueView) -> Chore:
    if cue.about == "recovery":
        return _recovery(cue)
    target = next((_bearer(kept) for kept in _all_kept(now) if kept.effect == cue.effect), cue.who)
    news = f"{cue.name} is in its last round."
    if target:
        news = f"{target}: {news}"
    if cue.upkeep is not None:
        return Chore(news, f"Renew it for {cue.upkeep}", Renew(mage=cue.mage, spell=cue.effect))
    again = _cast_again(reader, now, cue.caster, cue.name, target)
    if again:
        return Chore(news, "Cast it again", again)
    return Chore(news, "Give it longer", Retime(mage=cue.mage, effect=cue.effect, span=""))


def _cast_again(reader: CampaignReader, now: CampaignView, caster: int, name: str, target: str) -> Cast | None:
    """None if the caster has gone, or has no spell of that name."""
    spells = next((mage.spells for mage in now.mages if mage.uid == caster), ())
    for spell in spells:
        if spell.name == name:
            return Cast(mage=caster, spell=spell.uid, fields={casting.target_field(reader, caster): target})
    return None


def _all_kept(campaign: CampaignView) -> list[KeptView]:
    return [kept for mage in campaign.mages for kept in mage.keeping]


def _bearer(kept: KeptView) -> str:
    return "" if kept.on_nobody else kept.on
