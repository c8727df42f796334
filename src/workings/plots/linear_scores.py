"""Figures of weights, of a logistic curve, and of a line for each class."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from workings.core.arrays import Data
from workings.core.checks import as_values, check_same_length
from workings.core.formatting import format_number, listing
from workings.core.linear_weights import weights_of
from workings.core.pipeline import at_last_step, last_step
from workings.core.supervised import Classifier
from workings.models.line_per_class import LinePerClassClassifier
from workings.plots.style import COLORS, class_style, ink, label_at, label_axes, new_axes, plain

__all__ = ["class_lines", "probability_curve", "weights"]


def weights(model: Any, ax: Axes | None = None) -> Axes:
    """A linear or logistic model's weights, as marks on either side of zero.

    Examples:
        >>> from workings import LinearRegression
        >>> weights(LinearRegression().fit({"size": [0, 1]}, [1, 3])).get_xlabel()
        'weight'
    """
    names, sets = weights_of(model)
    ax = new_axes(ax, height=min(max(1.3 + 0.35 * len(names), 0.3 * len(sets)), 12))
    rows = np.arange(len(names))
    shifts = np.linspace(-0.4, 0.4, len(sets) + 2)[1:-1]
    marks = []
    for at, values in enumerate(sets.values()):
        style = class_style(at) if len(sets) > 1 else {"color": COLORS["model"], "marker": "o"}
        ax.hlines(rows + shifts[at], 0, values[1:], color=style["color"], linewidth=1.2)
        marks += ax.plot(values[1:], rows + shifts[at], linestyle="", **style)
    if len(sets) > 1:
        ax.legend(marks, map(plain, sets), frameon=False, loc="upper left", bbox_to_anchor=(1, 1))
    else:
        for row, value in enumerate(sets["weight"][1:]):
            label_at(ax, value, row, format_number(value), side="left" if value < 0 else "right")
    ax.axvline(0, color=ink(), linewidth=0.7)
    ax.margins(x=0.22 if len(sets) == 1 else 0.05)
    ax.set_yticks(rows, [plain(name) for name in names])
    ax.set(xlabel="weight", ylim=(len(names) - 0.5, -0.5))
    return ax


def probability_curve(model: Any, X: Data, y: Data, ax: Axes | None = None) -> Axes:
    """A two-class model's probability along its one feature, with the rows drawn at 0 and 1.

    Examples:
        >>> from workings import LogisticRegression
        >>> X, y = {"hours": [1, 2, 4, 5]}, ["no", "no", "yes", "yes"]
        >>> probability_curve(LogisticRegression().fit(X, y), X, y).get_ylabel()
        'probability of yes'
    """
    last_step(model, Classifier)
    features, labels = model._match_features(X), as_values(y)
    check_same_length(X=features, y=labels)
    if features.shape[1] != 1 or len(model.classes_) != 2:
        raise ValueError(
            f"The curve needs one feature and two classes, but the model has "
            f"{listing(model.columns_)} and {listing(model.classes_)}. Try plots.decision_regions."
        )
    ax = new_axes(ax)
    x = features[:, 0]
    for at, label in enumerate(model.classes_):
        places = np.unique(x[labels == label])
        ax.plot(places, np.full(len(places), at), linestyle="", **class_style(at))
    along = np.linspace(x.min(), x.max(), 200)
    ax.plot(along, model.predict_proba(along)[:, 1], color=COLORS["model"], linewidth=2)
    label_axes(ax, model.columns_[0], f"probability of {model.classes_[1]}")
    return ax


def class_lines(model: Any, X: Data, ax: Axes | None = None) -> Axes:
    """Each class's line across the range of X, labeled. Draw `plots.classes` first for the rows.

    Examples:
        >>> X = {"x": [0, 1, 0, 1], "height": [0, 1, 5, 6]}
        >>> len(class_lines(LinePerClassClassifier().fit(X, ["a", "a", "b", "b"]), X).lines)
        2
    """
    step, rows = at_last_step(model, X, LinePerClassClassifier)
    features = step._match_features(rows)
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
