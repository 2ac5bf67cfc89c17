"""Takes over what an earlier edition of the page has stored under another name."""

import shutil
from pathlib import Path

from msgspec.structs import replace

from launcher.contract.errors import UserError
from launcher.contract.record import Challenge, Record
from launcher.host.challenges import without_personal
from launcher.host.session import Session
from launcher.host.table_keys import table_key
from launcher.loading.catalog import Catalog
from launcher.loading.resolve import Profile, resolve
from launcher.storage import folders
from launcher.storage.history.database import Database
from launcher.storage.history.history import History
from launcher.storage.history.roster import Roster
from launcher.storage.history.score_tables import ScoreTable, TableKey
from launcher.storage.history.transfer import (
    Inventory,
    apply_changes,
    changes_since,
    take_inventory,
)
from launcher.web.edition import Edition, mark_file


def take_over(session: Session, edition: Edition, earlier_home: Path) -> None:
    """Add an earlier edition's rounds and players to ours, and copy its files that we lack.

    Nothing is taken if it has rounds, and none is of this page's games or challenge.
    Even then, a player who has been removed there is removed here.
    """
    home = folders.data().parent
    earlier = Database(earlier_home / folders.database().relative_to(home), session.notices)
    if folders.database().exists():
        _repeat_removals(session, earlier)
    if _tables_in(earlier) and not _own_tables(session.catalog, edition, earlier):
        return
    if folders.database().exists():
        _add_rounds(session.database, earlier)
    mark_file().unlink(missing_ok=True)  # theirs takes its place, as it goes with their settings
    for file in earlier_home.rglob("*"):
        ours = home / file.relative_to(earlier_home)
        if file.is_file() and not ours.exists():
            ours.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, ours)
    # Release 2.0 gave players no token, and a later edition will need one to tell of a removal.
    for name in session.roster.names():
        session.roster.follow(session.roster.identify(name))
    if edition.challenge:
        for table in _own_tables(session.catalog, edition, session.database):
            session.history.move_table(table, _key_of(session.catalog, edition.challenge))


def _repeat_removals(session: Session, earlier: Database) -> None:
    """Remove the players whom the earlier edition has removed. It may have copied them from us."""
    for identity in Roster(earlier).removed():
        if name := session.roster.name_of(identity):
            session.players.remove(name)
        session.roster.follow(identity)  # if we never knew them, the next edition may


def _tables_in(database: Database) -> dict[int, ScoreTable]:
    """Give each score table that has a round, finished or not, by its first round's number."""
    history = History(database)
    rounds = database.read(tuple[int], "SELECT min(id) FROM rounds GROUP BY board")
    return {number: table for (number,) in rounds if (table := history.table_of(number))}


def _own_tables(catalog: Catalog, edition: Edition, database: Database) -> list[ScoreTable]:
    """List the score tables that belong to this page's games, or to its challenge."""
    tables, history = _tables_in(database), History(database)
    if edition.challenge is None:
        return [table for table in tables.values() if table.game in edition.games]
    return [
        table
        for number, table in tables.items()
        if _is_an_attempt(catalog, history.record(number), edition.challenge)
    ]


def _is_an_attempt(catalog: Catalog, record: Record, challenge: Challenge) -> bool:
    """Whether it is a round of the challenge, which in 2.0 may have held its maker's best times."""
    try:
        played = without_personal(Challenge.of(record, challenge.title), catalog)
    except UserError:  # its game is not in this page
        return False
    return _key_of(catalog, played) == _key_of(catalog, challenge)


def _key_of(catalog: Catalog, challenge: Challenge) -> TableKey:
    return table_key(resolve(challenge, Profile(catalog)))


def _add_rounds(ours: Database, earlier: Database) -> None:
    """Add the earlier rounds and players. What a game already remembers of a player here stays."""
    known = {(memory.game, memory.player) for memory in take_inventory(ours).memories}
    theirs = changes_since(earlier, Inventory())
    memories = [memory for memory in theirs.memories if (memory.game, memory.player) not in known]
    apply_changes(ours, replace(theirs, memories=memories))
