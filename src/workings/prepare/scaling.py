"""Put columns in different units on a common footing."""

import numpy as np

from workings.core.arrays import Data, Floats
from workings.core.formatting import format_number
from workings.prepare.transformer import (
    Chosen,
    Transformer,
    check_not_blank,
    choose_columns,
    number_columns,
)

__all__ = ["MinMaxScaler", "StandardScaler"]

ROUNDING = 4 * np.finfo(float).eps  # values this close, for their size, are one value


def rescale(values: Floats, zero: Floats, unit: Floats) -> Floats:
    """How many units each value lies above the zero point.

    With the mean and the standard deviation, that is a z-score. With the minimum and the range,
    it is min-max scaling.
    """
    scaled = values - zero
    scaled /= unit
    return scaled


def low_and_span(values: Floats) -> tuple[Floats, Floats]:
    """Each column's minimum and range, ignoring gaps. A range that is only rounding is 0."""
    low, high = np.fmin.reduce(values), np.fmax.reduce(values)
    span = high - low
    return low, np.where(span <= ROUNDING * np.abs(high), 0.0, span)


def mean_and_sd(values: Floats) -> tuple[Floats, Floats]:
    """Each column's mean and standard deviation (dividing by n), ignoring gaps.

    The values are first brought between 0 and 1. Then a large offset costs no digits, no square
    overflows or vanishes, and a constant column has a standard deviation of exactly 0.
    """
    low, span = low_and_span(values)
    shares = rescale(values, low, np.where(span > 0, span, 1))
    gaps = np.isnan(shares)
    n = np.maximum(len(shares) - gaps.sum(axis=0), 1) if gaps.any() else len(shares)
    np.copyto(shares, 0, where=gaps)
    mean = shares.sum(axis=0) / n
    shares -= mean
    np.copyto(shares, 0, where=gaps)
    variance = np.einsum("r...,r...->...", shares, shares) / n
    return low + span * mean, span * np.sqrt(variance)


class Scaler(Transformer):
    """Subtracts one number from each numeric column and divides by another."""

    zero_: Floats  # for each chosen column, what is subtracted
    unit_: Floats  # and what it is divided by

    def __init__(self, columns: Chosen = None) -> None:
        self.columns = columns

    def _fit(self, X: Data, y: Data) -> None:
        table = self._learn_table(X)
        self.chosen_ = choose_columns(table, self.columns, number_columns(table))
        self.zero_, spread = self._measure(self._numbers(X, table, self.chosen_))
        self.unit_ = np.where(spread > 0, spread, 1.0)
        for name, zero in zip(self.chosen_, self.zero_, strict=True):
            check_not_blank(name, np.isnan(zero), type(self).__name__)

    def transform(self, X: Data) -> Data:
        """Scale rows with the numbers learned from the training rows. Gaps stay gaps."""
        return self._convert(X, lambda values: rescale(values, self.zero_, self.unit_))

    def inverse_transform(self, X: Data) -> Data:
        """Turn scaled rows back into their original units."""
        return self._convert(X, lambda scaled: scaled * self.unit_ + self.zero_)

    def _convert(self, X: Data, formula: Data) -> Data:
        table = self._match_table(X)
        converted = formula(self._numbers(X, table, self.chosen_))
        if self.chosen_ == self.columns_ and not self._gives_table(X):
            return converted
        return self._with_changes(X, table, dict(zip(self.chosen_, converted.T, strict=True)))

    def _measure(self, values: Floats) -> tuple[Floats, Floats]:
        """Each column's zero point and spread."""
        raise NotImplementedError

    def _describe(self) -> str:
        lines = [
            f"{name}: subtract {format_number(zero)}, then divide by {format_number(unit)}"
            for name, zero, unit in zip(self.chosen_, self.zero_, self.unit_, strict=True)
        ]
        return "\n".join(lines) or "No numeric column to scale."


class StandardScaler(Scaler):
    """Turn each number into its z-score: (value - mean) / standard deviation.

    The standard deviation divides by n. A constant column is only shifted, so it becomes zeros.
    Text columns and gaps pass through.

    Args:
        columns: The columns to scale. By default, all numeric ones.

    Attributes:
        mean_: The mean of each scaled column in the training rows.
        scale_: Its standard deviation, or 1 for a constant column.

    Examples:
        >>> scaler = StandardScaler().fit({"age": [20, 40]})
        >>> print(scaler)
        age: subtract 30, then divide by 10
        >>> scaler.transform({"age": [25, 60]})["age"]
        array([-0.5,  3. ])
    """

    mean_ = property(lambda self: self.zero_)
    scale_ = property(lambda self: self.unit_)

    def _measure(self, values: Floats) -> tuple[Floats, Floats]:
        return mean_and_sd(values)


class MinMaxScaler(Scaler):
    """Bring each column between 0 and 1: (value - minimum) / (maximum - minimum).

    A new value beyond the training range lands outside 0 to 1. A constant column becomes zeros.
    Text columns and gaps pass through.

    Args:
        columns: The columns to scale. By default, all numeric ones.

    Attributes:
        data_min_: The minimum of each scaled column in the training rows.
        data_range_: Its maximum less its minimum, or 1 for a constant column.

    Examples:
        >>> MinMaxScaler().fit_transform({"age": [20, 25, 40]})["age"]
        array([0.  , 0.25, 1.  ])
    """

    data_min_ = property(lambda self: self.zero_)
    data_range_ = property(lambda self: self.unit_)

    def _measure(self, values: Floats) -> tuple[Floats, Floats]:
        return low_and_span(values)
