"""How far predicted numbers fall from the truth."""

import math

import numpy as np

from workings.core.scores import as_truth_and_prediction, squared_errors
from workings.tables.arrays import Data


def mean_squared_error(y_true: Data, y_pred: Data) -> float:
    """The mean of the squared residuals, in the label's units squared.

    Examples:
        >>> mean_squared_error([10, 20], [11, 13])
        25.0
    """
    truth, predicted = as_truth_and_prediction(y_true, y_pred, "a squared error")
    return float(squared_errors(truth, predicted).mean())


def root_mean_squared_error(y_true: Data, y_pred: Data) -> float:
    """RMSE: the size of an error in the label's units, with large errors counting extra.

    Examples:
        >>> root_mean_squared_error([10, 20], [11, 13])
        5.0
    """
    return math.sqrt(mean_squared_error(y_true, y_pred))


def mean_absolute_error(y_true: Data, y_pred: Data) -> float:
    """MAE: the mean size of an error, in the label's units.

    Examples:
        >>> mean_absolute_error([10, 20], [11, 13])
        4.0
    """
    truth, predicted = as_truth_and_prediction(y_true, y_pred, "an absolute error")
    return float(np.abs(truth - predicted).mean())
