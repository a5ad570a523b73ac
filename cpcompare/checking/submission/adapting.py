"""The worker's side of a user's adapter: the `solver` that its `call` is given."""

import ast
import io
import sys
import traceback
from collections.abc import Callable, Iterable, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from typing import Any

from cpcompare.checking.submission import loading
from cpcompare.checking.submission.command import ProgramFailed, run_program
from cpcompare.checking.submission.loading import Tail
from cpcompare.checking.submission.outcome import Printed, Slot
from cpcompare.checking.submission.python_file import PythonFile, mentions
from cpcompare.core.cells import PickledFunction
from cpcompare.core.errors import is_users
from cpcompare.core.stopwatch import off_the_clock
from cpcompare.workers.children import repeat_in_children


@dataclass(frozen=True)
class AdaptedCode:
    """A submission, which may be a program's command, with the adapter that calls it."""

    submission: PythonFile | PickledFunction | Sequence[str]
    adapter: PythonFile | PickledFunction


class LoadedAdapter:
    """One load of an adapter and its submission. It is used as a `LoadedCode` is."""

    holder = None

    def __init__(self, code: AdaptedCode) -> None:
        self.globals: dict[str, Any] = {}  # none is looked at: the adapter returns the answer
        self.lacks: str | None = None
        self._submission, self._wanted = code.submission, set[str]()
        if isinstance(code.adapter, PickledFunction):
            self._call = loading.unpickled(code.adapter)
            self._wanted = set(getattr(getattr(self._call, "__code__", None), "co_names", ()))
        else:
            names = loading.namespace(code.adapter, "adapter")
            exec(code.adapter.compile(code.adapter.tree.body), names)
            self._call, self._wanted = names["call"], mentions(code.adapter.tree)
        self._module: _Module | None = None
        self._solver: Callable[..., Any]
        match code.submission:
            case PythonFile(tree=tree):
                self.lacks = loading.import_libraries(tree.body)
            case PickledFunction():
                self._solver = loading.unpickled(code.submission)
            case command:
                self._solver = lambda text="", *more: run_program(command, str(text), more)

    def call(self, arguments: Iterable[tuple[Slot, Any]], text: str) -> Any:
        if isinstance(self._submission, PythonFile) and not (self._module and self._module.clean):
            with off_the_clock():
                self._module = _Module(self._submission, self._wanted)
                self._solver = _stand_in(self._module)
        return self._call(self._solver, **{slot.name: value for slot, value in arguments})

    def is_at_fault(self, error: BaseException) -> bool:
        """Whether an error arose in the adapter, with none of the submission's code running."""
        if isinstance(error, NameError) and self._module and error.name in self._module.defined:
            return True  # the demonstration sets it, so the adapter must
        own = getattr(self._call, "__globals__", None)
        frames = (frame for frame, _ in traceback.walk_tb(error.__traceback__))
        running = [frame for frame in frames if is_users(frame.f_code.co_filename)]
        return not isinstance(error, ProgramFailed) and all(f.f_globals is own for f in running)


class _Module:
    """A file as a module, without its demonstration.

    Its statements run when a name is first asked for. So a global that the adapter has set by
    then replaces the file's own, and what the file builds from that global follows it.
    """

    def __init__(self, source: PythonFile, wanted: set[str]) -> None:
        self.source, self.given = source, dict[str, Any]()
        self.names = loading.namespace(source, "submission")
        self._module = sys.modules["submission"]
        self.clean = True  # the adapter has only called it, so it may be called again
        self.defined = {name for statement in source.statements for name in statement.binds}
        self._wanted = frozenset(wanted & source.functions or source.functions)
        self._done = set[ast.stmt]()

    def get(self, name: str) -> Any:
        if not self._done or (name in self.defined and name not in self.names):
            self.load(self._wanted | ({name} & self.defined))
        value = getattr(self._module, name)
        self.clean &= callable(value) or name.startswith("__")
        return value

    def set(self, name: str, value: Any) -> None:
        self.names[name] = self.given[name] = value
        self.clean = False

    def load(self, wanted: frozenset[str]) -> None:
        plain = {n: v for n, v in self.given.items() if isinstance(v, int | str | list | dict)}
        repeat_in_children("submission", _load_in_child, self.source, wanted, plain)
        with off_the_clock():
            for statement, vital in loading.setup(self.source, wanted, frozenset(self.given)):
                if statement.node not in self._done:
                    self._done.add(statement.node)
                    loading.run_statement(statement, vital, self.names)
                    self.names.update((n, self.given[n]) for n in statement.binds & {*self.given})

    def run(self, text: str = "", *arguments: object, **values: Any) -> Printed:
        """Run the whole file as a script, with some assignments replaced."""
        values, output = self.given | values, Tail()
        source = self.source.assigning({name: f"__given__[{name!r}]" for name in values})
        stream = io.TextIOWrapper(output, "utf-8", "replace")  # type: ignore[type-var]
        with redirect_stdout(stream):
            try:
                words = list(map(str, arguments))
                loading.run_script(source, str(text), words, {"__given__": values})
            except SystemExit as ended:
                if ended.code:
                    raise
        stream.flush()
        self.clean = False
        return Printed(output.text())


def _load_in_child(source: PythonFile, wanted: frozenset[str], given: dict[str, Any]) -> None:
    module = _Module(source, set(wanted))
    for name, value in given.items():
        module.set(name, value)
    module.load(wanted)


def _stand_in(module: _Module) -> Callable[..., Any]:
    """An object that passes for the module, and that runs the file when it is called."""

    class Solver:
        def __getattribute__(self, name: str) -> Any:
            return module.get(name)

        def __setattr__(self, name: str, value: Any) -> None:
            module.set(name, value)

        def __dir__(self) -> list[str]:
            return list(module.get("__dict__"))

        def __call__(self, text: str = "", /, *arguments: object, **values: Any) -> Printed:
            return module.run(text, *arguments, **values)

    return Solver()
