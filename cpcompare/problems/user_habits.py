"""What a checker's `return` statements can give, read from its syntax tree.

A checker that ends without returning has approved if it returns only complaints, and has refused
if it returns True elsewhere. Its results alone cannot tell the two apart.
"""

import ast
import inspect
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from types import FunctionType
from typing import Any

from cpcompare.core.errors import is_users

_Function = ast.FunctionDef | ast.Lambda
_TESTS = ("all", "any", "bool", "isinstance")


@dataclass
class Habits:
    says_true: bool = False  # it returns a literal True
    tests: bool = False  # it returns that, or a test that may come out true
    complains: bool = False  # it returns text


def habits_of(check: Any) -> Habits:
    """The habits of a checker, and of the user's functions whose results it passes on."""
    reader = _Reader()
    reader.follow(check)
    return reader.habits


class _Reader:
    def __init__(self) -> None:
        self.habits = Habits()
        self._seen: list[object] = []

    def follow(self, target: Any) -> None:
        """Read a callable, through any partial, method or decorator."""
        if not callable(target) or not self._is_new(target):
            return
        if isinstance(target, partial):
            self.follow(target.func)
        elif inspect.ismethod(target):
            self.follow(target.__func__)
        elif not isinstance(target, FunctionType):
            self.follow(type(target).__call__)
        elif is_users(target.__code__.co_filename):
            with suppress(OSError, SyntaxError, ValueError):  # it need not come from a file
                known = target.__globals__ | dict(inspect.getclosurevars(target).nonlocals)
                for node in _definitions(target):
                    self._function(node, known)
        if not self.habits.complains:  # or else the decorator words the result
            self.follow(getattr(target, "__wrapped__", None))

    def _function(self, function: _Function, known: dict[str, Any]) -> None:
        nodes = list(_own_nodes(function))
        known = known | {node.name: node for node in nodes if isinstance(node, ast.FunctionDef)}
        results = [node.value for node in nodes if isinstance(node, ast.Return)]
        for result in [function.body] if isinstance(function, ast.Lambda) else results:
            self._result(result, nodes, known, literal=True)

    def _result(
        self, value: ast.expr | None, nodes: list[ast.AST], known: dict[str, Any], literal: bool
    ) -> None:
        """Note what one returned expression can be. `nodes` are those of its function."""
        parts: list[ast.expr] = []
        match value:
            case ast.Constant(True):
                self.habits.tests = True
                self.habits.says_true |= literal
            case ast.Constant(str(text)) if text:
                self.habits.complains = True
            case ast.JoinedStr():
                self.habits.complains = True
            case ast.Compare() | ast.UnaryOp(ast.Not()):
                self.habits.tests = True
            case ast.Call(ast.Name(name)) if name in _TESTS:
                self.habits.tests = True
            case ast.Call(ast.Name(name)):
                if not isinstance(callee := known.get(name), ast.FunctionDef):
                    self.follow(callee)
                elif self._is_new(callee):
                    self._function(callee, known)
            case ast.Call(ast.Attribute(ast.Name(owner), name)):
                self.follow(inspect.getattr_static(known.get(owner), name, None))
            case ast.Name(name) if self._is_new(value):
                parts, literal = list(_assigned(name, nodes)), False
            case ast.Tuple([first, *_]):
                parts = [first]
            case ast.IfExp(_, body, orelse):
                parts = [body, orelse]
            case ast.BoolOp(ast.And(), values):
                parts = values[-1:]
            case ast.BoolOp(_, values):
                parts = values
        for part in parts:
            self._result(part, nodes, known, literal)

    def _is_new(self, thing: object) -> bool:
        if any(thing is other for other in self._seen):
            return False
        self._seen.append(thing)
        return True


def _definitions(function: FunctionType) -> Iterator[_Function]:
    code = function.__code__
    for node in ast.walk(ast.parse(Path(code.co_filename).read_bytes())):
        if isinstance(node, _Function) and getattr(node, "name", "<lambda>") == code.co_name:
            first = [*getattr(node, "decorator_list", ()), node][0]
            if first.lineno == code.co_firstlineno:
                yield node


def _own_nodes(parent: ast.AST) -> Iterator[ast.AST]:
    """The nodes of a function, without those inside the functions that it defines."""
    for node in ast.iter_child_nodes(parent):
        yield node
        if not isinstance(node, _Function):
            yield from _own_nodes(node)


def _assigned(name: str, nodes: list[ast.AST]) -> Iterator[ast.expr]:
    for node in nodes:
        match node:
            case ast.Assign([ast.Name(target)], value) if target == name:
                yield value
