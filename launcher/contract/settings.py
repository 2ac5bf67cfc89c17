"""Settings: how an author describes one, and how a value is checked and shown.

A settings type is a frozen `msgspec.Struct`. `fields_of` turns it into `Field` objects, from which
the launcher makes the settings file and the settings screen.
"""

import json
import math
import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from typing import Any, get_args

import msgspec
from msgspec import Meta, Struct, inspect

from launcher.contract.errors import UserError, shortened, unknown_name
from launcher.contract.keys import key_name
from launcher.contract.paths import file_name, unquoted
from launcher.contract.translation import Phrase, _, format_number, label_from_name

LONGEST_SHOWN_TEXT = 24  # in characters: a screen shows only the end of a longer value
# The types that a setting may have, and the `kind` of the field for each.
KINDS = {
    inspect.BoolType: "bool",
    inspect.IntType: "int",
    inspect.FloatType: "float",
    inspect.StrType: "str",
    inspect.LiteralType: "choice",
    inspect.TupleType: "tuple",
    inspect.VarTupleType: "tuple",
}


class NoSettings(Struct, frozen=True):
    """The settings type of a game or an extension that declares none."""


def setting(
    description: str,
    low: float | None = None,
    high: float | None = None,
    *,
    label: str | None = None,
    suggestions: Sequence[str] = (),
    splits_scores: bool = True,
    reads: Callable[[str], object] | None = None,
    personal: bool = False,
    empty: str = "",
    offers: Callable[[Any], Mapping[str, str]] | None = None,
    excerpt: Callable[[str], str] | None = None,
    before: object = None,
    for_bots: bool = False,
) -> Meta:
    """Describe one field of a settings type.

        speed: Annotated[int, setting("Moves a second", 1, 30)] = 10

    Args:
        description: What the setting does, for the player.
        low: The smallest number that is allowed.
        high: The largest number that is allowed.
        label: Its name on screen. By default, `start_level` is shown as "Start level".
        suggestions: Texts that the player may pick instead of typing one.
        splits_scores: Whether each value has its own score table.
        reads: For the path of a file, the function that reads it. It is tried on a typed path.
        personal: Whether each player has their own value.
        empty: How the empty text is shown, such as "All".
        offers: Gets the present settings, and returns more texts to pick, as `{value: label}`.
        excerpt: Gets the file's path, and returns the text that a published page holds instead.
        before: For a setting that is added later, the value that gives the rules as they were.
        for_bots: Whether only bots read it. It is then set on a bot's seat, not among the others.
    """
    attributes = {  # of its `Field`
        "choices": tuple(suggestions),
        "splits_scores": splits_scores,
        "reads": reads,
        "personal": personal,
        "empty": empty,
        "offers": offers,
        "excerpt": excerpt,
        "before": before,
        "for_bots": for_bots,
    }
    return Meta(ge=low, le=high, title=label, description=description, extra={"borne": attributes})


def as_typed(value: object) -> str:
    """Write a value as it is typed in a settings file."""
    try:
        return json.dumps(value, ensure_ascii=False, default=str)
    except (ValueError, RecursionError):  # thousands of digits or brackets
        return "…"


def as_on_screen(value: object) -> str:
    """Write a value as it is typed on a screen: no brackets, and the language's decimal mark."""
    if isinstance(value, float):
        return format_number(value)
    if not isinstance(value, tuple | list):
        return as_typed(value)
    items = [format_number(item) if isinstance(item, float) else as_typed(item) for item in value]
    has_decimal_comma = any(
        isinstance(item, float) and "," in format_number(item) for item in value
    )
    if not has_decimal_comma:
        return ", ".join(items)
    # Even a single item gets a semicolon, or else "1,5" would be read back as two numbers.
    return " ; ".join(items) if len(items) > 1 else f"{items[0]} ;"


class Field(Struct, frozen=True):
    """All that is known of one setting. `setting` explains most of these attributes."""

    name: str
    kind: str  # one of KINDS, or "keys" for the keys of an action
    annotation: Any
    default: Any
    label: str = ""
    description: str = ""
    low: float | None = None
    high: float | None = None
    choices: tuple[Any, ...] = ()  # the values of a Literal, or the suggestions for a text
    splits_scores: bool = True
    reads: Callable[[str], object] | None = None
    personal: bool = False
    empty: str = ""
    offers: Callable[[Any], Mapping[str, str]] | None = None
    excerpt: Callable[[str], str] | None = None
    before: Any = None  # None if the setting has always been there
    for_bots: bool = False

    @property
    def has_suggestions(self) -> bool:
        """Whether it is a text that may be picked from a list, as well as typed."""
        return self.kind == "str" and bool(self.choices or self.offers)

    def allowed(self, write: Callable[[object], str] = as_typed) -> str:
        """Say in words which values the field takes. `write` spells each value."""
        if self.kind == "choice":
            return ", ".join(map(write, self.choices))
        words_by_kind = {
            "bool": _("true or false"),
            "int": _("a whole number"),
            "float": _("a number"),
            "str": _("a text in quotes"),
        }
        if self.kind in words_by_kind:
            words = words_by_kind[self.kind]
        else:
            words = _("a list such as {example}").format(example=write(self.default))
        low, high = write(self.low), write(self.high)
        if self.low is not None and self.high is not None:
            return words + " " + _("from {low} to {high}").format(low=low, high=high)
        if self.low is not None:
            return words + ", " + _("at least {low}").format(low=low)
        if self.high is not None:
            return words + ", " + _("at most {high}").format(high=high)
        return words

    def label_and_name(self, translate: Callable[[str], str]) -> str:
        """Name the field for a user who has typed its name, as in "Vitesse (speed)"."""
        label = translate(self.label)
        return self.name if label in ("", label_from_name(self.name)) else f"{label} ({self.name})"

    def shown(self, value: object, translate: Callable[[str], str]) -> str:
        """Write a value as the screens show it."""
        if isinstance(value, bool):
            return _("on") if value else _("off")
        if not isinstance(value, str):
            return as_on_screen(value)
        if value and value in self.choices:
            return translate(label_from_name(value))
        text = file_name(value) if self.reads else value
        if len(text) > LONGEST_SHOWN_TEXT:
            return "…" + text[-(LONGEST_SHOWN_TEXT - 1) :]
        return text or translate(self.empty) or _("None")

    def check(
        self, value: object, label: str = "", write: Callable[[object], str] = as_typed
    ) -> Any:
        """Return a value as the field holds it, or raise a UserError that says what is allowed.

        The error calls the field `label`, by default its name, and spells values with `write`.
        """
        label = label or self.name
        value = self._tidied(value)
        try:
            checked = msgspec.convert(value, self.annotation)
        except (msgspec.ValidationError, ValueError):
            raise self._refusal(value, label, write) from None
        items = checked if isinstance(checked, tuple) else [checked]
        for item in items:
            if isinstance(item, float) and not math.isfinite(item):
                raise self._refusal(value, label, write)
            if isinstance(item, int) and abs(item) >= 2**63:  # it would not fit in 64 bits
                raise self._refusal(value, label, write)
            if isinstance(item, str) and any(character < " " for character in item):
                message = Phrase("{name} holds a control character: put a path in 'single quotes'.")
                raise UserError(message.format(name=label))
        return tuple(map(key_name, checked)) if self.kind == "keys" else checked

    def parse(self, text: str, label: str = "") -> Any:
        """Read a value that was typed without quotes or brackets, and check it."""
        value: object
        if self.kind in ("str", "choice"):
            value = text
        elif self.kind == "tuple":
            value = [_typed_value(item) for item in _items_in(text) if item.strip()]
        else:
            number = _typed_value(text.replace(",", "."))  # French writes 1.5 as 1,5
            value = text if isinstance(number, str) else number
        return self.check(value, label, as_on_screen)

    def is_own_text(self, value: object) -> bool:
        """Tell whether the user has typed a text of their own, such as a path."""
        return self.kind == "str" and not self.is_suggested(value)

    def is_suggested(self, value: object) -> bool:
        """Tell whether a value is empty or one of the field's choices, in any letter case."""
        return str(value).lower() in [str(choice).lower() for choice in ("", *self.choices)]

    def _tidied(self, value: object) -> object:
        """Forgive a choice in the wrong letter case, a lone key, and quotes around a path."""
        if self.kind == "choice" and isinstance(value, str):
            spellings = {str(choice).lower(): choice for choice in self.choices}
            value = spellings.get(value.lower(), value)
        if self.kind == "keys" and isinstance(value, str):
            value = [value]
        if self.reads and isinstance(value, str):
            value = unquoted(value)
        return value

    def _refusal(self, value: object, label: str, write: Callable[[object], str]) -> UserError:
        message = Phrase("{name} cannot be {value}. Allowed: {allowed}.")
        shown = shortened(write(value) or as_typed(value))
        allowed = partial(self.allowed, write)  # called when shown, in the language of that time
        return UserError(message.format(name=label, value=shown, allowed=allowed))


def _items_in(text: str) -> list[str]:
    """Split a typed list at its commas, or numbers at their semicolons: "1,5 ; 2" is 1.5 and 2."""
    text = text.strip("[]() ")
    if ";" in text and re.fullmatch(r"[-+e\d\s.,;]+", text):
        return text.replace(",", ".").split(";")
    return text.split(",")


def _typed_value(text: str) -> object:
    """Read a text as a number, or as true or false. Any other stays a text."""
    text = text.strip()
    try:
        return json.loads(text.lower() if text.isalpha() else text)
    except (ValueError, RecursionError):
        return text


@cache
def fields_of(settings: type[Struct]) -> dict[str, Field]:
    """Describe each field of a settings type, by its name."""
    return {field.name: _field_from(field) for field in msgspec.structs.fields(settings)}


def _field_from(field: msgspec.structs.FieldInfo) -> Field:
    info = inspect.type_info(field.type)
    texts: dict[str, Any] = {}
    attributes: dict[str, Any] = {}
    if isinstance(info, inspect.Metadata):
        texts = info.extra_json_schema or {}
        attributes |= (info.extra or {}).get("borne", {})
        info = info.type
    if type(info) not in KINDS or field.default is msgspec.NODEFAULT:
        message = Phrase(
            "The setting {name} needs a default and a type among "
            "bool, int, float, str, Literal and tuple."
        )
        raise UserError(message.format(name=field.name))
    if isinstance(info, inspect.LiteralType):
        # msgspec sorts the choices; the author's order is in the annotation.
        is_annotated = hasattr(field.type, "__metadata__")
        attributes["choices"] = get_args(field.type.__origin__ if is_annotated else field.type)
    return Field(
        field.name,
        KINDS[type(info)],
        field.type,
        field.default,
        label=texts.get("title") or label_from_name(field.name),
        description=texts.get("description", ""),
        low=_limit(info, "ge", "gt", +1),
        high=_limit(info, "le", "lt", -1),
        **attributes,
    )


def _limit(info: inspect.Type, inclusive: str, exclusive: str, inwards: int) -> float | None:
    """Find a number's lowest or highest value, from msgspec's attributes of these names.

    An exclusive limit on a whole number moves one step `inwards`: above 0 means at least 1.
    """
    limit: float | None = getattr(info, exclusive, None)
    if limit is None:
        return getattr(info, inclusive, None)
    return limit + inwards if isinstance(info, inspect.IntType) else limit


def field_named(fields: Mapping[str, Field], name: str) -> Field:
    """Look a field up. If there is none, raise a UserError that suggests the nearest name."""
    if name not in fields:
        raise unknown_name(_("There is no setting “{name}”."), name, fields)
    return fields[name]


@cache
def _defaults(settings: type[Struct]) -> dict[str, Any]:
    """Convert the defaults like any value: a float's 5 becomes 5.0, as it will in a replay."""
    return {name: field.check(field.default) for name, field in fields_of(settings).items()}


def values_before(settings: type[Struct]) -> dict[str, Any]:
    """Give the value that each later setting has in whatever was stored without it."""
    fields = [field for field in fields_of(settings).values() if field.before is not None]
    values = {field.name: field.check(field.before) for field in fields}
    return msgspec.json.decode(msgspec.json.encode(values), type=dict[str, Any])  # as it is stored


def forget_settings_types() -> None:
    """Empty the caches, which would keep a plugin's modules alive once they are unloaded."""
    fields_of.cache_clear()
    _defaults.cache_clear()


def make_settings(settings: type[Struct], values: Mapping[str, object]) -> Any:
    """Make an instance of a settings type, with these values checked and defaults for the rest."""
    fields = fields_of(settings)
    checked = {name: field_named(fields, name).check(value) for name, value in values.items()}
    try:
        return settings(**(_defaults(settings) | checked))
    except Exception as error:  # from the type's own __post_init__
        raise UserError(str(error) or _("These settings do not go together.")) from None
