"""Score tables, and which one a round belongs in. The database calls them `boards`."""

import json
from sqlite3 import Connection
from typing import Any

import msgspec
from msgspec import Struct

from launcher.contract.model import Ranking
from launcher.contract.record import Rules

# The database keeps a TableKey as two JSON objects, `rules` and `variant`. In them, these fields
# stand beside the extensions and the settings, under names that no extension can have.
NAMES_IN_RULES = {
    "mode": "--mode",
    "fixed_digest": "--fixed",
    "level": "--level",
    "content_digest": "--content",
    "seed": "--seed",
    "setup_digest": "--setup",
    "challenge_digest": "--challenge",
    "is_match": "--seats",
}
NAMES_IN_VARIANT = {
    "mode": "--mode",
    "level_title": "--level",
    "seed": "--seed",
    "challenge_title": "--challenge",
    "is_match": "--seats",
}


class TableKey(Struct, frozen=True, kw_only=True):
    """The identity of a score table: the rules that its rounds are played under.

    `table_key`, in host/table_keys.py, gives the key of a spec. None stands for "has none".
    """

    extensions: dict[str, Any] = {}  # the version of each one's rules, by its name
    settings: dict[str, Any] = {}  # those that split scores, by keys such as "catch.speed"
    mode: str | None = None  # also None for a mode that changes nothing
    fixed_digest: str | None = None  # of the settings that the mode and the level fix
    level: str | None = None
    content_digest: str | None = None  # of the level
    seed: int | None = None  # only if the player has chosen it
    setup_digest: str | None = None  # of what that seed has given
    challenge_digest: str | None = None
    is_match: bool = False  # matches have no rank, so their tables are never listed

    # How the table is shown
    changes: dict[str, Any] = {}  # the extensions and settings that are not the standard game's
    level_title: str | None = None
    challenge_title: str | None = None

    # Known from a spec, and not stored
    defaults: dict[str, Any] = {}  # of `settings`
    before: dict[str, Any] = {}  # of the later `settings`, the values that give the earlier rules
    unread_files: tuple[str, ...] = ()  # the settings whose file `prepare` has not read yet

    def fits(self, stored: "TableKey") -> bool:
        """Whether a round that has this key belongs in a stored table.

        The key of a spec that is not prepared yet may fit several: it knows a file by its name
        alone, and has no `fixed_digest`.
        """
        return (
            self.is_same_kind_of_round(stored)
            and self.fixed_digest in (None, stored.fixed_digest)
            and self._has_the_rules_of(stored)
        )

    def is_same_kind_of_round(self, other: "TableKey") -> bool:
        """Whether two keys differ at most by their extensions and settings."""
        return self._kind_of_round() == other._kind_of_round()

    def _kind_of_round(self) -> tuple[object, ...]:
        level, seed = (self.level, self.content_digest), (self.seed, self.setup_digest)
        return self.mode, level, seed, self.challenge_digest, self.is_match

    def _has_the_rules_of(self, stored: "TableKey") -> bool:
        """Compare the extensions and settings.

        One that is newer than a table had its value of `before`, or else its default.
        """
        ours = self.extensions | self.settings
        theirs = self.defaults | self.before | stored.extensions | stored.settings
        for name in self.unread_files:
            ours[name], theirs[name] = self.changes[name], stored.changes.get(name)
        has_all_their_changes = stored.changes.keys() <= ours.keys()
        return has_all_their_changes and all(
            name in theirs and theirs[name] == value for name, value in ours.items()
        )

    # As it is stored

    def stored_rules(self) -> dict[str, Any]:
        """Give all that tells this table from the others, as one JSON object."""
        return self.extensions | self.settings | self._fields_named(NAMES_IN_RULES)

    def stored_variant(self) -> dict[str, Any]:
        """Give what is shown of this table, as one JSON object. `scores --json` prints it too."""
        shown = self.changes | self._fields_named(NAMES_IN_VARIANT)
        return dict(sorted(shown.items()))

    def _fields_named(self, stored_names: dict[str, str]) -> dict[str, Any]:
        return {
            stored_name: value
            for field, stored_name in stored_names.items()
            if (value := getattr(self, field)) is not None and value is not False
        }

    @classmethod
    def from_stored(cls, rules_json: str, variant_json: str) -> "TableKey":
        """Read the two columns. Raises ValueError if one is garbled."""
        rules = msgspec.json.decode(rules_json, type=dict[str, Any])
        variant = msgspec.json.decode(variant_json, type=dict[str, Any])
        fields = {}
        for values, stored_names in [(variant, NAMES_IN_VARIANT), (rules, NAMES_IN_RULES)]:
            for field, stored_name in stored_names.items():
                if stored_name in values:
                    fields[field] = values.pop(stored_name)
        return cls(
            extensions={name: version for name, version in rules.items() if "." not in name},
            settings={name: value for name, value in rules.items() if "." in name},
            changes=variant,
            **fields,
        )


class ScoreTable(Struct, frozen=True, array_like=True):
    """The rounds of one game that were played under the same rules. It is a row of `boards`."""

    id: int
    game: str
    version: int
    title: str
    variant_json: str  # read this and `rules_json` through `key`
    unit: str
    lowest_wins: bool
    rules_json: str

    def __post_init__(self) -> None:
        """Refuse a garbled row as soon as it is read."""
        TableKey.from_stored(self.rules_json, self.variant_json)

    @classmethod
    def of(cls, game: Rules, ranking: Ranking, key: TableKey) -> "ScoreTable":
        """Make a table that is not stored, and so has the id 0."""
        return cls(
            id=0,
            game=game.name,
            version=game.version,
            title=ranking.table,
            variant_json=_as_json(key.stored_variant()),
            unit=ranking.unit,
            lowest_wins=ranking.lowest_wins,
            rules_json=_as_json(key.stored_rules()),
        )

    @property
    def key(self) -> TableKey:
        return TableKey.from_stored(self.rules_json, self.variant_json)

    def ranks_by(self, ranking: Ranking) -> bool:
        own = self.title, self.unit, self.lowest_wins
        return own == (ranking.table, ranking.unit, ranking.lowest_wins)

    def format(self, score: int) -> str:
        return Ranking(unit=self.unit).format(score)


def find_or_add_table(link: Connection, game: Rules, ranking: Ranking, key: TableKey) -> int:
    """Give the id of the table for these rules. It is added if there is none."""
    rows = link.execute(
        """SELECT * FROM boards WHERE (game, version, title, unit, lowest_wins) = (?, ?, ?, ?, ?)
        ORDER BY id""",
        (game.name, game.version, ranking.table, ranking.unit, ranking.lowest_wins),
    )
    for row in rows.fetchall():
        try:
            table = ScoreTable(*row)
        except (ValueError, TypeError):  # it is garbled, which is told when the tables are listed
            continue
        if key.fits(table.key):
            with_newer_settings = _as_json(key.stored_rules() | table.key.stored_rules())
            if with_newer_settings != table.rules_json:
                query = "UPDATE boards SET rules = ? WHERE id = ?"
                link.execute(query, (with_newer_settings, table.id))
            return table.id
    _id, *values = msgspec.structs.astuple(ScoreTable.of(game, ranking, key))
    cursor = link.execute("INSERT INTO boards VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", values)
    return int(cursor.lastrowid or 0)


def move_table(link: Connection, table: ScoreTable, key: TableKey) -> None:
    """Move a table's rounds to the table of this key, and give that one the key's titles."""
    game = Rules(table.game, table.version, {})
    ranking = Ranking(table=table.title, unit=table.unit, lowest_wins=table.lowest_wins)
    target = find_or_add_table(link, game, ranking, key)
    variant_json = _as_json(key.stored_variant())
    link.execute("UPDATE boards SET variant = ? WHERE id = ?", (variant_json, target))
    link.execute("UPDATE rounds SET board = ? WHERE board = ?", (target, table.id))


def _as_json(values: dict[str, Any]) -> str:
    return json.dumps(values, sort_keys=True)
