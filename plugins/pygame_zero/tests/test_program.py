"""How a program runs as a round: frames, events, endings, chance, time, files and mistakes."""

import random
import traceback
from concurrent.futures import ThreadPoolExecutor
from textwrap import dedent

import pytest
from PIL import Image

from launcher import Player, UserError, replay, start

from ..importing import disk
from ..importing.sets import Set

IDLE = "\ndef draw():\n    pass\n"


@pytest.fixture
def file(tmp_path):
    return tmp_path / "jeu.py"


@pytest.fixture
def run(file):
    def run(code, **options):
        code = dedent(code).lstrip("\n")
        file.write_text(code if "def draw" in code.lower() else code + IDLE, "utf-8")
        return start(file, seed=0, **options)

    return run


def next_round(play, file):
    """Leave a round, and begin the same player's next one."""
    player = Player("Eva")
    play.game.remember(play.model, player)
    return start(file, setup=play.game.prepare(play.context, player))


# Frames and events


def test_a_frame_goes_events_then_timers_then_update_then_draw(run):
    play = run("""
        calls = [__name__]
        def ring(): calls.append("timer")
        def on_key_down(unicode, key): calls.append((key.name, unicode, keyboard.a))
        def update(seconds): calls.append(seconds)
        def draw(): calls.append("draw")
        clock.schedule(ring, 0)
    """)
    play.press("a")
    play.tick()
    assert play.model.calls == ["__main__", ("A", "a", True), "timer", 1 / 60, "draw"]


def test_without_update_draw_only_runs_after_an_event_or_a_timer(run):
    play = run("""
        drawn = []
        def draw(): drawn.append(1)
        def on_key_down(): pass
        clock.schedule(on_key_down, 0.5)
    """)
    play.tick(60)
    play.press("space")
    play.tick(60)
    assert len(play.model.drawn) == 3


def test_a_round_has_a_picture_before_its_first_frame_has_run(run):
    play = run("drawn = []\ndef draw():\n    drawn.append(1)\n    screen.fill('red')\n")
    first = play.frame().shapes
    assert play.model.drawn == []
    play.tick()
    assert play.frame().shapes == first


def test_the_mouse_counts_from_the_top_left(run):
    play = run("""
        WIDTH, HEIGHT = 200, 100
        seen = []
        def on_mouse_down(button, pos): seen.append((pos, button.name))
        def on_mouse_move(rel, buttons): seen.append((rel, buttons))
    """)
    play.pointer(100, 50, "right")
    play.move_mouse(110, 70)
    play.tick()
    assert play.model.seen == [((100, 50), "RIGHT"), ((10, -20), {3})]


def test_typed_text_keeps_its_accents_and_a_named_key_counts_once(run):
    play = run("""
        text = ""
        def on_key_down(key, unicode):
            global text
            text += "_" if key == keys.SPACE else unicode
    """)
    play.type("Zé")
    play.press("space")
    play.type(" ")
    assert play.model.text == "Zé_"


def test_globals_may_have_the_names_of_a_model(run):
    play = run("""
        over, context, end, stats, press, type, score = True, 1, 2, 3, 4, 5, 6.5
        tick = 0
        def update():
            global tick
            tick += 1
    """)
    play.tick(3)
    assert (play.model.globals["tick"], play.score, play.over) == (3, 6, False)


@pytest.mark.parametrize("ending", ["exit()", "quit()", "sys.exit(1)", "game_over = True"])
def test_a_program_ends_its_round(run, ending):
    play = run(
        f"import sys\ngame_over = False\ndef update():\n    global game_over\n    {ending}\n"
    )
    play.tick(5)
    assert (play.over, play.ticks) == (True, 1)


@pytest.mark.parametrize("code", ["def game_over(): pass", "gameover = True"])
def test_a_flag_that_does_not_turn_true_ends_nothing(run, code):
    play = run(code)
    play.tick(5)
    assert not play.over


def test_game_over_is_drawn_before_the_end(run):
    play = run("""
        game_over, shown = False, []
        def draw():
            global game_over
            shown.append(game_over)
            game_over = True
    """)
    play.tick(5)
    assert play.model.shown == [False, True]


def test_what_follows_go_is_not_run(run):
    assert not run(f"import pgzrun{IDLE}pgzrun.go()\ninput()\nexit()\n").over


# The same round again

WANDERING = """
    import random, time, counter
    x = 0
    def update():
        global x
        x += random.random() + random.Random().random() + keyboard.up + time.time() % 1
        counter.count()
"""
COUNTER = """
from __future__ import annotations
from dataclasses import dataclass
@dataclass
class Tally:
    total: int = 0
def count():
    Tally.total += 1 + keyboard.up
"""


def test_a_replay_and_a_copy_are_the_same_round_but_share_nothing(run, file):
    file.with_name("counter.py").write_text(COUNTER)
    play = run(WANDERING)
    play.tick(5)
    play.press("up")
    twin = play.copy()
    play.tick(5)
    assert twin.model.counter.Tally.total == 5
    twin.tick(5)
    again = replay(play.record(), file)
    assert play.model.x == twin.model.x == again.model.x
    assert again.model.counter.Tally.total == 15


def test_random_gives_the_numbers_of_the_real_module(run):
    play = run("from random import *\nseed()\na = randint(1, 10**9)\nseed(5)\nb = random()")
    assert play.model.a == random.Random("0:game:jeu").randint(1, 10**9)
    assert play.model.b == random.Random(5).random()


def test_time_follows_the_ticks_and_stands_still_in_a_sleep(run):
    code = """
        import time
        from datetime import datetime
        seen = []
        def update():
            seen.append(datetime.now().strftime("%Y %M:%S"))
            time.sleep(2)
    """
    play = run(code, setup={"date": 86400 * 366})
    play.tick(125)
    assert play.model.seen == ["1971 00:00", "1971 00:02"]


def test_a_sleep_shorter_than_a_frame_slows_nothing(run):
    play = run("import time\nframes = []\ndef update():\n    frames.append(time.sleep(0.01))")
    play.tick(60)
    assert len(play.model.frames) == 60


def test_only_a_program_that_needs_the_date_gets_it(run):
    assert run("import random, time\nrandom.seed(time.time())").context.setup["date"] > 1.5e9
    assert run("import time\nstart = time.time()").context.setup == {}


def test_sys_is_the_programs_own(run, file):
    (file.parent / "lib").mkdir()
    (file.parent / "lib" / "ship.py").write_text("import sys\nmain = sys.modules['__main__']")
    play = run("import sys\nsys.path.append('lib')\nimport ship\nsame = ship.main.screen is screen")
    assert play.model.same
    assert play.model.sys.argv == ["./jeu.py"]


def test_a_loop_that_waits_for_the_time_ends(run):
    play = run("import time\nstart = time.time()\nwhile time.time() < start + 1: pass\ndone = 1")
    assert play.model.done


@pytest.mark.parametrize(
    "item", ["letter", "(ord(letter), 0)", "Ball()", "Card(letter)", "frozenset(letter)"]
)
@pytest.mark.parametrize("made", ["set(items)", "frozenset(items)", "{item for item in items}"])
def test_a_set_keeps_the_order_of_its_items(run, item, made):
    play = run(f"""
        class Ball: pass
        class Card(str):
            def __hash__(self): return hash(str(self))
        items = [{item} for letter in "blacksmith"]
        again = list({made})
    """)
    assert play.model.again == play.model.items


def test_a_set_of_whole_numbers_is_sorted():
    assert list(Set([30, -1, 200, 4])) == [-1, 4, 30, 200]


@pytest.mark.parametrize(
    ("line", "letters"),
    [
        *[("a = a | b", "borneux"), ("a |= b", "borneux"), ("a.update('ux')", "borneux")],
        *[("a = a & b", "rn"), ("a &= b", "rn"), ("a = a.intersection(iter('nr'))", "rn")],
        *[("a = a - b", "boe"), ("a -= b", "boe"), ("a -= a", "")],
        *[("a = a ^ b", "boeux"), ("a ^= b", "boeux"), ("a = frozenset(a) ^ b", "boeux")],
        *[("a.pop()", "orne"), ("a.remove('r')", "bone"), ("a.discard('z')", "borne")],
        *[("a.clear()", ""), ("a.add('b')", "borne"), ("a.copy().pop()", "borne")],
        ("copy.copy(a).pop()", "borne"),
        ("a = pickle.loads(pickle.dumps(frozenset(a)))", "borne"),
        ("a = set(dict.fromkeys(a).keys() - b)", "beo"),
    ],
)
def test_the_operations_of_a_set_keep_its_order(run, line, letters):
    result = run(f"import copy, pickle\na, b = set('borne'), set('nurx')\n{line}").model.a
    assert "".join(result) == letters
    assert result == set(letters)


def test_the_hash_of_a_text_is_the_same_at_each_run(run):
    play = run("text, pair, number = hash('a'), hash(('a', 1)), hash(7)")
    assert (play.model.text, play.model.pair, play.model.number) == (464479994, 3877942852, 7)


def test_an_object_that_equals_a_text_is_found_by_it(run):
    play = run("""
        class Item(str):
            def __hash__(self): return hash(str(self))
        is_found = "key" in {Item("key")}
    """)
    assert play.model.is_found


@pytest.mark.parametrize(
    "call",
    [
        "uuid.uuid4()",
        "uuid.uuid1()",
        "os.urandom(8)",
        "secrets.token_hex()",
        "secrets.randbits(60)",
    ],
)
def test_the_systems_chance_follows_the_round(run, file, call):
    play = run(f"import os, secrets, uuid\nfirst, second = {call}, {call}")
    assert play.model.first != play.model.second
    assert replay(play.record(), file).model.first == play.model.first


def test_a_programs_own_secrets_come_before_pythons(run, file):
    file.with_name("secrets.py").write_text("door = 7")
    assert run("from secrets import door").model.door == 7


def test_a_round_leaves_no_environment_variable_to_the_next(run):
    code = "import os\nbefore = os.environ.get('SEEN')\nos.environ['SEEN'] = '1'"
    run(code)
    assert run(code).model.before is None


def test_pygames_ticks_count_a_wait(run):
    play = run("import pygame\npygame.time.wait(500)\nnow = pygame.time.get_ticks()")
    assert play.model.now == 500


def test_a_tone_is_cut_as_the_frames_pass(run):
    play = run("import pygame\npygame.mixer.init(22050)\ntone.create('A4', 1).play(-1, 100)")
    assert len(play.shared.tracks.wanted()) == 1
    play.tick(7)
    assert play.shared.tracks.wanted() == []


def test_a_lost_timer_is_told_by_the_round_alone(run, capsys):
    play = run("clock.schedule(lambda: 1, 0)")
    play.frame()
    play.tick()
    play.copy()
    play.game.preview(play.context)
    assert capsys.readouterr().err.count("jeu.py:1") == 1


def test_a_lost_timer_is_told_on_the_screen_for_a_while(run):
    play = run("clock.schedule(lambda: 1, 60)")
    play.tick()
    assert "jeu.py:1: the clock will not call" in str(play.frame().shapes)
    play.tick(601)
    assert "jeu.py" not in str(play.frame().shapes)


def test_a_timer_that_is_dropped_on_purpose_is_not_told(run, capsys):
    play = run("later = lambda: 1\nclock.schedule(later, 0.1)")
    play.tick()
    play.model.later = None
    play.tick(10)
    assert capsys.readouterr().err == ""


def test_a_picture_is_found_however_its_accent_is_stored(run, file):
    file.with_name("images").mkdir()
    Image.new("RGB", (3, 2)).save(file.with_name("images") / "fuse\u0301e.PNG")
    assert run("rocket = Actor('fus\u00e9e')").model.rocket.size == (3, 2)


def test_only_the_round_itself_prints(run, capsys):
    play = run("print('hello')")
    play.frame()
    play.copy()
    play.game.preview(play.context)
    assert capsys.readouterr().out == "hello\n"


# Files

COUNTING = {
    "open": "n = int(open('n.txt').read()) + 1\nprint(n, file=open('n.txt', 'w'))",
    "append": "open('n.txt', 'a').write('!')\nn = len(open('n.txt').read()) - 1",
    "update": "with open('n.txt', 'r+') as f: n = int(f.read()) + 1; f.seek(0); f.write(str(n))",
    "storage": "n = storage['n'] = storage.get('n', 0) + 1",
    "pathlib": """
        from pathlib import Path
        file = Path(__file__).resolve().parent / "n.txt"
        n = int(file.read_text()) + 1
        file.write_text(str(n))
    """,
    "os": """
        import os
        os.chdir(os.path.dirname(os.path.abspath(__file__)))
        os.makedirs("saves/old", exist_ok=True)
        n = len(os.listdir("saves/old")) + 1
        if os.path.exists("n.txt"): os.rename("n.txt", f"saves/old/{n}")
    """,
    "pickle": """
        import os.path, pickle
        class Best: n = 0
        best = pickle.load(open("best", "rb")) if os.path.isfile("best") else Best()
        n = best.n = best.n + 1
        pickle.dump(best, open("best", "wb"))
    """,
}


@pytest.mark.parametrize("route", COUNTING)
def test_what_is_written_reaches_the_next_round_but_not_the_disk(run, file, route, monkeypatch):
    monkeypatch.chdir(file.parent)
    file.with_name("n.txt").write_text("0")
    second = next_round(run(COUNTING[route]), file)
    assert second.model.n == 2
    assert replay(second.record(), file).model.n == 2
    challenge = second.game.challenge_setup(second.context.setup)
    assert start(file, setup=challenge).model.n == 1
    assert sorted(path.name for path in file.parent.iterdir()) == ["jeu.py", "n.txt"]
    assert file.with_name("n.txt").read_text() == "0"


def test_a_record_replays_whether_or_not_a_file_of_scores_is_on_the_disk(run, file):
    play = run("""
        import os
        best = open("best.txt").read() if os.path.exists("best.txt") else "nobody"
        open("best.txt", "w").write("Eva")
    """)
    file.with_name("best.txt").write_text("Tom")
    assert replay(play.record(), file).model.best == "nobody"
    later = start(file)
    assert later.model.best == "Tom"
    assert start(file, setup=later.game.challenge_setup(later.context.setup)).model.best == "nobody"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_a_file_is_read_as_windows_saves_it(run, file, encoding):
    file.with_name("mots.txt").write_bytes("été\r\nforêt\r\n".encode(encoding))
    assert run("words = list(open('MOTS.TXT'))").model.words == ["été\n", "forêt\n"]


@pytest.mark.parametrize(
    "code",
    [
        "import sqlite3",
        "import shelve",
        "import gzip\ngzip.open('a.gz', 'w')",
        "import logging\nlogging.FileHandler('a.log')",
        "import os\nos.rmdir('empty')",
    ],
)
def test_a_library_may_not_use_the_disk(run, file, code, monkeypatch):
    monkeypatch.chdir(file.parent)
    file.with_name("empty").mkdir()
    with pytest.raises(UserError, match="disk"):
        run(code)
    assert sorted(path.name for path in file.parent.iterdir()) == ["empty", "jeu.py"]


def test_the_usual_uses_of_files_add_no_audit_hook(run, monkeypatch):
    monkeypatch.setattr(disk, "_add_the_hook", lambda: pytest.fail("it was added"))
    play = run("""
        import glob, os, pathlib, shutil
        os.mkdir("old")
        pathlib.Path("a.txt").write_text(os.name)
        shutil.move("a.txt", "old")
        found = glob.glob(os.path.join("old", "*"))
    """)
    assert play.model.found == ["old/a.txt"]


def test_another_thread_may_write_while_a_program_runs(run, file):
    play = run("import gzip\ndef update():\n    meanwhile()")
    save = file.with_name("save")
    with ThreadPoolExecutor() as thread:
        play.model.meanwhile = lambda: thread.submit(save.write_text, "kept").result()
        play.tick()
    assert save.read_text() == "kept"


# Mistakes


@pytest.mark.parametrize(
    ("code", "line", "words"),
    [
        ("x = 1\ndef Draw():\n    screen.clear()", 2, "Did you mean “draw”?"),
        ("x = 1\ndef on_keydown(key): pass", 2, "Did you mean “on_key_down”?"),
        ("x = 1\ndef on_mouse_down(poss): pass", 2, "Did you mean “pos”?"),
        ("def update():\n    keyboard.lfet", 2, "Did you mean “left”?"),
        ("def update():\n    keys.ENTER", 2, "Did you mean “RETURN”?"),
        ("def update():\n    keys.space", 2, "Did you mean “SPACE”?"),
        ("speed = 1\ndef update():\n    print(sped)", 3, "Did you mean “speed”?"),
        ("score = 0\ndef update():\n    score += 1", 3, "global score"),
        ("def reset():\n    lives = 3\ndef update():\n    lives", 4, "inside reset()"),
        ("def update():\n    global score\n    score += 1", 3, "no value yet"),
        ("def update():\n    keyboard.gauche", 2, "English names"),
        ("import os\nos.mkdir('images')\nopen('images/a.png', 'w').close()\na", 4, '"a" in quotes'),
        ("x = random.random()", 1, "import random"),
        ("x = 1\n'Score ' + x", 2, "str()"),
        ("x = 1\nWIDTH = '800'", 2, "WIDTH must be a number"),
        ("name = input()", 1, "terminal"),
        ("x = 1\nwhile True:\n    x += 1", 2, "update()"),
        ("open('jeux.py')", 1, "Did you mean “jeu.py”?"),
        ("x = 1\nexit('No level.')", 2, "No level."),
        ("x = 1\ndef hit(who): pass\nclock.schedule(hit, 0)", 2, "takes no argument"),
        ("x = 1\ndef move(): pass\nclock.each_tick(move)", 2, "takes one argument"),
        ("def end(a): pass\nanimate(ZRect(0, 0, 1, 1), 'linear', 0, end)", 1, "no argument"),
        ("def ring():\n    'a' + 1\nclock.schedule(ring, 0)", 2, "str()"),
        ("def draw():\n    screen.clear()\n    def update(): pass", 3, "inside draw()"),
        ("screen.filled_circle((0, 0), 5, 'red')", 1, "screen.draw.filled_circle("),
        ("screen.fill(0, 0, 255)", 1, "screen.fill((0, 0, 255))"),
        ("screen.blit('a', 0, 0)", 1, '"alien", (0, 0)'),
        ("clock.schedule_unique(print, 1, 5)", 1, "clock.schedule_unique(reset, 2)"),
        ("sounds.play('ding')", 1, "sounds.eep.play()"),
        ("tone.create('A4', 1)()", 1, "sounds.eep.play()"),
        ("music.theme.play()", 1, 'music.play("theme")'),
        (r"open(r'C:\Games\best.txt')", 1, 'write "best.txt"'),
    ],
)
def test_a_mistake_is_explained_at_its_line(run, file, code, line, words):
    with pytest.raises(UserError) as caught:
        run(code).tick()
    assert words in str(caught.value)
    calls = traceback.extract_tb(caught.value.__traceback__)
    assert [call.lineno for call in calls if call.filename == str(file)][-1] == line


def test_a_mistake_is_explained_in_french(run, in_french):
    with pytest.raises(UserError, match="commencez cette fonction par"):
        run("score = 0\ndef update():\n    score += 1").tick()
