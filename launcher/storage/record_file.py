"""Records as files. One from someone else is only data, and all of it is checked."""

import os
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from launcher.contract.errors import UserError, shortened
from launcher.contract.paths import file_name, looks_like_path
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


def without_paths(record: Record) -> Record:
    """A path may hold the user's name, and a replay reads no file: its last part is enough."""
    home = os.path.join(os.path.expanduser("~"), "")
    paths: set[str] = set()

    def cut(value: Any, is_setting: bool) -> Any:
        if isinstance(value, dict):
            return {cut(key, False): cut(item, is_setting) for key, item in value.items()}
        if isinstance(value, list):
            return [cut(item, is_setting) for item in value]
        if not isinstance(value, str):
            return value
        # A setup is full of a game's own texts, which may well look like paths.
        if is_setting and looks_like_path(value):
            paths.add(value)
        is_in_home = len(home) > 1 and value.startswith(home)
        return file_name(value) if value in paths or is_in_home else value

    game, *extensions = [
        replace(part, settings=cut(part.settings, True))
        for part in (record.game, *record.extensions)
    ]
    return replace(record, game=game, extensions=extensions, setup=cut(record.setup, False))


def write_record(path: Path, record: Record) -> None:
    try:
        replace_file(path, msgspec.json.encode(without_paths(record)) + b"\n")
    except OSError as error:
        message = _("{file} cannot be written: {reason}.")
        raise UserError(message.format(file=path, reason=error.strerror)) from None
