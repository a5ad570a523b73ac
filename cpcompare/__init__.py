"""Solve one problem in many ways, check that they agree, and tabulate what each cost."""

import os

__version__ = "1.0.0"

# A wheel holds handwritten/ and models/ inside this package; a checkout holds them beside it.
if not os.path.isdir(os.path.join(__path__[0], "handwritten")):
    __path__.append(os.path.dirname(__path__[0]))
