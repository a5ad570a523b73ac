import pytest

from cpcompare.readers.formats import Format, read_sheet
from cpcompare.readers.sheet import Sheet
from cpcompare.readers.source import Source

FORMATS = (
    Format("single", "", lambda sheet: sheet.rows[0].text, lambda sheet: len(sheet.rows) == 1),
    Format(
        "numbers", "", lambda sheet: int(sheet.rows[0].text), lambda sheet: sheet.rows[0].numeric
    ),
    Format("words", "", lambda sheet: [row.text for row in sheet.rows]),
)


@pytest.mark.parametrize(
    ("text", "name", "content"),
    [("7", "single", "7"), ("7\n8", "numbers", 7), ("a\nb", "words", ["a", "b"])],
)
def test_the_first_format_that_recognises_a_file_reads_it(text, name, content):
    sheet = Sheet(Source("f", text))
    assert (read_sheet(sheet, FORMATS), sheet.format) == (content, name)


def test_later_formats_are_not_asked_since_they_may_refuse_the_file():
    formats = (FORMATS[0], Format("strict", "", str, lambda _: pytest.fail("it was asked")))
    assert read_sheet(Sheet(Source("f", "7")), formats) == "7"
