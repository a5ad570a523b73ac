"""What a solver imports inside its function is neither its time nor its timeout."""

import pytest

from tests.support.cli import run

IMPORT_SECONDS = 0.8


@pytest.fixture
def problem(tmp_path):
    def write(body):
        (tmp_path / "heavy.py").write_text(f"import time\ntime.sleep({IMPORT_SECONDS})")
        source = (
            f"import time\nkept = []\ndef check(s): pass\ndef mine():\n  import heavy\n  {body}\n"
        )
        (tmp_path / "p.py").write_text(source + "  return [(1,)]\nSOLVERS = [mine]")
        return tmp_path / "p.py"

    return write


def test_an_import_longer_than_the_timeout(problem):
    row = run("--timeout 0.5 --format json --problem", problem("pass")).rows["mine"]
    assert (row["status"], row["count"], bool(row["digest"])) == ("ok", 1, True)
    assert run("solve --timeout 0.5 --problem", problem("pass"))[:2] == (0, "1\n")


def test_a_solver_that_is_slow_itself_still_times_out(problem):
    ran = run("--timeout 0.3 --format json --problem", problem("time.sleep(60)"))
    assert ran.rows["mine"]["status"] == "timeout"


def test_an_import_does_not_hide_that_a_solver_keeps_its_results(problem):
    path = problem("if not kept: kept.append(time.sleep(0.3))")
    assert "kept its results" in run("--format json --problem", path).rows["mine"]["note"]
