"""The functions of a file that could be its solver, found by reading it."""

import ast
import inspect
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from types import FunctionType
from typing import Any

from cpcompare.backends.model import model_backends
from cpcompare.checking.submission.outcome import Entry, Slot
from cpcompare.checking.submission.python_file import PythonFile, mentions
from cpcompare.core.errors import InputError, unknown
from cpcompare.core.problem import Problem
from cpcompare.core.references import names_in
from cpcompare.core.signatures import parameters_of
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

    @property
    def is_lesser(self) -> bool:
        """Whether it seems only to drive, print or test another."""
        return self.only_counts or bool(_BESIDE.match(self.entry.path[-1]))


class Functions:
    """The functions and methods of a file. Of two with one name, the later counts."""

    def __init__(self, source: PythonFile) -> None:
        found = (function for node in source.tree.body for function in _defined_by(node))
        self._source = source
        self._all = list({function.entry.path: function for function in found}.values())

    def candidates(self, fits: Callable[[Entry], bool], lesser: bool = False) -> list[Entry]:
        """Those that fit and are no other such function's helper. Lesser ones only on request."""
        entries = [function.entry for function in self._all if lesser or not function.is_lesser]
        able = [e for e in entries if fits(e) and not self._source.needs_input(e.path[0])]
        return _outermost(able, self._all)

    def named(self, name: str, shown: str) -> list[Entry]:
        """What `file.py:name` means: a function, `Class.method`, a method, or a whole class."""
        entries = [function.entry for function in self._all]
        public = [entry for entry in entries if name in entry.path and entry.path[-1][0] != "_"]
        if found := [entry for entry in entries if entry.name == name] or public:
            return found
        if any(name in statement.binds for statement in self._source.statements):
            return [Entry((name,), None)]  # imported, or made by a call
        if not entries:
            raise InputError(f"{shown} defines no function, so none called {name!r}")
        raise unknown(f"function in {shown}:", name, (entry.name for entry in entries))

    def likeliest(self, problem: Problem) -> Entry | None:
        """The function that is most like a solver, whether or not we know how to call it."""

        def likeness(function: _Function) -> tuple[bool, ...]:
            entry, used = function.entry, self._source.demonstrated
            outermost = not any(self.reaches(other.entry, entry) for other in chief)
            named = sounds_like_solver(entry, problem)
            return self.searches(entry), entry.path[-1] in used, outermost, named

        chief = [function for function in self._all if not function.is_lesser]
        return max(chief, key=likeness).entry if chief else None

    def searches(self, entry: Entry) -> bool:
        """Whether a function holds or reaches a recursion."""
        reached = self._source.reach(entry.path[:1])
        nodes = (ast.walk(stmt.node) for stmt in self._source.statements if stmt.binds & reached)
        functions = (node for some in nodes for node in some if isinstance(node, ast.FunctionDef))
        return any(function.name in mentions(function) for function in functions)

    def is_counted(self, entry: Entry) -> bool:
        """Whether another function does nothing but count what this one gives."""
        return any(other.only_counts and entry.path[-1] in other.uses for other in self._all)

    def reaches(self, entry: Entry, other: Entry) -> bool:
        """Whether one function uses another, directly or not."""
        return other != entry and other.path[-1] in _used_by(entry, self._all)

    def is_helper(self, entry: Entry, problem: Problem) -> bool:
        """Whether the search seems to lie in a function that this one never reaches."""
        if _MAKING.match(entry.path[-1]):
            return True
        reached = _used_by(entry, self._all) | {entry.path[-1]}
        return not sounds_like_solver(entry, problem) and any(
            other.entry.path[-1] in other.uses
            or (sounds_like_solver(other.entry, problem) and not other.is_lesser)
            for other in self._all
            if other.entry.path[-1] not in reached
        )


def sounds_like_solver(entry: Entry, problem: Problem) -> bool:
    name = entry.path[-1].lower().replace("_", "")
    stems = (word.replace("-", "")[:5] for word in (problem.name, *problem.aliases))
    return bool(_SOLVING.search(name)) or any(stem in name for stem in stems)


def _outermost(able: list[Entry], functions: Sequence[_Function]) -> list[Entry]:
    used = {entry: _used_by(entry, functions) for entry in able}

    def helps(entry: Entry, other: Entry) -> bool:
        return entry.path[-1] in used[other] and other.path[-1] not in used[entry]

    return [entry for entry in able if not any(helps(entry, other) for other in able)] or able


def entry_of(function: Callable[..., Any]) -> Entry:
    """The entry for a function or a class that is already in memory."""
    if isinstance(function, type) and (methods := list(_methods(function))):
        chief = [method.entry for method in methods if not method.is_lesser]
        first, *others = _outermost(chief or [method.entry for method in methods], methods)
        if others:
            names = listed([entry.name for entry in (first, *others)])
            raise InputError(f"there are several methods, {names}: pass a function that calls one")
        return first
    return _signed(function)


def _methods(kind: type) -> Iterator[_Function]:
    """The public methods, read from their bytecode, since a notebook's class has no source."""
    made = tuple(replace(slot, constructor=True) for slot in _signed(kind).slots or ())
    found = dict(inspect.getmembers(kind, inspect.isroutine))
    bodies = {
        name: body.__code__
        for name, method in found.items()
        if isinstance(body := inspect.unwrap(getattr(method, "__func__", method)), FunctionType)
    }
    early = names_in(bodies["__init__"]) if "__init__" in bodies else []
    for name, code in bodies.items():
        if not name.startswith("_"):
            plain = inspect.getattr_static(kind, name)
            skip = not isinstance(plain, staticmethod | classmethod)
            slots = made + (_signed(found[name]).slots or ())[skip:]
            counts = "len" in code.co_names and len(uses := set(code.co_names)) == 2
            entry = Entry((kind.__name__, name), slots, name in early)
            yield _Function(
                entry, frozenset(names_in(code)), counts and bool(uses & bodies.keys() - {name})
            )


def _signed(function: Callable[..., Any]) -> Entry:
    path = (getattr(function, "__name__", type(function).__name__),)
    try:
        parameters = list(parameters_of(function).values())
    except (TypeError, ValueError):
        return Entry(path, None)
    slots = tuple(
        Slot(parameter.name, optional, optional or parameter.kind is parameter.KEYWORD_ONLY)
        for parameter in parameters
        if parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
        for optional in [parameter.default is not parameter.empty]
    )
    return Entry(path, slots if slots or not parameters else None)


def _defined_by(node: ast.stmt) -> Iterator[_Function]:
    match node:
        case (
            ast.FunctionDef(name=name, args=arguments)
            | ast.Assign(targets=[ast.Name(id=name)], value=ast.Lambda(args=arguments))
        ):
            yield _Function(Entry((name,), _slots(arguments)), _uses(node), _only_counts(node))
        case ast.ClassDef() if not _is_callback(node):
            methods = {part.name: part for part in node.body if isinstance(part, ast.FunctionDef)}
            maker = methods.pop("__init__", None)
            made = _slots(maker.args, 1, constructor=True) if maker else _fields(node)
            graph = _graph_slot(maker, methods) if maker else ()
            for name, method in methods.items():
                static = "staticmethod" in map(ast.unparse, method.decorator_list)
                slots = made + _slots(method.args, 0 if static else 1) + graph
                entry = Entry((node.name, name), slots, bool(maker and name in _uses(maker)))
                if not name.startswith("__"):
                    yield _Function(entry, _uses(method), _only_counts(method))


def _is_callback(node: ast.ClassDef) -> bool:
    """Whether a class is there to hear of a library's solutions."""
    words = [backend.callback_base for backend in model_backends() if backend.callback_base]
    return any(word in ast.unparse(base) for base in node.bases for word in words)


def _graph_slot(maker: ast.FunctionDef, methods: dict[str, ast.FunctionDef]) -> tuple[Slot, ...]:
    """The way to give its graph to an object that is made empty: `add_edge`, or an attribute."""
    if adder := next((method for name, method in methods.items() if _ADDING.fullmatch(name)), None):
        both_ways = len(re.findall(r"\.append\(|\.add\(|\] = ", ast.unparse(adder))) > 1
        return (Slot("edges", optional=True, through=adder.name),) if both_ways else ()
    held = re.findall(r"self\.(graph|adj\w*) = ", ast.unparse(maker))
    return tuple(Slot(name, optional=True, through=name) for name in held[:1])


def _only_counts(node: ast.stmt) -> bool:
    lines = map(ast.unparse, getattr(node, "body", ()))
    text = "\n".join(line for line in lines if not line.startswith(("print(", "'", '"')))
    return any(re.fullmatch(pattern, text) for pattern in _COUNTING)


def _uses(node: ast.AST) -> frozenset[str]:
    """The names that it mentions, but for its nested functions, which hide others so named."""
    inner = {part.name for part in ast.walk(node) if isinstance(part, ast.FunctionDef)}
    return frozenset(mentions(node) - inner)


def _slots(arguments: ast.arguments, skip: int = 0, constructor: bool = False) -> tuple[Slot, ...]:
    ordered = [*arguments.posonlyargs, *arguments.args]
    required = len(ordered) - len(arguments.defaults)
    slots = []
    for at, parameter in enumerate(ordered):
        slots.append(Slot(parameter.arg, at >= required, at >= required, constructor))
    for parameter, default in zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True):
        slots.append(Slot(parameter.arg, default is not None, True, constructor))
    return tuple(slots[skip:])


def _fields(node: ast.ClassDef) -> tuple[Slot, ...]:
    """The parameters of a dataclass's constructor."""
    return tuple(
        Slot(ast.unparse(field.target), field.value is not None, True, True)
        for field in node.body
        if isinstance(field, ast.AnnAssign) and node.decorator_list
    )


def _used_by(entry: Entry, functions: Sequence[_Function]) -> set[str]:
    """The names that a function uses, directly or through other functions."""
    used = {name for f in functions if f.entry == entry for name in f.uses}
    while more := {name for f in functions if f.entry.path[-1] in used for name in f.uses} - used:
        used |= more
    return used
