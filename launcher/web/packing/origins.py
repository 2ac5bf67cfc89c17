"""Follows a value back through a plugin's variables and calls, without running anything.

A local variable is known by its function and its name, as in "save.path". Anything else is known
by its last name alone, in all modules. So too many origins may be found, rather than too few.
"""

import ast
from collections import defaultdict
from collections.abc import Iterator

from launcher.web.packing.sources import function_name

OWN_OBJECT = ("self", "cls")


class Origins:
    """What each variable, attribute, parameter and function of a plugin may be given."""

    def __init__(self) -> None:
        self._values: dict[str, list[ast.expr]] = defaultdict(list)
        self._local_names: dict[ast.AST, str] = {}  # for each use of a local variable

    def read(self, tree: ast.Module) -> None:
        """Note all the values that one module gives."""
        for node in ast.walk(tree):  # a class or a function comes before what it holds
            match node:
                case ast.ClassDef():
                    self._read_class(node)
                case ast.FunctionDef():
                    self._read_function(node, node.name)
                case ast.Assign(targets=targets, value=value):
                    for target in targets:
                        self._assign(target, value)
                case ast.AnnAssign(target=target, value=ast.expr() as value):
                    self._assign(target, value)
                case ast.For(target=target, iter=value) | ast.comprehension(target, value):
                    self._assign(target, value)
                case ast.Call():
                    for position, argument in enumerate(node.args):
                        self._values[f"{function_name(node)}.{position}"].append(argument)
                    for keyword in node.keywords:
                        self._values[f"{function_name(node)}.{keyword.arg}"].append(keyword.value)

    def of(self, expression: ast.expr) -> Iterator[ast.AST]:
        """Give each part of an expression, and of all those from which its value may come."""
        waiting, followed = [expression], set(OWN_OBJECT)
        while waiting:
            for node in ast.walk(waiting.pop()):
                yield node
                if (name := self._name_of(node)) not in followed:
                    followed.add(name)
                    waiting += self._values.get(name, [])

    def _read_class(self, node: ast.ClassDef) -> None:
        """Pass the arguments of a call to the class on to `__init__`, or to its fields."""
        fields = [line.target for line in node.body if isinstance(line, ast.AnnAssign)]
        for position, name in enumerate(map(self._name_of, fields)):
            self._pass_on(node.name, position, name, to=name)
        for method in node.body:
            if isinstance(method, ast.FunctionDef) and method.name == "__init__":
                self._read_function(method, node.name)

    def _read_function(self, function: ast.FunctionDef, called: str) -> None:
        """Note a function's local variables, what its parameters get, and what it returns."""
        arguments, nodes = function.args, list(ast.walk(function))
        parameters = [node.arg for node in nodes if isinstance(node, ast.arg)]
        parameters = [name for name in parameters if name not in OWN_OBJECT]
        for position, name in enumerate(parameters):
            self._pass_on(called, position, name, to=f"{called}.{name}")
        with_defaults = [
            *zip(reversed(arguments.args), reversed(arguments.defaults), strict=False),
            *zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True),
        ]
        for parameter, default in with_defaults:
            self._values[f"{called}.{parameter.arg}"] += [default] if default else []
        variables = [node for node in nodes if isinstance(node, ast.Name)]
        local = {*parameters, *(name.id for name in variables if isinstance(name.ctx, ast.Store))}
        local -= {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
        for variable in variables:
            if variable.id in local:
                self._local_names.setdefault(variable, f"{called}.{variable.id}")
        for node in nodes:
            if isinstance(node, ast.Return) and node.value:
                self._values[called].append(node.value)

    def _pass_on(self, called: str, position: int, keyword: str, to: str) -> None:
        self._values[to] += [ast.Name(f"{called}.{position}"), ast.Name(f"{called}.{keyword}")]

    def _assign(self, target: ast.expr, value: ast.expr) -> None:
        for name in filter(None, map(self._name_of, ast.walk(target))):
            self._values[name].append(value)

    def _name_of(self, node: ast.AST) -> str:
        match node:
            case ast.Name(id=name) | ast.Attribute(attr=name):
                return self._local_names.get(node, name)
        return ""
