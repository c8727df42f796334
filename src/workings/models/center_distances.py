"""Quick and exact distances from every row to a few centers.

`centers` is one table of centers, or a stack of them, one for each run of k-means.
"""

import numpy as np

from workings.core.arrays import Floats, Ints

TOO_NEAR = 1e-5  # below this share of a row's squared length, the matrix product loses digits
ROUNDING = 1e-9  # squared distances that differ by a smaller share than this are equal


class Points:
    """Rows, laid out so that one matrix product gives their distances to all the centers.

    The squared distance from x to c is x·x - 2 x·c + c·c. So `terms` has a line for each column of
    the table, a line of ones and a line of x·x, all measured from an origin among the rows.
    """

    def __init__(self, features: Floats) -> None:
        self.features = features
        self.origin = np.sort(features[:: 1 + len(features) // 100], axis=0)
        self.origin = self.origin[len(self.origin) // 2]
        self.terms = np.ones((features.shape[1] + 2, len(features)))
        offsets = np.subtract(features.T, self.origin[:, np.newaxis], out=self.terms[:-2])
        self.terms[-1] = np.einsum("ij,ij->j", offsets, offsets)
        self.too_near = TOO_NEAR * self.terms[-1]

    def __len__(self) -> int:
        return len(self.features)

    def squared_distances(self, centers: Floats, rows: slice = slice(None)) -> Floats:
        """A line for each center, with its squared distance to each row."""
        flat = centers.reshape(-1, centers.shape[-1])
        offsets = flat - self.origin
        factors = np.column_stack([-2 * offsets, np.sum(offsets**2, axis=1), np.ones(len(flat))])
        squared = factors @ self.terms[:, rows]
        doubtful = np.flatnonzero(squared < self.too_near[rows])
        center, row = np.divmod(doubtful, squared.shape[1])
        squared[center, row] = np.sum((self.features[rows][row] - flat[center]) ** 2, axis=1)
        return squared.reshape(*centers.shape[:-1], -1)

    def blocks(self, n_lines: int) -> list[slice]:
        """The rows in slices, so that a table with this many lines stays small."""
        step = 1 + 100_000 // n_lines
        return [slice(at, at + step) for at in range(0, len(self), step)]


def first_smallest(squared: Floats) -> Ints:
    """For each row, the first of the centers that are nearest to it.

    This is `argmin` with an allowance for rounding. Numbering the centers backward and taking
    the largest number is several times quicker.
    """
    k = squared.shape[-2]
    nearest = squared <= squared.min(axis=-2, keepdims=True) * (1 + ROUNDING)
    backward = np.arange(k, 0, -1, dtype=np.min_scalar_type(k))[:, np.newaxis]
    return k - (nearest * backward).max(axis=-2)
