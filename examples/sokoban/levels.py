"""The list of levels: four rooms of ours, then those in the files that players have added."""

import re
from pathlib import Path

from launcher import Level, Player, UserError, _, decode, printable, read_text

from .notation import read_rooms

LARGEST_FILE = 512 * 1024
ROOMS = {  # a level's setup is its rows from the top, with / between them
    "First push": "#######/#     #/#@ $ .#/#     #/#######",
    "Round the corner": "#######/#.   ##/# #$  #/#   $ #/#. # @#/#######",
    "Three in a row": "########/#   #  #/# $  $ #/## #$  #/# ...@ #/#      #/########",
    "The long hall": "##############/#   ###   #  #/#@$     $   .#/#   ### #   .#/##############",
}


def levels(player: Player) -> list[Level]:
    found = []
    for number, (title, room) in enumerate(ROOMS.items(), 1):
        found.append(Level(f"room{number}", title, setup=room))
    for file in sorted(player.folder.glob("[!.]*.txt")):
        found += levels_in(file)
    return found


def levels_in(file: Path) -> list[Level]:
    """Make a level of each room in a player's file, or one that says why it cannot be read."""
    stem = printable(file.stem)
    try:
        rooms = read_rooms(read_text(file, LARGEST_FILE), printable(file.name))
    except UserError as error:
        return [Level(level_name(file, 1), stem, problem=str(error), file=file)]
    found = []
    for number, room in enumerate(rooms, 1):
        title = room.title
        if not title or title.isdigit():  # a number alone would not tell two collections apart
            title = f"{stem} {title or number}" if len(rooms) > 1 else stem
        setup = "/".join(room.rows)
        found.append(
            Level(level_name(file, number), title, setup=setup, always_open=True, file=file)
        )
    return found


def level_name(file: Path, number: int) -> str:
    return f"{printable(file.stem)}-{number}"


def add_level(player: Player, name: str, data: bytes) -> str:
    """Keep a file if all its rooms can be played, and name the first. It replaces no other."""
    if len(data) > LARGEST_FILE:
        message = _("{file} is too large: the limit is {size} KB.")
        raise UserError(message.format(file=printable(name), size=LARGEST_FILE // 1024))
    read_rooms(re.sub(r"\r\n?", "\n", decode(data).text), printable(name))
    stem = re.sub(r"[^\w -]", "", Path(name).stem)[:40].strip() or "rooms"
    file, copies = player.folder / f"{stem}.txt", 1
    try:
        while file.exists() and file.read_bytes() != data:
            copies += 1
            file = player.folder / f"{stem} ({copies}).txt"
        file.write_bytes(data)
    except OSError as error:
        message = _("{file} cannot be kept: {reason}.")
        raise UserError(message.format(file=printable(name), reason=error.strerror)) from None
    return level_name(file, 1)
