"""The colors, markers and axes that all figures share."""

from pathlib import Path
from typing import Any

import matplotlib as mpl
import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.legend import Legend

BLUE, ORANGE, GREEN, PURPLE = "#2f7fc8", "#cf650f", "#1f9470", "#9668d0"
ROSE, GOLD, GRAY = "#d4507c", "#a58300", "#7f858d"

COLORS = {
    "data": BLUE,
    "train": BLUE,
    "validation": GREEN,
    "test": ORANGE,
    "model": PURPLE,
    "error": ROSE,
    "best": GOLD,
    "baseline": GRAY,
}
"""The color of each thing that figures show, the same throughout the book.

Examples:
    >>> COLORS["train"]
    '#2f7fc8'
"""

CLASS_COLORS = [BLUE, ORANGE, GREEN, PURPLE, ROSE, GOLD, GRAY]
CLASS_MARKERS = ["o", "^", "s", "D", "v", "P", "X", "*"]

STYLE: Any = mpl.rc_params_from_file(
    Path(__file__).with_name("workings.mplstyle"), use_default_template=False
)


def class_style(position: int) -> dict[str, Any]:
    """The color and marker of a class, by its position among the sorted classes.

    Examples:
        >>> class_style(1)
        {'color': '#cf650f', 'marker': '^'}
    """
    return {
        "color": CLASS_COLORS[position % len(CLASS_COLORS)],
        "marker": CLASS_MARKERS[position % len(CLASS_MARKERS)],
    }


def ink() -> Any:
    """The color of text, for marks that must show on both light and dark pages.

    Examples:
        >>> line = new_axes().axhline(0, color=ink())
    """
    return mpl.rcParams["text.color"]


def paper() -> Any:
    """The color of the page, for marks that must cover what is behind them.

    Examples:
        >>> hollow = new_axes().scatter([1], [2], color=paper(), edgecolor=ink())
    """
    return mpl.rcParams["figure.facecolor"]


def new_axes(ax: Axes | None = None, height: float | None = None) -> Axes:
    """The given axes, or else new ones in the book's style, optionally `height` inches tall.

    Examples:
        >>> new_axes(height=2).figure.get_size_inches().tolist()
        [5.8, 2.0]
    """
    if ax is not None:
        return ax
    width, usual_height = STYLE["figure.figsize"]
    return styled_axes(plt.figure(figsize=(width, height or usual_height), layout="constrained"))


def styled_axes(figure: Figure) -> Axes:
    """Add axes in the book's style, leaving matplotlib's global settings as they are."""
    with mpl.rc_context(STYLE):
        return figure.add_subplot()


def plain(text: Any) -> str:
    """Escape a reader's text, so that matplotlib does not read dollar signs as math."""
    return str(text).replace("$", r"\$")


def label_axes(ax: Axes, x: Any, y: Any) -> None:
    """Name both axes, with a reader's text kept as typed."""
    ax.set(xlabel=plain(x), ylabel=plain(y))


def legend_above(ax: Axes, *entries: Any, ncols: int = 3, **spacing: Any) -> Legend:
    """A legend over the top right corner, where it hides no mark."""
    place: Any = {"loc": "lower right", "bbox_to_anchor": (1, 1), "borderaxespad": 0}
    return ax.legend(*entries, ncols=ncols, frameon=False, **place, **spacing)


def count_along(ax: Axes) -> None:
    """Put the ticks along the bottom at whole numbers only."""
    ax.locator_params(axis="x", integer=True)


def label_at(
    ax: Axes, x: float, y: float, text: str, color: Any = None, side: str = "right"
) -> Axes:
    """Write a label beside a point: to its `right` or `left`, `above` it or `below` it.

    Examples:
        >>> label_at(new_axes(), 0.5, 0.5, "mean", side="above").texts[0].get_text()
        'mean'
    """
    offset, across, up = {
        "right": ((6, 0), "left", "center"),
        "left": ((-6, 0), "right", "center"),
        "above": ((0, 6), "center", "bottom"),
        "below": ((0, -6), "center", "top"),
    }[side]
    ax.annotate(
        plain(text),
        (x, y),
        xytext=offset,
        textcoords="offset points",
        ha=across,
        va=up,
        color=color or ink(),
    )
    return ax
