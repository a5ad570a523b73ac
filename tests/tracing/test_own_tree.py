"""A user's tree behaves in the worker as it would in their own program."""

from tests.support.cli import run

ROOMS = """
import logging, sys
logging.basicConfig(level=logging.INFO, format="%(message)s")
class Room: pass
SHUT = Room()
PARAMETERS = {"rooms": [SHUT, Room(), Room()]}
def check(solution, rooms): pass
class Rooms:
    def __init__(self, rooms): self.rooms, self.taken = rooms, []
    def candidates(self): return range(3)
    def accepts(self, k): return self.rooms[k] is not SHUT and k not in self.taken
    def choose(self, k): self.taken.append(k)
    def undo(self): self.taken.pop()
    def solution(self):
        if len(self.taken) == 2:
            logging.info("logged")
            sys.stdout.buffer.write("café".encode(sys.stdout.encoding))
            return tuple(self.taken)
SOLVERS = [Rooms]
"""


def test_a_default_is_the_files_own_object_and_what_the_tree_writes_is_shown(tmp_path):
    path = tmp_path / "rooms.py"
    path.write_text(ROOMS, encoding="utf-8")
    drawn = run("tree --problem", path)
    assert "5 nodes, 2 solutions" in drawn.out
    assert (drawn.err.count("logged"), drawn.err.count("café")) == (2, 2)
    estimate = run("estimate --probes 2 --format json --problem", path).json
    assert estimate["exact"] == {"nodes": 5, "solutions": 2}
