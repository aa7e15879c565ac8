"""What any face can offer next, asked for directly and with no screen."""

import pytest

from tracker.actions.campaigns.viewer import Home
from tracker.actions.changes.casts import Benny, Cast
from tracker.actions.changes.time import Advance, NextRound
from tracker.actions.guides import advancing, after_a_cast, chores, offers, viewing
from tracker.actions.guides.relative_numbers import typed_pair
from tracker.actions.perform import perform
from tracker.base.errors import Refused
from tracker.rules.spells import SpellDetails
from tracker.views import journal
from tracker.views.overview import overview
from tracker.views.records import FieldView


def viewer_of(game, player_view=None):
    return Home.at(game.saves).open(None, player_view)


def mage_called(viewer, name):
    return next(mage for mage in overview(viewer.reader()).mages if mage.name == name)


@pytest.fixture
def party(game):
    game("add Grom --ruleset companion", "add Ila --ruleset spelljammer", "learn Ila Bolt")
    return game


@pytest.mark.parametrize(
    ("shown", "typed", "is_relative", "expected"),
    [
        ("12/20", "-5", False, ("hp", "7")),
        ("-3", "+ 5", False, ("hp", "2")),
        ("12", "−5", True, ("hp-", "5")),
        ("12", "=-5", True, ("hp", "-5")),
        ("1d6", "+1", False, ("hp", "+1")),
    ],
)
def test_a_signed_number_changes_the_one_that_is_shown(shown, typed, is_relative, expected):
    assert typed_pair(FieldView("hp", "HP", shown), typed, is_relative) == expected


def test_harm_is_aimed_first_at_a_foe_or_at_nobody_and_help_at_the_caster(party):
    def labels(to_harm, before=""):
        viewer, does = viewer_of(party), SpellDetails(harms="1d6") if to_harm else SpellDetails(heals="1d6")
        return [each.label for each in offers.targets(viewer.reader(), mage_called(viewer, "Ila"), does, before)]

    assert labels(to_harm=True)[0] == "Nobody: only roll the dice"
    assert labels(to_harm=False) == ["Ila", "Grom", "All the party"]
    party("add Orc --ruleset companion", "side foe Orc")
    assert labels(to_harm=True)[0] == "Orc"
    assert labels(to_harm=True, before="Grom")[0] == "As before: Grom"


@pytest.mark.parametrize(("effect", "first"), [("frightened", "Orc"), ("invisible", "Ila")])
def test_a_spell_that_only_inflicts_is_aimed_by_whether_its_effect_is_welcome(party, effect, first):
    party("add Orc --ruleset fifth --side foe")
    viewer = viewer_of(party)
    found = offers.targets(viewer.reader(), mage_called(viewer, "Ila"), SpellDetails(inflicts=(effect,)), "")
    assert found[0].label == first


def test_a_route_stops_at_an_alarm_and_can_be_taken_up_again(party):
    party("remind Rent --in 2d")
    viewer = viewer_of(party)
    assert advancing.route(viewer.reader(), "1d").stop is None
    assert advancing.route(viewer.reader(), "1d6 days") == advancing.Route()
    route = advancing.route(viewer.reader(), "1w")
    assert route.stop.news.startswith("In 2 days")
    assert "Rent" in route.stop.news
    stopped = perform(viewer, Advance(span=route.stop.span)).when
    assert stopped == route.stop.when
    rest = advancing.Unfinished(stopped, route.goal, with_rest=True)
    assert perform(viewer, Advance(span=rest.span)).when == route.goal


def test_an_encounter_is_warned_of_only_beyond_a_round(party):
    assert not advancing.encounter_warning(overview(viewer_of(party).reader()), 3600)
    party("encounter start")
    campaign = overview(viewer_of(party).reader())
    assert not advancing.encounter_warning(campaign, 1)
    assert advancing.encounter_warning(campaign, 3600).endswith("in round 1, and this passes 1 hour.")


def test_a_spell_is_a_chore_in_its_last_round_and_once_it_has_ended(party):
    party("learn Ila Shield --for 2r", "encounter start", "cast Ila Shield target=Grom --dice 5")
    viewer = viewer_of(party)
    rounds = []
    for _ in range(2):
        before = overview(viewer.reader())
        perform(viewer, NextRound())
        rounds += chores.of_the_round(viewer.reader(), before, overview(viewer.reader()))
    assert [chore.news for chore in rounds] == ["Grom: Shield is in its last round.", "Grom: Shield has ended."]
    assert rounds[1].action.fields == {"target": "Grom"}
    with pytest.raises(Refused):
        chores.of_the_round(Home.at(party.saves).seat_by_name(None, "Ila").reader(), before, before)


def test_what_may_follow_a_cast(party):
    party("cast Ila Bolt target=Grom --dice 5")
    viewer = viewer_of(party)
    ila = mage_called(viewer, "Ila")
    cast = Cast(mage=ila.uid, spell=ila.spells[0].uid)
    assert after_a_cast.last_caster(journal.recent(viewer.reader(), 5)) == ila.uid
    assert after_a_cast.wishes(viewer.reader(), ila, cast, has_reached=False) == ["undo", "again", "retry"]
    assert "hurt" in after_a_cast.wishes(viewer.reader(), ila, cast, has_reached=True)
    assert after_a_cast.wishes(viewer.reader(), ila, Benny(mage=ila.uid), has_reached=True) == ["undo"]
    seat = Home.at(party.saves).seat_by_name(None, "Ila")
    assert after_a_cast.wishes(seat.reader(), ila, cast, has_reached=True) == ["again"]


def test_solo_play_opens_veiled_and_its_end_shows_no_secret(party):
    party("solo on")
    viewer = viewer_of(party, player_view=False)
    assert viewing.open_as_left(viewer)
    shown = overview(viewer.reader())
    assert viewing.is_veiled_solo(shown)
    party("--gm-view solo off")
    assert viewing.reader_after(viewer, shown).for_players
    viewing.turn(viewer, overview(viewer.reader()))
    assert not viewer.reader().for_players
