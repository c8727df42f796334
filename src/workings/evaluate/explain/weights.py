"""The weights of any linear model, as a table."""

from typing import Any

from workings.core.linear_weights import largest_weights, weights_of
from workings.tables.sheet import Sheet
from workings.tables.worked_table import WorkedTable


def weights(model: Any) -> WorkedTable:
    """The intercept and the weights of a fitted linear or logistic model, or of a pipeline's.

    Of many weights, the largest in size are printed.

    Examples:
        >>> from workings import LinearRegression
        >>> print(weights(LinearRegression().fit({"size": [0, 1, 2]}, [1, 3, 5])))
        feature    weight
        ---------  ------
        size            2
        ---------  ------
        intercept       1
    """
    names, sets = weights_of(model)
    sheet = Sheet()
    sheet.given("feature", names)
    for title, values in sets.items():
        sheet.footer("intercept", sheet.given(title, values[1:]), values[0], None)
    return sheet.table(sizes=largest_weights(sets))
