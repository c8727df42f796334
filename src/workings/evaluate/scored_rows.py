"""Pair each row's true class with the scores that a model gave it."""

import re
from typing import Any

import numpy as np

from workings.core.checks import as_features, as_numbers, check_same_length, has_names
from workings.core.labels import encode_labels
from workings.core.positive_class import any_positive, find_positive
from workings.tables.arrays import Bools, Column, Data, Floats, Ints
from workings.tables.formatting import counted, listing
from workings.tables.pandas_habits import check_same_order


def as_scored_rows(
    y_true: Data, scores: Data, positive: Any, symmetric: bool = False
) -> tuple[Bools, Floats, Any]:
    """Whether each row is positive, its score for the positive class, and that class.

    The scores are one number a row, or all that `predict_proba` returns: a column a class. Given
    both columns, a `symmetric` measure is the same whichever class is positive.
    """
    return scored_rows(*coded_truth(y_true, scores), scores, positive, symmetric)


def coded_truth(y_true: Data, scores: Data) -> tuple[Column, Ints]:
    """The sorted classes, and the code of each row that the scores describe."""
    check_same_order(y_true, scores)
    return encode_labels(y_true, "y_true")


def scored_rows(
    classes: Column, truth: Ints, scores: Data, positive: Any, symmetric: bool
) -> tuple[Bools, Floats, Any]:
    """Like `as_scored_rows`, for labels that are already coded."""
    if has_several_columns(scores):
        fix = "Pass only the positive class's column, and name that class with positive=..."
        matrix = as_class_columns(scores, classes, fix)
        if symmetric and np.allclose(matrix.sum(axis=1), 1):
            positive = any_positive(classes, positive)
        positive, code = find_positive(classes, positive)
        numbers = matrix[:, code]
    else:
        positive, code = find_positive(classes, positive)
        numbers = as_numbers(scores, "scores", "a measure of scores")
    check_same_length(y_true=truth, scores=numbers)
    return truth == code, numbers, positive


def has_several_columns(scores: Data) -> bool:
    """Whether each row has a score for every class, and not just one."""
    if isinstance(scores, list | tuple):
        return len(scores) > 0 and np.size(scores[0]) > 1
    if isinstance(scores, dict):
        return len(scores) > 1
    shape: tuple[int, ...] = getattr(scores, "shape", ())
    return len(shape) == 2 and shape[1] > 1


def as_class_columns(scores: Data, classes: Column, fix: str) -> Floats:
    """A matrix with a column of scores for each class. Columns named after classes go by name."""
    matrix, names = as_features(scores, "a measure of scores")
    if matrix.shape[1] != len(classes):
        raise ValueError(
            f"The scores have {matrix.shape[1]} columns, but the labels have "
            f"{counted(len(classes), 'class', 'classes')} ({listing(classes)}), so they cannot be "
            f"matched up. {fix}"
        )
    if has_names(scores):
        named = [_class_named_in(name, classes) for name in names]
        if sorted(named) == list(range(len(classes))):
            return matrix[:, np.argsort(named)]
    return matrix


def _class_named_in(title: str, classes: Column) -> int:
    """The code of the class in a title such as 'spam', 'p(spam)' or 'p_not spam', or else -1."""
    words = [f"{name:g}" if isinstance(name, float) else str(name) for name in classes.tolist()]
    found = [
        code
        for code, word in enumerate(words)
        if re.search(rf"(?<![^\W_]){re.escape(word)}(?![^\W_])", title, re.IGNORECASE)
    ]
    return max(found, key=lambda code: (words[code] == title, len(words[code])), default=-1)
