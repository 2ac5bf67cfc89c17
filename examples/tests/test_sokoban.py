import re
from collections import deque
from copy import copy
from pathlib import Path

import pytest

from launcher import Player, UserError

EXAMPLES = Path(__file__).parents[1]


def shortest_solution(model):
    queue, seen = deque([(model, [])]), set()
    while queue:
        before, moves = queue.popleft()
        for move in ("up", "down", "left", "right"):
            after = copy(before)
            after.history = []
            after.press(move)
            if after.won:
                return [*moves, move]
            if (state := (after.player, frozenset(after.crates))) not in seen:
                seen.add(state)
                queue.append((after, [*moves, move]))
    return []


@pytest.mark.parametrize("level", [1, 2, 3, 4])
def test_each_room_can_be_solved(begin, level):
    play = begin("sokoban", level=level)
    moves = shortest_solution(play.model)
    for move in moves:
        play.press(move)
    assert play.model.won
    assert play.score == len(moves)


def test_undo_takes_back_a_push(begin):
    play = begin("sokoban")
    for action in ["right", "right", "undo"]:
        play.press(action)
    assert (play.model.player, play.model.crates, play.score) == ((2, 2), {(3, 2)}, 1)


def test_a_wall_stops_the_player_and_costs_no_move(begin):
    play = begin("sokoban")
    play.press("left")
    assert (play.model.player, play.score) == ((1, 2), 0)


def test_its_rules_and_picture_fit_in_under_a_hundred_lines():
    assert len((EXAMPLES / "sokoban" / "__init__.py").read_text().splitlines()) < 100


@pytest.fixture
def mode(begin):
    return begin("sokoban").spec.mode


def added(mode, text, encoding="utf-8"):
    player = Player("Zoé")
    name = mode.add_level(player, "mine.xsb", text.encode(encoding))
    levels = mode.levels(player)[4:]
    assert levels[0].name == name
    return levels


def test_a_crate_and_the_player_may_start_on_a_goal(begin, mode):
    (level,) = added(mode, "--####\n###__#\n#+$--#\n#-*--#\n######")
    play = begin("sokoban", setup=level.setup)
    assert play.model.goals == {(1, 2), (2, 1)}
    assert play.model.crates == {(2, 2), (2, 1)}
    assert play.model.player == (1, 2)
    assert (0, 4) not in play.model.floor


@pytest.mark.parametrize(
    ("layout", "titles"),
    [
        ("; My rooms\n\n; Été\n\nROOM\n\n; 2\n\nROOM\n", ["Été", "mine 2"]),
        ("Title: All\n\nROOM\nTitle: Été\nAuthor: Zoé\n\nROOM\nTitle: Hiver", ["Été", "Hiver"]),
        ("Title: Été\nROOM\nTitle: Hiver\nROOM", ["Été", "Hiver"]),
        ("ROOM\n; Été\n\nROOM\n; Hiver", ["Été", "Hiver"]),
        ("ROOM\n\nROOM", ["mine 1", "mine 2"]),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_collection_gives_each_room_with_its_title(mode, layout, titles, encoding):
    text = layout.replace("ROOM", "#####\n#@$.#\n#####").replace("\n", " \r\n")
    levels = added(mode, text, encoding)
    assert [level.title for level in levels] == titles
    assert {level.setup for level in levels} == {"#####/#@$.#/#####"}


@pytest.mark.parametrize(
    ("room", "words"),
    [
        ("#####/# $.#/#####", "line 2: This room has no player"),
        ("#####/#@$.#/#@  #/#####", "line 4: This room has a second player"),
        ("######/#@$$.#/######", "line 2: This room needs as many crates (2) as goals (1)"),
        ("#####/#@$.#/## ##", "line 4: The walls do not close"),
        ("#####/#@$.#/#   /#####", "line 3: The walls do not close"),
        ("######/#@$#.#/######", "line 3: A crate or a goal is out of the player's reach"),
        ("####/#@*#/####", "line 2: This room has no crate to push"),
        ("#####/#@x.#/#####", "line 3: 'x' is none of the signs"),
        ("Dear Zoé", "holds no room"),
    ],
)
def test_a_bad_room_is_refused_with_its_line(mode, room, words):
    with pytest.raises(UserError, match=re.escape(words)):
        added(mode, "; Title\n" + room.replace("/", "\n"))


def test_a_room_in_a_record_is_checked_as_one_in_a_file_is(begin):
    with pytest.raises(UserError, match="64 by 64 at most"):
        begin("sokoban", setup="#@$." + "#" * 61)


def test_it_conforms(conforms):
    conforms("sokoban")
