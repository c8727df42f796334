"""Pack rows that lie close together into boxes, so that a search can skip whole boxes."""

import numpy as np

from workings.core.distances import blocks
from workings.tables.arrays import Floats, Ints

MANY_ROWS = 8192  # with more than these in reach, a closer look at small boxes pays


def pack(rows: Floats, most: int) -> Ints:
    """Row positions, one line for each box of at most `most` rows: the leaves of a k-d tree.

    Every box is halved along its widest column, again and again. To give all boxes one size,
    a few positions run past the last row; position `len(rows) + i` stands in for row `i`.
    """
    n_boxes = 1
    while n_boxes * most < len(rows):
        n_boxes *= 2
    members: Ints = np.arange(n_boxes * -(-len(rows) // n_boxes))[np.newaxis]
    padded = rows.take(members[0], axis=0, mode="wrap")
    while len(members) < n_boxes:
        size = members.shape[1]
        sample = padded.take(members[:, :: size // 16 + 1].T, axis=0)
        widest = np.ptp(sample, axis=0).argmax(axis=1)
        values = padded.take(members * rows.shape[1] + widest[:, np.newaxis])
        halves = np.argpartition(values, size // 2, axis=1)
        members = from_each_line(members, halves).reshape(-1, size // 2)
    return members


def from_each_line(values: Ints, places: Ints) -> Ints:
    """From each line of `values`, the entries at that line's `places`."""
    return values.take(places + np.arange(0, values.size, values.shape[1])[:, np.newaxis])


class Boxes:
    """Packed rows, with the lowest and the highest value of each column in each box."""

    def __init__(self, rows: Floats, most: int) -> None:
        self.n_rows = len(rows)
        self.members = pack(rows, most)
        # Boxes are small once every column has been halved often.
        self.are_small = len(self.members) >= 32 * 2 ** rows.shape[1]
        inside = rows.take(self.members.T, axis=0, mode="wrap")
        self.low, self.high = inside.min(axis=0).T.copy(), inside.max(axis=0).T.copy()

    def around(self, points: Floats, reach: float, least: int) -> tuple[Ints, float]:
        """The rows of all boxes within reach of some points, and how near any other row can be.

        Both distances are squared. The reach grows until it takes in at least `least` rows.
        """
        columns = points.T.copy()
        low, high = columns.min(axis=1, keepdims=True), columns.max(axis=1, keepdims=True)
        sides = np.maximum(self.low - high, low - self.high)
        gaps = (np.maximum(sides, 0) ** 2).sum(axis=0)
        near = np.flatnonzero(gaps <= reach)
        if self.are_small and len(near) * self.members.shape[1] > MANY_ROWS:
            for block in blocks(len(near), 32 * len(points)):
                gaps[near[block]] = self.gaps_to_nearest(columns, near[block])
        while True:
            is_near = gaps <= reach
            members = self.members.compress(is_near, axis=0).ravel()
            members = members[members < self.n_rows]
            beyond = np.where(is_near, np.inf, gaps).min()
            if len(members) >= least:
                return members, beyond
            reach = 2 * beyond

    def gaps_to_nearest(self, columns: Floats, boxes: Ints) -> Floats:
        """The squared distance from each of some boxes to the nearest of some points.

        Scattered points leave most of the space around them empty, so this rules out far more
        boxes than the distance to one box that holds all the points.
        """
        total = np.zeros((columns.shape[1], len(boxes)))
        for values, low, high in zip(columns, self.low, self.high, strict=True):
            values = values[:, np.newaxis]
            total += (np.minimum(np.maximum(values, low[boxes]), high[boxes]) - values) ** 2
        return total.min(axis=0)
