"""The words that the format gives to every ruleset, shared by the checker and the engine."""

NAMES = ("mage", "penalty", "solo", "forgotten_spells")
CAST_NAMES = ("spell", "miscast", "encounter")
EFFECT_NAMES = ("ticks", "age")
YIELDING_NAMES = ("sustaining", "side", "known_spells")  # a ruleset that has its own name of this kind keeps it

FACE_FUNCTIONS = ("matches", "highest", "lowest", "showing", "reaching")
# Each function with its number of arguments; 0 stands for any number.
FUNCTIONS = {
    "min": 0,
    "max": 0,
    "abs": 1,
    "roll": 1,
    "has": 1,
    "count": 1,
    "base": 1,
    "maximum": 1,
    "in_world": 1,
    "chart": 3,
    "pick": 1,
    "listed_as": 1,
    "natural": 1,
    "matches": 1,
    "highest": 1,
    "lowest": 1,
    "showing": 2,
    "reaching": 2,
}

# The actions that mean the same in every ruleset, each with the field `amount`.
HURT, HEAL, PAY = COMMON_ACTIONS = ("hurt", "heal", "pay")
WARD = "ward"  # means the same wherever a ruleset has it with an amount; any other of that name is its own
SPELL_WARD = "spell_ward"  # what spells run in a ruleset whose `ward` is its own
AMOUNT = "amount"
CRITICAL = "critical"  # the field by which `hurt` learns of a critical hit
LEVEL = "level"  # the stat that a new level raises
CLASS = "class"  # the stat by which listed spells are offered

CASTING_ROLL = "the casting roll"  # how the reason for that roll begins, unless the ruleset gives another
BEFORE_MODIFIERS = ", before modifiers"  # follows that, if the roll is more than its dice
ROLL = "roll"  # the name of that roll's total
OUTCOMES = ("success", "failure", "miscast")
SPELL = "spell"  # the name of the spell that is cast, and of an action's field that names one
