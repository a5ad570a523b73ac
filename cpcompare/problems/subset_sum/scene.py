"""The numbers, and how near their sum is to the target."""

from collections.abc import Iterator

from cpcompare.problems.common.item_scene import MOST_ITEMS, Items
from cpcompare.problems.common.scene import Objection, Path
from cpcompare.reporting import shapes
from cpcompare.reporting.shapes import Layer, Shape


class ProblemScene(Items):
    def set_up(self) -> None:
        self.numbers: tuple[int, ...] = self.args["numbers"]
        self.target: int = self.args["target"]
        self.limit = self.target, f"target {self.amount(self.target)}"
        if len(self.numbers) <= MOST_ITEMS:
            negatives = sum(number for number in self.numbers if number < 0)
            low, high = min(negatives, self.target), max(0, self.target - negatives)
            cards = [(self.amount(number),) for number in self.numbers]
            self.lay_out(cards, low, high + (high - low) // 4 + 1)

    def variable(self, position: int) -> str:
        numbers = self.numbers
        return f"number {self.amount(numbers[position])}" if position < len(numbers) else "the sum"

    def choice(self, position: int, flag: int) -> str:
        return f"{self.value(flag)} {self.amount(self.numbers[position])}"

    def state(self, path: Path) -> Iterator[Shape]:
        yield from super().state(path)
        total = self._total(path)
        yield self.bar(0, total, shapes.BLUE)
        yield self.headline(f"sum {self.amount(total)}")

    def objection(self, path: Path, position: int, flag: int) -> Objection:
        before = self._total(path)
        total = before + self.numbers[position] if flag else before
        rest = [x for k, x in enumerate(self.numbers) if k not in path and k != position]
        over = total > self.target
        nearest = total + sum(x for x in rest if (x < 0) == over)
        subject = f"{'with' if flag else 'without'} {self.amount(self.numbers[position])}"
        limit, side = ("at least", "over") if over else ("at most", "short of")
        return f"{subject} the sum will be {limit} {self.amount(nearest)}, {side} the target", [
            self.bar(before, nearest, shapes.RED if over else "#f0a8a0", Layer.PIECE),
            self.outline(position),
        ]

    def _total(self, path: Path) -> int:
        return sum(self.numbers[position] for position in filter(path.get, path))
