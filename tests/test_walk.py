"""The random walk over the launcher's screens, in a real window that paints them."""

import pyglet
import pytest

from launcher import start
from launcher.contract.record import Challenge
from launcher.host.challenges import encoded
from launcher.ui import events
from tests.driver import EXAMPLES, ROOT, UPRIGHT, Driver
from tests.walk import CHARACTERS, KEYS, SEEDS, Walk, raise_failures, screens_in

PAINTED = 0.04  # the share of the pictures. Software OpenGL is slow.
SYMBOLS = {"Num5": "NUM_5"}  # pyglet's name of a key, where that is not ours in capitals


def game(name, mode=None):
    def choose(user):
        user.menu.choose(name)
        user.menu.move_focus(f"mode {mode}")

    return choose


def lose(user):
    if user.screen == "Play":
        user.round.model.end()
        user.settle()
        user.wait(1)


def save_if_none(user):
    if not user.menu.card.has_save:
        user.menu.card.go()
        user.settle()
        user.wait(6)
        user.app.stack.back_to_menu()


def turn_upright(user):
    user.turn_to(UPRIGHT)


def type_a_name(user):
    user.app.handle(events.Paste("Mine"))


NEW_ROUND = "new", "play"  # a card with a saved round has both, and the first leads away from it
WAYS_IN = [  # a screen, and the steps from the menu to it
    ("Menu", []),
    ("Problems", ["problems"]),
    ("Options", ["options"]),
    ("PlayerList", ["player"]),
    ("TextEntry", ["player", "add"]),
    ("Message", ["cut.json"]),
    ("Settings", [game("tetris", "marathon"), "settings"]),
    ("Question", [game("tetris", "marathon"), "settings", "reset"]),
    ("Picker", [game("pendu", "classic"), "settings", "field category"]),
    ("Controls", [game("tetris"), "more", "controls"]),
    ("Looks", [game("snake", "classic"), "looks"]),
    ("More", [game("snake", "classic"), turn_upright, "more"]),
    ("ExtensionList", [game("snake", "classic"), turn_upright, "more", "extensions"]),
    ("Levels", [game("snake", "worlds"), "levels", "world.txt"]),
    ("TextSheet", [game("tetris", "puzzles"), "levels", "add", type_a_name, "done"]),
    ("ChallengeScreen", ["challenge.json"]),
    ("Seats", [game("snake", "melee"), *NEW_ROUND]),
    (
        "KeySetControls",
        [game("tetris", "versus"), *NEW_ROUND, "who 1", "value guest", "controls 0"],
    ),
    ("Play", [game("tetris", "versus"), *NEW_ROUND, "start"]),
    ("Play", [game("pendu", "duel"), *NEW_ROUND, "start"]),
    ("Play", [game("connect_four"), *NEW_ROUND, "start"]),
    ("Play", [game("hanoi"), *NEW_ROUND]),
    ("Play", [game("snake", "classic"), "bots", "start"]),
    ("End", [game("snake", "worlds"), *NEW_ROUND, lose]),
    ("End", [game("snake", "arena"), *NEW_ROUND, "start", lose]),
    ("Matches", [game("snake", "arena"), "scores"]),
    ("Scores", [game("catch"), *NEW_ROUND, lose, "more", "scores"]),
    ("Replay", ["record.json"]),
    ("Saves", [game("tetris", "endless"), save_if_none, "saves"]),
    ("Resuming", [game("tetris", "endless"), save_if_none, "saves", "save 0"]),
]


@pytest.fixture
def files(tmp_path):
    """What people drop on a window, by name."""
    record = start("snake", seed=1).record()
    contents = {
        "record.json": record.encoded(),
        "challenge.json": encoded(Challenge.of(record, "Défi")),
        "cut.json": record.encoded()[:60],
        "world.txt": (ROOT / "plugins/snake_modes/levels/08-vault.txt").read_bytes(),
        "puzzle.txt": (ROOT / "plugins/tetris/levels/06-zigzag.txt").read_bytes(),
        "words.txt": b"chat\nchien\n",
        "photo.png": b"\x89PNG\0",
    }
    for name, data in contents.items():
        (tmp_path / name).write_bytes(data)
    return {name: tmp_path / name for name in [*contents, "gone.txt", "."]}


class WindowWalk(Walk):
    """Keys, text and clicks come as pyglet's events, and the window paints some pictures."""

    def __init__(self, user, seed, files, shell):
        super().__init__(user, seed, files)
        self.shell, self.send = shell, shell.window.dispatch_event

    def event(self):
        super().event()
        self.shell.output = self.user.output
        if self.random.random() < PAINTED:
            self.shell.window.dispatch_events()
            self.shell.paint()

    def weights(self):
        return super().weights() | {self.resize: 0.5}

    def key(self):
        key = self.random.choice(KEYS)
        symbol = getattr(pyglet.window.key, SYMBOLS.get(key, key.upper()))
        self.send("on_key_press", symbol, 0)
        if self.random.random() < 0.8:
            self.send("on_key_release", symbol, 0)

    def click(self):
        place, button = self.point_in(*self.shell.window.get_size()), self.random.choice([1, 2, 4])
        self.send("on_mouse_motion", *place, 0, 0)
        self.send("on_mouse_press", *place, button, 0)
        self.send("on_mouse_release", *place, button, 0)

    def text(self):
        self.send("on_text", self.random.choice(CHARACTERS))

    def resize(self):
        self.shell.window.set_size(self.random.randint(1, 1280), self.random.randint(1, 1024))


@pytest.mark.parametrize("seed", SEEDS)
def test_no_event_raises_and_no_screen_is_a_dead_end(xvfb, monkeypatch, plugin, files, seed):
    if xvfb is None:
        pytest.skip("needs Xvfb")
    from launcher.window import fonts
    from launcher.window.shell import Shell

    raise_failures(monkeypatch)
    monkeypatch.setattr(Shell, "wake", lambda *_: None)  # the walk has its own loop and clock
    monkeypatch.setattr(pyglet.window.Window, "_enable_event_queue", False)
    plugin("typo.py", "def broken(:")
    user = Driver(EXAMPLES, frame_seconds=0.2)
    walk = WindowWalk(user, seed, files, Shell(user.app, (960, 640)))
    try:
        for screen, steps in WAYS_IN:
            walk.explore(screen, steps)
    finally:
        fonts.forget_fonts()
        walk.shell.window.close()
    assert walk.missed(screens_in("launcher.ui")) == []
    assert user.session.notices.all() == []
