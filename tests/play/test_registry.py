"""An action is declared once. Its command, its form and its palette entry are made from that."""

import ast
import importlib
import pkgutil
import re
import subprocess
import sys
from pathlib import Path
from typing import Annotated

import pytest

from tests.support.app import on_the_loop, opened
from tracker.actions import registry
from tracker.actions.action import Action
from tracker.actions.changes.rolling import RollDice
from tracker.actions.changes.spell_picks import LearnPicked
from tracker.actions.changes.together import Together
from tracker.actions.parameters import Parameter, slots_of
from tracker.actions.targets import MageRef, Secret
from tracker.base.errors import Fix, Refused
from tracker.cli import advice as command_advice
from tracker.tui import advice as app_advice

SOURCE = Path(registry.__file__).parents[1]


class Christen(Action, frozen=True, kw_only=True):
    """Give a mage an epithet."""

    command = "christen"
    example = "christen Ila --epithet Bold"
    title = "Give this mage an epithet"

    mage: MageRef
    epithet: Annotated[str, Parameter("Epithet", "A word such as Bold.", option="epithet")] = "Plain"
    secret: Secret = False

    def apply(self, tx):
        mage = tx.mage(self.mage)
        mage.name += f" the {self.epithet}{'?' if self.secret else ''}"
        return tx.headline(f"Hail {mage.name}", mage)


@pytest.fixture
def christen(monkeypatch):
    monkeypatch.setitem(registry.actions(), Christen.command, Christen)


@pytest.mark.usefixtures("christen")
def test_a_new_action_is_a_command_with_help_and_undo(demo):
    assert "A word such as Bold." in demo.text("christen --help")
    assert demo("christen ila --epithet Bold --secret")["text"] == ["Hail Ila the Bold?"]
    assert 'Did you mean "Juno"' in demo.refused("christen Junoo")
    assert (demo("log")["entries"][-1]["kind"], demo("undo", "show")["mages"][0]["name"]) == ("christen", "Ila")


@pytest.mark.usefixtures("christen")
@on_the_loop
async def test_a_new_action_is_in_the_palette_with_a_form(demo):
    async with opened(demo) as user:
        await user.keys("down colon =epithet enter", "Epithet", "Secret", "A word such as Bold.")
        await user.keys("=Wise enter", "Hail Juno the Wise")


class Bond(Action, frozen=True, kw_only=True):
    command = "bond"
    title = "Bond two mages"

    mage: MageRef
    other: MageRef

    def apply(self, tx):
        return tx.headline(f"{tx.mage(self.mage).name} is bound to {tx.mage(self.other).name}")


@on_the_loop
async def test_only_the_first_mage_of_an_action_is_the_selected_one(demo, monkeypatch):
    monkeypatch.setitem(registry.actions(), Bond.command, Bond)
    async with opened(demo) as user:
        await user.keys("colon =bond_two enter =oren enter", "Ila is bound to Oren")


def test_no_action_is_missing_from_the_registry():
    names = [found.name for found in pkgutil.walk_packages([str(SOURCE)], "tracker.")]
    members = [member for name in names for member in vars(importlib.import_module(name)).values()]
    declared = {each for each in members if isinstance(each, type) and issubclass(each, Action)}
    assert {*registry.actions().values(), Together, LearnPicked, RollDice} == {
        action for action in declared if "command" in vars(action)
    }
    assert len(registry.actions()) == sum(map(len, registry.SECTIONS.values()))


def test_the_record_of_any_action_but_a_retraction_or_a_correction_can_be_read():
    assert registry.recorded_action("together", {}) == Together()
    for command, action in registry.actions().items():
        parameters = {slot.name: _example(slot) for slot in slots_of(action) if slot.required}
        if command in ("retract", "correct"):
            with pytest.raises(Refused, match="cannot be read"):
                registry.recorded_action(command, parameters)
        else:
            assert registry.recorded_action(command, parameters) == action(**parameters)


def _example(slot):
    if slot.shape == "pairs":
        return {}
    return slot.of_one(slot.words[0] if slot.words else "1")


def test_each_face_has_words_for_every_fix_and_the_apps_name_no_flag():
    assert set(command_advice.ADVICE) == set(app_advice.ADVICE) == set(Fix)
    assert not any("--" in sentence for sentence in app_advice.ADVICE.values())


def messages_in(path):
    """The text of each string that is given to a call: messages, and no docstrings or examples."""
    calls = [node for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))) if isinstance(node, ast.Call)]
    return [node.value for call in calls for node in ast.walk(call) if isinstance(node, ast.Constant)]


def test_no_message_outside_the_commands_names_a_flag_or_a_command():
    paths = [path for path in SOURCE.rglob("*.py") if "cli" not in path.parts[len(SOURCE.parts) :]]
    texts = [str(text) for path in paths for text in messages_in(path)]
    assert len(texts) > 1000
    assert [text for text in texts if re.search(r"(?:^| )--[a-z]|miscast (?:add|new|restore|ruleset|odds)", text)] == []


def test_the_faces_never_read_the_true_state():
    source = "".join(
        path.read_text(encoding="utf-8") for face in ("cli", "tui") for path in (SOURCE / face).rglob("*.py")
    )
    # `does.save` is a spell's detail: whether it can be resisted.
    assert re.findall(r"\w*(?:\.state|(?<!\bdoes)\.save|\.visible)\b", source) == []


def test_show_imports_none_of_the_engines_moving_parts(demo):
    code = (
        "import re, sys; from tracker.cli.main import *; run_command_line(['show'], None);"
        "sys.exit(' '.join(name for name in sys.modules if re.search(r'[.]play|[.]changes[.]|jinja', name)) or 0)"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (done.stderr, "Blindness" in done.stdout) == ("", True)
