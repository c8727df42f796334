"""Pack rows that lie close together into boxes, so that a search can skip whole boxes."""

import numpy as np

from workings.core.arrays import Floats, Ints


def pack(rows: Floats, most: int) -> Ints:
    """Row positions, one line for each box of at most `most` rows: the leaves of a k-d tree.

    Every box is halved along its widest column, again and again. To give all boxes one size,
    a few positions run past the last row; position `len(rows) + i` stands in for row `i`.
    """
    n_boxes = 1
    while n_boxes * most < len(rows):
        n_boxes *= 2
    members = np.arange(n_boxes * -(-len(rows) // n_boxes))[np.newaxis]
    padded = rows.take(members[0], axis=0, mode="wrap")
    while len(members) < n_boxes:
        size = members.shape[1]
        sample = padded.take(members[:, :: size // 16 + 1].T, axis=0)
        widest = np.ptp(sample, axis=0).argmax(axis=1)
        values = padded.take(members * rows.shape[1] + widest[:, np.newaxis])
        halves = np.argpartition(values, size // 2, axis=1)
        members = np.take_along_axis(members, halves, axis=1).reshape(-1, size // 2)
    return members


def corners(rows: Floats, members: Ints) -> tuple[Floats, Floats]:
    """The lowest and the highest value in each box, with one line for each column."""
    inside = rows.take(members.T, axis=0, mode="wrap")
    return inside.min(axis=0).T.copy(), inside.max(axis=0).T.copy()


def squared_gaps(low: Floats, high: Floats, other_low: Floats, other_high: Floats) -> Floats:
    """The least squared distance that a point in one box can have from a point in the other."""
    gaps = np.maximum(low - other_high, other_low - high)
    return (np.maximum(gaps, 0) ** 2).sum(axis=0)
