"""The knapsack layouts of public collections, which do not name their columns."""

import re
from collections.abc import Sequence

from cpcompare.core.errors import InputError
from cpcompare.problems.knapsack.items import MAX_ITEMS, Cell, Item, make_knapsack
from cpcompare.readers.contents import Knapsack
from cpcompare.readers.decimals import is_digits, is_number, quote
from cpcompare.readers.matrices import is_counting, split_titles
from cpcompare.readers.sheet import Row, Sheet

_FIELD = re.compile(r"(n|c|z|time)[\s,;]+([-+.\d]+)[,;\s]*", re.IGNORECASE)
_WEIGHT_FIRST = re.compile(
    r"\s*weights?[\s,;]+[a-z]+\s*$|((?!value|profit).)*weight.*(value|profit)", re.IGNORECASE
)


def is_pisinger(rows: Sequence[Row]) -> bool:
    fields = (_FIELD.fullmatch(row.text) for row in rows[:10])
    return {"n", "c", "z"} <= {field[1].lower() for field in fields if field}


def read_pisinger(sheet: Sheet) -> list[Knapsack]:
    """Read blocks of a name, `n`, `c`, `z` and `time`, then `number,value,weight,taken`."""
    blocks: list[tuple[list[Row], list[Row]]] = []
    for row in sheet.rows:
        is_item = all(map(is_number, row.filled[:2]))
        if not blocks or (not is_item and (blocks[-1][1] or _ends_head(blocks[-1][0], row))):
            blocks.append(([], []))
        blocks[-1][is_item].append(row)
    return [_pisinger_block(sheet, head, rows) for head, rows in blocks]


def _ends_head(head: Sequence[Row], row: Row) -> bool:
    return bool(_FIELD.fullmatch(head[-1].text)) and not _FIELD.fullmatch(row.text)


def _pisinger_block(sheet: Sheet, head: Sequence[Row], rows: Sequence[Row]) -> Knapsack:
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
    n = sheet.whole(*fields["n"], "the number of items", MAX_ITEMS)
    sheet.expect(fields["n"][0], n, len(rows), "items")
    for row in rows:
        if len(row.filled) != 4:
            raise sheet.error(row.line, f"{quote(row.text)} is not 'number,value,weight,taken'")
    items = [Item(row.line, row.filled[1], row.filled[2], row.filled[0]) for row in rows]
    return make_knapsack(sheet, items, fields["c"], fields.get("z"), title)


def read_counted(sheet: Sheet, rows: Sequence[Row]) -> Knapsack:
    """Read the layouts that begin with the number of items."""
    titles, rows = split_titles(rows)
    if not rows:
        raise sheet.error(
            titles[0].line if titles else None,
            "found no knapsack: it needs columns named value and weight, and 'capacity: 50'",
        )
    sheet.skip_titles(titles)
    try:
        return _counted(sheet, rows)
    except InputError:
        _refuse_multidimensional(sheet, rows)
        raise


def split_counts(rows: Sequence[Row]) -> tuple[list[Cell], list[Row]]:
    """Take the count, the capacity and perhaps the optimum from around the items."""
    head, *body = rows
    cells = [(head.line, cell) for cell in head.filled]
    if len(cells) == 1 and body:
        for end in (0, -1):
            if len(body[end].filled) == 1:
                row = body.pop(end)
                return [*cells, (row.line, row.filled[0])], body
    return cells, body


def _counted(sheet: Sheet, rows: Sequence[Row]) -> Knapsack:
    counts, body = split_counts(rows)
    line = rows[0].line
    if len(counts) > 3:
        raise sheet.error(line, "expected the number of items and the capacity, or column names")
    n = sheet.whole(*counts[0], "the number of items")
    if len(counts) == 1:
        sheet.limit(line, n, MAX_ITEMS, "items")
        sheet.expect(line, n, len(body), "items")
        raise sheet.error(rows[-1].line, "no capacity follows the items: is the file cut short?")
    taken = None
    if len(body) == n + 1 and len(body[-1].filled) == n and set(body[-1].filled) <= {"0", "1"}:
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
    optimum = counts[2] if len(counts) == 3 else None
    if optimum:
        sheet.warn(line, f"the third number, {optimum[1]}, is taken for the optimum")
    knapsack = make_knapsack(sheet, unnamed_items(sheet, body), counts[1], optimum)
    if taken:
        load = sum(w for w, x in zip(knapsack.weights, taken.filled, strict=True) if x == "1")
        if load > knapsack.capacity:
            raise sheet.error(
                taken.line,
                "this solution is too heavy if the columns are value, then weight: name them",
            )
    return knapsack


def unnamed_items(sheet: Sheet, rows: Sequence[Row]) -> list[Item]:
    """Read `value weight`, `number value weight` or `name value weight`."""
    if not rows:
        return []
    width = 3 if len(rows[0].filled) > 2 else 2
    for row in rows:
        if len(row.filled) != width:
            shape = "a name, a value and a weight" if width == 3 else "a value and a weight"
            raise sheet.error(row.line, f"{quote(row.text)} is not {shape}")
    names = [row.filled[0] if width == 3 else "" for row in rows]
    if all(map(is_number, names)) and not is_counting(names):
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
    sheet.warn(rows[0].line, "the columns have no names: read as value, then weight")
    return [
        Item(row.line, row.filled[-2], row.filled[-1], name)
        for row, name in zip(rows, names, strict=True)
    ]


def _refuse_multidimensional(sheet: Sheet, rows: Sequence[Row]) -> None:
    """Recognise OR-Library's layouts by their length.

    An instance is n and m, n values, m rows of weights, m capacities and the optimum.
    """
    cells = [cell for row in rows for cell in row.filled]
    at = int(len(rows[0].filled) == 1)
    sizes = []
    while at + 2 < len(cells) and is_digits(cells[at]) and is_digits(cells[at + 1]):
        n, m = int(cells[at]), int(cells[at + 1])
        sizes.append(min(n, m))
        at += 3 + n + m + n * m
    if at == len(cells) and sizes and min(sizes) > 1:
        raise sheet.error(
            rows[len(rows[0].filled) == 1].line,
            "this is a multi-dimensional knapsack, with several capacities: "
            "only the 0/1 knapsack with one capacity is supported",
        ) from None
