"""A small ruleset that lists spells."""

from tests.support.game import Game, install

HEDGE = """\
format = 3
name = "Hedge"
units.turn = "10 minutes"
remedies.salve = "Salve"
effects.dazed = { name = "Dazed" }

[stats]
hp = { pool = true, default = 30 }
wit = { default = 3 }
class = { choices = ["witch", "druid"] }

[spell]
tier = { default = 1, max = 3 }
quiet = { choices = ["no", "yes"] }
uses = { default = 0 }

[casting]
steps = [{ change = "uses", by = 1 }, { end = "success" }]

[actions.hurt]
fields.amount = {}
steps = [{ change = "hp", by = "-amount" }]

[spells."Ember Dart"]
text = "A spark flies at one foe."
classes = ["druid"]
fields = { tier = 2 }
harms = "2d6 + tier"

[spells."Ember Cloak"]
text = "Sparks circle the caster."
left = "Its light is the table's."
classes = ["witch"]
fields = { tier = 3, quiet = "yes" }
gives = { wit = 2 }
for = "2 turns"

[spells."Crone's Eye"]
text = "A stare that dazes."
inflicts = "dazed"
"""


def hedge_game(saves):
    game = Game(saves, "new Moor")
    install(game, HEDGE, "hedge")
    game("add Ila --ruleset hedge", "add Juno --ruleset hedge class=druid")
    return game


def correct(game, *pairs):
    """Rewrites the ruleset, with each old text replaced by the new one."""
    text = HEDGE
    for old, new in pairs:
        assert old in text
        text = text.replace(old, new)
    install(game, text, "hedge")
