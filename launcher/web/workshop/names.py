"""Finds the names that the editor suggests, in the real objects that a starter's card points to."""

import inspect
import pkgutil
import re
from collections.abc import Collection, Iterator, Mapping
from enum import EnumType
from typing import Any, NamedTuple

from launcher.contract.errors import UserError
from launcher.contract.translation import labelled

ASSIGNED = re.compile(r"^\s*(self\.[^=(\n]*)=", re.MULTILINE)  # as in "self.x, self.y ="


class Suggestion(NamedTuple):
    name: str
    parameters: str = ""  # of a function, in their brackets
    help: str = ""


def suggestions(names: Mapping[str, list[str]]) -> dict[str, list[Suggestion]]:
    """Give what may follow each text and its dot. "" is for no dot, and "*" for any other text.

    Each entry of a card's list is "module:object" for its members, a word, or "-word" to hide one.
    """
    return {owner: _suggestions_from(entries) for owner, entries in names.items()}


def _suggestions_from(entries: list[str]) -> list[Suggestion]:
    found: dict[str, Suggestion] = {}
    for entry in entries:
        if entry.startswith("-"):
            found.pop(entry[1:], None)
        elif ":" in entry:
            found |= {member.name: member for member in _members(_object_at(entry))}
        else:
            found[entry] = Suggestion(entry)
    return [found[name] for name in found if name.isidentifier() and not name.startswith("_")]


def _object_at(path: str) -> object:
    try:
        return pkgutil.resolve_name(path)
    except (ImportError, AttributeError, ValueError) as error:
        raise UserError(labelled(path, error)) from None


def _members(owner: Any) -> Iterator[Suggestion]:
    """Give the members of a module, a class or an enum, or the words of a collection."""
    if isinstance(owner, EnumType):
        yield from map(Suggestion, owner.__members__)
    elif isinstance(owner, Collection):
        yield from map(Suggestion, owner)
    elif inspect.ismodule(owner):
        own = [name for name, value in vars(owner).items() if inspect.getmodule(value) is owner]
        for name in getattr(owner, "__all__", own):
            yield _described(name, getattr(owner, name))
    else:
        yield from map(Suggestion, _attributes_of(owner))
        yield from (_described(name, value) for name, value in inspect.getmembers(owner))


def _attributes_of(kind: type) -> Iterator[str]:
    """Find the attributes that only a class's instances have: those that its methods set."""
    for ancestor in kind.__mro__:
        for method in filter(inspect.isfunction, vars(ancestor).values()):
            for targets in ASSIGNED.findall(inspect.getsource(method)):
                yield from re.findall(r"self\.(\w+)", targets)


def _described(name: str, value: object) -> Suggestion:
    has_own_help = inspect.isfunction(value) or isinstance(value, type | property)
    help = (value.__doc__ or "") if has_own_help else ""
    first_paragraph = " ".join(inspect.cleandoc(help).partition("\n\n")[0].split())
    return Suggestion(name, _parameters_of(value), first_paragraph.replace("`", ""))


def _parameters_of(value: object) -> str:
    """Write those that a function needs, with "…" for the others: "(x, y, …)"."""
    if not inspect.isfunction(value):
        return ""
    parameters = inspect.signature(value).parameters
    given = [name for name in parameters if name != "self"]
    needed = [name for name in given if _is_needed(parameters[name])]
    shown = needed if needed == given else [*needed, "…"]
    return f"({', '.join(shown)})"


def _is_needed(parameter: inspect.Parameter) -> bool:
    takes_any_number = parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
    return parameter.default is parameter.empty and not takes_any_number
