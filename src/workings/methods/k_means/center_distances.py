"""Quick and exact distances from every row to a few centers.

`centers` is one table of centers, or a stack of them, one for each run of k-means.
"""

from collections.abc import Iterator

import numpy as np

from workings.core.distances import blocks
from workings.tables.arrays import Floats, Ints

TOO_NEAR = 1e-5  # below this share of a row's squared length, the matrix product loses digits
ROUNDING = 1e-9  # squared distances that differ by a smaller share than this are equal
MANY_ROWS = 5000  # with fewer, adding up a cluster afresh is as quick as adjusting its sums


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
        self.latest: tuple[Ints, Floats] | None = None  # clusters, and the sums of their terms

    def __len__(self) -> int:
        return len(self.features)

    def distance_blocks(self, centers: Floats) -> Iterator[Floats]:
        """For a block of rows at a time, a line of squared distances for each center."""
        flat = centers.reshape(-1, centers.shape[-1])
        offsets = flat - self.origin
        factors = np.ones((len(flat), len(self.terms)))
        factors[:, :-2], factors[:, -2] = -2 * offsets, np.sum(offsets**2, axis=1)
        for rows in blocks(len(self), 6 * len(flat)):
            squared = factors @ self.terms[:, rows]
            doubtful = np.flatnonzero(squared < self.too_near[rows])
            if len(doubtful):
                center, row = np.divmod(doubtful, squared.shape[1])
                exact = ((self.features[rows][row] - flat[center]) ** 2).sum(axis=1)
                squared.put(doubtful, exact)
            yield squared.reshape(*centers.shape[:-1], -1)

    def squared_distances(self, centers: Floats) -> Floats:
        """A line for each center, with its squared distance to every row."""
        return np.concatenate(list(self.distance_blocks(centers)), axis=-1)

    def cluster_sums(self, clusters: Ints, k: int) -> tuple[Floats, Floats]:
        """For each cluster of each run, the sum of its rows' offsets, and their number."""
        clusters = clusters.reshape(-1, len(self))
        totals = self.latest_sums_adjusted(clusters, k)
        if totals is None:
            totals = sums_by_cluster(self.terms, clusters, k)
        if len(clusters) == 1 and len(self) >= MANY_ROWS:
            self.latest = clusters.copy(), totals
        return totals[:, :-2], totals[:, -2:-1]

    def latest_sums_adjusted(self, clusters: Ints, k: int) -> Floats | None:
        """The sums of the round before, with the few rows that have switched moved across.

        Gives None if many have, or if those that leave a cluster outweigh those that stay, since
        subtracting them would lose digits.
        """
        if self.latest is None or len(clusters) > 1 or len(self.latest[1]) != k:
            return None
        before, totals = self.latest
        switched = np.flatnonzero(clusters != before)
        if len(switched) > len(self) / 8:
            return None
        terms = self.terms.take(switched, axis=1)
        leaving = sums_by_cluster(terms, before[:, switched], k)
        staying = totals - leaving
        if (leaving[:, -1] > staying[:, -1]).any():
            return None
        return staying + sums_by_cluster(terms, clusters[:, switched], k)


def sums_by_cluster(terms: Floats, clusters: Ints, k: int) -> Floats:
    """For each cluster of each run, the sum of each line of terms over the cluster's rows.

    With few clusters, the quickest way is a matrix product with a table of who belongs where.
    """
    if k > 2 * len(terms):
        runs = [[np.bincount(run, term, k) for term in terms] for run in clusters]
        return np.hstack(runs, dtype=np.float64).T
    numbers = np.arange(k, dtype=clusters.dtype)[:, np.newaxis]
    totals = np.zeros((len(clusters) * k, len(terms)))
    for rows in blocks(terms.shape[1], 6 * len(totals)):
        belongs = (clusters[:, np.newaxis, rows] == numbers).reshape(len(totals), -1)
        totals += belongs.view(np.uint8).astype(float) @ terms[:, rows].T
    return totals


def first_smallest(squared: Floats) -> Ints:
    """For each row, the first of the centers that are nearest to it.

    This is `argmin` with an allowance for rounding. Numbering the centers backward and taking
    the largest number is several times quicker.
    """
    k = squared.shape[-2]
    nearest = squared <= squared.min(axis=-2, keepdims=True) * (1 + ROUNDING)
    backward = np.arange(k, 0, -1, dtype=np.min_scalar_type(k))[:, np.newaxis]
    return k - (nearest.view(np.uint8) * backward).max(axis=-2)
