"""What the backends of modelling libraries share.

A model's function returns `(model, variables, *extras)`. A function among the extras turns the
variables' values into the solution, and a dict holds settings for the library.
"""

from abc import abstractmethod
from collections.abc import Callable, Iterable
from typing import Any, ClassVar

from cpcompare.backends import library_backends
from cpcompare.backends.plain import Search
from cpcompare.core.solver import Driver
from cpcompare.core.values import Mode, Solution

Built = tuple[Any, ...]  # what a model's function returns
Rebuild = Callable[..., Any]  # that function, if it takes `beat`: a solution to improve on


class Model(Search):
    """A function that builds a model. Each library has a subclass."""

    textbook: ClassVar[str]  # the name of the row with its usual model
    model_class: ClassVar[str]  # in its package
    callback_base: ClassVar[str | None] = None  # a word in the name of a class that users extend

    @property
    def counts_nodes(self) -> bool:
        return False

    @classmethod
    @abstractmethod
    def drive(cls, built: Built, mode: Mode, threads: int, rebuild: Rebuild | None) -> Driver:
        """Make the driver. Raise NotImplementedError if the model does not suit the mode."""

    @classmethod
    @abstractmethod
    def every_variable(cls, model: Any) -> Any:
        """A list or dict of the variables, for a function that returns its model alone."""

    def driver(self, call: Callable[..., Any]) -> Driver:
        return self.drive(call(), self.mode, self.threads, call if "beat" in self.takes else None)


def model_backends() -> list[type[Model]]:
    """The backend of each modelling library."""
    return [backend for backend in library_backends() if issubclass(backend, Model)]


def backend_of(value: Any) -> type[Model] | None:
    """The backend that solves a value, if it is some library's model."""
    classes = {(cls.__module__.partition(".")[0], cls.__name__) for cls in type(value).__mro__}
    for backend in model_backends():
        if (backend.package, backend.model_class) in classes:
            return backend
    return None


def decoder(extras: Iterable[Any]) -> Callable[[tuple[Any, ...]], Solution]:
    """The function from the variables' values to the solution."""
    return next((extra for extra in extras if callable(extra)), tuple)
