"""An experiment goes on from its checkpoint, and runs side by side."""

import shutil

import pytest

import cpcompare
from tests.support.cli import ROOT, run, start
from tests.support.held_count import until

LOGGED = """
import os, time
PARAMETERS = dict(k=0)
def check(solution, k): pass
def a(k):
    with open("log", "a") as log:
        print(k, file=log)
    while k == 4 and os.path.exists("hold"):
        time.sleep(0.05)
    return k
SOLVERS = dict(a=a, b=lambda k: k)
"""
SAT = "--problem sat --n 8 --solvers dpll,bt --format json"


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "p.py").write_text(LOGGED)


def facts(ran):
    cases = ran.json["comparisons"]
    return [
        (case["title"], row["digest"], row["nodes"]) for case in cases for row in case["results"]
    ]


def test_a_killed_experiment_goes_on_from_what_it_had_finished(tmp_path):
    line, log = "--problem p.py --k 1..6 --checkpoint run.log --format json", tmp_path / "log"
    (tmp_path / "hold").touch()
    with start(line) as process:
        until(lambda: log.exists() and "4" in log.read_text())
        process.kill()
    (tmp_path / "hold").unlink()
    log.unlink()
    with (tmp_path / "run.log").open("ab") as file:
        file.write(b'0123 {"torn')
    ran = run(line)
    assert (ran.code, "resuming: 3 of 6" in ran.err) == (0, True)
    assert set(log.read_text().split()) == {"4", "5", "6"}
    assert [case["results"][0]["count"] for case in ran.json["comparisons"]] == [1, 2, 3, 4, 5, 6]


def test_more_seeds_add_to_a_checkpoint_and_a_damaged_line_is_run_again(tmp_path):
    before = run(f"{SAT} --seed 1..3 --checkpoint run.log").json["comparisons"]
    path = tmp_path / "run.log"
    path.write_bytes(path.read_bytes().replace(b"seed 3", b"seed 9"))
    ran = run(f"{SAT} --seed 1..5 --checkpoint run.log")
    assert ("1 damaged line" in ran.err, ran.json["comparisons"][:2]) == (True, before[:2])
    assert facts(ran) == facts(run(f"{SAT} --seed 1..5"))


def test_a_checkpoint_of_format_1_resumes():
    shutil.copy(ROOT / "tests" / "fixtures" / "experiment-format-1.txt", "run.log")
    ran = run(f"{SAT} --seed 1..3 --checkpoint run.log")
    assert (ran.code, "resuming: 2 of 3" in ran.err) == (0, True)
    assert "Since it was begun, " in ran.json["notes"][0]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("--timeout 5", "timeout was 10.0"),
        ("--solvers a", "solvers was a,b"),
        ("--mode first", "mode was count"),
        ("", "before your code changed"),
    ],
)
def test_the_checkpoint_of_another_experiment_is_refused_and_kept(tmp_path, change, cause):
    run("--problem p.py --repeat 1 --checkpoint run.log")
    kept = (tmp_path / "run.log").read_bytes()
    if not change:
        (tmp_path / "p.py").write_text(LOGGED.replace("return k", "return 1"))
    ran = run(f"--problem p.py --repeat 1 {change} --checkpoint run.log")
    assert (ran.code, cause in ran.err, (tmp_path / "run.log").read_bytes()) == (2, True, kept)


def test_no_other_file_is_taken_for_a_checkpoint(tmp_path):
    assert "is not a checkpoint" in run("--problem queens --checkpoint p.py").err
    assert (tmp_path / "p.py").read_text() == LOGGED
    assert "would overwrite" in run("--problem queens --checkpoint a.json --output a.json").err


@pytest.mark.parametrize("values", [(15, 35), (1.5, 3.5)])
def test_an_edited_input_is_run_again(tmp_path, values):
    for first, second in ((15, 25), values, (1.5, 2.5)):
        (tmp_path / "k.txt").write_text(f"2 9\n{first} 2\n{second} 3\n")
        report = cpcompare.compare("knapsack", input="k.txt", solvers="stack", checkpoint="run.log")
        assert report.rows()[0]["objective"] == first + second


def test_an_edit_to_a_module_that_a_solver_imports_is_noticed(tmp_path):
    (tmp_path / "mine.py").write_text("import table\ndef count_queens(n): return table.T[n]")
    for last, code in ((10, 0), (11, 2)):
        (tmp_path / "table.py").write_text(f"T = [1, 1, 0, 0, 2, {last}, 4, 40, 92]")
        ran = run("--problem queens --n 5 --solvers stack --with mine.py --checkpoint run.log")
        assert (ran.code, "your code changed" in ran.err) == (code, code == 2)


@pytest.mark.parametrize(
    "helper",
    [
        "def size(): return {}",
        "import networkx; G = networkx.path_graph({})\ndef size(): return len(G.edges)",
        "class Box: pass\nbox = Box(); box.n = {}\ndef size(): return box.n",
    ],
)
def test_a_cell_resumes_until_a_helper_of_it_changes(helper):
    def cell(size):
        names = {"__name__": "__main__"}
        exec(helper.format(size) + "\ndef network(): return dict(x=range(size())), []", names)
        return cpcompare.compare(names["network"], solvers="bt", checkpoint="run.log")

    cell(2)
    assert "come from the checkpoint" in cell(2).notes[0]
    with pytest.raises(cpcompare.InputError, match="your code changed"):
        cell(3)


def test_jobs_give_the_same_answers_in_order_and_say_that_times_are_disturbed():
    ran = run(f"{SAT} --seed 1..40 --jobs 2 --checkpoint run.log --output run.txt")
    assert facts(ran) == facts(run(f"{SAT} --seed 1..40"))
    with open("run.txt", encoding="utf-8") as table:
        assert "times are disturbed" in table.read()
    resumed = run(f"{SAT} --seed 1..40 --checkpoint run.log")
    assert all(case["disturbed"] for case in resumed.json["comparisons"])
