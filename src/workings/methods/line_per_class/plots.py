"""A figure of a line for each class."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from workings.core.pipeline import at_last_step
from workings.drawing.style import class_style, label_at, label_axes, new_axes
from workings.methods.line_per_class.model import LinePerClassClassifier
from workings.tables.arrays import Data
from workings.tables.formatting import listing


def class_lines(model: Any, X: Data, ax: Axes | None = None) -> Axes:
    """Each class's line across the range of X, labeled. Draw `plots.classes` first for the rows.

    Examples:
        >>> X = {"x": [0, 1, 0, 1], "height": [0, 1, 5, 6]}
        >>> len(class_lines(LinePerClassClassifier().fit(X, ["a", "a", "b", "b"]), X).lines)
        2
    """
    step, rows = at_last_step(model, X, LinePerClassClassifier)
    features = step.match_features(rows)
    if features.shape[1] != 2:
        raise ValueError(f"Lines can be drawn for two columns, not {listing(step.columns_)}.")
    ax = new_axes(ax)
    ends = np.array([features[:, 0].min(), features[:, 0].max()])
    for at, (label, line) in enumerate(zip(step.classes_, step.lines_, strict=True)):
        heights = line.predict(ends)
        ax.plot(ends, heights, color=class_style(at)["color"], linewidth=2.5, zorder=3)
        label_at(ax, ends[1], heights[1], label, class_style(at)["color"])
    label_axes(ax, *step.columns_)
    return ax
