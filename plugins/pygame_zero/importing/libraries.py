"""Python's own libraries as a program gets them: with the round's chance, time and files."""

import base64
import importlib
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from random import Random
from types import ModuleType
from typing import Any

from launcher import _

from . import dates, disk, paths
from .opening import open_file

TOKEN_BYTES = 32  # the usual length of a token of `secrets`


def _writes_files() -> str:
    return _(
        "{name} writes on the disk, which a game may not do. "
        "Use storage or open(): what they write is kept for each player."
    )


def _runs_aside() -> str:
    return _("{name} runs things beside the game, which cannot be replayed. Use clock.schedule.")


# The libraries that a program may not import, each with the function that says why.
REFUSED = {
    **dict.fromkeys(("sqlite3", "shelve", "dbm", "tempfile"), _writes_files),
    **dict.fromkeys(("threading", "_thread", "multiprocessing", "subprocess"), _runs_aside),
}


def library(
    name: str, random: Random, listed: Callable[[], AbstractContextManager[None]]
) -> ModuleType | None:
    """Make a round's version of a library, or give None if the real one will do.

    `listed()` is a block in which Python can find the program's own classes.
    """
    match name:
        case "random":
            return _like(name, _random_functions(random))
        case "secrets":
            return _like(name, _secrets_functions(random))
        case "uuid":
            return _like(name, _uuid_functions(random))
        case "time":
            return _like(name, dates.time_functions())
        case "datetime":
            return _like(name, {"date": dates.date, "datetime": dates.datetime})
        case "io":
            return _like(name, {"open": open_file})
        case "codecs":
            return _like(name, {"open": paths.open_encoded})
        case "os.path":
            return _like("posixpath", paths.PATH_FUNCTIONS)
        case "os":
            # A program may set SDL's variables, and must not depend on the computer's.
            environ: dict[str, str] = {}
            own: dict[str, Any] = {"environ": environ, "getenv": environ.get}
            own["urandom"] = random.randbytes
            own["path"] = _like("posixpath", paths.PATH_FUNCTIONS)
            return _like(name, paths.OS_FUNCTIONS | own)
        case "pathlib":
            return _like(name, {"Path": paths.Path})
        case "glob":
            return _like(name, {"glob": paths.glob, "iglob": paths.glob})
        case "shutil":
            return _like(name, paths.SHUTIL_FUNCTIONS)
        case "pickle":
            real = importlib.import_module(name)
            functions = ("dump", "dumps", "load", "loads")
            return _like(name, {own: listed()(getattr(real, own)) for own in functions})  # type: ignore[operator]
    return None


def _like(name: str, replacements: Mapping[str, Any]) -> ModuleType:
    """Make a module like a real one, which stays as it is, but for some of its names."""
    real, module = importlib.import_module(name), ModuleType(name)

    def real_name(attribute: str) -> object:
        """Give a name that is not replaced. Only such a function can reach the disk."""
        value = getattr(real, attribute)
        if callable(value):
            disk.guard_against(name)
        return value

    if name in disk.NEVER_OPEN_FILES:
        vars(module).update(vars(real), **replacements)
    else:
        vars(module).update(replacements, __getattr__=real_name, __dir__=real.__dir__)
    return module


def _random_functions(stream: Random) -> dict[str, Any]:
    """Give the functions of `random`. Where Python would seed by the system, they use `stream`."""

    def seed(a: Any = None, version: int = 2) -> None:
        if a is not None:
            stream.seed(a, version)

    class Seeded(Random):
        def seed(self, a: Any = None, version: int = 2) -> None:
            super().seed(stream.getrandbits(64) if a is None else a, version)

    methods = {name: getattr(stream, name) for name in dir(stream) if name[0].islower()}
    return methods | {"seed": seed, "Random": Seeded, "SystemRandom": Seeded}


def _secrets_functions(stream: Random) -> dict[str, Any]:
    """Give the functions of `secrets`. A replay must know their results, so none is a secret."""

    def token_bytes(nbytes: int | None = None) -> bytes:
        return stream.randbytes(TOKEN_BYTES if nbytes is None else nbytes)

    def token_urlsafe(nbytes: int | None = None) -> str:
        return base64.urlsafe_b64encode(token_bytes(nbytes)).decode().rstrip("=")

    return {
        "choice": stream.choice,
        "randbelow": stream.randrange,
        "randbits": stream.getrandbits,
        "SystemRandom": _random_functions(stream)["SystemRandom"],
        "token_bytes": token_bytes,
        "token_hex": lambda nbytes=None: token_bytes(nbytes).hex(),
        "token_urlsafe": token_urlsafe,
    }


def _uuid_functions(stream: Random) -> dict[str, Any]:
    """Give the functions of `uuid` that would use the system's chance, clock or network card."""
    from uuid import UUID  # few programs need it

    return {
        "uuid1": lambda: UUID(bytes=stream.randbytes(16), version=1),
        "uuid4": lambda: UUID(bytes=stream.randbytes(16), version=4),
    }
