"""A table of thousands of rows plays like a small one. Every command here reads the save afresh."""

import shutil
import tomllib
from fractions import Fraction

import pytest

from tests.support.game import HOUR
from tests.support.rule_texts import loaded
from tests.support.surges import surge_list
from tracker.engine.play import survey
from tracker.library import checked_files, stored

ODD_ONE = """
[routines]
omen = [{ table = "surge", row = "odd" }]
[tables.surge.rows.odd]
text = "Omen {omen}"
steps = [{ effect = "doom" }]
[effects.doom]
secret = "whole"
"""


def ruleset(rows):
    head = 'format = 2\nname = "Big"\nstats.omen = {}\ncasting.table = "surge"\n'
    body = "".join(f'rows.{n} = {{ text = "Surge {n}", for = "{n % 60 + 1} minutes" }}\n' for n in range(1, rows + 1))
    return f'{head}[tables.surge]\ndice = "1d{min(rows, 20_000)}"\n{body}'


def install(game, text):
    path = game.saves / "_rulesets" / "big.toml"
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


@pytest.fixture
def big(game):
    install(game, ruleset(600))
    game("add Ila --ruleset big", "learn Ila Bolt")
    return game


def test_an_imported_row_gives_its_effect_and_its_timer(game, tmp_path):
    (tmp_path / "surges.txt").write_text(surge_list(1_000), encoding="utf-8")
    game(f"ruleset import {(tmp_path / 'surges.txt').as_posix()} --id surges --into fifth")
    game("add Ila --ruleset surges wild=yes", "learn Ila Bolt")
    assert "lantern 870" in game.text("cast Ila Bolt --miscast --dice 870,3")
    game.lasts_exactly("row-870", 3 * HOUR)


def test_the_largest_table_is_rolled_to_its_ends(game):
    install(game, ruleset(20_000))
    game("add Ila --ruleset big", "learn Ila Bolt", "cast Ila Bolt --dice 20000", "cast Ila Bolt --dice 1")
    assert game.effects() == [("row-20000", 21), ("row-1", 2)]
    chances = game("odds Ila Bolt")["rows"]
    assert (len(chances), set(map(Fraction, chances.values()))) == (20_000, {Fraction(1, 20_000)})


def test_one_row_more_is_refused(game, tmp_path):
    (tmp_path / "surges.txt").write_text(surge_list(20_001), encoding="utf-8")
    assert "20,000" in game.refused(f"ruleset import {(tmp_path / 'surges.txt').as_posix()} --id surges")
    assert "1 to 20,000 rows" in game.refused(f"ruleset check {install(game, ruleset(20_001)).as_posix()}")


def test_what_only_one_row_does_is_known_of_the_stored_table():
    rules = loaded(
        ruleset(600) + ODD_ONE,
        "big",
    ).rules
    read = stored.decoded(stored.encoded(rules))
    assert survey.holds_secret(read, read.tables["surge"])
    assert "omen" in survey.names_read(read, read.casting.steps)
    assert (read, stored.encoded(read)) == (rules, stored.encoded(rules))


def test_the_campaigns_copy_serves_when_the_file_is_gone(big):
    shutil.rmtree(big.saves / "_rulesets")
    big("cast Ila Bolt --dice 599")
    big.lasts_exactly("row-599", 60)


def test_a_damaged_row_in_a_copy_is_never_played(big):
    for path in (*big.live_file.parent.glob("rulesets/*"), big.saves / "_rulesets" / checked_files.FOLDER / "big"):
        path.write_bytes(path.read_bytes().replace(b"Surge 77", b"Wrong 77"))
    assert "Surge 77" in big.text("cast Ila Bolt --dice 77")


def test_an_edit_to_the_file_counts_at_once(big):
    install(big, ruleset(600).replace("Surge 77", "Storm 77"))
    assert "Storm 77" in big.text("cast Ila Bolt --dice 77")


def test_exports_carry_the_whole_table(big, tmp_path):
    big(
        f"export mage Ila {(tmp_path / 'ila.toml').as_posix()}", f"export campaign {(tmp_path / 'all.json').as_posix()}"
    )
    sheet = tomllib.loads((tmp_path / "ila.toml").read_text(encoding="utf-8"))
    assert len(sheet["rules"]["tables"]["surge"]["rows"]) == 600
    shutil.rmtree(big.saves / "_rulesets")
    big(f"import campaign {(tmp_path / 'all.json').as_posix()} --as moved")
    assert "Surge 77" in big.text("--campaign moved cast Ila Bolt --dice 77")
