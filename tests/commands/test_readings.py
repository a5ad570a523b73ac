"""Every command says how it read a file."""

import pytest

from tests.support.cli import run

HELD = "edge-list: 4 vertices and 5 edges"


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "kite.txt").write_text("a b\nb c\nc d\nd a\na c\n")
    (tmp_path / "lists.txt").write_text("1 2 3\n2 3 4\n3 4 1\n")  # or edges with weights
    (tmp_path / "mine.py").write_text("def solve(graph):\n    return None\n")


@pytest.mark.parametrize(
    "line",
    [
        *(f"--solvers stack --format {name}" for name in ("table", "markdown", "latex", "html")),
        *("solve", "count --workers 1", "tree", "tree --format svg", "estimate", "check mine.py"),
    ],
)
def test_the_format_and_what_the_file_held_are_said(line):
    ran = run(f"{line} --problem hamiltonian --input kite.txt")
    assert HELD in (ran.out + ran.err).replace(r"\allowbreak{}", "")


def test_traverse_takes_a_format():
    assert HELD in run("traverse --input kite.txt").err
    assert (
        "read as adjacency-list"
        in run("traverse --input lists.txt --input-format adjacency-list").err
    )


def test_a_baseline_keeps_the_chosen_format():
    run(
        "--problem coloring --solvers stack --input lists.txt --input-format adjacency-list",
        *("--output", "a.json"),
    )
    (case,) = run("--baseline a.json --format json").json["comparisons"]
    assert case["read_as"] == {"format": "adjacency-list", "held": "4 vertices and 5 edges"}


@pytest.mark.parametrize("line", ["--problem coloring", "traverse --graph petersen"])
def test_a_format_needs_a_file(line):
    assert "give --input too" in run(f"{line} --input-format dimacs").err
