"""Class labels, and the codes 0, 1, 2, ... that stand for them in arithmetic."""

import numpy as np

from workings.core.checks import as_values, check_same_length
from workings.tables.arrays import Column, Data, Ints
from workings.tables.columns import is_missing, is_text
from workings.tables.formatting import listing
from workings.tables.pandas_habits import check_same_order


def factorize(column: Column) -> tuple[Column, Ints]:
    """A column's distinct values in order, and each row's position among them (-1 for a gap).

    Sorting every row is the slow way to find them. Text goes through a dictionary instead.
    """
    if is_text(column):
        values = column.tolist()
        distinct = sorted(set(values) - {None})
        code_of = {None: -1} | {value: code for code, value in enumerate(distinct)}
        codes = np.fromiter(map(code_of.__getitem__, values), dtype=np.intp, count=len(values))
        return np.array(distinct, dtype=object), codes
    gaps = np.isnan(column)
    numbers = np.unique(column[~gaps])
    return numbers, np.where(gaps, -1, np.searchsorted(numbers, column))


def encode_labels(y: Data, name: str = "y") -> tuple[Column, Ints]:
    """The sorted classes in y, and each row's code. Refuses gaps and measurements."""
    if (two := _two_classes(y)) is not None:
        return two
    labels = as_values(y, name)
    classes, codes = factorize(labels)
    if codes.min() < 0:
        raise ValueError(
            f"{name} has a missing label in row {is_missing(labels).argmax() + 1}, but every row "
            "needs a class. Remove such rows first, with drop_missing."
        )
    if classes.dtype.kind == "f":
        is_measured = ~np.isfinite(classes) | (classes != np.round(classes))
        if is_measured.any():
            raise ValueError(
                f"{name} holds numbers such as {classes[is_measured][0]}, but classes must be text "
                "or whole numbers. For a measured quantity, use regression and its measures."
            )
    return classes, codes


def _two_classes(y: Data) -> tuple[Column, Ints] | None:
    """The classes and codes of a long array that holds just two values, and otherwise None.

    That is the usual case, and two comparisons settle it without sorting or counting.
    """
    if type(y) is not np.ndarray or y.ndim != 1 or len(y) < 1000 or y.dtype.kind not in "biufU":
        return None
    differs = y != y[0]
    pair = y[[0, differs.argmax()]]
    is_whole = y.dtype.kind != "f" or (np.isfinite(pair) & (pair == pair.round())).all()
    if not is_whole or not np.array_equal(differs, y == pair[1]):
        return None
    classes, codes = factorize(as_values(pair))
    return classes, (differs if codes[1] == 1 else ~differs).astype(np.intp)


def encode_together(y_true: Data, y_pred: Data) -> tuple[Column, Ints, Ints]:
    """The sorted classes found in either column, and both columns as codes for them."""
    check_same_order(y_true, y_pred)
    true_classes, truth = encode_labels(y_true, "y_true")
    predicted_classes, predicted = encode_labels(y_pred, "y_pred")
    check_same_length(y_true=truth, y_pred=predicted)
    if is_text(true_classes) != is_text(predicted_classes):
        raise ValueError(
            f"y_true holds {listing(true_classes, 3)} and y_pred holds "
            f"{listing(predicted_classes, 3)}: text never equals a number. "
            "Write the classes the same way in both."
        )
    if np.array_equal(true_classes, predicted_classes):
        return true_classes, truth, predicted
    classes = np.union1d(true_classes, predicted_classes)
    return (
        classes,
        np.searchsorted(classes, true_classes)[truth],
        np.searchsorted(classes, predicted_classes)[predicted],
    )
