"""The tutorials work as they are written, and the reference leaves nothing out."""

import importlib
import inspect
import re

import msgspec
import pytest

import launcher
from launcher.cli.main import COMMANDS
from launcher.contract import hooks
from launcher.contract.cues import CUES
from launcher.contract.settings import as_typed, fields_of
from launcher.host.preferences import LauncherSettings
from launcher.host.start import installed
from launcher.kit.drawing import Drawing
from launcher.rounds.wiring import declared_hooks
from launcher.storage import folders
from launcher.storage.history.record_file import decode_record
from tests.driver import ROOT, Driver, borne
from tests.test_new import tool

PAGES = [*ROOT.glob("*.md"), *(ROOT / "docs").glob("*.md")]


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text("utf-8")


def follow_tutorial(name, plugin):
    """Gives what its last command has printed."""
    blocks = re.findall(
        r"(?:Replace `(\S+)`:\n\n)?```\w+\n(.*?)```", page(f"tutorial-{name}"), re.DOTALL
    )
    for file, code in blocks:
        if file:
            assert (folders.user_plugins() / file).exists()
            (folders.user_plugins() / file).write_text(code, "utf-8")
        for line in [] if file else code.splitlines():
            if not line.startswith("python main.py play "):
                said = borne(*line.removeprefix("python main.py").split())
                assert "not known" not in said
            else:
                borne("plugins")  # it writes the template's settings file, as the window would
    assert "passed" in tool("pytest", "--no-xvfb", plugin, cwd=folders.user_plugins())
    return said


def test_the_bot_of_the_tutorial_wins_its_tournament():
    assert "1  viper" in follow_tutorial("bot", "viper")


@pytest.mark.parametrize(
    ("name", "plugin", "game"), [("game", "moles", "moles"), ("extension", "shield", "snake")]
)
def test_a_tutorial_works_word_for_word(name, plugin, game):
    follow_tutorial(name, plugin)
    user = Driver()
    user.play(game)
    assert user.session.notices.all() == []
    assert plugin in [part.name for part in user.round.lineup.parts]


def public_names():
    yield from launcher.__all__
    yield from [name for name in vars(launcher.palette) if name.isupper()]
    yield from [*CUES, *declared_hooks(hooks)]
    for kind in (launcher.Game, launcher.Extension, launcher.Context, launcher.Ranking):
        yield from [name for name in kind.__struct_fields__ if not name.startswith("_")]
    for kind in (launcher.Model, launcher.Canvas, launcher.Round, launcher.Context, Drawing):
        yield from [name for name in vars(kind) if not name.startswith("_")]
    for function in (launcher.start, launcher.setting, launcher.Canvas.text, launcher.Canvas.rect):
        yield from set(inspect.signature(function).parameters) - {"self"}
    for game in installed().games.values():
        yield from declared_hooks(game.hookspecs)
        yield from importlib.import_module(f"plugins.{game.name}").__all__


def test_every_public_name_and_hook_is_in_the_reference():
    code = " ".join(re.findall(r"`([^`\n]+)`", page("reference")))
    assert set(public_names()) - set(re.findall(r"\w+", code)) == set()


def test_every_command_and_setting_is_documented():
    assert [name for name in COMMANDS if f"`{name}" not in page("playing")] == []
    for settings in [LauncherSettings, *(part.settings for part in installed().parts.values())]:
        for field in fields_of(settings).values():
            assert f"| `{field.name}` | `{as_typed(field.default)}` |" in page("settings")


def test_the_example_of_a_record_is_one(tmp_path):
    (example,) = re.findall(r"```json\n(.*?)```", page("formats"), re.DOTALL)
    decode_record(example, "").save(tmp_path / "out.json")
    written = msgspec.json.decode((tmp_path / "out.json").read_bytes())
    assert written == msgspec.json.decode(example)


@pytest.mark.parametrize("file", PAGES, ids=lambda file: file.name)
def test_the_files_that_a_page_names_exist(file):
    text = file.read_text("utf-8")
    links = [file.parent / link for link in re.findall(r"\]\(([^)#]+)", text)]
    paths = [
        ROOT / path for path in re.findall(r"\b((?:launcher|plugins|examples)/[\w/]+\.\w+)", text)
    ]
    assert [path for path in links + paths if not path.exists()] == []
