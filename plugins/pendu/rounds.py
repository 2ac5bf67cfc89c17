"""Before and after a round in the window, and when a player changes: all that touches files."""

from launcher import Context, Player, UserError, _

from .choosing import in_category, keyboard_for, of_difficulty, unseen_word
from .model import Hangman, Setup
from .player_file import PlayerFile
from .settings import Settings
from .wordlist import bundled_list, list_to_play, playable_words

BEST_SHOWN = 3


def prepare(context: Context, player: Player) -> Setup:
    settings: Settings = context.settings
    found = playable_words(list_to_play(settings.words, settings.language))
    # A choice that was made for another list may leave no word of this one: it is then dropped.
    category, words = in_category(found, settings.category)
    dropped = ["category"] if settings.category.strip() and not category else []
    difficulty = settings.difficulty
    if difficulty != "any" and (fitting := of_difficulty(words, difficulty)):
        words = fitting
    elif difficulty != "any":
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


def finish(game: Hangman, player: Player) -> None:
    file = PlayerFile(player.folder, player.name)
    game.best = []
    try:
        if game.won:
            file.add_win(game.word, game.score)
        scores, damaged = file.read()
        scores.sort(key=lambda score: score[0], reverse=True)
        game.best, game.file_trouble = scores[:BEST_SHOWN], " ".join(damaged[:1])
    except (OSError, UserError) as error:
        game.file_trouble = _("Your file cannot be used: {reason}").format(reason=error)


def player_renamed(player: Player, old_name: str) -> None:
    PlayerFile(player.folder, player.name).take_over(PlayerFile(player.folder, old_name))


def player_removed(player: Player) -> None:
    PlayerFile(player.folder, player.name).delete()


def preview(context: Context) -> Hangman:
    context.setup = {"word": "piano"}
    game = Hangman(context)
    for letter in "aeostun":
        game.guess(letter)
    game.remark = "", ""
    return game
