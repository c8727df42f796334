"""Where a regressor's predictions go wrong."""

import numpy as np
from matplotlib.axes import Axes

from workings.core.scores import as_truth_and_prediction
from workings.drawing.style import COLORS, ink, label_axes
from workings.prepare.plots.overview import scatter
from workings.tables.arrays import Data, Floats

MOST_SLICES = 20


def residuals(
    y_true: Data,
    y_pred: Data,
    color: str = COLORS["data"],
    ax: Axes | None = None,
    trend: bool = False,
) -> Axes:
    """Each row's residual against its prediction. A pattern is something that the model missed.

    With `trend`, the rows are cut from left to right into slices of about equal count, and a line
    joins the slices' mean residuals.

    Examples:
        >>> residuals([10, 20], [11, 13]).collections[0].get_offsets().tolist()
        [[11.0, -1.0], [13.0, 7.0]]
    """
    truth, predicted = as_truth_and_prediction(y_true, y_pred, "plots.residuals")
    ax = scatter(predicted, truth - predicted, color, ax)
    ax.axhline(0, color=ink(), linewidth=0.8, zorder=4)
    if trend:
        means = _slice_means(predicted, truth - predicted)
        ax.plot(*means, "o-", color=COLORS["error"], markersize=4, zorder=5)
    label_axes(ax, "prediction", "residual")
    return ax


def _slice_means(across: Floats, up: Floats) -> tuple[Floats, Floats]:
    """The middle of each slice. Equal predictions share one, so the rows' order cannot matter."""
    n_slices = min(MOST_SLICES, int(np.sqrt(len(across) / 2)) or 1)
    further_left = np.searchsorted(np.sort(across), across)
    _, slices = np.unique(further_left // (len(across) / n_slices), return_inverse=True)
    counts = np.bincount(slices)
    return np.bincount(slices, across) / counts, np.bincount(slices, up) / counts
