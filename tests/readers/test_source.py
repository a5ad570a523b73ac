import gzip
import io
from pathlib import Path
from random import Random

import pytest

from cpcompare.core.errors import InputError
from cpcompare.readers import source
from cpcompare.readers.sheet import Sheet, tidy
from cpcompare.readers.source import Source, open_source

BOXED = Path(__file__).parents[2] / "examples" / "sudoku_boxed.txt"
TEXT = "café 1\n2 3\n"


def opened(tmp_path, data):
    path = tmp_path / "data.txt"
    path.write_bytes(data)
    return open_source(str(path))


@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        "Zürich Genève\nGenève Besançon\n",
        "name;x;y\nMálaga;1;2\nTromsø;3;4\n",
        "capacity,3\nitem,value (€),weight\n“œuf”,1,2\n",
        BOXED.read_text("utf-8").replace(".", "·"),
        "4..3\n3..1\n.3..\n141.\n",
    ],
)
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding",
    ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be", "cp1252"],
)
def test_encoding_and_line_ends_change_nothing(tmp_path, encoding, end, text):
    assert opened(tmp_path, text.replace("\n", end).encode(encoding)).text == text


@pytest.mark.parametrize("encoding", ["mac_roman", "cp850", "cp1251"])
def test_another_code_page_spoils_only_names(tmp_path, encoding):
    name = "Тверь" if encoding == "cp1251" else "Genève-Zürich"
    sheet = Sheet(opened(tmp_path, f"name,x,y\n{name},1.5,2\nOslo,3,4\n".encode(encoding)))
    assert [row.cells[1:] for row in sheet.rows] == [("x", "y"), ("1.5", "2"), ("3", "4")]


def test_a_typeset_minus_is_kept_though_the_file_could_be_windows_1252(tmp_path):
    sheet = Sheet(opened(tmp_path, "\u221231\n\u20130\n35\n68\n54\n37\n\u221265\n".encode()))
    assert [row.text for row in sheet.rows] == ["-31", "-0", "35", "68", "54", "37", "-65"]


@pytest.mark.parametrize("name", ["北京", "Иванов", "Nguyễn", "♛", "½", "😀"])
@pytest.mark.parametrize("sample", ["backpack.csv", "ferries.csv", "invoices.txt"])
def test_utf_8_with_one_unusual_name_is_read_as_it_is(tmp_path, sample, name):
    text = BOXED.with_name(sample).read_text("utf-8").replace("\n", f"\n{name}", 1)
    assert opened(tmp_path, text.encode()).text == text


def test_windows_1252_does_not_pass_for_utf_16(tmp_path):
    random = Random(0)
    for _ in range(100):
        text = "".join(" ".join(random.choices("····123456789", k=9)) + "\n" for _ in range(9))
        assert opened(tmp_path, text.encode("cp1252")).text == text


@pytest.mark.parametrize("text", ["0" * 81, "5 68", "a a"])
@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_the_byte_order_of_a_file_with_no_words_is_found(tmp_path, text, encoding):
    assert opened(tmp_path, text.encode(encoding)).text == text


def test_windows_1252_keeps_its_letters_in_a_long_file_and_after_a_stray_mark(tmp_path):
    text = "".join(f"item {row},1,2\n" for row in range(600)) + "Škoda,3,4\n"
    assert opened(tmp_path, text.encode("cp1252")).text == text
    assert opened(tmp_path, b"\xef\xbb\xbf" + TEXT.encode("cp1252")).text == TEXT


@pytest.mark.parametrize(("name", "encoding"), [("Città-Müller", "cp850"), ("九州", "shift_jis")])
def test_no_byte_of_a_name_is_read_as_a_space(tmp_path, name, encoding):
    assert len(opened(tmp_path, f"a{name}z b\n".encode(encoding)).text.split()) == 2


def test_colour_codes_are_dropped(tmp_path):
    ferries = BOXED.with_name("ferries.csv").read_text("utf-8")
    coloured = ferries.replace("North Pier", "\x1b[32mNorth Pier\x1b[0m")
    assert tidy(opened(tmp_path, coloured.encode()).text) == ferries


def test_gzip_is_unpacked(tmp_path):
    assert opened(tmp_path, gzip.compress(TEXT.encode(), mtime=0)).text == TEXT


def test_a_dash_is_standard_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(TEXT.encode("utf-16"))))
    assert open_source("-") == Source("standard input", TEXT)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (bytes(range(256)), "binary"),
        (b"\0" * 100, "binary"),
        (b"p edge 9 9\n\x00\x80\xc0\xe0", "binary"),
        (b"PK\x03\x04...", "workbook is damaged"),
        (b"%PDF-1.7\n", "a PDF file"),
        (gzip.compress(b"1 2\n" * 50, mtime=0)[:-9], "cut short"),
        (TEXT.encode("utf-16")[:-1], "cut short"),
    ],
)
def test_what_is_not_text_is_refused_with_the_file_and_cause(tmp_path, data, cause):
    with pytest.raises(InputError, match=rf"data\.txt: .*{cause}"):
        opened(tmp_path, data)


def test_a_missing_file_and_a_folder_are_told_apart(tmp_path):
    with pytest.raises(InputError, match="no such file"):
        open_source(str(tmp_path / "absent"))
    with pytest.raises(InputError, match="a folder"):
        open_source(str(tmp_path))
    with pytest.raises(InputError, match="cannot be read"):
        open_source("a\0b")


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_the_size_limit_holds_after_unpacking_too(tmp_path, monkeypatch, pack):
    monkeypatch.setattr(source, "MAX_BYTES", 1000)
    with pytest.raises(InputError, match="larger than the limit"):
        opened(tmp_path, pack(b"1 2\n" * 251))


def test_the_title_is_the_name_without_folder_or_extension():
    titles = [Source(name, "").title for name in ("a/gr17.tsp.gz", "r125.1.col", "r125.1")]
    assert titles == ["gr17", "r125.1", "r125.1"]
