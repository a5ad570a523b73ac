"""Dataclasses to JSON and back. Format 1: fields may be added, and none may change."""

import io
import json
import math
import re
from dataclasses import MISSING, fields, is_dataclass
from decimal import Decimal
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, get_args, get_origin, get_type_hints

from cpcompare.core.wording import digits

FORMAT = 1
_NUMBERS = re.compile(r"\[\n\s*((?:[-+.\de]+,\n\s*)*[-+.\de]+)\n\s*\]")


def to_dict(value: Any) -> dict[str, Any]:
    """A dataclass in JSON's own types, with the number of the format."""
    return {"format": FORMAT, **jsonable(value)}


def as_json(data: dict[str, Any]) -> str:
    """Indented, with each list of numbers on one line."""
    json.dump(data, buffer := io.StringIO(), indent=2)  # `dumps` would hold every token at once
    text = buffer.getvalue()
    return _NUMBERS.sub(lambda found: f"[{' '.join(found[1].split())}]", text) + "\n"


def jsonable(value: Any) -> Any:
    """A value in JSON's own types. A number that a double cannot hold exactly becomes a string."""
    if isinstance(value, Enum):
        return value.value
    if value is None or isinstance(value, bool | str):
        return value
    if isinstance(value, int):
        return value if abs(value) <= 2**53 else digits(value)
    if isinstance(value, float):
        return value if math.isfinite(value) else repr(value)
    if isinstance(value, Decimal):
        return float(value) if Decimal(repr(float(value))) == value else digits(value)
    if is_dataclass(value):
        return {field.name: jsonable(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, dict):
        return {str(key): jsonable(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(jsonable, value))
    return repr(value)


def decode(kind: Any, value: Any, place: str) -> Any:
    """Build a value of an annotated type, or raise ValueError. Unknown keys are ignored."""
    origin, inner = get_origin(kind), get_args(kind)
    if kind is Any:
        return tuple(decode(Any, item, place) for item in value) if type(value) is list else value
    if origin is UnionType:
        if value is None and NoneType in inner:
            return None
        whole = isinstance(value, int) or (isinstance(value, str) and "." not in value)
        return decode(Decimal if Decimal in inner and not whole else inner[0], value, place)
    if is_dataclass(kind) and isinstance(value, dict):
        return _decode_fields(kind, value, place)
    if origin is tuple and isinstance(value, list):
        return tuple(decode(inner[0], item, f"{place}[{i}]") for i, item in enumerate(value))
    if origin is tuple and inner[0] is Any and value is not None:  # a user's form of solution
        return value
    if isinstance(kind, type) and issubclass(kind, Enum) and value in list(kind):
        return kind(value)
    if kind in (int, Decimal) and isinstance(value, str) and re.fullmatch(r"-?\d+(\.\d+)?", value):
        return kind(Decimal(value))
    if kind in (float, Decimal) and type(value) in (int, float) and abs(value) < 1e300:
        return kind(repr(value))
    if type(value) is (origin or kind) and kind is not float:
        return value
    raise ValueError(f"{place} cannot be {json.dumps(value)[:40]}")


def _decode_fields(kind: Any, value: dict[str, Any], place: str) -> Any:
    found = {}
    for field in fields(kind):
        if field.name in value:
            found[field.name] = decode(
                _hints(kind)[field.name], value[field.name], f"{place}.{field.name}"
            )
        elif field.default is MISSING and field.default_factory is MISSING:
            raise ValueError(f"{place} has no {field.name!r}")
    return kind(**found)


_hints = cache(get_type_hints)
