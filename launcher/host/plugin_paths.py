"""The way from a path, such as jeu.py, a folder or a zip, to the round that it stands for."""

import atexit
import os
import shutil
from pathlib import Path

from msgspec.structs import replace

from launcher.contract.errors import UserError
from launcher.contract.game import Bot, Extension
from launcher.contract.mode import players_in
from launcher.contract.paths import unquoted
from launcher.contract.record import GUEST, Occupant
from launcher.contract.translation import _
from launcher.loading.catalog import Catalog, plugin_path
from launcher.loading.importing import GIVEN, in_folder, misplaced
from launcher.loading.modes import default_mode
from launcher.loading.neighbours import is_source
from launcher.loading.resolve import Request

CODE_ENDINGS = (".py", ".zip", ".pyw", ".py.txt")  # the last two are told how to be renamed


def typed_path(word: str) -> Path:
    """Read a path as people give it: perhaps in quotes, or from `~`."""
    return Path(word if os.path.exists(word) else os.path.expanduser(unquoted(word)))


def path_named(word: str, catalog: Catalog) -> Path | None:
    """Give the path that a word stands for, or None if it is a name. A known name comes first."""
    if not word or word in catalog.parts:
        return None
    path = typed_path(word)
    return path if os.path.exists(path) or any(sign in word for sign in "./\\") else None


def holds_code(path: Path) -> bool:
    """Whether a path is meant as a plugin, and not as a challenge, a record or a level."""
    return os.path.isdir(path) or path.name.lower().endswith(CODE_ENDINGS)


def source_at(path: Path) -> Path:
    """Give the Python file or the folder to load for a path. Raise UserError if there is none."""
    if not os.path.exists(path):
        raise UserError(_("There is no file or folder “{name}”.").format(name=path))
    if not holds_code(path):
        message = _("{file} is not a game: give a Python file, a folder or a zip.")
        raise UserError(message.format(file=path))
    source = plugin_path(path)
    if source.is_dir():
        return _folder_of_code(source, path)
    if source.suffix.lower() == ".zip":
        return _folder_of_code(_unpacked(source), path)
    if not is_source(source):
        message = _("Its name must end in .py: rename it to {name}.py.")
        raise UserError(f"{path} — " + message.format(name=source.name.partition(".")[0]))
    return source


def _unpacked(archive: Path) -> Path:
    """Unpack a zip into a temporary folder, which lasts until Borne ends."""
    from tempfile import mkdtemp  # these two would slow every start

    from launcher.storage.unpacker import Unpacker

    scratch = Path(mkdtemp(prefix="borne-")).resolve()
    atexit.register(shutil.rmtree, scratch, ignore_errors=True)
    folder = scratch / archive.stem.replace(".", "_")
    Unpacker().unzip_all(archive, folder)
    return folder


def _folder_of_code(folder: Path, shown: Path) -> Path:
    """Go down through the folders that only wrap another, as unpacking a zip leaves them."""
    if any(map(is_source, folder.iterdir())):
        return folder
    inner = [plugin.path for plugin in in_folder(folder, GIVEN) if plugin.path]
    inner += [Path(failure.file) for failure in misplaced(folder)]
    if not inner:
        raise UserError(_("{file} holds no Python file.").format(file=shown))
    if len(inner) > 1:
        message = _("{file} may hold several games. Give one of them, such as {name}.")
        raise UserError(message.format(file=shown, name=inner[0].name))
    return _folder_of_code(inner[0], shown) if inner[0].is_dir() else source_at(inner[0])


def request_for(source: Path, catalog: Catalog, request: Request) -> Request:
    """Complete a request with what a file or a folder holds.

    That is its first game. Without one, it is the game that it adds to, with its extensions, its
    first mode and its first bot. A mode or seats that the request has already are kept.
    """
    if games := catalog.games_at(source):
        return replace(request, game=games[0].name)
    plugin = catalog.plugin_at(source)
    parts, modes, bots = plugin.parts, plugin.modes, plugin.bots
    extensions = [
        part for part in parts if isinstance(part, Extension) and not catalog.owner_of(part)
    ]
    names = [addition.game for additions in (modes, extensions, bots) for addition in additions]
    if not names:
        raise UserError(_("{file} holds nothing to play.").format(file=source.name))
    game = names[0]
    own_extensions = [extension.name for extension in extensions if extension.game == game]
    request = replace(
        request,
        game=game,
        mode=request.mode or (modes[0].name if modes else None),
        extensions=[*request.extensions, *own_extensions],
    )
    bot = next((bot for bot in bots if bot.game == game), None)
    return _with_bot(request, bot, catalog) if bot and not request.seats else request


def _with_bot(request: Request, bot: Bot, catalog: Catalog) -> Request:
    """Let a bot play alone or, where it needs an opponent, against a guest."""
    game = catalog.game(bot.game)
    name = request.mode or next(iter(bot.modes), None)
    mode = catalog.mode(game, name) if isinstance(name, str) else default_mode(catalog, game, {})
    fewest, _most = players_in(game, mode)
    bots = [Occupant("bot", bot.name)] * max(1, fewest - 1)
    return replace(request, mode=name, seats=[GUEST, *bots] if fewest > 1 else bots)
