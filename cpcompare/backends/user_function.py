"""A user's own function. What it returns shows which kind of solver it is."""

import operator
from collections.abc import Callable, Iterable
from typing import Any

from cpcompare.backends.model import backend_of, model_backends
from cpcompare.backends.plain import CountOnly, Search, Stream
from cpcompare.core.solver import Driver


class UserFunction(Search):
    def warm_up(self) -> None:
        super().warm_up()
        model_backends()  # imports them

    def driver(self, call: Callable[..., Any]) -> Driver:
        made = call()
        if isinstance(made, tuple) and made and (backend := backend_of(made[0])):
            rebuild = call if "beat" in self.takes else None
            return backend.drive(made, self.mode, self.threads, rebuild)
        if isinstance(made, Iterable):
            return Stream(made)
        if hasattr(made, "__index__") and not isinstance(made, bool):
            return CountOnly(operator.index(made))
        raise TypeError(f"it returned {made!r}, not solutions, a count or (model, variables)")
