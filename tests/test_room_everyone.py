"""The way "Everyone at once": each visitor's own round, the ranking, and the results on disk."""

import csv
import errno
import gc
import json
import os
import signal
import sys
import threading
import weakref

import pytest

from launcher import Session, UserError
from launcher.loading.resolve import Request
from launcher.room.activity import IDLE_SECONDS
from launcher.room.everyone import Everyone, results_folder
from launcher.room.everyone.activity import MOST_RESTARTS, RESTART_SECONDS
from launcher.room.everyone.contest import Limits
from launcher.room.room import FORGET_SECONDS
from launcher.storage import folders
from launcher.storage.history.record_file import read_challenge, read_record
from tests.command_line import printed
from tests.driver import EXAMPLES, ROOT, borne, run
from tests.fake_room import FakeRoom

COUNT = '''
from launcher import Game, Model, Ranking, hookimpl

class Count(Model):
    """Up scores, Down ends the round, Right wins it, and Left is a mistake."""

    def press(self, action):
        self.score += action == "up"
        if action in ("down", "right"):
            self.end(won=action == "right")
        if action == "left":
            1 / 0

    def stats(self):
        return {"Half": self.score / 2, "Answer": "=1+1"}

class Race(Count):
    ranking = Ranking(lowest_wins=True, unit="moves", wins_only=True)

def draw(model, canvas):
    canvas.text(f"{model.context.setup} {model.score}", 100, 100)

def prepare(context, player):
    return [context.seats[0].name, player.memory, context.random.random()]

@hookimpl
def borne_games():
    controls = {name: [name.title()] for name in ("up", "down", "left", "right")}
    shared = {"view": draw, "controls": controls, "prepare": prepare}
    return [Game("count", "Count", Count, **shared), Game("race", "Race", Race, **shared)]
'''


@pytest.fixture
def plugins(tmp_path):
    (folder := tmp_path / "plugins").mkdir()
    (folder / "count.py").write_text(COUNT)
    return folder


@pytest.fixture
def fake(plugins):
    return FakeRoom(Session([plugins]))


def hold(fake, game="count", names=("Zoé", "Léo"), attempts=None, seconds=None, folder=None):
    """Starts a contest as soon as these visitors are in, and gives them."""
    wanted = Request(game) if isinstance(game, str) else game
    fake.room.start(Everyone(fake.room, wanted, len(names), Limits(attempts, seconds), folder))
    return [fake.join(name) for name in names]


def ranking(fake):
    fake.wait(0.3)
    standings = fake.room.activity.contest.standings()
    return [(entrant.rank, entrant.name, entrant.score) for entrant in standings]


def folder_of(fake):
    folder = fake.room.activity.contest.folder
    folder.wait(10)
    return folder.path


def table_of(folder, name="results.csv"):
    return list(csv.reader((folder / name).read_text("utf-8-sig").splitlines()))


def marked(folder, *options):
    """What `results` makes of a room's folder."""
    return json.loads(borne(*options, "results", folder / "challenge.json", folder, "--json"))


def test_it_starts_when_enough_wait_and_all_get_the_same_start_even_late(fake):
    fake.room.start(Everyone(fake.room, Request("count"), 2, Limits()))
    zoe = fake.join("Zoé")
    assert zoe.status.text == "Waiting for 1 more player."
    assert not zoe.texts
    leo, late = fake.join("Léo"), fake.join("Tom")
    assert zoe.texts == leo.texts == late.texts != []
    zoe.press("Up")
    assert zoe.texts != leo.texts == late.texts


def test_nothing_of_the_host_goes_into_the_start_and_no_visitor_into_the_hosts_files(fake):
    session = fake.room.session
    session.players.choose("Mme Host")
    with session.player("count") as player:
        player.memory["secret"] = 1
    zoe, _leo = hold(fake)
    zoe.press("Up", "Down")
    assert read_challenge(folder_of(fake) / "challenge.json").setup[:2] == ["P1", {}]
    assert not session.history.tables("count")
    assert "Zoé" not in printed("players")


def test_the_ranking_is_live_shares_ties_and_keeps_each_players_best(fake):
    zoe, leo, tom = hold(fake, names=["Zoé", "Léo", "Tom"])
    zoe.press("Up", "Up", "Down")
    leo.press("Up", "Up")
    tom.press("Up")
    assert ranking(fake) == [(1, "Léo", 2), (1, "Zoé", 2), (3, "Tom", 1)]
    assert zoe.status.text == "Game over · Score: 2"
    assert zoe.status.details == ["Rank 1 of 3"]
    zoe.command("again")
    zoe.press("Down")
    assert ranking(fake)[1] == (1, "Zoé", 2)


def test_where_the_lowest_wins_only_a_win_has_a_rank(fake):
    zoe, leo, tom, _ana = hold(fake, "race", ["Zoé", "Léo", "Tom", "Ana"])
    zoe.press("Up", "Up", "Right")
    leo.press("Up", "Right")
    tom.press("Down")
    assert ranking(fake) == [(1, "Léo", 1), (2, "Zoé", 2), (None, "Ana", None), (None, "Tom", None)]
    assert tom.status.details == ["Only wins are ranked"]


def test_a_pause_or_a_lost_connection_stops_only_ones_own_round(fake):
    players = zoe, leo, _tom = hold(fake, Request("tetris", "marathon"), ["Zoé", "Léo", "Tom"])
    fake.wait(3.5)
    zoe.press("Escape")
    leo.leave()
    rounds = [player.visitor.table.round for player in players]

    def have_moved():
        before = [round.ticks for round in rounds]
        fake.wait(0.2)
        return [round.ticks > ticks for round, ticks in zip(rounds, before, strict=True)]

    assert have_moved() == [False, False, True]
    leo.come_back()
    leo.command("resume")
    assert have_moved() == [False, True, True]


def test_the_hosts_pause_stops_the_time(fake):
    zoe, _leo = hold(fake, seconds=60)
    fake.room.pause()
    fake.wait(100)
    fake.room.resume()
    assert zoe.status.details[-1] == "1:00 left"


def test_a_round_that_the_time_cuts_counts_for_its_score_so_far_also_in_results(fake, plugins):
    zoe, leo, _idle = hold(fake, names=["=Zoé", "../CON", "Idle"], seconds=10)
    zoe.press("Up", "Up", "Up")
    leo.press("Up", "Down")
    fake.wait(10)
    zoe.press("Up")
    assert zoe.status.text == "Time is up · Score: 3"
    assert table_of(folder := folder_of(fake)) == [
        ["Rank", "Player", "Score", "File", "Attempt", "Outcome", "Half", "Answer"],
        ["1", "'=Zoé", "3", "rounds/002 Zoé.json", "1", "Stopped", "1.5", "'=1+1"],
        ["2", "../CON", "1", "rounds/001 CON.json", "1", "Ended", "0.5", "'=1+1"],
    ]
    found = marked(folder, "--plugins-dir", plugins)
    assert [(one["player"], one["score"]) for one in found["ranking"]] == [
        ("=Zoé", 3),
        ("../CON", 1),
    ]
    assert not found["refused"]


def test_a_round_that_the_host_stops_is_not_said_to_have_run_out_of_time(fake):
    zoe, _leo = hold(fake, seconds=10)
    zoe.press("Up")
    fake.room.activity.contest.stop()
    fake.wait(20)
    assert zoe.status.text == "Stopped · Score: 1"


def test_a_race_in_play_gets_one_more_minute_and_then_keeps_its_figures(fake):
    zoe, leo = hold(fake, "race", seconds=10)
    leo.press("Up")
    fake.wait(30)
    assert zoe.status.details == ["0:40 to finish"]
    zoe.press("Up", "Right")
    fake.wait(40)
    assert ranking(fake) == [(1, "Zoé", 1), (None, "Léo", None)]
    assert table_of(folder_of(fake))[2][1:7] == [
        *("Léo", "", "rounds/002 Léo.json", "1", "Stopped", "0.5")
    ]


def test_after_the_last_attempt_again_waits_for_a_new_contest_in_a_new_folder(fake):
    zoe, leo = hold(fake, attempts=1)
    zoe.press("Up", "Down")
    zoe.command("again")
    assert not fake.room.activity.contest.entrants[zoe.visitor].is_playing
    leo.press("Down")
    first, before = folder_of(fake), zoe.texts
    leo.command("again")
    zoe.press("Up", "Down")
    assert zoe.texts != before
    assert folder_of(fake) != first
    assert len(table_of(first)) == 3


@pytest.mark.parametrize(("seconds", "goes_on"), [(None, True), (2 * IDLE_SECONDS, False)])
def test_an_idle_visitor_holds_the_next_contest_back_only_for_their_time(fake, seconds, goes_on):
    zoe, leo = hold(fake, attempts=1, seconds=seconds)
    idle, first = fake.join("Idle"), fake.room.activity.contest
    idle.press("Up")
    for visitor in zoe, leo:
        visitor.press("Down")
        visitor.command("again")
    fake.wait(IDLE_SECONDS - 1)
    assert fake.room.activity.contest is first
    fake.wait(2)
    assert (fake.room.activity.contest is not first) == goes_on
    assert first.by_name["Idle"].is_playing != goes_on


def test_starting_again_costs_an_attempt_and_a_games_failure_does_not(fake):
    zoe, leo = hold(fake, attempts=2)
    zoe.press("Up", "Escape")
    zoe.command("again")
    assert "Attempt 2 of 2" in zoe.status.details
    leo.press("Left")
    assert "count.py" in fake.room.notes[-1]
    leo.command("again")
    assert "Attempt 1 of 2" in leo.status.details


def test_one_who_joins_afresh_for_more_attempts_is_marked_late(fake):
    zoe, _leo = hold(fake, attempts=1)
    zoe.press("Up", "Down")
    fake.wait(29.5)
    fake.join("Zoé").press("Down")
    header, first, second = table_of(folder_of(fake))
    assert header[8:] == ["Joined late (seconds)"]
    assert (first[1], first[8:]) == ("Zoé", [])
    assert (second[1], second[8:]) == ("Zoé 2", ["30"])


def test_a_visitor_cannot_fill_the_disk_by_starting_again_and_again(fake):
    zoe, _leo = hold(fake)
    for _attempt in range(3 * MOST_RESTARTS):
        zoe.press("Down")
        zoe.command("again")
    assert len(list(folder_of(fake).glob("rounds/*"))) == 1 + MOST_RESTARTS
    fake.wait(RESTART_SECONDS)
    zoe.command("again")
    assert "pause" in zoe.status.commands


def test_a_script_is_finished_by_the_time_and_its_result_holds(fake, tmp_path):
    (script := tmp_path / "clicker.py").write_text(
        "score = 0\ndef draw():\n    screen.draw.text(str(score), (9, 9))\n"
        "def on_key_down(key):\n    global score\n    score += 1\n"
    )
    fake.room.session.open_path(script)
    [zoe] = hold(fake, "clicker", ["Zoé"], seconds=4)
    fake.wait(3.2)
    zoe.press("Space", "Space")
    fake.wait(1)
    assert marked(folder_of(fake), "--plugin", script)["ranking"][0]["score"] == 2


def test_a_challenge_is_played_as_it_is_and_its_own_file_marks_the_results(fake, tmp_path):
    (words := tmp_path / "words.txt").write_text("lave\n")
    file = tmp_path / "defi.json"
    printed("challenge", "pendu", str(file), "--mode", "lesson", "--level", str(words))
    [zoe] = hold(fake, read_challenge(file), ["Zoé"])
    zoe.type("lave")
    found = json.loads(printed("results", str(file), str(folder_of(fake) / "rounds"), "--json"))
    assert [one["player"] for one in found["ranking"]] == ["Zoé"]


def test_a_quiz_gives_the_table_a_column_for_each_question_even_if_it_is_cut(fake, tmp_path):
    (file := tmp_path / "quiz.csv").write_text("Question,Answer,Wrong\nOne?,a,b\nTwo?,c,d\n")
    fake.room.session.open_path(EXAMPLES / "quiz")
    zoe, leo = hold(fake, Request("quiz", settings={"file": str(file)}), seconds=12)

    def answer(player, text):
        answers = player.visitor.table.round.model.answers
        player.press(*(letter for letter in answers if answers[letter] == text))

    fake.wait(3.1)
    answer(zoe, "a")
    answer(leo, "b")
    fake.wait(3.1)
    answer(zoe, "c")
    fake.wait(7)
    assert [row[1:3] + row[6:] for row in table_of(folder_of(fake))] == [
        ["Player", "Score", "1. One?", "2. Two?"],
        ["Zoé", "2", "1", "1"],
        ["Léo", "0", "0", ""],
    ]


def test_a_look_at_a_quizs_answers_costs_an_attempt_even_with_no_key_pressed(fake):
    fake.room.session.open_path(EXAMPLES / "quiz")
    zoe, _leo = hold(fake, "quiz", attempts=2)
    fake.wait(4)
    zoe.command("pause")
    zoe.command("again")
    assert "Attempt 2 of 2" in zoe.status.details


def test_a_mode_for_several_is_refused(fake):
    with pytest.raises(UserError, match="number of players"):
        Everyone(fake.room, Request("tetris", "versus"), None, Limits())


def test_who_has_gone_keeps_their_rank_and_name(fake):
    zoe, _leo, rude = hold(fake, names=["Zoé", "Léo", "Rude"])
    zoe.press("Up")
    rude.press("Up", "Up")
    fake.room.remove(rude.visitor)
    zoe.leave()
    fake.wait(FORGET_SECONDS + 1)
    fake.join("Zoé")
    assert ranking(fake) == [(1, "Zoé", 1), (2, "Léo", 0), (2, "Zoé 2", 0)]


def test_a_round_that_is_put_away_is_freed_without_waiting_for_the_garbage_collector(fake):
    zoe, _leo = hold(fake)
    round = weakref.ref(zoe.visitor.table.round)
    gc.disable()
    try:
        zoe.press("Up")
        fake.room.remove(zoe.visitor)
        assert round() is None
    finally:
        gc.enable()


def test_closing_the_room_keeps_the_rounds_in_play(fake):
    zoe, _leo = hold(fake)
    zoe.press("Up")
    folder = fake.room.activity.contest.folder
    fake.room.close()
    folder.wait(10)
    assert read_record(folder.path / "rounds" / "001 Zoé.json").result.score == 1


def test_a_table_that_the_teacher_has_changed_is_left_alone(fake):
    zoe, leo = hold(fake)
    zoe.press("Down")
    (folder_of(fake) / "results.csv").write_text("my marks")
    leo.press("Down")
    assert (folder_of(fake) / "results.csv").read_text() == "my marks"
    assert len(table_of(folder_of(fake), "results-2.csv")) == 3


def test_a_slow_disk_stalls_nobody_and_one_that_refuses_is_named_and_loses_nothing(
    fake, monkeypatch
):
    zoe, leo = hold(fake)
    answers, is_full, write = threading.Event(), True, results_folder.replace_file

    def slow_and_full(path, data):
        assert answers.wait(10)
        if is_full:
            raise OSError(errno.ENOSPC, "No space left on device")
        write(path, data)

    monkeypatch.setattr(results_folder, "replace_file", slow_and_full)
    monkeypatch.setattr(results_folder, "RETRY_SECONDS", 0.01)
    zoe.press("Down")
    leo.press("Up", "Down")
    assert ranking(fake)[0] == (1, "Léo", 1)
    answers.set()
    fake.room.activity.contest.folder.wait(0.5)
    problems, is_full = fake.room.session.notices.all(), False
    assert "No space left on device" in problems[0]
    assert len(table_of(folder_of(fake))) == 3
    assert not fake.room.session.notices.all()


HOST = """
import time
from pathlib import Path
from tests.test_room_everyone import *
fake = FakeRoom(Session([Path(sys.argv[1])]))
zoe, leo = hold(fake)
zoe.press("Up", "Down")
leo.press("Up")
"""


@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGKILL")
def test_a_host_that_is_killed_leaves_the_finished_results(plugins):
    kill = "time.sleep(1); os.kill(os.getpid(), signal.SIGKILL)"
    done = run(sys.executable, "-c", HOST + kill, plugins, cwd=ROOT, timeout=60)
    assert done.returncode == -signal.SIGKILL, done.stderr
    [folder] = folders.exports().iterdir()
    assert read_record(folder / "rounds" / "001 Zoé.json").result.score == 1
    assert len(table_of(folder)) == 2


def test_a_host_that_ends_while_the_disk_refuses_is_told_what_is_lost(plugins):
    folders.exports().parent.mkdir(parents=True, exist_ok=True)
    folders.exports().write_text("a file is in the folder's place")
    done = run(sys.executable, "-c", HOST + "fake.room.close()", plugins, cwd=ROOT, timeout=60)
    assert "Results that could not be saved: 2." in done.stderr
