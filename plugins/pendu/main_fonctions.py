"""The main program of the functional version."""

from launcher import _

from .fonctions import affichePendu, choisirMot, proposer, rejouer
from .gallows import PENDAISON, TRIES
from .letters import explain, is_foreign, is_found, letters_in
from .wordlist import bundled_list


def partie(nomFichier: str) -> None:
    motSecret = choisirMot(nomFichier)
    lettresCorrectes: list[str] = []
    lettresIncorrectes: list[str] = []
    affichePendu(PENDAISON, lettresIncorrectes, lettresCorrectes, motSecret)
    while len(lettresIncorrectes) < TRIES and not is_found(motSecret, lettresCorrectes):
        lettre = proposer(lettresCorrectes + lettresIncorrectes)
        if is_foreign(lettre, motSecret):
            print(explain("foreign", lettre))
        elif lettre in letters_in(motSecret):
            lettresCorrectes.append(lettre)
        else:
            lettresIncorrectes.append(lettre)
        affichePendu(PENDAISON, lettresIncorrectes, lettresCorrectes, motSecret)
    if is_found(motSecret, lettresCorrectes):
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
