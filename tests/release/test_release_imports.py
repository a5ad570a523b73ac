"""Every name that release 0bcaccb offered to Python code is still there, and is used alike.

Additions pass: new names, new members, and new parameters that have a default.
"""

import enum
import inspect
import json
import re
import types
import typing
from dataclasses import fields, is_dataclass
from importlib import import_module

import pytest

import cpcompare
from cpcompare.handwritten.template import Tree
from tests.support.cli import ROOT

RELEASE = ROOT / "tests" / "fixtures" / "release-0bcaccb"
MODULES = json.loads((RELEASE / "modules.json").read_text(encoding="utf-8"))
OBJECTS = json.loads((RELEASE / "objects.json").read_text(encoding="utf-8"))
SPECIAL_METHODS = ("__init__", "__call__", "__iter__", "__len__", "__bool__", "_repr_html_")


def portable_repr(value):
    """A repr without addresses or module paths, which may differ from run to run."""
    if isinstance(value, enum.Enum):
        return repr(value.value)
    if is_dataclass(value) and not isinstance(value, type):
        names = [field.name for field in fields(value)]
        return ", ".join(f"{name}={portable_repr(getattr(value, name))}" for name in names)
    if isinstance(value, dict):
        return repr({key: portable_repr(item) for key, item in value.items()})
    if inspect.isfunction(value):
        return "a function"
    if isinstance(value, str | int | float):
        return repr(value)
    if value is types.NoneType:
        return "None"
    if typing.get_origin(value) in (typing.Union, types.UnionType):
        return " | ".join(map(portable_repr, typing.get_args(value)))
    return re.sub(r" at 0x\w+|\b(?:[A-Za-z_]\w*\.)+(?=[A-Za-z_])", "", repr(value))


def parameters(function):
    """Each parameter as `name` or `name=default`. A keyword-only one begins with a colon."""
    marks = {"KEYWORD_ONLY": ":", "VAR_POSITIONAL": "*", "VAR_KEYWORD": "**"}
    described = []
    for parameter in inspect.signature(function).parameters.values():
        text = marks.get(parameter.kind.name, "") + parameter.name
        if parameter.default is not parameter.empty:
            text += f"={portable_repr(parameter.default)}"
        described.append(text)
    return described


def members(cls):
    """The parameters of each public method, and None for each other public attribute."""
    found = {}
    for name in sorted({name for base in cls.__mro__ for name in vars(base)}):
        member = inspect.getattr_static(cls, name, None)
        if isinstance(member, classmethod | staticmethod):
            member = member.__func__
        if inspect.isfunction(member):
            if not name.startswith("_") or name in SPECIAL_METHODS:
                found[name] = parameters(member)
        elif not name.startswith("_") and not any(
            hasattr(base, name) for base in cls.__mro__ if base.__module__ == "builtins"
        ):
            found[name] = None
    if is_dataclass(cls):
        found |= dict.fromkeys(field.name for field in fields(cls))
    return found


def describe(value):
    """What a user of this function, class or constant relies on."""
    value = getattr(value, "py_func", value)  # what Numba compiles
    if typing.get_origin(value):
        return {"value": portable_repr(value)}
    if isinstance(value, enum.EnumType):
        return {"enum": {member.name: portable_repr(member) for member in value}}
    if isinstance(value, type):
        return {"members": members(value), "is_tree": Tree in value.__mro__}
    if inspect.isfunction(value):
        return {"parameters": parameters(value)}
    return {"value": portable_repr(value)}


def assert_same_calls_work(released, current, place):
    assert current is not None, f"{place} is no longer a function"
    positional = [name for name in released if not name.startswith((":", "**"))]
    assert current[: len(positional)] == positional, place
    assert set(released) <= set(current), place
    added = set(current) - set(released)
    assert all("=" in name or name.startswith("*") for name in added), place


def assert_members_kept(released, current, place):
    for name, signature in released.items():
        assert name in current, f"{place}.{name} is gone"
        if signature is not None:
            assert_same_calls_work(signature, current[name], f"{place}.{name}")


@pytest.mark.parametrize("module_name", MODULES)
def test_a_released_module_keeps_its_names(module_name):
    module = import_module(module_name)
    for name, released in MODULES[module_name].items():
        value, place = getattr(module, name), f"{module_name}.{name}"
        if "type" in released:  # its value depends on the processor, or on NumPy's version
            assert (typing.get_origin(value) or type(value)).__name__ == released["type"], place
            continue
        current = describe(value)
        assert current.keys() == released.keys(), f"{place} is another kind of thing"
        if "parameters" in released:
            assert_same_calls_work(released["parameters"], current["parameters"], place)
        elif "members" in released:
            assert_members_kept(released["members"], current["members"], place)
            assert current["is_tree"] or not released["is_tree"], f"{place} is no longer a Tree"
        elif "enum" in released:
            assert released["enum"].items() <= current["enum"].items(), place
        else:
            assert current == released, place


def test_the_top_level_exports_its_names():
    assert {"CheckReport", "InputError", "Report", "check", "compare"} <= set(cpcompare.__all__)
    assert re.fullmatch(r"\d+\.\d+\.\d+\S*", cpcompare.__version__)
    with pytest.raises(cpcompare.InputError):
        cpcompare.compare("queens", n=-1)


def type_at(path):
    """The class of what a path such as `Report.comparisons.results` leads to."""
    root, *attributes = path.split(".")
    cls = getattr(cpcompare, root)
    for attribute in attributes:
        cls = typing.get_type_hints(cls)[attribute]
        while typing.get_args(cls):  # a tuple of them, or one that may be None
            cls = typing.get_args(cls)[0]
    return cls


@pytest.mark.parametrize("path", OBJECTS)
def test_what_a_report_holds_keeps_its_attributes(path):
    cls, released = type_at(path), OBJECTS[path]
    assert_members_kept(released["members"], members(cls), path)
    if "enum" in released:
        assert released["enum"].items() <= describe(cls)["enum"].items()
