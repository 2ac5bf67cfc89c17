import datetime
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from launcher import Player, UserError

from ..window.rounds import WindowJoueur

DAY = datetime.date.today()
TODAY = f"{DAY.day}/{DAY.month}/{DAY.year}"
OLD = "Résultats de Zoé\n31/03/2019:cœur@5"


def joueur_in(folder, pseudo="Zoé"):
    return WindowJoueur(Player(pseudo, folder))


def holding(folder, data):
    joueur = joueur_in(folder)
    path = Path(joueur.creerSauvegarde())
    path.write_bytes(data)
    return joueur, path


def words_of(joueur):
    return [word for _points, word, _date in joueur.trierScores()]


def test_the_file_has_a_title_then_one_line_a_win(tmp_path):
    joueur_in(tmp_path, "Zoé").sauvegarder("forêt", 5)
    text = (tmp_path / "annexes" / "joueurs" / "Zoé.txt").read_text("utf-8")
    assert text == f"Résultats de Zoé\n{TODAY}:forêt@5\n"


def test_dates_may_be_spelt_otherwise(tmp_path):
    joueur, _path = holding(tmp_path, b"1/2/2019:a@9\n2019-02-03:b@10\n04.02.19 : c @ 2\n")
    assert joueur.trierScores() == [
        (10, "b", "3/2/2019"),
        (9, "a", "1/2/2019"),
        (2, "c", "4/2/2019"),
    ]
    assert joueur.messages == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("last", ["", "\n"])
def test_a_file_saved_again_by_an_editor_is_continued_in_its_own_way(
    tmp_path, encoding, line_end, last
):
    before = (OLD + last).replace("\n", line_end).encode(encoding)
    joueur, path = holding(tmp_path, before)
    joueur.sauvegarder("élève", 6)
    assert path.read_bytes() == f"{OLD}\n{TODAY}:élève@6\n".replace("\n", line_end).encode(encoding)
    joueur.sauvegarder("щука", 1)
    assert words_of(joueur) == ["élève", "cœur", "щука"]


def test_a_damaged_line_is_reported_skipped_and_kept(tmp_path):
    before = OLD.encode() + b"\n\0\xff\x81junk\n31/2/2019:a@1\n1/1/2020:\xc3\xa9t\xc3\xa9@2\n"
    joueur, path = holding(tmp_path, before)
    joueur.sauvegarder("os", 3)
    assert words_of(joueur) == ["cœur", "os", "été"]
    assert "line 3" in joueur.messages[0]
    assert "line 4" in joueur.messages[1]
    assert path.read_bytes().startswith(before)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("damage", [b"\xd8\xd8", b"a"], ids=["half a pair", "odd length"])
def test_damage_in_a_utf_16_file_spoils_one_line_only(tmp_path, encoding, damage):
    joueur, _path = holding(tmp_path, f"\ufeff{OLD}\n".encode(encoding) + damage)
    joueur.sauvegarder("élève", 6)
    assert words_of(joueur) == ["élève", "cœur"]
    assert len(joueur.messages) == 1


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from([b"", b"\xff\xfe", b"\xfe\xff", OLD.encode("cp1252")]), st.binary(max_size=20)
)
def test_whatever_a_file_holds_a_win_is_added_and_nothing_is_lost(tmp_path_factory, start, rest):
    joueur, path = holding(tmp_path_factory.mktemp("fuzz"), start + rest)
    joueur.sauvegarder("élève", 6)
    assert (6, "élève", TODAY) in joueur.trierScores()
    assert path.read_bytes().startswith(start + rest)


def test_a_result_glued_to_the_title_is_reported(tmp_path):
    joueur, _path = holding(tmp_path, OLD.replace("\n", "").encode())
    joueur.trierScores()
    assert "line 1" in joueur.messages[0]


def win_often(folder, pseudo):
    for points in range(25):
        joueur_in(folder, pseudo).sauvegarder("mot", points)


def test_games_at_once_share_one_file_whatever_the_case_of_the_pseudo(tmp_path):
    with ProcessPoolExecutor(3, get_context("spawn")) as pool:
        list(pool.map(win_often, [tmp_path] * 3, ["Zoé", "zoé", "ZOE\u0301"]))
    (path,) = (tmp_path / "annexes" / "joueurs").iterdir()
    assert len(path.read_text("utf-8").splitlines()) == 76
    assert len(joueur_in(tmp_path, "zOÉ").trierScores()) == 75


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
    path = Path(joueur_in(tmp_path, pseudo).creerSauvegarde())
    assert path == tmp_path / "annexes" / "joueurs" / f"{name}.txt"


@pytest.mark.parametrize("pseudo", ["", "  ", "a\x1b[2J", "a" * 33])
def test_an_impossible_pseudo_is_refused(tmp_path, pseudo):
    with pytest.raises(UserError, match="1 to 32"):
        joueur_in(tmp_path, pseudo)
