"""The verdict: a pure function of the results."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial

from cpcompare.comparing.classes import class_count, doubt, findings, judged_by_classes
from cpcompare.comparing.results import Comparison, Result, Witness
from cpcompare.core.status import Status, Verdict
from cpcompare.core.tolerance import beats, same, too_small
from cpcompare.core.values import Mode, Number, Published, updated
from cpcompare.core.wording import amount, listed, number

_LIMITS = (Status.TIMEOUT, Status.MEMORY)
_ALONE = "There is no second opinion to confirm it, from another solver or a published value."
ONE_DESCRIPTION = "from one description, so this vouches for the solvers and not for the model"
_ALL_MARKED = "Every row that finished breaks symmetry, so a class that all miss would not show."
_TOO_SMALL = (
    "The optima differ, but floats this small may differ by rounding alone: make objective() "
    "return a logarithm, an int or a Decimal."
)


def judge(comparison: Comparison, required: Iterable[str] = ()) -> Comparison:
    """Mark who is wrong, and give the verdict with its reason.

    A solver in `required` that did not finish makes the comparison inconclusive.
    """
    compare = {Mode.COUNT: _counts, Mode.FIRST: _firsts, Mode.BEST: _optima}[comparison.mode]
    comparison = updated(comparison, results=tuple(compare(comparison)))
    if comparison.mode is Mode.COUNT:
        comparison = updated(comparison, results=tuple(judged_by_classes(comparison)))
        comparison = updated(comparison, up_to_symmetry=class_count(comparison.results))
    results = comparison.results
    right = [result for result in results if result.ok]
    faulty = [result.solver for result in results if result.status.at_fault]
    unfinished = [row.solver for row in results if not row.ok and row.solver in required]
    whole = [row for row in right if not (comparison.by_classes and row.breaks_symmetry)]
    tied = len({result.count for result in whole}) > 1

    if faulty:
        verdict, summary = Verdict.DISAGREE, f"{listed(faulty)} failed."
        if right and not tied:
            summary += " " + _agreement(comparison, right)
    elif tied:
        counts = listed([f"{row.solver} counted {number(row.count or 0)}" for row in whole])
        verdict, summary = Verdict.DISAGREE, f"{counts}, and nothing shows which is right."
    elif not right:
        verdict, summary = Verdict.INCONCLUSIVE, "No solver finished."
    elif unconfirmed := _doubt(comparison, right):
        verdict = Verdict.INCONCLUSIVE
        summary = f"{_agreement(comparison, right)} {unconfirmed}"
    elif too_small(_optima_given(comparison, right)):
        verdict, summary = Verdict.INCONCLUSIVE, _TOO_SMALL
    elif unfinished:
        verdict = Verdict.INCONCLUSIVE
        summary = f"{listed(unfinished)} did not finish. {_agreement(comparison, right)}"
    else:
        verdict, summary = Verdict.AGREE, _agreement(comparison, right)

    one_description = bool(right) and all(result.described for result in right)
    if one_description:
        rows = "that passed" if faulty else "that finished"
        summary += f" Every row {rows} comes {ONE_DESCRIPTION}."
    elif verdict is Verdict.AGREE and _all_marked(comparison, right):
        summary += f" {_ALL_MARKED}"
    return updated(comparison, verdict=verdict, summary=summary, one_description=one_description)


def _doubt(comparison: Comparison, right: Sequence[Result]) -> str | None:
    """Say so, if a second opinion is lacking."""
    if comparison.by_classes and any(result.breaks_symmetry for result in right):
        return doubt(comparison, right)
    published = comparison.published or (comparison.published_classes and right[0].class_digest)
    return None if len(right) > 1 or published or _self_evident(comparison, right[0]) else _ALONE


def _all_marked(comparison: Comparison, right: Sequence[Result]) -> bool:
    """Whether the rows could all have cut away the same part of the problem, unnoticed."""
    published = comparison.published_classes if comparison.by_classes else comparison.published
    confirmed = published or _self_evident(comparison, right[0])
    return not confirmed and all(result.breaks_symmetry for result in right)


def reference_count(results: Sequence[Result], published: Published | None) -> Result | None:
    """The finished count to trust most, unless the best two are tied.

    Evidence comes before votes. A published value decides. Then, solutions that were checked and
    distinct prove that there are at least so many, whatever the majority says.
    """
    pool = [result for result in results if result.ok and not result.breaks_symmetry]
    if published:
        pool = [result for result in pool if result.count == published.value]
    proven = max((result.count or 0 for result in pool if result.distinct), default=0)
    pool = [result for result in pool if (result.count or 0) >= proven]
    counts = Counter(result.count for result in pool)
    digests = Counter(result.digest for result in pool if result.digest)
    if len(leaders := counts.most_common(2)) > 1 and leaders[0][1] == leaders[1][1]:
        return None
    return max(
        pool,
        key=lambda row: (counts[row.count], bool(row.distinct), digests[row.digest or ""]),
        default=None,
    )


def _counts(comparison: Comparison) -> Iterable[Result]:
    published = comparison.published
    marked = [row for row in comparison.results if row.ok and row.breaks_symmetry and row.distinct]
    fullest = max(marked, key=lambda row: row.count or 0, default=None)
    least = (fullest.count or 0) if fullest and not published else 0
    enough = [result for result in comparison.results if (result.count or 0) >= least]
    reference = reference_count(enough, published)
    for result in comparison.results:
        counted = f"counted {number(result.count or 0)}"
        if not result.ok or result.breaks_symmetry:
            yield result
        elif published and result.count != published.value:
            yield result.blamed(f"{counted}, but {_states(published)}")
        elif fullest and (result.count or 0) < least:
            yield result.blamed(f"{counted}, but {fullest.solver} found {number(least)}")
        elif reference and result.count != reference.count:
            other = f"{reference.solver} counted {number(reference.count or 0)}"
            yield result.blamed(f"{counted}, but {other}")
        elif reference and result.digest and reference.digest not in (None, result.digest):
            yield result.blamed(f"{counted} too, but not the same solutions as {reference.solver}")
        else:
            yield result


def _firsts(comparison: Comparison) -> Iterable[Result]:
    published = comparison.published
    finder = next((result for result in comparison.results if _holds_solution(result)), None)
    for result in comparison.results:
        if not result.ok:
            yield result
        elif result.solution is not None and published and published.value == 0:
            note = f"found a solution, but {published.source} says there is none"
            yield result.blamed(note, Witness("extra", result.solution))
        elif result.solution is None and not (published and published.value == 0):
            yield _none_found(result, finder, published)
        else:
            yield result


def _optima(comparison: Comparison) -> Iterable[Result]:
    published = comparison.published
    leader = best_result(comparison)
    better = partial(beats, maximize=comparison.maximize)
    for result in comparison.results:
        value = result.objective
        if result.ok and value is None:
            yield _none_found(result, leader, published)
        elif value is None or not _holds_solution(result):
            yield result
        elif published and better(value, published.value):
            note = f"reached {number(value)}, but {_states(published)}"
            yield result.blamed(note, Witness("extra", result.solution or ()))
        elif result.proven and leader and better(other := leader.objective or 0, value):
            note = f"proved {number(value)} optimal, but {leader.solver} reached {number(other)}"
            yield result.blamed(note, Witness("better", leader.solution or ()))
        elif result.proven and published and not same(value, published.value):
            yield result.blamed(f"proved {number(value)} optimal, but {_states(published)}")
        else:
            yield result


def best_result(comparison: Comparison) -> Result | None:
    """Who holds the best solution that passed the checker, proven or not."""
    holders = [result for result in comparison.results if _holds_solution(result)]
    pick = max if comparison.maximize else min
    return pick(holders, key=lambda result: result.objective or 0, default=None)


def _holds_solution(result: Result) -> bool:
    return result.solution is not None and result.status in (Status.OK, *_LIMITS)


def _none_found(result: Result, finder: Result | None, published: Published | None) -> Result:
    if finder and finder.solution is not None:
        note = f"found no solution, but {finder.solver} found one"
        return result.blamed(note, Witness("missing", finder.solution))
    if published:
        return result.blamed(f"found no solution, but {_states(published)}")
    return result


def _states(published: Published) -> str:
    return f"{published.source} gives {number(published.value)}"


def _self_evident(comparison: Comparison, result: Result) -> bool:
    return comparison.mode is Mode.FIRST and result.solution is not None


def _optima_given(comparison: Comparison, right: Sequence[Result]) -> set[Number]:
    values = {result.objective for result in right if result.objective is not None}
    return values | {comparison.published.value} if comparison.published else values


def _agreement(comparison: Comparison, right: Sequence[Result]) -> str:
    """Say what the solvers that are not at fault found."""
    if comparison.by_classes and any(row.breaks_symmetry and row.count for row in right):
        return findings(comparison, right)
    first = right[0]
    who = first.solver if len(right) == 1 else f"{len(right)} solvers"
    source = f", matching {comparison.published.source}" if comparison.published else ""
    if first.count == 0:
        return f"{who} found that there is no solution{source}."
    if comparison.mode is Mode.FIRST:
        return f"{who} found a solution that passed the checker."
    if comparison.mode is Mode.BEST:
        values = _optima_given(comparison, right)
        rounding = ", to within the rounding of floats" if len(values) > 1 else ""
        return f"{who} proved the optimum {number(first.objective or 0)}{source}{rounding}."
    found = amount(first.count or 0, "solution")
    if comparison.up_to_symmetry is not None:
        found += f" ({number(comparison.up_to_symmetry)} up to symmetry)"
    if comparison.published_classes and first.class_digest and not source:
        source = f", matching {comparison.published_classes.source}"
    checked = sum(result.digest is not None for result in right)
    if checked == 1 and not any(result.distinct for result in right):
        source += ", though repeats among so many were not ruled out"
    if checked == len(right) > 1:
        return f"{who} found the same {found}{source}. Every solution passed the checker."
    if checked == len(right):
        return f"{who} found {found}{source}. Every solution passed the checker."
    listers = (
        f"The {checked} that listed them gave the same set, and every"
        if checked > 1
        else "Every listed"
    )
    detail = f"{listers} solution passed the checker." if checked else "Only counts were compared."
    return f"{who} counted {found}{source}. {detail}"
