"""A fault of a problem file or its input is told once, as bad input, and blames no solver."""

from pathlib import Path

import pytest

from tests.support.cli import run

MARKING = "def mine(**_):\n  open('ran', 'w').close()\n  return [(0,)]\nSOLVERS = [mine]\n"
TWO = "\nSOLVERS = dict(a=lambda **_: [(0,)], b=lambda **_: iter([(0,)]))"
APPROVING = "def check(s, **_): pass\n"
READING = """SOLVERS = dict(
  a=lambda table: [int(open(table).read())],
  b=lambda table: [int(open(table).read())],
)"""


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("student.py").write_text("def solve():\n  return [[0]]")


def ran_on(source, line=""):
    Path("p.py").write_text(source)
    return run(f"{line} --problem p.py")


def assert_refused(ran, cause):
    assert (ran.code, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert cause in ran.err
    assert not Path("ran").exists()


MALFORMED = "def network(): return {'a': [0]}, [('a', 'z', max)]"


@pytest.mark.parametrize("command", ["", "solve", "tree", "check student.py"])
def test_a_command_that_needs_a_malformed_network_refuses_it(command):
    assert_refused(ran_on(APPROVING + MALFORMED, command), "unknown variable 'z'")


@pytest.mark.parametrize("command", ["--solvers a,b", "solve"])
def test_a_network_that_no_chosen_solver_searches_is_not_built(command):
    source = f"{APPROVING}{TWO}\ndef network():\n  open('built', 'w').close()\n  import absent"
    assert (ran_on(source, command).code, Path("built").exists()) == (0, False)


def test_a_worker_loads_none_of_the_code_that_supervises_it():
    source = "import sys\ndef check(s): return 'cpcompare.workers.process' not in sys.modules"
    assert ran_on(source + TWO, "--repeat 1").code == 0


@pytest.mark.parametrize(
    ("network", "cause"),
    [
        ("None", "must return (domains, constraints)"),
        ("[[0], [0]], [(0, 1, lambda a: a)]", "takes 1 positional argument"),
        ("[[0]] * 3, [(0, 4 - n, max)]", "joins 0 to itself"),
    ],
)
def test_each_size_of_a_network_is_tried_before_any_solver(network, cause):
    source = f"PARAMETERS = dict(n=2)\n{APPROVING}{MARKING}def network(n): return {network}"
    assert_refused(ran_on(source, "--n 2..4"), cause)


def test_a_test_that_raises_only_in_the_search_is_the_networks_fault():
    source = APPROVING + "def network(): return [[1, 0], [1]], [(0, 1, lambda a, b: b / a)]"
    assert_refused(ran_on(source), "ZeroDivisionError")


def test_a_network_that_fills_memory_meets_the_limit():
    source = APPROVING + "def network():\n  kept = b'x' * 300_000_000\n  while kept: pass"
    assert (
        ran_on(source, "--solvers bt --memory 100 --format json").rows["bt"]["status"] == "memory"
    )


@pytest.mark.parametrize(
    ("option", "source"),
    [
        ("input", APPROVING + MARKING),
        ("table", "def check(s, table): open(table)\n" + MARKING),
        ("table", APPROVING + READING),
    ],
)
def test_a_missing_file(option, source):
    source = f"PARAMETERS = dict({option}='')\n{source}"
    assert_refused(ran_on(source, f"--{option} gone.txt"), "gone.txt")


def test_a_file_that_no_solver_can_read():
    Path("t.txt").write_text("twelve")
    source = f"PARAMETERS = dict(table='t.txt')\n{APPROVING}{READING}"
    assert_refused(ran_on(source), "fails on t.txt")


def test_text_that_only_looks_like_a_file_is_no_fault():
    source = "PARAMETERS = dict(input='a.b')\ndef check(s, input): assert s" + TWO
    assert ran_on(source, "--input example.org").code == 0


@pytest.mark.parametrize("command", ["", "solve", "check student.py"])
def test_an_unclear_checker(command):
    assert_refused(ran_on("def check(s): return 0" + TWO, command), "returned 0")


@pytest.mark.parametrize("command", ["", "--solvers a", "check student.py"])
def test_a_checker_that_crashes_on_every_solution(command):
    assert_refused(ran_on("def check(s): s.sort()" + TWO, command), "AttributeError")


@pytest.mark.parametrize(
    "source",
    [
        "def check(s): s[0]\nSOLVERS = dict(a=lambda: [(0,)], b=lambda: [()])",
        "def check(s): s[1]\nSOLVERS = dict(a=lambda: [(0,)])",
        "def check(s): assert s[0]" + TWO,
        APPROVING + "SOLVERS = dict(a=lambda: [(0,)], b=lambda: open('own.txt'))",
    ],
)
def test_a_solver_that_is_at_fault_is_still_blamed(source):
    assert ran_on(source, "--repeat 1").code == 1


@pytest.mark.parametrize("value", ["None", "float('nan')", "1 / 0"])
def test_an_objective_that_gives_no_number(value):
    assert_refused(ran_on(f"{APPROVING}def objective(s): return {value}{TWO}"), "objective()")
