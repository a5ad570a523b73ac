"""The functions of a file that could be its solver, found by reading it."""

import ast
import inspect
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from types import CodeType, FunctionType
from typing import Any

from cpcompare.checking.outcome import Entry, Slot
from cpcompare.checking.source import Source, codes, mentions
from cpcompare.core.errors import InputError, unknown
from cpcompare.core.problem import Problem
from cpcompare.core.wording import listed

_BESIDE = re.compile(
    r"(main|test|demo|show|print|display|draw|plot|render|format|pretty|report|bench|time|measure"
    r"|read|parse|load|is|valid|validate|verify|check|safe)(?![a-z])|_"
)
_SOLVING = re.compile(r"solv|solution|count|total|search|backtrack|model|find|best", re.I)
_MAKING = re.compile(r"(create|make|init|new|empty|setup|reset|clear)(?!.*model)", re.I)
_ADDING = re.compile(r"add_?edge", re.I)
_CALL = r"(list\()?[\w.()]+\([\w, ]*\)\)?"
_SIZE = r"(len\({0}\)|sum\(\(1 for \w+ in {0}\)\))"
_COUNTING = (
    "return " + _SIZE.format(_CALL),
    rf"(?P<all>\w+) = {_CALL}\nreturn " + _SIZE.format("(?P=all)"),
    rf"(?P<sum>\w+) = {_SIZE.format(_CALL)}\nreturn (?P=sum)",
    rf"(?P<all>\w+) = {_CALL}\n(?P<sum>\w+) = len\((?P=all)\)\nreturn (?P=sum)",
    rf"(?P<sum>\w+) = 0\nfor \w+ in {_CALL}:\n +(?P=sum) \+= 1\nreturn (?P=sum)",
)


@dataclass(frozen=True)
class _Function:
    entry: Entry
    uses: frozenset[str]
    only_counts: bool = False  # all it does is take the length of what another returns


def sounds_like_solver(entry: Entry, problem: Problem) -> bool:
    name = entry.path[-1].lower().replace("_", "")
    stems = (word.replace("-", "")[:5] for word in (problem.name, *problem.aliases))
    return bool(_SOLVING.search(name)) or any(stem in name for stem in stems)


def is_counted(source: Source, entry: Entry) -> bool:
    """Whether another function does nothing but count what this one gives."""
    return any(one.only_counts and entry.path[-1] in one.uses for one in _functions(source))


def calls(source: Source, entry: Entry, other: Entry) -> bool:
    return other != entry and other.path[-1] in _used_by(entry, list(_functions(source)))


def is_helper(source: Source, entry: Entry, problem: Problem) -> bool:
    """Whether the search seems to lie in a function that this one never reaches."""
    if sounds_like_solver(entry, problem) and not _MAKING.match(entry.path[-1]):
        return False
    functions = list(_functions(source))
    reached = _used_by(entry, functions) | {entry.path[-1]}
    others = (one for one in functions if one.entry.path[-1] not in reached)
    return bool(_MAKING.match(entry.path[-1])) or any(
        one.entry.path[-1] in one.uses
        or (sounds_like_solver(one.entry, problem) and not _is_lesser(one))
        for one in others
    )


def candidates(source: Source, callable_: Callable[[Entry], bool], beside: bool) -> list[Entry]:
    """The functions that can take an instance and are no other such function's helper.

    Those that only drive, print or test another are left out, unless they are asked for.
    """
    functions = list(_functions(source))
    able = [
        one.entry
        for one in functions
        if callable_(one.entry) and not source.needs_input(one.entry.path[0])
    ]
    lesser = {one.entry for one in functions if _is_lesser(one)}
    return _outermost([one for one in able if beside or one not in lesser], functions)


def _is_lesser(function: _Function) -> bool:
    return function.only_counts or bool(_BESIDE.match(function.entry.path[-1]))


def _outermost(able: list[Entry], functions: Sequence[_Function]) -> list[Entry]:
    used = {one: _used_by(one, functions) for one in able}

    def helps(one: Entry, other: Entry) -> bool:
        return one.path[-1] in used[other] and other.path[-1] not in used[one]

    return [one for one in able if not any(helps(one, other) for other in able)] or able


def named(source: Source, name: str, shown: str) -> list[Entry]:
    """What `file.py:name` means: a function, `Class.method`, a method, or a class's methods."""
    entries = [one.entry for one in _functions(source)]
    exact = [one for one in entries if one.name == name]
    if found := exact or [one for one in entries if name in one.path and one.path[-1][0] != "_"]:
        return found
    if any(name in one.binds for one in source.statements):  # imported, or made by a call
        return [Entry((name,), None)]
    if not entries:
        raise InputError(f"{shown} defines no function, so none called {name!r}")
    raise unknown(f"function in {shown}:", name, (one.name for one in entries))


def entry_of(function: Callable[..., Any]) -> Entry:
    """The entry for a function or a class that is already in memory."""
    if isinstance(function, type) and (methods := list(_methods(function))):
        chief = [one.entry for one in methods if not _is_lesser(one)]
        first, *others = _outermost(chief or [one.entry for one in methods], methods)
        if others:
            names = listed([one.name for one in (first, *others)])
            raise InputError(f"there are several methods, {names}: pass a function that calls one")
        return first
    return _signed(function)


def _methods(kind: type) -> Iterator[_Function]:
    """The public ones, read from their bytecode, since a notebook's class has no source."""
    made = tuple(replace(one, constructor=True) for one in _signed(kind).slots or ())
    found = dict(inspect.getmembers(kind, inspect.isroutine))
    bodies = {
        name: body.__code__
        for name, method in found.items()
        if isinstance(body := inspect.unwrap(getattr(method, "__func__", method)), FunctionType)
    }
    early = _names(bodies["__init__"]) if "__init__" in bodies else frozenset()
    for name, code in bodies.items():
        if not name.startswith("_"):
            plain = inspect.getattr_static(kind, name)
            skip = not isinstance(plain, staticmethod | classmethod)
            slots = made + (_signed(found[name]).slots or ())[skip:]
            counts = "len" in code.co_names and len(uses := set(code.co_names)) == 2
            entry = Entry((kind.__name__, name), slots, name in early)
            yield _Function(entry, _names(code), counts and bool(uses & bodies.keys() - {name}))


def _names(code: CodeType) -> frozenset[str]:
    return frozenset(name for inner in codes(code) for name in inner.co_names)


def _signed(function: Callable[..., Any]) -> Entry:
    path = (getattr(function, "__name__", type(function).__name__),)
    try:
        parameters = list(inspect.signature(function).parameters.values())
    except (TypeError, ValueError):
        return Entry(path, None)
    slots = tuple(
        Slot(one.name, optional, optional or one.kind is one.KEYWORD_ONLY)
        for one in parameters
        if one.kind not in (one.VAR_POSITIONAL, one.VAR_KEYWORD)
        for optional in [one.default is not one.empty]
    )
    return Entry(path, slots if slots or not parameters else None)


def _functions(source: Source) -> Iterator[_Function]:
    latest = {}
    for node in source.tree.body:
        for function in _defined_by(node):
            latest[function.entry.path] = function
    return iter(latest.values())


def _defined_by(node: ast.stmt) -> Iterator[_Function]:
    match node:
        case (
            ast.FunctionDef(name=name, args=arguments)
            | ast.Assign(targets=[ast.Name(id=name)], value=ast.Lambda(args=arguments))
        ):
            yield _Function(Entry((name,), _slots(arguments)), _uses(node), _only_counts(node))
        case ast.ClassDef() if not any("Callback" in ast.unparse(base) for base in node.bases):
            methods = {one.name: one for one in node.body if isinstance(one, ast.FunctionDef)}
            maker = methods.pop("__init__", None)
            made = _slots(maker.args, 1, constructor=True) if maker else _fields(node)
            graph = _graph_slot(maker, methods) if maker else ()
            for name, method in methods.items():
                static = "staticmethod" in map(ast.unparse, method.decorator_list)
                slots = made + _slots(method.args, 0 if static else 1) + graph
                entry = Entry((node.name, name), slots, bool(maker and name in _uses(maker)))
                if not name.startswith("__"):
                    yield _Function(entry, _uses(method), _only_counts(method))


def _graph_slot(maker: ast.FunctionDef, methods: dict[str, ast.FunctionDef]) -> tuple[Slot, ...]:
    """For a class that is made empty, and is then told its edges or handed its matrix."""
    if adder := next((one for name, one in methods.items() if _ADDING.fullmatch(name)), None):
        both_ways = len(re.findall(r"\.append\(|\.add\(|\] = ", ast.unparse(adder))) > 1
        return (Slot("edges", optional=True, through=adder.name),) * both_ways
    held = re.findall(r"self\.(graph|adj\w*) = ", ast.unparse(maker))
    return tuple(Slot(name, optional=True, through=name) for name in held[:1])


def _only_counts(node: ast.stmt) -> bool:
    lines = map(ast.unparse, getattr(node, "body", ()))
    text = "\n".join(line for line in lines if not line.startswith(("print(", "'", '"')))
    return any(re.fullmatch(pattern, text) for pattern in _COUNTING)


def _uses(node: ast.AST) -> frozenset[str]:
    """Not the names of functions nested in it, which hide any others of those names."""
    inner = {one.name for one in ast.walk(node) if isinstance(one, ast.FunctionDef)}
    return frozenset(mentions(node) - inner)


def _slots(arguments: ast.arguments, skip: int = 0, constructor: bool = False) -> tuple[Slot, ...]:
    ordered = [*arguments.posonlyargs, *arguments.args]
    required = len(ordered) - len(arguments.defaults)
    slots = [
        Slot(one.arg, place >= required, place >= required, constructor)
        for place, one in enumerate(ordered)
    ]
    for one, default in zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True):
        slots.append(Slot(one.arg, default is not None, True, constructor))
    return tuple(slots[skip:])


def _fields(node: ast.ClassDef) -> tuple[Slot, ...]:
    """A dataclass's constructor."""
    return tuple(
        Slot(ast.unparse(one.target), one.value is not None, True, True)
        for one in node.body
        if isinstance(one, ast.AnnAssign) and node.decorator_list
    )


def _used_by(entry: Entry, functions: Sequence[_Function]) -> set[str]:
    used = {name for one in functions if one.entry == entry for name in one.uses}
    while more := {n for one in functions if one.entry.path[-1] in used for n in one.uses} - used:
        used |= more
    return used
