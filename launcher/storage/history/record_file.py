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
    """A record of any format so far, as one of today's."""
    try:
        version = msgspec.json.decode(text, type=Header).format
        if version > FORMAT:
            raise UserError(_("{file} comes from a newer version of Borne.").format(file=source))
        if version < 1:
            raise ValueError(_("its format is unknown"))
        record = msgspec.json.decode(_upgraded(text, version), type=Record)
        ticks = [*(entry.tick for entry in record.inputs), record.ticks]
        if ticks != sorted(ticks):
            raise ValueError(_("its inputs are out of order"))
        if any(entry.seat >= (len(record.seats) or 1) for entry in record.inputs):
            raise ValueError(_("an input comes from a seat that nobody has"))
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        message = _("{file} is not a valid record: {reason}.")
        raise UserError(message.format(file=source, reason=shortened(error, 120))) from None
    return record


def _upgraded(text: str | bytes, version: int) -> str | bytes:
    """Each `if` takes the fields from one format to the next."""
    if version == FORMAT:
        return text
    fields: dict[str, object] = {**msgspec.json.decode(text, type=dict[str, msgspec.Raw])}
    if version < 2:
        fields["chosen_seed"] = False  # format 1 did not tell
    return msgspec.json.encode(fields | {"format": FORMAT})


def write_record(path: Path, record: Record) -> None:
    fields = msgspec.to_builtins(record)
    if not record.seats:  # each input would end with the same 0
        fields["inputs"] = [entry[:-1] for entry in fields["inputs"]]
    try:
        replace_file(path, msgspec.json.encode(fields) + b"\n")
    except OSError as error:
        message = _("{file} cannot be written: {reason}.")
        raise UserError(message.format(file=path, reason=error.strerror)) from None
