"""Questions 6 to 13 of the exam: a falling piece."""

from enum import Enum

from .vecteur import Vecteur

Color = tuple[int, int, int]

GG, G, C, D, DD = (Vecteur(x, 0) for x in (-2, -1, 0, 1, 2))
BG, B, BD = (Vecteur(x, -1) for x in (-1, 0, 1))


class Bloc:
    """A piece: a colour, a centre, and the positions that it occupies around that centre."""

    class Tetrimino(Enum):
        """The seven classic pieces, each with its colour and its positions."""

        I = (0, 240, 240), G, C, D, DD  # noqa: E741
        O = (240, 240, 0), C, D, B, BD  # noqa: E741
        T = (160, 0, 240), G, C, D, B
        L = (240, 160, 0), C, D, DD, B
        J = (0, 0, 240), GG, G, C, B
        Z = (240, 0, 0), G, C, B, BD
        S = (0, 240, 0), C, D, BG, B

        def __init__(self, couleur: Color, *vecteurs: Vecteur) -> None:
            self._couleur = couleur
            self._vecteurs = [Vecteur(vecteur) for vecteur in vecteurs]

    def __init__(self, couleur: Color, centre: Vecteur, *positions: Vecteur) -> None:
        """The positions are relative to the centre. All are copied, so that nothing is shared."""
        self._couleur = couleur
        self._centre = Vecteur(centre)
        self._positions = [Vecteur(position) for position in positions]

    @classmethod
    def getTetrimino(cls, tetrimino: Tetrimino, centre: Vecteur) -> "Bloc":
        classe = Carre if tetrimino is Bloc.Tetrimino.O else Bloc
        return classe(tetrimino._couleur, centre, *tetrimino._vecteurs)

    def getCouleur(self) -> Color:
        return self._couleur

    def translate(self, dx: int, dy: int) -> None:
        self._centre.translate(dx, dy)

    def tourneSensHoraire(self) -> None:
        for position in self._positions:
            position.tourneSensHoraire()

    def getPositionOccupee(self) -> list[Vecteur]:
        return [Vecteur(x, y) for x, y in self.cases()]

    # The exam stops here. The game needs a few more methods.

    def copie(self) -> "Bloc":
        return type(self)(self._couleur, self._centre, *self._positions)

    def cases(self) -> list[tuple[int, int]]:
        """Give the occupied positions as plain pairs, which are quicker to make than vectors."""
        x, y = self._centre.x, self._centre.y
        return [(x + position.x, y + position.y) for position in self._positions]

    def bas(self) -> int:
        """Give the lowest row that it occupies."""
        bas = self._positions[0].y
        for position in self._positions:
            if position.y < bas:
                bas = position.y
        return self._centre.y + bas

    def tourneSensAntihoraire(self) -> None:
        for _quart in range(3):
            self.tourneSensHoraire()


class Carre(Bloc):
    """Question 13: the O is a block like any other, except that turning leaves it as it is."""

    def tourneSensHoraire(self) -> None:
        pass
