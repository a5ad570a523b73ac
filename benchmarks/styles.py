"""One search written four ways: what the style alone costs."""

from collections.abc import Iterator
from statistics import median

from benchmarks._compared import seconds
from benchmarks.figure import Figure

_STYLES = ("recursive", "callback", "stack", "template")
_ROUNDS = 9


def figures() -> Iterator[Figure]:
    for problem, n in (("gridwalk", 13), ("queens", 10)):
        rounds = [seconds(problem, ",".join(_STYLES), n=n) for _ in range(_ROUNDS)]
        for column, style in enumerate(_STYLES):
            time = median(times[column] for times in rounds)
            ratio = median(times[column] / times[_STYLES.index("callback")] for times in rounds)
            yield Figure(
                f"{problem}, n={n}, {style}", f"{1000 * time:.1f} ms, {ratio:.2f}x callback"
            )
