"""Read knapsacks: from a table with named columns, labelled lists or a public layout."""

import re
from collections.abc import Sequence
from itertools import takewhile

from cpcompare.problems.knapsack import layouts as knapsack_layouts
from cpcompare.problems.knapsack.items import MAX_ITEMS, Cell, Item, make_knapsack
from cpcompare.readers.columns import Table, data_rows, find_table, only_value, plain, take_labelled
from cpcompare.readers.contents import Knapsack
from cpcompare.readers.decimals import is_number, quote
from cpcompare.readers.number_lists import split_numbers
from cpcompare.readers.sheet import Row, Sheet
from cpcompare.readers.source import Source
from cpcompare.readers.units import differ, unit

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
_LIST = re.compile(rf'"?(?:({_VALUE})|{_WEIGHT})"?[\s:=,;]+(\[?"?[-+.\d].*)', re.IGNORECASE)
_MEASURED = re.compile(  # a capacity, with its unit after the label or after the number
    rf"(?:{_CAPACITY})(?: ?[(\[](\w+)[)\]]|[^\w]{{1,9}}\d[\d.,]{{0,40}}\W{{1,3}}([a-z]+)\W*$)?",
    re.IGNORECASE,
)
_COUNT = r"n|(?:number of )?items"


def read_knapsacks(source: Source) -> list[Knapsack]:
    sheet = Sheet(source)
    if knapsack_layouts.is_pisinger(sheet.rows):
        return knapsack_layouts.read_pisinger(sheet)
    capacities, rows = take_labelled(sheet, sheet.rows, _CAPACITY)
    counts, top = take_labelled(sheet, rows[:5], _COUNT, alone=True)
    rows = top + rows[5:]
    if table := _find_table(sheet, rows, counts, capacities):
        items = _from_table(sheet, table, capacities)
        _require_one_measure(sheet, table, capacities)
    elif any(_LIST.fullmatch(row.text) for row in rows):
        items = _from_lists(sheet, rows)
    elif capacities:
        items = _from_rows(sheet, rows, counts)
    else:
        return [knapsack_layouts.read_counted(sheet, rows)]
    for count in counts:
        stated = sheet.whole(*count, "the number of items", MAX_ITEMS)
        sheet.expect(count[0], stated, len(items), "items")
    knapsack_capacity = only_value(sheet, capacities, "the capacity")
    if knapsack_capacity and not items and not counts:
        sheet.warn(None, "there are no items: is the file cut short?")
    return [make_knapsack(sheet, items, knapsack_capacity)]


def _find_table(
    sheet: Sheet, rows: Sequence[Row], counts: list[Cell], capacities: list[Cell]
) -> Table | None:
    """Find named columns, which may follow the count and the capacity; if so, note those."""
    table = find_table(sheet, rows, _ROLES, _NEEDED)
    if table and (capacities or "capacity" in table.columns or table.header.line >= rows[0].line):
        return table
    # A comment that names the columns also holds for the items below the counts.
    for size in (2, 1):
        head = [(row.line, cell) for row in rows[:size] for cell in row.filled]
        leads = len(head) <= 2 and all(row.numeric for row in rows[:size])
        if leads and (found := find_table(sheet, rows[size:], _ROLES, _NEEDED)):
            counts += head[:1] if capacities or head[1:] else []
            capacities += head[1:]
            return found
    return table


def _from_table(sheet: Sheet, table: Table, capacities: list[Cell]) -> list[Item]:
    items = []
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
        items.append(Item(row.line, *(table.cell(row, r) for r in ("value", "weight", "name"))))
    return items


def _require_one_measure(sheet: Sheet, table: Table, capacities: list[Cell]) -> None:
    """Refuse a capacity that is not an amount of what the weight column holds."""
    weights = _unit_of_weights(table)
    texts = dict(sheet.lines + sheet.comments)
    labels = [(line, texts.get(line, "")) for line, _ in capacities[:1]]
    if "capacity" in table.columns:
        labels = [(table.header.line, table.header.cells[table.columns["capacity"]])]
    for line, text in labels:
        label = _MEASURED.search(text)
        stated = label and (label[1] or label[2])
        if stated and weights and differ(stated, weights):
            raise sheet.error(
                line, f"the capacity is in {stated} and the weights in {weights}: use one unit"
            )
        value = table.header.cells[table.columns["value"]]
        if label and "budget" in label[0].lower() and re.search("price|cost", value, re.I):
            raise sheet.error(
                line,
                f"a budget would limit {quote(value)}, which is taken for the value: "
                "name the columns value and weight, and the limit capacity",
            )


def _unit_of_weights(table: Table) -> str | None:
    """As in `weight (g)`, `weight_g`, `weight in g` or a row of units."""
    name = table.header.cells[table.columns["weight"]]
    if bracketed := re.search(r"[(\[](?:in )?(\w+)[)\]]", name):
        return bracketed[1]
    words = [*plain(name).split()[1:], *(table.cell(row, "weight") for row in table.rows[:1])]
    return next(filter(unit, words), None)


def _from_rows(sheet: Sheet, rows: Sequence[Row], counts: list[Cell]) -> list[Item]:
    """Read items without a header, when the capacity has a label."""
    titles = list(takewhile(lambda row: not is_number(row.filled[-1]) or _is_title(row), rows))
    rows = rows[len(titles) :]
    if titles and (not rows or len(titles[-1].filled) == len(rows[0].filled)):
        last = titles[-1]
        if not rows or sheet.delimiter in last.text.replace(" ", ""):
            raise sheet.error(
                last.line, f"{quote(last.text)} does not name a value column and a weight column"
            )
    sheet.skip_titles(titles)
    if rows and len(rows[0].filled) == 1:
        counts.append((rows[0].line, rows[0].filled[0]))
        rows = rows[1:]
    return knapsack_layouts.unnamed_items(sheet, rows)


def _is_title(row: Row) -> bool:
    return len(row.filled) > 1 and not is_number(row.filled[-2])


def _from_lists(sheet: Sheet, rows: Sequence[Row]) -> list[Item]:
    """Read `values: 6 10 12` and `weights: 1 2 3`."""
    lists: dict[str, tuple[int, list[str]]] = {}
    for row in rows:
        if match := _LIST.fullmatch(row.text):
            role = "values" if match[1] else "weights"
            if role in lists:
                raise sheet.error(
                    row.line,
                    f"a second list of {role}: a multi-dimensional knapsack is not supported",
                )
            lists[role] = row.line, split_numbers(sheet, row.line, match[2])
        elif lists and re.match(r"[-+.\d\[]", row.text):
            raise sheet.error(row.line, "a list of values or weights must stay on one line")
        else:
            sheet.skip_titles([row])
    for role in ("values", "weights"):
        if role not in lists:
            raise sheet.error(rows[-1].line, f"the list of {role} is missing")
    (first, values), (line, weights) = lists["values"], lists["weights"]
    if len(values) != len(weights):
        raise sheet.error(
            line, f"{len(weights)} weights, but line {first} has {len(values)} values"
        )
    for value in values:
        sheet.amount(first, value, "the value")  # so that a message names this list's line
    return [Item(line, value, weight) for value, weight in zip(values, weights, strict=True)]
