"""Real key events under real layouts. Keys are given by their X11 code, which no layout changes."""

import shutil
import subprocess
import time
from contextlib import contextmanager

import pytest
from Xlib import X

from launcher import Session, palette
from launcher.storage import folders
from tests.driver import SAMPLES
from tests.test_window import until

pytestmark = pytest.mark.skipif(not shutil.which("setxkbmap"), reason="needs setxkbmap")
ONE, TWO, Q, E, I_KEY, BRACKET = 10, 11, 24, 26, 31, 34  # as QWERTY labels them
A, Z, X_KEY, C, V, B = 38, 52, 53, 54, 55, 56
SHIFT, CTRL, SPACE, ENTER, TAB, CAPS_LOCK = 50, 37, 65, 36, 23, 66


@pytest.fixture
def layout(desk):
    def layout(*words):
        desk.key(SHIFT)  # so that the keyboard which is then set up is the one that types
        subprocess.run(["setxkbmap", "-option", "", *words], check=True)
        time.sleep(0.1)

    yield layout
    layout("us")


@contextmanager
def held(desk, code):
    desk.key(code, X.KeyPress)
    yield
    desk.key(code, X.KeyRelease)


def log_keys(desk):
    desk.open("--plugins-dir", SAMPLES / "plugins", "play", "keylog")


def actions(desk):
    """What has reached the game; closing it releases nothing."""
    desk.close()
    words = desk.process.stdout.read().decode().split()
    return " ".join(word.replace("k_", "") for word in words if word[:3] in ("+k_", "-k_"))


@pytest.mark.parametrize("name", ["us", "ru", "gr", "ru,us"])
def test_letters_work_under_any_alphabet(desk, layout, name):
    layout(name)
    log_keys(desk)
    for code in (Q, A, Z, X_KEY, C):
        desk.key(code)
    assert actions(desk) == "+q -q +a -a +z -z +x -x +c -c"


def test_azerty_keeps_its_labels_and_its_digits_need_no_shift(desk, layout):
    layout("fr")
    log_keys(desk)
    for code in (Q, A, Z, ONE, TWO):  # Z's place has a W, which is no control
        desk.key(code)
    with held(desk, SHIFT):
        desk.key(ONE)
    assert actions(desk) == "+a -a +q -q +1 -1 +2 -2 +lshift +1 -1 -lshift"


def test_a_control_on_an_azerty_sign_keeps_its_meaning(desk, layout):
    folders.plugin_settings().mkdir(parents=True)
    (folders.plugin_settings() / "keylog.toml").write_text("[keylog.controls]\nk_x = ['Ampersand']")
    layout("fr")
    log_keys(desk)
    desk.key(ONE)
    with held(desk, SHIFT):
        desk.key(ONE)
    assert actions(desk) == "+x -x +lshift +1 -1 -lshift"


@pytest.mark.parametrize("name", ["us", "fr", "ru", "gr"])
def test_a_key_is_released_whatever_shift_did_meanwhile_and_works_again(desk, layout, name):
    layout(name)
    log_keys(desk)
    for code in (ONE, TAB):
        desk.key(code, X.KeyPress)
        with held(desk, SHIFT):
            desk.key(code, X.KeyRelease)
        desk.key(code)
    assert actions(desk) == " ".join(
        f"+{key} +lshift -{key} -lshift +{key} -{key}" for key in ("1", "tab")
    )


def test_a_key_is_released_whatever_the_layout_did_meanwhile(desk, layout):
    layout("us,fr", "-option", "grp:caps_toggle")
    log_keys(desk)
    with held(desk, Q):
        desk.key(CAPS_LOCK)
    desk.key(Q)
    desk.key(CAPS_LOCK)
    assert actions(desk) == "+q -q +a -a"


def test_a_held_key_does_not_repeat(desk, layout):
    log_keys(desk)
    with held(desk, A):
        time.sleep(1)
    assert actions(desk) == "+a -a"


def add_a_player(desk):
    desk.open()
    desk.click(540, 590)  # Player
    desk.click(140, 66)  # Add a player
    until(lambda: desk.shows(763, 113, palette.GOLD))  # Done: the text field is there


@pytest.mark.parametrize("pointer", [(400, 200), (1200, 1000)], ids=["inside", "outside"])
def test_dead_keys_type_their_accent_wherever_the_pointer_is(desk, layout, pointer):
    layout("fr")
    add_a_player(desk)
    desk.display.screen().root.warp_pointer(*pointer)
    for code in (Q, TWO, BRACKET, E, BRACKET, SPACE, BRACKET, BRACKET, BRACKET, B):
        desk.key(code)
    with held(desk, SHIFT):
        desk.key(BRACKET)
    desk.key(I_KEY)
    desk.key(ENTER)
    desk.close()
    assert Session().players.current == "aéê^^^bï"


@pytest.mark.skipif(not shutil.which("xclip"), reason="needs xclip")
@pytest.mark.parametrize("name", ["us", "ru"])
def test_ctrl_v_pastes_what_another_program_has_copied(desk, layout, name):
    layout(name)
    with subprocess.Popen(["xclip", "-quiet", "-selection", "c"], stdin=subprocess.PIPE) as owner:
        owner.stdin.write("Zoé\n".encode())
        owner.stdin.close()
        try:
            until(lambda: desk.display.get_selection_owner(desk.display.intern_atom("CLIPBOARD")))
            add_a_player(desk)
            with held(desk, CTRL):
                desk.key(V)
            desk.key(ENTER)
            desk.close()
        finally:
            owner.terminate()
    assert Session().players.current == "Zoé"
