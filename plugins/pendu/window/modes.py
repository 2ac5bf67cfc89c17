"""Pendu's modes, the lesson's levels, and their pictures in the menu."""

from launcher import Context, Extension, Level, Mode, Player, _

from .duel import Duel, DuelSettings, Options, WordResult
from .duel_view import draw_duel
from .hiding import hide_duel
from .layout import UPRIGHT_SIZE
from .model import Hangman
from .own_lists import add_list, level_of, lists_in
from .series import LESSON_WORDS, Lesson, Series, Streak
from .settings import CATEGORIES


def lessons(player: Player) -> list[Level]:
    """List a level for each of our categories, then one for each of the user's lists."""
    about = _("{count} words on this theme, each with a clue.").format(count=LESSON_WORDS)
    ours = [
        Level(name, name.capitalize(), {"words": "", "category": name}, description=about)
        for name in CATEGORIES
    ]
    return ours + [level_of(path) for path in lists_in(player.folder)]


def preview(context: Context) -> Hangman:
    """Arrange a word that is half found, for the menu."""
    model = {"streak": Streak, "lesson": Lesson}.get(context.mode, Hangman)
    word = {"streak": "crocodile", "lesson": "alphabet"}.get(context.mode, "piano")
    context.setup = {"word": word, "clue": "?", "following": [(word, "")] * (LESSON_WORDS - 1)}
    game = model(context)
    for letter in "aeostn":
        game.guess(letter)
    if isinstance(game, Series):
        game.index, game.score = 2, 9
    if isinstance(game, Lesson):
        game.streak = 2
    game.remark = "", ""
    return game


def preview_duel(context: Context) -> Duel:
    context.setup = None
    game = Duel(context)
    game.draft = "lasso"
    game.begin_guessing()
    for letter in "aeso":
        game.guess(letter)
    context.turn = 1
    context.seats[0].score, context.seats[1].score = 4, 3
    game.results += [WordResult(1, "cactus", 3), WordResult(0, "ranch", 4)]
    return game


DUEL_OPTIONS = Extension(
    "duel",
    "Duel",
    "pendu",
    Options,
    settings=DuelSettings,
    controls={
        "confirm": ["Enter", "Pad:a"],
        "erase": ["Backspace", "Pad:b"],
        "look": ["F3", "Pad:leftshoulder"],
        "contest": ["F4", "Pad:rightshoulder"],
    },
    players=(2, 2),
)

MODES = [
    Mode(
        "classic",
        "Classic",
        "pendu",
        "One word. Each try left is a point.",
        unused_settings=["clue_bonus"],
        preview=preview,
    ),
    Mode(
        "streak",
        "Streak",
        "pendu",
        "Word after word, harder and harder, until you lose one.",
        settings={"difficulty": "any"},
        unused_settings=["clue_bonus"],
        model=Streak,
        preview=preview,
    ),
    Mode(
        "lesson",
        "Lesson",
        "pendu",
        "Learn one of our lists, or your own. A lost word comes back.",
        settings={"difficulty": "any"},
        model=Lesson,
        preview=preview,
        levels=lessons,
        add_level=add_list,
    ),
    Mode(
        "duel",
        "Duel",
        "pendu",
        "For two: take turns to type a hidden word for the other.",
        unused_settings=["category", "clue_bonus", "difficulty", "language", "words"],
        extensions=[DUEL_OPTIONS],
        players=(2, 2),
        model=Duel,
        view=draw_duel,
        upright_size=UPRIGHT_SIZE,
        hide=hide_duel,
        preview=preview_duel,
    ),
]
