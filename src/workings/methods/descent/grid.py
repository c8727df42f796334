"""Grid search: try every combination of evenly spaced weights."""

from collections.abc import Callable

import numpy as np

from workings.core.settings import check_whole
from workings.core.ties import first_highest
from workings.methods.descent.losses import as_box, loss_at_each, weight_names
from workings.tables.arrays import Data, Floats
from workings.tables.worked_table import WorkedTable

MOST_POINTS = 1_000_000


def grid_points(low: Data, high: Data, n_values: int) -> Floats:
    """Every combination of `n_values` values of each weight, one to a row."""
    low, high = as_box(low, high)
    check_whole("n_values", n_values, least=2)
    if int(n_values) ** len(low) > MOST_POINTS:
        raise ValueError(
            f"{n_values} values for each of {len(low)} weights make {n_values}^{len(low)} "
            f"combinations, and the limit is {MOST_POINTS:,}. "
            "Use gradient_descent or particle_swarm."
        )
    axes = np.meshgrid(*np.linspace(low, high, n_values).T, indexing="ij")
    return np.column_stack([axis.ravel() for axis in axes])


def grid_search(
    loss: Callable[[Floats], float], low: Data, high: Data, n_values: int = 10
) -> WorkedTable:
    """The loss at every point of a grid of weights, with the best row marked.

    Examples:
        >>> from workings import SquaredLoss
        >>> tried = grid_search(SquaredLoss([0, 1], [1, 3]), [0, 0], [1, 2], n_values=2)
        >>> print(tried)
        intercept  x  loss
        ---------  -  ----
                0  0     5
                0  2     1
                1  0     2
                1  2     0  <- best
    """
    points = grid_points(low, high, n_values)
    losses = loss_at_each(loss, points)
    columns = [*zip(weight_names(loss, points.shape[1]), points.T, strict=True), ("loss", losses)]
    return WorkedTable(columns, best=first_highest(-losses))
