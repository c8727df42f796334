"""The evidence in one row, and the bell curves of the Gaussian form."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from workings.core.pipeline import last_step
from workings.core.settings import check_choice
from workings.core.ties import in_order
from workings.drawing.style import class_style, ink, label_axes, legend_above, new_axes, plain
from workings.methods.bayes.factors import factors_of
from workings.methods.bayes.formulas import log_density
from workings.methods.bayes.gaussian import GaussianNB
from workings.methods.bayes.multinomial import MultinomialNB
from workings.tables.arrays import Data, Floats
from workings.tables.formatting import format_number

MOST_BARS = 14
REACH = 3.5  # standard deviations to each side


def evidence(model: Any, row: Data, ax: Axes | None = None) -> Axes:
    """How far each factor pushes one row toward either of its two most probable classes.

    A bar is the logarithm of one class's factor over the other's, so the bars add up to the log
    odds. Of many factors, the weakest share one bar. The arguments are as in `explain.naive_bayes`.

    Examples:
        >>> model = MultinomialNB().fit({"cold": [0, 2], "tasty": [3, 1]}, ["good", "bad"])
        >>> [round(float(bar.get_width()), 2) for bar in evidence(model, [0, 1]).patches]
        [0.0, 0.69]
    """
    step, prepared, factors, _ = factors_of(model, row)
    left, right = np.sort(in_order(-step.predict_proba(prepared)[0])[:2])
    pairs = np.array([factor.logs[[left, right]] for factor in factors])
    if np.isinf(pairs).any():
        raise ValueError(
            "A count of 0 rules out a class, so its bar would be endless. "
            "Fit the model with an alpha above 0."
        )
    pushes: Floats = pairs[:, 1] - pairs[:, 0]
    names = ["prior"]
    for factor in factors[1:]:
        value = factor.value if isinstance(factor.value, str) else format_number(factor.value)
        word = factor.name if factor.value == 1 else f"{factor.name} × {value}"
        names.append(word if isinstance(step, MultinomialNB) else f"{factor.name} = {value}")
    if len(names) > MOST_BARS:
        kept = [0, *np.sort(in_order(-np.abs(pushes[1:]))[: MOST_BARS - 2]) + 1]
        names = [*(names[at] for at in kept), f"{len(names) - len(kept):,} others"]
        pushes = np.append(pushes[kept], np.delete(pushes, kept).sum())

    ax = new_axes(ax, height=1.1 + 0.28 * len(names))
    colors = [class_style(right if push > 0 else left)["color"] for push in pushes]
    ax.barh(range(len(names)), pushes, color=colors, tick_label=list(map(plain, names)))
    ax.axvline(0, color=ink(), linewidth=0.8)
    reach = 1.1 * abs(pushes).max() or 1
    ax.set(xlim=(-reach, reach), ylim=(len(names) - 0.4, -0.6))
    label_axes(ax, f"← {step.classes_[left]} | {step.classes_[right]} →\nlog of the ratio", "")
    return ax


def bell_curves(model: Any, column: str, ax: Axes | None = None) -> Axes:
    """The bell curve that a fitted `GaussianNB` gives each class along one column.

    In a pipeline, the column is as it reaches the model.

    Examples:
        >>> model = GaussianNB().fit({"mass": [3, 5, 20, 30]}, ["cat", "cat", "dog", "dog"])
        >>> len(bell_curves(model, "mass").lines)
        2
    """
    step = last_step(model, GaussianNB)
    check_choice("column", column, [step.columns_[at] for at in np.flatnonzero(step.varies_)])
    at, ax = step.columns_.index(column), new_axes(ax)
    means, variances = step.theta_[:, at], step.var_[:, at]
    # Each class adds points of its own, so that a narrow curve is as smooth as a wide one.
    x = np.sort((means + np.outer(np.linspace(-REACH, REACH, 81), np.sqrt(variances))).ravel())
    lines = []
    for place, (mean, variance) in enumerate(zip(means, variances, strict=True)):
        heights = np.exp(log_density(x, mean, variance))
        lines += ax.plot(x, heights, markevery=[int(heights.argmax())], **class_style(place))
    legend_above(ax, lines, list(map(plain, step.classes_)), ncols=4)
    label_axes(ax, column, "likelihood")
    ax.set_ylim(bottom=0)
    return ax
