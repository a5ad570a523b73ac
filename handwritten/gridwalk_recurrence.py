"""Count the walks that go north, east or west, with no search.

Such a walk never returns to a row it has left, so it meets itself only by turning straight
back. Every walk can therefore go on in two ways, and one that is free to go both east and west
in three. Those are the walks whose last step went north, and there are f(n-2) of them among the
f(n-1) walks of n-1 steps:

    f(n) = 2 f(n-1) + f(n-2),  f(0) = 1,  f(1) = 3.

Splitting on the first step north gives the same as a sum, where the last 2 counts the two walks
that never go north:

    f(n) = f(n-1) + 2 (f(n-2) + ... + f(1) + f(0)) + 2.

A sum that stops at f(1) and forgets those two walks is short by 4.
"""


def recurrence(n: int, moves: str = "ENW") -> int:
    """Count by f(n) = 2 f(n-1) + f(n-2), which holds for any three directions."""
    if len(moves) != 3:
        raise NotImplementedError("the recurrence holds only for three directions")
    current, following = 1, 3
    for _ in range(n):
        current, following = following, 2 * following + current
    return current
