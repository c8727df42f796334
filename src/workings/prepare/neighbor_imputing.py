"""Fill each gap from the rows that are most like its own."""

from typing import Any

import numpy as np

from workings.core.labels import factorize
from workings.core.settings import check_choice, check_whole
from workings.prepare.donors import nearest_donors
from workings.prepare.imputing import Imputer
from workings.prepare.scaling import mean_and_sd
from workings.prepare.transformer import Chosen
from workings.tables.arrays import Bools, Column, Data, Floats, Ints
from workings.tables.columns import is_missing, is_text
from workings.tables.formatting import counted, listing


class KNNImputer(Imputer):
    """Fill each gap with the mean of the nearest training rows that have a value there.

    Two rows are compared on the numeric columns that both have, each measured in its standard
    deviation, so that dollars do not outweigh carats. Of equally distant rows the earlier wins.
    A gap in text gets the neighbors' most frequent value, and a tie goes to the nearest. A row with
    nothing to compare gets the column's mean or most frequent value.

    Args:
        n_neighbors: How many rows lend their value. All that can do so, if there are fewer.
        columns: The columns to fill and to compare rows on. By default, all of them. Leave out
            numbers that only identify a row.
        scale: False compares the numbers in their own units, as scikit-learn does.

    Examples:
        >>> stones = {"width": [4.2, 4.4, 8.0, 4.3], "carat": [0.3, 0.4, 2.0, None]}
        >>> KNNImputer(n_neighbors=2).fit_transform(stones)["carat"]
        array([0.3 , 0.4 , 2.  , 0.35])
    """

    def __init__(self, n_neighbors: int = 5, columns: Chosen = None, scale: bool = True) -> None:
        self.n_neighbors = n_neighbors
        self.columns = columns
        self.scale = scale

    def learn(self, X: Data, y: Data) -> None:
        check_whole("n_neighbors", self.n_neighbors)
        check_choice("scale", self.scale, [True, False])
        numbers, columns = self._learn_fills(X)
        self.k_ = min(self.n_neighbors, len(numbers))
        self.values_ = {name: column.copy() for name, column in columns.items()}
        sd = mean_and_sd(numbers)[1]
        self.compared_ = sd > 0  # a constant column would make unlike rows look alike
        self.rows_ = np.ascontiguousarray(numbers[:, self.compared_])
        self.units_ = sd[self.compared_] if self.scale else np.ones(self.compared_.sum())

    def estimates(self, numbers: Floats, gaps: dict[str, Bools]) -> dict[str, Any]:
        estimates = {}
        for name, donors in self.find_donors(numbers, gaps).items():
            combine = _vote if is_text(self.values_[name]) else _average
            lent = combine(self.values_[name], donors)
            estimates[name] = np.where(donors[:, 0] >= 0, lent, np.array(self.fills_[name]))
        return estimates

    def find_donors(self, numbers: Floats, gaps: dict[str, Bools]) -> dict[str, Ints]:
        """By column, a line of training positions for each gap: nearest first, -1 for none."""
        if not gaps or not self.compared_.any():
            return {name: np.full((mask.sum(), 1), -1) for name, mask in gaps.items()}
        has = np.column_stack([~is_missing(self.values_[name]) for name in gaps])
        lacks = np.column_stack(list(gaps.values()))
        needy = lacks.any(axis=1)
        queries = numbers[needy][:, self.compared_]
        donors = nearest_donors(self.rows_, self.units_, has, queries, lacks[needy], self.k_)
        column = np.nonzero(lacks)[1]
        return {name: donors[column == at] for at, name in enumerate(gaps)}

    def describe(self) -> str:
        compared = np.array(self.numeric_, dtype=object)[self.compared_]
        return (
            f"Fills a gap from the nearest {self.k_} of {counted(len(self.rows_), 'training row')}."
            f"\nColumns compared: {listing(compared)}."
        )


def _average(values: Column, donors: Ints) -> Floats:
    lends = donors >= 0
    return np.where(lends, values[donors], 0).sum(axis=1) / np.maximum(lends.sum(axis=1), 1)


def _vote(values: Column, donors: Ints) -> Column:
    """The most frequent value in each line. Of tied values, the first in the line wins."""
    codes = np.where(donors >= 0, factorize(values)[1][donors], np.nan)
    votes = sum(codes == place[:, np.newaxis] for place in codes.T)
    return values[donors[np.arange(len(donors)), np.argmax(votes, axis=1)]]
