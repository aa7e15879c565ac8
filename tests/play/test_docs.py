"""Each page's commands run, in order, in a fresh folder. A code block with a file's name adds to that file."""

import re
import shlex
from pathlib import Path

import pytest
from msgspec import inspect

import tracker
from tests.play.test_commands import leaves
from tests.support.game import Game, install
from tests.support.seats import Seat
from tracker.cli.main import miscast
from tracker.engine.play.steps import KINDS
from tracker.rules import schema, vocabulary

ROOT = Path(__file__).parents[2]
PAGES = {path.name: path for path in (ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")))}
TEXTS = {name: path.read_text(encoding="utf-8") for name, path in PAGES.items()}


def code_on(page):
    return " ".join(re.findall(r"`([^`\n]+)`", TEXTS[page]))


@pytest.mark.parametrize("page", [name for name, text in TEXTS.items() if "```sh" in text])
def test_the_commands_on_a_page_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game = Game(tmp_path / "saves")
    for language, file, body in re.findall(r"^```(\w+) ?(\S*)\n(.*?)^```", TEXTS[page], re.MULTILINE | re.DOTALL):
        if file:
            with Path(file).open("a", encoding="utf-8") as out:
                out.write(body)
        for line in body.splitlines() if language == "sh" else ():
            program, *words = shlex.split(line, comments=True)
            code, printed = Seat(game, words[1]).raw(words[2:]) if words[0] == "--seat" else game.raw(words)
            assert (program, code, bool(printed.strip())) == ("miscast", 3 if "# waits" in line else 0, True), printed
            if words[:2] == ["ruleset", "check"]:
                game.saves.mkdir(exist_ok=True)
                install(game, Path(words[2]).read_text(encoding="utf-8"), Path(words[2]).stem)


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!https://)([^)]+)\)", TEXTS[page]):
        file, _, anchor = target.partition("#")
        path = PAGES[page].parent / (file or page)
        assert path.is_file()
        if anchor:
            headings = re.findall(r"^#+ (.*)", TEXTS[path.name], re.MULTILINE)
            assert anchor in [re.sub(r"[^a-z0-9 -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_every_path_in_the_architecture_is_there():
    paths = re.findall(r"`(\w+/[\w/.-]*)`", TEXTS["architecture.md"])
    assert len(paths) > 50
    source = Path(tracker.__file__).parent
    folders = (source, source.parent, ROOT)
    assert [path for path in paths if not any((folder / path).exists() for folder in folders)] == []


def test_the_readme_links_every_page():
    assert set(re.findall(r"\]\(docs/([\w-]+\.md)\)", TEXTS["README.md"])) == PAGES.keys() - {"README.md"}


def test_every_command_is_listed():
    listed = set(re.findall(r"[a-z][a-z-]*", code_on("commands.md")))
    assert {word for name in leaves(miscast) for word in name.split()} <= listed


def keys_of(parts):
    return {field.encode_name for part in parts for field in inspect.type_info(part).fields}


def test_every_key_of_the_format_is_in_its_reference():
    parts = [each for each in vars(schema).values() if isinstance(each, type) and issubclass(each, schema.RuleStruct)]
    assert keys_of(parts) <= set(re.findall(r"\w+", code_on("ruleset-format.md")))


def test_every_step_name_and_function_is_in_its_reference():
    names = {*vocabulary.NAMES, *vocabulary.YIELDING_NAMES, *vocabulary.CAST_NAMES, *vocabulary.EFFECT_NAMES}
    words = {*keys_of(KINDS.values()), *vocabulary.FUNCTIONS, *names}
    assert words <= set(re.findall(r"\w+", code_on("ruleset-steps.md")))
