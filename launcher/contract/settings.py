"""What a settings type says about each of its fields, and whether a value suits one."""

import json
import math
import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from typing import Any

import msgspec
from msgspec import Meta, Struct, inspect

from launcher.contract.errors import UserError, shortened, unknown
from launcher.contract.keys import key_name
from launcher.contract.paths import file_name, unquoted
from launcher.contract.translation import Phrase, _, format_number, in_words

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
    pass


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
) -> Meta:
    """Describe a field: `speed: Annotated[int, setting("Moves a second", 1, 30)] = 10`.

    Rounds played with another value than the default get their own score table, unless
    `splits_scores` is false. The settings screen offers a text field's `suggestions`.
    A text that is the path of a file names the function that `reads` it, to be tried when typed.
    Each player has their own value of a `personal` one. `empty` is how "" is shown, and `offers`
    gives, for the present settings, more values to pick from, each with its label.
    `excerpt` gives, for a file's path, the text that a published page holds in its place.
    """
    extra = {"suggestions": tuple(suggestions), "splits_scores": splits_scores, "reads": reads}
    extra |= {"personal": personal, "empty": empty, "offers": offers, "excerpt": excerpt}
    return Meta(ge=low, le=high, title=label, description=description, extra=extra)


def as_typed(value: object) -> str:
    """A value as one writes it in a settings file."""
    try:
        return json.dumps(value, ensure_ascii=False, default=str)
    except (ValueError, RecursionError):  # thousands of digits or brackets
        return "…"


def as_on_screen(value: object) -> str:
    """A value as one types it on a screen: no brackets, and the language's decimal mark."""
    if isinstance(value, float):
        return format_number(value)
    if not isinstance(value, tuple | list):
        return as_typed(value)
    items = [format_number(item) if isinstance(item, float) else as_typed(item) for item in value]
    if any(isinstance(item, float) and "," in format_number(item) for item in value):
        return " ; ".join(items) if len(items) > 1 else f"{items[0]} ;"  # or "1,5" is two numbers
    return ", ".join(items)


class Field(Struct, frozen=True):
    name: str
    kind: str  # one of KINDS, or "keys" for the keys of an action
    annotation: Any
    default: Any
    label: str = ""
    description: str = ""
    low: float | None = None
    high: float | None = None
    choices: tuple[Any, ...] = ()  # for a text, mere suggestions
    splits_scores: bool = True
    reads: Callable[[str], object] | None = None
    personal: bool = False
    empty: str = ""
    offers: Callable[[Any], Mapping[str, str]] | None = None
    excerpt: Callable[[str], str] | None = None

    @property
    def has_suggestions(self) -> bool:
        """Whether it is a text that may be picked from a list, as well as typed."""
        return self.kind == "str" and bool(self.choices or self.offers)

    def allowed(self, write: Callable[[object], str] = as_typed) -> str:
        """What the field takes, in words. `write` spells each value."""
        if self.kind == "choice":
            return ", ".join(map(write, self.choices))
        words = {
            "bool": _("true or false"),
            "int": _("a whole number"),
            "float": _("a number"),
            "str": _("a text in quotes"),
        }.get(self.kind) or _("a list such as {example}").format(example=write(self.default))
        low, high = write(self.low), write(self.high)
        if self.low is not None and self.high is not None:
            return words + " " + _("from {low} to {high}").format(low=low, high=high)
        if self.low is not None:
            return words + ", " + _("at least {low}").format(low=low)
        if self.high is not None:
            return words + ", " + _("at most {high}").format(high=high)
        return words

    def label_and_name(self, translate: Callable[[str], str]) -> str:
        """What to call the field where the user has typed its name: "Vitesse (speed)"."""
        label = translate(self.label)
        return self.name if label in ("", in_words(self.name)) else f"{label} ({self.name})"

    def shown(self, value: object, translate: Callable[[str], str]) -> str:
        """A value as the screens show it."""
        if isinstance(value, bool):
            return _("on") if value else _("off")
        if not isinstance(value, str):
            return as_on_screen(value)
        if value and value in self.choices:
            return translate(in_words(value))
        value = file_name(value) if self.reads and value else value
        return "…" + value[-23:] if len(value) > 24 else value or translate(self.empty) or _("None")

    def check(
        self, value: object, label: str = "", write: Callable[[object], str] = as_typed
    ) -> Any:
        """The value as the field holds it, or a UserError that says what is allowed.

        The error calls the field `label`, by default its name, and spells values with `write`.
        """
        label = label or self.name
        if self.kind == "choice" and isinstance(value, str):
            value = {str(choice).lower(): choice for choice in self.choices}.get(
                value.lower(), value
            )
        if self.kind == "keys" and isinstance(value, str):
            value = [value]
        if self.reads and isinstance(value, str):
            value = unquoted(value)
        try:
            checked = msgspec.convert(value, self.annotation)
        except (msgspec.ValidationError, ValueError):
            raise self._refusal(value, label, write) from None
        for item in checked if isinstance(checked, tuple) else [checked]:
            if isinstance(item, float) and not math.isfinite(item):
                raise self._refusal(value, label, write)
            if isinstance(item, int) and abs(item) >= 2**63:
                raise self._refusal(value, label, write)
            if isinstance(item, str) and any(character < " " for character in item):
                message = Phrase("{name} holds a control character: put a path in 'single quotes'.")
                raise UserError(message.format(name=label))
        return tuple(map(key_name, checked)) if self.kind == "keys" else checked

    def parse(self, text: str, label: str = "") -> Any:
        """Check a value that was typed without quotes or brackets, and give it as it is held."""
        value: object
        if self.kind in ("str", "choice"):
            value = text
        elif self.kind == "tuple":
            value = [_typed_value(item) for item in _items_in(text) if item.strip()]
        else:
            number = _typed_value(text.replace(",", "."))
            value = text if isinstance(number, str) else number
        return self.check(value, label, as_on_screen)

    def is_own_text(self, value: object) -> bool:
        """Whether the user has typed a text that is none of the suggestions, such as a path."""
        suggested = [str(choice).lower() for choice in ("", *self.choices)]
        return self.kind == "str" and str(value).lower() not in suggested

    def _refusal(self, value: object, label: str, write: Callable[[object], str]) -> UserError:
        message = Phrase("{name} cannot be {value}. Allowed: {allowed}.")
        shown, allowed = shortened(write(value) or as_typed(value)), partial(self.allowed, write)
        return UserError(message.format(name=label, value=shown, allowed=allowed))


def _items_in(text: str) -> list[str]:
    """Commas part the items, unless semicolons part numbers: "1,5 ; 2" is 1.5 and 2."""
    text = text.strip("[]() ")
    if ";" in text and re.fullmatch(r"[-+e\d\s.,;]+", text):
        return text.replace(",", ".").split(";")
    return text.split(",")


def _typed_value(text: str) -> object:
    text = text.strip()
    try:
        return json.loads(text.lower() if text.isalpha() else text)
    except (ValueError, RecursionError):
        return text


@cache
def fields_of(settings: type[Struct]) -> dict[str, Field]:
    return {field.name: _describe(field) for field in msgspec.structs.fields(settings)}


def _describe(field: msgspec.structs.FieldInfo) -> Field:
    info = inspect.type_info(field.type)
    texts: dict[str, Any] = {}
    extra: dict[str, Any] = {}
    if isinstance(info, inspect.Metadata):
        texts, extra, info = info.extra_json_schema or {}, info.extra or {}, info.type
    if type(info) not in KINDS or field.default is msgspec.NODEFAULT:
        message = Phrase(
            "The setting {name} needs a default and a type among "
            "bool, int, float, str, Literal and tuple."
        )
        raise UserError(message.format(name=field.name))
    # msgspec sorts the choices; the author's order is in the annotation.
    bare = field.type.__origin__ if hasattr(field.type, "__metadata__") else field.type
    is_choice = isinstance(info, inspect.LiteralType)
    return Field(
        field.name,
        KINDS[type(info)],
        field.type,
        field.default,
        label=texts.get("title") or in_words(field.name),
        description=texts.get("description", ""),
        low=_bound(info, "ge", "gt", +1),
        high=_bound(info, "le", "lt", -1),
        choices=bare.__args__ if is_choice else extra.get("suggestions", ()),
        splits_scores=extra.get("splits_scores", True),
        reads=extra.get("reads"),
        personal=extra.get("personal", False),
        empty=extra.get("empty", ""),
        offers=extra.get("offers"),
        excerpt=extra.get("excerpt"),
    )


def _bound(info: inspect.Type, inclusive: str, exclusive: str, inwards: int) -> float | None:
    bound: float | None = getattr(info, exclusive, None)
    if bound is None:
        return getattr(info, inclusive, None)
    return bound + inwards if isinstance(info, inspect.IntType) else bound


def field_named(fields: Mapping[str, Field], name: str) -> Field:
    if name not in fields:
        raise unknown(_("There is no setting “{name}”."), name, fields)
    return fields[name]


@cache
def _defaults(settings: type[Struct]) -> dict[str, Any]:
    """Converted like any value: a float's default of 5 is 5.0, as it will be in a replay."""
    return {name: field.check(field.default) for name, field in fields_of(settings).items()}


def make_settings(settings: type[Struct], values: Mapping[str, object]) -> Any:
    """An instance with these values, each checked, and defaults for the rest."""
    fields = fields_of(settings)
    checked = {name: field_named(fields, name).check(value) for name, value in values.items()}
    try:
        return settings(**_defaults(settings) | checked)
    except Exception as error:  # from the type's own __post_init__
        raise UserError(str(error) or _("These settings do not go together.")) from None
