"""Writes a tournament's records into a folder."""

import re
from contextlib import suppress
from itertools import count
from pathlib import Path

from launcher.contract.record import Record


def keep(folder: Path, number: str, record: Record) -> None:
    """As 007-easy-hard.json or, if that is taken, 007-easy-hard.2.json."""
    names = [re.sub(r"\W", "_", seat.name)[:20] for seat in record.seats[:2]]
    for copy in count(1):
        file = folder / ("-".join([number, *names]) + (f".{copy}.json" if copy > 1 else ".json"))
        with suppress(FileExistsError):
            file.touch(exist_ok=False)
            record.save(file)
            return
