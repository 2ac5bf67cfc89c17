"""The levels that players bring to a mode: adding, replacing, renaming and deleting them."""

import hashlib
import re
from pathlib import Path

from launcher.contract.errors import UserError
from launcher.contract.files import not_written, write_file
from launcher.contract.mode import Level
from launcher.contract.player import Player
from launcher.contract.settings import fields_of
from launcher.contract.translation import _
from launcher.host.progress import Progress
from launcher.host.session import Session
from launcher.loading.guard import PluginFailed, guard
from launcher.loading.modes import levels_of
from launcher.storage.text import read_bytes, read_text

# A player's memory of this "game" holds the digests of the files that commands have copied.
COPIES = "--copies"


class Draft:
    """A file, and the level that its mode makes of it. It is not among the player's levels."""

    def __init__(self, name: str, data: bytes, level: Level, scratch: Player) -> None:
        self.name, self.data, self.level = name, data, level
        self._scratch = scratch  # its temporary folder holds the level's file, and goes with it


class OwnLevels:
    """A player's own levels in one mode.

    Each method raises UserError if the file is no level, or cannot be written.
    """

    def __init__(self, session: Session, progress: Progress) -> None:
        self._session, self._progress = session, progress
        self._in_play: list[Draft] = []  # kept here, so that their files are not deleted

    def draft(self, name: str, data: bytes) -> Draft:
        """Read a file's content as a level, and keep nothing."""
        scratch = Player(self._progress.player().name)
        return Draft(name, data, self._give_to_mode(scratch, name, data), scratch)

    def namesake(self, draft: Draft) -> Level | None:
        """Find the level whose file has the draft's name, whatever its case and its ending."""
        if draft.level.file is None:
            return None
        stem = draft.level.file.stem.casefold()
        for level in self._progress.levels:
            if level.file and level.file.stem.casefold() == stem:
                return level
        return None

    def twin(self, draft: Draft) -> Level | None:
        """Give the draft's namesake, if the two files hold the same."""
        level = self.namesake(draft)
        return level if level and read_bytes(_file_of(level)) == draft.data else None

    def add(self, draft: Draft) -> Level:
        """Keep the draft beside the other levels."""
        self._progress.refresh()
        if draft.level in self._progress.levels:  # its mode keeps levels outside a player's folder
            return draft.level
        level = self._give_to_mode(self._progress.player(), draft.name, draft.data)
        self._progress.refresh()
        return level

    def replace(self, level: Level, draft: Draft) -> Level:
        """Put the draft in a level's place, under the level's name."""
        ending = _file_of(draft.level).suffix
        return self._store(level, draft, _file_of(level).with_suffix(ending))

    def text_of(self, level: Level) -> str:
        if (text := _text_in(_file_of(level))) is None:
            raise UserError(
                _("This file is not a text. Edit it in its own program, and drop it here again.")
            )
        return text

    def edit(self, level: Level, text: str) -> Level:
        """Give a level a new text, if its mode can read that."""
        file = _file_of(level)
        return self._store(level, self.draft(file.name, text.encode()), file)

    def rename(self, level: Level, title: str) -> Level:
        """Rename a level's file. If a line `title: …` in it gives its title, change that too."""
        file = _file_of(level)
        data = read_bytes(file)
        title_line = re.compile(rf"^\s*title\s*:\s*{re.escape(level.title)}.*", re.I | re.M)
        if (text := _text_in(file)) and title_line.search(text):
            data = title_line.sub(lambda _line: f"title: {title}", text, count=1).encode()
        draft = self.draft(file_name_for(title, file.suffix), data)
        if self.namesake(draft) not in (None, level):
            raise UserError(_("There is already a level “{name}”.").format(name=title))
        return self._store(level, draft, file.with_name(_file_of(draft.level).name))

    def delete(self, level: Level) -> None:
        """Delete a level's file. Its scores stay."""
        self._move(_file_of(level), None)
        self._progress.refresh()

    def from_command_line(self, file: str) -> Level:
        """Give the level that a file, named in a command, holds now.

        It is added to the player's levels, or takes the place of the copy that an earlier command
        made. Any other level of that name is left as it is.
        """
        draft = self.draft(Path(file).name, read_bytes(file))
        if twin := self.twin(draft):
            return twin
        roster, player = self._session.roster, self._progress.player().name
        copies = roster.memory(COPIES, player) or {}
        namesake = self.namesake(draft)
        if namesake is None:
            level = self.add(draft)
        elif copies.get(self._key_of(namesake)) == _digest(read_bytes(_file_of(namesake))):
            level = self.replace(namesake, draft)
        else:
            message = _("{file} is used, but not kept: you have another level “{name}”.")
            self._session.notices.add(message.format(file=file, name=namesake.title))
            self._in_play.append(draft)
            return draft.level
        roster.remember(COPIES, player, {self._key_of(level): _digest(draft.data)})
        return level

    def _key_of(self, level: Level) -> str:
        return f"{self._progress.game.name} {level.name}"

    def _give_to_mode(self, player: Player, name: str, data: bytes) -> Level:
        """Have the mode's `add_level` keep a file for this player."""
        mode, plugin = self._progress.mode, self._progress.plugin
        if mode is None or mode.add_level is None:
            raise UserError(_("This game takes no file."))
        try:
            with guard([plugin], blame_all=True):
                added = str(mode.add_level(player, name, data))
                levels = {level.name: level for level in levels_of(mode, player)}
        except PluginFailed as error:
            message = error.original if error.is_refusal else error.failure
            raise UserError(str(message)) from None
        if added not in levels:
            raise UserError(_("There is no level “{name}”.").format(name=added))
        return levels[added]

    def _store(self, level: Level, draft: Draft, file: Path) -> Level:
        """Write the draft over a level's file, then give that file its new name."""
        old_file = _file_of(level)
        write_file(old_file, read_bytes(_file_of(draft.level)))
        if file.name != old_file.name:
            self._move(old_file, file)
        self._progress.refresh()
        return next((new for new in self._progress.levels if new.file == file), level)

    def _move(self, file: Path, target: Path | None) -> None:
        """Rename a file or, with no target, delete it. A setting that names it follows."""
        try:
            if target:
                file.rename(target)
            else:
                file.unlink(missing_ok=True)
        except OSError as error:
            raise not_written(file, error) from None
        game = self._progress.game
        section = self._session.preferences.section(game)
        for name, field in fields_of(game.settings).items():
            if field.reads and section.values()[name] == str(file):
                section.update({name: str(target) if target else field.default})


def file_name_for(title: str, suffix: str = ".txt") -> str:
    """Make the file name that `add_level` gets, from a title that the player has typed."""
    return re.sub(r"[/\\]", "-", title) + suffix


def _file_of(level: Level) -> Path:
    assert level.file is not None
    return level.file


def _text_in(file: Path) -> str | None:
    """Give a file's text, or None if it holds something else, such as a workbook."""
    try:
        return read_text(file)
    except UserError:
        read_bytes(file)  # if it cannot be read at all, this says why
        return None


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
