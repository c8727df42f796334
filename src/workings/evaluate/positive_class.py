"""Which class counts as positive, and the scores that a model gives to it."""

from typing import Any

import numpy as np

from workings.core.checks import as_features, as_numbers, check_same_length
from workings.core.labels import encode_labels
from workings.tables.arrays import Bools, Column, Data, Floats, Ints
from workings.tables.columns import is_text
from workings.tables.formatting import counted, listing


def find_positive(classes: Column, positive: Any) -> tuple[Any, int]:
    """The positive class, and its position among the sorted classes (-1 if no row has it).

    The default is the second of two classes. Only when the rows hold a single class may the
    positive one be absent; otherwise that is more likely a typing slip.
    """
    names = classes.tolist()
    if positive is None:
        positive = _default_positive(classes)
    if np.ndim(positive) == 0:
        if positive in names:
            return names[names.index(positive)], names.index(positive)
        if len(names) == 1 and isinstance(positive, str) == is_text(classes):
            return positive, -1
    raise ValueError(f"positive must be one of the classes {listing(names)}, but got {positive!r}.")


def _default_positive(classes: Column) -> Any:
    names = classes.tolist()
    if len(names) == 2:
        return names[1]
    if names in ([0], [1]):
        return classes.dtype.type(1).item()
    if len(names) == 1:
        raise ValueError(
            f"Every row has the class {listing(names)}, so the rows do not show which class is the "
            "positive one. Name it with positive=..., even if no row has it."
        )
    raise ValueError(
        f"There are {len(names):,} classes ({listing(names)}), but this measure sets one class "
        f"against the rest. Name it, as in positive={names[-1]!r}."
    )


def as_scored_rows(y_true: Data, scores: Data, positive: Any) -> tuple[Bools, Floats, Any]:
    """Whether each row is positive, its score for the positive class, and that class.

    The scores are one number a row, or all that `predict_proba` returns: a column a class.
    """
    return scored_rows(*encode_labels(y_true, "y_true"), scores, positive)


def scored_rows(
    classes: Column, truth: Ints, scores: Data, positive: Any
) -> tuple[Bools, Floats, Any]:
    """Like `as_scored_rows`, for labels that are already coded."""
    positive, code = find_positive(classes, positive)
    if has_several_columns(scores):
        fix = "Pass only the positive class's column, and name that class with positive=..."
        scores = as_class_columns(scores, classes, fix)[:, code]
    numbers = as_numbers(scores, "scores", "a measure of scores")
    check_same_length(y_true=truth, scores=numbers)
    return truth == code, numbers, positive


def has_several_columns(scores: Data) -> bool:
    """Whether each row has a score for every class, and not just one."""
    if isinstance(scores, list | tuple):
        return len(scores) > 0 and np.size(scores[0]) > 1
    shape: tuple[int, ...] = getattr(scores, "shape", ())
    return len(shape) == 2 and shape[1] > 1


def as_class_columns(scores: Data, classes: Column, fix: str) -> Floats:
    """A matrix of scores with one column for each class."""
    matrix, _ = as_features(scores, "a measure of scores")
    if matrix.shape[1] != len(classes):
        raise ValueError(
            f"The scores have {matrix.shape[1]} columns, but the labels have "
            f"{counted(len(classes), 'class', 'classes')} ({listing(classes)}), so they cannot be "
            f"matched up. {fix}"
        )
    return matrix
