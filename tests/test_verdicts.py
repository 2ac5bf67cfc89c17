"""`check` passes what a player can play, fails what reads the clock, and names the right line."""

import shutil

import pytest

from launcher import Extension, Session, hookimpl, start
from launcher.kit.check.conformance import check_part, parts_of
from launcher.ui import events
from launcher.ui.app import WINDOW_VIEWPORT
from launcher.ui.toolkit.layout import Inset
from tests.command_line import printed
from tests.driver import SAMPLES, Driver

GAMES = SAMPLES / "games"
CARDS = (GAMES / "cards.py").read_text("utf-8")

GAME = """
from launcher import *
{top}

class Jeu({base}):
    def __init__(self, context):
        super().__init__(context)
        {start}

    def press(self, action):
        {press}

    {members}

def draw(game, canvas):
    {view}

@hookimpl
def borne_games():
    return [Game("jeu", "Jeu", {model}, draw, controls={{"go": ["A"]}}, {options})]
"""
BLANKS = {"top": "", "base": "Model", "members": "", "model": "Jeu", "options": ""}
BLANKS |= dict.fromkeys(["start", "press", "view"], "pass")


def game(**parts):
    return GAME.format(**BLANKS | parts)


def findings_of(name="jeu"):
    catalog = Session().catalog
    parts = parts_of(catalog, catalog.plugins[name])
    return [finding for part in parts for finding in check_part(catalog, part, later=[])]


def marked_line(path):
    """The file, and the number of its line that ends with "# here"."""
    lines = path.read_text("utf-8").splitlines()
    return str(path), next(n for n, line in enumerate(lines, 1) if line.endswith("# here"))


@pytest.mark.parametrize("file", ["lambdas.py", "hook_default.py"])
def test_a_correct_plugin_passes(file):
    assert printed("check", GAMES / file, "--trusted").split()[-1] == "passes"


def test_what_a_plugin_names_through_its_data_is_no_other_pupils(tmp_path):
    shutil.copytree(SAMPLES / "pages" / "tiles", tmp_path, dirs_exist_ok=True)
    shutil.copy(GAMES / "cards.py", tmp_path)
    lines = printed("check", tmp_path, "--trusted").splitlines()
    rows = [line.split() for line in lines if line.endswith("passes")]
    assert rows == [["cards", "passes"], ["tiles", "passes"]]


# Buttons

BUTTON = 'canvas.rect(0, 0, 640, 480, "red", action="card")'
OUT_OF_REACH = {
    "gone after a release": game(
        start="self.shown = True",
        press="assert action == 'go' or self.shown",
        members="def release(self, action): self.shown = action == 'go'",
        view=f"if game.shown: {BUTTON}",
    ),
    "gone after a tick": game(
        start="self.ticks, self.ticks_per_second = 0, 10",
        press="assert action == 'go' or self.ticks % 2",
        members="def tick(self): self.ticks += 1",
        view=f"if game.ticks % 2: {BUTTON}",
    ),
    "off the canvas": game(
        press="assert action == 'go'", view='canvas.rect(-99, 0, 9, 9, "red", action="card")'
    ),
    "the pointer under a button": game(
        members="def pointer(self, x, y, button): assert button == 'middle'", view=BUTTON
    ),
    "not awaited": game(
        start="context.awaited_inputs = ('go',)", press="assert action == 'go'", view=BUTTON
    ),
}


@pytest.mark.parametrize("kind", OUT_OF_REACH)
def test_check_gives_no_input_that_a_player_could_not(plugin, kind):
    plugin("jeu.py", OUT_OF_REACH[kind])
    assert findings_of() == []


def test_check_still_presses_every_button_that_is_there(plugin):
    plugin("cards.py", CARDS, ("self.end(won=True)", "1 / 0"))
    (finding,) = findings_of("cards")
    assert "ZeroDivisionError" in finding.failure.reason


@pytest.fixture
def card_player(plugin):
    plugin("cards.py", CARDS)
    user = Driver()
    user.play("stale")
    return user


def test_a_second_click_before_the_next_frame_finds_the_button_gone(card_player):
    camera = Inset.of(card_player.round.frame(), WINDOW_VIEWPORT.stage).camera
    last_card = camera.outer(card_player.round.frame().shapes[-1].box).center
    for event in [events.MouseDown(*last_card, "left"), events.MouseUp("left")] * 2:
        card_player.app.handle(event)
    card_player.settle()
    assert card_player.round.model.main == list("abcd")


def test_the_key_cursor_leaves_a_button_that_is_gone_before_the_next_frame(card_player):
    card_player.keys("Right")
    for event in [events.KeyDown(("Enter",)), events.KeyUp(("Enter",))] * 2:
        card_player.app.handle(event)
    card_player.settle()
    assert card_player.round.model.main == list("cde")


# The clock

NEVER = "if self.score == 99: "
CLOCK_READERS = {
    "an end by datetime.now": game(
        top="from datetime import datetime",
        press="if datetime.now().year > 2999: self.end()  # here",
    ),
    "today": game(top="import datetime", start="self.day = datetime.date.today()  # here"),
    "a module's alias": game(top="import time as t", press="t.monotonic()  # here"),
    "a function's alias": game(top="from time import time_ns as ns", press="ns()  # here"),
    "a variable": game(top="import time\nnow = time.time", press="now()  # here"),
    "a star": game(top="from time import *", press=NEVER + "perf_counter()  # here"),
    "a late import": game(press=NEVER + "from datetime import date; date.today()  # here"),
    "an instance": game(top="from datetime import date", press="date(2000, 1, 1).today()  # here"),
    "getattr": game(top="import time", press="getattr(time, 'time')()  # here"),
    "localtime": game(top="import time", press="time.localtime().tm_hour  # here"),
    "strftime": game(top="from time import strftime", press="strftime('%H')  # here"),
    "a partial": game(
        top="import functools, time\nnow = functools.partial(time.time)  # here", press="now()"
    ),
    "a constant": game(
        top="from datetime import date\nDAY = date.today()  # here\nWORD = 'ab'[DAY.day % 2]",
        start="self.word = WORD",
    ),
    "a class's attribute": game(
        top="from datetime import date", members="DAY = date.today()  # here", press="self.DAY"
    ),
    "a default argument": game(
        top="from datetime import date\ndef day(when=date.today()): pass  # here", press="day()"
    ),
    "a dataclass": game(
        top="from dataclasses import *\nfrom datetime import *\n"
        "@dataclass\nclass Move:\n    when: date = field(default_factory=date.today)",
        press="Move()  # here",
    ),
    "a method that play does not reach": game(
        top="import time", press=NEVER + "self.win()", members="def win(self): time.time()  # here"
    ),
    "stats": game(top="import time", members="def stats(self): return {1: time.ctime()}  # here"),
    "an extension": """
import datetime
from launcher import *
class Rules:
    @hookimpl
    def snake_ticked(self, game):
        datetime.datetime.now()  # here
@hookimpl
def borne_extensions():
    return [Extension("jeu", "Jeu", "snake", Rules)]
""",
}


@pytest.mark.parametrize("kind", CLOCK_READERS)
def test_a_round_that_reads_the_clock_fails_at_that_line(plugin, kind):
    path = plugin("jeu.py", CLOCK_READERS[kind])
    (finding,) = findings_of()
    assert "reads the clock" in finding.failure.reason
    assert (finding.failure.file, finding.failure.line) == marked_line(path)


def test_the_clock_is_found_in_another_module_of_the_plugin(plugin):
    plugin("jeu/__init__.py", game(top="from .days import DAY", press="DAY"))
    path = plugin("jeu/days.py", "import datetime\nDAY = datetime.date.today()  # here")
    (finding,) = findings_of()
    assert (finding.failure.file, finding.failure.line) == marked_line(path)


HONEST = {
    "prepare": game(
        top="from datetime import date\ndef prepare(context, player): return date.today().day",
        start="self.day = context.setup",
        options="prepare=prepare",
    ),
    "finish, through the model": game(
        top="import time",
        press="self.end()",
        members="def note(self, player): player.memory['when'] = time.time()",
        options="finish=Jeu.note",
    ),
    "a command": game(
        top="import click, time\nbegan = time.time()\n@hookimpl\ndef borne_commands():\n"
        "    return [click.Command('age', callback=lambda: print(time.time() - began))]",
        press="began = 0; self.score = began",
    ),
    "a Game that the model reads": game(
        top="import time\ndef finish(game, player): time.time()\n"
        "SAME = Game('a', 'A', Model, print, prepare=lambda *_: time.time(), finish=finish)",
        press="SAME.size",
    ),
    "a time that is converted": game(
        top="import time", start="self.limit = time.strftime('%M:%S', time.gmtime(61))"
    ),
    "a date that is given": game(
        top="from datetime import date, time", start="self.day = date(1789, 7, 14), time(9)"
    ),
    "a view": game(top="import datetime", view="canvas.text(datetime.date.today(), 0, 0)"),
    "a namesake": game(press="self.now(); self.time = 0", members="def now(self): pass"),
    "logging": game(top="import logging", press="logging.getLogger('jeu').warning(action)"),
}


@pytest.mark.parametrize("kind", HONEST)
def test_a_plugin_whose_rounds_do_not_read_the_clock_passes(plugin, kind):
    plugin("jeu.py", HONEST[kind])
    assert findings_of() == []


@pytest.mark.parametrize("value", ["date.fromordinal(n)", "timedelta(n)", "Decimal(n)"])
def test_a_date_or_a_decimal_is_part_of_a_rounds_state(plugin, value):
    top = "import random\nfrom datetime import *\nfrom decimal import *"
    start = f"self.value = (lambda n: {value})(random.randint(1, 999_999))"
    plugin("jeu.py", game(top=top, start=start))
    (finding,) = findings_of()
    assert "another round" in finding.failure.reason


# Errors in none of the plugin's lines

MISFITS = {
    "a variable named press": (game(start="self.press = 0  # here"), "another name"),
    "a score that is a list": (
        game(start="self.score = 0", press="self.score = [1, 2]  # here"),
        "score must be a number",
    ),
    "a score that is a method": (game(members="def score(self): pass  # here"), "a number"),
    "a rate that is a text": (game(members="ticks_per_second = '5'  # here"), "a number"),
    "an inherited method": (
        game(top="class Base(Model):\n    def release(self): pass  # here", base="Base"),
        "Give release the arguments",
    ),
    "a preview": (
        game(top="def shown(): pass  # here", options="preview=shown"),
        "Give shown the arguments",
    ),
    "no Model": (game(top="class Plain: pass  # here", model="Plain"), "class Plain(Model):"),
    "a forgotten return": (
        game(top="def make(context): Jeu(context)  # here", model="make"),
        "returns a Model",
    ),
    "an extension's method": (
        "from launcher import *\nclass Rules:\n    def press(self, action): pass\n"
        "    def release(self): pass  # here\n@hookimpl\ndef borne_extensions():\n"
        "    return [Extension('jeu', 'Jeu', 'snake', Rules, controls={'hop': ['J']})]",
        "Give release the arguments",
    ),
}


@pytest.mark.parametrize("kind", MISFITS)
def test_what_the_launcher_cannot_call_or_read_is_named_with_its_line(plugin, kind):
    source, advice = MISFITS[kind]
    path = plugin("jeu.py", source)
    (finding,) = findings_of()
    assert (finding.failure.file, finding.failure.line) == marked_line(path)
    assert advice in finding.advice


@pytest.mark.parametrize(
    "source", [game(start="setattr(self, 'press', 0)"), game(options="preview=len")]
)
def test_with_no_line_to_show_no_advice_speaks_of_one(plugin, source):
    plugin("jeu.py", source)
    (finding,) = findings_of()
    assert finding.failure.line is None
    assert "this line" not in "\n".join(finding.lines()).lower()


# Hooks


@pytest.mark.parametrize("is_wrapper", [False, True])
def test_a_hook_gets_an_argument_for_which_it_has_a_default(is_wrapper):
    class Plain:
        @hookimpl
        def snake_ticked(self, game=None):
            self.seen = game

    class Wrapper:
        @hookimpl(wrapper=True)
        def snake_ticked(self, game=None):
            self.seen = game
            return (yield)

    rules = Wrapper if is_wrapper else Plain
    play = start("snake", extensions=[Extension("optional", "Optional", "snake", rules)])
    play.resume()
    play.tick()
    assert play.extensions["optional"].seen is play.model
