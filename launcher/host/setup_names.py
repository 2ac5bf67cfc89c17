"""Changes the players' names that a game's `prepare` has put in a round's setup."""

import re
from collections.abc import Callable
from functools import partial

import msgspec
from msgspec.structs import replace

from launcher.contract.player import Player
from launcher.contract.record import Record
from launcher.contract.translation import _
from launcher.loading.catalog import Catalog
from launcher.loading.guard import PluginFailed, guard
from launcher.loading.resolve import Profile, playback_of, resolve
from launcher.rounds.plugin_calls import prepare
from launcher.rounds.spec import NOT_PREPARED
from launcher.storage.history.identities import NewNames, renamed_record
from launcher.storage.notices import Notices

TRIAL_NAME = "Xq7trial"  # no game has this word of its own


def rewritten_setup(
    catalog: Catalog, notices: Notices, record: Record, new_names: NewNames
) -> object:
    """Give a record's setup with the new names, or as it is if they would spoil the round.

    A word of the game's own may equal a name: a player called Rose may have had to guess "Rose".
    """
    if record.chosen_seed and not record.is_match:  # a challenge's setup is the same for everyone
        return record.setup
    if not any(mentions(record.setup, name) for name in new_names):
        return record.setup
    setup = _with_texts_changed(record.setup, partial(_with_names_changed, new_names))
    if setup == record.setup:
        return setup
    try:
        with guard(catalog.found, blame_all=True):
            if not _puts_names_in_setups(catalog, record):
                return record.setup
            playback_of(replace(record, setup=setup), catalog).verify()
    except PluginFailed:
        message = _(
            "A round of {game} keeps the old name in its setup: without it, it cannot be replayed."
        )
        notices.add(message.format(game=record.game.name))
        return record.setup
    return setup


def mentions(setup: object, name: str) -> bool:
    """Whether a name is in a setup. This is quick, but also finds it inside a longer word."""
    return msgspec.json.encode(name)[1:-1] in msgspec.json.encode(setup)


def _puts_names_in_setups(catalog: Catalog, record: Record) -> bool:
    """Prepare the same round for players of another name, and look for that name."""
    names = [record.player, *(occupant.name for occupant in record.seats)]
    trial = renamed_record(record, dict.fromkeys(names, TRIAL_NAME)) or record
    spec = resolve(replace(trial, setup=NOT_PREPARED), Profile(catalog))
    return TRIAL_NAME in repr(prepare(spec, Player(TRIAL_NAME)).setup)


def _with_names_changed(new_names: NewNames, text: str) -> str:
    """Replace the names in a text. Only whole words count, and "Zoé B." is tried before "Zoé"."""
    any_name = "|".join(re.escape(name) for name in sorted(new_names, key=len, reverse=True))
    pattern = rf"(?<!\w)(?:{any_name})(?!\w)"
    return re.sub(pattern, lambda found: new_names[found[0]] or _("Guest"), text)


def _with_texts_changed(value: object, change: Callable[[str], str]) -> object:
    """Copy JSON data, with each text and each key put through `change`."""
    if isinstance(value, str):
        return change(value)
    if isinstance(value, list):
        return [_with_texts_changed(item, change) for item in value]
    if isinstance(value, dict):
        return {change(key): _with_texts_changed(item, change) for key, item in value.items()}
    return value
