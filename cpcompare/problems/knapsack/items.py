"""From the cells that a file lists to an instance in integers."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from cpcompare.core.values import Instance, Published, unscaled
from cpcompare.core.wording import amount
from cpcompare.problems.common.text import in_decimals
from cpcompare.readers.decimals import is_number
from cpcompare.readers.matrices import is_counting
from cpcompare.readers.sheet import Cell, Row, Sheet

MAX_ITEMS = 100_000

_WEIGHT_FIRST = re.compile(
    r"\s*weights?[\s,;]+[a-z]+\s*$|((?!value|profit).)*weight.*(value|profit)", re.IGNORECASE
)


class Item(NamedTuple):
    line: int
    value: str
    weight: str
    name: str = ""


def unnamed_items(sheet: Sheet, rows: Sequence[Row]) -> list[Item]:
    """Read `value weight`, `number value weight` or `name value weight`."""
    if not rows:
        return []
    width = 3 if len(rows[0].filled) > 2 else 2
    for row in rows:
        if len(row.filled) != width:
            shape = "a name, a value and a weight" if width == 3 else "a value and a weight"
            raise sheet.row_error(row, f"is not {shape}")
    names = [row.filled[0] for row in rows]
    if width == 3 and all(map(is_number, names)) and not is_counting(names):
        raise sheet.error(
            rows[0].line,
            "the first of three columns does not count 1, 2, 3...: name the columns "
            "(a multi-dimensional knapsack, with two weights, is not supported)",
        )
    for line, text in (*sheet.comments[:50], *sheet.lines[:50]):
        if line < rows[0].line and _WEIGHT_FIRST.match(text[:200]):
            raise sheet.error(
                line, "this line puts the weight first: write 'weight value' just above the items"
            )
    sheet.warn_of_comments(rows)
    sheet.warn(rows[0].line, "the columns have no names: read as value, then weight")
    split = ((row.line, row.filled) for row in rows)
    return [Item(line, value, weight, *name) for line, (*name, value, weight) in split]


def make_knapsack(
    sheet: Sheet, items: list[Item], capacity: Cell | None, optimum: Cell | None, title: str = ""
) -> Instance:
    """Scale the values by one power of ten, and the weights and capacity by another."""
    sheet.limit(None, len(items), MAX_ITEMS, "items")
    values = [sheet.amount(item.line, item.value, "the value") for item in items]
    weights = [sheet.amount(item.line, item.weight, "the weight") for item in items]
    if capacity is None:
        raise sheet.error(None, "the capacity is missing: add a line such as 'capacity: 50'")
    weights.append(sheet.amount(*capacity, "the capacity"))
    if optimum:
        values.append(sheet.amount(*optimum, "the optimum"))
    gains, decimals = sheet.scaled(values, "values")
    loads, weight_decimals = sheet.scaled(weights, "weights and the capacity")
    names = tuple(item.name or str(number) for number, item in enumerate(items, 1))
    limit = in_decimals(loads[-1], weight_decimals)
    return Instance(
        title or sheet.title,
        {},
        {"values": gains[: len(items)], "weights": loads[:-1], "capacity": loads[-1]},
        view={"names": names, "weight_decimals": weight_decimals},
        decimals=decimals,
        published=Published(unscaled(gains[-1], decimals), "the file") if optimum else None,
        warnings=sheet.warnings,
        read_as=sheet.read_as(f"{amount(len(items), 'item')}, capacity {limit}"),
    )
