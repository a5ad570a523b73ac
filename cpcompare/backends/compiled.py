"""Counts compiled by Numba. Each is a module of handwritten/compiled, called its *kernel*."""

import os
import sys
from typing import Any, Protocol, cast

from cpcompare.backends.plain import Count


class Kernel(Protocol):
    """What such a module defines beside its solver. `args` are the solver's own."""

    SPLIT: str  # checkpoints hold this name, so it changes whenever the parts do

    def is_cached(self) -> bool: ...
    def warm_up(self) -> None: ...
    def split(self, **args: Any) -> int: ...
    def count_part(self, index: int, **args: Any) -> int: ...


class Compiled(Count):
    package = distribution = "numba"

    def warm_up(self) -> None:
        super().warm_up()
        self.kernel = cast(Kernel, sys.modules[self.function.__module__])
        if not self.kernel.is_cached():
            self._compile()
        self.kernel.warm_up()

    def _compile(self) -> None:
        """Compile in one worker on each machine. The others wait, and find it in the cache."""
        from filelock import FileLock

        with FileLock(os.path.join(os.environ["NUMBA_CACHE_DIR"], "compiling.lock")):
            if not self.kernel.is_cached():
                self.say(
                    "compiling the kernel (the inner loops) to machine code: this is done once"
                )
                self.kernel.warm_up()


LIBRARY = Compiled
