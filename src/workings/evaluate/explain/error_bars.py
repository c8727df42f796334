"""Standard errors worked by hand: of a share, of a mean and of a paired difference."""

import math

import numpy as np

from workings.core.checks import as_numbers, name_of
from workings.core.settings import check_whole
from workings.evaluate.error_bars import BAR, Estimate, as_pairs, differences, estimate_mean
from workings.prepare.scaling import mean_and_sd
from workings.tables.arrays import Data, Floats
from workings.tables.column_terms import Reference, mean
from workings.tables.sheet import Sheet
from workings.tables.terms import Term, apply
from workings.tables.worked_table import WorkedTable


def standard_error_of_share(count: int, n_rows: int) -> WorkedTable:
    """From a count, such as that of the right predictions, to a share with its error bar.

    Examples:
        >>> print(standard_error_of_share(80, 100))
        count  rows  share  standard error  error bar
        -----  ----  -----  --------------  ---------
           80   100    0.8            0.04       0.08
        The standard error is √(share × (1 - share) / rows). The error bar is twice that.
    """
    check_whole("count", count, least=0)
    check_whole("n_rows", n_rows, least=2)
    if count > n_rows:
        raise ValueError(f"count is {count:,}, which is more than the {n_rows:,} rows. Swap them?")
    sheet, p = Sheet(), count / n_rows
    found = Estimate(p, math.sqrt(p * (1 - p) / n_rows))
    counted, n = sheet.given("count", [count]), sheet.given("rows", [n_rows])
    share = sheet.computed("share", [p], counted / n)
    formula = apply("root", share * (1 - share) / n)
    error = sheet.computed("standard error", [found.standard_error], formula)
    sheet.computed("error bar", [found.error_bar], BAR * error)
    note = "The standard error is √(share × (1 - share) / rows). The error bar is twice that."
    if min(count, n_rows - count) < 10:
        note += " With fewer than 10 rows of one outcome, it may be far too short."
    return sheet.table(note=note)


def standard_error_of_mean(values: Data) -> WorkedTable:
    """From a sample to its mean, its standard deviation, and the mean's standard error.

    Examples:
        >>> print(standard_error_of_mean([2, 2, 8, 8]))
                        value  deviation²
        --------------  -----  ----------
                            2           9
                            2           9
                            8           9
                            8           9
        --------------  -----  ----------
        mean                5           9
        sd                  3
        standard error    1.5
        With its error bar of two standard errors, the mean is 5 ± 3.
    """
    sheet, numbers = Sheet(), as_numbers(values, "values", "a standard error")
    found = _add_standard_error(sheet, sheet.given(name_of(values, "value"), numbers), numbers)
    return sheet.table(note=f"With its error bar of two standard errors, the mean is {found}.")


def paired_differences(
    first: Data, second: Data, names: tuple[str, str] = ("first", "second")
) -> WorkedTable:
    """The steps of `paired_difference`, under the two models' names.

    Examples:
        >>> table = paired_differences([12, 33, 52, 73], [10, 30, 50, 70], ("old", "new"))
        >>> table.columns
        ['old', 'new', 'difference', 'deviation²']
        >>> table.note
        'The mean difference is 2.5 ± 0.5. Its error bar leaves out zero.'
    """
    if isinstance(names, str) or len(names) != 2:
        raise ValueError(f"names must be two names, such as ('line', 'mean'), but got {names!r}.")
    sheet, pairs = Sheet(), as_pairs(first, second)
    one, other = sheet.all_given(zip(map(str, names), pairs, strict=True))
    for column, values in zip((one, other), pairs, strict=True):
        sheet.footer("mean", column, float(values.mean()), mean(column))
    apart = differences(*pairs)
    found = _add_standard_error(sheet, sheet.computed("difference", apart, one - other), apart)
    verdict = "leaves out" if found.is_clear else "reaches"
    return sheet.table(note=f"The mean difference is {found}. Its error bar {verdict} zero.")


def _add_standard_error(sheet: Sheet, column: Reference, numbers: Floats) -> Estimate:
    """Add the steps from a column to the standard error of its mean."""
    if len(numbers) < 2:
        raise ValueError("A standard error needs at least 2 rows, but got 1. Pass one value a row.")
    found, sd = estimate_mean(numbers), float(mean_and_sd(numbers)[1])
    center = sheet.footer("mean", column, found.mean, mean(column))
    squares = sheet.computed("deviation²", np.square(numbers - found.mean), (column - center) ** 2)
    variance = sheet.footer("mean", squares, sd**2, mean(squares))
    spread: Term = sheet.footer("sd", column, sd, apply("root", variance))
    formula = spread / apply("root", len(numbers))
    sheet.footer("standard error", column, found.standard_error, formula)
    return found
