"""A sheet of an .xlsx or .ods workbook, as the text that the readers of tables take."""

import io
import re
import zipfile
from collections.abc import Mapping, Sequence
from datetime import date

from cpcompare.core.errors import InputError
from cpcompare.readers.sheet_checks import MAX_UNPACKED, check_sheets

_DAMAGED = "the workbook is damaged or cut short"


def workbook_text(data: bytes, sheet: str | None = None) -> str:
    """Write the named sheet, or the only filled one, with semicolons between the cells."""
    parts = _unpack(data)
    if "encryption-data" in parts.get("META-INF/manifest.xml", ""):
        raise InputError("the workbook has a password: save it without one")
    check_sheets(parts)
    sheets = {name: rows for name, rows in _load(parts).items() if any(map(any, rows))}
    if not sheets:
        raise InputError("the workbook is empty")
    chosen = [name for name in sheets if sheet is None or name.casefold() == sheet.casefold()]
    names = ", ".join(repr(name[:31]) for name in list(sheets)[:10])
    if not chosen:
        raise InputError(f"no sheet of this name holds data: choose from {names}")
    if len(chosen) > 1:
        advice = "put # and the name of one after the file's name, as in book.xlsx#Sheet1"
        raise InputError(f"{len(sheets):,} sheets hold data ({names}): {advice}")
    rows = sheets[chosen[0]]
    filled = [i for i, row in enumerate(rows) if any(row)]
    columns = [j for j, column in enumerate(zip(*rows, strict=True)) if any(column)]
    lines = [_line(row[columns[0] : columns[-1] + 1]) for row in rows[filled[0] : filled[-1] + 1]]
    return "\n" * filled[0] + "\n".join(lines) + "\n"


def _unpack(data: bytes) -> dict[str, str]:
    """The XML files in the archive, by name. Pictures and macros stay packed."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            names = archive.namelist()
            wanted = [
                archive.getinfo(name)
                for name in names
                if name.endswith((".xml", ".rels", "mimetype"))
            ]
            is_ods = "mimetype" in names and b"spreadsheet" in archive.open("mimetype").read(99)
            if not is_ods and "xl/workbook.xml" not in names:
                raise InputError(
                    "this zip archive is no .xlsx or .ods file: unpack it, or save the data as CSV"
                )
            if sum(part.file_size for part in wanted) > MAX_UNPACKED:
                raise InputError(
                    f"the workbook unpacks to more than the limit of {MAX_UNPACKED // 2**20} MB"
                )
            return {
                part.filename: archive.open(part).read(part.file_size + 1).decode(errors="replace")
                for part in wanted
            }
    except InputError:
        raise
    except Exception:  # zipfile and its decompressors have no common error
        raise InputError(_DAMAGED) from None


def _load(parts: Mapping[str, str]) -> dict[str, list[list[str]]]:
    """Each sheet's rows from A1, by its name."""
    try:
        from python_calamine import CalamineWorkbook, SheetTypeEnum
    except ImportError:
        advice = "run 'pip install python-calamine', or save the sheet as CSV"
        raise InputError(f"reading a workbook needs python-calamine: {advice}") from None

    # Packed again, so that the library sees nothing but what was checked.
    checked = io.BytesIO()
    with zipfile.ZipFile(checked, "w") as archive:
        for name, text in parts.items():
            # It would set aside memory for as many strings as this attribute claims.
            archive.writestr(name, re.sub(r"(<[\w:]*sst\b[^<>]*\s)uniqueCount\b", r"\1n", text))
    checked.seek(0)
    try:
        book = CalamineWorkbook.from_filelike(checked)
        names = [
            sheet.name for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet
        ]
        sheets = {
            name: book.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in names
        }
    except KeyboardInterrupt:
        raise
    except BaseException:  # a panic in Rust is no Exception
        raise InputError(_DAMAGED) from None
    return {name: [list(map(_text, row)) for row in rows] for name, rows in sheets.items()}


def _text(value: object) -> str:
    if isinstance(value, float):
        if value.is_integer() and abs(value) <= 2**53:
            return str(int(value))
        digits = f"{value:.15G}"  # as many as a spreadsheet shows, so 0.1 + 0.2 is 0.3
        return digits + "0" if re.search(r"\.\d{3}$", digits) else digits  # 1.234 is ambiguous
    return value.isoformat() if isinstance(value, date) else " ".join(str(value).split())


def _line(cells: Sequence[str]) -> str:
    if len(cells) == 1:  # perhaps lines of text, pasted into one column
        return cells[0]
    # Beside other cells, a name such as #1 begins no comment.
    special = re.compile(r'[;"]|^(#|%|//)' if any(cells[1:]) else '[;"]')
    return ";".join(
        '"' + cell.replace('"', '""') + '"' if special.search(cell) else cell for cell in cells
    )
