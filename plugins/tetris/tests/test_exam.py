"""One test for each question of the exam. Question 11 is an essay, answered in ETAPES.md."""

from pathlib import Path

import pytest

from ..bloc import Bloc
from ..grille import FormatException, Grille
from ..vecteur import Vecteur

SAMPLES = Path(__file__).parent / "samples"
RED, GREY = (255, 0, 0), (128, 128, 128)
T = Bloc.Tetrimino


def occupied(bloc):
    return {(position.getX(), position.getY()) for position in bloc.getPositionOccupee()}


def grid_of(*rows):
    return Grille.depuisTexte("\n".join([f"{len(rows[0])} {len(rows)}", *rows]), "test")


def rows_of(grille):
    xs, ys = range(grille.getLargeur()), reversed(range(grille.getHauteur()))
    return ["".join("X" if grille.getContenu(x, y) else "." for x in xs) for y in ys]


def test_01_a_vector_has_two_coordinates():
    assert (Vecteur(3, -4).getX(), Vecteur(3, -4).getY()) == (3, -4)


def test_02_a_vector_can_be_made_as_a_copy():
    original = Vecteur(3, 4)
    copy = Vecteur(original)
    original.translate(1, 1)
    assert copy == Vecteur(3, 4)


def test_03_translate_moves_the_vector_itself():
    vecteur = Vecteur(1, 2)
    vecteur.translate(10, -20)
    assert vecteur == Vecteur(11, -18)


def test_04_a_clockwise_turn_takes_x_y_to_y_minus_x():
    vecteur = Vecteur(1, 2)
    vecteur.tourneSensHoraire()
    assert vecteur == Vecteur(2, -1)


def test_05_equal_vectors_hash_alike():
    assert Vecteur(1, 2).equals(Vecteur(1, 2)) and Vecteur(1, 2) not in (
        Vecteur(2, 1),
        (1, 2),
        None,
    )
    assert Vecteur(1, 2).hashcode() == Vecteur(1, 2).hashcode()
    assert len({Vecteur(1, 2), Vecteur(1, 2), Vecteur(2, 1)}) == 2


def test_06_a_block_has_a_colour_and_shares_nothing():
    centre, position = Vecteur(5, 5), Vecteur(1, 0)
    bloc = Bloc(RED, centre, position, Vecteur(0, 0))
    for vecteur in [centre, position, *bloc.getPositionOccupee()]:
        vecteur.translate(9, 9)
    assert bloc.getCouleur() == RED and occupied(bloc) == {(6, 5), (5, 5)}


def test_07_a_block_moves_with_its_centre():
    bloc = Bloc(RED, Vecteur(5, 5), Vecteur(1, 0))
    bloc.translate(2, -3)
    assert occupied(bloc) == {(8, 2)}


def test_08_a_block_turns_each_of_its_positions():
    bloc = Bloc.getTetrimino(T.L, Vecteur(5, 5))
    bloc.tourneSensHoraire()
    assert occupied(bloc) == {(5, 5), (5, 4), (5, 3), (4, 5)}


def test_09_the_example_of_occupied_positions():
    assert occupied(Bloc.getTetrimino(T.T, Vecteur(10, 20))) == {
        (9, 20),
        (10, 20),
        (11, 20),
        (10, 19),
    }


@pytest.mark.parametrize(
    ("name", "color", "positions"),
    [
        ("I", (0, 240, 240), "G C D DD"),
        ("O", (240, 240, 0), "C D B BD"),
        ("T", (160, 0, 240), "G C D B"),
        ("L", (240, 160, 0), "C D DD B"),
        ("J", (0, 0, 240), "GG G C B"),
        ("Z", (240, 0, 0), "G C B BD"),
        ("S", (0, 240, 0), "C D BG B"),
    ],
)
def test_10_the_seven_tetriminos(name, color, positions):
    def at(word):
        return word.count("D") - word.count("G"), -word.count("B")

    bloc = Bloc.getTetrimino(T[name], Vecteur(0, 0))
    assert bloc.getCouleur() == color and occupied(bloc) == set(map(at, positions.split()))


def test_12_each_tetrimino_is_a_new_block():
    Bloc.getTetrimino(T.I, Vecteur(0, 0)).tourneSensHoraire()
    assert occupied(Bloc.getTetrimino(T.I, Vecteur(1, 7))) == {(0, 7), (1, 7), (2, 7), (3, 7)}


def test_13_the_square_is_a_subclass_that_does_not_turn():
    square = Bloc.getTetrimino(T.O, Vecteur(0, 0))
    square.tourneSensHoraire()
    assert occupied(square) == {(0, 0), (1, 0), (0, -1), (1, -1)}
    assert isinstance(square, Bloc) and type(square) is not Bloc


def test_14_a_grid_starts_empty_and_has_one_field():
    grille = Grille(3, 2)
    grille.setContenu(2, 0, RED)
    assert (grille.getLargeur(), grille.getHauteur(), len(vars(grille))) == (3, 2, 1)
    assert grille.getContenu(2, 0) == RED and rows_of(grille) == ["...", "..X"]


def test_15_removing_a_row_lowers_those_above_and_adds_a_new_one():
    grille = grid_of("X..", ".X.", "..X")
    grille.supprimerLigne(1)
    assert rows_of(grille) == ["...", "X..", "..X"]
    grille.supprimerLigne(0)
    grille.setContenu(1, 2, RED)
    assert rows_of(grille) == [".X.", "...", "X.."]


def test_16_a_row_is_complete_when_no_cell_is_empty():
    assert [grid_of("XX.", "XXX").ligneComplete(y) for y in (0, 1)] == [True, False]


def test_17_every_complete_row_goes_adjacent_ones_too():
    grille = grid_of("XXX", "X..", "XXX", "XXX", ".X.")
    grille.verifierLignes()
    assert rows_of(grille) == ["...", "...", "...", "X..", ".X."]


def test_18_the_exception_names_its_file():
    assert FormatException("a.txt").getFichier() == "a.txt"
    assert str(FormatException("a.txt", "too short")) == "a.txt: too short"


@pytest.mark.parametrize("name", ["clean", "windows", "untidy"])
def test_19_a_grid_is_read_from_a_file(name):
    grille = Grille.initialise(str(SAMPLES / f"{name}.txt"))
    assert rows_of(grille) == ["......", "......", "X....X", "XX.XXX"]
    assert grille.getContenu(0, 0) == GREY


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("bad-character", "line 4: .* found 'O'"),
        ("short-row", "line 3: expected 6 characters, found 5"),
        ("missing-row", "4 rows announced, 3 found"),
        ("huge-header", "line 1: .* from 1 to 100"),
        ("absent", "does not exist"),
    ],
)
def test_19_a_bad_file_raises_with_its_line(name, words):
    file = str(SAMPLES / f"{name}.txt")
    with pytest.raises(FormatException, match=words) as caught:
        Grille.initialise(file)
    assert caught.value.getFichier() == file
