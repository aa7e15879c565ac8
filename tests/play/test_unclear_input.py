"""What a careless hand may mean in two ways is refused, and the way out that the message names works."""

import pytest

from tests.support.game import HOUR, install


@pytest.fixture
def party(game):
    game("add Ila --ruleset spelljammer", "add Tam --ruleset savage", "add Grom --ruleset companion hp=20")
    game("counter Ila Gold 100", "learn Ila Bolt chance=70 --harms 3", "invent Ila Luck", "world add Fog")
    return game


@pytest.mark.parametrize(
    ("unclear", "advice", "clear"),
    [
        ("set Ila gold=+5", "gold+=5 to add, or gold=5", "set Ila gold+=5"),
        ("set Ila ma=+2", "ma+=2 to add", "set Tam bonus=+2"),
        ("set Grom hp=+3", "hp+=3 to add", "set Ila hp=-3"),
        ("set Grom hp-=50%", "number of points", "set Grom hp-=10"),
        ("do Grom hurt amount=50%", "number of points", "learn Ila Bolt chance=50%"),
        ("invent Ila Limp dex=-50%", "dex=half", "invent Ila Limp dex=half --casting -10%"),
        ("invent Ila Limp dex=-2 dex-=1", "twice", "invent Ila Limp dex-=1"),
        ("learn Ila Zap --harms 1-6", "1d6", "learn Ila Zap --harms 1d6-1"),
        ("learn Ila Zap --for 1r --gives dex=1-4", "is a range", "learn Ila Zap --for 1r --gives dex=-4"),
        ("roll 1-6", "is a range", "roll 1d6"),
        ("advance 1y 6m", "mo, or min", "advance 1y 6mo"),
        ("retime Ila Luck 1m2d", "mo, or min", "retime Ila Luck '2d 1m'"),
        ("remind Rent --every 1y6m", "mo, or min", "remind Rent --every 18mo"),
        ("advance until 6", '"day 6" for that day of the campaign, or "6:00"', "advance until 6:00"),
        ("world edit Fog --for 'until 18'", '"18:00"', "world edit Fog --for 'until 40'"),
        ("remind Rent --in 1d --every 0d", "no time at all", "remind Rent --in 1d"),
        ("invent Ila Limp --for '1d8x+2 days'", "1d8!+2", "invent Ila Limp --for '1d8x2 days'"),
        ("calendar --weekdays 'Sun Moon Star'", '"Sun, Moon, Star"', "calendar --weekdays 'Old Sun, New Moon'"),
        ("calendar --months 'Frost:30 Thaw:31'", "Put commas", "calendar --months 'Deep Frost:30, Thaw:31'"),
        ("cast Ila Bolt target=self", "write Ila", "cast Ila Bolt target=Ila"),
        ("cast Ila Bolt 'target=Grom and Tam'", '"Grom, Tam"', "cast Ila Bolt 'target=cat and dog'"),
        ("cast Ila Bolt 'target=Ila, Grom, and Tam'", '"Tam"', "cast Ila Bolt 'target=Ila, Grom, Tam'"),
        ("cast Ila Bolt 'target=Grom Tam'", '"Grom, Tam"', "cast Ila Bolt 'target=Grom impostor'"),
        ("cast Ila Bolt 'target=Grom; a rat'", '"Grom, a rat"', "cast Ila Bolt 'target=Grom, a rat'"),
    ],
)
def test_unclear_input_is_refused(party, unclear, advice, clear):
    assert advice in party.refused(unclear)
    party(clear)


def test_a_bare_day_is_refused_only_where_a_month_has_such_a_day(game):
    game("remind Rent --on 14", "calendar --months Frost:30,Thaw:30", "remind Rent --on 31", "advance 3")
    assert '"day 14" for that day of the campaign, or "14 MONTH"' in game.refused("remind Rent --on 14")


def test_a_name_with_a_comma_does_not_hit_its_namesake(party):
    party("add 'Grom, the Younger' --ruleset companion")
    assert "has a comma" in party.refused("cast Ila Bolt 'target=Tam,Grom, the Younger'")
    assert party("cast Ila Bolt 'target=Grom, the Younger' --dice 10")["landed"] == ["Grom, the Younger"]


def test_a_list_tells_players_of_no_hidden_mage(party):
    party("hide Grom", "hide Tam")
    assert party("cast Ila Bolt 'target=Grom and Tam' --dice 10 --player-view")["landed"] == ["Grom and Tam"]


@pytest.mark.parametrize(("version", "length", "minutes"), [(2, "5/2 hours", 2 * HOUR), (3, "1/2 hour", 30)])
def test_a_fraction_is_not_rounded_down_except_where_it_always_was(game, version, length, minutes):
    casting = 'casting = { roll = "1", success = "1+" }'
    install(game, f'format = {version}\nname = "Mine"\n{casting}\n[effects.daze]\nlasts = "{length}"\n')
    game("add Ila --ruleset mine", "afflict Ila daze")
    assert game.effects() == [("daze", minutes)]


def test_a_spell_lasts_for_its_fraction_or_is_refused(party):
    party("learn Ila Ward chance=70 --for '1/2 hour'", "cast Ila Ward --dice 10")
    assert party.effects("Ila")[-1] == ("spell", 30)
    assert "not a length" in party.refused("learn Ila Ward --for '5/2 hours'")


@pytest.mark.parametrize("line", ["invent Wren Confused --for 2", "remind Reinforcements --in 2"])
def test_in_a_fight_a_bare_number_is_not_taken_for_days(game, line):
    game("add Wren --ruleset companion", line, "encounter start")
    assert "could be rounds or days" in game.fails(line)["error"]
    game(f"{line}r")


def test_two_blows_can_be_typed_as_a_sum(game):
    game("add Ghoul --ruleset fifth hp=22", "add Priest --ruleset fifth hp=33")
    game("do Priest hurt amount=14+15", "damage '5 + 2' Ghoul", "do Priest heal amount=1+1")
    assert (game.stats("hp", name="Priest"), game.stats("hp", name="Ghoul")) == (33 - 29 + 2, 22 - 7)


def test_damage_to_another_stat_is_refused_with_a_way_on(game):
    game("add Pip --ruleset mausritter")
    assert "edit it" in game.fails("do Pip hurt 'amount=2 dex'")["error"]


@pytest.mark.parametrize("amount", ["2 gold", "1+1"])
def test_an_amount_that_is_a_text_is_taken_as_it_is(game, amount):
    action = '[actions.tip]\nfields.amount = { text = true }\nsteps = [{ say = "A tip of {amount}." }]'
    install(game, f'format = 3\nname = "Inn"\n[stats]\nhp = {{ pool = true, default = 5 }}\n{action}')
    game("add Pip --ruleset mine")
    assert f"A tip of {amount}." in game.text(f"do Pip tip 'amount={amount}'")
