"""Who is playing; and renaming or removing a player, with all that is kept of them."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from launcher.contract.errors import UserError, unknown
from launcher.contract.game import Game
from launcher.contract.player import DEFAULT_NAME, Player, clean_name, name_key
from launcher.contract.record import Record
from launcher.contract.translation import _, labelled
from launcher.host.preferences import Section
from launcher.host.setup_names import mentions, rewritten_setup
from launcher.loading.blame import PLUGIN_ERRORS, blame
from launcher.loading.catalog import Catalog
from launcher.loading.watchdog import watchdog
from launcher.rounds.faults import as_json
from launcher.rounds.round import Round
from launcher.storage import folders
from launcher.storage.history.history import History, not_changed
from launcher.storage.history.identities import Identity, NewNames
from launcher.storage.history.renaming import NameChange
from launcher.storage.history.roster import Roster
from launcher.storage.notices import Notices
from launcher.storage.settings import personal_tables


class Players:
    """Another window may rename or remove anyone at any time.

    So whatever keeps a player for a while keeps an Identity, and asks `name_of` for the name.
    """

    def __init__(
        self, roster: Roster, history: History, options: Section, notices: Notices
    ) -> None:
        self._roster, self._history = roster, history
        self._options, self._notices = options, notices
        self.catalog = Catalog()  # the session sets it, each time that plugins are loaded
        self._chosen: Identity | None = None
        self._circle: list[Identity] = []  # those who have handed over to one another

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
        try:
            return self.chosen or clean_name(self._options.values()["player"])
        except UserError as error:
            self._notices.add(labelled(self._options.file.path, error))
            return DEFAULT_NAME

    def names(self) -> list[str]:
        """The stored ones, and the one who is playing."""
        return sorted({self.spelling(self.current), *self._roster.names()}, key=name_key)

    def spelling(self, name: str) -> str:
        """A name as it was first spelt."""
        name = clean_name(name)
        return {name_key(one): one for one in self._roster.names()}.get(name_key(name), name)

    def existing(self, name: str) -> str:
        name = self.spelling(name)
        if not self._exists(name):
            raise unknown(_("There is no player “{name}”."), name, self.names())
        return name

    def choose(self, name: str) -> None:
        """Now and at the next start. Whoever was playing stays in the list."""
        name = self.spelling(name)
        self._roster.add(self.current)
        self._chosen = self.follow(name)
        self._roster.add(name)
        self._options.update({"player": name})

    def next(self) -> str | None:
        """Of those who are taking turns or, until some are, of all."""
        me = self.spelling(self.current)
        circle = [name for name in map(self.name_of, self._circle) if name]
        if me not in circle or len(circle) < 2:
            circle = self.names()
        return circle[(circle.index(me) + 1) % len(circle)] if len(circle) > 1 else None

    def hand_to(self, name: str) -> None:
        before = self.spelling(self.current)
        self.choose(name)
        for player in (before, self.current):
            if player not in map(self.name_of, self._circle):
                self._circle.append(self.follow(player))

    # Following a player through renames

    def follow(self, name: str) -> Identity:
        """Whoever has this name now."""
        identity = self._identify(name)
        self._roster.follow(identity)
        return identity

    def follow_players_of(self, round: Round) -> tuple[Identity, ...]:
        """The round's own player comes first."""
        occupants = round.spec.occupants
        seated = [occupant.name for occupant in occupants if occupant.kind == "player"]
        return tuple(self.follow(name) for name in dict.fromkeys([round.player, *seated]))

    def name_of(self, identity: Identity) -> str | None:
        """Today's name, or None if the player has been removed."""
        return self._roster.name_of(identity)

    def with_todays_setup(self, record: Record, identities: Iterable[Identity]) -> Record:
        """A round in play, whose setup may hold names that have changed since it began."""
        named = [identity for identity in identities if mentions(record.setup, identity.name)]
        names = {identity.name: self.name_of(identity) for identity in named}
        new_names = {old: new for old, new in names.items() if new != old}
        return replace(record, setup=self._rewrite_setup(record, new_names))

    def _identify(self, name: str) -> Identity:
        """The chosen player keeps their token, which may not be stored yet."""
        is_chosen = name_key(self.chosen or "") == name_key(name)
        if self._chosen and is_chosen:
            return replace(self._chosen, name=name)
        return self._roster.identify(name)

    # What is kept of a player

    def count_rounds(self, name: str) -> int:
        return self._history.count_rounds(name)

    @contextmanager
    def in_game(self, game: Game, name: str | None = None) -> Iterator[Player]:
        """A player, by default the current one. Their memory is stored when the block ends."""
        name = self.spelling(self.current if name is None else name)
        memory = self._roster.memory(game.name, name)
        player = Player(name, folders.plugin_files(self.catalog.plugin_of(game).name), memory)
        identity, before = self._identify(name), repr(player.memory)
        try:
            yield player
        finally:
            if repr(player.memory) != before and memory is None:
                message = _("What {game} remembers of {name} could not be read, and is unchanged.")
                self._notices.add(message.format(game=game.name, name=name))
            elif repr(player.memory) != before:
                data = as_json(player.memory, "player.memory", game.finish or game.prepare)
                if todays_name := self.name_of(identity):
                    self._roster.remember(game.name, todays_name, data)

    def rename(self, old: str, new: str) -> str:
        """Gives the new name as it is stored."""
        new = clean_name(new)
        if name_key(new) != name_key(old) and self._exists(new):
            raise UserError(_("There is already a player “{name}”.").format(name=new))
        self._change(self.existing(old), new)
        return new

    def removal_question(self, name: str) -> str:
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
        successor = new or next(iter(self._roster.names()), DEFAULT_NAME)
        if was_chosen:
            self._chosen = self._roster.identify(successor)
        if name_key(" ".join(self._options.values()["player"].split())) == name_key(old):
            self._options.update({"player": successor})
        self._hand_over_settings(old, new)
        for game in self.catalog.games.values():
            if new:
                self._tell(game, game.player_renamed, new, old)
            else:
                self._tell(game, game.player_removed, old)
        self._roster.erase_old_name(change, solo_rounds)  # last, since it may take a while

    def _rewrite_setup(self, record: Record, new_names: NewNames) -> object:
        return rewritten_setup(self.catalog, self._notices, record, new_names)

    def _hand_over_settings(self, old: str, new: str | None) -> None:
        for path in sorted(folders.plugin_settings().glob("*.toml")):
            try:
                personal_tables.hand_over(path, old, new)
            except (UserError, OSError) as error:
                message = _(
                    "{file} may still hold the name, since it cannot be changed ({reason})."
                )
                reason = getattr(error, "strerror", None) or error
                self._notices.add(message.format(file=path, reason=reason))

    def _exists(self, name: str) -> bool:
        return name_key(name) in map(name_key, self.names())

    def _tell(self, game: Game, news: Callable[..., None] | None, name: str, *more: str) -> None:
        """One game's failure does not keep the news from the others."""
        plugin = self.catalog.plugin_of(game)
        try:
            if news:
                with watchdog([plugin]):
                    news(Player(name, folders.plugin_files(plugin.name)), *more)
        except PLUGIN_ERRORS as error:
            self._notices.add(str(blame(error, [plugin])))
