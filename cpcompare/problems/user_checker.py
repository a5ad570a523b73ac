"""A problem file's `check`: which of its results approve, which refuse, and which are unclear."""

import traceback
from collections.abc import Callable, Collection, Generator, Iterator, Mapping
from functools import cached_property
from itertools import islice
from reprlib import repr as brief
from typing import Any

from cpcompare.core.errors import describe
from cpcompare.core.problem import ProblemError
from cpcompare.core.values import Instance
from cpcompare.problems.user_habits import Habits, habits_of

CRASHED = "the checker broke down: it raised"  # by accident, so either side may be at fault
_REFUSED = "the checker refuses it"
_MOST_COMPLAINTS = 10
_OWN_FAULTS = (NameError, ImportError, OSError, NotImplementedError)  # no solution causes these


class Checker:
    """Returns the rule that a solution breaks, or None. Raises ProblemError if it cannot tell."""

    def __init__(self, path: str, check: Callable[..., Any]) -> None:
        self._path, self._check = path, check

    def __call__(self, solution: Any, instance: Instance) -> str | None:
        try:
            outcome = self._check(solution, **instance.args)
            if isinstance(outcome, Iterator):
                outcome = list(islice(_with_result(outcome), _MOST_COMPLAINTS))
        except (Exception, SystemExit) as error:
            return self._raised(error, solution)
        if outcome is None:
            return self._silence(solution)
        # Python has one empty tuple, so that may be no complaints, or `solution and ...`.
        if (
            outcome is solution
            and isinstance(outcome, Collection)
            and (outcome or self._habits.tests)
        ):
            raise self._unclear("the solution itself", solution)
        return self._read(_native(outcome), solution)

    def _read(self, outcome: Any, solution: Any) -> str | None:
        match outcome:
            case bool():
                return None if outcome else _REFUSED
            case str():
                return outcome or None
            case Exception():
                return describe(outcome)
            case tuple([False, *why]):
                return " ".join(map(str, why)) or _REFUSED
            case tuple([True, *more]) if not any(isinstance(item, bool) for item in more):
                return None
            case Collection() if not outcome:
                return None
            case Collection() if _is_complaint(outcome):
                if isinstance(outcome, list | tuple) and isinstance(outcome[0], str):
                    return "; ".join(map(str, outcome[:_MOST_COMPLAINTS]))
                return f"the checker returned {brief(outcome)}"
        raise self._unclear(brief(outcome), solution)

    def _silence(self, solution: Any) -> str | None:
        """None approves, unless the checker has another way to say yes."""
        if not self._habits.tests:
            return None
        if self._habits.says_true and not self._habits.complains:
            return f"{_REFUSED}: it returned None, where True would approve"
        raise self._unclear("None", solution, "since it can also return True")

    @cached_property
    def _habits(self) -> Habits:
        return habits_of(self._check)

    def _raised(self, error: BaseException, solution: Any) -> str:
        frames = traceback.extract_tb(error.__traceback__)
        uncalled = len(frames) == 1 and "argument" in str(error)
        if uncalled or (isinstance(error, _OWN_FAULTS) and type(error) is not UnboundLocalError):
            advice = "; it must take the solution, and every name in PARAMETERS" if uncalled else ""
            raise ProblemError(f"{self._path}: check() failed: {describe(error)}{advice}") from None
        if isinstance(solution, int):
            return f"the checker raised {describe(error)}; to give just one solution, yield it"
        meant = isinstance(error, AssertionError) or (frames[-1].line or "").startswith("raise ")
        return f"{'the checker raised' if meant else CRASHED} {describe(error)}"

    def _unclear(self, what: str, solution: Any, why: str = "") -> ProblemError:
        return ProblemError(
            f"{self._path}: check() returned {what} for {brief(solution)}, which could mean good "
            f"or bad{why and ', '}{why}: always return True or False, or else a sentence for a "
            "bad solution and None for a good one"
        )


def _with_result(complaints: Iterator[Any]) -> Generator[Any, None, None]:
    """What a checker yields, and then what it returns, unless that approves."""
    result = yield from complaints  # type: ignore[func-returns-value]
    if result is not None and result is not True:
        yield result


def _native(value: Any) -> Any:
    """Turn NumPy's values into Python's, also just inside a tuple or a list."""

    def converted(item: Any) -> Any:
        return item.tolist() if hasattr(item, "tolist") else item

    if isinstance(value, tuple):
        return tuple(map(converted, value))
    return list(map(converted, value)) if isinstance(value, list) else converted(value)


def _is_complaint(outcome: Collection[Any]) -> bool:
    """Whether it names something wrong. Flags, as in `[True, False]` or `(1, "ok")`, do not."""
    match items := list(outcome.values() if isinstance(outcome, Mapping) else outcome):
        case [1, str()]:
            return False
    if any(isinstance(item, bool) for item in items):
        return False
    return not all(
        item is None or (isinstance(item, Collection) and not len(item)) for item in items
    )
