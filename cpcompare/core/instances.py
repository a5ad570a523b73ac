"""Sequences of instances that do not hold them all: together they may fill memory."""

import operator
import pickle
import weakref
from collections.abc import Callable, Sequence
from functools import lru_cache
from tempfile import SpooledTemporaryFile
from typing import Any

from cpcompare.core.values import Instance

_HELD_BYTES = 2**20


class BuiltInstances(Sequence[Instance]):
    """Each is built when it is asked for."""

    def __init__(self, size: int, build: Callable[[int], Instance]) -> None:
        self._indices, self._build = range(size), lru_cache(2)(build)

    def __len__(self) -> int:
        return len(self._indices)

    def __getitem__(self, index: Any) -> Any:
        return self._build(self._indices[operator.index(index)])


class StoredInstances(Sequence[Instance]):
    """They wait in a temporary file, once there are more than a few."""

    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(_HELD_BYTES)  # noqa: SIM115
        self._starts: list[int] = []
        weakref.finalize(self, self._file.close)

    def append(self, instance: Instance) -> None:
        self._starts.append(self._file.seek(0, 2))
        pickle.dump(instance, self._file)

    def __len__(self) -> int:
        return len(self._starts)

    def __getitem__(self, index: Any) -> Any:
        self._file.seek(self._starts[operator.index(index)])
        return pickle.load(self._file)
