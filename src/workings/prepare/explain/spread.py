"""Standard deviation, correlation and scaling, worked by hand."""

import numpy as np

from workings.core.checks import name_of
from workings.prepare import correlating
from workings.prepare.correlating import complete_pairs, in_standard_units
from workings.prepare.scaling import MinMaxScaler, StandardScaler, low_and_span, mean_and_sd
from workings.prepare.summaries import one_column
from workings.prepare.transformer import check_not_blank
from workings.tables.arrays import Data
from workings.tables.formatting import format_number
from workings.tables.worked_table import WorkedTable

CONSTANT = "The column is constant, so there is nothing to divide by and every row gets 0."


def standard_deviation(values: Data) -> WorkedTable:
    """Each value's difference from the mean, its square, and the root of the mean square.

    Examples:
        >>> print(standard_deviation([2, 8]))
              value  - mean  squared
        ----  -----  ------  -------
                  2      -3        9
                  8       3        9
        ----  -----  ------  -------
        sum      10       0       18
        mean      5       0        9
        The standard deviation is √9 = 3.
    """
    numbers, name = one_column(values, "standard_deviation")
    check_not_blank(name, np.isnan(numbers), "standard_deviation")
    mean, sd = map(float, mean_and_sd(numbers))
    differences = numbers - mean
    columns = [(name, numbers), ("- mean", differences), ("squared", differences**2)]
    table = WorkedTable(
        columns, note=f"The standard deviation is √{format_number(sd**2)} = {format_number(sd)}."
    )
    n = int((~np.isnan(numbers)).sum())
    means = dict(zip(table, [mean, 0, sd**2], strict=True))
    table.footer = {"sum": {head: n * value for head, value in means.items()}, "mean": means}
    return table


def z_scores(values: Data) -> WorkedTable:
    """One column through `StandardScaler`: subtract the mean, divide by the standard deviation.

    Examples:
        >>> print(z_scores([2, 8]))
              value  - mean  squared      z
        ----  -----  ------  -------  -----
                  2      -3        9  -1.00
                  8       3        9   1.00
        ----  -----  ------  -------  -----
        sum      10       0       18
        mean      5       0        9
        The standard deviation is √9 = 3. z is the difference from the mean, divided by 3.
    """
    numbers = one_column(values, "z_scores")[0]
    steps, sd = standard_deviation(values), float(mean_and_sd(numbers)[1])
    z = StandardScaler().fit_transform(numbers)[:, 0]
    note = f"z is the difference from the mean, divided by {format_number(sd)}." if sd else CONSTANT
    table = WorkedTable([*steps.items(), ("z", z)], digits={"z": 2}, note=f"{steps.note} {note}")
    for label, line in steps.footer.items():
        table.footer[label] = dict(zip(table, line.values(), strict=False))
    return table


def min_max(values: Data) -> WorkedTable:
    """One column through `MinMaxScaler`: subtract the minimum, divide by the range.

    Examples:
        >>> print(min_max([20, 25, 40]))
        value  - minimum  scaled
        -----  ---------  ------
           20          0   0.000
           25          5   0.250
           40         20   1.000
        Each difference is divided by the range, 40 - 20 = 20.
    """
    numbers, name = one_column(values, "min_max")
    scaled = MinMaxScaler().fit_transform({name: numbers})[name]
    low, span = map(float, low_and_span(numbers))
    less = format_number(low) if low >= 0 else f"({format_number(low)})"
    sum_ = f"{format_number(low + span)} - {less} = {format_number(span)}"
    note = f"Each difference is divided by the range, {sum_}." if span else CONSTANT
    columns = [(name, numbers), ("- minimum", numbers - low), ("scaled", scaled)]
    return WorkedTable(columns, digits={"scaled": 3}, note=note)


def correlation(X: Data, y: Data) -> WorkedTable:
    """Two columns in standard units, and their products, whose mean is the correlation.

    Rows with a gap in either column are left out.

    Examples:
        >>> print(correlation([1, 3], [50, 10]))
              x   y  x in sd  y in sd  product
        ----  -  --  -------  -------  -------
              1  50    -1.00     1.00    -1.00
              3  10     1.00    -1.00    -1.00
        ----  -  --  -------  -------  -------
        mean  2  30                      -1.00
        sd    1  20
        The mean product is the correlation: r = -1.000.
    """
    r = correlating.correlation(X, y)
    across, up = complete_pairs(X, y, "correlation")
    if len(across) == 0:
        raise ValueError("No row has a value in both columns, so there is nothing to correlate.")
    first, second = name_of(X, "x"), name_of(y, "y")
    z_across, z_up = in_standard_units(across), in_standard_units(up)
    columns = [
        (first, across),
        (second, up),
        (f"{first} in sd", z_across),
        (f"{second} in sd", z_up),
    ]
    note = "" if np.isnan(r) else f"The mean product is the correlation: r = {r:z.3f}."
    table = WorkedTable([*columns, ("product", z_across * z_up)], note=note, blank="undefined")
    heads = table.columns
    means, sds = np.transpose([mean_and_sd(across), mean_and_sd(up)])
    table.digits = dict.fromkeys(heads[2:], 2)
    table.footer = {
        "mean": dict(zip(heads[:2], means, strict=True)) | {"product": r},
        "sd": dict(zip(heads[:2], sds, strict=True)),
    }
    return table
