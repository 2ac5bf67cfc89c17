"""Writes a tournament's records into a folder."""

import re
from contextlib import suppress
from pathlib import Path

from launcher.contract.record import Record


def keep(folder: Path, number: str, record: Record) -> Path:
    """As 007-easy-hard.json or, if that is taken, 007-easy-hard.2.json."""
    names = [re.sub(r"\W", "_", seat.name)[:20] for seat in record.seats[:2]]
    stem = "-".join([number, *names])
    file, copy = folder / f"{stem}.json", 1
    while True:
        with suppress(FileExistsError):
            file.touch(exist_ok=False)
            record.save(file)
            return file
        copy += 1
        file = folder / f"{stem}.{copy}.json"
