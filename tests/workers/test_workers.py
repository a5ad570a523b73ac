"""No worker outlives its parent, and each has a path and a memory of its own."""

import json
import signal
import sys
import time

import psutil
import pytest

from tests.support.cli import run, start
from tests.support.libraries import require

posix = pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")

STUBBORN = """
import pathlib, re, subprocess, sys
def check(solution): return None
def quick(): return [(1,)]
def stubborn():
    subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"])
    pathlib.Path(__file__).with_name("started").touch()
    re.match("(a+)+b", "a" * 99)  # never lets go of the interpreter lock
SOLVERS = [quick, stubborn]
"""


def soon(condition):
    deadline = time.monotonic() + 20
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


def gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_no_process_outlives_the_parent(tmp_path, name):
    (tmp_path / "p.py").write_text(STUBBORN)
    with start("--problem p.py --timeout 50 --output r.json", cwd=tmp_path) as parent:
        assert soon((tmp_path / "started").exists)
        family = psutil.Process(parent.pid).children(recursive=True)
        parent.send_signal(getattr(signal, name))
        out, err = parent.communicate(timeout=20)
    assert len(family) >= 2
    assert soon(lambda: all(map(gone, family)))
    if name != "SIGKILL":
        saved = json.loads((tmp_path / "r.json").read_text())
        assert (parent.returncode, err, saved["verdict"]) == (130, "", "inconclusive")
        assert [row["solver"] for row in saved["comparisons"][0]["results"]] == ["quick"]
        assert "quick" in out


def test_files_in_the_working_folder_shadow_nothing(tmp_path):
    require("constraint")
    for name in ("constraint", "models", "handwritten", "pickle"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('shadowed')")
    with start("--problem queens --n 4 --solvers stack,python-constraint", cwd=tmp_path) as process:
        assert "2 solvers found the same 2 solutions" in process.communicate()[0]


def test_memory_is_each_solvers_own():
    ballast = b"x" * 200 * 2**20  # a child's ru_maxrss would start from the parent's
    rows = run("--problem gridwalk --n 13 --solvers bfs,stack --repeat 1 --format json").rows
    assert (
        rows["stack"]["peak_memory_mb"] + 10 < rows["bfs"]["peak_memory_mb"] < len(ballast) / 2**20
    )
