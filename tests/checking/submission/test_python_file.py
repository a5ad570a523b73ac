"""A submitted file is read however its author's editor saved it."""

import pytest

from cpcompare.checking.submission.python_file import PythonFile

CODE = "def solve(n):\n    café = n\n    return café\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_decoded_with_or_without_a_mark(encoding, tmp_path):
    (path := tmp_path / "mine.py").write_bytes(CODE.replace("\n", "\r\n").encode(encoding))
    assert PythonFile.read(str(path)).text == CODE


def test_a_declared_encoding_is_obeyed(tmp_path):
    (path := tmp_path / "mine.py").write_bytes("# coding: koi8-r\nжизнь = 1\n".encode("koi8-r"))
    assert list(PythonFile.read(str(path)).constants) == ["жизнь"]


def test_a_binary_file_is_invalid_python_and_no_bad_argument(tmp_path):
    (path := tmp_path / "mine.py").write_bytes(b"PK\x03\x04\xff\x00\x01")
    assert PythonFile.read(str(path)).syntax_error()
