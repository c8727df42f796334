"""The training rows of a tree, and the nodes that share them out at one depth."""

import copy
from typing import Self

import numpy as np

from workings.core.arrays import Bools, Column, Floats, Ints
from workings.models.impurity import Criterion

MOST_COUNTS = 50_000_000  # rows times classes; the search needs a few arrays of this size


class Training:
    """The rows that a tree learns from. Each column is sorted once, here.

    The arrays have one line for each column of the table: `values` in rising order, the row
    that each came from, and for each row its `place` in that order.
    """

    def __init__(
        self, features: Floats, labels: Column, criterion: Criterion, smallest_leaf: int = 1
    ) -> None:
        self.n_rows, self.n_columns = features.shape
        if self.n_rows * criterion.width > MOST_COUNTS:
            raise ValueError(
                f"A tree cannot hold {criterion.width:,} counts for each of {self.n_rows:,} rows "
                "in memory. If y is a quantity, use DecisionTreeRegressor. Otherwise merge rare "
                "classes, or use fewer rows."
            )
        self.features, self.labels = features, labels
        self.criterion, self.smallest_leaf = criterion, smallest_leaf
        self.row_at = np.argsort(features.T, axis=1)
        self.values = np.take_along_axis(features.T, self.row_at, axis=1).ravel()
        self.place = np.empty(self.row_at.shape, dtype=np.int32)
        np.put_along_axis(self.place, self.row_at, np.arange(self.n_rows), axis=1)
        self.row_at, self.place = self.row_at.ravel(), self.place.ravel()

    def root(self) -> "Nodes":
        """One node that holds every row."""
        return Nodes(self, np.arange(self.n_rows), np.zeros(self.n_rows, dtype=np.intp))


class Nodes:
    """All the nodes at one depth, numbered from 0.

    `rows` lists the training rows of the first node, then those of the second, and so on. `node`
    says which node each of them is in.
    """

    def __init__(self, training: Training, rows: Ints, node: Ints) -> None:
        self.training, self.rows, self.node = training, rows, node
        self.criterion = training.criterion
        self.sizes = np.bincount(node)
        labels = training.labels[rows]
        self.predictions = self.criterion.predictions(labels, node, self.sizes)
        self.units = self.criterion.units(labels, node, self.predictions)
        self.tally = self.criterion.tally(self.labels_of(rows, node), node, len(self))
        self.impurity = self.criterion.impurity(self.tally)

    def __len__(self) -> int:
        return len(self.sizes)

    def labels_of(self, rows: Ints, node: Ints) -> Column:
        """The labels of some rows, ready to be tallied in the nodes that they are in."""
        labels = self.training.labels[rows]
        return self.criterion.standardized(labels, node, self.predictions, self.units)

    def only(self, wanted: Bools) -> Self:
        """The same nodes under the same numbers, but with rows in the wanted ones alone."""
        some, keep = copy.copy(self), np.flatnonzero(wanted[self.node])
        some.rows, some.node = self.rows[keep], self.node[keep]
        return some

    def in_label_units(self, impurity: Floats, node: Ints | slice = slice(None)) -> Floats:
        """Undo the standardizing of numeric labels in an impurity or a gain."""
        with np.errstate(over="ignore"):
            return impurity * self.units[node] * self.units[node]
