"""Where a regressor's predictions miss."""

from matplotlib.axes import Axes

from workings.core.arrays import Data
from workings.core.scores import as_truth_and_prediction
from workings.plots.overview import scatter
from workings.plots.style import COLORS, ink, label_axes

__all__ = ["residuals"]


def residuals(
    y_true: Data, y_pred: Data, color: str = COLORS["data"], ax: Axes | None = None
) -> Axes:
    """Each row's residual against its prediction. A pattern is something that the model missed.

    Examples:
        >>> residuals([10, 20], [11, 13]).collections[0].get_offsets().tolist()
        [[11.0, -1.0], [13.0, 7.0]]
    """
    truth, predicted = as_truth_and_prediction(y_true, y_pred, "plots.residuals")
    ax = scatter(predicted, truth - predicted, color, ax)
    ax.axhline(0, color=ink(), linewidth=0.8, zorder=4)
    label_axes(ax, "prediction", "residual")
    return ax
