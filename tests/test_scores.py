import json

from launcher.storage import folders
from tests.command_line import printed
from tests.driver import CATCH, Driver, borne
from tests.test_settings import TUNABLE

RANKED = "ranking = __import__('launcher').Ranking('Race', True, 'ms', True)\n    ticks_per_second"
HALO = """
from launcher import Extension, hookimpl

@hookimpl
def borne_extensions():
    return [Extension("halo", "Halo", "catch")]
"""


def score(user, points, won=False):
    """End a round with these points. Its record will not verify."""
    user.play("catch")
    user.round.model.score = points
    user.round.model.end(won)
    user.settle()
    user.wait(1)
    text = user.text
    user.click("menu")
    return text


def tables():
    return {
        json.dumps(table["variant"]): [(one["player"], one["score"]) for one in table["rounds"]]
        for table in json.loads(printed("scores", "catch", "--json"))
    }


def test_the_end_screen_gives_the_rank_and_tells_a_new_best(user):
    assert "Rank 1 of 1" in score(user, 5)
    assert "Rank 1 of 2\nEqual to 5" in score(user, 5)
    user.session.players.chosen = "Zoé"
    assert "Rank 3 of 3\n2 short of 5" in score(user, 3)
    assert "Rank 3 of 4\nYour best yet!" in score(user, 4)
    assert "Rank 1 of 5\nNew best!" in score(user, 10)


def test_a_first_score_is_no_record(user):
    assert "best" not in score(user, 1)


def test_a_ranking_can_count_down_and_take_wins_only(plugin):
    plugin("catch.py", CATCH, ("ticks_per_second", RANKED))
    user = Driver()
    score(user, 90_000, won=True)
    assert "Only wins are ranked" in score(user, 10)
    assert "1:01.50" in score(user, 61_500, won=True)
    assert tables() == {"{}": [("P1", 61_500), ("P1", 90_000), ("P1", 10)]}


def test_changed_rules_get_their_own_table_but_looks_and_keys_do_not(plugin):
    plugin("catch.py", TUNABLE)
    plugin("halo.py", HALO)
    user, file = Driver(), folders.plugin_settings() / "catch.toml"
    score(user, 1)
    file.write_text("[catch]\nshiny = true\ncontrols.left = ['A']")
    score(user, 2)
    file.write_text("[catch]\nspeed = 1")
    score(user, 30)
    user.click("extension halo")
    score(user, 40)
    assert tables() == {
        "{}": [("P1", 2), ("P1", 1)],
        '{"catch.speed": 1}': [("P1", 30)],
        '{"catch.speed": 1, "halo": 1}': [("P1", 40)],
    }
    user.click("scores")
    assert "Speed: 1 · Halo" in user.text
    user.click("board -1")
    assert "Standard rules" in user.text


def test_scores_outlive_their_plugin(user):
    score(user, 7)
    (folders.user_plugins() / "catch.py").unlink()
    assert tables() == {"{}": [("P1", 7)]}
    assert "not installed" in borne("replay", 1, "--verify", status=1)
    assert "Did you mean “catch”" in borne("scores", "cach", status=1)


def test_twenty_five_pupils_keep_their_own_scores_saves_and_memory(user, short_rounds_are_saved):
    pupils = [f"Élève {number}" for number in range(25)]
    for points, name in enumerate(pupils):
        user.click("player", "add")
        user.type(name)
        user.keys("Enter")
        assert not user.menu.card.has_save
        score(user, points)
        user.click("play")
        user.wait(0.2)
        user.keys("Escape", "Down", "Down", "Enter")
        with user.session.player("catch") as player:
            player.memory["points"] = points
    later = Driver()
    assert later.session.players.current == pupils[-1]
    for points, name in enumerate(pupils):
        with later.session.player("catch", name.upper()) as player:
            assert (player.name, player.memory) == (name, {"points": points})
        assert len(later.session.history.saved("catch", name)) == 1
    later.choose("catch")
    later.click("scores", "page", "page")
    assert "25\nÉlève 0\n0" in later.text


def test_of_equal_scores_the_earliest_comes_first(user):
    for name in ("Zoé", "Léo", "Ali"):
        user.session.players.choose(name)
        text = score(user, 7)
    assert tables() == {"{}": [("Zoé", 7), ("Léo", 7), ("Ali", 7)]}
    assert "Rank 1 of 3\nEqual to 7" in text


def score_as(user, *rounds):
    for name, points in rounds:
        user.session.players.choose(name)
        score(user, points)


def test_equal_scores_share_a_rank_in_the_scores_command(user):
    score_as(user, ("Zoé", 7), ("Léo", 7), ("Ali", 5))
    (table,) = json.loads(printed("scores", "catch", "--json"))
    assert [round["rank"] for round in table["rounds"]] == [1, 1, 3]
    lines = printed("scores", "catch").strip().splitlines()
    assert [line.split()[0] for line in lines[-3:]] == ["1", "1", "3"]


def test_a_shared_rank_goes_on_from_one_page_to_the_next(user):
    score_as(user, *(("Zoé", points) for points in (9, 7, 7, 7, 5, 5)))
    pages = [user.session.history.top(1, 2, skip) for skip in (0, 2, 4)]
    assert [[entry.rank for entry in page] for page in pages] == [[1, 2], [2, 2], [5, 5]]


def test_each_players_best_is_ranked_among_the_bests_alone(user):
    score_as(user, ("Zoé", 9), ("Zoé", 8), ("Léo", 7), ("Ali", 7), ("Eva", 5))
    assert [entry.rank for entry in user.session.history.best_of_each(1)] == [1, 2, 2, 4]


def test_a_lost_race_has_no_rank_even_with_a_winners_time(plugin):
    plugin("catch.py", CATCH, ("ticks_per_second", RANKED))
    user = Driver()
    score(user, 900, won=True)
    score(user, 900)
    assert [entry.rank for entry in user.session.history.top(1)] == [1, None]
