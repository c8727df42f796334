"""Where a regressor's predictions miss."""

from matplotlib.axes import Axes

from workings.core.scores import as_truth_and_prediction
from workings.drawing.style import COLORS, ink, label_axes
from workings.prepare.plots.overview import scatter
from workings.tables.arrays import Data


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
