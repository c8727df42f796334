"""The two scores that models report about themselves: R² and accuracy."""

import numpy as np

from workings.core.checks import as_numbers, check_same_length
from workings.core.labels import encode_together
from workings.tables.arrays import Data, Floats
from workings.tables.pandas_habits import check_same_order
from workings.tables.undefined import Undefined


def as_truth_and_prediction(y_true: Data, y_pred: Data, user: str) -> tuple[Floats, Floats]:
    """Two columns of finite numbers of one length."""
    check_same_order(y_true, y_pred)
    truth, predicted = as_numbers(y_true, "y_true", user), as_numbers(y_pred, "y_pred", user)
    check_same_length(y_true=truth, y_pred=predicted)
    return truth, predicted


def squared_errors(truth: Floats, predicted: Floats | float) -> Floats:
    """How far each prediction is from the truth, squared."""
    return (truth - predicted) ** 2


def r2_score(y_true: Data, y_pred: Data) -> float:
    """R²: one minus the model's squared error as a share of the mean's squared error.

    Examples:
        >>> r2_score([1, 2, 3], [1, 2, 4])
        0.5
    """
    truth, predicted = as_truth_and_prediction(y_true, y_pred, "R²")
    if truth.min() == truth.max():
        return Undefined("R² needs true values that differ")
    residual_squares = squared_errors(truth, predicted).sum()
    total_squares = squared_errors(truth, truth.mean()).sum()
    return float(1 - residual_squares / total_squares)


def accuracy_score(y_true: Data, y_pred: Data) -> float:
    """The share of predictions that are right.

    Examples:
        >>> accuracy_score(["a", "b", "b", "a"], ["a", "b", "a", "a"])
        0.75
    """
    _, truth, predicted = encode_together(y_true, y_pred)
    return float(np.mean(truth == predicted))
