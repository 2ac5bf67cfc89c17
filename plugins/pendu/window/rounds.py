"""Before and after a round in the window, and when a player changes: all that touches files."""

from typing import NamedTuple

from launcher import Context, Player

from ..classes import MEILLEURS, Joueur, Score
from ..support.player_file import PlayerFile, is_title, lines_of
from ..wordlist import bundled_list, list_to_play, playable_words
from .choosing import in_category, keyboard_for, of_difficulty, unseen_word
from .model import Hangman, Setup
from .settings import Settings


class Summary(NamedTuple):
    best: list[Score]
    trouble: str  # with the player's file


class WindowJoueur(Joueur):
    """Keeps its messages for the end screen, and has no file until there is a win to write."""

    def __init__(self, player: Player) -> None:
        self.fichier = PlayerFile(player.folder, player.name)
        self.pseudo = self.fichier.pseudo
        self.messages: list[str] = []

    def signaler(self, message: str) -> None:
        self.messages.append(message)


def prepare(context: Context, player: Player) -> Setup:
    settings: Settings = context.settings
    found = playable_words(list_to_play(settings.words, settings.language))
    # A choice that was made for another list may leave no word of this one: it is then dropped.
    category, words = in_category(found, settings.category)
    dropped = ["category"] if settings.category.strip() and not category else []
    difficulty = settings.difficulty
    if fitting := of_difficulty(words, difficulty):
        words = fitting
    else:
        difficulty = "any"
        dropped.append("difficulty")
    context.played |= {"category": category, "difficulty": difficulty}
    if settings.words:
        words.sort()  # the same words in another order are the same list
        context.played["words"] = words
    list_name = settings.words or bundled_list(settings.language).stem
    seen = player.memory.setdefault("seen", {}).setdefault(list_name, [])
    word = unseen_word(words, seen, context.random)
    keyboard = keyboard_for(word, "".join(found.words))
    return Setup(word, category, keyboard, found.left_out, dropped)


def finish(game: Hangman, player: Player) -> Summary:
    joueur = WindowJoueur(player)
    if game.won:
        joueur.sauvegarder(game.word, game.score)
    scores = [] if joueur.messages else joueur.trierScores()
    return Summary(scores[:MEILLEURS], joueur.messages[0] if joueur.messages else "")


def player_renamed(player: Player, old_name: str) -> None:
    """The old file's lines, damaged ones too, go to the end of the new one."""
    joueur = WindowJoueur(player)
    for path in PlayerFile(player.folder, old_name).existing_paths():
        if path not in joueur.fichier.existing_paths():  # "zoé" and "Zoé" have the same file
            lines = [line for line in lines_of(path) if line.strip() and not is_title(line)]
            joueur.creerSauvegarde()
            joueur.fichier.append(*lines)
            path.unlink()


def player_removed(player: Player) -> None:
    for path in PlayerFile(player.folder, player.name).existing_paths():
        path.unlink()


def preview(context: Context) -> Hangman:
    context.setup = {"word": "piano"}
    game = Hangman(context)
    for letter in "aeostun":
        game.guess(letter)
    game.remark = "", ""
    return game
