"""The error of many refits at one point, split into bias and variance."""

from workings.core.checks import as_numbers
from workings.core.scores import squared_errors
from workings.core.settings import check_number
from workings.tables.arrays import Data
from workings.tables.column_terms import mean
from workings.tables.formatting import format_number
from workings.tables.sheet import Sheet
from workings.tables.worked_table import WorkedTable


def bias_variance(predictions: Data, signal: float) -> WorkedTable:
    """How far several refits of one model fall from the signal, and from each other.

    Args:
        predictions: What each refit predicts for one and the same row.
        signal: That row's true value, without noise.

    Examples:
        >>> print(bias_variance([6, 8], signal=10))
              predicted  deviation²  error²
        ----  ---------  ----------  ------
                      6           1      16
                      8           1       4
        ----  ---------  ----------  ------
        mean          7           1      10
        The signal is 10, so the bias is -3. The variance is the mean of deviation².
        Bias² + variance = 10.
    """
    check_number("signal", signal)
    values = as_numbers(predictions, "predictions", "explain.bias_variance")
    deviations, errors = squared_errors(values, values.mean()), squared_errors(values, signal)
    bias = values.mean() - signal
    total = bias**2 + deviations.mean()

    sheet = Sheet()
    predicted = sheet.given("predicted", values)
    center = sheet.footer("mean", predicted, values.mean(), mean(predicted))
    deviation = sheet.computed("deviation²", deviations, (predicted - center) ** 2)
    error = sheet.computed("error²", errors, (signal - predicted) ** 2)
    variance = sheet.footer("mean", deviation, deviations.mean(), mean(deviation))
    sheet.footer("mean", error, errors.mean(), mean(error))
    offset = sheet.result("bias", bias, center - signal)
    sheet.result("bias² + variance", total, offset**2 + variance)
    return sheet.table(
        note=f"The signal is {format_number(signal)}, so the bias is {format_number(bias)}. "
        f"The variance is the mean of deviation². Bias² + variance = {format_number(total)}."
    )
