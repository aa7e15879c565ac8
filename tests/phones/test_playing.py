"""Playing on the page with a thumb. Real dice make each result known."""

import re

import pytest

from tests.support.seats import table
from tests.support.short_cuts import played_once
from tests.support.web import Server, serving
from tracker.actions.campaigns.viewer import Home
from tracker.actions.changes.resuming import Resume
from tracker.actions.perform import perform
from tracker.actions.prompts import Given, Waits

expect = pytest.importorskip("playwright.sync_api").expect


@pytest.fixture
@played_once
def party(game):
    table(game)("add Orc --ruleset companion hp=30 --side foe", "add Rat --ruleset companion hp=30 --side foe")
    return game


@pytest.fixture
def seat(party, phones):
    with serving(party) as server:
        yield lambda name: phones.open(server.link(name))


def tap(page, label):
    page.locator("#play").get_by_role("button", name=label, exact=True).tap()


def begin_cast(page, spell):
    page.locator(f'main [data-form=cast][data-spell="{spell}"]').tap()
    expect(page.locator("#play-title")).to_have_text(spell)


def dock(page, label):
    page.locator(".dock").get_by_role("button", name=label).tap()


def type_die(page, asked, rolled):
    expect(page.locator("#play-question")).to_contain_text(asked)
    page.locator("#play [name=reply]").fill(rolled)
    tap(page, "Go on")


def is_over(page):
    expect(page.locator("#play")).to_be_hidden()


def steps(game, kind):
    return [entry for entry in game("log")["entries"] if entry["kind"] == kind]


def test_a_cast_is_the_spell_its_target_and_one_button(party, seat):
    party("dice typed")
    page = seat("Ila")
    begin_cast(page, "Bolt")
    expect(page.locator("#play .cost")).to_have_text("Costs 2 of your SP (30/30)")
    expect(page.locator("#play .success b")).to_have_text("65%")
    page.get_by_role("checkbox", name="Rat").tap()
    page.get_by_role("button", name="Modifier: one more").tap()
    expect(page.locator("#play .success b")).to_have_text("66%")
    tap(page, "Cast Bolt")
    type_die(page, "1d100", "101")
    expect(page.locator("#play .trouble")).to_contain_text("101")
    expect(page.locator("#play [name=reply]")).to_have_value("101")
    page.reload()
    type_die(page, "1d100", "66")
    expect(page.locator("#play-question")).to_contain_text("1d6")
    page.reload()
    type_die(page, "1d6", "4")
    is_over(page)
    expect(page.locator("#toast")).to_contain_text("Rat")
    assert [party.stats("hp", name=name) for name in ("Orc", "Rat")] == [30, 26]
    assert party.stats("sp") == 28


def ticked(page):
    return page.locator("[name=target]:checked").evaluate_all("boxes => boxes.map((box) => box.value)")


def test_a_tap_on_a_name_means_that_name(party, seat):
    page = seat("Ila")
    begin_cast(page, "Bolt")
    for name, meant in (("Orc", ["Orc"]), ("Orc", ["Orc"]), ("Rat", ["Orc", "Rat"]), ("Orc", ["Rat"])):
        page.get_by_role("checkbox", name=name).tap()
        assert ticked(page) == meant
    expect(page.locator("#play .aim")).to_have_text("On Rat")
    page.get_by_text("Others").tap()
    page.get_by_role("checkbox", name="Nobody").tap()
    expect(page.locator("#play .aim")).to_have_text("On nobody")
    tap(page, "All foes")
    expect(page.locator("#play .aim")).to_have_text("On Orc and Rat")


def test_an_open_form_follows_the_foes_that_come(game, phones):
    with serving(table(game)) as server:
        untouched, typed_in = (phones.open(server.link("Ila")) for _ in range(2))
        for page in (untouched, typed_in):
            begin_cast(page, "Bolt")
        typed_in.get_by_label("Someone who is not listed").fill("a door")
        game("add Ghoul --ruleset companion hp=30 --side foe --count 2", "encounter start")
        expect(untouched.get_by_role("checkbox", name="Ghoul").first).to_be_checked()
        expect(untouched.get_by_role("button", name="All the party")).to_be_visible()
        untouched.get_by_role("checkbox", name="Ghoul 2").tap()
        assert ticked(untouched) == ["Ghoul 2"]
        expect(typed_in.get_by_role("checkbox", name="Ghoul 2")).to_be_visible()
        expect(typed_in.get_by_role("textbox", name="Someone who is not listed")).to_have_value("a door")
        assert ticked(typed_in) == []


def test_a_cast_waits_for_the_gm_and_comes_back_by_itself(party, seat):
    party("dice typed")
    page = seat("Ila")
    begin_cast(page, "Bolt")
    page.get_by_text("Others").tap()
    page.get_by_role("checkbox", name="Grom").tap()
    tap(page, "Cast Bolt")
    expect(page.locator("[data-part=notices]")).to_contain_text("waits for the GM")
    dock(page, "Cast")
    expect(page.locator("#play")).to_contain_text("Bolt is still waiting")
    page.get_by_role("button", name="Close").tap()
    with pytest.raises(Waits):
        perform(Home.at(party.saves).open(None), Resume(mage="Ila"), Given(ask_for_dice=True))
    type_die(page, "1d100", "10")
    type_die(page, "1d6", "4")
    is_over(page)
    assert [party.stats("hp", name=name) for name in ("Grom", "Orc")] == [26, 30]


def test_a_defiling_is_asked_in_turn_and_ends_in_the_card(party, seat):
    party("dice typed")
    page = seat("Tam")
    dock(page, "Cast")
    page.locator("#play").get_by_role("button", name="Blast").tap()
    tap(page, "Cast Blast")
    type_die(page, "Spellcasting", "1")
    type_die(page, "Wild", "1")
    expect(page.locator("#play-question")).to_contain_text("Defile")
    page.get_by_role("button", name="Close").tap()
    page.locator("[data-part=notices]").get_by_role("button").tap()
    tap(page, "Yes")
    expect(page.locator("#play-question")).to_contain_text("Which ally")
    tap(page, "Go on")
    expect(page.locator("#play .trouble")).to_contain_text("A name")
    page.get_by_role("radio", name="Grom").tap()
    tap(page, "Go on")
    type_die(page, "Spellcasting", "5")
    type_die(page, "Wild", "2")
    type_die(page, "2d6", "7")
    expect(page.locator("#card")).to_be_visible()
    assert party.stats("hp", name="Orc") == 23
    assert (party.stats("pp", name="Tam"), party.stats("wounds", name="Grom")) == (13, 1)


def test_damage_healing_pools_and_dice(party, seat):
    page = seat("Ila")
    dock(page, "Damage")
    page.get_by_label("Amount").fill("lots")
    tap(page, "Take damage")
    expect(page.locator("#play .trouble")).to_contain_text("lots")
    page.get_by_label("Amount").fill("7")
    tap(page, "Take damage")
    is_over(page)
    dock(page, "Heal")
    page.get_by_label("Amount").fill("2")
    tap(page, "Heal")
    is_over(page)
    page.locator("[data-form=pool][data-stat=sp]").tap()
    tap(page, "Amount: one more")
    tap(page, "Spend")
    is_over(page)
    assert list(party.stats("hp", "sp")) == [15, 28]
    dock(page, "Roll")
    for label in ("d6", "d6", "d4"):
        tap(page, label)
    page.get_by_role("radio", name="yes").tap()
    tap(page, "Roll")
    expect(page.locator("#toast")).to_contain_text(re.compile(r"Ila rolls 2d6 ?\+ ?d4 = \d+, in private"))


def test_a_double_tap_makes_one_step(party, seat):
    page = seat("Ila")
    page.locator("[data-form=pool][data-stat=sp]").tap()
    button = page.get_by_role("button", name="Spend")
    button.tap(trial=True)
    box = button.bounding_box()
    for _ in range(2):
        page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    is_over(page)
    assert party.stats("sp") == 29


def test_a_step_whose_answer_was_lost_shows_its_result_after_a_reload(party, seat):
    page = seat("Ila")

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route("**/step/*", lose_the_answer)
    dock(page, "Damage")
    page.get_by_label("Amount").fill("2d6")
    tap(page, "Take damage")
    expect(page.locator("#play .trouble")).to_contain_text("will count only once")
    page.unroute_all(behavior="wait")
    page.route("**/step/*", lambda route: route.abort())
    page.reload()
    expect(page.get_by_label("Amount")).to_have_value("2d6")
    page.unroute_all(behavior="wait")
    [step] = steps(party, "do")
    expect(page.locator("#play .result")).to_contain_text(f"Ila takes {20 - party.stats('hp')} damage")
    assert steps(party, "do") == [step]


def test_a_step_outlasts_a_killed_server_and_an_unsent_page_a_reload(party, phones):
    server = Server(party)
    page = phones.open(server.link("Ila") + "#diary")
    page.get_by_label("A new page").fill("<b>Dear</b> diary,\n\nit rained.")
    page.reload()
    expect(page.get_by_label("A new page")).to_have_value("<b>Dear</b> diary,\n\nit rained.")
    server.process.kill()
    server.stop()
    page.get_by_role("button", name="Add the page").tap()
    expect(page.locator("#diary-form .trouble")).to_contain_text("will count only once")
    with serving(party, server.port):
        expect(page.get_by_label("A new page")).to_have_value("")
        page.reload()
        expect(page.locator("[data-part=diary]")).to_contain_text("<b>Dear</b> diary")
        expect(page.get_by_label("A new page")).to_have_value("")
    assert [note["text"] for note in party("notes")["notes"]] == ["<b>Dear</b> diary,\n\nit rained."]
