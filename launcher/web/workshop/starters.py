"""What a pupil can start from: each template that has a card beside it, and the gallery."""

import base64
import keyword
import sys
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from launcher.contract.errors import UserError
from launcher.contract.translation import LANGUAGES, labelled, language, set_language
from launcher.loading.catalog import Catalog
from launcher.loading.importing import NOT_PLUGINS
from launcher.loading.templates import SINGLE_FILE, templates_in, translated_template
from launcher.storage.text import read_bytes, read_text
from launcher.web.workshop.names import suggestions
from launcher.web.workshop.project_rules import DEVICES

PICTURES = Path(__file__).parent / "pictures"  # each is named PLACE-ENGLISH-FRENCH.png


class Words(Struct, forbid_unknown_fields=True):
    """What a starter says in one language."""

    title: str
    sentence: str
    name: str = ""  # to suggest for the project; by default, the title
    reference: str = ""  # in Markdown; without it, the first page of Borne's reference
    code: str = ""  # the template, with translated comments


class Folders(Struct, forbid_unknown_fields=True):
    """Where a project keeps each kind of file: a folder and its slash, or "" for its top."""

    pictures: str = ""
    sounds: str = ""
    music: str = ""
    fonts: str = ""

    def names(self) -> list[str]:
        return [name for name in msgspec.structs.astuple(self) if name]


class Starter(Struct, forbid_unknown_fields=True):
    """A template's card: x.toml beside x.py.in. $name is filled in by the page."""

    words: dict[str, Words]  # by language
    signs: list[str]  # texts by which a project of this kind is known again
    place: int = 9  # on the choice screen
    file: str = "$name.py"
    plugins: list[str] = []  # those that it needs to run
    game: str = ""  # the game that it adds to, if it is none itself
    mode: str = ""
    rivals: list[str] = []  # the bots that its own bot meets
    folders: Folders = msgspec.field(default_factory=Folders)
    background_line: str = 'canvas.image("$name.png", 0, 0, canvas.width)'
    drawing_line: str = ""  # what shows a picture, if the line that loads it does not
    names: dict[str, list[str]] = {}  # what the editor suggests: see names.py
    kind: str = ""  # as `new` knows it
    picture: str = ""  # x.png, as a data: address


def starters_in(catalog: Catalog) -> list[Starter]:
    """List the starters of the launcher and of the plugins, in their order on screen."""
    templates = {"game": SINGLE_FILE, **templates_in(catalog)}
    starters = [
        _starter(kind, template)
        for kind, template in templates.items()
        if _beside(template, ".toml").exists()
    ]
    usable = [starter for starter in starters if set(starter.plugins) <= catalog.plugins.keys()]
    return sorted(usable, key=lambda starter: starter.place)


def starter_facts(catalog: Catalog) -> dict[str, Any]:
    """Give what the page needs to make a project of a starter."""
    taken = {*keyword.kwlist, *sys.stdlib_module_names, *NOT_PLUGINS, *DEVICES}
    taken |= {"launcher", "plugins", *catalog.plugins, *catalog.parts}
    taken |= {bot.name for bot in catalog.bots}
    starters = starters_in(catalog)
    return {
        "starters": msgspec.to_builtins(starters),
        "suggestions": {starter.kind: suggestions(starter.names) for starter in starters},
        "taken_names": sorted(name for name in taken if not name.startswith("_")),
    }


def gallery_facts() -> list[dict[str, str]]:
    """Give each picture that the workshop offers, with its name in each language."""
    pictures = []
    for file in sorted(PICTURES.glob("*.png")):
        _place, english, french = file.stem.split("-")
        pictures.append({"en": english, "fr": french, "address": _data_address(file)})
    return pictures


def _starter(kind: str, template: Path) -> Starter:
    card, picture = _beside(template, ".toml"), _beside(template, ".png")
    try:
        starter = msgspec.toml.decode(read_text(card), type=Starter)
    except msgspec.DecodeError as error:
        raise UserError(labelled(card, error)) from None
    if "en" not in starter.words:
        raise UserError(labelled(card, "Object missing required field `words.en`"))
    starter.kind = kind
    starter.words = {
        code: msgspec.structs.replace(
            starter.words.get(code, starter.words["en"]), code=_code_in(code, template)
        )
        for code in LANGUAGES
    }
    if picture.exists():
        starter.picture = _data_address(picture)
    return starter


def _data_address(png_file: Path) -> str:
    """Give a picture as an address that an <img> can show with no network."""
    return "data:image/png;base64," + base64.b64encode(read_bytes(png_file)).decode()


def _beside(template: Path, ending: str) -> Path:
    return template.with_name(template.name.partition(".")[0] + ending)


def _code_in(code: str, template: Path) -> str:
    """Give a template's text, with its comments in the language of this code."""
    before = language()
    set_language(code)
    try:
        return translated_template(template, template.parent)
    finally:
        set_language(before)
