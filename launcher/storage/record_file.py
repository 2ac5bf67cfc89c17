"""Records as files. One from someone else is only data, and all of it is checked."""

from pathlib import Path

import msgspec

from launcher.contract.errors import UserError, shortened
from launcher.contract.record import FORMAT, Record
from launcher.contract.translation import _
from launcher.storage.text import MB, read_text, replace_file

LIMIT = 16 * MB
MOST_TICKS = 5_000_000


class Header(msgspec.Struct):
    format: int


def read_record(path: Path) -> Record:
    record = decode_record(read_text(path, LIMIT), str(path))
    if record.ticks > MOST_TICKS:
        message = _("{file} is too long: the limit is {count} ticks.")
        raise UserError(message.format(file=path, count=MOST_TICKS))
    return record


def decode_record(text: str | bytes, source: str) -> Record:
    try:
        if msgspec.json.decode(text, type=Header).format > FORMAT:
            raise UserError(_("{file} comes from a newer version of Borne.").format(file=source))
        record = msgspec.json.decode(text, type=Record)
        ticks = [*(entry.tick for entry in record.inputs), record.ticks]
        if record.format != FORMAT:
            raise ValueError(_("its format is unknown"))
        if ticks != sorted(ticks):
            raise ValueError(_("its inputs are out of order"))
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        message = _("{file} is not a valid record: {reason}.")
        raise UserError(message.format(file=source, reason=shortened(error, 120))) from None
    return record


def write_record(path: Path, record: Record) -> None:
    try:
        replace_file(path, msgspec.json.encode(record) + b"\n")
    except OSError as error:
        message = _("{file} cannot be written: {reason}.")
        raise UserError(message.format(file=path, reason=error.strerror)) from None
