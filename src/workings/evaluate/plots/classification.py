"""Figures that judge predicted classes."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array

from workings.core.scores import accuracy_score
from workings.core.settings import check_choice
from workings.drawing.style import COLORS, class_style, label_at, label_axes, new_axes, plain
from workings.evaluate import breakdowns
from workings.evaluate.baselines import baseline_accuracies
from workings.evaluate.confusion import (
    OUTCOMES,
    WHY_UNDEFINED,
    as_outcomes,
    fractions,
    measures_from,
)
from workings.evaluate.prevalence import expected_counts
from workings.tables.arrays import Data
from workings.tables.formatting import counted, listing
from workings.tables.pandas_habits import check_same_order

MOST_WITH_NUMBERS = 12
MOST_GROUPS = 40
CROWD = (20, 50)  # the people in a picture of a screening, down and across


def confusion(
    y_true: Data, y_pred: Data, positive: Any = None, labels: Data = None, ax: Axes | None = None
) -> Axes:
    """The confusion matrix, with each cell shaded by its share of its true class.

    `labels` gives the order of the classes, as in `confusion_matrix`.

    Examples:
        >>> [text.get_text() for text in confusion([0, 0, 1], [0, 1, 1]).texts]
        ['TN\\n1', 'FP\\n1', 'FN\\n0', 'TP\\n1']
    """
    classes, matrix, at = breakdowns.readable_matrix(y_true, y_pred, positive, labels)
    n = len(classes)
    ax = new_axes(ax, height=2.8 if n <= 2 else None)
    shares = matrix / np.maximum(matrix.sum(axis=1, keepdims=True), 1)
    colors = np.where(np.eye(n), COLORS["data"], COLORS["error"]).ravel()
    tints = to_rgba_array(colors, alpha=0.6 * shares.ravel()).reshape(n, n, 4)
    ax.pcolormesh(range(n), range(n), tints, rasterized=n > MOST_WITH_NUMBERS)
    for row, column in np.ndindex(n, n) if n <= MOST_WITH_NUMBERS else ():
        kind = f"{OUTCOMES[row == at][column == at]}\n" if at is not None and n <= 4 else ""
        size = None if n <= 7 else "x-small"
        ax.text(column, row, f"{kind}{matrix[row, column]:,}", ha="center", va="center", size=size)
    names = [plain(label) for label in classes]
    ax.set_xticks(range(n), names, rotation=0 if n * max(map(len, names)) <= 50 else 90)
    ax.set_yticks(range(n), names)
    ax.set(xlabel="predicted", ylabel="truth", xlim=(-0.5, n - 0.5), ylim=(n - 0.5, -0.5))
    ax.xaxis.set(ticks_position="top", label_position="top")
    ax.xaxis.labelpad = 9
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    return ax


def screening(
    prevalence: float, sensitivity: float, specificity: float, ax: Axes | None = None
) -> Axes:
    """A thousand rows as a test would sort them. Those that it flags are solid.

    Examples:
        >>> screening(0.01, sensitivity=0.9, specificity=0.9).get_legend().texts[0].get_text()
        '9 true positives'
    """
    down, across = CROWD
    tp, fp, fn, tn = expected_counts(prevalence, sensitivity, specificity, down * across)
    positive, negative = class_style(1), class_style(0)
    kinds: list[tuple[str, float, dict[str, Any]]] = [
        ("true positive", tp, positive | {"markersize": 6}),
        ("false positive", fp, negative | {"markersize": 5}),
        ("false negative", fn, positive | {"markersize": 6, "fillstyle": "none"}),
        ("true negative", tn, negative | {"markersize": 1.3}),
    ]
    ax = new_axes(ax, height=3.2)
    ends = np.cumsum([0, *(count for _, count, _ in kinds)]).round().astype(int)
    for (name, _, look), start, stop in zip(kinds, ends, ends[1:], strict=False):
        x, y = np.divmod(np.arange(start, stop), down)
        ax.plot(x, -y, linestyle="", label=counted(stop - start, name), **look)
    ax.legend(loc="upper center", bbox_to_anchor=(0.5, 0), ncols=2, frameon=False, borderaxespad=0)
    ax.set(xlim=(-0.7, across - 0.3), ylim=(0.2 - down, 0.8))
    ax.set_axis_off()
    return ax


def baselines(y_train: Data, y_test: Data, y_pred: Data, ax: Axes | None = None) -> Axes:
    """A model's accuracy beside the majority baseline's and the prevalence baseline's average.

    Examples:
        >>> [text.get_text() for text in baselines(list("aab"), list("ab"), list("ab")).texts]
        ['1.000', '0.500', '0.500']
    """
    accuracies = {"model": accuracy_score(y_test, y_pred)} | baseline_accuracies(y_train, y_test)[2]
    colors = [COLORS["model"], COLORS["baseline"], COLORS["baseline"]]
    texts = [f"{value:.3f}" for value in accuracies.values()]
    return _shares(ax, accuracies, texts, colors, "accuracy")


def measures_by_group(
    y_true: Data,
    y_pred: Data,
    groups: Data,
    measure: str = "sensitivity",
    positive: Any = None,
    ax: Axes | None = None,
) -> Axes:
    """A bar for one measure in each group of rows, labeled with the fraction behind it.

    Examples:
        >>> ax = measures_by_group([1, 0, 1, 0], [1, 0, 0, 0], ["a", "a", "b", "b"])
        >>> [text.get_text() for text in ax.texts]
        ['1/1', '0/1']
    """
    check_choice("measure", measure, WHY_UNDEFINED)
    check_same_order(y_true, y_pred, groups)
    symmetric = measure == "accuracy"
    is_positive, said_positive, positive = as_outcomes(y_true, y_pred, positive, symmetric)
    by_group = breakdowns.counts_by_group(is_positive, said_positive, groups)
    if len(by_group) > MOST_GROUPS:
        raise ValueError(
            f"There are {len(by_group):,} groups ({listing(by_group, 3)}), but the figure has room "
            f"for {MOST_GROUPS}. Merge some, or use explain.measures_by_group."
        )
    values = {group: measures_from(counts)[measure] for group, counts in by_group.items()}
    parts = [fractions(counts)[measure] for counts in by_group.values()]
    texts = [f"{top}/{bottom}" if bottom else "undefined" for top, bottom in parts]
    label = measure if symmetric else f"{measure} (positive class: {positive})"
    return _shares(ax, values, texts, COLORS["model"], label)


def _shares(
    ax: Axes | None, values: dict[Any, float], texts: list[str], colors: Any, label: str
) -> Axes:
    """Bars on a scale from 0 to 1, each with a text at its end."""
    ax = new_axes(ax, height=0.9 + 0.36 * len(values))
    widths, rows = np.nan_to_num(list(values.values())), range(len(values))
    ax.barh(rows, widths, height=0.65, color=colors)
    for row, width, text in zip(rows, widths, texts, strict=True):
        label_at(ax, width, row, text)
    ax.set_yticks(rows, map(plain, values))
    ax.set(xlim=(0, 1), ylim=(len(values) - 0.5, -0.5))
    ax.tick_params(axis="y", length=0)
    label_axes(ax, label, "")
    return ax
