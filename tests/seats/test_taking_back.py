"""What the GM hears of a seat's steps, and taking them back."""

import pytest

from tests.support.app import on_the_loop, opened, seated
from tests.support.seats import Seat


def notices(game):
    return [(each["mage"], each["about"]) for each in game("show")["notices"]]


def number(game):
    return game("show")["notices"][0]["n"]


def text(game, line):
    code, printed = game.raw(line)
    assert code == 0, printed
    return printed


def bolt(seat, *fields):
    """It succeeds for 2 SP, and does 4 damage."""
    seat.rolls += [10, 4]
    return text(seat, f"cast Ila Bolt {' '.join(fields)}")


@pytest.fixture
def ila(party):
    return Seat(party, "Ila")


def test_a_changed_field_is_in_the_result_the_log_and_the_recap(party, ila):
    assert "Ila casts Bolt (modifier 40): SUCCESS" in bolt(ila, "modifier=40", "speed=slow", "target=Wolf")
    assert "Ila casts Bolt (modifier 40)" in text(party, "log")
    assert "Ila casts Bolt (modifier 40)" in text(party, "recap")


def test_a_default_is_the_one_that_holds_at_the_cast(party, ila):
    party("encounter start")
    assert "Ila casts Bolt: " in bolt(ila, "speed=fast", "modifier=0", "target=Wolf")
    assert "Ila casts Bolt (speed slow): " in bolt(ila, "speed=slow", "target=Wolf")


@pytest.mark.parametrize(
    ("setup", "line"),
    [
        ("set Ila hp=5", "do Ila heal amount=3"),
        ("set Ila hp=5", "set Ila hp=20"),
        ("set Ila sp=5", "set Ila sp+=3"),
        ("set Ila sp=5", "set Ila sp+=3 hp-=1"),
        ("set Tam wounds=2", "do Tam heal amount=1"),
        ("set Vex hp=1", "do Vex short-rest dice=1"),
        ("set Vex slots1=0", "do Vex arcane-recovery level1=1"),
    ],
)
def test_a_refill_is_noticed_and_taken_back_across_later_steps(party, setup, line):
    name = line.split()[1]
    party("add Vex --ruleset fifth class=wizard level=3", setup)
    before = party("show " + name)
    Seat(party, name)(line)
    party("do Grom hurt amount=4")
    assert notices(party) == [(name, "refill")]
    party(f"retract {number(party)}")
    assert (party("show " + name), notices(party), party.stats("hp", name="Grom")) == (before, [], 26)
    party("undo")
    assert notices(party) == [(name, "refill")]


def test_losses_paid_spells_and_the_gms_own_steps_give_no_notice(party, ila):
    party("learn Ila Mend rank=1 cost=1 chance=90 --heals 4", "set Ila hp=5", "do Ila heal amount=1")
    ila("set Ila sp-=1", "do Ila hurt amount=1", "damage 1 Ila")
    ila.rolls += [10]
    ila("cast Ila Mend target=Ila")
    assert (party.stats("hp", name="Ila"), notices(party)) == (8, [])


@pytest.mark.parametrize("aim", ["target=Ila", ""])
def test_a_free_healing_spell_on_its_caster_is_noticed(party, ila, aim):
    party("learn Ila Mend rank=1 cost=0 chance=90 --heals 4", "set Ila hp=5")
    ila.rolls += [10]
    ila(f"cast Ila Mend {aim}")
    assert (party.stats("hp", name="Ila"), notices(party)) == (9, [("Ila", "refill")])


def test_notices_are_the_gms_and_outlast_another_retraction(party, ila):
    party("set Ila sp=5")
    ila("set Ila sp+=1", "set Ila sp+=2", "set Ila sp+=4")
    assert notices(ila) == notices(Seat(party, "Tam")) == []
    party(f"retract {number(party) - 2}")
    assert (party.stats("sp", name="Ila"), len(notices(party))) == (11, 2)
    log = text(ila, "log")
    party("keep all")
    assert (party.stats("sp", name="Ila"), notices(party), text(ila, "log")) == (11, [], log)


def test_a_request_changes_nothing_until_it_is_granted(party, ila):
    bolt(ila, "target=Wolf")
    ila("note 'Wrong wolf'")
    assert "Ila asks the GM to take back: Ila casts Bolt" in text(ila, "takeback Ila")
    assert "asked for that already" in text(ila, "takeback Ila")
    assert (party.stats("sp", name="Ila"), notices(party), notices(ila)) == (28, [("Ila", "asked")], [("Ila", "asked")])
    assert ila.raw(f"retract {number(party)}")[0] != 0
    assert ila.raw(f"keep {number(party)}")[0] != 0
    party(f"retract {number(party)}")
    assert (party.stats("sp", name="Ila"), notices(party), notices(ila)) == (30, [], [("Ila", "granted")])
    ila("set Ila sp-=1")
    assert notices(ila) == []


def test_a_declined_request_leaves_the_step_and_tells_the_player(party, ila):
    bolt(ila, "target=Wolf")
    ila("takeback Ila")
    party(f"keep {number(party)}")
    assert (party.stats("sp", name="Ila"), notices(party), notices(ila)) == (28, [], [("Ila", "declined")])
    assert "The GM lets it stand: Ila casts Bolt" in text(ila, "log")


@pytest.mark.parametrize(("is_declined", "about"), [(False, "asked"), (True, "declined")])
def test_a_benny_passes_over_a_request_and_its_answer(party, is_declined, about):
    """A 2 fails for 1 PP. The Benny's 5 succeeds, for 2 PP in all."""
    tam = Seat(party, "Tam")
    party("do Grom hurt amount=4")
    older = party("log")["entries"][-1]["n"]
    tam.rolls += [2, 2]
    tam("cast Tam Blast target=rat", "takeback Tam")
    if is_declined:
        party(f"keep {number(party)}")
    assert party("benny Tam --dice 5,3,4")["outcome"] == "success"
    assert (party.stats("pp", name="Tam"), notices(tam)) == (13, [("Tam", about)])
    told = [text(party, "graph Tam"), text(party, "recap")]
    party(f"retract {older}")
    assert (party.stats("pp", name="Tam"), party.stats("hp", name="Grom")) == (13, 30)
    assert (notices(tam), text(party, "graph Tam")) == ([("Tam", about)], told[0])
    assert "fail" not in told[1].lower()


def test_an_answer_that_is_retracted_no_longer_shows_at_the_seat(party, ila):
    bolt(ila, "target=Wolf")
    ila("takeback Ila")
    party(f"retract {number(party)}")
    party(f"retract {party('log')['entries'][-1]['n']}")
    assert (party.stats("sp", name="Ila"), notices(ila)) == (28, [])


def test_a_seat_names_only_its_own_steps_by_its_own_numbers(party, ila):
    party("add Spy --ruleset companion --hidden")
    ila("set Ila sp-=1", "set Ila sp-=5")
    Seat(party, "Tam")("set Tam pp-=1")
    first, _, tams = (entry["n"] for entry in ila("log")["entries"][-3:])
    for wrong in (1, tams, 999):
        assert "no recent step of yours" in ila.raw(f"takeback Ila {wrong}")[1]
    assert "Your seat is Ila's" in ila.raw("takeback Tam")[1]
    ila(f"takeback Ila {first}")
    assert number(ila) is None
    party(f"retract {number(party)}")
    assert party.stats("sp", name="Ila") == 25


def test_a_cast_that_had_waited_does_not_wait_again_once_it_is_granted(party, ila):
    party("do Grom hurt amount=1")
    older = party("log")["entries"][-1]["n"]
    ila.rolls += [97, 48]
    ila.waits("cast Ila Bolt")
    party("resume Ila --answer nearby=Grom --dice 1,5")
    ila("takeback Ila")
    party(f"retract {number(party)}")
    assert (party("show")["waiting"], party.stats("hp", name="Grom")) == ([], 29)
    party(f"retract {older}")
    assert (party("show")["waiting"], party.stats("hp", name="Grom")) == ([], 30)


@on_the_loop
async def test_the_gm_types_on_through_a_refill_and_one_key_takes_it_back(party, ila):
    party("set Ila hp=5")
    async with opened(party) as user:
        await user.keys("n enter =The_duke")
        ila("do Ila heal amount=9")
        await user.keys("=_lies ctrl+s")
        await user.until("Press i. From Ila's player")
        await user.keys("i", "If it is taken back", "Enter Let it stand", "y Take it back")
        assert "Press i" not in await user.keys("y", "Taken back")
    assert (party.stats("hp", name="Ila"), party("notes")["notes"][0]["text"]) == (5, "The duke lies")


@pytest.mark.parametrize(
    ("key", "told", "left"),
    [("y", "The GM took it back", 30), ("enter", "The GM took it back", 30), ("n", "The GM lets it stand", 28)],
)
@on_the_loop
async def test_a_seat_asks_with_u_and_learns_the_answer(party, ila, key, told, left):
    bolt(ila, "target=Wolf")
    async with seated(party, "Ila") as user:
        await user.keys("u", "Ask the GM to take back which step?")
        await user.keys("enter", "Ila asks the GM to take back", "WAITING")
    async with opened(party) as user:
        await user.keys("i", "Ila asks the GM to take back", "Ila casts Bolt", "Enter Take it back", "n Let it stand")
        await user.keys(key)
    async with seated(party, "Ila") as user:
        await user.keys("escape", f"{told}: Ila casts Bolt")
    assert party.stats("sp", name="Ila") == left


@on_the_loop
async def test_a_narrow_card_still_shows_every_changed_field(party, ila):
    async with opened(party, size=(45, 30)) as user:
        await user.keys("escape")
        ila.rolls += [99, 81]
        ila("cast Ila Bolt speed=fast modifier=-40")
        assert "┃ Ila casts Bolt (speed fast" in await user.until("MIGRAINES", "-40)")


def test_a_seat_is_not_advised_to_raise_its_own_maximum(party, ila):
    assert "its maximum is 20. Only the GM can raise that." in ila.refused("set Ila hp=99")
    assert "give it as 99/99" in party.refused("set Ila hp=99")


@on_the_loop
async def test_the_list_of_casts_that_wait_has_the_requests_after_them(party, ila):
    party("add Juno --ruleset spelljammer", "learn Juno Bolt cost=1 --harms 1d6")
    grom = Seat(party, "Grom")
    grom("do Grom hurt amount=1", "takeback Grom")
    ila.raw("cast Ila Bolt target=Grom")
    Seat(party, "Juno").raw("cast Juno Bolt target=Grom")
    async with opened(party) as user:
        await user.keys("escape", "3 WAITING")
        listed = (await user.keys("i", "Which one?")).partition("Which one?")[2]
    assert listed.index("Ila: Bolt") < listed.index("Juno: Bolt") < listed.index("Grom asks")
