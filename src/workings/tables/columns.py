"""One column of values: numbers with NaN for a gap, or text with None for a gap."""

import reprlib
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np

from workings.tables.arrays import Bools, Column, Data

NUMBER_TYPES = (Real, Decimal, np.bool_)


def as_column(values: Data, name: str = "The column") -> Column:
    """Turn a list, array or series into a column. `name` starts any error message."""
    column = as_array(values, name)
    if column.ndim != 1:
        got = f"shape {column.shape}. Pick one column, as in table['price']"
        if column.ndim == 0:
            got = (
                f"a single value ({reprlib.repr(column.item())}). Pass a whole column, such as "
                "table['price'], or for one row put the value in square brackets"
            )
        raise ValueError(f"{name} must be a list with one value for each row, but it has {got}.")
    match column.dtype.kind:
        case "b":
            return column
        case "i" | "u":
            return column.astype(np.int64, copy=False) if column.itemsize < 8 else column
        case "f":
            return column.astype(np.float64, copy=False)
        case "c":
            raise ValueError(f"{name} holds complex numbers. Pass real numbers instead.")
        case "M" | "m":
            return np.where(np.isnat(column), np.array(None), column.astype(str))
        case "U":
            return column.astype(object)
    return _from_objects(column.astype(object, copy=False), name)


def as_array(values: Data, name: str) -> Column:
    """Like `np.asarray`, except that a number or a gap among text is not turned into text."""
    if hasattr(values, "mask") and hasattr(values, "filled"):  # NumPy's masked array
        return np.where(values.mask, np.array(None), values.data)
    is_list = isinstance(values, list | tuple)
    if is_list and values and isinstance(values[0], str):
        return np.array(values, dtype=object)
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(
            f"{name} has rows of different lengths. Give every row the same number of values."
        ) from None
    return np.array(values, dtype=object) if is_list and array.dtype.kind == "U" else array


def is_text(column: Column) -> bool:
    """Whether a column holds text instead of numbers."""
    return column.dtype == object


def is_missing(column: Data) -> Bools:
    """True for each gap in a column.

    Examples:
        >>> is_missing([1.5, None, 2.0]).tolist()
        [False, True, False]
    """
    column = as_column(column)
    return np.equal(column, np.array(None)) if is_text(column) else np.isnan(column)


def kind_of(column: Column) -> str:
    """The word that a printed table shows under a column's name."""
    return {"O": "text", "b": "true/false"}.get(column.dtype.kind, "number")


def _from_objects(values: Column, name: str) -> Column:
    """Decide whether arbitrary Python objects are numbers or text, and unify their gaps."""
    types = set(map(type, values))
    if str in types and types <= {str, type(None)}:
        return values
    known = np.array([not _is_gap(value) for value in values], dtype=bool)
    is_number = np.array([isinstance(value, NUMBER_TYPES) for value in values], dtype=bool) & known
    if np.array_equal(is_number, known):
        numbers = np.array(values[known].tolist())
        if known.all() and numbers.dtype != object:
            return as_column(numbers, name)
        return np.where(known, values, np.nan).astype(np.float64)
    if is_number.any():
        number, text = is_number.argmax(), (known & ~is_number).argmax()
        raise ValueError(
            f"{name} mixes numbers ({values[number]}, row {number + 1}) and text "
            f"({values[text]!r}, row {text + 1}). Make them all numbers or all text, "
            "and write None for a missing value."
        )
    texts = np.full(len(values), None)
    texts[known] = [str(value) for value in values[known]]
    return texts


def _is_gap(value: Any) -> bool:
    """None, NaN, or one of pandas's own markers."""
    if isinstance(value, float | np.floating):
        return bool(value != value)
    return value is None or type(value).__name__ in ("NAType", "NaTType")
