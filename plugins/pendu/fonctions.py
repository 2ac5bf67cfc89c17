"""The functional version: the four functions that the assignment names."""

import random

from launcher import _

from . import letters
from .wordlist import playable_words

YES, NO = ("o", "oui", "y", "yes"), ("n", "non", "no")


def choisirMot(nomFichier: str) -> str:
    """A word of the file, at random."""
    return random.choice(list(playable_words(nomFichier).words))


def affichePendu(
    PENDAISON: list[str], lettresIncorrectes: list[str], lettresCorrectes: list[str], motSecret: str
) -> None:
    """Print the gallows, the wrong letters, and the word as far as it is found."""
    print(PENDAISON[len(lettresIncorrectes)])
    print(_("Misses: {letters}").format(letters=" ".join(lettresIncorrectes)))
    print(" ".join(letters.masked(motSecret, [letters.as_guess(one) for one in lettresCorrectes])))


def proposer(dejapropose: list[str]) -> str:
    """Ask until the player gives a single letter that is new. It comes back small and plain."""
    while True:
        lettre = letters.as_guess(input(_("Your letter: ")))
        objection = letters.objection(lettre, [letters.as_guess(one) for one in dejapropose])
        if not objection:
            return lettre
        print(letters.explain(objection, lettre))


def rejouer() -> bool:
    """Ask until the player says whether to play again."""
    while True:
        reponse = input(_("Play again? (y/n) ")).strip().lower()
        if reponse in YES + NO:
            return reponse in YES
        print(_("Please answer yes or no."))
