"""Before and after a round in the window, and when a player changes: all that touches files."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from launcher import Context, Player, _

from ..classes import MEILLEURS, Joueur, Score
from ..support.player_file import PlayerFile, is_title, lines_of
from ..wordlist import WordList, bundled_list, playable_words
from .choosing import easiest_first, in_category, keyboard_for, of_difficulty, unseen_word
from .duel import MOST_WORDS_EACH, Duel
from .model import Hangman, Setup
from .series import LESSON_WORDS, STREAK_WORDS, Series
from .settings import Settings

MOST_NAMED = 20  # words or entries, in one part of the report that `challenge` prints


class Summary(NamedTuple):
    """What the end of a round shows of the player's file."""

    best: list[Score]
    trouble: str  # with the player's file


class WindowJoueur(Joueur):
    """A Joueur who keeps messages for the end screen, and has no file until their first win."""

    def __init__(self, player: Player) -> None:
        self.fichier = PlayerFile(player.folder, player.name)
        self.pseudo = self.fichier.pseudo
        self.messages: list[str] = []

    def signaler(self, message: str) -> None:
        self.messages.append(message)


def prepare(context: Context, player: Player) -> Setup:
    """Choose the words of a round from the list, by the category and the difficulty."""
    if context.mode == "duel":
        return spare_words(context)
    settings: Settings = context.settings
    found = playable_words(settings.list_to_play())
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
    if context.mode == "streak":
        chosen = easiest_first(context.random.sample(words, min(STREAK_WORDS, len(words))))
    elif context.mode == "lesson":
        chosen = context.random.sample(words, min(LESSON_WORDS, len(words)))
    else:
        list_name = settings.words or bundled_list(settings.language).stem
        seen = player.memory.setdefault("seen", {}).setdefault(list_name, [])
        chosen = [unseen_word(words, seen, context.random)]
    context.report.append(words_taken(chosen))
    if settings.words:
        context.report += words_not_taken(found, words, chosen)
    (word, clue), *following = [(word, found.clues.get(word, "")) for word in chosen]
    keyboard = keyboard_for(word, "".join(found.words))
    return Setup(
        word, category, keyboard, found.left_out, dropped, clue, following, hint_may_win=False
    )


def spare_words(context: Context) -> Setup:
    """Choose the words that a duel falls back on when one of its players' is contested."""
    words = of_difficulty(list(playable_words(bundled_list()).words), "medium")
    word, *others = context.random.sample(words, 2 * MOST_WORDS_EACH)
    return Setup(word, following=[(other, "") for other in others], hint_may_win=False)


def words_taken(chosen: list[str]) -> str:
    return _("Words taken ({count}): {words}").format(count=len(chosen), words=", ".join(chosen))


def words_not_taken(found: WordList, fitting: list[str], chosen: list[str]) -> list[str]:
    """Report on the rest of a list. `fitting` has the words of the category and difficulty."""
    lines = [found.counts()]
    if count := len(found.words) - len(fitting):
        message = _("Not taken, for their category or difficulty ({count}): {words}")
        lines.append(message.format(count=count, words=_first_of(found.words, but=fitting)))
    if count := len(fitting) - len(chosen):
        message = _("Not taken, since a round has {most} at most ({count}): {words}")
        others = _first_of(fitting, but=chosen)
        lines.append(message.format(most=len(chosen), count=count, words=others))
    lines += [rejected.in_words() for rejected in found.rejected[:MOST_NAMED]]
    if found.left_out > MOST_NAMED:
        message = _("Others left out: {count}. The command “pendu words” lists them.")
        lines.append(message.format(count=found.left_out - MOST_NAMED))
    return lines


def _first_of(words: Iterable[str], but: list[str]) -> str:
    """Name the first few words that are not in `but`."""
    excluded = set(but)
    first = list(islice((word for word in words if word not in excluded), MOST_NAMED + 1))
    return ", ".join(first[:MOST_NAMED]) + ("…" if len(first) > MOST_NAMED else "")


def finish(game: Hangman, player: Player) -> Summary | None:
    """Write a win in the player's file, and read their best scores."""
    if isinstance(game, Series | Duel):  # the player's file is the assignment's: one word a game
        return None
    if player.temporary:  # as in a challenge: their empty file says nothing of who is playing
        return None
    joueur = WindowJoueur(player)
    if game.won:
        joueur.sauvegarder(game.word, game.score)
    scores = [] if joueur.messages else joueur.trierScores()
    return Summary(scores[:MEILLEURS], joueur.messages[0] if joueur.messages else "")


def player_renamed(player: Player, old_name: str) -> None:
    """Move the old file's lines, damaged ones too, to the end of the new one."""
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
