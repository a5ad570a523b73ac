"""Tables whose columns have names."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from cpcompare.readers.decimals import has_digit, is_number, split_unit
from cpcompare.readers.sheet import Cell, Row, Sheet, quote
from cpcompare.readers.units import Measure, known_unit, require_one_unit, without_unit

# For each role, regular expressions for its column's name, the surest first.
Roles = Mapping[str, Sequence[str]]

MAX_PREAMBLE = 50  # rows above a header
MISSING = re.compile(r"n/a|nan|null|[-+]?inf(inity)?|\?+|#N/A|#[A-Z/0]+[!?]|#+", re.IGNORECASE)
_PROSE = re.compile(r"\b(and|of|the|with|for|from \S+ to) ", re.IGNORECASE)
_TOTALS = re.compile(r"(grand |sub ?)?totals?|sum|summe|gesamt|somme|totale|suma")
_STATISTICS = re.compile(r"average|avg|mean|median|minimum|maximum|std ?dev|count")


@dataclass(frozen=True)
class NamedColumns:
    header: Row
    columns: Mapping[str, int]  # by role
    rows: Sequence[Row]
    titles: Sequence[Row]  # the rows above the header

    def cell(self, row: Row, role: str) -> str:
        """The row's cell in that role; empty if the row or the table has none."""
        column = self.columns.get(role, len(row.cells))
        return row.cells[column] if column < len(row.cells) else ""


def plain(name: str) -> str:
    """Reduce a column's name to lower-case words: `Item_Weight (kg)` to `item weight`."""
    name = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=.)(?:\([^()]*\)|\[[^\[\]]*\])", " ", name[:200])
    return " ".join(re.findall(r"[^\W_]+", name.casefold()))


def find_table(
    sheet: Sheet, rows: Sequence[Row], roles: Roles, needed: Sequence[str]
) -> NamedColumns | None:
    """Find the header that names the `needed` roles. It may be a comment above the data."""
    headers = [pair for pair in _candidates(sheet, rows) if _matches(sheet, pair[0], roles, needed)]
    if not headers:
        return None

    def unlikeness(candidate: tuple[Row, int]) -> tuple[bool, int, int]:
        """Rank by layout: a title may mention the names too, but is seldom shaped like data."""
        row = candidate[0]
        misfit = abs(len(row.cells) - len(rows[-1].cells))
        return sheet.delimiter not in row.text, misfit, -len(_assign(row, roles))

    header, below = min(headers, key=unlikeness)
    columns = _assign(header, roles)
    for role, rivals in columns.items():
        if len(rivals) > 1 and role in needed:
            names = " and ".join(quote(header.cells[column]) for column in rivals[:2])
            raise sheet.error(header.line, f"both {names} could be the {role}: keep only one")
    chosen = {role: rivals[0] for role, rivals in columns.items()}
    return NamedColumns(header, chosen, rows[below:], rows[:below][:-1])


def _candidates(sheet: Sheet, rows: Sequence[Row]) -> Iterator[tuple[Row, int]]:
    """Yield each row that could be a header, with the index of the row below it."""
    for i, row in enumerate(rows[:MAX_PREAMBLE]):
        if row.numeric:
            break
        if not any(map(is_number, row.cells)):
            yield row, i + 1
    above = [comment for comment in sheet.comments if rows and comment[0] < rows[0].line]
    for comment in above[-MAX_PREAMBLE:]:
        row = sheet.split(*comment)
        if len(row.filled) == len(rows[0].filled) and not any(map(is_number, row.cells)):
            yield row, 0


def _matches(sheet: Sheet, header: Row, roles: Roles, needed: Sequence[str]) -> bool:
    words = sheet.delimiter == " " or sheet.delimiter not in header.text
    if len(header.cells) > 1000 or (words and _PROSE.search(header.text)):
        return False
    return set(needed) <= set(_assign(header, roles))


def _assign(header: Row, roles: Roles) -> dict[str, list[int]]:
    """Give each role the columns that match it best; a column serves one role."""
    free = dict(enumerate(map(plain, header.cells)))
    columns: dict[str, list[int]] = {}
    for rank in range(max(map(len, roles.values()))):
        for role, patterns in roles.items():
            if role not in columns and rank < len(patterns):
                rivals = [i for i, name in free.items() if re.fullmatch(patterns[rank], name)]
                if rivals:
                    columns[role] = rivals
                    free = {i: name for i, name in free.items() if i not in rivals}
    return columns


def check_layout(sheet: Sheet, table: NamedColumns) -> None:
    """Refuse rows wider than the header, and point out what may be rows but is passed over."""
    width = len(table.header.cells)
    sheet.skip_titles(table.titles)
    for line, text in sheet.commented:
        widths = (
            len(sheet.comment_cells(line, text)),
            text.lstrip("#%/ ").count(sheet.delimiter) + 1,
        )
        if line > table.header.line and width > 1 and width in widths:
            sheet.warn_of_comment(line, text)
    for row in table.rows:
        if any(row.cells[width:]):
            raise sheet.error(
                row.line,
                f"{len(row.cells)} cells under the {width} names of line {table.header.line}: "
                "put quotes around a cell that holds a separator",
            )


def data_rows(sheet: Sheet, table: NamedColumns, numeric: Sequence[str]) -> list[Row]:
    """The table's rows, less a row of units at the top and one of totals at the bottom."""
    check_layout(sheet, table)
    rows = list(table.rows)
    if rows and _is_units(table, rows[0], numeric):
        units = rows.pop(0)
        if not rows:
            raise sheet.error(units.line, "no row below the header holds a number")
        sheet.warn_of_row(units, "is taken for units, not for data")
    for row in rows[-4:]:
        if _STATISTICS.fullmatch(plain(table.cell(row, "name"))):
            raise sheet.row_error(row, "looks like a summary: remove the row")
    if rows and _is_total(sheet, table, rows, numeric):
        sheet.warn(rows.pop().line, "the row of totals is left out")
    unused = [
        quote(name)
        for column, name in enumerate(table.header.cells)
        if name and column not in table.columns.values()
        if any(is_number(cell) for row in rows[:1] for cell in row.cells[column : column + 1])
    ]
    if unused:
        sheet.warn(table.header.line, f"columns that are not used: {', '.join(unused[:5])}")
    return rows


def read_column(
    sheet: Sheet, table: NamedColumns, rows: Sequence[Row], role: str
) -> tuple[list[Cell], Measure]:
    """A column's numbers without their unit, and the unit that it or its header states."""
    what = f"the {role}"
    cells, unit = without_unit(sheet, [(row.line, table.cell(row, role)) for row in rows], what)
    line, stated = table.header.line, _stated_unit(table, role)
    if known_unit(stated):
        require_one_unit(
            sheet, [(line, "its header", stated), (rows[0].line if rows else line, what, unit)]
        )
    return cells, (line, what, unit or stated)


def _stated_unit(table: NamedColumns, role: str) -> str:
    """Find the unit in `weight (g)`, `weight_g`, `weight in g` or a row of units."""
    name = table.cell(table.header, role)
    if bracketed := re.search(r"[(\[](?:in )?([^\s()\[\]]+)[)\]]", name):
        return bracketed[1]
    words = [*plain(name).split()[1:], *(table.cell(row, role) for row in table.rows[:1])]
    return next(filter(known_unit, words), "")


def _is_units(table: NamedColumns, row: Row, numeric: Sequence[str]) -> bool:
    cells = [table.cell(row, role) for role in numeric]
    return not has_digit(row.text) and any(cells) and not any(map(MISSING.fullmatch, cells))


def _is_total(
    sheet: Sheet, table: NamedColumns, rows: Sequence[Row], numeric: Sequence[str]
) -> bool:
    *body, last = rows
    labelled = any(_TOTALS.fullmatch(plain(cell)) for cell in last.cells)
    if not labelled and (len(body) < 2 or table.cell(last, "name")):
        return False

    def figure(row: Row, role: str) -> str:
        return split_unit(table.cell(row, role))[0]

    adds_up = [
        sheet.number(last.line, total, "the total")
        == sum(sheet.number(row.line, figure(row, role), f"the {role}") for row in body)
        for role in numeric
        if is_number(total := figure(last, role))
    ]
    if labelled and not all(adds_up):
        raise sheet.error(last.line, "this total is not the sum of its column: remove the row")
    if not labelled and adds_up != [True] * len(numeric):
        return False
    if labelled or table.cell(body[-1], "name"):
        return True
    sheet.warn(last.line, "this row is the sum of the others, but is read as data")
    return False
