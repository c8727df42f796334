"""Compare what a reader's function returned with the right answer, and say how they differ."""

import math
from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np

from workings.tables.formatting import counted

LONGEST_SHOWN = 300
DIFFERS = "It returned a different answer."


def plain(value: Any) -> Any:
    """NumPy's arrays and numbers as Python's own."""
    return value.tolist() if isinstance(value, np.ndarray | np.generic) else value


def difference(expected: Any, got: Any, verb: str = "It returned") -> str | None:
    """A sentence on what is wrong, or None. Lists, tuples and arrays count as alike."""
    expected, got = plain(expected), plain(got)
    if _sort_of(got) != _sort_of(expected):
        return f"{verb} {_sort_of(got)} in place of {_sort_of(expected)}.{_advice(expected, got)}"
    if isinstance(expected, Mapping):
        if set(got) != set(expected):
            return f"{verb} a dictionary with other keys."
        expected, got = list(expected.values()), [got[key] for key in expected]
    if isinstance(expected, list | tuple):
        if len(got) != len(expected):
            return f"{verb} a list of {counted(len(got), 'item')} in place of {len(expected)}."
        parts = (difference(*pair, "Its answer holds") for pair in zip(expected, got, strict=True))
        return next(filter(None, parts), None)
    if _sort_of(expected) != "a number":
        return None if got == expected else DIFFERS
    if abs(got) < 1e300 and math.isclose(got, expected, rel_tol=1e-7, abs_tol=1e-9):
        return None
    is_rounded = any(got == round(expected, decimals) for decimals in range(2, 8))
    return "It seems to round its answer. Return all the digits." if is_rounded else DIFFERS


def shown(value: Any) -> str:
    """A value as Python writes it, with numbers to ten digits, and cut short if it is long."""
    text = repr(_tidy(value, depth=20))
    return text if len(text) <= LONGEST_SHOWN else f"{text[:LONGEST_SHOWN]} ..."


def _tidy(value: Any, depth: int) -> Any:
    value = plain(value)
    if isinstance(value, list | tuple):
        items = [_tidy(item, depth - 1) for item in value[:LONGEST_SHOWN]] if depth else [...]
        return items if isinstance(value, list) else tuple(items)
    return float(f"{value:z.10g}") if isinstance(value, float) else value


def _sort_of(value: Any) -> str:
    match value:
        case None:
            return "None"
        case bool():
            return "True or False"
        case Real():
            return "a number" if value == value else "NaN"
        case str():
            return "text"
        case list() | tuple():
            return "a list or tuple"
        case Mapping():
            return "a dictionary"
    return f"an object of type {type(value).__name__}"


def _advice(expected: Any, got: Any) -> str:
    match _sort_of(expected), _sort_of(got):
        case _, "None":
            return " Does every path end in `return`? Printing a value does not return it."
        case "a number", "text":
            return " Return the number itself, without quotes or formatting."
        case _, "NaN":
            return " NaN means 'not a number'. Look for 0 / 0, or the logarithm of 0 or less."
    return ""
