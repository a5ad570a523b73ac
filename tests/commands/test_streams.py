"""What becomes of the exit code and the output when a stream is closed, or Ctrl-C comes twice."""

import errno
import io
import json
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from cpcompare.cli import main
from cpcompare.commands import outputs
from cpcompare.commands.interrupts import one_interrupt
from cpcompare.core.streams import show
from cpcompare.reporting import formats
from tests.support.cli import PROGRAM, ROOT, run, start

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and a POSIX shell")
WRONG = """
def check(solution): return "it is odd" if solution[0] % 2 else None
def évèn(): return [(1,)]
SOLVERS = [évèn]
"""


@pytest.fixture
def wrong(tmp_path):
    path = tmp_path / "wrong.py"
    path.write_text(WRONG, encoding="utf-8")
    return path


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("--problem WRONG", 1),
        ("solve --problem WRONG", 1),
        ("check examples/submissions/buggy_queens.py --problem queens --n 5", 1),
        ("--problem tsp --input examples/deliveries.csv --solvers stack", 3),  # it warns first
        ("--problem nothing", 2),
        ("--help", 0),
    ],
)
def test_the_exit_code_is_the_same_with_nobody_reading(line, code, wrong):
    reader, writer = os.pipe()
    os.close(reader)
    words = [str(wrong) if word == "WRONG" else word for word in line.split()]
    ended = subprocess.run([*PROGRAM, *words], stdout=writer, stderr=writer, cwd=ROOT)
    os.close(writer)
    assert ended.returncode == code


@posix
@pytest.mark.parametrize("closed", [">&-", "2>&-", "<&- >&- 2>&-"])
def test_a_closed_stream_changes_neither_the_verdict_nor_the_saved_file(closed, wrong, tmp_path):
    saved = tmp_path / "run.json"
    line = [*PROGRAM, "--problem", wrong, "--output", saved]
    ended = subprocess.run(["sh", "-c", f'"$@" {closed}', "sh", *line], capture_output=True)
    assert (ended.returncode, ended.stderr) == (1, b"")
    assert json.loads(saved.read_bytes())["verdict"] == "disagree"


@pytest.mark.parametrize("number", [errno.EPIPE, errno.EINVAL, errno.ENOSPC])
def test_a_closed_pipe_has_two_names_and_a_full_disk_is_neither(number, monkeypatch):
    class Failing(io.StringIO):
        def write(self, text):
            raise OSError(number, os.strerror(number))

    monkeypatch.setattr(sys, "stdout", Failing())
    if number == errno.ENOSPC:
        assert main(["list"]) == 2
    else:
        assert show("text") is False


@pytest.mark.parametrize("format", ["html", "csv", "markdown", "latex"])
def test_a_file_format_is_utf8_whatever_the_terminal(format, wrong, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "cp1252"))
    main(["--problem", str(wrong), "--format", format])
    assert "évèn" in sys.stdout.buffer.getvalue().decode("utf-8")


@pytest.mark.parametrize(
    ("system", "text", "saved"),
    [("win32", "José", "\ufeffJosé"), ("win32", "Jose", "Jose"), ("linux", "José", "José")],
)
def test_a_csv_file_is_marked_only_where_excel_would_garble_it(system, text, saved, tmp_path):
    path = tmp_path / "grades.csv"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(formats, "sys", type("System", (), {"platform": system}))
        outputs.deliver(outputs.Outputs({str(path): "csv"}, None), lambda *_: text)
    assert path.read_text(encoding="utf-8") == saved


def test_only_the_first_of_two_interrupts_is_raised():
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with one_interrupt(ending=False):
        with pytest.raises(KeyboardInterrupt):
            signal.raise_signal(signal.SIGINT)
        signal.raise_signal(signal.SIGINT)
    assert signal.signal(signal.SIGINT, before) is signal.default_int_handler


def interrupted_again_and_again(line, *more):
    """Start a command, and once a worker is busy press Ctrl-C every 5 ms until it ends."""
    heed = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with start(line, *more, **heed) as process:
        parent = psutil.Process(process.pid)
        while process.poll() is None and not any(map(is_busy, parent.children())):
            time.sleep(0.05)
        for _ in range(600):
            process.send_signal(signal.SIGINT)
            time.sleep(0.005)
        return process.wait(60), process.stderr.read()


def is_busy(child):
    try:
        return child.cpu_times().user > 1
    except psutil.Error:
        return False


@posix
def test_a_burst_of_interrupts_saves_the_finished_rows(tmp_path):
    line = "--problem queens --n 4,16 --solvers stack --timeout 100 --output"
    assert interrupted_again_and_again(line, tmp_path / "run.json") == (130, "")
    assert run("--format json --from", tmp_path / "run.json").rows["stack"]["count"] == 2


@posix
def test_a_burst_of_interrupts_ends_a_count():
    code, said = interrupted_again_and_again("count --problem queens --n 16 --solver template")
    assert (code, said.splitlines()[0]) == (130, "cpcompare: interrupted")
