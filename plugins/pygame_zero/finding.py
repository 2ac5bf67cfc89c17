"""Tells a Pygame Zero program from other Python, and makes a `Game` of it.

The text is searched, not parsed, so that a program with a syntax error is still found.
"""

import ast
import re
import unicodedata
from functools import partial
from pathlib import Path

from launcher import Game, UserError, _, read_text

from .built_ins.sound_files import sound_files
from .errors import nearest
from .reading.hooks import HOOKS
from .reading.source import file_patterns, literals_of, name_of, optional_outputs, sources_of

IMPORT = r"^[ \t]*(?:from[ \t]+|import[ \t]+(?:[\w. ]+,[ \t]*)*)(?:{})\b"
IMPORTS_THE_RUNNER = re.compile(IMPORT.format("pgzrun"), re.MULTILINE)
IMPORTS_ANOTHER_ENGINE = re.compile(
    IMPORT.format(
        "launcher|turtle|tkinter|pyglet|arcade|pyxel|p5|py5|ursina|kivy|curses|matplotlib"
    ),
    re.MULTILINE,
)
OWN_EVENT_LOOP = re.compile(r"\bevent\.(get|poll|wait)\(")
BUILT_IN_NAME = re.compile(r"\b(Actor\(|animate\(|(screen|keyboard|keys|sounds|clock)\.\w)")
FUNCTION = re.compile(r"^ ?def[ \t]+(\w+)[ \t]*\(?([^)\n:]*)", re.MULTILINE)
COMMENT = re.compile(r"^[ \t]*#.*", re.MULTILINE)
CALENDAR_NAMES = {"datetime", "date", "localtime", "gmtime", "strftime", "ctime", "asctime"}
MEDIA = ("images/*", "sounds/*", "music/*", "fonts/*")
LONGEST_TITLE = 60


def main_file(path: Path) -> Path | None:
    """Find the program that a file is, or that a folder holds."""
    if not path.is_dir():
        return path if _is_python(path) and is_program(_code_in(path)) else None
    codes = {file: _code_in(file) for file in sorted(path.iterdir()) if _is_python(file)}
    programs = [file for file, code in codes.items() if is_program(code)]
    mains = [file for file in programs if file.name.lower() == "main.py"]
    drawing = [file for file in programs if "draw" in dict(FUNCTION.findall(codes[file]))]
    found = mains or drawing or programs
    if len(found) > 1:
        message = _(
            "{folder} holds several Pygame Zero programs: {files}. "
            "Choose one of these files, or name one main.py."
        )
        names = ", ".join(file.name for file in found)
        raise UserError(message.format(folder=path.name, files=names))
    return found[0] if found else None


def _is_python(file: Path) -> bool:
    return file.suffix.lower() == ".py" and not file.name.startswith(".") and file.is_file()


def _code_in(file: Path) -> str:
    """Give a file's text without its comments. One that is no text is no program.

    It reads past the limit of a source, so that a program that is too large is told so.
    """
    try:
        return COMMENT.sub("", read_text(file))
    except UserError:
        return ""


def is_program(code: str) -> bool:
    """Whether it imports pgzrun, or has a function that Pygame Zero is meant to call."""
    if IMPORTS_THE_RUNNER.search(code):
        return True
    if IMPORTS_ANOTHER_ENGINE.search(code) or OWN_EVENT_LOOP.search(code):
        return False
    uses_built_ins = bool(BUILT_IN_NAME.search(code))
    for name, arguments in FUNCTION.findall(code):
        if not (hook := nearest(name, HOOKS)):
            continue
        given = set(re.findall(r"\w+", arguments))
        is_called = re.search(rf"(?<!def )(?<![\w.]){name}\(", code)
        if name == hook and given <= set(HOOKS[hook]) and (uses_built_ins or not is_called):
            return True
        if uses_built_ins and not is_called and _is_a_hook_gone_wrong(name, hook, given):
            return True
    return False


def _is_a_hook_gone_wrong(name: str, hook: str, arguments: set[str]) -> bool:
    """Tell `Draw()` and `draw(screen)` from a module's `draw_hud()` or `draw(game, canvas)`."""
    return len(name) <= len(hook) + 1 and (hook.startswith("on_") or len(arguments) <= 1)


def game_for(main: Path, path: Path) -> Game:
    """Describe the program whose first file is `main`, and which was found at `path`."""
    from . import model
    from .explanations import explain
    from .program import likely_size
    from .reading.controls import Controls
    from .remembering import Remembering

    try:
        sources = sources_of(main)
    except SyntaxError as error:
        explain(error)
        raise
    nodes = [node for source in sources for node in source.nodes]
    literals = literals_of(sources[0].tree)
    label = main.parent.name if path.is_dir() or main.name.lower() == "main.py" else main.stem
    controls, outputs = Controls(nodes), optional_outputs(sources)
    memory = Remembering(main.parent, outputs, with_date=any(map(_needs_the_date, nodes)))
    new_model = partial(model.class_for(controls), main=main, hidden=controls.hidden)
    return Game(
        name_from(label),
        _title(literals.get("TITLE"), label),
        model=new_model,
        view=model.view,
        preview=partial(model.preview, new_model),
        size=likely_size(literals),
        controls=controls.keys,
        labels=controls.labels,
        mouse=controls.follows_mouse,
        prepare=memory.prepare,
        remember=memory.remember,
        challenge_setup=memory.challenge_setup,
        endless=True,
        sounds=sound_files(main.parent, "\n".join(source.text for source in sources)),
        files=[*MEDIA, *file_patterns(nodes), *(f"!{name}" for name in outputs)],
        folder=main.parent,
    )


def _needs_the_date(node: ast.AST) -> bool:
    """Whether it reads the calendar, or is `random.seed(time.time())`, which wants a new time."""
    is_seeding = isinstance(node, ast.Call) and name_of(node.func) in ("seed", "Random")
    if is_seeding and "time" in map(name_of, ast.walk(node)):
        return True
    return name_of(node) in CALENDAR_NAMES


def name_from(label: str) -> str:
    """Make a game's name of a file's: "Mon jeu" gives "Mon_jeu", and "2048" gives "game_2048"."""
    name = re.sub(r"[^\w-]+", "_", unicodedata.normalize("NFC", label)).strip("_-")
    return name if name[:1].isalpha() else f"game_{name}".rstrip("_")


def _title(literal: object, label: str) -> str:
    title = literal.strip() if isinstance(literal, str) else ""
    words = unicodedata.normalize("NFC", label).replace("_", " ").strip()
    return " ".join((title or words[:1].upper() + words[1:]).split())[:LONGEST_TITLE]
