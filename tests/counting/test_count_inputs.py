"""A checkpoint holds only while the files that its problem file reads are unchanged."""

import json
import os
import shutil
import zlib
from pathlib import Path

import pytest

from tests.support.cli import run

# There are more leaves than parts, so `solution` first reads a limit after the split.
PROBLEM = """
import functools, pathlib, sys
def check(s): pass
@functools.cache
def limit():
    {reading}
class Bits:
    def __init__(self): self.bits = []; {early}
    def candidates(self): return range(2 if self.bits else 4100)
    def accepts(self, bit): return len(self.bits) < 1 or self.bits[0] < limit()
    def choose(self, bit): self.bits.append(bit)
    def undo(self): self.bits.pop()
    def solution(self): return tuple(self.bits) if len(self.bits) == 2 else None
SOLVERS = [Bits]
"""
DATA = "return int(open('limit.py').read()[4:])"
BESIDE = "return int(pathlib.Path(__file__).with_name('limit.py').read_text()[4:])"
HELPER = "import limit; return limit.N"
COUNT = "count --workers 1 --format json --checkpoint saved --problem p.py"


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")


def counted(reading, early=""):
    Path("p.py").write_text(PROBLEM.format(reading=reading, early=early))
    Path("limit.py").write_text("N = 5")
    assert run(COUNT).json["count"] == 10
    return Path("saved").read_bytes().splitlines(keepends=True)


@pytest.mark.parametrize("finished", [True, False])
@pytest.mark.parametrize(("reading", "early"), [(DATA, "limit()"), (BESIDE, ""), (HELPER, "")])
def test_a_changed_file_is_refused_until_it_is_put_back(reading, early, finished):
    saved = b"".join(counted(reading, early)[: None if finished else 2001])
    Path("saved").write_bytes(saved)
    Path("limit.py").write_text("N = 60")
    ran = run(COUNT)
    assert (ran.code, "limit.py changed" in ran.err, Path("saved").read_bytes()) == (2, True, saved)
    Path("limit.py").write_text("N = 5")
    report = run(COUNT).json
    assert (report["count"], report["parts_resumed"]) == (10, 4100 if finished else 2000)


def test_the_folder_may_move(tmp_path, monkeypatch):
    counted(BESIDE)
    monkeypatch.chdir(shutil.copytree(tmp_path / "here", tmp_path / "there"))
    shutil.rmtree(tmp_path / "here")
    assert run(COUNT).json["parts_resumed"] == 4100


def test_a_count_may_resume_from_another_folder(tmp_path, monkeypatch):
    counted(BESIDE)
    monkeypatch.chdir(tmp_path)
    line = COUNT.replace("saved", "here/saved").replace("p.py", "here/p.py")
    assert run(line).json["parts_resumed"] == 4100


def test_a_header_that_lists_no_files_goes_by_their_dates():
    head, *records = counted(DATA, "limit()")
    header = json.loads(head[head.index(b"{") : -10])
    del header["files"]
    head = b"cpcompare-checkpoint 1 " + json.dumps(header).encode()
    head += b" %08x" % zlib.crc32(head)
    lines = [b"%s %08x" % (line[:-10], zlib.crc32(head + line[:-10])) for line in records]
    Path("saved").write_bytes(b"\n".join([head, *lines, b""]))
    assert run(COUNT).json["parts_resumed"] == 4100
    Path("limit.py").write_text("N = 60")
    os.utime("saved", (1e9, 1e9))
    assert "is older than limit.py" in run(COUNT).err


def test_a_missing_file_is_bad_input():
    Path("p.py").write_text(PROBLEM.format(reading=DATA, early="limit()"))
    ran = run(COUNT)
    assert (ran.code, "limit.py" in ran.err) == (2, True)
