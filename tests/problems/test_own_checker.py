"""What a problem file's checker may return. (1,) is a good solution, and (7,) a bad one."""

import pytest

from cpcompare.core.problem import ProblemError
from cpcompare.core.values import Instance
from cpcompare.problems import load

GOOD, BAD = (1,), (7,)
PRELUDE = "import functools, re\nimport numpy as np\nSOLVERS = [list]\n"


@pytest.fixture
def checker(tmp_path):
    def make(source):
        if "check" not in source:
            source = "def check(s):\n  " + source.replace("\n", "\n  ")
        (tmp_path / "p.py").write_text(PRELUDE + source)
        check = load(str(tmp_path / "p.py")).check
        return lambda solution: check(solution, Instance("", {}, {}))

    return make


SAYS_TRUE = "def says(s, k=0):\n  if s == (1,): return True\n"
DECORATOR = "def logged(f):\n  {}\n  def call(*a): return f(*a)\n  return call\n@logged\n"


@pytest.mark.parametrize(
    "source",
    [
        "if s != (1,): return 2, 3",
        "if s != (1,): return 0, 0",
        "if s != (1,): return ValueError('no')",
        "return set(s) - {1}",
        "return {x: 'odd one' for x in s if x != 1}",
        "if s != (1,): yield 'not one'",
        "while s != (1,): yield 0",
        "if s != (1,): return 'not one'\nyield from ()",
        "return filter(lambda x: x != 1, s)",
        "return np.array(s)[0] == 1",
        "return np.flatnonzero(np.array(s) != 1)",
        "return np.array(s)[0] == 1, 'why'",
        "return (True, 'ok') if s == (1,) else (False, 'why')",
        "return s == (1,), 12",
        "return all(x == 1 for x in s)",
        "return s == (1,) or 'not one'",
        "if s != (1,): raise ValueError('no')",
        # None approves, whatever else the text says
        "# never return True\nif s != (1,): return 'no'",
        "'We do not return True.'\nif s != (1,): return False",
        "if s != (1,): return 'it must return True'",
        "def fits(x):\n  if x == 1: return True\nif not fits(s[0]): return 'no'",
        "return s != (1,) and 'no' or None",
        "check = lambda s: None if s == (1,) else 'no'",
        # None refuses, since True approves
        "if s == (1,): return (True)",
        "if not s: return False\nif s == (1,): return True",
        "if s == (1,): return True, 'ok'",
        "def inner():\n  if s == (1,): return True\nreturn inner()",
        "check = lambda s: True if s == (1,) else None",
        SAYS_TRUE + "def check(s): return says(s)",
        SAYS_TRUE + "check = functools.partial(says, k=1)",
        SAYS_TRUE + "check = functools.cache(says)",
        DECORATOR.format("@functools.wraps(f)") + SAYS_TRUE + "check = says",
        DECORATOR.format("") + SAYS_TRUE + "check = says",
        "class C:\n  def __call__(self, s):\n    if s == (1,): return True\ncheck = C()",
    ],
)
def test_it_approves_the_good_and_refuses_the_bad(checker, source):
    check = checker(source)
    assert check(GOOD) is None
    assert check(BAD)


@pytest.mark.parametrize(
    "source",
    [
        "return 0",
        "return 3",
        "return -1.0",
        "return np.int64(1)",
        "return np.array(s) == 7",
        "return np.where(np.array(s) == 1)",
        "return True, False",
        "return 1, 'ok'",
        "return {'valid': False}",
        "return [None]",
        "return re.match('', '')",
        "return s",
        "yield True",
        "if len(s) == 2: return all(s)",
        "fine = s == (1,)\nif len(s) == 2: return fine",
        "if not s: return True\nif len(s) > 1: return 'long'",
    ],
)
def test_an_unclear_result_is_bad_input(checker, source):
    with pytest.raises(ProblemError, match="could mean good or bad"):
        checker(source)(BAD)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("return lenght(s)", "NameError"),
        ("open('no such table.txt')", "FileNotFoundError"),
        ("def check(s, n): pass", "every name in PARAMETERS"),
    ],
)
def test_an_error_that_no_solution_causes_is_bad_input(checker, source, cause):
    with pytest.raises(ProblemError, match=cause):
        checker(source)(GOOD)


def test_an_empty_tuple_of_complaints_approves_an_empty_solution(checker):
    assert checker("return tuple(f'{x} is odd' for x in s if x % 2)")(()) is None
