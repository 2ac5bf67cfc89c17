from pathlib import Path

import polib
import pytest

from launcher import Player, UserError, start
from plugins.snake import Item
from plugins.snake_modes.level_files import add_level, levels

HERE = Path(__file__).parent
SOLUTIONS = dict(line.split() for line in (HERE / "solutions.txt").read_text().splitlines())
ARROWS = {"U": "up", "D": "down", "L": "left", "R": "right"}
OURS = levels(Player("Zoé"))
SMALL = "title: Été\n\n#######\n#.....#\n#..>.*#\n#.....#\n#######\n"


def corridor(begin, row, extensions=()):
    """A round in which the snake has set off along this row."""
    play = begin("snake", extensions, mode="worlds", setup=f"#\n#\n{row}\n#\n#")
    play.press("right")
    return play


@pytest.mark.parametrize("name", [level.name for level in OURS])
def test_each_world_can_be_won(begin, name):
    play = begin("snake", mode="worlds", level=name)
    play.tick(5)
    for letter in SOLUTIONS[name]:
        play.press(ARROWS[letter])
        play.tick()
    assert play.model.won
    assert play.score == len(SOLUTIONS[name]) * 250


def test_the_slowest_snake_earns_the_third_star_by_a_second_at_most():
    for level in OURS:
        assert 0 < level.stars[1] - len(SOLUTIONS[level.name]) * 250 <= 1000


@pytest.mark.parametrize(
    ("rows", "stars"),
    [
        ("#\n#\n..>.......*\n#\n#", [4000, 3000]),  # 8 moves
        ("#\n#\n..>1#####1*\n#\n#", [2000, 1000]),  # 2, through the tunnel
        (".\n...#\n..>#*\n...#\n...#", [4000, 3000]),  # 6, round the wall
    ],
)
def test_the_stars_of_a_players_level_follow_the_way_to_its_apples(rows, stars):
    player = Player("Zoé")
    add_level(player, "mine.txt", rows.encode())
    assert levels(player)[-1].stars == stars


@pytest.mark.parametrize(("speed", "moves"), [("slow", 4), ("normal", 7), ("fast", 10)])
def test_the_speed_is_the_players_choice(speed, moves):
    play = start("snake", mode="worlds", settings={"snake_worlds.speed": speed})
    assert play.model.ticks_per_second == moves


@pytest.mark.parametrize(
    ("row", "words"),
    [("..>*#**", "2 apples to go, of 3"), ("..>**#*", "So close: 1 apple to go!")],
)
def test_a_lost_level_says_how_near_it_was(begin, row, words):
    play = corridor(begin, row)
    play.tick(5)
    assert play.model.how_near() == words


def test_there_are_twenty_worlds_all_in_french_too():
    french = {entry.msgid for entry in polib.pofile(HERE.parent / "locale" / "fr.po")}
    assert len(OURS) == 20
    assert {text for level in OURS for text in (level.title, level.description)} <= french


@pytest.mark.parametrize(
    ("row", "won"),
    [
        ("..>.#*", False),
        ("..>1#1*", True),
        ("..>A*a", False),
        ("..>aA*", True),
        ("..>...-#*", False),
    ],
)
def test_walls_tunnels_doors_and_hazards(begin, row, won):
    play = corridor(begin, row)
    play.tick(9)
    assert (play.over, play.model.won) == (True, won)


def test_a_hazard_bounces_off_the_body(begin):
    play = begin("snake", mode="worlds", setup="#\n#\n..>....*\n.\n..|")
    play.press("right")
    play.tick(3)
    assert (play.over, play.model.hazards[0].cell) == (False, (2, 0))


def test_a_lost_life_goes_back_to_the_start_and_keeps_what_was_eaten(begin):
    play = corridor(begin, "..>*#*", ["lives"])
    play.tick(2)
    assert (play.model.body[0], play.model.direction, len(play.model.fruits)) == (
        (2, 2),
        "right",
        1,
    )


def test_points_take_time_off(begin):
    play = corridor(begin, "..>......*")
    play.model.items.append(Item("star", 9, points=3))
    play.model.items[-1].put((4, 2))
    play.tick(7)
    assert play.score == 1450


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_level_from_any_editor_is_added_after_ours(begin, encoding):
    player = Player("Zoé")
    name = add_level(player, "été.txt", f"\n{SMALL}\n".replace("\n", "  \r\n").encode(encoding))
    level = levels(player)[20]
    assert (level.name, level.title, level.problem) == (name, "Été", "")
    assert begin("snake", mode="worlds", setup=level.setup).model.width == 7


def test_a_level_never_replaces_another():
    player = Player("Zoé")
    texts = [SMALL, SMALL, SMALL.replace("Été", "Hiver")]
    assert [add_level(player, "a.txt", text.encode()) for text in texts] == [
        "my-a",
        "my-a",
        "my-a 2",
    ]


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("*", "?", "line 5: “?” means nothing"),
        ("*", ".", "line 3: A level needs at least one apple"),
        (">", ".", "line 3: A level needs exactly one snake"),
        (".>", "#>", "line 5: The snake needs two free squares"),
        (".*", "1*", "line 5: Tunnel 1 needs exactly two ends"),
        (".*", "B*", "line 5: Door B needs a key, b"),
        ("*", "*" * 40, "line 3: A level is from 5 × 5 to 40 × 26"),
        ("*", "*" * 20_000, "too large"),
        ("title:", "Titre :", "line 1: A heading is “title” or “hint”"),
    ],
    ids=range(9),
)
def test_a_bad_file_is_refused_with_its_line_and_cause(old, new, problem):
    player, data = Player("Zoé"), SMALL.replace(old, new).encode()
    with pytest.raises(UserError, match="bad.txt") as refusal:
        add_level(player, "bad.txt", data)
    assert problem in str(refusal.value)
    (player.folder / "worlds").mkdir()
    (player.folder / "worlds" / "bad.txt").write_bytes(data)
    assert problem in levels(player)[20].problem
