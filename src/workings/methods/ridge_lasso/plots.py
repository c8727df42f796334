"""A figure of how weights shrink as their penalty grows."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from workings.core.checks import as_numbers
from workings.core.estimator import clone
from workings.core.linear_weights import weights_of
from workings.core.pipeline import final_step
from workings.core.progress import progress
from workings.core.settings import check_number
from workings.drawing.style import COLORS, class_style, ink, label_axes, new_axes, plain
from workings.tables.arrays import Data

LINE_STYLES = ["-", "--", "-.", ":", (0, (6, 1, 1, 1, 1, 1)), (0, (8, 3))]


def weight_paths(
    model: Any, X: Data, y: Data, alphas: Data, mark: float | None = None, ax: Axes | None = None
) -> Axes:
    """Each weight as a line, from the weakest penalty to the strongest.

    Of many weights, the six that grow largest are named and the others are gray.

    Args:
        model: `Ridge`, `Lasso` or a two-class `LogisticRegression`, or a pipeline that ends in one.
        X: The features.
        y: The labels.
        alphas: The strengths to fit it with. They lie on a logarithmic axis unless one is 0.
        mark: An alpha to draw a line at, such as the chosen one or a slider's.
        ax: The axes to draw on.

    Examples:
        >>> from workings import Lasso
        >>> ax = weight_paths(Lasso(), {"size": [1, 2, 3]}, [3, 5, 7], alphas=[0.1, 1, 10])
        >>> ax.lines[0].get_ydata().round(2).tolist()
        [1.85, 0.5, 0.0]
    """
    strengths = np.unique(as_numbers(alphas, "alphas", "plots.weight_paths"))
    fits = []
    for alpha in progress(strengths.tolist(), "Fitting"):
        trial = clone(model)
        final_step(trial).set_params(alpha=alpha)
        names, sets = weights_of(trial.fit(X, y))
        if len(sets) > 1:
            raise ValueError(
                f"plots.weight_paths draws one weight a column, but each of {len(sets)} classes "
                "has its own. Keep the rows of two classes."
            )
        fits.append(sets["weight"][1:])
    paths = np.transpose(fits)
    largest = np.argsort(-np.abs(paths).max(axis=1), kind="stable")
    named, others = np.sort(largest[: len(LINE_STYLES)]), largest[len(LINE_STYLES) :]
    ax = new_axes(ax)
    lines = [
        ax.plot(strengths, paths[column], color=class_style(at)["color"], ls=LINE_STYLES[at])[0]
        for at, column in enumerate(named)
    ]
    if len(others):
        ax.plot(strengths, paths[others].T, color=COLORS["baseline"], linewidth=0.5, zorder=1)
    ax.axhline(0, color=ink(), linewidth=0.7, zorder=1)
    if mark is not None:
        check_number("mark", mark, low=0)
        ax.axvline(mark, color=ink(), linewidth=1, linestyle="--")
    ax.set_xscale("log" if strengths[0] > 0 else "linear")
    titles = [plain(names[column]) for column in named]
    ax.legend(lines, titles, frameon=False, loc="upper left", bbox_to_anchor=(1, 1))
    label_axes(ax, "alpha", "weight")
    return ax
