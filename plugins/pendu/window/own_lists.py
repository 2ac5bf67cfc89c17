"""The user's own word lists: where they are kept, how one is added, and how it was read."""

from functools import lru_cache
from itertools import islice
from pathlib import Path

from launcher import Level, Player, UserError, _, keep_file, language, printable

from ..wordlist import WordList, playable_words

FOLDER = "lists"
# The most bytes that the menu reads of each kind of file. A workbook is compressed.
QUICK_SIZES = {".txt": 100_000, ".csv": 100_000, ".tsv": 100_000, ".xlsx": 20_000, ".ods": 20_000}


def lists_in(folder: Path) -> list[Path]:
    paths = sorted((folder / FOLDER).glob("[!.~]*"))  # editors hide their own files so
    return [path for path in paths if path.suffix.lower() in QUICK_SIZES and path.is_file()]


def read_if_small(path: Path) -> WordList | None:
    """Read a list, or give None if that would take too long. Raises UserError for a bad one."""
    try:
        status = path.stat()
    except OSError as error:
        raise UserError(f"{path.name}: {error.strerror}") from None
    if status.st_size > QUICK_SIZES.get(path.suffix.lower(), min(QUICK_SIZES.values())):
        return None
    return _read_once(path, status.st_mtime_ns, status.st_size, language())


@lru_cache(maxsize=64)
def _read_once(path: Path, *version: object) -> WordList:
    """Read a list once for each `version`, which changes with the file or the language."""
    try:
        return playable_words(path)
    except UserError as error:
        raise UserError(str(error).replace(str(path), path.name)) from None


def level_of(path: Path) -> Level:
    try:
        found = read_if_small(path)
    except UserError as error:
        return Level(path.name, path.stem, problem=str(error), file=path)
    unread = _(
        "A long list: it is read when the lesson starts. After any edit, it must be won again."
    )
    about = describe(found) if found else unread
    return Level(
        path.name,
        path.stem,
        {"words": str(path), "category": ""},
        description=about,
        file=path,
        content=sorted(found.words) if found else None,
    )


def describe(found: WordList) -> str:
    """Sum a list up for its level: its counts, its first words, and what is left out."""
    lines = [
        found.counts(),
        ", ".join(islice(found.words, 8)) + ("…" if len(found.words) > 8 else ""),
    ]
    for word, clue in islice(found.clues.items(), 1):
        lines.append(_("Clue for {word}: {clue}").format(word=word, clue=clue[:80]))
    lines += [rejected.in_words(longest=30) for rejected in found.rejected[:3]]
    return "\n".join(map(printable, lines))


def add_list(player: Player, name: str, data: bytes) -> str:
    """Keep a list that can be played, and give its file's name."""
    folder = player.folder / FOLDER
    return keep_file(folder, name, data, playable_words, suffixes=list(QUICK_SIZES)).name
