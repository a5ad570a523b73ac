"""How one run of a solver ended, and the verdict on several."""

from collections.abc import Iterable
from enum import StrEnum


class Status(StrEnum):
    OK = "ok"
    WRONG = "wrong"
    ERROR = "error"
    TIMEOUT = "timeout"
    MEMORY = "memory"
    SKIPPED = "skipped"

    @property
    def at_fault(self) -> bool:
        return self in (Status.WRONG, Status.ERROR)


class Cause(StrEnum):
    """Why a run ended, where its status could mean more than one thing."""

    DIED = "died"  # an `error` in which the process ended without raising anything
    TOO_DEEP = "too_deep"  # `memory` ran out on the call stack
    GAVE_UP = "gave_up"  # a local search stopped before its `timeout`


class Verdict(StrEnum):
    AGREE = "agree"
    DISAGREE = "disagree"
    INCONCLUSIVE = "inconclusive"

    @property
    def exit_code(self) -> int:
        return {"agree": 0, "disagree": 1, "inconclusive": 3}[self]


def overall(verdicts: Iterable[Verdict]) -> Verdict:
    """The worst of several verdicts."""
    order = [Verdict.AGREE, Verdict.INCONCLUSIVE, Verdict.DISAGREE]
    return max(verdicts, key=order.index, default=Verdict.INCONCLUSIVE)
