"""docs/queens-walkthrough.md quotes the real code, and shows what that code really prints."""

import re
import shutil
from textwrap import indent

import pytest

from cpcompare.handwritten.queens import Queens
from cpcompare.handwritten.template import Event, depth_first
from tests.support import alone

FOLDER = alone.ROOT / "handwritten"
PAGE = (alone.ROOT / "docs" / "queens-walkthrough.md").read_text(encoding="utf-8")


def blocks(language):
    found = re.findall(rf"^```{language}\n(.*?)^```$", PAGE, re.MULTILINE | re.DOTALL)
    assert found
    return found


@pytest.mark.parametrize("quoted", blocks("python"))
def test_quoted_code_is_in_the_file(quoted):
    source = (FOLDER / "queens.py").read_text(encoding="utf-8")
    assert any("\n" + indent(quoted, " " * depth) in source for depth in range(0, 20, 4))


def test_the_first_command_prints_what_is_shown(tmp_path):
    shutil.copy(FOLDER / "queens.py", tmp_path)
    _, *words = blocks("sh")[0].split()
    assert alone.python(tmp_path, *words) == blocks("text")[0]


def test_the_tree_shown_is_the_tree_searched():
    tree, lines = Queens(4), []

    def watch(event, choice):
        if event is Event.NODE:
            lines.append("    " * len(tree.prefix) + str(tree.prefix))

    list(depth_first(tree, watch))
    assert lines == blocks("text")[1].splitlines()


def test_what_is_typed_at_the_prompt_gives_what_is_shown(tmp_path):
    shutil.copy(FOLDER / "queens.py", tmp_path)
    shutil.copy(FOLDER / "template.py", tmp_path)
    (tmp_path / "typed.txt").write_text("\n".join(blocks("pycon")), encoding="utf-8")
    program = (
        "import doctest, sys; sys.path.insert(0, '.');"
        "print(*doctest.testfile('typed.txt', module_relative=False))"
    )
    assert alone.python(tmp_path, "-c", program) == f"0 {PAGE.count('>>> ')}\n"  # failed, tried
