"""What a project may hold. page/file-rules.js gets these rules, with their numbers and words."""

import re
from collections.abc import Iterable
from pathlib import Path

from launcher.contract.encoding import decode
from launcher.contract.translation import translate
from launcher.storage.text import MB, read_bytes
from launcher.storage.unpacker import CLUTTER

MOST_MEGABYTES = 50
MOST_TEXT_MEGABYTES = 1  # in the editor: a larger file is kept unseen, or refused if it is Python
# The most that is allowed of each thing, and what is said when there is more.
LIMITS = {
    "files": (500, "A project holds at most {most} files."),
    "megabytes": (MOST_MEGABYTES, "A project holds at most {most} MB."),
    "text_megabytes": (MOST_TEXT_MEGABYTES, "A file in the editor holds at most {most} MB."),
    "path_length": (120, "A name has at most {most} characters."),
    "path_depth": (10, "There are too many folders within folders."),
    "project_name_length": (60, "A name has at most {most} characters."),
}
# Windows refuses these signs in a name, and keeps these names for itself.
FORBIDDEN_SIGN = r'[<>:"/\\|?*\x00-\x1f\x7f-\x9f]'
DEVICES = ["con", "prn", "aux", "nul", *(port + n for port in ("com", "lpt") for n in "0123456789")]
RESERVED_NAME = rf"^({'|'.join(DEVICES)}) *(\.|$)|^({'|'.join(map(re.escape, CLUTTER))})$"
# What no name may match, in any letter case, and what is said if one does.
BAD_NAMES = {
    "^$": "A name is missing.",
    FORBIDDEN_SIGN: "A name cannot hold the sign “{sign}”.",
    "^[. ]|[. ]$": "A name cannot start or end with a dot or a space.",
    RESERVED_NAME: "The name “{name}” is reserved.",
}
NAME_TAKEN = "There is already “{path}”."
NOT_A_TEXT = "It is not a text."


def rules_for_page() -> dict[str, object]:
    return {
        "limits": LIMITS,
        "bad_names": list(BAD_NAMES.items()),
        "name_taken": NAME_TAKEN,
        "not_a_text": NOT_A_TEXT,
        "forbidden_sign": FORBIDDEN_SIGN,
        "clutter": CLUTTER,
    }


def size_problem(files: list[Path]) -> str:
    """Say why these files are too many or too large together, or give ""."""
    size = sum(file.stat().st_size for file in files)
    return _limit_problem("files", len(files)) or _limit_problem("megabytes", size / MB)


def source_problem(file: Path) -> str:
    """Say why the editor cannot hold a Python file, or give "". It keeps its texts in UTF-8."""
    if problem := _limit_problem("text_megabytes", file.stat().st_size / MB):
        return problem
    text = decode(read_bytes(file)).text
    if "\0" in text:
        return _translated(NOT_A_TEXT)
    return _limit_problem("text_megabytes", len(text.encode()) / MB)


def path_problem(path: str, others: Iterable[str]) -> str:
    """Say why a path cannot be added to others on every system, or give ""."""
    names = path.split("/")
    problem = _limit_problem("path_length", len(path)) or _limit_problem("path_depth", len(names))
    if problem:
        return problem
    for name in names:
        for pattern, message in BAD_NAMES.items():
            if found := re.search(pattern, name, re.IGNORECASE):
                return _translated(message, name=name, sign=found[0])
    for other in others:
        if _differ_only_in_case(path, other):
            return _translated(NAME_TAKEN, path=other)
    return ""


def _limit_problem(limit: str, amount: float) -> str:
    most, message = LIMITS[limit]
    return _translated(message, most=most) if amount > most else ""


def _translated(message: str, **values: object) -> str:
    """Translate with the page's French, and fill in the blanks."""
    return translate(message, Path(__file__).parent).format(**values)


def _differ_only_in_case(path: str, other: str) -> bool:
    """Tell whether the first names that differ in two paths are one name on Windows and macOS."""
    for name, other_name in zip(path.split("/"), other.split("/"), strict=False):
        if name != other_name:
            return name.lower() == other_name.lower()
    return True
