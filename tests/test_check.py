"""Each check catches a plugin that is broken on purpose, and names the line."""

import pytest

from launcher import Session
from launcher.kit.check.conformance import check_part
from launcher.storage import folders
from tests.command_line import printed
from tests.driver import CATCH, borne
from tests.test_settings import TUNABLE

TICK = "        self.y -= 1\n"
VIEW = "    canvas.rect(game.paddle"
START = "        super().__init__(context)\n"
HERE = "  # here\n"


def in_tick(line):
    return CATCH.replace(TICK, f"{TICK}        {line}{HERE}")


BROKEN = {
    "crash": (
        CATCH.replace("    def tick", f"        assert action != 'right'{HERE}\n    def tick"),
        "AssertionError",
    ),
    "bound": (
        TUNABLE.replace(TICK, f"{TICK}        1 / (self.context.settings.speed - 30){HERE}"),
        "catch.speed=30",
    ),
    "start": (CATCH.replace(START, f"{START}        [][0]{HERE}"), "IndexError"),
    "chance": ("import random\n" + in_tick("self.luck = random.random()"), "context.random"),
    "clock": ("import time\n" + in_tick("self.when = time.perf_counter()"), "clock"),
    "set": (in_tick("self.order = list({'ab', 'cd', 'ef', 'gh', 'ij'})"), "sorted()"),
    "shared": ("SEEN = []\n" + in_tick("SEEN.append(1); self.n = len(SEEN)"), "state in self"),
    "view writes": (CATCH.replace(VIEW, f"    game.drawn = True{HERE}{VIEW}"), "view changes"),
    "view draws lots": (
        CATCH.replace(VIEW, f"    game.context.random.random(){HERE}{VIEW}"),
        "view changes",
    ),
    "view shakes": (
        "import random\n" + CATCH.replace(VIEW, f"    dx = random.random(){HERE}{VIEW} + dx"),
        "context.random",
    ),
    "pyglet": (f"import pyglet{HERE}{CATCH}", "imports pyglet"),
    "translation": (
        "from launcher import _\n" + CATCH.replace(VIEW, f"    _('Catch'){HERE}{VIEW}"),
        "“Catch” has no translation",
    ),
    "slow": (
        "import time\n"
        + CATCH.replace("tick(self) -> None:\n", f"tick(self):{HERE}        time.sleep(0.07)\n"),
        "of the 125 ms",
    ),
    "stuck": (in_tick("while True: pass"), "stuck"),
    "pres": (
        CATCH.replace("press(self, action: str) -> None:\n", f"pres(self, action):{HERE}"),
        "Rename pres to press",
    ),
    "tik": (CATCH.replace("tick(self) -> None:\n", f"tik(self):{HERE}"), "Rename tik to tick"),
    "no rate": (
        CATCH.replace("ticks_per_second = 8", "tick_per_second = 8").replace(
            "  # left out: turn-based, no ticks\n", HERE
        ),
        "never called",
    ),
    "untyped": (TUNABLE + f"    depth = 4{HERE}", "depth: int = 4"),
    "f-string": (
        "from launcher import _\n" + CATCH.replace(VIEW, f"    _(f'{{game.x}}'){HERE}{VIEW}"),
        "f-string",
    ),
    "fraction": (
        CATCH.replace("self.score += 1", "pass").replace(
            TICK, f"{TICK}        self.score += 0.3{HERE}"
        ),
        "whole numbers",
    ),
    "no super": (
        CATCH.replace(START, f"        self.context.random{HERE}"),
        "super().__init__(context)",
    ),
    "setup": (
        CATCH.replace("controls=controls", "prepare=prepare")
        + f"def prepare(context, player):{HERE}    return object()",
        "texts, numbers",
    ),
    "sound": (in_tick("self.context.sound('eet')"), "no sound “eet”"),
}

NOT_FOUND_IN_PLAY = [
    "pyglet",
    "translation",
    "pres",
    "tik",
    "no rate",
    "untyped",
    "f-string",
    "setup",
]


@pytest.mark.parametrize("kind", BROKEN)
def test_a_broken_plugin_is_caught_at_its_line(plugin, monkeypatch, kind):
    source, words = BROKEN[kind]
    if kind == "stuck":
        monkeypatch.setattr("launcher.rounds.time_limits.FRAME_SECONDS", 0.5)
    path = plugin("catch.py", source)
    catalog = Session().catalog
    later = None if kind == "set" else []  # no other fault needs the replays in workers
    (finding,) = check_part(catalog, catalog.game("catch"), later)
    assert words in "\n".join(finding.lines())
    assert finding.advice
    assert finding.failure.file == str(path)
    assert source.splitlines()[finding.failure.line - 1].endswith("# here")
    assert kind in NOT_FOUND_IN_PLAY or finding.record_file.exists()


@pytest.mark.parametrize("kind", ["crash", "bound", "start"])
def test_the_record_that_is_left_reproduces_the_failure(plugin, kind):
    plugin("catch.py", BROKEN[kind][0])
    said = printed("check", "catch", status=1)
    assert "catch.py, line" in borne("replay", said.split('"')[-2], "--verify", status=1)


def test_a_record_that_is_left_replaces_no_other_file_and_is_left_once(plugin):
    notes = folders.data() / "checks" / "catch.json"
    notes.parent.mkdir(parents=True)
    notes.write_text("mine")
    plugin("catch.py", BROKEN["crash"][0])
    for _time in range(2):
        printed("check", "catch", status=1)
    assert notes.read_text() == "mine"
    assert len(list(notes.parent.iterdir())) == 2


def test_a_translation_must_keep_the_names_in_braces(plugin):
    def said():
        catalog = Session().catalog
        (finding, *_others) = check_part(catalog, catalog.game("catch"), later=[])
        return "\n".join(finding.lines())

    plugin(
        "catch/__init__.py",
        "from launcher import _\n" + CATCH,
        (VIEW, f"    _('{{n}} left')\n{VIEW}"),
    )
    plugin(
        "catch/locale/fr.po", 'msgid "Catch"\nmsgstr "Attrape"\n\nmsgid "{n} left"\nmsgstr "{x}"'
    )
    assert "other names in braces" in said()
    plugin("catch/locale/fr.po", 'msgid "Catch"\nnonsense')
    assert "line 2" in said()
    plugin("catch/locale/fr.po", 'msgid "Catch"\nmsgstr Attrape')
    assert "Quotes are missing (line 2)" in said()


def test_catch_passes(plugin):
    plugin()
    assert printed("check", "catch") == "catch passes.\n"


CROWD = """
from launcher import Bot, Game, Model, hookimpl

class Crowd(Model):
    ticks_per_second = 10

    def tick(self):
        pass

def stumble(round, seat):
    assert (len(round.seats), round.ticks) != ({seats}, {tick})
    return []

@hookimpl
def borne_games():
    return [Game("crowd", "Crowd", Crowd, lambda game, canvas: None, players=(1, 8))]

@hookimpl
def borne_bots():
    return [Bot("stumble", "Stumble", "crowd", stumble)]
"""


@pytest.mark.parametrize(
    ("seats", "tick", "is_found"), [(4, 50, True), (8, 10, True), (8, 50, False)]
)
def test_a_bot_is_tried_at_length_with_four_seats_and_briefly_with_more(
    plugin, seats, tick, is_found
):
    plugin("crowd.py", CROWD.format(seats=seats, tick=tick))
    catalog = Session().catalog
    (bot,) = [bot for bot in catalog.bots if bot.name == "stumble"]
    assert bool(check_part(catalog, bot, later=[])) == is_found
