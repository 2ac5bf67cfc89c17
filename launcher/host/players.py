"""Who is playing; and renaming or removing a player, with all that is kept of them."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from copy import deepcopy

from msgspec.structs import replace

from launcher.contract.errors import UserError, unknown_name
from launcher.contract.game import Game
from launcher.contract.player import DEFAULT_NAME, Player, clean_name, name_key
from launcher.contract.record import Record
from launcher.contract.translation import _, labelled
from launcher.host.preferences import Section
from launcher.host.round_memory import RoundMemory, unreadable_memory
from launcher.host.setup_names import mentions, rewritten_setup
from launcher.loading.catalog import Catalog
from launcher.loading.guard import PluginFailed, guard
from launcher.rounds.plugin_calls import checked_memory
from launcher.rounds.round import Round
from launcher.storage import folders
from launcher.storage.history.database import reason_for
from launcher.storage.history.history import History, not_changed
from launcher.storage.history.identities import Identity, NewNames
from launcher.storage.history.renaming import NameChange
from launcher.storage.history.roster import MemoryChange, Roster
from launcher.storage.notices import Notices
from launcher.storage.settings import personal_tables


class Players:
    """The players of this machine, and the one who is playing in this window.

    Another window may rename or remove anyone at any time. So whatever keeps a player for a while
    keeps an Identity, and asks `name_of` for the name.
    """

    def __init__(
        self,
        roster: Roster,
        history: History,
        options: Section,
        notices: Notices,
        get_catalog: Callable[[], Catalog],
    ) -> None:
        self._roster, self._history = roster, history
        self._options, self._notices, self._get_catalog = options, notices, get_catalog
        self._chosen: Identity | None = None
        self._turn_takers: list[Identity] = []  # those who have handed over to one another

    @property
    def catalog(self) -> Catalog:
        """The present catalog. It is asked for each time, since plugins may be loaded again."""
        return self._get_catalog()

    # Who is playing

    @property
    def chosen(self) -> str | None:
        """The player who was chosen by --player, or in the menu, under their name of today."""
        if self._chosen is None:
            return None
        name = self.name_of(self._chosen)
        if name is None:
            self._notices.add(_("The player who was playing here has been removed."))
        self._chosen = replace(self._chosen, name=name) if name else None
        return name

    @chosen.setter
    def chosen(self, name: str | None) -> None:
        self._chosen = self._identify(name) if name else None

    @property
    def current(self) -> str:
        """The name of whoever is playing: the chosen player, or else that of the settings."""
        try:
            return self.chosen or clean_name(self._options.values()["player"])
        except UserError as error:
            self._notices.add(labelled(self._options.file.path, error))
            return DEFAULT_NAME

    def names(self) -> list[str]:
        """List the stored players, and the one who is playing."""
        return sorted({self.spelling(self.current), *self._roster.names()}, key=name_key)

    def spelling(self, name: str) -> str:
        """Give a name as it was first spelt, such as "Zoé" for "ZOÉ"."""
        name = clean_name(name)
        spellings = {name_key(stored): stored for stored in self._roster.names()}
        return spellings.get(name_key(name), name)

    def existing(self, name: str) -> str:
        """Give the spelling of a name. Raises UserError if no player has it."""
        name = self.spelling(name)
        if not self._exists(name):
            raise unknown_name(_("There is no player “{name}”."), name, self.names())
        return name

    def choose(self, name: str) -> None:
        """Make this the player, now and at the next start. The last one stays in the list."""
        name = self.spelling(name)
        self._roster.add(self.current)
        self._chosen = self.follow(name)
        self._roster.add(name)
        self._options.update({"player": name})

    def next(self) -> str | None:
        """Give the next player among those who take turns or, until some do, among all."""
        current = self.spelling(self.current)
        names = [name for name in map(self.name_of, self._turn_takers) if name]
        if current not in names or len(names) < 2:
            names = self.names()
        if len(names) < 2:
            return None
        return names[(names.index(current) + 1) % len(names)]

    def hand_to(self, name: str) -> None:
        """Choose this player. They and the last one take turns from now on."""
        before = self.spelling(self.current)
        self.choose(name)
        for player in (before, self.current):
            if player not in map(self.name_of, self._turn_takers):
                self._turn_takers.append(self.follow(player))

    # Following a player through renames

    def follow(self, name: str) -> Identity:
        """Give the identity of whoever has this name now. It stays theirs after a rename."""
        identity = self._identify(name)
        self._roster.follow(identity)
        return identity

    def follow_players_of(self, round: Round) -> tuple[Identity, ...]:
        """Give the identities of a round's players. The round's own player comes first."""
        occupants = round.spec.occupants
        seated = [occupant.name for occupant in occupants if occupant.kind == "player"]
        return tuple(self.follow(name) for name in dict.fromkeys([round.player, *seated]))

    def name_of(self, identity: Identity) -> str | None:
        """Give a player's present name, or None if the player has been removed."""
        return self._roster.name_of(identity)

    def with_todays_setup(self, record: Record, identities: Iterable[Identity]) -> Record:
        """Give the record of a round in play, with its players' present names in its setup."""
        named = [identity for identity in identities if mentions(record.setup, identity.name)]
        names = {identity.name: self.name_of(identity) for identity in named}
        new_names = {old: new for old, new in names.items() if new != old}
        return replace(record, setup=self._rewrite_setup(record, new_names))

    def _identify(self, name: str) -> Identity:
        """Give a name's identity. The chosen player keeps theirs, which may not be stored yet."""
        is_chosen = name_key(self.chosen or "") == name_key(name)
        if self._chosen and is_chosen:
            return replace(self._chosen, name=name)
        return self._roster.identify(name)

    # What is kept of a player

    def count_rounds(self, name: str) -> int:
        return self._history.count_rounds(name)

    @contextmanager
    def in_game(self, game: Game, name: str | None = None) -> Iterator[Player]:
        """Give a player, by default the current one. Their memory is stored after the block."""
        name = self.spelling(self.current if name is None else name)
        memory = self._roster.memory(game.name, name)
        plugin = self.catalog.plugin_of(game)
        player = Player(name, folders.plugin_files(plugin.name), memory)
        identity, before = self._identify(name), deepcopy(player.memory)
        try:
            yield player
        finally:
            has_changed = repr(player.memory) != repr(before)
            if has_changed and memory is None:
                self._notices.add(unreadable_memory(game.name, name))
            elif has_changed:
                after = checked_memory(player, game.finish or game.prepare)
                self._roster.change_memory(MemoryChange.between(game.name, identity, before, after))
                self._roster.flush()

    def round_memory(self, round: Round, owner: Identity | None) -> RoundMemory:
        """Give what calls a round's `remember` for this player, or else for a temporary one."""
        return RoundMemory(round, owner, self._roster, self.catalog, self._notices)

    def rename(self, old: str, new: str) -> str:
        """Rename a player, and give the new name as it is stored."""
        new = clean_name(new)
        if name_key(new) != name_key(old) and self._exists(new):
            raise UserError(_("There is already a player “{name}”.").format(name=new))
        self._change(self.existing(old), new)
        return new

    def removal_question(self, name: str) -> str:
        """Word the question to ask before a player is removed: what goes, and what stays."""
        own = self._history.count_own_rounds(name)
        question = _("Remove {name}, with their scores and saved rounds ({count} in all)?")
        question = question.format(name=name, count=own)
        if shared := self.count_rounds(name) - own:
            kept = _("Their matches with other players ({count}) are kept, with a guest instead.")
            return f"{question} {kept.format(count=shared)}"
        return question

    def remove(self, name: str) -> None:
        self._change(self.existing(name), None)

    def _change(self, old: str, new: str | None) -> None:
        """Rename a player or, if `new` is None, remove them."""
        change = NameChange(old, new, self._rewrite_setup)
        was_chosen = name_key(self.chosen or "") == name_key(old)
        solo_rounds = self._roster.solo_rounds(old)
        if self._history.flush() or not self._roster.change(change):
            raise not_changed()
        remaining = self._roster.names()
        successor = new or (remaining[0] if remaining else DEFAULT_NAME)
        if was_chosen:
            self._chosen = self._roster.identify(successor)
        player_at_start = " ".join(self._options.values()["player"].split())
        if name_key(player_at_start) == name_key(old):
            self._options.update({"player": successor})
        self._hand_over_settings(old, new)
        self._tell_games(old, new)
        self._roster.erase_old_name(change, solo_rounds)  # last, since it may take a while

    def _rewrite_setup(self, record: Record, new_names: NewNames) -> object:
        return rewritten_setup(self.catalog, self._notices, record, new_names)

    def _hand_over_settings(self, old: str, new: str | None) -> None:
        """Rename or delete a player's own tables in each plugin's settings file."""
        for path in sorted(folders.plugin_settings().glob("*.toml")):
            try:
                personal_tables.hand_over(path, old, new)
            except (UserError, OSError) as error:
                self._notices.name_left(path, reason_for(error))

    def _exists(self, name: str) -> bool:
        return name_key(name) in map(name_key, self.names())

    def _tell_games(self, old: str, new: str | None) -> None:
        """Call each game's `player_renamed` or `player_removed`, even if another's has failed."""
        for game in self.catalog.games.values():
            plugin = self.catalog.plugin_of(game)
            try:
                with guard([plugin], blame_all=True):
                    if new and game.player_renamed:
                        game.player_renamed(Player(new, folders.plugin_files(plugin.name)), old)
                    elif not new and game.player_removed:
                        game.player_removed(Player(old, folders.plugin_files(plugin.name)))
            except PluginFailed as error:
                self._notices.add(str(error.failure))
