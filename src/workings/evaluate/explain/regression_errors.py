"""Residuals, and the measures that are made from them."""

import numpy as np

from workings.core.scores import as_truth_and_prediction, r2_score, squared_errors
from workings.evaluate.regression_errors import (
    mean_absolute_error,
    mean_squared_error,
    root_mean_squared_error,
)
from workings.tables.arrays import Data
from workings.tables.column_terms import Each, mean
from workings.tables.sheet import Sheet
from workings.tables.terms import apply
from workings.tables.worked_table import WorkedTable


def residuals(y_true: Data, y_pred: Data) -> WorkedTable:
    """Each row's residual and its square, with the sum of squared errors under them.

    Examples:
        >>> print(residuals([10, 20], [11, 13]))
        truth  predicted  residual  squared
        -----  ---------  --------  -------
           10         11        -1        1
           20         13         7       49
        -----  ---------  --------  -------
        sum                      6       50
    """
    truth, predicted = as_truth_and_prediction(y_true, y_pred, "explain.residuals")
    sheet = Sheet()
    difference = sheet.given("truth", truth) - sheet.given("predicted", predicted)
    residual = sheet.computed("residual", truth - predicted, difference)
    sheet.total(residual)
    sheet.total(sheet.computed("squared", squared_errors(truth, predicted), residual**2))
    return sheet.table()


def r_squared(y_true: Data, y_pred: Data) -> WorkedTable:
    """The squared errors of a model beside those of the mean, and the R² that compares them.

    Examples:
        >>> print(r_squared([1, 2, 3], [1, 2, 4]))
              truth  predicted  residual²  deviation²
        ----  -----  ---------  ---------  ----------
                  1          1          0           1
                  2          2          0           0
                  3          4          1           1
        ----  -----  ---------  ---------  ----------
        mean      2
        sum                             1           2
        R² = 1 - (sum of residual²) / (sum of deviation²) = 0.5000.
    """
    truth, predicted = as_truth_and_prediction(y_true, y_pred, "explain.r_squared")
    sheet, r2 = Sheet(), r2_score(truth, predicted)
    y, guess = sheet.given("truth", truth), sheet.given("predicted", predicted)
    center = sheet.footer("mean", y, truth.mean(), mean(y))
    residual = sheet.computed("residual²", squared_errors(truth, predicted), (y - guess) ** 2)
    deviation = sheet.computed("deviation²", squared_errors(truth, truth.mean()), (y - center) ** 2)
    sheet.result("R²", r2, 1 - sheet.total(residual) / sheet.total(deviation))
    return sheet.table(note=f"R² = 1 - (sum of residual²) / (sum of deviation²) = {r2:.4f}.")


def error_sizes(y_true: Data, y_pred: Data) -> WorkedTable:
    """From residuals to the mean absolute error and the root mean squared error.

    Examples:
        >>> print(error_sizes([10, 20], [11, 13]))
        residual  absolute  squared
        --------  --------  -------
              -1         1        1
               7         7       49
        --------  --------  -------
        mean             4       25
        root                      5
        The MAE is the mean of the absolute values. The RMSE is the root of the mean square.
    """
    truth, predicted = as_truth_and_prediction(y_true, y_pred, "explain.error_sizes")
    sheet, errors = Sheet(), truth - predicted
    residual = sheet.computed("residual", errors, Each(truth) - Each(predicted))
    size = sheet.computed("absolute", np.abs(errors), abs(residual))
    square = sheet.computed("squared", squared_errors(truth, predicted), residual**2)
    sheet.footer("mean", size, mean_absolute_error(truth, predicted), mean(size))
    mse = sheet.footer("mean", square, mean_squared_error(truth, predicted), mean(square))
    sheet.footer("root", square, root_mean_squared_error(truth, predicted), apply("root", mse))
    return sheet.table(
        note="The MAE is the mean of the absolute values. The RMSE is the root of the mean square."
    )
