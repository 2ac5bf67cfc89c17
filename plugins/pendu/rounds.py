"""Before and after a round in the window: the only times at which files are touched."""

from launcher import Context, Player, UserError, _

from .choosing import in_category, keyboard_for, of_difficulty, unseen_word
from .model import Hangman, Setup
from .player_file import PlayerFile
from .settings import Settings
from .wordlist import bundled_list, list_to_play, playable_words

BEST_SHOWN = 3


def prepare(context: Context, player: Player) -> Setup:
    settings: Settings = context.settings
    found = playable_words(list_to_play(settings))
    words = of_difficulty(in_category(found, settings.category), settings.difficulty)
    list_name = settings.words or bundled_list(settings.language).stem
    seen = player.memory.setdefault("seen", {}).setdefault(list_name, [])
    word = unseen_word(words, seen, context.random)
    keyboard = keyboard_for(word, "".join(found.words))
    return Setup(word, settings.category.strip()[:64], keyboard, len(found.rejected))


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


def preview(context: Context) -> Hangman:
    context.setup = {"word": "piano"}
    game = Hangman(context)
    for letter in "aeostun":
        game.guess(letter)
    game.remark = "", ""
    return game
