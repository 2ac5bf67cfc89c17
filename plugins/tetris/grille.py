"""Questions 14 to 19 of the exam: the grid, and reading one from a file."""

import re
from collections.abc import Iterable
from copy import copy
from pathlib import Path

from launcher import UserError, _, read_text

from .bloc import Bloc, Color

GRIS = (128, 128, 128)
CARACTERES = {".": None, "X": GRIS}
LARGEST_FILE = 64 * 1024
LARGEST_SIDE = 100


class FormatException(UserError):
    """A file that is not a valid grid."""

    def __init__(self, fichier: str | Path, message: str = "", ligne: int | None = None) -> None:
        self._fichier = str(fichier)
        place = _("{file}, line {line}").format(file=fichier, line=ligne) if ligne else fichier
        message = message or _("This is not a valid grid.")
        super().__init__(_("{label}: {value}").format(label=place, value=message))

    def getFichier(self) -> str:
        return self._fichier


class Grille:
    """A table of colours, with None where it is empty. Row 0 is the bottom one."""

    def __init__(self, largeur: int, hauteur: int) -> None:
        self._cases: list[list[Color | None]] = [[None] * largeur for _y in range(hauteur)]

    def getLargeur(self) -> int:
        return len(self._cases[0])

    def getHauteur(self) -> int:
        return len(self._cases)

    def getContenu(self, x: int, y: int) -> Color | None:
        return self._cases[y][x]

    def setContenu(self, x: int, y: int, couleur: Color | None) -> None:
        self._cases[y][x] = couleur

    def supprimerLigne(self, y: int) -> None:
        self._cases.append([None] * self.getLargeur())
        del self._cases[y]

    def ligneComplete(self, y: int) -> bool:
        return None not in self._cases[y]

    def verifierLignes(self) -> None:
        # From the top, so that a row which moves down has already been looked at.
        for y in reversed(range(self.getHauteur())):
            if self.ligneComplete(y):
                self.supprimerLigne(y)

    @classmethod
    def initialise(cls, fichier: str | Path) -> "Grille":
        try:
            texte = read_text(fichier, LARGEST_FILE)
        except UserError as error:
            raise FormatException(
                fichier, str(error).replace(str(fichier), _("the file"), 1)
            ) from None
        return cls.depuisTexte(texte, fichier)

    @classmethod
    def depuisTexte(cls, texte: str, fichier: str | Path) -> "Grille":
        """Read the text of a grid. `fichier` is only for the message of a FormatException."""
        lignes = []  # those that are not blank, each with its number
        for numero, ligne in enumerate(texte.split("\n"), 1):
            if ligne.strip():
                lignes.append((numero, ligne.strip()))
        numero, entete = lignes.pop(0) if lignes else (1, "")
        taille = re.fullmatch(r"(\d{1,9})[\s,;]+(\d{1,9})", entete)
        largeur, hauteur = (int(taille[1]), int(taille[2])) if taille else (0, 0)
        if not (0 < largeur <= LARGEST_SIDE and 0 < hauteur <= LARGEST_SIDE):
            message = _("expected a width and a height from 1 to {most}, as in “10 20”.")
            raise FormatException(fichier, message.format(most=LARGEST_SIDE), numero)
        for numero, ligne in lignes:
            for caractere in ligne:
                if caractere not in CARACTERES:
                    message = _("expected “.” or “X”, found {found}.")
                    raise FormatException(fichier, message.format(found=repr(caractere)), numero)
            if len(ligne) != largeur:
                message = _("expected {expected} characters, found {found}.")
                raise FormatException(
                    fichier, message.format(expected=largeur, found=len(ligne)), numero
                )
        if len(lignes) != hauteur:
            message = _("{expected} rows announced, {found} found.")
            raise FormatException(
                fichier, message.format(expected=hauteur, found=len(lignes)), numero
            )
        grille = cls(largeur, hauteur)
        for y, (_numero, ligne) in enumerate(reversed(lignes)):  # the file starts with the top row
            for x, caractere in enumerate(ligne):
                grille.setContenu(x, y, CARACTERES[caractere])
        return grille

    # The exam stops here. The game needs a few more methods.

    def __deepcopy__(self, memo: object) -> "Grille":
        """Copy only the rows, which is much quicker: a colour never changes."""
        copie = copy(self)
        copie._cases = [ligne.copy() for ligne in self._cases]
        return copie

    def insererLigne(self, ligne: list[Color | None]) -> None:
        """Insert a row at the bottom. The others go up, and the top one is lost."""
        self._cases = [ligne, *self._cases[:-1]]

    def remplir(self, cases: Iterable[tuple[int, int]], couleur: Color) -> None:
        for x, y in cases:
            self._cases[y][x] = couleur

    def accepte(self, cases: Iterable[tuple[int, int]], dx: int = 0, dy: int = 0) -> bool:
        """Whether these positions, shifted by (dx, dy), are all empty and in the grid."""
        lignes = self._cases
        largeur, hauteur = len(lignes[0]), len(lignes)
        for x, y in cases:
            x, y = x + dx, y + dy
            if not (0 <= x < largeur and 0 <= y < hauteur) or lignes[y][x]:
                return False
        return True

    def accepteBloc(self, bloc: Bloc, dx: int = 0, dy: int = 0) -> bool:
        """Whether a piece, shifted by (dx, dy), fits. It lists no cells: each key asks this."""
        lignes = self._cases
        largeur, hauteur = len(lignes[0]), len(lignes)
        centre_x, centre_y = bloc._centre.x + dx, bloc._centre.y + dy
        for position in bloc._positions:
            x, y = centre_x + position.x, centre_y + position.y
            if not (0 <= x < largeur and 0 <= y < hauteur) or lignes[y][x]:
                return False
        return True

    def chute(self, cases: Iterable[tuple[int, int]]) -> int:
        """Say how many rows these positions can fall."""
        lignes = self._cases
        distance = len(lignes)
        for x, y in cases:
            if y < distance:  # the floor is nearer
                distance = y
            for dessous in range(y - 1, y - 1 - distance, -1):
                if lignes[dessous][x]:
                    distance = y - 1 - dessous
                    break
        return distance

    def remplies(self) -> list[tuple[int, int, Color]]:
        """List the x, y and colour of each filled position."""
        lignes = [(y, ligne) for y, ligne in enumerate(self._cases) if any(ligne)]
        return [
            (x, y, couleur) for y, ligne in lignes for x, couleur in enumerate(ligne) if couleur
        ]
