"""The knapsack layouts of public collections, which do not name their columns."""

import re
from collections.abc import Sequence
from itertools import compress

from cpcompare.core.errors import InputError
from cpcompare.core.values import Instance
from cpcompare.problems.knapsack.items import MAX_ITEMS, Item, make_knapsack, unnamed_items
from cpcompare.readers.decimals import is_digits, is_number
from cpcompare.readers.matrices import split_titles
from cpcompare.readers.sheet import Cell, Row, Sheet, cells_of

_FIELD = re.compile(r"(n|c|z|time)[\s,;]+([-+.\d]+)[,;\s]*", re.IGNORECASE)


def is_pisinger(sheet: Sheet) -> bool:
    fields = (_FIELD.fullmatch(row.text) for row in sheet.rows[:10])
    return {"n", "c", "z"} <= {field[1].lower() for field in fields if field}


def read_pisinger(sheet: Sheet) -> list[Instance]:
    """Read blocks of a name, `n`, `c`, `z` and `time`, then `number,value,weight,taken`."""
    blocks: list[tuple[list[Row], list[Row]]] = []  # the head and the items of each
    for row in sheet.require(sheet.rows, "knapsack"):
        is_item = all(map(is_number, row.filled[:2]))
        if not blocks or (not is_item and (blocks[-1][1] or _ends_head(blocks[-1][0], row))):
            blocks.append(([], []))
        blocks[-1][1 if is_item else 0].append(row)
    return [_pisinger_block(sheet, head, rows) for head, rows in blocks]


def _ends_head(head: Sequence[Row], row: Row) -> bool:
    return bool(_FIELD.fullmatch(head[-1].text)) and not _FIELD.fullmatch(row.text)


def _pisinger_block(sheet: Sheet, head: Sequence[Row], rows: Sequence[Row]) -> Instance:
    fields: dict[str, Cell] = {}
    title = ""
    for row in head:
        if field := _FIELD.fullmatch(row.text):
            fields[field[1].lower()] = row.line, field[2]
        else:
            title = " ".join(row.filled)
    for key in "nc":
        if key not in fields:
            line = [*head, *rows][0].line
            raise sheet.error(line, f"this instance has no line '{key}': is the file cut short?")
    sheet.expect_count(fields["n"], len(rows), "items", MAX_ITEMS)
    for row in rows:
        if len(row.filled) != 4:
            raise sheet.row_error(row, "is not 'number,value,weight,taken'")
    items = [Item(row.line, row.filled[1], row.filled[2], row.filled[0]) for row in rows]
    return make_knapsack(sheet, items, fields["c"], fields.get("z"), title)


def read_counted(sheet: Sheet, rows: Sequence[Row]) -> Instance:
    """Read the layouts that begin with the number of items."""
    titles, rows = split_titles(rows)
    if not rows:
        needs = "it needs columns named value and weight, and 'capacity: 50'"
        raise sheet.error(titles[0].line if titles else None, f"found no knapsack: {needs}")
    sheet.skip_titles(titles)
    try:
        return _counted(sheet, rows)
    except InputError:
        _refuse_multidimensional(sheet, rows)
        raise


def _split_counts(rows: Sequence[Row]) -> tuple[list[Cell], list[Row]]:
    """Take the count, the capacity and perhaps the optimum from around the items."""
    head, *body = rows
    cells = cells_of([head])
    if len(cells) == 1 and body:
        for end in (0, -1):
            if len(body[end].filled) == 1:
                return cells + cells_of([body.pop(end)]), body
    return cells, body


def _counted(sheet: Sheet, rows: Sequence[Row]) -> Instance:
    counts, body = _split_counts(rows)
    line = rows[0].line
    if len(counts) > 3:
        raise sheet.error(line, "expected the number of items and the capacity, or column names")
    n = sheet.whole(*counts[0], "the number of items")
    taken, last = None, body[-1].filled if len(counts) > 1 and len(body) == n + 1 else ()
    if last and len(last) == n and set(last) <= {"0", "1"}:
        taken = body.pop()
        sheet.warn(taken.line, "this line of 0s and 1s is taken for a solution, not for an item")
    if n != len(body) and len(counts) == 2 and counts[1][1] == str(len(body)) != "0":
        sheet.warn(
            line,
            f"read as a capacity of {n:,} and {len(body):,} items; "
            f"if {n:,} is the number of items, the file is cut short",
        )
        counts.reverse()
    else:
        sheet.limit(line, n, MAX_ITEMS, "items")
        sheet.expect(line, n, len(body), "items")
    if len(counts) == 1:
        raise sheet.error(rows[-1].line, "no capacity follows the items: is the file cut short?")
    optimum = counts[2] if len(counts) == 3 else None
    if optimum:
        sheet.warn(line, f"the third number, {optimum[1]}, is taken for the optimum")
    knapsack = make_knapsack(sheet, unnamed_items(sheet, body), counts[1], optimum)
    weights, capacity = knapsack.args["weights"], knapsack.args["capacity"]
    if taken and sum(compress(weights, map(int, taken.filled))) > capacity:
        cause = "this solution is too heavy if the columns are value, then weight: name them"
        raise sheet.error(taken.line, cause)
    return knapsack


def _refuse_multidimensional(sheet: Sheet, rows: Sequence[Row]) -> None:
    """Recognise OR-Library's layouts by their length.

    An instance is n and m, n values, m rows of weights, m capacities and the optimum.
    """
    cells = [cell for row in rows for cell in row.filled]
    first = at = 1 if len(rows[0].filled) == 1 else 0  # below the number of instances
    sizes = []
    while at + 2 < len(cells) and is_digits(cells[at]) and is_digits(cells[at + 1]):
        n, m = int(cells[at]), int(cells[at + 1])
        sizes.append(min(n, m))
        at += 3 + n + m + n * m
    if at == len(cells) and sizes and min(sizes) > 1:
        raise sheet.error(
            rows[first].line,
            "this is a multi-dimensional knapsack, with several capacities: "
            "only the 0/1 knapsack with one capacity is supported",
        ) from None
