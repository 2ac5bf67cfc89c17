"""`check PATH`: the sandbox gives the same verdicts as --trusted, and both keep pupils apart."""

import csv
import os
import subprocess
import sys
from tempfile import TemporaryDirectory

import pytest

from launcher.contract.drawing.picture_file import measures_of
from launcher.host.start import installed
from launcher.kit.check.media import Media
from tests.command_line import printed
from tests.driver import CATCH, ROOT, SAMPLES, borne
from tests.test_check import BROKEN, VIEW, in_tick
from tests.test_reach import CAVE, FILES, UNTRIED

FAULTS = ["clock", "set", "view writes", "slow", "pyglet"]  # those that each Python finds its way
WITH_MEDIA = CATCH.replace(VIEW, f"    canvas.image('space.png', 0, 0)\n{VIEW}").replace(
    "controls=controls", "controls=controls, sounds={'tune': 'space.ogg'}"
)
MEDIA = {name: (ROOT / "examples/media" / name).read_bytes() for name in ("space.png", "space.ogg")}
NOISY = "import os\nos.system('cls')\nprint('щ € 🐍 \\udce9')\n"
CLASS = {
    **{f"{fault}/catch.py": BROKEN[fault][0] for fault in FAULTS},
    "media/catch.py": NOISY + WITH_MEDIA,
    **{f"media/{name}": data for name, data in MEDIA.items()},
    **{f"cave/{name}": data for name, data in (FILES | {"cave.py": CAVE}).items()},
    "damaged/catch.py": WITH_MEDIA,
    **{f"damaged/{name}": data[:40] for name, data in MEDIA.items()},
}
SAM = (SAMPLES / "class" / "hand-ins" / "Sam.py").read_text("utf-8")
ONLY_FOR_THE_SANDBOX = {
    # It uses up its 10 seconds in five decisions, alone on the field.
    "Sam.py": SAM.replace("sleep(0.1)", "sleep(2.2)").replace('"arena"', '"classic"'),
    "greedy/catch.py": "KEPT = []\n" + in_tick("while True: KEPT.append(bytes(10**7))"),
}


def write_all(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def check(folder, *options, status=1, **variables):
    """Run `check` with a throw-away home. Gives its text, and each hand-in's row of the CSV."""
    with TemporaryDirectory() as home:
        variables |= {"BORNE_HOME": home, "BORNE_LANGUAGE": "en"}
        sheet = os.path.join(home, "marks.csv")
        arguments = ["check", folder, "--csv", sheet, *options]
        text = borne(*arguments, status=status, cwd=home, env=os.environ | variables)
        with open(sheet, encoding="utf-8-sig", newline="") as file:
            return text, {label: rest for label, *rest in csv.reader(file)}


@pytest.fixture(scope="module")
def sandboxed(tmp_path_factory):
    folder = write_all(tmp_path_factory.mktemp("class"), CLASS | ONLY_FOR_THE_SANDBOX)
    return check(folder)


@pytest.fixture(scope="module")
def trusted(tmp_path_factory):
    """Its streams lack most letters, as do those with a legacy code page on Windows."""
    folder = write_all(tmp_path_factory.mktemp("class"), CLASS)
    return check(folder, "--trusted", PYTHONIOENCODING="cp1252")


@pytest.fixture(params=["sandboxed", "trusted"])
def either(request):
    return request.getfixturevalue(request.param)


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_named_at_its_line(either, fault):
    source, _words = BROKEN[fault]
    line = next(n for n, text in enumerate(source.splitlines(), 1) if text.endswith("# here"))
    assert either[1][fault][1].startswith(f"catch.py, line {line}: ")


@pytest.mark.parametrize("label", [*sorted(set(FAULTS) - {"slow"}), "damaged"])
def test_the_sandbox_gives_the_same_verdict_as_this_python(sandboxed, trusted, label):
    assert sandboxed[1][label] == trusted[1][label]


def test_a_tick_that_sleeps_is_too_slow(either):
    assert "A tick takes" in either[1]["slow"][1]


def test_a_game_with_a_picture_a_sound_and_prints_of_any_letter_passes(either):
    assert either[1]["media"][:2] == ["passes", ""]


def test_what_was_not_reached_is_in_the_details_and_in_the_spreadsheet(either):
    text, rows = either
    assert rows["cave"] == ["passes", "", " | ".join(map(str.strip, UNTRIED))]
    assert UNTRIED[-1] in text


@pytest.mark.parametrize("file", MEDIA)
def test_a_damaged_picture_or_sound_is_named(either, file):
    assert file in either[0]


def test_the_pictures_of_a_bundled_game_are_measured_for_its_extensions():
    pictures = Media.of_plugins(installed()).pictures
    skyline = "plugins/tetris/pictures/skyline.jpg"
    assert pictures[f"/borne/{skyline}"] == measures_of(ROOT / skyline)


def test_a_library_that_the_sandbox_lacks_is_explained_also_in_french(tmp_path, in_french):
    write_all(tmp_path, {"Ana.py": "import numpy\n" + CATCH, "Bob.py": "import pygame\n" + CATCH})
    *_details, ana, bob = printed("check", tmp_path, status=1).splitlines()
    assert "Ana.py, ligne 1" in ana
    assert "--trusted" in ana
    assert "Pygame Zero" in bob


def test_an_endless_allocation_is_named(sandboxed):
    assert sandboxed[1]["greedy"][1].endswith("It uses too much memory.")


def test_a_bot_that_would_run_out_of_time_does_not_pass(sandboxed):
    assert "It runs out of time" in sandboxed[1]["Sam"][1]


def test_the_spreadsheet_has_headings_and_a_row_for_each_hand_in(trusted):
    assert list(trusted[1]) == ["Hand-in", *sorted([*FAULTS, "media", "damaged", "cave"])]


def test_a_spreadsheet_that_check_did_not_write_is_kept(tmp_path):
    write_all(tmp_path, {"catch.py": CATCH, "marks.csv": "Ana,18"})
    sheet = tmp_path / "marks.csv"
    said = borne("check", tmp_path / "catch.py", "--trusted", "--csv", sheet, status=1)
    assert "Choose another name" in said
    assert sheet.read_text() == "Ana,18"


def test_a_name_has_no_spreadsheet(tmp_path):
    assert "is for hand-ins" in borne("check", "snake", "--csv", tmp_path / "out.csv", status=1)


# It notes what each stream is, before `dup2` replaces it.
SPY = """
import os, stat
def dup2(source, target, replace=os.dup2):
    with open(os.environ["REPLACED"], "a") as notes:
        print("console" if stat.S_ISCHR(os.fstat(target).st_mode) else "other", file=notes)
    replace(source, target)
os.dup2 = dup2
"""


def test_no_stream_that_could_be_a_console_is_replaced(tmp_path):
    """On Windows, print fails once dup2 has replaced a console. Like one, NUL is a device."""
    write_all(tmp_path, {"spy/sitecustomize.py": SPY, "Ana/catch.py": NOISY + CATCH})
    notes = tmp_path / "notes.txt"
    variables = {"PYTHONPATH": str(tmp_path / "spy"), "REPLACED": str(notes)}
    command = [sys.executable, ROOT / "main.py", "check", tmp_path / "Ana", "--trusted"]
    devices = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.DEVNULL)
    subprocess.run(command, env=os.environ | variables, check=True, timeout=120, **devices)
    assert set(notes.read_text().split()) == {"other"}
