import datetime
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from launcher import UserError

from ..player_file import PlayerFile

DAY = datetime.date.today()
TODAY = f"{DAY.day}/{DAY.month}/{DAY.year}"
OLD = "Résultats de Zoé\n31/03/2019:cœur@5"


def holding(folder, data):
    file = PlayerFile(folder, "Zoé")
    path = file.append()
    path.write_bytes(data)
    return file, path


def test_the_file_has_a_title_then_one_line_a_win(tmp_path):
    PlayerFile(tmp_path, "Zoé").add_win("forêt", 5)
    text = (tmp_path / "annexes" / "joueurs" / "Zoé.txt").read_text("utf-8")
    assert text == f"Résultats de Zoé\n{TODAY}:forêt@5\n"


def test_dates_may_be_spelt_otherwise(tmp_path):
    file, _path = holding(tmp_path, b"1/2/2019:a@9\n2019-02-03:b@10\n04.02.19 : c @ 2\n")
    assert file.read() == ([(9, "a", "1/2/2019"), (10, "b", "3/2/2019"), (2, "c", "4/2/2019")], [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("last", ["", "\n"])
def test_a_file_saved_again_by_an_editor_is_continued_in_its_own_way(
    tmp_path, encoding, line_end, last
):
    before = (OLD + last).replace("\n", line_end).encode(encoding)
    file, path = holding(tmp_path, before)
    file.add_win("élève", 6)
    assert path.read_bytes() == f"{OLD}\n{TODAY}:élève@6\n".replace("\n", line_end).encode(encoding)
    file.add_win("щука", 1)
    assert [word for _points, word, _date in file.read()[0]] == ["cœur", "élève", "щука"]


def test_a_damaged_line_is_reported_skipped_and_kept(tmp_path):
    before = OLD.encode() + b"\n\0\xff\x81junk\n31/2/2019:a@1\n1/1/2020:\xc3\xa9t\xc3\xa9@2\n"
    file, path = holding(tmp_path, before)
    file.add_win("os", 3)
    scores, damaged = file.read()
    assert [word for _points, word, _date in scores] == ["cœur", "été", "os"]
    assert ["line 3" in damaged[0], "line 4" in damaged[1]] == [True, True]
    assert path.read_bytes().startswith(before)


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from([b"", b"\xff\xfe", b"\xfe\xff", OLD.encode("cp1252")]), st.binary(max_size=20)
)
def test_whatever_a_file_holds_a_win_is_added_and_nothing_is_lost(tmp_path_factory, start, rest):
    file, path = holding(tmp_path_factory.mktemp("fuzz"), start + rest)
    file.add_win("élève", 6)
    assert (6, "élève", TODAY) in file.read()[0] and path.read_bytes().startswith(start + rest)


def test_a_result_glued_to_the_title_is_reported(tmp_path):
    file, _path = holding(tmp_path, OLD.replace("\n", "").encode())
    assert "line 1" in file.read()[1][0]


def win_often(folder, pseudo):
    for points in range(25):
        PlayerFile(folder, pseudo).add_win("mot", points)


def test_games_at_once_share_one_file_whatever_the_case_of_the_pseudo(tmp_path):
    with ProcessPoolExecutor(3, get_context("spawn")) as pool:
        list(pool.map(win_often, [tmp_path] * 3, ["Zoé", "zoé", "ZOE\u0301"]))
    (path,) = (tmp_path / "annexes" / "joueurs").iterdir()
    assert len(path.read_text("utf-8").splitlines()) == 76
    assert len(PlayerFile(tmp_path, "zOÉ").read()[0]) == 75


@pytest.mark.parametrize(
    ("pseudo", "name"),
    [
        ("../x", "%2E.%2Fx"),
        ("a/b", "a%2Fb"),
        ("a%2Fb", "a%252Fb"),
        ("CON", "%43ON"),
        ("nul.x", "%6Eul.x"),
        ("c:\\*", "c%3A%5C%2A"),
    ],
)
def test_an_awkward_pseudo_is_stored_safely(tmp_path, pseudo, name):
    assert PlayerFile(tmp_path, pseudo).append() == tmp_path / "annexes" / "joueurs" / f"{name}.txt"


@pytest.mark.parametrize("pseudo", ["", "  ", "a\x1b[2J", "a" * 33])
def test_an_impossible_pseudo_is_refused(tmp_path, pseudo):
    with pytest.raises(UserError, match="1 to 32"):
        PlayerFile(tmp_path, pseudo)
