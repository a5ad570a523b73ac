"""The driver for python-constraint."""

from collections.abc import Callable, Iterable
from typing import Any

from cpcompare.backends.plain import Driver, Emit, Stream, decoder
from cpcompare.core.problem import Solution


class PythonConstraint(Driver):
    """Given `rebuild`, it optimises: it asks for a model that beats the last solution."""

    builds = True

    def __init__(self, made: tuple[Any, ...], rebuild: Callable[..., Any] | None) -> None:
        self.rebuild = rebuild
        self._use(made)

    def count(self) -> int:
        return Stream(self._assignments()).count()

    def each(self, emit: Emit) -> None:
        if self.rebuild is None:
            Stream(map(self._solution, self._assignments())).each(emit)
            return
        while (assignment := next(iter(self._assignments()), None)) is not None:
            solution = self._solution(assignment)
            if emit(solution) or not self.variables:
                return
            self._use(self.rebuild(beat=solution))

    def _use(self, made: tuple[Any, ...]) -> None:
        self.problem, variables, *extras = made
        self.variables = list(variables)
        self.decode = decoder(extras)

    def _assignments(self) -> Iterable[dict[Any, Any]]:
        # With no variables the library finds nothing, though the empty assignment is a solution.
        return self.problem.getSolutionIter() if self.problem._variables else [{}]

    def _solution(self, assignment: dict[Any, Any]) -> Solution:
        return self.decode(tuple(map(assignment.__getitem__, self.variables)))
