"""A model's scores against the number of rows that it learned from."""

import numpy as np
from matplotlib.axes import Axes

from workings.core.settings import check_result
from workings.drawing.style import COLORS, count_along, label_axes, legend_above, new_axes
from workings.evaluate.learning_curves import LearningCurve


def learning_curve(curve: LearningCurve, ax: Axes | None = None) -> Axes:
    """The median training and validation scores at each size.

    A band holds the middle half of the validation scores.

    Examples:
        >>> import workings
        >>> x = range(20)
        >>> curve = workings.learning_curve(workings.LinearRegression(), x, x, [4, 16])
        >>> learning_curve(curve).get_xlabel()
        'number of training rows'
    """
    check_result(curve, LearningCurve, "learning_curve(model, X, y, sizes)")
    ax = new_axes(ax)
    sizes, train, validation, lower, upper = (
        np.asarray(column, dtype=float) for _, column in curve.summary().items()
    )
    color = COLORS["validation"]
    ax.fill_between(sizes, lower, upper, color=color, alpha=0.15, linewidth=0)
    ax.plot(sizes, train, "o--", color=COLORS["train"], markersize=5, label="training rows")
    ax.plot(sizes, validation, "s-", color=color, markersize=5, label="validation rows")
    if sizes[-1] > 20 * sizes[0]:
        ax.set_xscale("log")
        ax.xaxis.set_major_formatter("{x:,.0f}")
    else:
        count_along(ax)
    label_axes(ax, "number of training rows", curve.measure)
    legend_above(ax)
    return ax
