"""How many timed passes a run gets (docs/measuring.md)."""

from collections.abc import Sequence
from dataclasses import dataclass

from cpcompare.comparing.passes import Sample

FEW, MANY = 10, 100  # instances in a run, past each of which one instance gets fewer timed passes


@dataclass(frozen=True)
class Sampling:
    """`least` passes, and up to `most` until they take `seconds`."""

    least: int
    most: int
    seconds: float = 0.0

    def is_enough(self, samples: Sequence[Sample]) -> bool:
        spent = sum(sample.seconds for sample in samples)
        return len(samples) >= (self.least if spent > self.seconds else self.most)


def planned(repeat: int | None, instances: int) -> Sampling:
    """What is settled before any pass, as a batch needs."""
    if repeat:
        return Sampling(repeat, repeat)
    if instances > FEW:
        return Sampling(1, 1 if instances > MANY else 3, 0.02)
    return Sampling(3, 9, 0.0005)  # in a worker that was kept from an earlier run


def by_speed(samples: Sequence[Sample]) -> Sampling:
    """For one of a few instances: the slower its passes, the fewer."""
    quickest = min(sample.seconds for sample in samples)
    return Sampling(3 if quickest < 0.5 else 2 if quickest < 2.5 else 1, 15, 0.1)
