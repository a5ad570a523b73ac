"""The limits and other settings that solvers run under. The fields are keys of the JSON report."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from cpcompare.core.parameters import parsed, positive_number, whole_number

NO_TIMEOUT = 10**7  # seconds; the most that a limit can be


@dataclass(frozen=True)
class Settings:
    """How solvers are run and judged."""

    timeout: float = 10.0
    memory: float = 2048.0  # in MB
    repeat: int | None = None  # None adapts to the run's length
    seed: int = 0
    threads: int = 1
    strict: bool = False
    stats: bool = False  # the counters are wanted in full

    @property
    def recount_seconds(self) -> float:
        """For how long a search that timed out is run again, with its counters on."""
        return self.timeout if self.stats else min(self.timeout, max(1, self.timeout / 4))


_PARSERS: dict[str, Any] = {
    "timeout": positive_number(NO_TIMEOUT),
    "memory": positive_number(10**8),
    "repeat": whole_number(1, 10_000),
    "threads": whole_number(1, 1024),
    "strict": bool,
    "stats": bool,
}


def make_settings(limits: Mapping[str, Any], seed: int = 0) -> Settings:
    """Parse the settings that `limits` gives, as text or as values. Other keys are ignored."""
    given = [name for name in _PARSERS if limits.get(name) is not None]
    values = {name: parsed(name, _PARSERS[name], limits[name]) for name in given}
    return Settings(seed=seed, **values)
