"""One player's wizard under three curses, for the pictures of a sheet."""

EVENINGS = (
    "wizard on",
    "calendar --months Thaw:30,Sowing:30,Harvest:30,Frost:30",
    "add Ila --ruleset spelljammer sp=30 hp=24 wp=17 ma=18",
    "learn Ila Starlight rank=8 chance=80",
    "learn Ila Farsight rank=4 chance=70",
    "learn Ila Bolt kind=sk rank=3 chance=65 --harms 1d6+rank",
    "learn Ila Starfall kind=sk rank=3 chance=60 --harms 3d6",
    "learn Ila 'Void Gate' kind=arcane rank=4 chance=45",
    "advance 2d",
    "cast Ila Bolt --dice 98,61,?",
    "advance 6d",
    "afflict Ila migraines",
    "advance 4d",
    "invent Ila 'Mummy rot' --for 3w con=-2",
)
