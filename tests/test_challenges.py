"""Setting a challenge, attempting it, and marking what is handed in."""

import csv
import html
import json
import shutil
from pathlib import Path
from unittest.mock import Mock

import pytest
from msgspec.structs import replace

import launcher
from launcher import Session, UserError
from launcher.host.challenges import encoded
from launcher.kit.replays import Claim, Verifier
from launcher.kit.spreadsheet import Figure, as_csv
from launcher.storage import folders
from launcher.storage.history.record_file import LIMIT, read_challenge, read_record
from launcher.ui import events
from plugins.tetris.memory import table_of
from tests.command_line import printed
from tests.driver import CATCH, ROOT, Driver, borne
from tests.test_hand_ins import zipped

FROM_PAGES = ROOT / "tests/samples/class/page-results"


@pytest.fixture
def defi(tmp_path):
    """Its list is gone once it has been set."""
    (words := tmp_path / "mots.txt").write_text("chat\n")
    printed("challenge", "pendu", tmp_path / "defi", "--set", f"words={words}", "--title", "Dictée")
    words.unlink()
    (tmp_path / "rendus").mkdir()
    return tmp_path / "defi"


def result(defi, player, letters):
    play = launcher.attempt(defi, player=player)
    play.type(letters)
    return play.record()


def marked(defi, *options):
    return printed("results", defi, defi.with_name("rendus"), *options)


def json_in(said):
    """A progress bar follows it, if the sandbox was slow to start."""
    return json.JSONDecoder().raw_decode(said)[0]


def test_a_challenge_fixes_everything_and_holds_no_path(defi, tmp_path):
    assert str(tmp_path) not in defi.read_text("utf-8")
    assert launcher.attempt(defi).model.word == "chat"
    file, options = tmp_path / "snake.json", ["--mode", "worlds", "--level", 3, "--with", "lives"]
    printed("challenge", "snake", file, *options)
    one, other = launcher.attempt(file), launcher.attempt(file)
    assert one.record() == other.record()
    assert (one.context.mode, one.context.extensions) == ("worlds", ("lives", "snake_worlds"))


def test_results_says_how_to_give_a_game_that_is_not_installed(tmp_path):
    (game := tmp_path / "catch.py").write_text(CATCH, "utf-8")
    borne("--plugin", game, "challenge", "catch", file := tmp_path / "catch.json")
    assert "put --plugin PATH before" in borne("results", file, tmp_path, status=1)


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
    file = tmp_path / "v.json"
    printed("challenge", "pendu", file, "--mode", "lesson", "--level", words)
    assert launcher.attempt(file).model.word == "lave"
    said = borne("publish", "pendu", "--no-trial", "-o", tmp_path / "pendu.html")
    assert "the levels volcans" in said


def test_results_ranks_each_players_best_and_gives_a_reason_for_the_rest(defi, tmp_path):
    rendus = tmp_path / "rendus"
    (rendus / "6e B").mkdir()
    result(defi, "Zoé", "zwchat").save(rendus / "6e B" / "a.json")
    result(defi, "zoé", "chat").save(rendus / "6e B" / "b.txt")
    result(defi, "Léo", "chat").save(rendus / "c.json")
    result(defi, "Tom", "zchat").save(rendus / "d.json")
    honest = result(defi, "Max", "zchat")
    replace(honest, result=replace(honest.result, score=6)).save(rendus / "altered.json")
    replace(honest, setup={"word": "zchat"}).save(rendus / "another.json")
    result(defi, "Ana", "ch").save(rendus / "unfinished.json")
    (rendus / "photo.png").write_bytes(b"\x89PNG\0")
    (rendus / ".DS_Store").write_bytes(b"\0")
    found = json_in(marked(defi, "--json"))
    ranks = [(one["rank"], one["player"], one["score"]) for one in found["ranking"]]
    assert ranks == [(1, "Léo", 6), (1, "zoé", 6), (3, "Tom", 5)]
    reasons = ["playing it again gives 5", "not a round of this", "binary", "not finished"]
    assert [why in one["reason"] for why, one in zip(reasons, found["refused"], strict=True)] == [
        True
    ] * 4
    assert [(other["player"], other["score"]) for other in found["others"]] == [("Zoé", 4)]
    (rendus / "altered.json").unlink()  # so that the sandbox is not started again
    assert "Several files have the name Zoé" in marked(defi)


def test_two_pupils_of_one_name_each_have_a_rank_if_each_has_a_folder_or_a_zip(defi, tmp_path):
    rendus = tmp_path / "rendus"
    (rendus / "Martin").mkdir()
    result(defi, "Léo", "chat").save(rendus / "Martin" / "a.json")
    (rendus / "Petit.zip").write_bytes(zipped({"a.json": result(defi, "Léo", "zchat").encoded()}))
    ranking = json_in(marked(defi, "--json"))["ranking"]
    assert [(row["rank"], row["score"]) for row in ranking] == [(1, 6), (2, 5)]
    assert "The name Léo is in several folders" in marked(defi)


@pytest.mark.parametrize(("language", "separator"), [("en", ","), ("fr", ";")])
def test_the_csv_suits_the_language_and_holds_no_formula(
    defi, tmp_path, monkeypatch, language, separator
):
    monkeypatch.setenv("BORNE_LANGUAGE", language)
    for number, name in enumerate(["=1+1", "Zoé;=2,@3"]):
        result(defi, name, "chat").save(tmp_path / "rendus" / f"{number}.json")
    borne("results", defi, tmp_path / "rendus", "--csv", out := tmp_path / "notes.csv")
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
    (first,) = json.loads(printed("results", defi, folders.exports(), "--json"))["ranking"]
    assert (first["player"], first["score"]) == ("../Zoé", 5)
    assert [table["variant"] for table in json.loads(printed("scores", "--json"))] == [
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
    user.click("more", "challenge")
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
    printed("challenge", "tetris", tmp_path / "defi.json", "--set", "arr=0")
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
    user.click("more")
    assert {"controls", "settings"} & set(user.top.compose().buttons) == {"controls"}
    user.click("back")
    user.keys("Escape")
    user.type("zwkxyq")
    user.wait(1)
    assert {"again", "hand in"} & set(user.top.compose().buttons) == {"again"}


def sheet_of(defi):
    marked(defi, "--csv", out := defi.with_name("notes.csv"))
    return list(csv.DictReader(out.read_text("utf-8-sig").splitlines()))


def test_every_file_gets_a_row_with_its_figures(defi, tmp_path):
    for file, letters in [("a", "chat"), ("b", "zchat"), ("c", "ch")]:
        result(defi, "Inès", letters).save(tmp_path / "rendus" / f"{file}.json")
    rows = sheet_of(defi)
    assert [(row["Rank"], row["Player"], row["Score"]) for row in rows] == [
        ("1", "Inès", "6"),
        ("", "Inès", "5"),
        ("", "Inès", ""),
    ]
    stats = launcher.replay(tmp_path / "rendus" / "b.json").stats()
    assert stats
    assert {label: rows[1][label].lstrip("'") for label in stats} == stats


@pytest.mark.parametrize(
    "name", ["007", "3-4", "1/2", "1e5", "12:30", "3 pm", "50%", "5 €", "Mai 2", "2 févr.", "VRAI"]
)
def test_a_name_that_looks_like_a_number_or_a_date_stays_a_text(name):
    assert as_csv([[name]]).decode("utf-8-sig").strip() == f"'{name}"


@pytest.mark.parametrize("name", ["Inès 2", "P1", "4e B", "Mai", "E5", "Jean-Marc"])
def test_an_ordinary_name_is_written_as_it_is(name):
    assert as_csv([[name]]).decode("utf-8-sig").strip() == name


def test_a_figure_stays_a_number_only_if_it_is_one():
    figures = [Figure(text) for text in ("12", "-1.5", "3/4", "=1+1", "007")]
    assert as_csv([figures]).decode("utf-8-sig").strip() == "12,-1.5,'3/4,'=1+1,'007"


def test_results_replaces_its_own_table_and_no_other_file(defi, tmp_path):
    assert sheet_of(defi) == []
    result(defi, "Zoé", "chat").save(tmp_path / "rendus" / "a.json")
    assert len(sheet_of(defi)) == 1
    with_marks = (tmp_path / "notes.csv").read_bytes() + b"Zoe,18/20\r\n"
    for data in (with_marks, b"Nom;Note\r\nZoe;18\r\n"):
        (book := tmp_path / "notes.csv").write_bytes(data)
        said = borne("results", defi, tmp_path / "rendus", "--csv", book, status=1)
        assert "not as Borne wrote it" in said
        assert book.read_bytes() == data


def test_a_result_that_was_pasted_into_a_web_form_is_marked(defi, tmp_path):
    text = html.escape(result(defi, "Zoé <3", "chat").encoded().decode())
    page = f"<!DOCTYPE html><html><body><p>{text}</p></body></html>"
    (tmp_path / "rendus" / "onlinetext.html").write_text(page, "utf-8")
    assert [(row["Player"], row["Score"]) for row in sheet_of(defi)] == [("Zoé <3", "6")]


def test_each_file_of_a_zip_has_a_row_under_its_name_in_the_zip(defi, tmp_path):
    inner = zipped({"best.json": result(defi, "Léo", "zchat").encoded(), "notes.txt": "Bonjour"})
    files = {
        "Zoé_12_assignsubmission_file/a.json": result(defi, "Zoé", "chat").encoded(),
        "Léo.zip": inner,
        "Max.zip": inner[:50],
        "Sam.zip": zipped({}),
        "Tom.zip": zipped({"b.zip": zipped({"c.zip": zipped({"d.zip": inner})})}),
    }
    (tmp_path / "all.zip").write_bytes(zipped(files))
    found = json.loads(borne("results", defi, "all.zip", "--json", cwd=tmp_path))
    assert [Path(row["file"]).as_posix() for row in found["ranking"] + found["refused"]] == [
        "all.zip/Zoé_12_assignsubmission_file/a.json",
        "all.zip/Léo.zip/best.json",
        "all.zip/Léo.zip/notes.txt",
        "all.zip/Max.zip",
        "all.zip/Sam.zip",
        "all.zip/Tom.zip/b.zip/c.zip/d.zip",
    ]
    notes = found["refused"][0]
    assert notes["reason"].startswith(f"{notes['file']} is not a valid record")


def test_a_pupil_who_hands_in_the_challenge_itself_is_told_so(defi, tmp_path):
    copy = shutil.copy(defi, tmp_path / "mine.json")
    assert "It is the challenge itself" in borne("results", defi, copy)


def test_results_takes_a_single_file(defi, tmp_path):
    result(defi, "Zoé", "chat").save(file := tmp_path / "a.json")
    (first,) = json.loads(printed("results", defi, file, "--json"))["ranking"]
    assert first["file"] == str(file)


def forged(record):
    return replace(record, player="Max", result=replace(record.result, score=9999))


def test_a_pages_result_is_ranked_with_the_pages_figures_and_a_forged_one_is_not(plugin, tmp_path):
    stats = "    def stats(self):\n        return {'Sum': self.score}\n\n    def press("
    plugin(
        "cell_set.py", (FROM_PAGES / "cell_set.py").read_text("utf-8"), ("    def press(", stats)
    )
    (rendus := tmp_path / "rendus").mkdir()
    honest = shutil.copy(FROM_PAGES / "cell_set-result.json", rendus / "b.json")
    forged(read_record(honest)).save(rendus / "a.json")
    found = json_in(borne("results", FROM_PAGES / "cell_set.json", rendus, "--json"))
    assert [(row["player"], row["stats"]) for row in found["ranking"]] == [("Ana", {"Sum": "166"})]
    assert [row["player"] for row in found["refused"]] == ["Max"]


def test_replay_verifies_a_pages_result():
    file = FROM_PAGES / "float_sum-result.json"
    assert "Ana scores 100" in borne("--plugins-dir", FROM_PAGES, "replay", file, "--verify")


def test_the_sandbox_is_asked_for_once_and_only_for_a_record_that_does_not_hold(defi):
    honest = result(defi, "Zoé", "chat")
    open_workers = Mock(side_effect=UserError("No network."))
    with Verifier(Session().catalog, open_workers) as verifier:
        verifier.verify(Claim(honest))
        assert open_workers.call_count == 0
        for _record in range(2):
            with pytest.raises(UserError, match="gives 6 .* the page's Python: No network"):
                verifier.verify(Claim(forged(honest)))
        assert verifier.verify(Claim(honest)).stats
    assert open_workers.call_count == 1


def test_a_replay_that_goes_another_way_says_why_it_may():
    user = Driver(FROM_PAGES)
    user.send(events.Drop(FROM_PAGES / "cell_set-result.json"))
    user.wait(10)
    assert "another Python" in user.text


def challenge_from_the_end_screen(user):
    user.round.model.end()
    user.settle()
    user.wait(1)
    user.click("more", "challenge")
    user.type("Go")
    user.keys("Enter")
    return read_challenge(folders.exports() / "Go-1.json")


def test_the_end_screens_challenge_has_neither_its_makers_splits_nor_their_handling():
    user = Driver()
    tetris = user.session.catalog.game("tetris")
    user.session.preferences.section(tetris).update({"das": 50, "ghost": False, "level": 3})
    with user.session.player("tetris") as player:
        player.memory[table_of(user.session.settings("tetris"), None)] = [11111, 22222]
    user.choose("tetris")
    user.keys("2")
    user.wait(2)
    assert user.round.context.setup["splits"] == [11111, 22222]
    made = challenge_from_the_end_screen(user)
    assert made.setup is None
    assert [made.game.settings[name] for name in ("das", "ghost", "level")] == [167, True, 3]


def test_the_end_screens_challenge_is_prepared_again_unless_its_game_knows_better(plugin):
    greets = "prepare=lambda context, player: [player.name, player.memory], controls="
    plugin("catch.py", CATCH, ("controls=", greets))
    user = Driver()
    user.session.players.choose("Zoé")
    with user.session.player("catch") as player:
        player.memory["coins"] = 3
    user.play("catch")
    assert challenge_from_the_end_screen(user).setup == ["P1", {}]
    assert "not quite like your round" in user.text


def test_the_end_screens_challenge_has_the_word_of_a_player_who_has_seen_others():
    user = Driver()
    for _round in range(2):
        user.play("pendu")
        user.back()
    user.play("pendu")
    word = user.round.model.word
    assert challenge_from_the_end_screen(user).setup["word"] == word


def test_a_result_without_the_splits_of_an_older_challenge_is_marked(tmp_path):
    printed("challenge", "tetris", clean := tmp_path / "clean.json", "--mode", "ultra")
    older = replace(read_challenge(clean), setup={"grid": None, "splits": [11111]})
    (tmp_path / "older.json").write_bytes(encoded(older))
    play = launcher.attempt(clean, player="Zoé")
    play.tick(8000)
    (tmp_path / "rendus").mkdir()
    play.record().save(tmp_path / "rendus" / "a.json")
    assert len(json.loads(marked(tmp_path / "older.json", "--json"))["ranking"]) == 1


def test_challenge_says_what_it_takes_and_what_it_leaves_out(tmp_path):
    session = Session()
    session.preferences.section(session.catalog.game("tetris")).update({"das": 50, "level": 3})
    said = printed("challenge", "tetris", tmp_path / "defi.json")
    assert "Starting level: 3\nLeft out, as it is your own: Repeat delay (DAS): 50\n" in said
    (words := tmp_path / "mots.txt").write_text("cratère\nCO2\nlave\n", "utf-8")
    said = borne("challenge", "pendu", tmp_path / "a.json", "--mode", "lesson", "--level", words)
    assert [word in said for word in ("cratère", "lave", "CO2")] == [True] * 3


def test_a_challenge_keeps_its_table_when_its_title_is_mended(defi):
    user = Driver()
    user.session.players.choose("Zoé")
    user.send(events.Drop(defi))
    user.click("play")
    user.type("chat")
    user.wait(1)
    user.app.close()
    defi.write_text(defi.read_text("utf-8").replace("Dictée", "Dictée 2"), "utf-8")
    Driver().send(events.Drop(defi))
    (table,) = json.loads(printed("scores", "--json"))
    assert table["variant"] == {"--challenge": "Dictée 2"}


def test_a_challenges_finish_gets_a_temporary_player_and_its_summary_is_kept(plugin, tmp_path):
    finish = "controls=controls, finish=lambda game, player: player.temporary"
    plugin("catch.py", CATCH, ("controls=controls", finish))
    printed("challenge", "catch", tmp_path / "catch.json")
    user = Driver()
    user.session.players.choose("Zoé")
    user.send(events.Drop(tmp_path / "catch.json"))
    user.click("play")
    user.lose()
    assert user.round.context.summary is True


def test_a_round_that_a_room_has_stopped_is_ranked_only_if_its_score_so_far_counts(defi, tmp_path):
    replace(result(defi, "Ana", "ch"), stopped=True).save(tmp_path / "rendus" / "word.json")
    assert "not finished" in json_in(marked(defi, "--json"))["refused"][0]["reason"]
    printed("challenge", "tetris", file := tmp_path / "tetris.json", "--mode", "marathon")
    round = launcher.attempt(file)
    round.resume()
    round.press("hard_drop")
    replace(round.record(), stopped=True).save(stopped := tmp_path / "stopped.json")
    [ranked] = json_in(printed("results", file, stopped, "--json"))["ranking"]
    assert ranked["score"] == round.score > 0
