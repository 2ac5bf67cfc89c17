"""Setting a challenge, attempting it, and marking what is handed in."""

import csv
import json

import pytest
from msgspec.structs import replace

import launcher
from launcher import Session, UserError
from launcher.storage import folders
from launcher.storage.history.record_file import LIMIT, read_challenge
from launcher.ui import events
from tests.driver import Driver, borne


@pytest.fixture
def defi(tmp_path):
    """Its list is gone once it has been set."""
    (words := tmp_path / "mots.txt").write_text("chat\n")
    borne("challenge", "pendu", tmp_path / "defi", "--set", f"words={words}", "--title", "Dictée")
    words.unlink()
    (tmp_path / "rendus").mkdir()
    return tmp_path / "defi"


def result(defi, player, letters):
    play = launcher.attempt(defi, player=player)
    play.type(letters)
    return play.record()


def marked(defi, *options):
    return borne("results", defi, defi.with_name("rendus"), *options)


def test_a_challenge_fixes_everything_and_holds_no_path(defi, tmp_path):
    assert str(tmp_path) not in defi.read_text("utf-8")
    assert launcher.attempt(defi).model.word == "chat"
    file, options = tmp_path / "snake.json", ["--mode", "worlds", "--level", 3, "--with", "lives"]
    borne("challenge", "snake", file, *options)
    one, other = launcher.attempt(file), launcher.attempt(file)
    assert one.record() == other.record()
    assert (one.context.mode, one.context.extensions) == ("worlds", ("lives",))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["challenge", "snake", "defi"], "already exists"),
        (["challenge", "snake", "new", "--mode", "arena"], "for one player alone"),
        (["play", "gone.json"], "gone.json does not exist"),
    ],
)
def test_what_cannot_be_done_is_said(defi, arguments, message):
    assert message in borne(*arguments, status=1, cwd=defi.parent)


def test_a_level_may_be_a_file_which_a_page_of_the_whole_game_says_that_it_lacks(tmp_path):
    (words := tmp_path / "volcans.txt").write_text("lave\n")
    borne("challenge", "pendu", file := tmp_path / "v.json", "--mode", "lesson", "--level", words)
    assert launcher.attempt(file).model.word == "lave"
    assert "the levels volcans" in borne("publish", "pendu", "-o", tmp_path / "pendu.html")


def test_results_ranks_each_players_best_and_gives_a_reason_for_the_rest(defi, tmp_path):
    rendus = tmp_path / "rendus"
    (rendus / "6e B").mkdir()
    result(defi, "Zoé", "zwchat").save(rendus / "a.json")
    result(defi, "zoé", "chat").save(rendus / "6e B" / "b.txt")
    result(defi, "Léo", "chat").save(rendus / "c.json")
    result(defi, "Tom", "zchat").save(rendus / "d.json")
    honest = result(defi, "Max", "zchat")
    replace(honest, result=replace(honest.result, score=6)).save(rendus / "altered.json")
    replace(honest, setup={"word": "zchat"}).save(rendus / "another.json")
    result(defi, "Ana", "ch").save(rendus / "unfinished.json")
    (rendus / "photo.png").write_bytes(b"\x89PNG\0")
    (rendus / ".DS_Store").write_bytes(b"\0")
    found = json.loads(marked(defi, "--json"))
    ranks = [(one["rank"], one["player"], one["score"]) for one in found["ranking"]]
    assert ranks == [(1, "Léo", 6), (1, "zoé", 6), (3, "Tom", 5)]
    reasons = ["playing it again gives 5", "not a round of this", "binary", "not finished"]
    assert [why in one["reason"] for why, one in zip(reasons, found["refused"], strict=True)] == [
        True
    ] * 4
    assert f"another file has the name Zoé: {rendus / 'a.json'} (4)" in marked(defi)


@pytest.mark.parametrize(("language", "separator"), [("en", ","), ("fr", ";")])
def test_the_csv_suits_the_language_and_holds_no_formula(
    defi, tmp_path, monkeypatch, language, separator
):
    monkeypatch.setenv("BORNE_LANGUAGE", language)
    for number, name in enumerate(["=1+1", "Zoé;=2,@3"]):
        result(defi, name, "chat").save(tmp_path / "rendus" / f"{number}.json")
    marked(defi, "--csv", out := tmp_path / "notes.csv")
    assert out.read_bytes().startswith(b"\xef\xbb\xbf")
    rows = list(csv.reader(out.read_text("utf-8-sig").splitlines(), delimiter=separator))
    assert [row[:3] for row in rows[1:]] == [["1", "'=1+1", "6"], ["1", "Zoé;'=2,'@3", "6"]]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_challenge_that_windows_has_saved_is_the_same(defi, encoding):
    before = read_challenge(defi)
    defi.write_text(defi.read_text("utf-8"), encoding, newline="\r\n")
    assert read_challenge(defi) == before


def test_a_damaged_or_oversized_challenge_is_refused_with_the_cause(defi):
    defi.write_text(defi.read_text("utf-8").replace('"Dictée",', '"Dictée"'), "utf-8")
    with pytest.raises(UserError, match=r"not a valid challenge.*\(line 4\)"):
        read_challenge(defi)
    defi.write_bytes(b" " * (LIMIT + 1))
    with pytest.raises(UserError, match="too large"):
        read_challenge(defi)


def test_a_dropped_challenge_asks_for_a_name_and_hands_in_the_best_attempt(defi):
    user = Driver()
    user.send(events.Drop(defi))
    user.click("play")
    user.type("../Zoé")
    user.keys("Enter")
    for letters, button in [("zchat", "again"), ("zwkchat", "hand in")]:
        user.type(letters)
        user.wait(1)
        user.click(button)
    (file,) = folders.exports().iterdir()
    assert file.name == "Dictée - Zoé-1.json"
    (first,) = json.loads(borne("results", defi, folders.exports(), "--json"))["ranking"]
    assert (first["player"], first["score"]) == ("../Zoé", 5)
    assert [table["variant"] for table in json.loads(borne("scores", "--json"))] == [
        {"--challenge": "Dictée"}
    ]


def test_a_saved_attempt_goes_on_as_one(defi):
    user = Driver()
    user.session.players.choose("Zoé")
    user.send(events.Drop(defi))
    user.click("play")
    user.wait(4)
    user.type("ch")
    user.back()
    user.click("continue", "resume")
    user.type("at")
    user.wait(1)
    user.click("again")
    user.type("zchat")
    user.wait(1)
    assert "Rank 2 of 2" in user.text


def test_the_end_screen_makes_a_challenge_of_the_round():
    user = Driver()
    user.play("pendu")
    word = user.round.model.word
    user.type("abcdefghijklmnopqrstuvwxyz")
    user.wait(1)
    user.click("challenge")
    user.type("Bats-moi")
    user.keys("Enter")
    assert launcher.attempt(folders.exports() / "Bats-moi-1.json").model.word == word


def test_a_dropped_record_is_shown(defi, tmp_path):
    result(defi, "Zoé", "chat").save(tmp_path / "zoe.json")
    user = Driver()
    user.send(events.Drop(tmp_path / "zoe.json"))
    assert "Replay: Zoé" in user.text


def test_a_challenge_has_none_of_its_makers_own_handling(tmp_path):
    session = Session()
    session.preferences.section(session.catalog.game("tetris")).update({"das": 50, "level": 3})
    borne("challenge", "tetris", tmp_path / "defi.json", "--set", "arr=0")
    settings = read_challenge(tmp_path / "defi.json").game.settings
    assert (settings["das"], settings["level"], settings["arr"]) == (167, 3, 0)
    said = borne("challenge", "tetris", tmp_path / "two.json", "--mode", "versus", status=1)
    assert "for one player alone" in said


def test_an_attempt_offers_no_settings_and_a_lost_one_nothing_to_hand_in(defi):
    user = Driver()
    user.session.players.choose("Zoé")
    user.send(events.Drop(defi))
    user.click("play")
    user.keys("Escape")
    assert {"controls", "settings"} & set(user.top.compose().buttons) == {"controls"}
    user.keys("Escape")
    user.type("zwkxyq")
    user.wait(1)
    assert {"again", "hand in"} & set(user.top.compose().buttons) == {"again"}
