"""Tournaments between hand-ins, in the sandbox and with --trusted."""

import json
import os
import shutil

import pytest

from launcher import Session
from launcher.loading.resolve import playback_of
from launcher.storage.history.record_file import read_record
from tests.driver import ROOT, borne
from tests.test_tournament import BOT, HERE, RACE

SAMPLES = ROOT / "tests" / "samples" / "class" / "hand-ins"


def bot(line="pass", name="mine"):
    return BOT.format(name=name, line=line, start=1, modes=("duel",))


def collect(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content, "utf-8")
    return folder


def rows_in(said):
    return {row["bot"]: row for row in json.JSONDecoder().raw_decode(said)[0]["standings"]}


def test_hand_ins_of_one_name_meet_in_a_tournament_whose_records_outlive_them(plugin, tmp_path):
    plugin("race.py", RACE)
    plugin("mine.py", bot())
    helped = bot("from plugins.aide import MOVE; return MOVE")
    files = {
        "Zoé/mine.py": helped,
        "Zoé/aide.py": "MOVE = ['run']",
        "Léo/mine.py": helped,
        "Léo/aide.py": "MOVE = []",
        "Max/a.py": bot("1 / 0", "a"),
        "Max/b.py": bot("os._exit(0)", "b"),
        "Paul/rapport.pdf": "",
    }
    folder, kept = collect(tmp_path / "rendus", files), tmp_path / "kept"
    options = ["--rounds", 1, "--json", "--keep", kept, "--trusted"]
    said = borne("tournament", "race", folder, "mine", *options)
    assert list(rows_in(said))[:3] == ["Zoé", "mine", "Léo"]
    assert f"Max (a): ZeroDivisionError: division by zero (a.py, line {HERE})" in said
    assert f"Max (b): It ends the whole process. (b.py, line {HERE})" in said
    assert "Paul: It holds no plugin" in said
    shutil.rmtree(folder)
    record = read_record(next(kept.glob("*Léo-Zoé.json")))
    playback = playback_of(record, Session().catalog)
    playback.advance(playback.length)
    assert playback.round.record().result == record.result


def test_the_rules_are_the_teachers_even_if_a_hand_in_has_its_own(plugin, tmp_path):
    plugin("race.py", RACE)
    own_rules = RACE.replace('"walk": 1', '"walk": 9')
    files = {"Zoé/race.py": own_rules + bot(), "Léo/mine.py": bot("return ['run']")}
    folder = collect(tmp_path / "rendus", files)
    rows = rows_in(borne("tournament", "race", folder, "--rounds", 2, "--json", "--trusted"))
    assert (rows["Léo"]["wins"], rows["Zoé"]["faults"]) == (2, 0)


def test_a_game_that_plays_otherwise_in_the_sandbox_counts_for_nobody(plugin, tmp_path):
    plugin("race.py", RACE, ("self.context.random.random()", "__import__('sys').platform"))
    plugin("mine.py", bot())
    folder = collect(tmp_path / "rendus", {"Zoé/mine.py": bot("return ['run']")})
    said = borne("tournament", "race", folder, "mine", "--rounds", 1, "--json", status=1)
    assert "It plays differently in the sandbox. Use --trusted." in said
    assert [row["wins"] + row["faults"] for row in rows_in(said).values()] == [0, 0]


def test_a_pupil_who_seeds_random_plays_the_same_rounds_at_each_run(tmp_path):
    for run in ("first", "second"):
        pupils = [SAMPLES / "Eve.py", SAMPLES / "Lou"]
        borne("tournament", "snake", *pupils, "--rounds", 1, "--trusted", "--keep", tmp_path / run)
    first, second = (file.read_bytes() for file in sorted(tmp_path.glob("*/*.json")))
    assert first == second


@pytest.fixture(scope="module")
def class_tournament(tmp_path_factory):
    """One run of four sample pupils in the sandbox: what it says, and the teacher's folder."""
    folder = tmp_path_factory.mktemp("teacher")
    collect(folder, {"viper-save/mine.txt": "mine"})
    pupils = [SAMPLES / name for name in ("Bob.py", "Dan.py", "Lou", "Zoe")]
    variables = {**os.environ, "BORNE_HOME": str(tmp_path_factory.mktemp("home"))}
    variables["BORNE_LANGUAGE"] = "en"
    options = ["--rounds", 1, "--json"]
    return borne("tournament", "snake", *pupils, *options, cwd=folder, env=variables), folder


def test_a_pupil_who_writes_files_changes_none_of_the_teachers(class_tournament):
    _said, folder = class_tournament
    assert sorted(path.name for path in folder.rglob("*")) == ["mine.txt", "viper-save"]


def test_a_pupil_who_changes_the_games_data_spoils_only_his_own_rounds(class_tournament):
    said, _folder = class_tournament
    assert [name for name, row in rows_in(said).items() if row["faults"]] == ["Dan"]
    assert "A bot changes only its own variables. (Dan.py, line 10)" in said


def test_two_pupils_each_play_with_their_own_helper(class_tournament):
    rows = rows_in(class_tournament[0])
    assert rows["Zoe"]["wins"] > rows["Lou"]["wins"]
