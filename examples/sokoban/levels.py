"""The list of levels: four rooms of ours, then those in the files that players have added."""

from pathlib import Path

from launcher import Level, Player, UserError, keep_file, printable, read_text

from .notation import Room, read_rooms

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
    for file in sorted(player.folder.glob("[!.]*.[tT][xX][tT]")):
        found += levels_in(file)
    return found


def rooms_in(file: Path) -> list[Room]:
    return read_rooms(read_text(file, LARGEST_FILE), printable(file.name))


def levels_in(file: Path) -> list[Level]:
    """Make a level of each room in a player's file, or one that says why it cannot be read."""
    stem = printable(file.stem)
    try:
        rooms = rooms_in(file)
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
    return level_name(keep_file(player.folder, name, data, rooms_in), 1)
