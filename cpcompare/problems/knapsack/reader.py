"""The formats of a knapsack file, and those of them that label their numbers."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from cpcompare.core.values import Instance
from cpcompare.problems.knapsack.items import MAX_ITEMS, Item, make_knapsack, unnamed_items
from cpcompare.problems.knapsack.layouts import is_pisinger, read_counted, read_pisinger
from cpcompare.readers.columns import NamedColumns, data_rows, find_table, read_column
from cpcompare.readers.decimals import is_number, split_unit
from cpcompare.readers.formats import Format, read_sheet
from cpcompare.readers.labels import only_value, split_numbers, take_labelled
from cpcompare.readers.matrices import split_titles
from cpcompare.readers.sheet import Cell, Row, Sheet, cells_of, quote
from cpcompare.readers.source import Source
from cpcompare.readers.units import (
    MASSES,
    Measure,
    has_known_unit,
    known_unit,
    require_one_unit,
    without_unit,
)

_CAPACITY = (
    "(?:knapsack |bag |weight |max |maximum )?capacity|max(?:imum)?[ _]?weight|weight[ _]limit"
    "|budget|kapazität|capacité|capacidad|[wc](?= ?[:=])"
)
_VALUE = "values?|profits?|benefits?|worth|utility|wert|valeur|valor"
_WEIGHT = "weights?|mass|gewicht|poids|peso"
_UNIT = " (?:in [a-z]+|[a-z]{1,3}|euros?|dollars?|pounds?|points|(?:kilo)?grams?)"
_ROLES = {
    "capacity": (_CAPACITY, "cap|limit"),
    "value": (
        f"(?:item )?(?:{_VALUE})",
        f"(?:{_VALUE}){_UNIT}|val|v|p|[vp] ?i",
        "price|gain|revenue|points|score",
        "costs?",
    ),
    "weight": (
        f"(?:item )?(?:{_WEIGHT})",
        f"(?:{_WEIGHT}){_UNIT}|wt|w|w ?i",
        "size|volume",
        "costs?",
    ),
    "quantity": ("quantity|qty|count|copies|pieces",),
    "name": ("(?:item )?name|items?|object|label|product|project", "description|(?:item )?id|no|i"),
}
_NEEDED = ("value", "weight")
_LIST = re.compile(
    rf'"?(?:({_VALUE})|{_WEIGHT})"?[\s:=,;]+(\[?"?[-+.\d$\u20ac\u00a3].*)', re.IGNORECASE
)
_MEASURED = re.compile(rf"(?:{_CAPACITY})(?: ?[(\[](\w+)[)\]])?", re.IGNORECASE)  # with its unit
_COUNT = r"n|(?:number of )?items"


class _Parts(NamedTuple):
    counts: list[Cell]  # of the items
    capacities: list[Cell]
    rows: Sequence[Row]  # all the others
    table: NamedColumns | None


class KnapsackSheet(Sheet):
    @cached_property
    def parts(self) -> _Parts:
        """The file, with the labelled numbers taken out of its rows."""
        capacities, rows = take_labelled(self, self.rows, _CAPACITY)
        counts, top = take_labelled(self, rows[:5], _COUNT, alone=True)
        rows = top + rows[5:]
        return _Parts(counts, capacities, rows, _find_table(self, rows, counts, capacities))


def read_knapsacks(source: Source, input_format: str | None = None) -> list[Instance]:
    return read_sheet(KnapsackSheet(source), FORMATS, input_format)


def _knapsack(
    sheet: KnapsackSheet, items: list[Item], measures: Sequence[Measure] = ()
) -> list[Instance]:
    """Put the items together with the file's capacity, if they are as many as it says.

    The capacity must be in the unit of the weights, and of any other `measures`.
    """
    for count in sheet.parts.counts:
        sheet.expect_count(count, len(items), "items", MAX_ITEMS)
    values, money = without_unit(sheet, [(item.line, item.value) for item in items], "the value")
    weights, unit = without_unit(sheet, [(item.line, item.weight) for item in items], "the weight")
    if money or unit:
        items = [
            Item(*value, weight, item.name)
            for item, value, (_, weight) in zip(items, values, weights, strict=True)
        ]
    capacity, limit = only_value(sheet, sheet.parts.capacities, "the capacity")
    if capacity:
        require_one_unit(
            sheet, [(0, "the weight", unit), *measures, (capacity[0], "the capacity", limit)]
        )
    if capacity and not items and not sheet.parts.counts:
        sheet.warn(None, "there are no items: is the file cut short?")
    return [make_knapsack(sheet, items, capacity, None)]


def _find_table(
    sheet: Sheet, rows: Sequence[Row], counts: list[Cell], capacities: list[Cell]
) -> NamedColumns | None:
    """Find named columns, which may follow the count and the capacity; if so, note those."""
    table = find_table(sheet, rows, _ROLES, _NEEDED)
    if table and (capacities or "capacity" in table.columns or table.header.line >= rows[0].line):
        return table
    # A comment that names the columns also holds for the items below the counts.
    for size in (2, 1):
        head = cells_of(rows[:size])
        leads = len(head) <= 2 and all(row.numeric for row in rows[:size])
        if leads and (found := find_table(sheet, rows[size:], _ROLES, _NEEDED)):
            counts += head[:1] if capacities or head[1:] else []
            capacities += head[1:]
            return found
    return table


def _read_table(sheet: KnapsackSheet) -> list[Instance]:
    table = sheet.require(sheet.parts.table, "header that names the value and the weight")
    rows, capacities = [], sheet.parts.capacities
    for row in data_rows(sheet, table, _NEEDED):
        if capacity := table.cell(row, "capacity"):
            capacities.append((row.line, capacity))
            if len(row.filled) == 1:
                continue
        quantity = table.cell(row, "quantity") or "1"
        if sheet.number(row.line, quantity, "the quantity") != 1:
            raise sheet.error(
                row.line, f"the quantity is {quantity}: in a 0/1 knapsack each copy needs its row"
            )
        rows.append(row)
    (values, _), (weights, measure) = (read_column(sheet, table, rows, role) for role in _NEEDED)
    items = [
        Item(*value, weight, table.cell(row, "name"))
        for row, value, (_, weight) in zip(rows, values, weights, strict=True)
    ]
    return _knapsack(sheet, items, [measure, *_capacity_label(sheet, table, capacities)])


def _capacity_label(sheet: Sheet, table: NamedColumns, capacities: list[Cell]) -> Iterator[Measure]:
    """Yield the unit in the capacity's label. Refuse a budget that does not limit the weights."""
    texts = dict(sheet.lines + sheet.comments)
    labels = [(line, texts.get(line, "")) for line, _ in capacities[:1]]
    if "capacity" in table.columns:
        labels = [(table.header.line, table.header.cells[table.columns["capacity"]])]
    for line, text in labels:
        label = _MEASURED.search(text)
        yield line, "the capacity", label[1] if label and label[1] else ""
        value = table.header.cells[table.columns["value"]]
        if label and "budget" in label[0].lower() and re.search("price|cost", value, re.I):
            raise sheet.error(
                line,
                f"a budget would limit {quote(value)}, which is taken for the value: "
                "name the columns value and weight, and the limit capacity",
            )


def _read_rows(sheet: KnapsackSheet) -> list[Instance]:
    """Read items without a header, when the capacity has a label."""
    if _has_lists(sheet):
        raise sheet.error(
            None, "this file has a list of values or weights, not an item on each line"
        )
    titles, rows = split_titles(sheet.parts.rows, _is_item)
    if titles and (not rows or len(titles[-1].filled) == len(rows[0].filled)):
        last = titles[-1]
        if not rows or sheet.delimiter in last.text.replace(" ", ""):
            raise sheet.row_error(last, "does not name a value column and a weight column")
    sheet.skip_titles(titles)
    if rows and len(rows[0].filled) == 1:
        sheet.parts.counts.extend(cells_of(rows[:1]))
        rows = rows[1:]
    items = unnamed_items(sheet, rows)
    for item in items[:1]:
        if known_unit(split_unit(item.value)[1]) in MASSES:
            cause = f"{quote(item.value)} stands where the value should"
            raise sheet.error(item.line, f"{cause}: put a line that names the columns above it")
    return _knapsack(sheet, items)


def _is_item(row: Row) -> bool:
    return all(is_number(cell) or has_known_unit(cell) for cell in row.filled[-2:])


def _has_lists(sheet: KnapsackSheet) -> bool:
    return any(_LIST.fullmatch(row.text) for row in sheet.parts.rows)


def _read_lists(sheet: KnapsackSheet) -> list[Instance]:
    """Read `values: 6 10 12` and `weights: 1 2 3`."""
    lists: dict[str, tuple[int, list[str]]] = {}
    for row in sheet.parts.rows:
        if match := _LIST.fullmatch(row.text):
            role = "values" if match[1] else "weights"
            if role in lists:
                cause = f"a second list of {role}: a multi-dimensional knapsack is not supported"
                raise sheet.error(row.line, cause)
            lists[role] = row.line, split_numbers(sheet, row.line, match[2])
        elif lists and re.match(r"[-+.\d\[]", row.text):
            raise sheet.error(row.line, "a list of values or weights must stay on one line")
        else:
            sheet.skip_titles([row])
    for role in ("values", "weights"):
        if role not in lists:
            raise sheet.error(row.line if lists else None, f"the list of {role} is missing")
    (first, values), (line, weights) = lists["values"], lists["weights"]
    if len(values) != len(weights):
        raise sheet.error(
            line, f"{len(weights)} weights, but line {first} has {len(values)} values"
        )
    for value in values:  # here, so that a message names this list's line
        sheet.amount(first, split_unit(value)[0], "the value")
    return _knapsack(sheet, [Item(line, *cells) for cells in zip(values, weights, strict=True)])


FORMATS: tuple[Format[KnapsackSheet, list[Instance]], ...] = (
    Format("pisinger", "Pisinger's CSV, with lines n, c and z", read_pisinger, is_pisinger),
    Format("table", "columns named value and weight", _read_table, lambda sheet: sheet.parts.table),
    Format("lists", "a line of values and a line of weights", _read_lists, _has_lists),
    Format(
        "rows",
        "a labelled capacity, and a value and a weight on each line",
        _read_rows,
        lambda sheet: sheet.parts.capacities,
    ),
    Format(
        "counted",
        "the number of items first, and no labels",
        lambda sheet: [read_counted(sheet, sheet.parts.rows)],
    ),
)
