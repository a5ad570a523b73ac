"""Lists of numbers on one line, where a comma may separate them or belong to one."""

import re

from cpcompare.readers.decimals import is_number, quote
from cpcompare.readers.sheet import Sheet


def split_numbers(sheet: Sheet, line: int | None, text: str) -> list[str]:
    """Split `5,10,12`, `5 10 12`, `[5, 10, 12]` or `1,5; 2,5`."""
    text = text.strip().strip(",;").strip()
    if text[:1] in ("[", "(", "{") and text[-1] not in "])}" and line is None:
        raise sheet.error(line, "a bracket is never closed")
    text = text.lstrip("[({").rstrip("])}").strip()
    if '"' in text:
        return list(sheet.split(line or 0, text).filled)
    if re.search(r"(?<![\d.])\d{1,3}[\u00a0\u2009\u202f]\d{3}(?!\d)", text) and ";" not in text:
        raise sheet.error(line, f"{quote(text)} is ambiguous: remove the spaces within numbers")
    if ";" in text or ("\t" in text and not re.search(r",\s", text)):
        cells = [piece for piece in re.split(r"[; \t]+", text) if piece]
        return [cell for cell in cells if cell != ","]
    if re.search(r",\s*+,", text):
        raise sheet.error(line, "a number is missing between two commas")
    pieces = [piece.strip(",") for piece in text.split() if piece != ","]
    joined = [piece for piece in pieces if "," in piece]
    for piece in joined:
        padded = re.search(r",0\d", piece)
        if padded or (len(pieces) > 1 and is_number(piece)):
            if padded or len(joined) == len(pieces) or not re.search(r",\s", text):
                raise sheet.error(
                    line,
                    f"{quote(piece)} is ambiguous: write decimals with a point, and thousands "
                    "without a separator",
                )
            sheet.warn(line, f"{quote(piece)} is read as several numbers, not as one")
    return [cell for piece in pieces for cell in piece.split(",")]
