"""Functions that nothing calls: those of another engine, and an `end` with no brackets."""

import ast
from collections.abc import Iterator

from launcher.contract.translation import _
from launcher.kit.check.finding import Finding
from launcher.kit.check.sources import nodes_in
from launcher.loading.catalog import Failure, Plugin

# What to write in the model, for the names of Pygame Zero, Arcade, pyglet and Pyxel.
INSTEAD = {
    "def tick(self), ticks_per_second = 60": ("update", "on_update"),
    "def press(self, action), Game(..., controls={...})": ("on_key_down", "on_key_press"),
    "def release(self, action), self.context.held": ("on_key_up", "on_key_release"),
    "def pointer(self, x, y, button)": ("on_mouse_down", "on_mouse_press"),
    "def pointer_up(self, x, y, button)": ("on_mouse_up", "on_mouse_release"),
    "self.context.mouse.x, Game(..., mouse=True)": (
        "on_mouse_move",
        "on_mouse_motion",
        "on_mouse_drag",
    ),
    "def type(self, character)": ("on_text",),
    "def draw(game, canvas), Game(..., view=draw)": ("on_draw",),
}


def check_habits(plugin: Plugin) -> Iterator[Finding]:
    nodes = list(nodes_in(plugin.path))
    mentions = {_name_in(node) for _file, node in nodes}
    for file, node in nodes:
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Attribute):
            code = ast.unparse(node)
            if node.value.attr == "end":
                reason = _("Without brackets, {code} does nothing.").format(code=code)
                failure = Failure(plugin.name, reason, file, node.lineno)
                yield Finding(failure, _("Write: {code}").format(code=code + "()"))
        if isinstance(node, ast.FunctionDef) and not node.decorator_list:
            for code, names in INSTEAD.items():
                if node.name in names and node.name not in mentions:
                    reason = _("Nothing calls {name}: it is another engine's name.")
                    failure = Failure(plugin.name, reason.format(name=node.name), file, node.lineno)
                    yield Finding(failure, _("Write: {code}").format(code=code))


def _name_in(node: ast.AST) -> object:
    """`self.bricks.update()` may be a call to any `update`, and `getattr` takes a text."""
    match node:
        case ast.Name(id=name) | ast.Attribute(attr=name) | ast.Constant(value=str(name)):
            return name
    return None
