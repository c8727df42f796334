"""Figures that judge scores and probabilities. Draw twice on one `ax` to compare two models."""

from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from workings.core.settings import check_number
from workings.core.ties import lowest_equal
from workings.drawing.style import (
    COLORS,
    class_style,
    ink,
    label_at,
    label_axes,
    legend_above,
    new_axes,
)
from workings.evaluate.calibration import (
    as_probabilities,
    bin_rows,
    brier_terms,
    chances_of_truth,
    surprise,
)
from workings.evaluate.confusion import count_outcomes
from workings.evaluate.ranking import precision_recall_points, roc_points, sweep
from workings.evaluate.scored_rows import as_scored_rows
from workings.prepare.plots.overview import even_edges
from workings.tables.arrays import Data, Floats

MOST_DOTS = 25
LOOKS: list[dict[str, Any]] = [
    {"color": COLORS["model"], "linestyle": "-", "marker": "o"},
    {"color": COLORS["error"], "linestyle": "-.", "marker": "s"},
    {"color": COLORS["data"], "linestyle": ":", "marker": "^"},
    {"color": COLORS["best"], "linestyle": (0, (6, 1)), "marker": "D"},
]
CURVE = "is_model_curve"  # a mark by which a later call counts the curves already drawn


def roc(y_true: Data, scores: Data, positive: Any = None, ax: Axes | None = None) -> Axes:
    """The ROC curve, over the dashed diagonal of a model that guesses.

    Examples:
        >>> roc([0, 1, 0, 1], [0.2, 0.6, 0.6, 0.9]).lines[-1].get_ydata().tolist()
        [0.0, 0.5, 1.0, 1.0]
    """
    is_positive, numbers, positive = as_scored_rows(y_true, scores, positive)
    across, up, _ = roc_points(sweep(is_positive, numbers))
    return _curve(ax, across, up, (0, 1), "false positive rate", f"sensitivity to {positive}")


def precision_recall(
    y_true: Data, scores: Data, positive: Any = None, ax: Axes | None = None
) -> Axes:
    """Precision against recall. The dashed line is the prevalence, which guessing achieves.

    Examples:
        >>> precision_recall(["no", "yes"], [0.2, 0.9]).get_xlabel()
        'recall of yes'
    """
    is_positive, numbers, positive = as_scored_rows(y_true, scores, positive)
    precision, recall, _ = precision_recall_points(sweep(is_positive, numbers))
    level = float(is_positive.mean())
    # The steps reach back to recall 0, so that the area under them is the average precision.
    across, up = np.append(0, recall), np.append(precision[0], precision)
    ax = _curve(ax, across, up, (level, level), f"recall of {positive}", "precision")
    ax.lines[-1].set(drawstyle="steps-pre", markevery=slice(1, None))
    return ax


def calibration(
    y_true: Data, probabilities: Data, n_bins: int = 5, positive: Any = None, ax: Axes | None = None
) -> Axes:
    """What happened against what was predicted. Calibrated probabilities follow the diagonal.

    Examples:
        >>> calibration([0, 0, 0, 1], [0.1, 0.3, 0.6, 0.8], 2).lines[-1].get_ydata().tolist()
        [0.0, 0.5]
    """
    is_positive, numbers, positive = as_probabilities(y_true, probabilities, positive)
    bins = bin_rows(is_positive, numbers, n_bins)
    names = "mean probability", f"share that were {positive}"
    return _curve(ax, bins.predicted, bins.observed, (0, 1), *names)


def probability_errors(
    y_true: Data, probabilities: Data, positive: Any = None, ax: Axes | None = None
) -> Axes:
    """Each row's log loss and squared error, against the probability that its true class got.

    A row whose class was called impossible has an infinite log loss, and no mark for it.

    Examples:
        >>> probability_errors([0, 1], [0.5, 1.0]).lines[-1].get_xydata().tolist()
        [[0.5, 0.25], [1.0, 0.0]]
    """
    is_positive, numbers, _ = as_probabilities(y_true, probabilities, positive, symmetric=True)
    chances = np.unique(chances_of_truth(is_positive, numbers))
    along = np.linspace(chances[chances > 0].min(initial=0.02), 1, 400)
    costs: dict[str, Any] = {
        "log loss": surprise,
        "squared error": partial(brier_terms, np.array([True])),
    }
    ax = new_axes(ax)
    for (name, cost), look in zip(costs.items(), LOOKS, strict=False):
        ax.plot(along, cost(along), color=look["color"], linestyle=look["linestyle"], linewidth=1)
        dots: Any = look | {"linestyle": "", "rasterized": len(chances) > 200}
        ax.plot(chances, cost(chances), markersize=5, label=name, **dots)
    legend_above(ax)
    label_axes(ax, "probability given to the true class", "cost")
    return ax


def _curve(
    ax: Axes | None, across: Floats, up: Floats, dashed: tuple[float, float], x: str, y: str
) -> Axes:
    """A curve in the unit square, in a look that no earlier one has, over a dashed line."""
    ax = new_axes(ax)
    n_earlier = sum(getattr(line, CURVE, False) for line in ax.lines)
    look = dict(LOOKS[n_earlier % len(LOOKS)])
    if len(up) > MOST_DOTS:
        del look["marker"]
    ax.plot([0, 1], dashed, color=COLORS["baseline"], linestyle="--", linewidth=1.2)
    setattr(ax.plot(across, up, markersize=5, linewidth=2, **look)[0], CURVE, True)
    ax.set(xlim=(-0.03, 1.03), ylim=(-0.03, 1.03))
    label_axes(ax, x, y)
    return ax


def threshold(
    y_true: Data, scores: Data, value: float = 0.5, positive: Any = None, ax: Axes | None = None
) -> Axes:
    """The scores of positive rows (upward) and of negative rows (downward), cut at a threshold.

    Each corner gives its count, and the mistakes are hatched.

    Examples:
        >>> [text.get_text() for text in threshold([0, 1, 0], [0.2, 0.9, 0.6], 0.5).texts]
        ['FN 0', 'TP 1', 'TN 1', 'FP 1']
    """
    check_number("The threshold", value)
    is_positive, numbers, positive = as_scored_rows(y_true, scores, positive)
    ax = new_axes(ax)
    edges = even_edges(numbers, 25)
    cut, tallest = np.clip(value, edges[0], edges[-1]), 0
    at = np.searchsorted(edges, cut)
    for sign, rows in [(1, is_positive), (-1, ~is_positive)]:
        heights = np.histogram(numbers[rows], edges)[0]
        tallest, color = max(tallest, int(heights.max())), class_style(int(sign > 0))["color"]
        below = heights[:at], np.append(edges[:at], cut)
        above = np.append(heights[max(at - 1, 0)], heights[at:]), np.append(cut, edges[at:])
        right, wrong = (above, below) if sign > 0 else (below, above)
        ax.stairs(sign * right[0], right[1], fill=True, color=color, alpha=0.75)
        ax.stairs(sign * wrong[0], wrong[1], edgecolor=color, hatch="////")
    tp, fp, fn, tn = count_outcomes(is_positive, numbers >= lowest_equal(value))
    corners = {
        f"FN {fn:,}": (0, 1),
        f"TP {tp:,}": (-1, 1),
        f"TN {tn:,}": (0, -1),
        f"FP {fp:,}": (-1, -1),
    }
    for text, (end, sign) in corners.items():
        label_at(ax, edges[end], 1.13 * sign * tallest, text, side="left" if end else "right")
    ax.axvline(value, color=COLORS["model"], linewidth=2, ymin=0.1, ymax=0.9)
    ax.axhline(0, color=ink(), linewidth=0.7)
    ax.set_ylim(-1.25 * tallest, 1.25 * tallest)
    ax.yaxis.set(
        major_locator=MaxNLocator(6, integer=True), major_formatter=lambda n, _: f"{abs(n):,.0f}"
    )
    label_axes(ax, f"score for {positive}", "rows (positive up, negative down)")
    return ax
