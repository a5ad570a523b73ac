"""The JSON form of a report, out and in. Format 1: fields may be added, and none may change."""

import json
import math
import re
from dataclasses import MISSING, fields, is_dataclass
from decimal import Decimal
from enum import Enum
from functools import cache
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, get_args, get_origin, get_type_hints

from cpcompare.comparing.results import Report
from cpcompare.core.errors import InputError
from cpcompare.core.wording import digits

FORMAT = 1
_NUMBERS = re.compile(r"\[\n\s*((?:[-+.\de]+,\n\s*)*[-+.\de]+)\n\s*\]")


def to_dict(value: Any) -> dict[str, Any]:
    """A report, or any other dataclass, in JSON's own types."""
    return {"format": FORMAT, **jsonable(value)}


def as_json(data: dict[str, Any]) -> str:
    """Indented, with each list of numbers on one line."""
    text = json.dumps(data, indent=2)
    return _NUMBERS.sub(lambda found: f"[{' '.join(found[1].split())}]", text) + "\n"


def jsonable(value: Any) -> Any:
    """A number that a double cannot hold exactly becomes a decimal string."""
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
        return {one.name: jsonable(getattr(value, one.name)) for one in fields(value)}
    if isinstance(value, dict):
        return {str(key): jsonable(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(jsonable, value))
    return repr(value)


def read_report(path: str) -> Report:
    """Read a saved report, or say why it is none."""
    try:
        data = json.loads(Path(path).read_bytes())
    except OSError as error:
        raise InputError(f"cannot read {path}: {(error.strerror or '').lower()}") from None
    except json.JSONDecodeError as error:
        raise InputError(f"{path}, line {error.lineno}: not valid JSON ({error.msg})") from None
    except (ValueError, RecursionError):
        raise InputError(f"{path}: not valid JSON") from None
    version = data.get("format") if isinstance(data, dict) else None
    if type(version) is int and version > FORMAT:
        raise InputError(f"{path} has format {version}, from a newer cpcompare: upgrade to read it")
    if type(version) is not int or version != FORMAT or "comparisons" not in data:
        raise InputError(f"{path} is not a comparison saved by --output FILE.json")
    try:
        report: Report = _decode(Report, data, "report")
    except ValueError as error:
        raise InputError(f"{path} is damaged: {error}") from None
    return report


def _decode(kind: Any, value: Any, place: str) -> Any:
    """Build a value of an annotated type. Unknown keys are ignored: later releases add them."""
    origin, inner = get_origin(kind), get_args(kind)
    if kind is Any:
        return tuple(_decode(Any, one, place) for one in value) if type(value) is list else value
    if origin is UnionType:
        if value is None and NoneType in inner:
            return None
        whole = isinstance(value, int) or (isinstance(value, str) and "." not in value)
        return _decode(Decimal if Decimal in inner and not whole else inner[0], value, place)
    if is_dataclass(kind) and isinstance(value, dict):
        return _decode_fields(kind, value, place)
    if origin is tuple and isinstance(value, list):
        return tuple(_decode(inner[0], one, f"{place}[{i}]") for i, one in enumerate(value))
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
    for one in fields(kind):
        if one.name in value:
            found[one.name] = _decode(
                _hints(kind)[one.name], value[one.name], f"{place}.{one.name}"
            )
        elif one.default is MISSING and one.default_factory is MISSING:
            raise ValueError(f"{place} has no {one.name!r}")
    return kind(**found)


_hints = cache(get_type_hints)
