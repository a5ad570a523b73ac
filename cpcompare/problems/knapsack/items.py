"""From the cells that a file lists to a knapsack in integers."""

from collections.abc import Sequence
from typing import NamedTuple

from cpcompare.readers.contents import Knapsack
from cpcompare.readers.sheet import Sheet

MAX_ITEMS = 100_000

Cell = tuple[int, str]  # its line and its text


class Item(NamedTuple):
    line: int
    value: str
    weight: str
    name: str = ""


def make_knapsack(
    sheet: Sheet,
    items: Sequence[Item],
    capacity: Cell | None,
    optimum: Cell | None = None,
    title: str = "",
) -> Knapsack:
    sheet.limit(None, len(items), MAX_ITEMS, "items")
    values = [sheet.amount(item.line, item.value, "the value") for item in items]
    weights = [sheet.amount(item.line, item.weight, "the weight") for item in items]
    if capacity is None:
        raise sheet.error(None, "the capacity is missing: add a line such as 'capacity: 50'")
    weights.append(sheet.amount(*capacity, "the capacity"))
    if optimum:
        values.append(sheet.amount(*optimum, "the optimum"))
    whole_values, value_decimals = sheet.scaled(values, "values")
    whole_weights, weight_decimals = sheet.scaled(weights, "weights and the capacity")
    return Knapsack(
        title or sheet.source.title,
        whole_values[: len(items)],
        whole_weights[:-1],
        whole_weights[-1],
        tuple(item.name or str(i) for i, item in enumerate(items, 1)),
        value_decimals,
        weight_decimals,
        whole_values[-1] if optimum else None,
        sheet.warnings,
    )
