"""A user's problem file, written in the ways that people write them."""

import pytest

import cpcompare
from tests.support.cli import run


@pytest.fixture
def problem(tmp_path):
    def write(source):
        (tmp_path / "p.py").write_text(source)
        return tmp_path / "p.py"

    return write


def statuses(ran):
    return [row["status"] for row in ran.rows.values()]


@pytest.mark.parametrize(
    "body",
    [
        "if s == (1,): return True",
        "return s == (1,), 'not one'",
        "return [] if s == (1,) else ['not one']",
        "if s != (1,): return False",
        "assert s == (1,)",
    ],
)
def test_each_style_of_checker_can_refuse(problem, body):
    path = problem(f"def check(s):\n  {body}\nSOLVERS = dict(a=lambda: [[1.0]], b=lambda: [[7]])")
    assert statuses(run("--mode first --repeat 1 --format json --problem", path)) == ["ok", "wrong"]


def test_a_solver_cannot_change_what_the_objective_sees(problem):
    path = problem("""
PARAMETERS = {"costs": [9, 1]}
def check(s, costs): pass
def objective(s, costs): return costs[s[0]]
SOLVERS = dict(right=lambda costs: [(1,)], sorts=lambda costs: costs.sort() or [(0,)])
""")
    assert statuses(run("--format json --problem", path)) == ["ok", "wrong"]


def test_caches_are_emptied_between_passes(problem):
    path = problem("""
import functools
check = print
@functools.cache
def count(): return 1
def hits(): return count() + count.cache_info().hits
SOLVERS = [hits]
""")
    assert statuses(run("--format json --problem", path)) == ["ok"]


def test_a_tie_disagrees_and_blames_nobody(problem):
    path = problem("check = print\nSOLVERS = dict(five=lambda: 5, six=lambda: 6)")
    ran = run("--format json --problem", path)
    assert (ran.code, statuses(ran)) == (1, ["ok", "ok"])
    assert "five counted 5 and six counted 6" in ran.json["comparisons"][0]["summary"]


def test_an_edited_file_is_read_again(problem):
    for count in (1, 2):
        path = problem(
            f"check = print\npublished = lambda: ({count}, 'x')\nSOLVERS = dict(a=lambda: {count})"
        )
        assert cpcompare.compare(path).verdict == "agree"


def test_parameters_keep_their_types_through_a_baseline(problem, tmp_path):
    path = problem("""
PARAMETERS = {"pairs": [(0, 1)], "more": [(2, 3)]}
check = print
def count(pairs, more): return len(set(pairs + more))
SOLVERS = dict(a=count, b=count)
""")
    saved = tmp_path / "run.json"
    assert run("--more [(0,1),(4,5)] --problem", path, "--output", saved).code == 0
    assert run("--format json --baseline", saved).rows["a"]["count"] == 2


def test_solve_passes_over_a_counter_and_survives_a_bad_drawing(problem):
    source = "def check(s): pass\nSOLVERS = dict(a=lambda: 1, b=lambda: [(4, 2)])\n"
    assert run("solve --problem", problem(source)) == (0, "4 2\n", "")
    ran = run("solve --problem", problem(source + "def draw(s): return 1 / 0"))
    assert (ran.code, "draw() failed: ZeroDivisionError" in ran.err) == (2, True)


OWN_LIST = """
from cpcompare.handwritten.template import Tree
check = print
class Bits(Tree):
    bits = []
    def candidates(self): return (0, 1)
    def accepts(self, bit): return True
    def choose(self, bit): self.bits.append(bit)
    def undo(self): self.bits.pop()
    def solution(self): return tuple(self.bits) if len(self.bits) == 3 else None
SOLVERS = [Bits]
"""


@pytest.mark.parametrize("command", ["compare", "tree", "estimate", "count"])
def test_a_tree_that_keeps_no_prefix_is_told_so(problem, command):
    code, out, err = run(f"{command} --problem", problem(OWN_LIST))
    assert (code in (2, 3), "must append to self.prefix" in out + err) == (True, True)


def test_a_class_with_the_five_methods_needs_no_base_and_no_prefix(problem):
    path = problem(
        OWN_LIST.replace("(Tree)", "").replace("bits = []", "def __init__(self): self.bits = []")
    )
    rows = run("--format json --problem", path).rows
    assert {name: (row["count"], row["nodes"]) for name, row in rows.items()} == {
        "template": (8, 15),
        "bfs": (8, 15),
    }
    assert run("count --workers 1 --format json --problem", path).json["count"] == 8


def test_a_tuple_of_sizes_is_a_sweep_and_a_partial_has_its_functions_method(problem):
    path = problem(
        "from functools import partial\nPARAMETERS = {'n': (2, 3)}\ndef check(s, n): pass\n"
        "def some(n, step):\n    'Count up.'\n    return [(k,) for k in range(0, n, step)]\n"
        "SOLVERS = {'a': partial(some, step=1)}"
    )
    rows = [case["results"][0] for case in run("--format json --problem", path).json["comparisons"]]
    assert [(row["count"], row["method"]) for row in rows] == [(2, "Count up"), (3, "Count up")]


def test_a_solver_that_returns_its_one_solution_is_told_to_yield_it(problem):
    path = problem("def check(s): len(s)\nSOLVERS = dict(a=lambda: (2, 1))")
    assert "yield it" in run("--mode first --format json --problem", path).rows["a"]["note"]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("def check(:", "SyntaxError"),
        ("x = 1\n1 / 0", "ZeroDivisionError: division by zero (p.py, line 2)"),
        ("SOLVERS = [len]", "must define check"),
        ("check = len", "has no solver"),
        ("check = len\nSOLVERS = [3]", "must hold functions"),
        ("check = len\nSOLVERS = [len]\nPARAMETERS = {'timeout': 1}", "another name"),
        ("check = len\nclass A: candidates = 1\nclass B(A): pass\nSOLVERS = [A, B]", "one Tree"),
    ],
)
def test_a_broken_problem_file_is_refused(problem, source, cause):
    code, _, err = run("--problem", problem(source))
    assert (code, cause in err) == (2, True)


def test_a_long_text_is_whole_in_the_title(problem):
    path = problem("PARAMETERS = {'word': ''}\ncheck = print\nSOLVERS = dict(a=lambda word: 1)")
    word = "abc" * 30 + "z"
    assert (
        run("--format json --word", word, "--problem", path).json["comparisons"][0]["title"]
        == f"word={word!r}"
    )
