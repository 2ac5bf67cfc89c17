"""The main program of the object-oriented version."""

from launcher import _

from .classes import Pendu


def main(nomFichier: str, pseudo: str | None = None) -> None:
    Pendu.FICHIER_MOTS = nomFichier
    try:
        Pendu(pseudo)
    except (EOFError, KeyboardInterrupt):  # before even giving a pseudo
        print()
    print(_("Goodbye!"))


if __name__ == "__main__":  # python -m plugins.pendu.main_classes
    main(Pendu.FICHIER_MOTS)
