"""The HTML file that `publish` or `workshop` writes."""

from pathlib import Path

from launcher.cli.output import refuse_to_overwrite, say
from launcher.contract.errors import UserError
from launcher.contract.translation import _, format_number
from launcher.storage.text import MB


def check_output(file: Path, generator: str) -> None:
    """Raise UserError unless a page may be written there. It only replaces one of its own kind."""
    if file.suffix.lower() not in (".html", ".htm"):
        raise UserError(_("The name of a page ends in .html."))
    if not is_made_by(file, generator):
        refuse_to_overwrite(file)


def is_made_by(file: Path, generator: str) -> bool:
    """Tell whether a file is a page that names this generator at its start."""
    if not file.is_file():
        return False
    with file.open("rb") as page:
        return f'<meta name="generator" content="{generator}">'.encode() in page.read(200)


def say_written(file: Path) -> None:
    size = _("{count} MB").format(count=format_number(file.stat().st_size / MB, 1))
    say(_("Written: {file}").format(file=file) + f" ({size})")
