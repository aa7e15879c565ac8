"""The page's forms, filled in and sent as a browser would, with no server."""

import itertools
from html.parser import HTMLParser
from random import Random
from urllib.parse import parse_qsl

import pytest

from tests.support.game import Game
from tests.support.seats import Loaded, table
from tests.support.short_cuts import played_once
from tracker.actions.campaigns.viewer import Home
from tracker.base.errors import Refused
from tracker.web import parts, playing


class Sheet(HTMLParser):
    """What the server sent: its `kind`, its `text`, and the `values` that it would send back untouched."""

    def __init__(self, html):
        super().__init__()
        self.html, self.kind, self.step, self.text = html, "", "", ""
        self.values, self.links, self.buttons = [], [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        has = dict(attributes)
        self.kind = self.kind or has["class"]
        self.step = has.get("data-step", self.step)
        is_box = has.get("type") in ("radio", "checkbox")
        if tag == "input" and ("checked" in has or not is_box):
            self.values.append((has["name"], has.get("value", "")))
        elif "data-form" in has:
            self.links.append((has["data-form"], parse_qsl(has["data-with"])))
        elif tag == "button" and "name" in has:
            self.buttons.append((has["name"], has["value"]))

    def handle_data(self, data):
        self.text += data


class Page:
    keys = itertools.count()

    def __init__(self, game, name, rolls=()):
        self.viewer = Home.at(game.saves).seat_by_name(None, name, Loaded(list(rolls), 1))

    def open(self, name, values=(), **more):
        return Sheet(playing.form(self.viewer, name, [*values, *more.items()]))

    def send(self, sheet, *values, key=""):
        return Sheet(playing.step(self.viewer, sheet.step, [*sheet.values, *values], key or str(next(self.keys))))


@pytest.fixture
@played_once
def party(game):
    table(game)("add Orc --ruleset companion hp=30 --side foe", "add Rat --ruleset companion hp=30 --side foe")
    game("add Sable --ruleset fifth level=5 hp=30", "learn Sable 'Magic Missile'", "learn Sable Fireball")
    game("learn Sable Orb spell_level=2 concentration=yes --harms 4 --lingers")
    return game


def test_the_rules_in_play_can_be_read_and_no_others(party):
    party("add Spy --ruleset mausritter --hidden")
    page = Page(party, "Ila")
    own = page.open("rules")
    assert "Blindness" in own.text
    assert ("rules", [("ruleset", "fifth")]) in own.links
    assert "Concentration" in page.open("rules", ruleset="fifth").text.title()
    assert "mausritter" not in own.html
    assert page.open("rules", ruleset="mausritter").kind == "refusal"


def test_each_game_casts_with_one_button_and_offers_its_actions(tmp_path):
    game = Game(tmp_path, "demo")
    casters = {mage["ruleset"]: mage["name"] for mage in game("show")["mages"] if mage["spells"]}
    assert len(casters) == 6
    game("end Tam stunned")
    for name in casters.values():
        page = Page(game, name)
        for link in page.open("more").links:
            assert page.open(*link).kind == "plain" or link[0] == "take-back"
        sheet = page.open(*page.open("cast").links[0])
        assert sheet.kind == "cast"
        sheet = page.send(sheet, *([] if aimed_at(sheet) else [("target", "(nobody)")]))
        while sheet.kind == "question":
            sheet = page.send(sheet, sheet.buttons[-1])
        assert sheet.kind.startswith("result"), sheet.text
        assert game("log --last 1")["entries"][0]["seat"] == name


def test_darts_are_shared_out_from_a_higher_slot(party):
    page = Page(party, "Sable", rolls=[1] * 4)
    sheet = page.open("cast", [("field:slot", "2")], spell="Magic Missile")
    assert "4 darts" in sheet.text
    assert "Costs 1 of your Level 2 slots (3/3)" in sheet.text
    page.send(sheet, ("target", "Rat"), ("parts:Orc", "3"))
    assert [party.stats("hp", name=name) for name in ("Orc", "Rat")] == [24, 28]


def test_a_blast_is_aimed_at_every_foe_until_the_player_picks(party):
    page = Page(party, "Sable")
    sheet = page.open("cast", spell="Fireball")
    assert [value for name, value in sheet.values if name == "target" and value] == ["Orc", "Rat"]
    again = page.open("cast", [("target", "Rat"), ("target", "")], spell="Fireball")
    assert [value for name, value in again.values if name == "target" and value] == ["Rat"]


def aimed_at(sheet):
    return [value for name, value in sheet.values if name == "target" and value]


def test_the_last_target_is_picked_while_they_stand(party):
    page = Page(party, "Ila", rolls=[10, 4])
    assert aimed_at(page.open("cast", spell="Bolt")) == ["Orc"]
    page.send(page.open("cast", spell="Bolt", target="Rat"))
    assert aimed_at(page.open("cast", spell="Bolt")) == ["Rat"]
    party("retire Rat")
    assert aimed_at(page.open("cast", spell="Bolt")) == ["Orc"]


def test_a_spell_goes_at_nobody_only_if_that_is_chosen(game):
    page = Page(table(game), "Ila", rolls=[10, 4])
    sheet = page.open("cast", spell="Bolt")
    assert "Tap whom" in page.send(sheet).text
    assert game.stats("sp") == 30
    assert "reaches nobody" in page.send(sheet, ("target", "(nobody)")).text
    assert game.stats("sp") == 28


def test_the_rules_name_the_ready_spells_and_no_command(party):
    rules = Page(party, "Sable").open("rules").text
    assert "Fireball" in rules
    assert "miscast spells" not in rules


def test_a_spell_lands_again_and_is_ended(party):
    page = Page(party, "Sable")
    page.send(page.open("cast", spell="Orb"))
    assert "This ends Orb" in page.open("cast", spell="Orb").text
    page.send(page.open(*page.open("more").links[0]))
    assert party.stats("hp", name="Orc") == 22
    ending = page.open("end", spell="Orb")
    first = page.send(ending, key="once")
    assert page.send(ending, key="once").html == first.html
    assert "has ended" in page.open("again", spell="Orb").text


def test_a_spell_is_renewed_for_its_upkeep(party):
    page = Page(party, "Ila", rolls=[10])
    page.send(page.open("cast", spell="Shield"))
    page.send(page.open("renew", spell="Shield"))
    assert party.stats("sp") == 28


def test_a_rest_takes_its_fields_and_a_missing_one_is_named(party):
    page = Page(party, "Sable", rolls=[3, 4])
    page.send(page.open("pool", stat="hp"), ("sign", "-"), ("field:amount", "10"))
    ward, rest = (page.open(*link) for link in page.open("more").links[:2])
    assert "cannot be empty" in page.send(ward).text
    [dice] = [name for name, _ in rest.values if name.startswith("field:")]
    page.send(rest, (dice, "2"))
    assert party.stats("hp", name="Sable") == 27


def test_a_repeated_cast_gets_its_question_again_and_a_stale_reply_does_nothing(party):
    page = Page(party, "Tam", rolls=[1, 1])
    cast = page.open("cast", spell="Blast")
    defile = page.send(cast, key="once")
    assert "Defile" in defile.text
    assert page.send(cast, key="once").html == defile.html
    assert "Which ally" in page.send(defile, ("reply", "yes")).text
    before = party.live_file.read_bytes()
    assert page.send(defile, ("reply", "no")).kind == "refusal"
    assert party.live_file.read_bytes() == before


def test_a_player_asks_for_an_earlier_step_back(party):
    page = Page(party, "Ila")
    assert "no step lately" in page.open("take-back").text
    for amount in ("12", "2"):
        page.send(page.open("damage"), ("field:amount", amount))
    sheet = page.open("take-back")
    [(_, newest)] = sheet.values
    asked = page.send(sheet, ("number", str(int(newest) - 1)))
    assert "asks the GM to take back" in asked.text
    assert "12 damage" in asked.text
    assert party.stats("hp") == 6


def test_twins_get_the_same_forms(tmp_path):
    sent = []
    for secrets in ([], ["note 'A trap'", "add Spy --ruleset companion --side foe", "hide Spy"]):
        game = Game(tmp_path / str(len(secrets)), "new test", *secrets)
        page = Page(table(game), "Tam", rolls=[1, 1])
        forms = [page.open(name) for name in ("cast", "more", "why", "damage")]
        cast = page.open("cast", spell="Blast")
        defile = page.send(cast, ("target", "Wolf"))
        sent.append([sheet.html for sheet in (*forms, cast, defile, page.send(defile, ("reply", "yes")))])
    assert sent[0] == sent[1]


def test_twins_are_told_the_same_of_what_they_missed(tmp_path):
    sent = []
    for secrets in ([], ["note 'A trap'", "add Spy --ruleset companion hp=5 --hidden", "damage 1 Spy"]):
        game = table(Game(tmp_path / str(len(secrets)), "new test"))
        game("damage 5 Ila", *secrets, "damage 2 Ila")
        sent.append(parts.on_demand(Page(game, "Ila").viewer, "missed", "0"))
    assert sent[0] == sent[1]
    assert "5 damage" in sent[0]


def test_markup_stays_text(party):
    party("learn Ila '<i>\"Zap' --harms 1", "add '<i>\"Imp' --ruleset companion --side foe")
    page = Page(party, "Ila", rolls=[10])
    cast = page.open("cast", spell='<i>"Zap')
    for sheet in (page.open("cast"), cast, page.open("cast", spell="<i>"), page.send(cast, ("target", '<i>"Imp'))):
        assert "<i>" in sheet.text
        assert "<i>" not in sheet.html


def test_whatever_is_sent_gets_an_answer_and_no_traceback(party):
    party("dice typed")
    names = ["spell", "action", "stat", "sign", "target", "parts:Orc", "asked", "reply", "reply:0", "die", "own-die"]
    names += ["rest", "mark", "text", "number", "answer:defile", "answer:"]
    names += ["field:amount", "field:slot", "field:.dice", "field:.rolled", "field:"]
    values = ["", "Blast", "Orb", "Orc", "hurt", "hp", "-", "die", "each:x", "name:"]
    values += ["1", "-1", "9" * 5000, "\0", "²", ","]
    forms = ["cast", "again", "damage", "heal", "pool", "do", "renew", "end", "roll", "why", "more"]
    steps = ["cast", "again", "resume", "blow", "pool", "do", "renew", "end", "roll", "note", "take-back"]
    rng = Random(1)
    for page in (Page(party, "Tam"), Page(party, "Sable")):
        for key in range(150):
            pairs = [(name, rng.choice(values)) for name in rng.sample(names, 8)]
            assert page.open(rng.choice(forms), pairs).kind
            assert Sheet(playing.step(page.viewer, rng.choice(steps), pairs, str(key))).kind
    with pytest.raises(Refused):
        playing.step(page.viewer, "hide", [], "key")
    before = party.live_file.read_bytes()
    assert Sheet(playing.step(page.viewer, "undo", [], "key")).kind == "refusal"
    assert party.live_file.read_bytes() == before
