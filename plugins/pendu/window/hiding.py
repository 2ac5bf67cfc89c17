"""What a bot may not know of Pendu: the letters not yet found, and the words to come.

Letters drawn by lot take their place, so that the bot's copy can still be played and drawn.
"""

from launcher import Model, Seat

from ..support.letters import ALPHABETS, cells_of
from .duel import Duel
from .model import Hangman
from .series import Series

LATIN = ALPHABETS["LATIN"]
MADE_UP_LENGTH = 6  # of a word to come, whose true length is a secret too


def hide(game: Model, seat: Seat) -> None:
    """Overwrite the word and those that follow, wherever the model keeps them."""
    if not isinstance(game, Hangman):  # another plugin's mode may have a model of its own
        return
    hide_word(game)
    index = game.index if isinstance(game, Series) else 0
    to_come = [(made_up_word(game, game.keyboard), "") for _card in game.cards[index + 1 :]]
    game.cards[index:] = [(game.word, game.clue), *to_come]
    game.setup.word, game.setup.clue = game.cards[0]
    game.setup.following = game.cards[1 : 1 + len(game.setup.following)]


def hide_duel(game: Duel, seat: Seat) -> None:
    """Overwrite the word that the other player has written, and our spare words."""
    game.spare_words = [made_up_word(game, LATIN) for _word in game.spare_words]
    if seat == game.writer and not game.is_spare:
        return
    game.shows_draft = False
    if game.word:
        hide_word(game)
        game.draft = game.word
    else:
        game.draft = disguised(game, game.draft, LATIN)


def hide_word(game: Hangman) -> None:
    """Overwrite the word on the board, and its clue until that is asked for."""
    if game.word_has_ended:  # both are then shown
        return
    game.word = disguised(game, game.word, game.keyboard)
    if game.clue and not game.shows_clue:
        game.clue = "?"


def disguised(game: Hangman, word: str, alphabet: str) -> str:
    """Give the word with a letter that is not yet tried in each of its empty cells."""
    untried = [letter for letter in alphabet if letter not in game.found + game.misses]
    return "".join(
        game.context.random.choice(untried) if letter and letter not in game.found else shown
        for shown, letter in cells_of(word)
    )


def made_up_word(game: Hangman, alphabet: str) -> str:
    return "".join(game.context.random.choices(alphabet, k=MADE_UP_LENGTH))
