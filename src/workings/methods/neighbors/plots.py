"""A new row among the training rows, joined to its nearest neighbors."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import Circle, RegularPolygon

from workings.drawing.regions import MOST_DOTS, draw_groups
from workings.drawing.style import COLORS, ink, label_axes, new_axes, paper
from workings.methods.neighbors.neighborhood import neighborhood_of
from workings.tables.arrays import Data


def neighbors(model: Any, row: Data, ax: Axes | None = None) -> Axes:
    """A new row as a star, with a line to each neighbor and a circle through the farthest.

    The model is a fitted neighbors model of two features, or a pipeline that ends in one. Both axes
    have the same scale, so that what looks nearer is nearer. By Manhattan distance, the lines turn
    a corner and the circle is a square standing on its tip.

    Examples:
        >>> from workings import KNeighborsClassifier
        >>> model = KNeighborsClassifier(1).fit([[3, 4], [9, 9]], ["a", "b"])
        >>> float(neighbors(model, [0, 0]).patches[0].radius)
        5.0
    """
    near = neighborhood_of(model, row)
    step = near.model
    if len(step.columns_) != 2:
        raise ValueError(
            f"plots.neighbors draws two features, but the model has {len(step.columns_)}. "
            "Fit it on two, or use explain.neighbors."
        )
    ax = new_axes(ax)
    if hasattr(step, "classes_"):
        draw_groups(ax, step.rows_, step.columns_, step.labels_, step.classes_)
    else:
        across, up = step.rows_[:: 1 + len(step.rows_) // MOST_DOTS].T
        many = len(across) > 120
        ax.scatter(across, up, s=7 if many else 55, color=COLORS["train"], lw=0, rasterized=many)
        label_axes(ax, *step.columns_)
    center, reach = (near.point[0], near.point[1]), near.distances[-1]
    ends = step.rows_[near.positions]
    look: dict[str, Any] = {"fill": False, "color": COLORS["model"], "linestyle": "--"}
    if step.metric == "manhattan":
        spokes = [np.array([center, (end[0], center[1]), end]) for end in ends]
        ax.add_patch(RegularPolygon(center, 4, radius=reach, **look))
    else:
        spokes = [np.array([center, end]) for end in ends]
        ax.add_patch(Circle(center, reach, **look))
    ax.add_collection(LineCollection(spokes, color=COLORS["model"], linewidth=1.2, zorder=1))
    ax.scatter(*center, marker="*", s=230, color=ink(), edgecolor=paper(), linewidth=0.6, zorder=4)
    ax.set_aspect("equal")
    return ax
