"""A figure of a margin."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from workings.core.pipeline import at_last_step
from workings.drawing.regions import classes, like, two_features
from workings.drawing.style import COLORS, ink
from workings.methods.svm.model import SVC
from workings.tables.arrays import Data

GRID = 80  # points on a side


def margin(model: Any, X: Data, y: Data, ax: Axes | None = None) -> Axes:
    """A two-class `SVC`'s boundary, its shaded margin, and a ring around each support vector.

    The model may be a pipeline, and must take the two features of X. For distances to look as long
    as they are, call `set_aspect("equal")` on the result.

    Examples:
        >>> X, y = {"a": [1, 2, 2], "b": [1, 0, 3]}, ["no", "no", "yes"]
        >>> rings = margin(SVC(kernel="linear").fit(X, y), X, y).collections[-1]
        >>> rings.get_offsets().tolist()
        [[1.0, 1.0], [2.0, 3.0]]
    """
    features, names = two_features(X, "plots.margin")
    step, prepared = at_last_step(model, X, SVC)
    if len(step.classes_) > 2:
        raise ValueError(
            f"A margin lies between two classes, but the model has {len(step.classes_)}. "
            "Keep the rows of two, or see them all with plots.decision_regions."
        )
    ax = classes(X, y, ax)
    ax.margins(0.15)
    limits: dict[str, Any] = {"xlim": ax.get_xlim(), "ylim": ax.get_ylim()}
    across, up = np.meshgrid(*(np.linspace(low, high, GRID) for low, high in limits.values()))
    points = like(X, names, np.column_stack([across.ravel(), up.ravel()]))
    scores = model.decision_function(points).reshape(GRID, GRID)
    color = COLORS["model"]
    ax.contourf(across, up, scores, [-1, 1], colors=color, alpha=0.12, zorder=0)
    lines: dict[str, Any] = {"linestyles": ["--", "-", "--"], "linewidths": [1, 2, 1]}
    ax.contour(across, up, scores, [-1, 0, 1], colors=color, zorder=1, **lines)

    vectors = set(map(tuple, step.support_vectors_.tolist()))
    is_ringed = [tuple(row) in vectors for row in step.match_features(prepared).tolist()]
    size, width = (220, 1) if len(features) <= 40 else (75, 0.6)
    ringed = features[is_ringed]
    ax.scatter(ringed[:, 0], ringed[:, 1], size, fc="none", ec=ink(), linewidths=width, zorder=3)
    ax.set(**limits)
    return ax
