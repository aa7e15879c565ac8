"""A wizard's campaign with a mage of each house system."""

WIZARDS = (
    "new Mine",
    "wizard on",
    "add Ila --ruleset spelljammer",
    "learn Ila Bolt rank=3",
    "add Oren --ruleset puissance puissance=30 mp=100",
    "learn Oren Ward",
)
WEAKENED = "cast Oren Ward spent=4 --miscast --dice 16,?"
