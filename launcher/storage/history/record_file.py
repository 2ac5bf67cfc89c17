"""Records and challenges as files. One from someone else is only data, and all of it is checked."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from launcher.contract.encoding import decode
from launcher.contract.errors import UserError, shortened
from launcher.contract.record import FORMAT, Challenge, Record
from launcher.contract.translation import _
from launcher.storage.text import MB, read_bytes, read_text

LIMIT = 16 * MB
MOST_TICKS = 5_000_000
DEEPEST = 200  # lists within lists. Python gives up at 1,000 calls, and a copy makes two for each.


class Header(msgspec.Struct):
    """What is read first of a file. A record has a result, and a challenge has none."""

    format: int
    result: object = msgspec.UNSET


def read_record(path: Path) -> Record:
    record = decode_record(read_text(path, LIMIT), str(path))
    if record.ticks > MOST_TICKS:
        message = _("{file} is too long: the limit is {count} ticks.")
        raise UserError(message.format(file=path, count=MOST_TICKS))
    return record


def decode_record(text: str | bytes, source: str) -> Record:
    """Read and check a record of any format so far. `source` names it in messages."""
    try:
        _check_format(text, source)
        record = msgspec.json.decode(text, type=Record)
        _check_depth(record, *record.seat_settings)
        ticks = [*(entry.tick for entry in record.inputs), record.ticks]
        if ticks != sorted(ticks):
            raise ValueError(_("its inputs are out of order"))
        seat_count = len(record.occupants)
        if any(entry.seat >= seat_count for entry in record.inputs):
            raise ValueError(_("an input comes from a seat that nobody has"))
        if any(winner >= seat_count for winner in record.result.winners):
            raise ValueError(_("a winner has a seat that nobody has"))
        if len(record.seat_settings) not in (0, seat_count):
            raise ValueError(_("it must have settings for each seat, or for none"))
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        message = _("{file} is not a valid record: {reason}.")
        raise UserError(message.format(file=source, reason=_reason(error, text))) from None
    return replace(record, format=FORMAT)  # each field that an older format lacks has a default


def read_challenge(path: Path) -> Challenge:
    text = read_text(path, LIMIT)
    try:
        _check_format(text, str(path))
        if msgspec.json.decode(text, type=Header).result is not msgspec.UNSET:
            raise UserError(
                _("{file} is a round that was played, not a challenge.").format(file=path)
            )
        challenge = msgspec.json.decode(text, type=Challenge)
        _check_depth(challenge)
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        message = _("{file} is not a valid challenge: {reason}.")
        raise UserError(message.format(file=path, reason=_reason(error, text))) from None
    return challenge


def kind_of(path: Path) -> Literal["record", "challenge", ""]:
    """Tell what a file is meant to be, whatever its name and even if it is damaged."""
    text = decode(read_bytes(path, LIMIT)).text
    if not (text.lstrip().startswith("{") and '"format"' in text):
        return ""
    with suppress(msgspec.DecodeError, RecursionError):  # reading it as a challenge says why
        if msgspec.json.decode(text, type=Header).result is not msgspec.UNSET:
            return "record"
    return "challenge"


def is_meant_as_json(path: Path) -> bool:
    """Tell by its name or its start whether a file is to be read as a challenge or a record."""
    return path.suffix.lower() == ".json" or (path.is_file() and bool(kind_of(path)))


def _check_format(text: str | bytes, source: str) -> None:
    version = msgspec.json.decode(text, type=Header).format
    if version > FORMAT:
        raise UserError(_("{file} comes from a newer version of Borne.").format(file=source))
    if version < 1:
        raise ValueError(_("its format is unknown"))


def _check_depth(start: Record | Challenge, *more: object) -> None:
    """Raise RecursionError if the setup, a setting or one of `more` is nested too deeply."""
    settings = [rules.settings for rules in [start.game, *start.extensions]]
    containers: list[Any] = [[start.setup, *settings, *more]]
    for _level in range(DEEPEST + 1):
        containers = [inner for outer in containers for inner in _containers_in(outer)]
    if containers:
        raise RecursionError


def _containers_in(container: dict[str, Any] | list[Any]) -> list[Any]:
    items = container.values() if isinstance(container, dict) else container
    return [item for item in items if isinstance(item, dict | list)]


def _reason(error: Exception, text: str | bytes) -> str:
    """Say what is wrong in a file. Where msgspec names a byte, name the line, as editors do."""
    if isinstance(error, RecursionError):
        return _("its lists and objects are over {count} deep").format(count=DEEPEST)
    data = text.encode() if isinstance(text, str) else text
    if not data.lstrip().startswith(b"{"):
        return _("it is another kind of file") if data.strip() else _("it is empty")

    def line(byte: re.Match[str]) -> str:
        number = data.count(b"\n", 0, int(byte[1])) + 1
        return "(" + _("line {number}").format(number=number) + ")"

    return shortened(re.sub(r"\(byte (\d+)\)$", line, str(error)), 120)
