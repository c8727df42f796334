"""Gini impurity and entropy for a reader, who may mix up a group's counts and its labels."""

import reprlib
from collections.abc import Mapping

import numpy as np

from workings.core.checks import has_names
from workings.methods.trees import formulas
from workings.tables.arrays import Column, Data, Floats
from workings.tables.columns import as_array, is_text


def gini(counts: Data) -> Floats:
    """The chance that two rows drawn from a group differ in class.

    Args:
        counts: How many rows each class has, or their shares. For labels, use `explain.impurity`.

    Examples:
        >>> print(gini([1, 3]))
        0.375
    """
    return formulas.gini(_as_counts(counts, "gini"))


def entropy(counts: Data) -> Floats:
    """The average surprise, in bits, on learning a row's class.

    Args:
        counts: How many rows each class has, or their shares. For labels, use `explain.impurity`.

    Examples:
        >>> print(entropy([5, 5]), entropy({"yes": 5, "no": 0}))
        1.0 0.0
    """
    return formulas.entropy(_as_counts(counts, "entropy"))


def check_not_counts(y: Data, labels: Column) -> None:
    """Refuse a short list of numbers that are too large to be the codes of so few rows' classes."""
    if has_names(y) or is_text(labels) or not 2 <= len(labels) <= 4 or labels.min() < 0:
        return
    are_unlike = len(labels) == 2 or len(set(labels.tolist())) == len(labels)
    if labels.max() > (len(labels) if are_unlike else 9):
        listed = labels.tolist()
        raise ValueError(
            f"explain.impurity takes one label for each row, but {listed} looks like the counts of "
            f"{len(listed)} classes. For counts, use gini({listed}) or entropy({listed}). If these "
            f"are labels, write them as text: {list(map(str, listed))}."
        )


def _as_counts(counts: Data, user: str) -> Floats:
    is_named = isinstance(counts, Mapping)
    values = as_array(list(counts.values()) if is_named else counts, "counts")
    got = reprlib.repr(values.tolist())
    if values.dtype.kind not in "iuf" or (not is_named and _are_codes(values)):
        raise ValueError(
            f"{user} takes the number of rows in each class, but {got} looks like one label for "
            f"each row. For labels, use explain.impurity(labels, {user!r}). If these are counts, "
            "pass them by name, as in {'a': 1, 'b': 0}."
        )
    is_valid = values.ndim > 0 and np.isfinite(values).all() and (values >= 0).all()
    if not is_valid or not values.any(axis=0).all():
        raise ValueError(
            f"{user} needs a list of counts, none below zero and at least one above, but got {got}."
        )
    return values


def _are_codes(values: Column) -> bool:
    """Whether values are 0 and 1, or 1, 2 and 3 and so on, each repeated as labels would be."""
    distinct = np.unique(values).tolist()
    if values.ndim != 1 or len(distinct) < 2:
        return False
    if distinct == list(range(len(distinct))) or distinct == [-1, 1]:
        return len(values) >= 2 * len(distinct)
    return distinct == list(range(1, len(distinct) + 1)) and len(values) >= 3 * len(distinct)
