"""Lines and curves through one feature, and the deviations that set a line's slope."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.patches import Rectangle

from workings.core.checks import as_features, as_numbers, check_same_length
from workings.core.estimator import role_of
from workings.core.settings import check_number
from workings.drawing.regions import like
from workings.drawing.style import COLORS
from workings.prepare.plots.overview import scatter
from workings.tables.arrays import Data, Floats
from workings.tables.pandas_habits import check_same_order
from workings.tables.table import Table

MOST_MARKS = 200  # of more rows, only every so many get a residual or a rectangle
CURVE_POINTS = 400


def line_fit(model: Any, X: Data, y: Data, residuals: bool = False, ax: Axes | None = None) -> Axes:
    """The rows as dots, and the line or curve of a regressor that was fitted on one feature.

    Args:
        model: Any fitted regressor, or a pipeline that ends in one.
        X: The feature.
        y: The labels.
        residuals: Whether to join each dot to its prediction.
        ax: The axes to draw on.

    Examples:
        >>> from workings import LinearRegression
        >>> X, y = {"size": [1, 2, 3]}, [2, 3, 7]
        >>> line_fit(LinearRegression().fit(X, y), X, y).get_xlabel()
        'size'
    """
    if isinstance(model, type) or not hasattr(model, "predict") or role_of(model) != "regressor":
        raise ValueError(
            "plots.line_fit takes a fitted regressor first, as in "
            f"line_fit(LinearRegression().fit(X, y), X, y), but got a {type(model).__name__}."
        )
    name, x, target = _one_feature(X, y, "plots.line_fit")

    def predict(values: Floats) -> Floats:
        return model.predict(like(X, [name], values[:, np.newaxis]))

    across = np.linspace(x.min(), x.max(), CURVE_POINTS)
    up, shown = predict(across), _some_rows(len(x))
    ax = scatter(Table({name: x}), y, ax=ax)
    ax.plot(across, up, color=COLORS["model"], zorder=2 if len(x) <= MOST_MARKS else 4)
    if residuals:
        _join(ax, x[shown], target[shown], predict(x[shown]))
    return ax


def line(X: Data, y: Data, slope: float, intercept: float, ax: Axes | None = None) -> Axes:
    """The rows as dots, a line of your own choosing, and each row's residual from it.

    Examples:
        >>> line([1, 2, 3], [2, 3, 7], slope=2, intercept=0).lines[0].get_ydata().tolist()
        [2.0, 6.0]
    """
    check_number("slope", slope)
    check_number("intercept", intercept)
    name, x, target = _one_feature(X, y, "plots.line")
    ends, shown = np.array([x.min(), x.max()]), _some_rows(len(x))
    ax = scatter(Table({name: x}), y, ax=ax)
    ax.plot(ends, slope * ends + intercept, color=COLORS["model"], zorder=4)
    _join(ax, x[shown], target[shown], slope * x[shown] + intercept)
    return ax


def deviation_products(X: Data, y: Data, ax: Axes | None = None) -> Axes:
    """A rectangle from the two means to each row, whose area is the product of its deviations.

    A positive product is blue, and a negative one is rose and hatched.

    Examples:
        >>> boxes = deviation_products([1, 2, 3], [2, 3, 7]).patches
        >>> float(sum(box.get_width() * box.get_height() for box in boxes))
        5.0
    """
    name, x, target = _one_feature(X, y, "plots.deviation_products")
    ax = scatter(Table({name: x}), y, ax=ax)
    means, shown = (x.mean(), target.mean()), _some_rows(len(x))
    tint = min(0.12, 1.2 / len(x[shown]))
    for width, height in zip(x[shown] - means[0], target[shown] - means[1], strict=True):
        is_negative = width * height < 0
        color = COLORS["error" if is_negative else "data"]
        box = Rectangle(means, width, height, facecolor=to_rgba(color, tint), edgecolor=color)
        box.set(linewidth=0.7, hatch="/////" if is_negative else "")
        ax.add_patch(box)
    ax.axvline(means[0], color=COLORS["baseline"], linestyle="--", linewidth=1)
    ax.axhline(means[1], color=COLORS["baseline"], linestyle="--", linewidth=1)
    return ax


def _one_feature(X: Data, y: Data, user: str) -> tuple[str, Floats, Floats]:
    check_same_order(X, y)
    features, names = as_features(X, user)
    target = as_numbers(y, "y", user)
    check_same_length(X=features, y=target)
    if len(names) > 1:
        raise ValueError(
            f"{user} draws one feature, but X has {len(names)}. Pass one column, "
            "or see a model of several with plots.residuals."
        )
    return names[0], features[:, 0], target


def _some_rows(n_rows: int) -> slice:
    return slice(None, None, -(-n_rows // MOST_MARKS))


def _join(ax: Axes, x: Floats, truth: Floats, predicted: Floats) -> None:
    ax.vlines(x, predicted, truth, color=COLORS["error"], linewidth=1.5, zorder=1)
