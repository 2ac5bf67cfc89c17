"""What a project may hold. page/file-rules.js checks a pupil's files by these same rules."""

import re
from collections.abc import Iterable
from pathlib import Path

from launcher.contract.encoding import decode
from launcher.contract.translation import translate
from launcher.storage.text import MB, read_bytes
from launcher.storage.unpacker import CLUTTER

MOST_FILES = 500
MOST_MEGABYTES = 50
MOST_TEXT_MEGABYTES = 1  # in the editor: a larger file is kept unseen, or refused if it is Python
LONGEST_PATH = 120
DEEPEST_PATH = 10
# Windows refuses these signs in a name, and keeps these names for itself.
FORBIDDEN_SIGN = r'[<>:"/\\|?*\x00-\x1f\x7f-\x9f]'
DEVICES = ["con", "prn", "aux", "nul", *(port + n for port in ("com", "lpt") for n in "0123456789")]


def _(text: str) -> str:
    """Translate with the page's French, since it gives the same messages."""
    return translate(text, Path(__file__).parent)


def rules_for_page() -> dict[str, object]:
    return {
        "most_files": MOST_FILES,
        "most_megabytes": MOST_MEGABYTES,
        "most_text_megabytes": MOST_TEXT_MEGABYTES,
        "longest_path": LONGEST_PATH,
        "deepest_path": DEEPEST_PATH,
        "forbidden_sign": FORBIDDEN_SIGN,
        "devices": DEVICES,
        "clutter": CLUTTER,
    }


def size_problem(files: list[Path]) -> str:
    """Say why these files are too many or too large together, or give ""."""
    if len(files) > MOST_FILES:
        return _("A project holds at most {most} files.").format(most=MOST_FILES)
    if sum(file.stat().st_size for file in files) > MOST_MEGABYTES * MB:
        return _("A project holds at most {most} MB.").format(most=MOST_MEGABYTES)
    return ""


def source_problem(file: Path) -> str:
    """Say why the editor cannot hold a Python file, or give "". It keeps its texts in UTF-8."""
    limit = MOST_TEXT_MEGABYTES * MB
    if file.stat().st_size <= limit:
        text = decode(read_bytes(file)).text
        if len(text.encode()) <= limit:
            return _("It is not a text.") if "\0" in text else ""
    return _("A file in the editor holds at most {most} MB.").format(most=MOST_TEXT_MEGABYTES)


def path_problem(path: str, others: Iterable[str]) -> str:
    """Say why a path cannot be added to others on every system, or give ""."""
    names = path.split("/")
    if len(path) > LONGEST_PATH:
        return _("A name has at most {most} characters.").format(most=LONGEST_PATH)
    if len(names) > DEEPEST_PATH:
        return _("There are too many folders within folders.")
    for name in names:
        if sign := re.search(FORBIDDEN_SIGN, name):
            return _("A name cannot hold the sign “{sign}”.").format(sign=sign[0])
        if name != name.strip(". "):
            return _("A name cannot start or end with a dot or a space.")
        if name.partition(".")[0].rstrip().lower() in DEVICES:
            return _("The name “{name}” is reserved.").format(name=name)
    for other in others:
        if _differ_only_in_case(path, other):
            return _("There is already “{path}”.").format(path=other)
    return ""


def _differ_only_in_case(path: str, other: str) -> bool:
    """Tell whether the first names that differ in two paths are one name on Windows and macOS."""
    for name, other_name in zip(path.split("/"), other.split("/"), strict=False):
        if name != other_name:
            return name.lower() == other_name.lower()
    return True
