"""A figure of the anomaly detector."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from workings.core.pipeline import last_step
from workings.drawing.regions import classes, draw_groups, like, shade_regions, two_features
from workings.drawing.style import new_axes
from workings.methods.anomalies.model import VERDICTS, AnomalyDetector
from workings.tables.arrays import Data, Floats, Ints


def anomalies(model: Any, X: Data, y: Data = None, ax: Axes | None = None) -> Axes:
    """Rows of two features, and the border of the region that a fitted detector calls usual.

    The rows are marked by their verdicts, or by their known classes if y is given.

    Examples:
        >>> from workings import AnomalyDetector
        >>> model = AnomalyDetector(1).fit([[0, 0], [0, 1], [1, 0]])
        >>> ax = anomalies(model, [[0, 0.5], [5, 5]])
        >>> ax.collections[1].get_offsets().tolist()
        [[5.0, 5.0]]
    """
    last_step(model, AnomalyDetector)
    features, names = two_features(X, "plots.anomalies")

    def is_anomaly(points: Floats) -> Ints:
        return (model.predict(like(X, names, points)) == VERDICTS[1]).astype(np.intp)

    if y is None:
        ax = draw_groups(new_axes(ax), features, names, is_anomaly(features), VERDICTS)
    else:
        ax = classes(X, y, ax)
    shade_regions(ax, is_anomaly, shade=False)
    return ax
