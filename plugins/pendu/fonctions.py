"""The functional version: the four functions that the assignment names, and the test for a win."""

import random

from launcher import _

from .support.letters import as_guess, cells_of, letters_in
from .wordlist import playable_words

YES, NO = ("o", "oui", "y", "yes"), ("n", "non", "no")


def choisirMot(nomFichier: str) -> str:
    """Choose a word of the file at random."""
    return random.choice(list(playable_words(nomFichier).words))


def affichePendu(
    PENDAISON: list[str], lettresIncorrectes: list[str], lettresCorrectes: list[str], motSecret: str
) -> None:
    """Print the gallows, the wrong letters, and the word as far as it is found."""
    print(PENDAISON[len(lettresIncorrectes)])
    print(_("Misses: {letters}").format(letters=" ".join(lettresIncorrectes)))
    trouvees = [as_guess(lettre) for lettre in lettresCorrectes]
    masque = []
    for caractere, lettre in cells_of(motSecret):  # ("é", "e"), or ("-", "") for a sign
        if lettre in trouvees or not lettre:
            masque.append(caractere)
        else:
            masque.append("_")
    print(" ".join(masque))


def proposer(dejapropose: list[str]) -> str:
    """Ask until the player gives a single letter that is new. "É" comes back as "e"."""
    proposees = [as_guess(lettre) for lettre in dejapropose]
    while True:
        lettre = as_guess(input(_("Your letter: ")))
        if not lettre:
            print(_("That is not a letter."))
        elif len(lettre) > 1:
            print(_("One letter at a time, please."))
        elif lettre in proposees:
            print(_("You have already tried {letter}.").format(letter=lettre.upper()))
        else:
            return lettre


def rejouer() -> bool:
    """Ask until the player says whether to play again."""
    while True:
        reponse = input(_("Play again? (y/n) ")).strip().lower()
        if reponse in YES + NO:
            return reponse in YES
        print(_("Please answer yes or no."))


def motTrouve(motSecret: str, lettresCorrectes: list[str]) -> bool:
    return all(lettre in lettresCorrectes for lettre in letters_in(motSecret))
