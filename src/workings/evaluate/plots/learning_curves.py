"""A model's scores against the number of rows that it learned from."""

from matplotlib.axes import Axes

from workings.core.settings import check_result
from workings.drawing.style import COLORS, count_along, label_axes, legend_above, new_axes
from workings.evaluate.learning_curves import LearningCurve


def learning_curve(curve: LearningCurve, ax: Axes | None = None) -> Axes:
    """The mean training and validation scores at each size.

    A band reaches one standard deviation to either side of the validation score.

    Examples:
        >>> import workings
        >>> x = range(20)
        >>> curve = workings.learning_curve(workings.LinearRegression(), x, x, [4, 16])
        >>> learning_curve(curve).get_xlabel()
        'number of training rows'
    """
    check_result(curve, LearningCurve, "learning_curve(model, X, y, sizes)")
    ax = new_axes(ax)
    sizes, train = curve.sizes, curve.train_scores.mean(axis=1)
    mean, spread = curve.validation_scores.mean(axis=1), curve.validation_scores.std(axis=1)
    color = COLORS["validation"]
    ax.fill_between(sizes, mean - spread, mean + spread, color=color, alpha=0.15, linewidth=0)
    ax.plot(sizes, train, "o--", color=COLORS["train"], markersize=5, label="training rows")
    ax.plot(sizes, mean, "s-", color=color, markersize=5, label="validation rows")
    if sizes[-1] > 20 * sizes[0]:
        ax.set_xscale("log")
        ax.xaxis.set_major_formatter("{x:,.0f}")
    else:
        count_along(ax)
    label_axes(ax, "number of training rows", curve.measure)
    legend_above(ax)
    return ax
