"""Standard deviation, correlation and scaling, worked by hand."""

import numpy as np

from workings.core.checks import name_of
from workings.prepare import correlating
from workings.prepare.correlating import complete_pairs, in_standard_units
from workings.prepare.scaling import MinMaxScaler, StandardScaler, low_and_span, mean_and_sd
from workings.prepare.summaries import REACH, one_column
from workings.prepare.transformer import check_not_blank
from workings.tables.arrays import Data, Floats
from workings.tables.column_terms import Each, Reference, Total, mean, standard_deviation_of
from workings.tables.formatting import format_number
from workings.tables.sheet import Sheet
from workings.tables.terms import Term, apply, as_term, words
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
    sheet = Sheet()
    _, _, sd = _add_spread(sheet, *one_column(values, "standard_deviation"))
    return sheet.table(note=_sd_note(sd))


def quartiles(values: Data) -> WorkedTable:
    """The quartiles of one column, and the fences beyond which `is_outlier` flags a value.

    The sorted values have places from 0 to n - 1, and a quartile stands a quarter, a half or three
    quarters of the way along. Between two places, it takes its share of the step between them.
    NumPy, pandas and spreadsheets do the same. Taking the medians of the halves can differ.

    Examples:
        >>> print(quartiles([8, 2, 6, 20]))
        quartile    place  below  above  value
        ----------  -----  -----  -----  -----
        Q1           0.75      2      6      5
        median       1.50      6      8      7
        Q3           2.25      8     20     11
        ----------  -----  -----  -----  -----
        IQR                                  6
        low fence                           -4
        high fence                          20
    """
    numbers, name = one_column(values, "quartiles")
    check_not_blank(name, np.isnan(numbers), "quartiles")
    ranked, shares = np.sort(numbers[~np.isnan(numbers)]), np.array([0.25, 0.5, 0.75])
    places, found = shares * (len(ranked) - 1), np.quantile(ranked, shares)
    whole = np.floor(places).astype(np.intp)
    sheet = Sheet()
    sheet.given("quartile", ["Q1", "median", "Q3"])
    place = sheet.computed("place", places, Each(shares) * (as_term(len(ranked)) - 1))
    below, above = (
        sheet.computed(title, ranked[at], words("The sorted value at place {}", Each(at)))
        for title, at in [("below", whole), ("above", np.ceil(places).astype(np.intp))]
    )
    value = sheet.computed("value", found, below + (place - Each(whole)) * (above - below))
    width = found[2] - found[0]
    between = sheet.footer("IQR", value, width, value[2] - value[0])
    sheet.footer("low fence", value, found[0] - REACH * width, value[0] - REACH * between)
    sheet.footer("high fence", value, found[2] + REACH * width, value[2] + REACH * between)
    return sheet.table()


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
    sheet, (numbers, name) = Sheet(), one_column(values, "z_scores")
    difference, unit, sd = _add_spread(sheet, numbers, name)
    z = StandardScaler().fit_transform(numbers)[:, 0]
    sheet.computed("z", z, difference / unit if sd else words(CONSTANT))
    note = f"z is the difference from the mean, divided by {format_number(sd)}." if sd else CONSTANT
    return sheet.table(digits={"z": 2}, note=f"{_sd_note(sd)} {note}")


def _add_spread(sheet: Sheet, numbers: Floats, name: str) -> tuple[Term, Term, float]:
    """Add the steps to a standard deviation. Return the differences, its term and its value."""
    is_known = ~np.isnan(numbers)
    check_not_blank(name, ~is_known, "standard_deviation")
    n, (center, sd) = int(is_known.sum()), map(float, mean_and_sd(numbers))

    def averaged(column: Reference, average: float) -> Term:
        total = sheet.footer("sum", column, n * average, Total(column, is_known))
        return sheet.footer("mean", column, average, total / n)

    value = sheet.given(name, numbers)
    difference = sheet.computed("- mean", numbers - center, value - averaged(value, center))
    averaged(difference, 0)
    variance = averaged(sheet.computed("squared", (numbers - center) ** 2, difference**2), sd**2)
    return difference, sheet.result("standard deviation", sd, apply("root", variance)), sd


def _sd_note(sd: float) -> str:
    return f"The standard deviation is √{format_number(sd**2)} = {format_number(sd)}."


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
    sheet = Sheet()
    value = sheet.given(name, numbers)
    lowest, highest = value[int(np.nanargmin(numbers))], value[int(np.nanargmax(numbers))]
    difference = sheet.computed("- minimum", numbers - low, value - lowest)
    width = sheet.result("range", span, highest - lowest)
    sheet.computed("scaled", scaled, difference / width if span else words(CONSTANT))
    return sheet.table(digits={"scaled": 3}, note=note)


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
    sheet, names = Sheet(), [name_of(X, "x"), name_of(y, "y")]
    columns = sheet.given(names[0], across), sheet.given(names[1], up)
    units = []
    for name, column, numbers in zip(names, columns, (across, up), strict=True):
        average, sd = map(float, mean_and_sd(numbers))
        center = sheet.footer("mean", column, average, mean(column))
        unit = sheet.footer("sd", column, sd, standard_deviation_of(column, numbers, center))
        z = in_standard_units(numbers)
        units.append(sheet.computed(f"{name} in sd", z, (column - center) / unit))
    products = sheet.values(units[0]) * sheet.values(units[1])
    product = sheet.computed("product", products, units[0] * units[1])
    sheet.footer("mean", product, r, mean(product))
    sheet.result("r", r, mean(product))
    note = "" if np.isnan(r) else f"The mean product is the correlation: r = {r:z.3f}."
    digits = dict.fromkeys(map(sheet.name, [*units, product]), 2)
    return sheet.table(note=note, blank="undefined", digits=digits)
