"""The main program of the functional version."""

from launcher import _

from .fonctions import affichePendu, choisirMot, motTrouve, proposer, rejouer
from .support.gallows import PENDAISON, TRIES
from .support.letters import is_foreign, letters_in
from .wordlist import bundled_list


def partie(nomFichier: str) -> None:
    """Play one word, until it is found or the drawing is complete."""
    motSecret = choisirMot(nomFichier)
    lettresCorrectes: list[str] = []
    lettresIncorrectes: list[str] = []
    affichePendu(PENDAISON, lettresIncorrectes, lettresCorrectes, motSecret)
    while len(lettresIncorrectes) < TRIES and not motTrouve(motSecret, lettresCorrectes):
        lettre = proposer(lettresCorrectes + lettresIncorrectes)
        if is_foreign(lettre, motSecret):
            print(_("{letter} is not in this word's alphabet.").format(letter=lettre.upper()))
        elif lettre in letters_in(motSecret):
            lettresCorrectes.append(lettre)
        else:
            lettresIncorrectes.append(lettre)
        affichePendu(PENDAISON, lettresIncorrectes, lettresCorrectes, motSecret)
    if motTrouve(motSecret, lettresCorrectes):
        print(_("Well done: {word}!").format(word=motSecret))
    else:
        print(_("The word was: {word}").format(word=motSecret))


def main(nomFichier: str) -> None:
    try:
        partie(nomFichier)
        while rejouer():
            partie(nomFichier)
    except (EOFError, KeyboardInterrupt):
        print()
    print(_("Goodbye!"))


if __name__ == "__main__":  # python -m plugins.pendu.main_fonctions
    main(str(bundled_list()))
