"""The tutorials and lessons work as they are written, and the reference leaves nothing out."""

import importlib
import inspect
import re
import runpy
import shlex
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

import msgspec
import pytest
from PIL import Image

import launcher
from launcher.cli.main import COMMANDS
from launcher.contract import hooks
from launcher.contract.settings import as_typed, fields_of
from launcher.contract.sounds import CUES
from launcher.host.preferences import LauncherSettings
from launcher.host.start import installed
from launcher.kit.drawing import Drawing
from launcher.rounds.wiring import declared_hooks
from launcher.storage import folders
from launcher.storage.history.record_file import decode_record
from launcher.ui import events
from tests.caller import Caller
from tests.driver import CATCH, ROOT, Driver, borne
from tests.nginx import LOCATION
from tests.test_new import tool
from tests.test_publish import files_in
from tests.test_window import until

PAGES = [*ROOT.glob("*.md"), *(ROOT / "docs").glob("*.md")]
IDLE_BOT = """
from launcher import Bot, hookimpl

@hookimpl
def borne_bots():
    return [Bot("viper", "Viper", "snake", lambda round, seat: [], modes=["arena"])]
"""


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text("utf-8")


def whole_reference():
    files = [*sorted((ROOT / "docs").glob("reference-*.md")), ROOT / "docs" / "maps.md"]
    return "".join(file.read_text("utf-8") for file in files if file.stem != "reference-fr")


def steps_of(name):
    """Each block of code, with the file that it replaces if it is not a list of commands."""
    pattern = r"(?:(?:Replace|Remplacez?) `(\S+)`\s?:\n\n)?```\w+\n(.*?)```"
    return tuple(re.findall(pattern, page(name), re.DOTALL))


def versions(english, french):
    """Steps that are the same in both languages are followed once."""
    return [english] if steps_of(french) == steps_of(english) else [english, french]


def follow_tutorial(name, plugin):
    """Gives what its last command has printed."""
    for file, code in steps_of(name):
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


@pytest.mark.parametrize("name", versions("tutorial-bot", "tutoriel-robot"))
def test_the_bot_of_the_tutorial_wins_its_tournament(name):
    assert re.search(r"^1 +viper ", follow_tutorial(name, "viper"), re.MULTILINE)


@pytest.mark.parametrize(
    ("name", "plugin", "game"),
    [(name, "moles", "moles") for name in versions("tutorial-game", "tutoriel-jeu")]
    + [(name, "shield", "snake") for name in versions("tutorial-extension", "tutoriel-extension")],
)
def test_a_tutorial_works_word_for_word(name, plugin, game):
    follow_tutorial(name, plugin)
    user = Driver()
    user.play(game)
    assert user.session.notices.all() == []
    assert plugin in [part.name for part in user.round.spec.parts]


def follow_first_tutorial(name, commands):
    """Types these commands, and plays each step. Gives the last round, one second into it."""
    for file, code in steps_of(name):
        if file:
            assert (folders.user_plugins() / file).exists()
            (folders.user_plugins() / file).write_text(code, "utf-8")
            play = launcher.start(folders.user_plugins() / file)
            play.tick(60)
            assert Drawing(play).has_color(play.model.x, 400 - play.model.y, "red")
        for line in [] if file else code.splitlines():
            if (words := line.removeprefix("python main.py").split())[0] in commands:
                borne(*words)
    return play


@pytest.mark.parametrize("name", ["tutorial-script", "tutoriel-script"])
def test_a_popped_balloon_scores_and_three_lost_ones_end_the_round(name):
    play = follow_first_tutorial(name, ["new"])
    play.pointer(play.model.x, 400 - play.model.y)
    play.tick(900)
    assert (play.score, play.over) == (1, True)


def test_the_first_tutorial_ends_with_a_page(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    follow_first_tutorial("tutorial-script", ["new", "check", "publish"])
    assert (tmp_path / "balloon.html").exists()


def test_the_first_tutorial_has_the_same_commands_in_french():
    english = page("tutorial-script").replace("balloon", "ballon")
    commands = re.compile("python main.py .*")
    assert commands.findall(page("tutoriel-script")) == commands.findall(english)


def test_the_test_in_the_manual_of_scripts_passes(monkeypatch):
    monkeypatch.chdir(ROOT)
    (code,) = re.findall(r"```python\n(.*?)```", page("scripts"), re.DOTALL)
    exec(code)


@pytest.fixture
def teacher(in_french, tmp_path, monkeypatch):
    """Types the lesson's commands that start with these words. Gives what they have printed."""
    monkeypatch.chdir(tmp_path)

    def type_in(*starts):
        said = ""
        for start in starts:
            (line,) = re.findall(f"^python main.py ({start}.*)", page("enseignants"), re.MULTILINE)
            said += borne(*shlex.split(line))
        return said

    return type_in


def test_the_teachers_word_list_becomes_a_page(teacher, tmp_path):
    (words,) = re.findall(r"```text\n(.*?)```", page("enseignants"), re.DOTALL)
    (tmp_path / "volcans.txt").write_text(words, "utf-8")
    assert "Mots retenus\xa0: 3" in teacher("pendu words")
    user = Driver()
    user.choose("pendu")
    user.click("mode lesson", "levels")
    user.send(events.Drop(tmp_path / "volcans.txt"))
    assert "volcans.html" in teacher("challenge pendu", "publish volcans").splitlines()[-1]


def test_the_teachers_challenge_is_marked(teacher, tmp_path):
    teacher("challenge tetris", "publish defi")
    play = launcher.attempt(tmp_path / "defi.json", player="Inès")
    while not play.over:
        play.tick()
    (tmp_path / "rendus").mkdir()
    play.record().save(tmp_path / "rendus" / "Inès.json")
    teacher("results defi")
    assert "1;Inès;" in (tmp_path / "notes.csv").read_text("utf-8")


def test_the_teachers_tournament_leaves_the_round_to_show(teacher, tmp_path):
    (tmp_path / "robots").mkdir()
    for pupil in ("Inès", "Paul"):
        (tmp_path / "robots" / f"{pupil}.py").write_text(IDLE_BOT, "utf-8")
    teacher("tournament")
    (record,) = re.findall(r"main.py replay (.*)", page("enseignants"))
    assert "Vérifié" in borne("replay", "--verify", record)


def test_the_games_of_the_teachers_class_share_a_page(teacher, tmp_path):
    (tmp_path / "jeux").mkdir()
    for pupil in ("Inès", "Paul"):
        (tmp_path / "jeux" / f"{pupil}.py").write_text(CATCH, "utf-8")
    teacher("check jeux", "publish jeux")
    edition = msgspec.json.decode(files_in(tmp_path / "classe.html")["edition.json"])
    assert edition["games"] == ["catch-inès", "catch-paul"]


@contextmanager
def pupil_in_the_teachers_room(game):
    """Opens the lesson's room for this game, with no window, and lets Inès in."""
    (line,) = re.findall(f"^python main.py (room {game} .*)", page("enseignants"), re.MULTILINE)
    unattended = "--no-window --listen 127.0.0.1 --port 0 --json"
    command = [sys.executable, ROOT / "main.py", *shlex.split(f"{line} {unattended}")]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as host:
        try:
            with Caller(msgspec.json.decode(host.stdout.readline())["join"]) as pupil:
                pupil.join("Inès").wait_for("Frame", lambda frame: frame["strokes"])
                yield pupil
        finally:
            host.terminate()


def test_the_teachers_quiz_gives_a_column_to_each_question(teacher, tmp_path):
    (questions,) = re.findall(r"```csv\n(.*?)```", page("enseignants"), re.DOTALL)
    (tmp_path / "questions.csv").write_text(questions, "cp1252", newline="\r\n")
    shutil.copytree(ROOT / "examples" / "quiz", tmp_path / "examples" / "quiz")
    with pupil_in_the_teachers_room("examples/quiz") as pupil:

        def has_finished():
            pupil.press("A")
            time.sleep(0.1)
            return list(tmp_path.glob("quiz/*/rounds/*.json"))

        until(has_finished)
    (folder,) = (tmp_path / "quiz").iterdir()
    assert ";1. Où se trouve l'Etna ?;2. Le basalte" in (folder / "results.csv").read_text("utf-8")
    said = borne("--plugin", "examples/quiz", "results", f"{folder}/challenge.json", str(folder))
    assert re.search(r"^1 +Inès ", said, re.MULTILINE)


def test_the_teachers_room_leaves_results_that_hold(teacher, tmp_path):
    (words,) = re.findall(r"```text\n(.*?)```", page("enseignants"), re.DOTALL)
    (tmp_path / "volcans.txt").write_text(words, "utf-8")
    with pupil_in_the_teachers_room("pendu") as pupil:

        def has_finished():
            for letter in "cratemguption":
                pupil.send("Typing", text=letter)
            pupil.press("Enter")
            time.sleep(0.1)
            return list(tmp_path.glob("salons/*/rounds/*.json"))

        until(has_finished)
    (folder,) = (tmp_path / "salons").iterdir()
    assert "1;Inès;" in (folder / "results.csv").read_text("utf-8")
    folder.rename(tmp_path / "salons" / "4eB")
    assert re.search(r"^1 +Inès ", teacher("results salons"), re.MULTILINE)


def test_the_manual_of_rooms_has_the_proxys_lines_that_are_tested():
    assert LOCATION.strip() in page("rooms")


def first_screen():
    """The README, down to its first heading."""
    return (ROOT / "README.md").read_text("utf-8").partition("\n## ")[0]


def has_lives(user):
    user.play("snake")
    return "lives" in user.round.extensions


def test_the_readmes_switch_gives_lives_and_turns_the_colour_of_its_picture(user):
    (file,) = re.findall(r"with Lives on\]\((.*?)\)", first_screen())
    user.choose("snake")
    user.click("extension lives")
    button = user.top.compose().buttons["extension lives"].box
    x, y = button.x + 16, button.center[1]  # in the green of the switch
    in_picture = Image.open(ROOT / file).convert("RGB").getpixel((24, 25))
    assert Drawing(user.picture).has_color(x, y, in_picture)
    assert has_lives(user)


def test_the_readmes_command_gives_lives():
    (command,) = re.findall(r"`python main.py (enable .*?)`", first_screen())
    borne(*command.split())
    assert has_lives(Driver())


def test_the_readmes_two_lines_give_lives(user):
    (name,) = re.findall(r"`(\S+\.toml)`", first_screen())
    (lines,) = re.findall(r"```toml\n(.*?)```", first_screen(), re.DOTALL)
    assert (folders.config() / name).exists()
    (folders.config() / name).write_text(lines, "utf-8")
    assert has_lives(Driver())


def test_the_steps_name_files_that_exist():
    steps = (ROOT / "ETAPES.md").read_text("utf-8")
    paths = re.findall(r"\b(?:launcher|plugins|examples)/[\w./]+", steps)
    assert paths
    assert [path for path in paths if not (ROOT / path).exists()] == []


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
    code = " ".join(re.findall(r"`([^`\n]+)`", whole_reference()))
    assert set(public_names()) - set(re.findall(r"\w+", code)) == set()


@pytest.mark.parametrize(
    ("kind", "start", "end", "prefix"),
    [
        (launcher.Mode, "`Mode(", "`Level(", ""),
        (launcher.Level, "`Level(", "\n#", ""),
        (launcher.Bot, "`Bot(", "\n#", ""),
        (launcher.Seat, "## Seats", "\n#", "seat."),
    ],
    ids=["Mode", "Level", "Bot", "Seat"],
)
def test_every_field_is_in_its_own_part_of_the_reference(kind, start, end, prefix):
    """A field counts if it is in the signature, or in the first column of a table."""
    part = start + whole_reference().partition(start)[2].partition(end)[0]
    places = re.findall(r"^`\w+\(.*?\)`|^\| .*? \|", part, re.MULTILINE)
    documented = re.findall(r"[\w.]+", " ".join(places))
    properties = [name for name, value in vars(kind).items() if isinstance(value, property)]
    names = [*kind.__struct_fields__, *(properties if kind is launcher.Seat else [])]
    public = [prefix + name for name in names if not name.startswith("_")]
    assert [name for name in public if name not in documented] == []


@pytest.mark.parametrize("name", ["reference", "reference-fr"])
def test_the_first_page_of_the_reference_has_a_game_that_passes_check(name, plugin):
    ((_file, code),) = steps_of(name)
    plugin("coins.py", code)
    assert "coins passes." in borne("check", "coins")


@pytest.mark.parametrize("name", ["reference", "reference-fr"])
def test_the_first_page_of_the_reference_fits_on_two_screens(name):
    assert len(page(name).splitlines()) <= 80


def test_the_first_page_of_the_reference_has_the_same_names_in_french():
    english, french = (re.findall(r"`([^`\n]+)`", page(n)) for n in ("reference", "reference-fr"))
    assert set(french) == set(english)


def test_the_tetris_bot_of_the_reference_clears_a_line(plugin):
    ((_file, code),) = steps_of("reference-games")
    (bot,) = runpy.run_path(str(plugin("lowest.py", code)))["borne_bots"]()
    play = launcher.start("tetris", seed=1, players=[bot])
    play.resume()
    play.tick(900)
    assert play.model.lines > 0


def test_the_test_in_the_reference_passes():
    ((_file, code),) = steps_of("reference-testing")
    exec(f"{code}test_a_hard_drop_scores()", {})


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
    links = [file.parent / link for link in re.findall(r"\]\((?!https:)([^)#]+)", text)]
    paths = [
        ROOT / path for path in re.findall(r"\b((?:launcher|plugins|examples)/[\w/]+\.\w+)", text)
    ]
    assert [path for path in links + paths if not path.exists()] == []


def anchors_in(file):
    headings = re.findall(r"^#+ (.*)", file.read_text("utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", one.lower()).replace(" ", "-") for one in headings]


@pytest.mark.parametrize("file", PAGES, ids=lambda file: file.name)
def test_the_sections_that_a_page_links_to_exist(file):
    links = re.findall(r"\]\((?!https:)([^)#]*)#([^)]+)", file.read_text("utf-8"))
    lost = [one for name, one in links if one not in anchors_in(file.parent / (name or file.name))]
    assert lost == []
