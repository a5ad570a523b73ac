"""What a submission's answers, taken together, show about the meaning of one part of them."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from cpcompare.checking import printed
from cpcompare.checking.reading import Claim, Place, Reading, is_number, says_none
from cpcompare.checking.reference import Unknown
from cpcompare.checking.session import Run
from cpcompare.core.solutions import Mode

_TRIVIAL = 3  # up to this size, a heading or a stray number may read as a solution
_SLIPS: tuple[Callable[[int], int], ...] = (
    lambda count: count,
    lambda count: count + 1,
    lambda count: count - 1,
    lambda count: count * 2,
    lambda count: count // 2,
)


def _beside_counts(runs: Sequence[Run], numbers: Iterable[object]) -> list[tuple[object, int]]:
    """Each number with the right count, where that is above 1 and so unlike a yes or no."""
    pairs = []
    for run, number in zip(runs, numbers, strict=True):
        with suppress(Unknown):
            if run.case.mode is Mode.COUNT and is_number(number) and run.case.count() > 1:
                pairs.append((number, run.case.count()))
    return pairs


def are_counts(runs: Sequence[Run], numbers: Iterable[object]) -> bool:
    """Whether most are the count, or one slip from it, as no time or number of nodes is."""
    pairs = _beside_counts(runs, numbers)
    fits = ([count for number, count in pairs if number == slip(count)] for slip in _SLIPS)
    return any(2 * len(fit) > len(pairs) and len(set(fit) - {2, 3}) > 1 for fit in fits)


def stating_count(
    runs: Sequence[Run], place: Place, parts: Iterable[int | str]
) -> int | str | None:
    """The first of these parts that is evidently the count. One that is right goes before all."""
    found = {}
    for part in parts:
        numbers = [Reading(place, Claim.NUMBER, part=part).value(run.outcome) for run in runs]
        if are_counts(runs, numbers):
            found[part] = any(number != count for number, count in _beside_counts(runs, numbers))
    return min(found, key=found.__getitem__, default=None)


def is_echo(runs: Sequence[Run], reading: Reading) -> bool:
    """Whether the number that it reads is only ever the size, said back."""
    finished = [run for run in runs if not run.outcome.limit]
    echoes = (reading.value(run.outcome) == run.case.size for run in finished)
    return reading.claim is Claim.NUMBER and len(finished) > 2 and all(echoes)


def fits_only_trivially(runs: Sequence[Run], totals: Sequence[int]) -> bool:
    """Whether larger cases print something, and no solution is read in any of them."""
    larger = [pair for pair in zip(runs, totals, strict=True) if pair[0].case.size > _TRIVIAL]
    texts = {run.outcome.printed.strip() for run, _ in larger} - {"-1", "0", "[]"}
    return not any(total for _, total in larger) and not all(map(says_none, texts))


def states_number(runs: Sequence[Run]) -> bool:
    """Whether what is printed looks meant to give one number."""
    return mostly_ends_in_total(runs) or all(
        printed.has_few_numbers(run.outcome.printed) for run in runs
    )


def mostly_ends_in_total(runs: Sequence[Run]) -> bool:
    texts = [run.outcome.printed for run in runs if run.outcome.printed.strip()]
    return 2 * sum(map(printed.ends_in_total, texts)) > len(texts)


def is_sample(runs: Sequence[Run], totals: Sequence[int]) -> bool:
    """Whether it shows the same few solutions' worth, however many more there are."""
    pairs, most = _beside_counts(runs, totals), max(totals)
    capped = all(total == min(count, most) for total, count in pairs)
    return capped and len({count for _, count in pairs if count > most}) > 1
