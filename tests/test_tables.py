"""A score table holds the rounds of one set of rules, as they were really played."""

import json

import pytest

from launcher import Ranking, Session
from launcher.contract.record import Rules
from launcher.host.overview import Overview
from launcher.host.table_titles import table_titles
from launcher.loading.resolve import Request
from launcher.storage import folders
from launcher.storage.history.score_tables import ScoreTable, TableKey
from tests.driver import Driver, borne
from tests.test_settings import TUNABLE

GRID = "4 4\n....\n....\n....\nXX.X\n"


def begin(user, game, seed=None, **typed):
    request = Request(game, typed_settings=typed, seed=seed, chosen_seed=seed is not None)
    user.start(request)
    user.settle()
    return user.round


def end(user):
    user.round.model.end(won=True)
    user.settle()
    user.wait(1)


def play(game, seed=None, player=None, **typed):
    user = Driver()
    user.session.players.chosen = player
    played = begin(user, game, seed, **{name: str(value) for name, value in typed.items()})
    end(user)
    return played


def tables():
    session = Session()
    titles = table_titles(session.catalog, session.history.tables())
    return {title: session.history.count(table.id) for table, title in titles.items()}


@pytest.mark.parametrize(
    ("game", "setting", "title", "first", "same", "edited"),
    [
        ("pendu", "words", "Word list: ", "chat\nchien", "Chien\r\nCHAT\r\n", "a\nchat"),
        ("tetris", "grid", "Marathon · Grid: ", GRID, GRID + "\n", GRID.replace("XX.X", "....")),
        ("catch", "path", "Path: ", "a game that declares", "a game that declares", "no file"),
    ],
)
def test_a_file_counts_for_what_it_holds_and_not_for_its_path(
    plugin, tmp_path, game, setting, title, first, same, edited
):
    plugin("catch.py", TUNABLE)
    for name, text in [("a.txt", first), ("b.txt", same), ("a.txt", edited)]:
        (tmp_path / name).write_text(text)
        play(game, **{setting: tmp_path / name})
    assert tables() == {title + "a.txt": 2, title + "a.txt (2)": 1}


def test_one_category_or_puzzle_has_one_table_however_it_is_spelt():
    for category in ["animals", "Animals", "animaux", " ANIMAUX "]:
        play("pendu", category=category)
    for grid in ["well", "Well"]:
        play("tetris", grid=grid)
    play("pendu", category="left over")
    assert tables() == {"Standard rules": 1, "Category: Animals": 4, "Marathon · Grid: Well": 2}


def test_a_changed_default_starts_another_table_and_the_old_one_is_named_for_its_value(plugin):
    path = plugin("catch.py", TUNABLE)
    play("catch")
    path.unlink()
    plugin("faster.py", TUNABLE, ('fast")] = 8', 'fast")] = 12'))
    play("catch")
    play("catch", speed=8)
    assert tables() == {"Standard rules": 1, "Speed: 8": 2}


def test_a_new_setting_at_its_default_splits_no_table(plugin):
    path = plugin("catch.py", TUNABLE)
    play("catch")
    path.unlink()
    plugin("newer.py", TUNABLE + "    rain: bool = False\n")
    play("catch")
    play("catch", rain=True)
    assert tables() == {"Standard rules": 2, "Rain: on": 1}


def test_a_chosen_seed_gives_everyone_the_same_word_every_time_in_its_own_table():
    play("pendu", player="Zoé")
    memory = Session().roster.memory("pendu", "Zoé")
    words = {play("pendu", 7, player).model.word for player in ["Zoé", "Zoé", "Léo"]}
    assert len(words) == 1
    assert Session().roster.memory("pendu", "Zoé") == memory
    assert tables() == {"Standard rules": 1, "Seed 7": 3}


def test_one_seed_in_two_languages_is_two_tables():
    for language in ["french", "english"]:
        play("pendu", 7, language=language)
    assert tables() == {"Seed 7": 1, "Seed 7 (2)": 1}


def test_play_again_keeps_a_chosen_seed_also_after_continue(user):
    begin(user, "tetris", 7)
    user.wait(4)
    user.back()
    user.choose("tetris")
    user.click("play")
    for _round in range(2):
        end(user)
        user.click("again")
        assert user.round.seed == 7
    assert tables() == {"Marathon · Seed 7": 2}
    assert user.session.history.record(1).chosen_seed


def test_after_continue_play_again_takes_todays_settings(user):
    user.play("tetris")
    user.wait(4)
    user.back()
    (folders.plugin_settings() / "tetris.toml").write_text("[tetris]\nlevel = 5\n")
    user.click("play")
    end(user)
    user.click("again")
    assert user.round.model.level == 5
    assert tables() == {"Marathon": 1}


def test_a_lost_sprint_shows_no_time(user):
    begin(user, "tetris", mode="sprint")
    while user.screen == "Play":
        user.wait(0.2)
        user.keys("Space")
    user.wait(1)
    end_screen = user.text
    user.click("more", "scores")
    for text in (end_screen, user.text, borne("scores"), borne("replay", 1, "--verify")):
        assert "0:0" not in text.replace(user.session.history.top(1)[0].when, "")
    assert "Lost" in user.text


@pytest.mark.parametrize(
    "path",
    ["/home/zoe/mots", "C:\\Users\\zoe\\mots", "\\\\ecole\\zoe\\mots", "~zoe/mots", "../zoe/mots"],
)
def test_no_path_is_in_an_exported_record(plugin, tmp_path, path):
    prepare = "prepare=lambda context, player: {'from': [context.settings.path]}"
    plugin("catch.py", TUNABLE, ("settings=S", f"settings=S, {prepare}"))
    play("catch", path=path)
    borne("export", 1, tmp_path / "out.json")
    record = json.loads((tmp_path / "out.json").read_text())
    assert (record["game"]["settings"]["path"], record["setup"]) == ("mots", {"from": ["mots"]})


def test_even_a_relative_path_is_cut_where_the_game_says_that_it_is_one(tmp_path, monkeypatch):
    (tmp_path / "zoe").mkdir()
    (tmp_path / "zoe" / "mots (1)").write_text("chat")
    monkeypatch.chdir(tmp_path)
    play("pendu", words="zoe/mots (1)")
    borne("export", 1, "out.json")
    assert "zoe" not in (tmp_path / "out.json").read_text()


def test_a_file_that_is_the_default_is_the_standard_game(plugin):
    plugin("catch.py", TUNABLE, ('path: str = ""', "path: str = __file__"))
    play("catch")
    assert tables() == {"Standard rules": 1}


@pytest.mark.parametrize("text", ["either/or", "1/2", "levels/easy.txt", "/ \\", "a.b", "/"])
def test_a_text_that_is_no_path_is_exported_whole(plugin, tmp_path, text):
    plugin("catch.py", TUNABLE)
    play("catch", path=text)
    borne("export", 1, tmp_path / "out.json")
    assert json.loads((tmp_path / "out.json").read_text())["game"]["settings"]["path"] == text


@pytest.mark.parametrize(("game", "field"), [("pendu", "words"), ("tetris", "grid")])
def test_a_wrong_path_is_told_when_it_is_typed_and_quotes_are_dropped(user, tmp_path, game, field):
    file = tmp_path / "ma liste.txt"
    user.choose(game)
    user.click("settings", f"field {field}", "type")
    user.type(f'"{file}"')
    user.keys("Enter")
    assert (user.screen, "does not exist" in user.text) == ("TextEntry", True)
    file.write_text(GRID if game == "tetris" else "chat")
    user.keys("Enter")
    assert getattr(user.session.settings(game), field) == str(file)


def best_in_the_menu(game):
    session = Session()
    return Overview(session).offers(session.catalog.game(game))[0].best


def test_the_menu_shows_the_best_of_a_word_list_that_it_does_not_read(tmp_path):
    words = tmp_path / "mots.txt"
    words.write_text("chat")
    play("pendu", words=words)
    assert best_in_the_menu("pendu") == ""
    (folders.plugin_settings() / "pendu.toml").write_text(f"[pendu]\nwords = '{words}'\n")
    words.unlink()
    assert best_in_the_menu("pendu") == str(Session().history.top(1)[0].score)


def test_the_menu_does_not_show_the_best_of_an_earlier_default(plugin):
    path = plugin("catch.py", TUNABLE)
    play("catch")
    assert best_in_the_menu("catch") != ""
    path.unlink()
    plugin("faster.py", TUNABLE, ('fast")] = 8', 'fast")] = 12'))
    assert best_in_the_menu("catch") == ""


@pytest.mark.parametrize(
    "key",
    [
        TableKey(),
        TableKey(seed=0, setup_digest="a", is_match=True),
        TableKey(challenge_digest="b", challenge_title="Dictée"),
        TableKey(mode="race", fixed_digest="c", level="1", content_digest="d", level_title="One"),
        TableKey(extensions={"wind": 2}, settings={"catch.speed": 8}, changes={"wind": 2}),
    ],
)
def test_a_key_comes_back_from_the_database_as_it_went_in(key):
    assert ScoreTable.of(Rules("catch", 1, {}), Ranking(), key).key == key
