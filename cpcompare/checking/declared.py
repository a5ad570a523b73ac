"""Reads a user's adapter, which declares how to call submissions. docs/check.md lists its names."""

import ast
import io
import os
import sys
from collections.abc import Callable, Mapping
from contextlib import redirect_stdout
from dataclasses import dataclass
from types import ModuleType
from typing import Any

from cpcompare.checking.adapter import Call
from cpcompare.checking.conventions import Claim, Conventions
from cpcompare.checking.submission.outcome import Entry, Slot
from cpcompare.checking.submission.python_file import PythonFile
from cpcompare.core.cells import PickledFunction
from cpcompare.core.errors import InputError, describe, unknown
from cpcompare.core.problem import Problem, ProblemError
from cpcompare.core.signatures import parameters_of
from cpcompare.core.values import Instance, Mode
from cpcompare.core.wording import listed
from cpcompare.problems.common.answers import Answers, answers_for

_CLAIMS = {
    "all": (Claim.LIST, Mode.COUNT),
    "one": (Claim.ONE, None),
    "count": (Claim.NUMBER, Mode.COUNT),
    "optimum": (Claim.NUMBER, Mode.BEST),
    "yes or no": (Claim.EXISTS, Mode.COUNT),
}
_KINDS: Mapping[str, tuple[tuple[type, ...], str]] = {  # every other convention is True or False
    "BLANK": ((int, str, type(None)), "a number, a character or None"),
    "COLORS": ((int,), "a whole number"),
    "SMALLEST": ((int,), "a whole number"),
    "LARGEST": ((int,), "a whole number"),
    "ANSWER": ((str,), "text"),
    "SHAPE": ((str,), "text"),
}


@dataclass(frozen=True)
class Declared:
    """A user's adapter. Without a `call` it states only conventions, and the call is guessed."""

    name: str  # as the report shows it
    code: PythonFile | PickledFunction
    call: Call | None
    conventions: Conventions
    mode: Mode | None = None  # the one in which its ANSWER makes sense
    accepts: Callable[[Instance], bool] = lambda _: True


def read_adapter(adapter: object, problem: Problem) -> Declared:
    """Read an adapter's file, or take a function as its `call`. Raises InputError for a bad one."""
    answers = answers_for(problem)
    if callable(adapter):
        from cpcompare.core.pickling import pickle_function

        name = "the adapter"
        return Declared(
            name, pickle_function(adapter), _call(adapter, name, answers), Conventions()
        )
    if not isinstance(adapter, str | os.PathLike):
        raise InputError(f"an adapter is a file's name or a function, not {type(adapter).__name__}")
    name, source = os.path.basename(adapter), PythonFile.read(os.fspath(adapter))
    names = _run(source, name)
    stated = _stated(source, names, name, answers)
    if not (stated or "call" in names or "accepts" in names):
        parts = listed(sorted(answers.offered))
        raise InputError(f"{name} is no adapter: define call(solver, ...), which may take {parts}")
    claim, mode = _choice(name, "ANSWER", stated, _claims_of(problem)) or (None, None)
    shapes = {shape.text: place for place, shape in enumerate(answers.shapes)}
    conventions = Conventions(
        {key: stated[key] for key in answers.conventions if key in stated},
        stated.get("SMALLEST", 0),
        stated.get("LARGEST"),
        stated.get("BOTH_DIRECTIONS", False),
        claim,
        _choice(name, "SHAPE", stated, shapes),
    )
    if conventions.shape is not None and claim in (Claim.NUMBER, Claim.EXISTS):
        raise InputError(f"{name}: SHAPE is for solutions, and ANSWER is {stated['ANSWER']!r}")
    call = _call(names["call"], name, answers) if "call" in names else None
    return Declared(name, source, call, conventions, mode, _filter(names, name, answers))


def _run(source: PythonFile, name: str) -> dict[str, Any]:
    """Run the file, which may import those beside it, and return its globals."""
    module = sys.modules["_adapter"] = ModuleType("_adapter")  # a dataclass looks for its module
    module.__file__, names = source.path, vars(module)
    sys.path.append(folder := os.path.dirname(source.path))
    try:
        with redirect_stdout(io.StringIO()):
            exec(source.compile(source.tree.body), names)
    except (Exception, SystemExit) as error:
        raise InputError(f"{name} cannot be loaded: {describe(error)}") from None
    finally:
        sys.path.remove(folder)
    return names


def _stated(
    source: PythonFile, names: Mapping[str, Any], name: str, answers: Answers
) -> dict[str, Any]:
    """The conventions that it sets. Any other constant that it never uses is a mistyped one."""
    known = [*answers.conventions, "SMALLEST", "LARGEST", "ANSWER", "SHAPE"]
    if answers.reversible:
        known.append("BOTH_DIRECTIONS")
    used = {n.id for n in ast.walk(source.tree) if isinstance(n, ast.Name) and _is_read(n)}
    for key in (key for statement in source.statements for key in sorted(statement.binds)):
        if (key.isupper() or key.upper() in known) and key not in (*known, *used):
            raise InputError(f"{name} sets {key}, but the conventions here are {listed(known)}")
    stated = {key: names[key] for key in known if key in names}
    for key, value in stated.items():
        kinds, text = _KINDS.get(key, ((bool,), "True or False"))
        if type(value) not in kinds:
            raise InputError(f"{name}: {key} must be {text}, not {value!r}")
    return stated


def _is_read(name: ast.Name) -> bool:
    return isinstance(name.ctx, ast.Load)


def _claims_of(problem: Problem) -> dict[str, tuple[Claim, Mode | None]]:
    return {text: pair for text, pair in _CLAIMS.items() if pair[1] in (None, *problem.modes)}


def _choice(name: str, key: str, stated: Mapping[str, Any], choices: Mapping[str, Any]) -> Any:
    if key in stated and stated[key].lower() not in choices:
        texts = ", ".join(map(repr, choices))
        raise InputError(f"{name}: {key} cannot be {stated[key]!r}: choose from {texts}")
    return choices[stated[key].lower()] if key in stated else None


def _call(function: Any, name: str, answers: Answers) -> Call:
    parameters = _parameters(function, f"{name}: call")
    if not parameters or parameters[0] in answers.offered:
        raise InputError(f"{name}: the first parameter of call must be the solver")
    passes = _passes(function, parameters[1:], f"{name}: call", answers)
    return Call(Entry(("call",), tuple(slot for slot, _ in passes)), passes, declared_in=name)


def _filter(names: Mapping[str, Any], name: str, answers: Answers) -> Callable[[Instance], bool]:
    """The adapter's `accepts`, as a test of an instance."""
    if (function := names.get("accepts")) is None:
        return lambda _: True
    where = f"{name}: accepts"
    passes = _passes(function, _parameters(function, where), where, answers)

    def accepts(instance: Instance) -> bool:
        try:
            given = {slot.name: answers.offered[slot.name].make(instance) for slot, _ in passes}
            with redirect_stdout(io.StringIO()):
                return bool(function(**given))
        except NotImplementedError:  # the instance has no such form
            return False
        except Exception as error:
            raise ProblemError(f"{where} fails at {instance.title}: {describe(error)}") from None

    return accepts


def _parameters(function: Any, where: str) -> list[str]:
    if not callable(function):
        raise InputError(f"{where} must be a function")
    return list(parameters_of(function))


def _passes(
    function: Any, names: list[str], where: str, answers: Answers
) -> tuple[tuple[Slot, str], ...]:
    """The form that each parameter asks for by its name. `**others` gets one for each role."""
    parameters, wanted = parameters_of(function), []
    for name in names:
        if name in answers.offered:
            wanted.append(name)
        elif parameters[name].kind is parameters[name].VAR_KEYWORD:
            wanted += [form.role for form in answers.forms if form.role in answers.offered]
        elif parameters[name].default is parameters[name].empty:
            raise InputError(f"{where} has an {unknown('parameter', name, answers.offered)}")
    return tuple((Slot(n, keyword=True), answers.offered[n].text) for n in dict.fromkeys(wanted))
