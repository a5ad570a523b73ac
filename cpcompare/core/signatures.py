"""The parameters of other people's functions."""

import inspect
import sys
from collections.abc import Callable, Mapping
from typing import Any


def parameters_of(function: Callable[..., Any]) -> Mapping[str, inspect.Parameter]:
    """Read a signature, and leave its annotations unevaluated.

    From Python 3.14 they are lazy, and may name what is imported only under `TYPE_CHECKING`.
    """
    if sys.version_info >= (3, 14):
        from annotationlib import Format

        return inspect.signature(function, annotation_format=Format.FORWARDREF).parameters
    return inspect.signature(function).parameters
