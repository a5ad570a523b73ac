import json
import os
import runpy
import shutil
import subprocess
import sys
from importlib import import_module
from itertools import combinations
from pathlib import Path

import numba
import numpy as np
import pytest

from cpcompare.handwritten.compiled import cpu, gridwalk, halves, join, queens
from cpcompare.handwritten.queens import recursive

ROOT = Path(__file__).parents[2]

# OEIS A000170 from n = 1; A078057 and A001411 from n = 0.
QUEENS = [1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184, 14772512]
WALKS = {
    "ENW": [1, 3, 7, 17, 41, 99, 239, 577, 1393, 3363, 8119, 19601, 47321, 114243, 275807],
    "ENSW": [1, 4, 12, 36, 100, 284, 780, 2172, 5916, 16268, 44100, 120292, 324932, 881500],
}
MOVE_SETS = ["".join(moves) for size in range(1, 5) for moves in combinations("ENSW", size)]


def parts(module, **args):
    return [module.count_part(index, **args) for index in range(module.split(**args))]


def test_queens_match_the_published_counts():
    assert [queens.compiled(n) for n in range(1, 17)] == QUEENS


def test_an_odd_board_large_enough_to_divide_its_joins():
    assert queens.compiled(17) == 95_815_104


@pytest.mark.parametrize("n", [1, 2, 5, 8, 13, 14])
def test_queens_parts_sum_to_the_total(n):
    assert sum(parts(queens, n=n)) == QUEENS[n - 1]


def searched_top_set(board):
    """The top columns of the image of this solution that the solver should find."""
    n, centre = len(board), len(board) // 2

    def flips(board):
        mirrored = [n - 1 - column for column in board]
        return [board, board[::-1], mirrored, mirrored[::-1]]

    images = flips(board)
    if n % 2 and board[centre] != centre:
        images += flips([board.index(column) for column in range(n)])
        images = [i for i in images if 0 < i.index(centre) - centre < centre - i[centre]]
    return min(sum(1 << column for column in image[:centre]) for image in images)


@pytest.mark.parametrize("n", [9, 10])
def test_a_part_is_the_solutions_whose_searched_image_falls_in_it(n):
    """Checkpoints rely on this: if it has to change, so must `SPLIT`."""
    expected = [0, 0, 0]
    for board in recursive(n):
        expected[(searched_top_set(board) >> n // 2) % 3] += 1
    assert (queens.SPLIT, parts(queens, n=n)) == ("deals-3", expected)


@pytest.mark.parametrize("n", [11, 12])
def test_the_size_of_a_batch_does_not_change_the_count(n):
    rows, middle_row, _ = queens._tables(n)
    counts = {queens._count_deals(n, 0, 1, rows, middle_row, varying) for varying in range(n + 1)}
    assert counts == {QUEENS[n - 1]}


@pytest.mark.parametrize("path", [path for path in cpu.PATHS if path != cpu.PATH])
def test_every_other_path_gives_the_same_counts_and_parts(path):
    code = (
        "import json; from cpcompare.handwritten.compiled import cpu, queens as q;"
        "print(json.dumps([cpu.PATH, [q.compiled(n) for n in range(1, 17)], q.count_part(5, 19)]))"
    )
    environment = os.environ | {"CPCOMPARE_KERNEL": path}
    output = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, env=environment)
    assert json.loads(output) == [path, QUEENS, queens.count_part(5, 19)]


def test_a_path_that_the_cpu_lacks_is_refused(monkeypatch):
    codegen = type(cpu.cpu_target.target_context.codegen())
    monkeypatch.setattr(codegen, "magic_tuple", lambda _: ("", "haswell", "+avx2,-avx512f"))
    monkeypatch.setenv("CPCOMPARE_KERNEL", "avx512")
    with pytest.raises(ValueError, match="runs only avx2, portable"):
        runpy.run_path(cpu.__file__)


def test_joins_of_the_widest_boards_match_trying_every_pair():
    count_pairs = numba.njit(lambda tops, bottoms: join.count_pairs(tops, bottoms, 27))
    random = np.random.default_rng(0)
    for sizes in [(0, 600), (600, 0), (1, 1), (9, 512), (300, 513), (700, 9001)]:
        # Each array is a view with the spare words that the kernel may read after it.
        tops, bottoms = (
            ((random.random((size + 8, 52)) < 0.25) @ (2 << np.arange(52)))[:size] for size in sizes
        )
        assert count_pairs(tops, bottoms) == np.count_nonzero(tops[:, None] & bottoms == 0)


@pytest.mark.parametrize("n", [26, 27])
def test_squares_of_opposite_halves_clash_just_when_they_share_a_diagonal(n):
    def reaching_the_middle(rows):
        for row in range(n // 2):
            ended = int(np.bitwise_or.reduce(rows[row:, n]))
            yield from ((row, column, int(rows[row, column]) & ~ended) for column in range(n))

    tops, bottoms = (list(reaching_the_middle(rows)) for rows in halves.rows_inwards(n))
    looked_at = (1 << 2 * n - 1) - 2
    for row, column, top in tops:
        for up, other, bottom in bottoms:
            assert bool(top & bottom & looked_at) == (n - 1 - up - row == abs(column - other))


def test_queens_split_up_to_the_limit_and_refuse_beyond():
    assert 1000 < queens.split(27) < 100_000
    for function in (queens.compiled, queens.split):
        with pytest.raises(NotImplementedError, match="27"):
            function(28)


def walks_by_sets(steps, moves, walk=(0,)):
    if not steps:
        return 1
    squares = [walk[-1] + {"E": 1, "W": -1, "N": 1j, "S": -1j}[move] for move in moves]
    return sum(walks_by_sets(steps - 1, moves, (*walk, s)) for s in squares if s not in walk)


@pytest.mark.parametrize("moves", WALKS)
def test_walks_match_the_published_counts(moves):
    assert [gridwalk.compiled(n, moves) for n in range(len(WALKS[moves]))] == WALKS[moves]


@pytest.mark.parametrize("moves", MOVE_SETS)
def test_walks_with_any_moves_match_a_plain_search(moves):
    for n in (0, 1, 2, 3, 9):
        expected = walks_by_sets(n, moves)
        assert gridwalk.compiled(n, moves) == sum(parts(gridwalk, n=n, moves=moves)) == expected


def test_the_order_of_the_moves_does_not_change_the_parts():
    assert parts(gridwalk, n=12, moves="NESW") == parts(gridwalk, n=12, moves="WSNE")


def test_straight_walks_may_be_very_long():
    assert [gridwalk.compiled(1_000_000, moves) for moves in ("W", "NS")] == [1, 2]


def test_walks_that_could_overflow_are_refused():
    assert gridwalk.split(49, "ENSW") > 1000
    with pytest.raises(NotImplementedError, match="49 steps"):
        gridwalk.compiled(50, "EN")


@pytest.mark.parametrize("moves", ["", "EE", "EX"])
def test_bad_moves_are_refused(moves):
    with pytest.raises(ValueError, match="distinct letters"):
        gridwalk.compiled(3, moves)


@pytest.mark.parametrize("module", [queens, gridwalk])
def test_a_part_out_of_range_is_refused(module):
    for index in (-1, module.split(9)):
        with pytest.raises(IndexError, match="no part"):
            module.count_part(index, 9)


@pytest.mark.parametrize(("module", "kernel"), [(queens, "_count_deals"), (gridwalk, "_search")])
def test_nothing_compiles_after_warming_up(module, kernel):
    module.warm_up()
    for n in range(1, 13):
        module.compiled(n)
    assert module.is_cached()
    assert len(getattr(module, kernel).signatures) == 1


def test_the_cache_is_reused_until_a_helper_changes_or_it_is_damaged(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    package = tmp_path / "two_files"
    package.mkdir()
    for name in ("cpu.py", "jit.py"):
        shutil.copy(Path(cpu.__file__).with_name(name), package)
    (package / "outer.py").write_text(
        "from . import inner, jit\n@jit.kernel\ndef answer(): return inner.answer()"
    )

    def import_afresh(answer=None):
        if answer:
            source = f"from . import jit\n@jit.helper\ndef answer(): return {answer}"
            (package / "inner.py").write_text(source)
        outer = import_module("two_files.outer")
        seen = outer.jit.is_stored(outer.answer), outer.answer(), len(outer.answer.stats.cache_hits)
        for name in [name for name in sys.modules if name.startswith("two_files")]:
            del sys.modules[name]
        return seen

    assert import_afresh(1) == (False, 1, 0)
    assert import_afresh() == (True, 1, 1)
    assert import_afresh(2) == (False, 2, 0)

    # Cut short, or with one bit changed, it is compiled and stored again.
    for damage in (lambda data: data[:100], lambda data: data.replace(b"answer", b"answes", 1)):
        for file in tmp_path.rglob("*.nb?"):
            file.write_bytes(damage(file.read_bytes()))
        assert import_afresh() == (False, 2, 0)
        assert import_afresh() == (True, 2, 1)
