"""The lower bound for tours, importable by itself. Its code is in tsp.py, which must run alone."""

from .tsp import Matrix, SpanningBound

__all__ = ["Matrix", "SpanningBound"]
