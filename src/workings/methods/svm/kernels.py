"""How alike rows are, worked out when it is needed and never for all pairs at once."""

import numpy as np

from workings.methods.svm.formulas import rbf
from workings.tables.arrays import Floats, Ints

MOST_KEPT = 2**22  # similarities that are remembered during a fit


class Kernel:
    """The similarity of some rows to any others: rbf with a `gamma`, and linear without one.

    Rows are measured from their mean. That moves no boundary, and keeps a large offset out of the
    arithmetic.
    """

    def __init__(self, rows: Floats, gamma: float | None) -> None:
        self.center, self.gamma = rows.mean(axis=0), gamma
        self.rows = rows - self.center
        self.squares = np.einsum("rc,rc->r", self.rows, self.rows)
        self.own = self.squares if gamma is None else np.ones(len(rows))  # of each row to itself
        self._kept: dict[int, Floats] = {}

    def to(self, others: Floats) -> Floats:
        """A line for each of the other rows."""
        others = others - self.center
        squares = np.einsum("rc,rc->r", others, others)
        return self._from_products(others @ self.rows.T, squares[:, None] + self.squares)

    def among(self, chosen: Ints) -> Floats:
        """The square table of some of its own rows."""
        rows, squares = self.rows[chosen], self.squares[chosen]
        return self._from_products(rows @ rows.T, squares[:, None] + squares)

    def line(self, row: int) -> Floats:
        """One of its own rows against all. The latest lines are kept, as the same rows recur."""
        line = self._kept.pop(row, None)
        if line is None:
            line = self._from_products(self.rows @ self.rows[row], self.squares + self.squares[row])
            if len(self._kept) * len(line) > MOST_KEPT:
                del self._kept[next(iter(self._kept))]
        self._kept[row] = line
        return line

    def _from_products(self, products: Floats, squares: Floats) -> Floats:
        """The squared distance from a to b is a·a + b·b - 2 a·b."""
        if self.gamma is None:
            return products
        return rbf(np.maximum(squares - 2 * products, 0), self.gamma)
