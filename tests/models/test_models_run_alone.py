"""Each model file works when a student copies it out of the package."""

import ast
from collections import defaultdict

import pytest
from ortools.sat.python import cp_model

from tests.support import alone

FILES = sorted(path for path in (alone.ROOT / "models").rglob("*.py") if path.name != "__init__.py")

each_file = pytest.mark.parametrize("path", FILES, ids=alone.name_of)


@each_file
def test_a_copy_runs_alone(path, tmp_path):
    alone.assert_runs_alone(path, tmp_path)


@each_file
def test_arguments_are_answered_or_refused_in_one_line(path, monkeypatch, capsys):
    alone.assert_takes_arguments(path, monkeypatch, capsys)


@pytest.mark.parametrize(
    "path", [path for path in FILES if path.parent.name == "cpsat"], ids=alone.name_of
)
def test_an_unfinished_cpsat_search_prints_no_answer(path, monkeypatch, capsys):
    solve = cp_model.CpSolver.solve

    def out_of_time(solver, *arguments):
        solver.parameters.max_time_in_seconds = 0
        return solve(solver, *arguments)

    monkeypatch.setattr(cp_model.CpSolver, "solve", out_of_time)
    with pytest.raises(SystemExit, match="did not finish"):
        alone.run_here(path, "", monkeypatch)
    assert capsys.readouterr().out == ""


def test_the_copies_of_a_helper_are_the_same():
    """The files cannot share code, so a mend made to one copy must be made to all."""
    copies = defaultdict(lambda: defaultdict(list))
    for path in FILES:
        for statement in ast.parse(path.read_text(encoding="utf-8")).body:
            if isinstance(statement, ast.FunctionDef | ast.ClassDef):
                name = statement.name
            elif isinstance(statement, ast.AnnAssign):
                name = statement.target.id
            else:
                continue
            if name == "impossible":  # each library has its own
                name = f"{path.parent.name}.{name}"
            if name not in ("model", "tuned", "main"):
                copies[name][ast.unparse(statement)].append(alone.name_of(path))
    assert {"BARE", "palettes", "in_order"} <= copies.keys()
    assert {name: [*texts.values()] for name, texts in copies.items() if len(texts) > 1} == {}
