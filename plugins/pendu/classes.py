"""The object-oriented version: the two classes that the assignment names."""

from launcher import UserError, _, plugin_files, printable

from . import fonctions, gallows
from .letters import explain, is_foreign, is_found, letters_in
from .player_file import PlayerFile, Score
from .wordlist import bundled_list

MEILLEURS = 3


class Joueur:
    """A player, and their file. A disk that refuses is reported, and the game goes on."""

    def __init__(self, pseudo: str) -> None:
        self._resultats = PlayerFile(plugin_files("pendu"), pseudo)
        self.pseudo = self._resultats.pseudo
        try:
            self.creerSauvegarde()
        except (OSError, UserError) as error:
            _signaler(error)

    def creerSauvegarde(self) -> str:
        """Create annexes/joueurs/<pseudo>.txt with its title, if need be, and give its path."""
        return str(self._resultats.append())

    def sauvegarder(self, motCherche: str, points: int) -> None:
        """Add a line such as 31/3/2019:mot@5."""
        try:
            self._resultats.add_win(motCherche, points)
        except (OSError, UserError) as error:
            _signaler(error)

    def trierScores(self) -> list[Score]:
        """Every (points, mot, date), most points first."""
        try:
            scores, damaged = self._resultats.read()
        except (OSError, UserError) as error:
            _signaler(error)
            return []
        for message in damaged:
            print(printable(message))
        return sorted(scores, key=lambda score: score[0], reverse=True)


def _signaler(error: Exception) -> None:
    print(printable(_("Your file cannot be used: {reason}").format(reason=error)))


class Pendu:
    PENDAISON = gallows.PENDAISON
    FICHIER_MOTS = str(bundled_list())

    def __init__(self, pseudo: str | None = None) -> None:
        """Without a pseudo, the player is asked for one. The game starts at once."""
        self.joueur = self._accueillir() if pseudo is None else Joueur(pseudo)
        self.enCours = False
        self._boucleLancee = False
        try:
            self.start_it()
        except (EOFError, KeyboardInterrupt):  # a way of leaving like any other
            print()
            self._afficherScores()

    def start_it(self) -> None:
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
        """One letter. The last one needed, or the last miss, ends the game."""
        lettre = fonctions.proposer(self.lettresCorrectes + self.lettresIncorrectes)
        if is_foreign(lettre, self.motSecret):
            print(explain("foreign", lettre))
            return
        if lettre in letters_in(self.motSecret):
            self.lettresCorrectes.append(lettre)
        else:
            self.lettresIncorrectes.append(lettre)
        self.affichePendu()
        if is_found(self.motSecret, self.lettresCorrectes):
            print(_("Well done: {word}!").format(word=self.motSecret))
            self.gestionPoints()
            self.end_it()
        elif self._essaisRestants() == 0:
            print(_("The word was: {word}").format(word=self.motSecret))
            self.end_it()

    def end_it(self) -> None:
        self.enCours = False
        if fonctions.rejouer():
            self.start_it()
        else:
            self._afficherScores()

    def gestionPoints(self) -> None:
        """A win scores the tries that are left."""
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
