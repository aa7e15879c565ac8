"""What cannot be seen makes no name, and tells no two names apart."""

import pytest

INVISIBLE = ["\u200b", "\u200d", "\u2060", "\ufeff", "\u00ad", "\u200e", "\u3164", "\ufe0f", "\u2800", "\U000e0041"]


@pytest.fixture
def ila(game):
    game("add Ila --ruleset spelljammer", "add Grom --ruleset companion", "learn Ila Bolt", "learn Ila Ward")
    return game


@pytest.mark.parametrize(
    "command",
    [
        ["new"],
        ["campaign", "rename"],
        ["add", "--ruleset", "companion"],
        ["rename", "Ila"],
        ["learn", "Ila"],
        ["learn", "Ila", "Bolt", "--as"],
        ["invent", "Ila"],
        ["world", "add"],
        ["remind", "--in", "1d"],
        ["note"],
        ["calendar", "--weekdays"],
    ],
    ids=" ".join,
)
def test_a_name_with_nothing_visible_is_refused(ila, command):
    for name in (*INVISIBLE, "\u200b\u200c"):
        assert "only invisible characters" in ila.refused([*command, name])


@pytest.mark.parametrize("unseen", INVISIBLE, ids=ascii)
def test_a_name_with_something_invisible_is_the_same_name(ila, unseen):
    assert "already a mage called Ila" in ila.refused(["add", f"Ila{unseen}", "--ruleset", "companion"])
    assert "already a mage called Ila" in ila.refused(["rename", "Grom", f"{unseen} I{unseen}la"])
    assert "already has a spell" in ila.refused(["learn", "Ila", "Ward", "--as", f"Bo{unseen}lt"])
    assert "share a name" in ila.refused(["calendar", "--weekdays", f"Sun,Sun{unseen}"])
    assert "already" in ila.refused(["new", f"test{unseen}"])
    ila(["add", f"Oren{unseen}", "--ruleset", "companion"], "set Oren hp=3", ["set", f"Grom{unseen}", "hp=4"])
    assert [mage["stats"]["hp"]["value"] for mage in ila("show")["mages"][1:]] == [4, 3]


def flag(region):
    return "\U0001f3f4" + "".join(chr(0xE0000 + ord(letter)) for letter in region) + "\U000e007f"


def test_emoji_and_scripts_keep_their_joiners(game):
    names = [
        "\U0001f9d9\u200d\u2640\ufe0f",  # a woman mage
        "\U0001f9d9\u2640\ufe0f",  # a mage, and then a sign
        flag("gbeng"),
        flag("gbsct"),
        "\u0639\u0644\u06cc\u200c\u0631\u0636\u0627",  # Alireza, in Persian
        "\u0dc1\u0dca\u200d\u0dbb\u0dd3",  # Sri, in Sinhala
    ]
    for points, name in enumerate(names):
        game(["add", name, "--ruleset", "companion"], ["set", name, f"hp={points}"])
    assert [(mage["stats"]["hp"]["value"], mage["name"]) for mage in game("show")["mages"]] == list(enumerate(names))
