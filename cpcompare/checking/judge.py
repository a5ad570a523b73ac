"""Whether one answer to one case is right, and if not, what shows it."""

import linecache
import os
from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from typing import Any

from cpcompare.checking.findings import Finding, Kind
from cpcompare.checking.outcome import Outcome
from cpcompare.checking.reading import Answer, Claim, Item
from cpcompare.checking.reference import Case, Unknown
from cpcompare.core.solutions import Mode, Number, Solution
from cpcompare.core.wording import amount, number
from cpcompare.problems.common.answers import answers_for


def judge(
    case: Case, outcome: Outcome, claim: Claim, answer: Answer, slack: float = 0
) -> Finding | None:
    """Raises Unknown where the reference cannot decide. `slack` is the leeway on an optimum."""
    if outcome.error and not outcome.deliberate:
        return crash(case, outcome)
    found = _invalid(case, answer)
    if found is None and case.mode is Mode.BEST:
        found = _optimum(case, answer, slack)
    elif found is None and claim is Claim.NUMBER:
        found = _count(case, answer.number)
    elif found is None and claim is Claim.LIST and case.mode is Mode.COUNT:
        found = _duplicate(case, answer) or _listing(case, answer, outcome.cut)
    elif found is None:
        found = _existence(case, answer)
    if found is None and case.mode is Mode.COUNT and answer.number is not None:
        found = _count(case, answer.number)
    return crash(case, outcome) if found and outcome.error else found


def finding(case: Case, kind: Kind, message: str, solution: Solution | None = None) -> Finding:
    drawing = None
    if solution is not None:
        with suppress(Exception):  # a problem need not be able to draw an invalid solution
            drawing = case.problem.draw(solution, case.instance)
    drawing = drawing if drawing and drawing.strip() and len(drawing) < 5000 else None
    usual = {one.name: one.default for one in case.problem.parameters if one.name != "n"}
    options = {k: value for k, value in case.instance.options.items() if value != usual.get(k)}
    return Finding(kind, options, message, solution, case.instance.title, drawing)


def crash(case: Case, outcome: Outcome) -> Finding:
    lines = [str(outcome.error)]
    for path, line, function, text in outcome.trace:
        lines.append(f'File "{os.path.basename(path)}", line {line}, in {function}')
        if code := text or linecache.getline(path, line).strip():  # only we can see a cell
            lines.append(f"    {code[:200]}")
    return finding(case, Kind.ERROR, "\n".join(lines))


def shown(value: Any) -> str:
    """As a list, which is how most people wrote it, and not at any length."""
    text = repr(_as_lists(value))
    return text if len(text) <= 100 else f"{text[:60].rpartition(' ')[0] or text[:60]} ..."


def _spelled(case: Case, solution: Solution) -> str:
    return shown(answers_for(case.problem).spell(solution, case.instance))


def _as_lists(value: Any) -> Any:
    return list(map(_as_lists, value[:101])) if isinstance(value, tuple) else value


def _about(case: Case, kind: Kind, message: str, item: Item) -> Finding:
    found = finding(case, kind, message, item.solution)
    return found if item.solution is not None else replace(found, witness=item.given)


def _invalid(case: Case, answer: Answer) -> Finding | None:
    wrong = [item for item in answer.items if item.fault]
    if not wrong:
        return None
    message = f"it gives {shown(wrong[0].given)}, but {wrong[0].fault}"
    if len(answer.items) > 1:
        message += f" ({len(wrong):,} invalid of {len(answer.items):,})"
    return _about(case, Kind.INVALID, message, wrong[0])


def key(item: Item) -> str:
    return repr(item.given if item.solution is None else item.solution)


def _duplicate(case: Case, answer: Answer) -> Finding | None:
    times = Counter(map(key, answer.items))
    repeated = next((one for one in times if times[one] > 1), None)
    if repeated is None:
        return None
    first, second, *_ = (item for item in answer.items if key(item) == repeated)
    message = f"it gives {shown(first.given)} {times[repeated]:,} times"
    if second.given != first.given:
        message = f"it gives {shown(first.given)} and {shown(second.given)}, which are the same"
    message += f" ({len(times):,} distinct of {len(answer.items):,})"
    return _about(case, Kind.DUPLICATE, message, first)


def counted(answer: Answer) -> Number:
    """The count that it states, or else how many solutions it gives."""
    return answer.total if answer.number is None else _exact(answer.number)


def _count(case: Case, count: int | float | None) -> Finding | None:
    right = case.count()
    if (count or 0) == right:
        return None
    given = "no number" if count is None else number(_exact(count))
    return finding(case, Kind.WRONG_COUNT, f"it gives {given}, and the count is {number(right)}")


def _listing(case: Case, answer: Answer, cut: bool) -> Finding | None:
    if cut:
        message = f"it goes on past {amount(answer.total, 'solution')}, of {case.count():,}"
        return finding(case, Kind.WRONG_COUNT, message)
    if answer.total < case.count():
        with suppress(Unknown):
            if lost := missing(case, answer):
                return _missing(case, answer, lost)
    elif answer.total > case.count() and is_whole(answer):
        raise Unknown("it gives more valid solutions than the reference has")
    return _count(case, answer.total)


def is_whole(answer: Answer) -> bool:
    """Whether every solution that it gave has been read."""
    return sum(item.solution is not None for item in answer.items) == answer.total


def missing(case: Case, answer: Answer) -> list[Solution]:
    found = set(map(key, answer.items))
    return [one for one in case.solutions() if repr(one) not in found] if is_whole(answer) else []


def _missing(case: Case, answer: Answer, lost: list[Solution]) -> Finding:
    if not answer.items or not isinstance(lost[0], tuple):
        message = f"it gives {answer.total:,} of {amount(case.count(), 'solution')}"
        lacked = _spelled(case, lost[0])
        found = finding(case, Kind.MISSING, f"{message}, and lacks {lacked}", lost[0])
        return replace(found, prefix=None if answer.items else ())
    prefix, witness = _vanishing([item.solution or () for item in answer.items], lost)
    lacked = _spelled(case, witness)
    message = f"it gives {answer.total:,} of {case.count():,} solutions, and lacks {lacked}"
    if prefix != witness:
        message += f"; every solution that begins {_spelled(case, prefix)} is missing"
    return replace(finding(case, Kind.MISSING, message, witness), prefix=prefix)


def _vanishing(found: Collection[Solution], lost: list[Solution]) -> tuple[Solution, Solution]:
    """The shortest prefix that no found solution has, and a missing solution that has it."""
    for length in range(1, max(map(len, lost))):
        reached = {repr(one[:length]) for one in found}
        for solution in lost:
            if repr(solution[:length]) not in reached:
                return solution[:length], solution
    return lost[0], lost[0]


def _existence(case: Case, answer: Answer) -> Finding | None:
    if answer.items:
        return None
    example = case.example()
    if answer.exists and example is None:
        return finding(
            case, Kind.WRONG_COUNT, "it says that there is a solution, and there is none"
        )
    if not answer.exists and example is not None:
        message = f"it finds no solution, but {_spelled(case, example)} is one"
        return replace(finding(case, Kind.MISSING, message, example), prefix=())
    return None


def achieved(case: Case, answer: Answer) -> Number | None:
    """The value of its solution, or else the optimum that it states."""
    if answer.items:
        last = answer.items[-1]
        return None if last.fault or last.solution is None else case.value(last.solution)
    return None if answer.number is None else _exact(answer.number)


def _optimum(case: Case, answer: Answer, slack: float) -> Finding | None:
    value = achieved(case, answer)
    if value is None:
        return _existence(case, answer)
    if answer.items and answer.number is not None and _differ(answer.number, value, slack):
        given = shown(answer.items[-1].given)
        message = f"it states {number(_exact(answer.number))}, but {given} comes to {number(value)}"
        return _about(case, Kind.INVALID, message, answer.items[-1])
    best = case.optimum()
    if best is not None and not _differ(value, best, slack):
        return None
    worse = best is not None and (value < best) == case.problem.maximize
    if answer.items and not worse:
        raise Unknown("it gives a valid solution that beats the reference")
    message = f"it gives {number(value)}, "
    if best is None:
        return finding(case, Kind.NOT_OPTIMAL, message + "and there is no solution")
    message += f"and the optimum is {number(best)}" + ("" if worse else ": no solution does better")
    try:
        return finding(case, Kind.NOT_OPTIMAL, message, case.example())
    except Unknown:
        return finding(case, Kind.NOT_OPTIMAL, message)


def _differ(one: Number | float, other: Number, slack: float) -> bool:
    return abs(Fraction(_exact(one)) - Fraction(other)) > slack


def _exact(value: Number | float) -> Number:
    """To 12 figures, as a user's own objective is."""
    if not isinstance(value, float):
        return value
    return int(value) if value.is_integer() else Decimal(f"{value:.12g}")
