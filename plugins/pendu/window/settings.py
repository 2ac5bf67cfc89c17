from typing import Annotated, Literal

from msgspec import Struct

from launcher import setting

from ..wordlist import playable_words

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


class Settings(Struct, frozen=True):
    category: Annotated[
        str, setting("The theme of the words; empty for all", suggestions=("", *CATEGORIES))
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
            "The path of your own word list; empty for ours",
            label="Word list",
            reads=playable_words,
        ),
    ] = ""
