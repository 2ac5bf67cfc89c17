"""The object-oriented version: the two classes that the assignment names."""

import datetime
import unicodedata

from launcher import UserError, _, plugin_files, printable

from . import fonctions
from .support import gallows
from .support.letters import is_foreign, letters_in
from .support.player_file import PlayerFile, is_title, lines_of, read_date
from .wordlist import bundled_list

MEILLEURS = 3
LONGEST_WORD, MOST_DIGITS = 200, 9  # a line with more is damaged
GARBLED = "\ufffd"  # stands for bytes that could not be read as text

Score = tuple[int, str, str]  # points, mot, date


class Joueur:
    """A player, and their file. A disk that refuses is reported, and the game goes on."""

    def __init__(self, pseudo: str) -> None:
        self.fichier = PlayerFile(plugin_files("pendu"), pseudo)
        self.pseudo = self.fichier.pseudo
        try:
            self.creerSauvegarde()
        except (OSError, UserError) as error:
            self._signalerErreur(error)

    def creerSauvegarde(self) -> str:
        """Create annexes/joueurs/<pseudo>.txt with its title, if need be, and give its path."""
        self.fichier.folder.mkdir(parents=True, exist_ok=True)
        with self.fichier.lock:  # another game could be writing the title too
            if self.fichier.is_blank():
                self.fichier.append(f"Résultats de {self.pseudo}")
        return str(self.fichier.path)

    def sauvegarder(self, motCherche: str, points: int) -> None:
        """Add a line such as 31/3/2019:mot@5."""
        date = ecrireDate(datetime.date.today())
        try:
            self.creerSauvegarde()
            self.fichier.append(f"{date}:{motCherche}@{points}")
        except (OSError, UserError) as error:
            self._signalerErreur(error)

    def trierScores(self) -> list[Score]:
        """List every (points, mot, date), most points first."""
        scores = []
        try:
            for chemin in self.fichier.existing_paths():
                for numero, ligne in enumerate(lines_of(chemin), 1):
                    if score := lireScore(ligne):
                        scores.append(score)
                    elif ligne.strip() and not is_title(ligne):
                        message = _(
                            "{file}, line {line}: not date:word@points. It is skipped and kept."
                        )
                        self.signaler(message.format(file=chemin.name, line=numero))
        except (OSError, UserError) as error:
            self._signalerErreur(error)
            return []
        return sorted(scores, key=lambda score: score[0], reverse=True)

    def signaler(self, message: str) -> None:
        print(printable(message))

    def _signalerErreur(self, error: Exception) -> None:
        self.signaler(_("Your file cannot be used: {reason}").format(reason=error))


def ecrireDate(date: datetime.date) -> str:
    return f"{date.day}/{date.month}/{date.year}"


def lireScore(ligne: str) -> Score | None:
    """Read 31/3/2019:mot@5 as (5, "mot", "31/3/2019"). Any other kind of line gives None."""
    ligne = " ".join(ligne.split())
    debut, _separateur, reste = ligne.partition(":")
    mot, _separateur, fin = reste.partition("@")
    date, points = read_date(debut.strip()), fin.strip()
    if date is None or not points.isdecimal() or len(points) > MOST_DIGITS:
        return None
    if not 0 < len(mot) <= LONGEST_WORD or not mot.isprintable() or GARBLED in mot:
        return None
    return int(points), unicodedata.normalize("NFC", mot.strip()), ecrireDate(date)


class Pendu:
    """The game in the terminal, word after word."""

    PENDAISON = gallows.PENDAISON
    FICHIER_MOTS = str(bundled_list())

    def __init__(self, pseudo: str | None = None) -> None:
        """Welcome the player, who is asked for a pseudo if none is given, and start the game."""
        self.joueur = self._accueillir() if pseudo is None else Joueur(pseudo)
        self.enCours = False
        self._boucleLancee = False
        try:
            self.start_it()
        except (EOFError, KeyboardInterrupt):  # a way of leaving like any other
            print()
            self._afficherScores()

    def start_it(self) -> None:
        """Choose a word, and play until the player stops."""
        self.lettresCorrectes: list[str] = []
        self.lettresIncorrectes: list[str] = []
        self.motSecret = self.choisirMot()
        self.enCours = True
        self.affichePendu()
        # Called by end_it, it leaves the new game to the loop that is already running: otherwise
        # each game would sit on top of the last in the call stack, until Python's limit.
        if not self._boucleLancee:
            self._boucleLancee = True
            while self.enCours:
                self.jouer()
            self._boucleLancee = False

    def choisirMot(self) -> str:
        return fonctions.choisirMot(self.FICHIER_MOTS)

    def affichePendu(self) -> None:
        fonctions.affichePendu(
            self.PENDAISON, self.lettresIncorrectes, self.lettresCorrectes, self.motSecret
        )

    def jouer(self) -> None:
        """Play one letter. The last one needed, or the last miss, ends the game."""
        lettre = fonctions.proposer(self.lettresCorrectes + self.lettresIncorrectes)
        if is_foreign(lettre, self.motSecret):
            print(_("{letter} is not in this word's alphabet.").format(letter=lettre.upper()))
            return
        if lettre in letters_in(self.motSecret):
            self.lettresCorrectes.append(lettre)
        else:
            self.lettresIncorrectes.append(lettre)
        self.affichePendu()
        if fonctions.motTrouve(self.motSecret, self.lettresCorrectes):
            print(_("Well done: {word}!").format(word=self.motSecret))
            self.gestionPoints()
            self.end_it()
        elif self._essaisRestants() == 0:
            print(_("The word was: {word}").format(word=self.motSecret))
            self.end_it()

    def end_it(self) -> None:
        """Offer another word, or else show the best scores."""
        self.enCours = False
        if fonctions.rejouer():
            self.start_it()
        else:
            self._afficherScores()

    def gestionPoints(self) -> None:
        """Score a win with the tries that are left, and save it in the player's file."""
        points = self._essaisRestants()
        print(_("Points: {count}").format(count=points))
        self.joueur.sauvegarder(self.motSecret, points)

    def _essaisRestants(self) -> int:
        return len(self.PENDAISON) - 1 - len(self.lettresIncorrectes)

    def _accueillir(self) -> Joueur:
        while True:
            try:
                return Joueur(input(_("Your nickname: ")))
            except UserError as error:
                print(error)

    def _afficherScores(self) -> None:
        scores = self.joueur.trierScores()[:MEILLEURS]
        print(_("Your three best") if scores else _("No win yet."))
        for points, mot, date in scores:
            print(f"{points:>3}  {mot:<24} {date}")
