"""Draw the manual's pictures into docs/images: `python docs/make_pictures.py`.

The plots show real timings, so run this on a machine that is doing nothing else.
"""

import subprocess
import sys
from pathlib import Path

DOCS = Path(__file__).resolve().parent
PICTURES = {
    "queens-tree.svg": "tree --problem queens --n 4 --output",
    "queens-growth.svg": (
        "--problem queens --n 4..12 --timeout 2"
        " --solvers recursive,fc-mrv,mac-mrv,compiled,cpsat,python-constraint --plot"
    ),
    "phase-transition.svg": (
        "--problem sat --n 50 --ratio 3..6:0.25 --seed 1..50 --mode first --solvers dpll,sat --plot"
    ),
}


def main() -> None:
    (DOCS / "images").mkdir(exist_ok=True)
    for name, arguments in PICTURES.items():
        program = [sys.executable, str(DOCS.parent / "compare.py")]
        subprocess.run([*program, *arguments.split(), str(DOCS / "images" / name)], check=True)


if __name__ == "__main__":
    main()
