"""Least squares on a set of columns that gains or loses one at a time."""

import numpy as np

from workings.tables.arrays import Floats


class Span:
    """Directions at right angles that reach the same mixes as some columns do.

    Each direction is kept with its recipe: `directions = recipes @ columns`. Mending both when a
    column comes or goes is far quicker than solving afresh.
    """

    def __init__(self, n_rows: int) -> None:
        self.directions: Floats = np.zeros((0, n_rows))
        self.recipes: Floats = np.zeros((0, 0))

    def split(self, column: Floats) -> tuple[Floats, Floats]:
        """The mix of the columns that comes nearest to another one, and what it leaves over."""
        amounts = self.directions @ column
        rest = column - amounts @ self.directions
        missed = self.directions @ rest  # zeros, but for rounding
        return (amounts + missed) @ self.recipes, rest - missed @ self.directions

    def solve(self, products: Floats) -> Floats:
        """The mix that has these sums of products with the columns."""
        return self.recipes @ products @ self.recipes

    def add(self, mix: Floats, rest: Floats) -> None:
        """Take in a column, given as its `split`."""
        length = np.sqrt(rest @ rest)
        recipes = np.zeros((len(mix) + 1, len(mix) + 1))
        recipes[:-1, :-1], recipes[-1, :-1], recipes[-1, -1] = self.recipes, -mix, 1
        recipes[-1] /= length
        self.directions, self.recipes = np.vstack([self.directions, rest / length]), recipes

    def remove(self, at: int) -> None:
        """Reflect the directions so that only the last one uses this column, and drop both."""
        mirror = self.recipes[:, at].copy()
        mirror[-1] += np.copysign(np.sqrt(mirror @ mirror), mirror[-1])
        shares = 2 * mirror[:-1, None] / (mirror @ mirror)
        self.directions = self.directions[:-1] - shares * (mirror @ self.directions)
        self.recipes = np.delete(self.recipes[:-1] - shares * (mirror @ self.recipes), at, axis=1)
