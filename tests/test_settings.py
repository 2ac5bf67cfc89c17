import os
import tomllib
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest

from launcher import Session
from launcher.storage import folders
from tests.driver import CATCH, Driver, borne, spec_of

SETTINGS = """
from typing import Annotated, Literal
import msgspec
from launcher import setting

class S(msgspec.Struct, frozen=True):
    speed: Annotated[int, msgspec.Meta(ge=1, le=30, description="How fast")] = 8
    wind: Annotated[float, msgspec.Meta(ge=0)] = 0.5
    mode: Literal["calm", "wild"] = "calm"
    path: str = ""
    size: tuple[int, int] = (3, 4)
    shiny: Annotated[bool, setting("Only for show", splits_scores=False)] = False
"""
TUNABLE = CATCH.replace("controls=controls", "controls=controls, settings=S") + SETTINGS


@pytest.fixture
def file(plugin):
    plugin("catch.py", TUNABLE)
    folders.plugin_settings().mkdir(parents=True)
    return folders.plugin_settings() / "catch.toml"


def read():
    session = Session()
    return session.settings("catch"), " ".join(session.notices.all())


def change(**values):
    session = Session()
    return session.preferences.section(session.catalog.game("catch")).update(values)


def test_a_first_run_writes_commented_files_that_read_back_without_complaint(file):
    borne("paths")
    assert "# How fast (a whole number from 1 to 30)\nspeed = 8\n" in file.read_text()
    assert tomllib.loads(folders.launcher_settings().read_text())["language"] == "auto"
    session = Session()
    session.create_default_files()
    assert session.notices.all() == []


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("speed = 31", "speed cannot be 31. Allowed: a whole number from 1 to 30. The default, 8,"),
        ('speed = "9"', "a whole number"),
        ("speed = true", "a whole number"),
        ("wind = inf", "wind cannot be"),
        ('mode = "mad"', 'Allowed: "calm", "wild"'),
        ("size = [1]", "a list such as [3, 4]"),
        ('path = "D:\\temp"', "'single quotes'"),
        ("sped = 3", "Did you mean “speed”"),
        ("controls = 3", "write [catch.controls]"),
        ('controls.left = ["Lft"]', "Did you mean “Left”"),
    ],
)
def test_a_wrong_line_is_reported_and_the_right_ones_count(file, line, words):
    file.write_text(f"[catch]\n{line}\nshiny = true\n")
    settings, notice = read()
    assert words in notice and str(file) in notice
    assert settings == type(settings)(shiny=True)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[catch]\n\nshiny = oui", "line 3: write true or false"),
        ('[catch]\npath = "C:\\Users\\me"', "line 2: put a path in 'single quotes'"),
        ("[catch]\nwind = 1,5", "decimal point"),
        ("[catch]\nmode = wild", "straight quotes"),
        ("[catch]\nspeed\xa0= 3", "no-break space"),
        ("x = {" + "a." * 100_000 + "a = 1}", "nested too deeply"),
        ('"\\""' + ".a" * 30_000 + " = 1", "nested too deeply"),
        ("[catch", "line 1"),
        ("a = " + "[" * 5000, "nested too deeply"),
        ("a." * 100_000 + "a = 1", "nested too deeply"),
        ("a = " + "9" * 5000, "left as it is"),
        ("#" * (256 * 1024 + 1), "256 KB"),
    ],
    ids=range(12),
)
def test_a_broken_file_is_reported_and_never_overwritten(file, text, words):
    file.write_text(text, "utf-8")
    assert words in read()[1]
    assert not change(speed=9) and file.read_text("utf-8") == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_a_file_as_people_save_it_is_read_and_its_comments_are_kept(file, encoding):
    file.write_bytes("[Catch]\r\nSpeed = 12 # réglé\r\nmode = 'Wild'\r\n".encode(encoding))
    settings, notice = read()
    assert (settings.speed, settings.mode, notice) == (12, "wild", "")
    assert change(speed=13)
    kept = "utf-8-sig" if encoding == "utf-8-sig" else "utf-8"
    assert file.read_bytes() == "[Catch]\r\nSpeed = 13 # réglé\r\nmode = 'Wild'\r\n".encode(kept)


@pytest.mark.skipif(os.name == "nt", reason="links and modes")
def test_a_change_keeps_unknown_tables_the_mode_and_a_link(file, tmp_path):
    real = tmp_path / "real.toml"
    real.write_text("# mine\n[gone]\nx = 1\n")
    real.chmod(0o640)
    file.symlink_to(real)
    assert change(path='a "b" \\ é')
    assert file.is_symlink() and real.stat().st_mode & 0o777 == 0o640
    assert (
        real.read_text("utf-8").startswith("# mine\n[gone]\nx = 1\n")
        and read()[0].path == 'a "b" \\ é'
    )


def test_a_file_that_nobody_has_changed_follows_its_plugin(file, plugin):
    borne("paths")
    plugin("catch.py", TUNABLE, ("= 8\n    wind", "= 12\n    gale"))
    assert "known" not in borne("paths")
    assert "speed = 12" in file.read_text() and "wind" not in file.read_text()
    file.write_text(file.read_text() + "# mine\n")
    plugin("catch.py", TUNABLE)
    assert "“gale” is not known" in borne("paths") and "speed = 12" in file.read_text()


@pytest.mark.parametrize(
    "text", ["catch.speed = 5\ncatch.shiny = true\n", "catch = {speed = 5, shiny = true}\n"]
)
def test_a_change_never_displaces_other_keys(file, text):
    file.write_text(text)
    user = Driver()
    user.choose("catch")
    user.click("controls", "action left")
    user.keys("Q")
    assert (read()[0].speed, read()[0].shiny) == (5, True)


def test_values_that_do_not_go_together_are_listed_until_they_are_mended(file, plugin):
    plugin("catch.py", TUNABLE + "    def __post_init__(self):\n        assert self.speed != 3\n")
    file.write_text("[catch]\nspeed = 3\nwind = -1\n")
    user = Driver()
    assert "Problems: 2" in user.text
    user.choose("catch")
    user.click("settings", "reset")
    user.agree("Reset")
    user.click("back")
    assert "Problems" not in user.text


def change_one(pair):
    return all(change(**dict([pair])) for _time in range(10))


def test_launchers_at_once_lose_none_of_each_others_changes(file):
    with ProcessPoolExecutor(3, get_context("spawn")) as pool:
        assert all(pool.map(change_one, [("speed", 2), ("mode", "wild"), ("shiny", True)]))
    settings, _notice = read()
    assert (settings.speed, settings.mode, settings.shiny) == (2, "wild", True)


def test_the_screen_shows_descriptions_and_bounds_and_writes_the_same_file(file):
    file.write_text("[catch]\nspeed = 29 # mine\n")
    user = Driver()
    user.choose("catch")
    user.click("settings")
    assert "How fast" in user.text and "from 1 to 30 · default: 8" in user.text
    user.keys("Right", "Right", "Down", "Down", "Enter")
    user.click("field size")
    user.keys("End")
    user.type("x")
    user.click("done")
    assert "Size cannot be" in user.text
    user.keys("Backspace")
    user.type("0")
    user.keys("Enter")
    assert file.read_text() == '[catch]\nspeed = 30 # mine\nmode = "wild"\nsize = [3, 40]\n'
    user.click("reset")
    user.agree("Reset")
    assert read()[0] == type(read()[0])() and "# mine" in file.read_text()


def test_an_edit_made_while_the_launcher_is_open_counts_in_the_next_round(file):
    user = Driver()
    file.write_text("[catch]\nspeed = 3\n")
    user.play("catch")
    assert user.round.model.context.settings.speed == 3
    user.lose()
    file.write_text("[catch]\nspeed = 14\n")
    user.click("again")
    assert user.round.model.context.settings.speed == 14


def test_extensions_are_off_until_a_line_a_command_or_a_switch_turns_them_on():
    user, file = Driver(), folders.plugin_settings() / "bonus_extras.toml"
    snake = user.session.catalog.game("snake")
    assert spec_of(user.session, snake).extensions == ()
    file.write_text("[lives]\nenabled = true\ncount = 5\n")
    borne("enable", "score_bonus")
    user.choose("snake")
    user.click("extension deadly_malus")
    borne("disable", "score_bonus")
    spec = spec_of(user.session, snake)
    assert [one.name for one in spec.extensions] == ["deadly_malus", "lives"]
    assert (
        spec.settings["lives"].count == 5
        and tomllib.loads(file.read_text())["deadly_malus"]["enabled"]
    )


def test_set_takes_values_as_people_type_them(file):
    session = Session()
    typed = {"wind": "1,5", "mode": "WILD", "shiny": "True", "size": "5, 6", "path": "D:\\temp"}
    settings = spec_of(session, "catch", typed_settings=typed).settings["catch"]
    assert settings == type(settings)(8, 1.5, "wild", "D:\\temp", (5, 6), True)


def test_the_language_follows_the_system_until_it_is_chosen(monkeypatch):
    for name in ("BORNE_LANGUAGE", "LANGUAGE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LC_ALL", "fr_CA.UTF-8")
    user = Driver()
    assert "Jouer" in user.text and "Un seul mot" in user.text
    user.click("options", "field language", "back")
    assert "Play" in user.text and "One word" in user.text and "Play" in Driver().text


@pytest.mark.parametrize(
    ("kind", "high", "after"),
    [("int", 99, 1), ("int", 100, 10), ("float", 1, 0.1), ("float", 0.5, 0.01), ("float", 500, 10)],
)
def test_an_arrows_step_suits_the_range(plugin, kind, high, after):
    field = f"    gap: Annotated[{kind}, msgspec.Meta(ge=0, le={high})] = 0\n    speed:"
    plugin("catch.py", TUNABLE, ("    speed:", field))
    user = Driver()
    user.choose("catch")
    user.click("settings")
    user.top.focus = "field gap"
    user.keys("Right", "Right", "Left")
    assert read()[0].gap == after
