"""What the Langford models share. The pair k fills slots *start* and start + k + 1."""

Solution = tuple[int, ...]


def starts(n: int) -> dict[int, range]:
    """Where each pair may start, from the pair 1 to the pair n.

    A pair with odd k never sits exactly in the middle, so keeping one such pair to the left keeps
    exactly one of each sequence and its reversal. The widest cuts the search soonest.
    """
    choices = {k: 2 * n - k - 1 for k in range(1, n + 1)}
    choices[n if n % 2 else n - 1] //= 2
    return {k: range(count) for k, count in choices.items()}


def sequence(chosen: Solution) -> Solution:
    """Write out the pairs from their starts, with the smaller end first."""
    slots = [0] * (2 * len(chosen))
    for k, start in enumerate(chosen, 1):
        slots[start] = slots[start + k + 1] = k
    return tuple(min(slots, slots[::-1]))
