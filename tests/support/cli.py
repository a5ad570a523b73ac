"""Run the command line, in this process or as a user does."""

import contextlib
import io
import json
import signal
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from cpcompare.cli import main

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = [sys.executable, str(ROOT / "compare.py")]


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def rows(self):
        """The first comparison's results, by solver."""
        return {row["solver"]: row for row in self.json["comparisons"][0]["results"]}


def run(line, *more):
    """`line` is split at spaces. `more` holds paths and other words that may contain them."""
    out, err = io.StringIO(), io.StringIO()
    handler = signal.getsignal(signal.SIGTERM)
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        code = main([*line.split(), *map(str, more)])
    signal.signal(signal.SIGTERM, handler)
    return Ran(code, out.getvalue(), err.getvalue())


def start(line, *more, **options):
    command = [*PROGRAM, *line.split(), *map(str, more)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(command, encoding="utf-8", **pipes | options)
