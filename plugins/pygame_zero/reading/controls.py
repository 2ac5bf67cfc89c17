"""Reads in a program's source which keys it listens to, and whether it uses the mouse.

An action has its key's name in `keyboard`, such as "left", "space" or "return". A digit's is "1".
"""

import ast
from collections.abc import Iterator, Sequence
from string import ascii_uppercase, digits

from ..built_ins.keys import KEY_NAMED, PYGAME_KEYS
from .source import name_of

# The launcher's name for each key that a program can have, the most wanted first: pad buttons are
# given out in this order. Escape and F11 are the launcher's own.
LAUNCHER_KEYS = {
    **{name.lower(): name for name in ("Left", "Right", "Up", "Down", "Space")},
    "return": "Enter",
    **{name.lower(): name for name in (*ascii_uppercase, *digits)},
    **{name.lower(): name for name in ("Backspace", "Tab", "Delete", "LShift", "RShift")},
    **{name.lower(): name for name in ("Comma", "Period", "Semicolon", "Colon", "Slash", "Less")},
    **{name.lower(): name for name in ("Minus", "Plus", "Asterisk", "Dollar", "Backslash")},
    **{name.lower(): name for name in ("LCtrl", "RCtrl", "LAlt", "RAlt", "Ampersand")},
    **{name.lower(): name for name in ("Insert", "Home", "End", "PageUp", "PageDown")},
    "equals": "Equal",
    "exclaim": "Exclamation",
    "quote": "Apostrophe",
    "quotedbl": "DoubleQuote",
    **{"leftbracket": "BracketLeft", "rightbracket": "BracketRight", "backquote": "Grave"},
    **{"leftparen": "ParenLeft", "rightparen": "ParenRight", "underscore": "Underscore"},
    **{f"kp_{digit}": f"Num{digit}" for digit in digits},
    **{"kp_plus": "NumAdd", "kp_minus": "NumSubtract", "kp_multiply": "NumMultiply"},
    "kp_divide": "NumDivide",
    "kp_enter": "NumEnter",
    "kp_period": "NumDecimal",
    "capslock": "CapsLock",
    **{f"f{number}": f"F{number}" for number in (*range(1, 11), 12)},
}
ACTION_OF = {KEY_NAMED[action]: action for action in LAUNCHER_KEYS}
# What a program gets when its source does not tell: enough to steer and to type.
USUAL_ACTIONS = list(LAUNCHER_KEYS)[: list(LAUNCHER_KEYS).index("rshift") + 1]
WHEEL = {"wheel_up": "WheelUp", "wheel_down": "WheelDown"}
KEY_PARTS = ("name", "value")
MOUSE_HOOKS = {"on_mouse_down", "on_mouse_up", "on_mouse_move"}


class Controls:
    """The inputs of the program whose files have these syntax nodes."""

    def __init__(self, nodes: Sequence[ast.AST]) -> None:
        names = set(map(name_of, nodes))
        key_hooks = [node for node in nodes if _is_key_hook(node)]
        turns_wheel = any(map(_names_the_wheel, nodes))  # its hook needs the mouse's position
        reads_mouse = "on_mouse_move" in names or any(map(_reads_the_mouse, nodes))
        self.follows_mouse = turns_wheel or reads_mouse
        self.clicks = self.follows_mouse or not MOUSE_HOOKS.isdisjoint(names)
        reads_unicode = any("unicode" in _variables_in(hook) for hook in key_hooks)
        spells_keys = any(map(_spells_a_key, nodes))
        self.types = reads_unicode or spells_keys
        computes_keys = spells_keys or any(map(_computes_a_key, nodes))
        computes_keys |= any(map(_passes_the_keyboard_on, nodes))

        spellings = [spelling for node in nodes for spelling in _keys_named_by(node)]
        if computes_keys:  # any text may then be a key's name
            spellings += [text for text in _texts_in(nodes) if len(text) > 1 or not self.types]
        named = {ACTION_OF.get(KEY_NAMED.get(spelling.lower()), "") for spelling in spellings}
        named &= LAUNCHER_KEYS.keys()
        takes_any_key = bool(key_hooks) and (not named or any(map(_ignores_the_key, key_hooks)))
        if takes_any_key and not self.types:
            named.add("space")

        # These work too, but have no place in the bar of keys and no button on a touch screen.
        others = USUAL_ACTIONS if computes_keys or takes_any_key or self.types else []
        if reads_unicode and not computes_keys:  # it gets letters as they are typed, with accents
            others = [action for action in others if len(action) > 1]
        self.hidden = [action for action in others if action not in named]
        keys = {action: key for action, key in LAUNCHER_KEYS.items() if action in named}
        keys |= WHEEL if turns_wheel else {}
        self.labels = keys | {action: LAUNCHER_KEYS[action] for action in self.hidden}
        self.keys = {action: [key] for action, key in self.labels.items()}


def _keys_named_by(node: ast.AST) -> Iterator[str]:
    """Give the keys in `keyboard.a`, `keys.A`, `K_a`, `keyboard["a"]` or `key.name == "A"`."""
    if name_of(node) in PYGAME_KEYS:
        yield PYGAME_KEYS[name_of(node)].name
    match node:
        case ast.Attribute(value=owner, attr=name) if name_of(owner) in ("keyboard", "keys"):
            yield name
        case ast.Attribute(value=owner, attr=name) if name_of(owner) == "keymods":
            yield from (name, f"L{name}", f"R{name}")
        case ast.Subscript(value=owner, slice=index) if name_of(owner) in ("keyboard", "keys"):
            yield from _texts_in([index])
        case ast.Compare(left=ast.Attribute(value=owner, attr="name")) if _is_a_key(owner):
            yield from _texts_in(list(ast.walk(node)))
        case ast.Compare(left=left, comparators=[ast.Constant(int(number))]) if _is_a_key(left):
            yield ACTION_OF.get(number, "")


def _computes_a_key(node: ast.AST) -> bool:
    """Whether it reads a key that it does not name, as `keyboard[jump]` and `key.name` may."""
    match node:
        case ast.Subscript(value=owner, slice=index) if name_of(owner) in ("keyboard", "keys"):
            is_named = isinstance(index, ast.Attribute) and name_of(index.value) == "keys"
            return not (
                is_named or isinstance(index, ast.Constant) or name_of(index) in PYGAME_KEYS
            )
        case ast.Call(func=ast.Name(id="getattr"), args=[owner, *_others]):
            return name_of(owner) in ("keyboard", "keys")
        case ast.Compare(left=left, ops=[ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE(), *_others]):
            return any(map(_is_a_key, [left, *node.comparators]))
        case ast.Compare(left=ast.Attribute(value=owner, attr="name"), comparators=[other]):
            is_named = isinstance(other, ast.Constant | ast.Tuple | ast.List | ast.Set)
            return _is_a_key(owner) and not is_named
        case ast.Compare():
            return False
    return any(map(_is_name_of_a_key, ast.iter_child_nodes(node)))


def _is_name_of_a_key(node: ast.AST) -> bool:
    """Whether it is `key.name` or `key.value`."""
    return isinstance(node, ast.Attribute) and _is_a_key(node.value) and node.attr in KEY_PARTS


def _passes_the_keyboard_on(node: ast.AST) -> bool:
    """Whether `keyboard` may get another name, as in `ship.steer(keyboard)`."""
    is_handing = isinstance(node, ast.Call | ast.Assign | ast.keyword)
    return is_handing and "keyboard" in map(name_of, ast.iter_child_nodes(node))


def _spells_a_key(node: ast.AST) -> bool:
    """Whether it makes a text of a key, as `chr(key)` and `word += key.name` do."""
    match node:
        case ast.Call(func=ast.Name(id="chr"), args=[argument]):
            return any(map(_is_a_key, ast.walk(argument)))
        case ast.AugAssign(value=value):
            return any(map(_is_name_of_a_key, ast.walk(value)))
    return False


def _is_a_key(node: ast.AST) -> bool:
    """Whether it is the variable `key`. A hook's argument can have no other name."""
    return isinstance(node, ast.Name) and node.id == "key"


def _is_key_hook(node: ast.AST) -> bool:
    return isinstance(node, ast.FunctionDef) and node.name in ("on_key_down", "on_key_up")


def _ignores_the_key(hook: ast.AST) -> bool:
    return _variables_in(hook).isdisjoint({"key", "keyboard", "unicode"})


def _reads_the_mouse(node: ast.AST) -> bool:
    """Whether it is `pygame.mouse.get_pos`, or the like."""
    is_reading = isinstance(node, ast.Attribute) and node.attr.startswith("get_")
    return is_reading and "mouse" in map(name_of, ast.iter_child_nodes(node))


def _names_the_wheel(node: ast.AST) -> bool:
    match node:
        case ast.Compare(left=ast.Name(id="button"), comparators=[ast.Constant(4 | 5)]):
            return True
    return name_of(node).lower() in WHEEL


def _variables_in(function: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(function) if isinstance(node, ast.Name)}


def _texts_in(nodes: Sequence[ast.AST]) -> list[str]:
    constants = [node.value for node in nodes if isinstance(node, ast.Constant)]
    return [value for value in constants if isinstance(value, str)]
