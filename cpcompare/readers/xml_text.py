"""A look through XML from a user, before a library that sets no limits is given it."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from cpcompare.core.errors import InputError

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

MAX_DEPTH = 100


def elements(text: str) -> "Iterator[tuple[str, Element]]":
    """Yield each element as it ends, with its name less the namespace."""
    from io import StringIO
    from xml.etree.ElementTree import ParseError, iterparse

    if re.search("<!(ENTITY|ATTLIST)", text):
        raise InputError("XML that defines entities or defaults is not read: remove its DOCTYPE")
    depth = 0
    try:
        for event, element in iterparse(StringIO(text), ("start", "end")):
            depth += 1 if event == "start" else -1
            if depth > MAX_DEPTH:
                raise InputError(f"the XML is nested deeper than the limit of {MAX_DEPTH}")
            if event == "end":
                yield local(element.tag), element
    except ParseError as error:
        raise InputError(f"the XML is damaged or cut short ({error})") from None


def local(name: str) -> str:
    """The name of an element or attribute, less its namespace."""
    return name.rpartition("}")[2]
