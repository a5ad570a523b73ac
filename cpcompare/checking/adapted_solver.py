"""The worker's side of a `--with` row. It imports little, since its memory is measured."""

from collections.abc import Iterable
from typing import Any

from cpcompare.checking.adapter import Adapter, AnswerPlace, Claim, Task, item_of, read, says_none
from cpcompare.checking.submission.executor import Executor
from cpcompare.checking.submission.loading import LoadedCode
from cpcompare.checking.submission.models import as_model
from cpcompare.checking.submission.outcome import Invocation, part_of, snapshot
from cpcompare.checking.submission.python_file import PythonFile
from cpcompare.core.digest import Fault
from cpcompare.core.problem import Problem
from cpcompare.core.values import Instance, Mode, Solution
from cpcompare.problems.common.answers import answers_for


class AdaptedSolver:
    """The file's function, as a solver: it takes `**instance.args` and answers in our way.

    What it returns is passed on untouched where that can be, and `read` converts it later.
    """

    def __init__(
        self, problem: Problem, source: PythonFile, adapter: Adapter, mode: Mode, view: Any
    ) -> None:
        call, reading = adapter.call, adapter.reading
        self._call, self._reading, self._mode, self._view = call, reading, mode, view
        self._problem, self._answers = problem, answers_for(problem)
        self._shape = None if reading.shape is None else self._answers.shapes[reading.shape]
        self._lazy = reading.place is AnswerPlace.RETURNED and not (
            self._shape and self._shape.together
        )
        if self._lazy:
            self._loaded = LoadedCode(source, call.entry)
        else:
            self._executor = Executor(source)
            self._executor.prepare(Invocation(call.entry, (), "", mode, None))

    def __call__(self, **args: Any) -> Any:
        claim = self._reading.claim
        if claim is Claim.EXISTS or (claim is Claim.NUMBER and self._mode is Mode.BEST):
            raise NotImplementedError("it gives no solution: `cpcompare check` can test it")
        instance = Instance("", {}, args, self._view)
        task = Task(self._problem, self._answers, instance, self._mode)
        if not self._lazy:
            return self._converted(task)
        value = self._loaded.call(self._call.arguments(task), "")
        if made := as_model(value):
            return made
        value = part_of(value, self._reading.part)
        if claim is Claim.ONE:
            return self._one_or_none(value, instance)
        if claim is Claim.NUMBER:
            return int(value) if isinstance(value, float) and value.is_integer() else value or 0
        solutions: Iterable[Any] = value if isinstance(value, Iterable) else ()
        return solutions if self._shape else sum(1 for _ in solutions)

    def read(self, value: Any, instance: Instance) -> Solution:
        assert self._shape
        item = item_of(snapshot(value), self._shape, instance) if self._lazy else value
        if item.solution is None:
            given = item.given if isinstance(item.given, tuple) else (item.given,)
            raise Fault("invalid", given, f"gave an invalid solution: {item.fault}")
        return item.solution

    def _one_or_none(self, value: Any, instance: Instance) -> list[Any]:
        assert self._shape
        item = item_of(snapshot(value), self._shape, instance)
        taken = self._mode is Mode.BEST and item.solution is not None  # an empty knapsack
        return [] if item.blank or (says_none(item.given) and not taken) else [value]

    def _converted(self, task: Task) -> Any:
        """Call it and read an answer that is printed, kept, or readable only as a whole."""
        limit = 1 if self._mode is Mode.FIRST else None
        self._executor.prepare(self._call.invocation(task, limit, fresh=False))
        self._executor.run()
        outcome = self._executor.report()
        if outcome.limit or outcome.crashed:
            raise MemoryError if outcome.limit else RuntimeError(outcome.error)
        answer = read(self._reading, task, outcome)
        if self._shape is None:
            return int(answer.number or answer.total)
        if len(answer.items) < answer.total and self._mode is Mode.COUNT:
            return answer.total
        return answer.items
