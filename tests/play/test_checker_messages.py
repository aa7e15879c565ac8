"""What `ruleset check` says about actions, landing, rerolls and other keys."""

import pytest

from tests.support.game import install

HEAD = 'format = 3\nname = "Mine"\nstats.hp = { pool = true, default = 9 }\n'
CASTS = "casting.steps = []\n"


def step(text):
    return f"casting.steps = [{{ {text} }}]"


def problems(game, text):
    return game.refused(["ruleset", "check", install(game, HEAD + text)])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("actions.hurt.steps = []", "needs the number field amount"),
        ("actions.pay = { fields.amount.text = true, steps = [] }", "needs the number field amount"),
        ("actions.rest = { fields.hp = {}, steps = [] }", "This name is taken"),
        ("actions.rest = { needs.hpp = 1, steps = [] }", 'Did you mean "hp"?'),
        ('actions.rest = { fields.hours = {}, steps = [{ change = "hp", by = "huors" }] }', 'Did you mean "hours"?'),
        ('actions.rest.label = "Rest"', "actions.rest.steps: This key is missing"),
        (step('lands = "named"'), '"on" goes with lands = "named"'),
        (step('lands = "caster", on = "mage"'), '"on" goes with lands = "named"'),
        (step('lands = "target"'), "targets"),
        (step('lands = "targets", scale = "triple"'), "double"),
        (step('lands = "named", on = "mage", asks = "whom"'), 'question "whom"'),
        (step('lands = "targets", with.bonus = 1'), "casting.offers"),
        (step('grade = "totl"'), "totl"),
        (step('release = "all"'), "spells"),
        ("casting = { offers.hp = {}, steps = [] }", "taken by stats"),
        (f'house_rules.mode = {{ choices = ["a", "b"], solo = "c" }}\n{CASTS}', "not a value of this house rule"),
        (f'spell.kind = {{ choices = ["gk"], words.kg = "general" }}\n{CASTS}', 'choice "kg"'),
    ],
)
def test_a_mistake_is_named_with_its_line(game, text, message):
    told = problems(game, text)
    assert (message in told, "line 4" in told) == (True, True), told


@pytest.mark.parametrize("text", ["", "spell.cost = {}\nactions.rest.steps = []"])
def test_only_a_ruleset_with_actions_and_no_spells_can_do_without_casting(game, text):
    assert '"casting" is missing' in problems(game, text)


def test_the_clock_cannot_land_a_spell(game):
    assert "line 4" in problems(game, f'sleep.steps = [{{ lands = "caster" }}]\n{CASTS}')


def test_one_action_cannot_read_anothers_field(game):
    told = problems(game, 'actions.a = { fields.hours = {}, steps = [] }\nactions.b.steps = [{ say = "{hours}" }]')
    assert ("hours" in told, "line 5" in told) == (True, True), told
