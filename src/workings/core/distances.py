"""How far apart rows are, and which are nearest."""

import numpy as np

from workings.tables.arrays import Floats, Ints

MOST_CELLS = 2**20  # about how many numbers one block of work holds at a time


def squared_distances(rows: Floats, point: Floats) -> Floats:
    """Subtract, square and add up, one column at a time.

    Columns lie along the last axis, and the other axes broadcast.
    """
    total = (rows[..., 0] - point[..., 0]) ** 2
    for column in range(1, rows.shape[-1]):
        total += (rows[..., column] - point[..., column]) ** 2
    return total


def nearest_first(rows: Floats, queries: Floats, k: int) -> tuple[Floats, Ints]:
    """For each query, the distances and positions of its k nearest rows.

    A stable sort keeps equally distant rows in their order.
    """
    squared = squared_distances(rows, queries[:, np.newaxis])
    nearest = np.argsort(squared, axis=1, kind="stable")[:, :k]
    return np.sqrt(np.take_along_axis(squared, nearest, axis=1)), nearest


def blocks(n_rows: int, cells_each: int, least: int = 1) -> list[slice]:
    """Cut rows into runs that are small enough to work on at once, so memory stays bounded."""
    size = max(least, MOST_CELLS // max(cells_each, 1))
    return [slice(start, start + size) for start in range(0, n_rows, size)]
