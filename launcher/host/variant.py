"""The rules that a round is really played under: they choose its score table."""

import hashlib
import os
from collections.abc import Mapping
from typing import Any

import msgspec

from launcher.contract.mode import Level
from launcher.contract.paths import file_name
from launcher.contract.settings import fields_of
from launcher.contract.translation import _
from launcher.rounds.faults import Fault, as_json
from launcher.rounds.spec import RoundSpec
from launcher.storage.history.boards import CHALLENGE, CONTENT, LEVEL, MODE, SEATS, SEED, Variant

SETUP, FIXED = "--setup", "--fixed"


def variant_of(spec: RoundSpec) -> Variant:
    """Work out the score table of a prepared round."""
    if challenge := spec.challenge:
        return Variant({CHALLENGE: challenge.digest()}, {CHALLENGE: challenge.title})
    variant = _variant_of_rules(spec, spec.played)
    return _with_seed(variant, spec.seed, spec.setup) if spec.chosen_seed else variant


def _variant_of_rules(spec: RoundSpec, played: Mapping[str, object]) -> Variant:
    """`played` is what the game's `prepare` says that its settings came to."""
    game = spec.game
    told = msgspec.json.decode(as_json(played, "context.played", game.prepare))
    for name in told.keys() - fields_of(game.settings).keys():
        raise Fault(_("There is no setting “{name}”.").format(name=name), game.prepare)
    told = {f"{game.name}.{name}": value for name, value in told.items()}
    rules: dict[str, Any] = {one.name: one.version for one in spec.extensions}
    changed, defaults = dict(rules), {}
    for part in spec.parts:
        for name, field in fields_of(part.settings).items():
            if not field.splits_scores:
                continue
            key, value = f"{part.name}.{name}", plain(getattr(spec.settings[part.name], name))
            defaults[key] = plain(field.default)
            rules[key] = shown = told.get(key, value)
            # What counts is what a file holds, wherever it is and whatever its name.
            if key in told and field.reads and field.is_own_text(value):
                rules[key], shown = _digest(told[key]), file_name(value)
            elif key not in told and field.is_own_text(value) and _is_file(value):
                rules[key], shown = (
                    _file_digest(value),
                    value if value == field.default else file_name(value),
                )
            if rules[key] != defaults[key]:
                changed[key] = shown
    if spec.is_match:
        rules[SEATS] = changed[SEATS] = True
    return _in_mode(Variant(rules, changed, defaults), spec)


def changes_shown(spec: RoundSpec) -> dict[str, Any]:
    """The `changed` of its variant, as far as that can be told before the game's `prepare`."""
    fields = fields_of(spec.game.settings)
    settings = msgspec.structs.asdict(spec.settings[spec.game.name])
    files = {
        name: "unread"
        for name, field in fields.items()
        if field.reads and field.is_own_text(settings[name])
    }
    return _variant_of_rules(spec, files).changed


def _in_mode(variant: Variant, spec: RoundSpec) -> Variant:
    """What a mode fixes goes by its name. One that changes nothing keeps the plain game's table."""
    mode, level, fixed = spec.mode, spec.level, spec.fixed
    if not (mode and (mode.model or mode.extensions or level or fixed.keys() & variant.changed)):
        return variant
    given = [one if isinstance(one, str) else one.name for one in mode.extensions]
    rules = {key: value for key, value in variant.rules.items() if key not in fixed}
    changed = {key: one for key, one in variant.changed.items() if key not in (*fixed, *given)}
    rules[MODE] = changed[MODE] = mode.name
    rules[FIXED] = _digest([variant.rules.get(key) for key in sorted(fixed)])
    variant = Variant(rules, changed, variant.defaults)
    return with_level(variant, level) if level else variant


def with_level(variant: Variant, level: Level) -> Variant:
    rules = variant.rules | {LEVEL: level.name, CONTENT: content_of(level)}
    return Variant(rules, variant.changed | {LEVEL: level.title}, variant.defaults)


def content_of(level: Level) -> str:
    """A digest that changes when an edit makes it another level."""
    return source_of(level) if level.content is None else _digest(level.content)


def source_of(level: Level) -> str:
    """A digest of its setup, and of the files that its settings name."""
    files = [text for text in level.settings.values() if isinstance(text, str) and _is_file(text)]
    return _digest([level.setup, *map(_file_digest, files)])


def _with_seed(variant: Variant, seed: int, setup: object) -> Variant:
    """Only the very same round shares a seed's table: another language may give another word."""
    rules = variant.rules | {SEED: seed, SETUP: _digest(setup)}
    return Variant(rules, variant.changed | {SEED: seed}, variant.defaults)


def plain(value: object) -> Any:
    """As it comes back from JSON, where a tuple is a list."""
    return msgspec.json.decode(msgspec.json.encode(value))


def _digest(value: object) -> str:
    return hashlib.sha256(msgspec.json.encode(value, order="deterministic")).hexdigest()


def _is_file(path: str) -> bool:
    path = os.path.expanduser(path)
    return os.path.isfile(path) and os.access(path, os.R_OK)


def _file_digest(path: str) -> str:
    with open(os.path.expanduser(path), "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
