"""Playing on the page with a thumb. Real dice make each result known."""

import pytest

from tests.support.seats import table
from tests.support.short_cuts import played_once
from tests.support.web import serving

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
    expect(page.locator("#play .cost")).to_have_text("SP: costs 2, of 30/30")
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
