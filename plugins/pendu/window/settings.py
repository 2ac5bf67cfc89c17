"""Pendu's settings, and the values that its screen offers."""

from pathlib import Path
from typing import Annotated, Literal

from msgspec import Struct

from launcher import UserError, _, plugin_files, setting

from ..support.gallows import TRIES
from ..wordlist import bundled_list, excerpt, playable_words
from .own_lists import lists_in, read_if_small

# The categories of the English list, and their names in the French one.
CATEGORIES = {
    "animals": "animaux",
    "body": "corps",
    "clothes": "vêtements",
    "food": "nourriture",
    "home": "maison",
    "jobs": "métiers",
    "music": "musique",
    "nature": "nature",
    "school": "école",
    "sports": "sports",
    "town": "ville",
    "transport": "transports",
}


def categories_on_offer(settings: "Settings") -> dict[str, str]:
    offers = {"": _("All")}
    if not settings.words:
        return offers | {name: _(name.capitalize()) for name in CATEGORIES}
    try:
        found = read_if_small(Path(settings.words).expanduser())
    except UserError:
        return offers
    return offers | {name: name.capitalize() for name in (found.categories if found else ())}


def lists_on_offer(settings: "Settings") -> dict[str, str]:
    own = lists_in(plugin_files("pendu"))
    return {"": _("Borne's words")} | {str(path): path.stem for path in own}


class Settings(Struct, frozen=True):
    category: Annotated[
        str,
        setting(
            "The theme of the words",
            suggestions=("", *CATEGORIES),
            empty="All",
            offers=categories_on_offer,
        ),
    ] = ""
    difficulty: Annotated[
        Literal["any", "easy", "medium", "hard"],
        setting("Easy: up to 5 letters. Medium: 6 to 8. Hard: 9 or more"),
    ] = "any"
    language: Annotated[
        Literal["auto", "french", "english"],
        setting("The language of the words; auto follows the screens", splits_scores=False),
    ] = "auto"
    words: Annotated[
        str,
        setting(
            "Our words, or a list of your own",
            label="Word list",
            reads=playable_words,
            excerpt=excerpt,
            empty="Borne's words",
            offers=lists_on_offer,
        ),
    ] = ""
    tries: Annotated[int, setting("How many misses lose a word", TRIES, 12)] = TRIES
    clue_bonus: Annotated[
        int,
        setting("In a lesson, the points added for a word found without its clue", 0, 6, before=0),
    ] = 2
    picture: Annotated[
        Literal["gallows", "balloons"],
        setting("With balloons, a miss only pops one", splits_scores=False, personal=True),
    ] = "gallows"

    def list_to_play(self) -> str:
        """Give the path of the user's own list, or else of ours in the chosen language."""
        return self.words or str(bundled_list(self.language))
