"""A figure of the bootstrap."""

import numpy as np
from matplotlib.axes import Axes

from workings.core.settings import check_result
from workings.drawing.style import COLORS, ink, label_axes, new_axes
from workings.evaluate.resampling import BootstrapResults
from workings.prepare.plots.overview import even_edges


def bootstrap(results: BootstrapResults, name: str, ax: Axes | None = None) -> Axes:
    """A histogram of one weight over the resamples, with its estimate and its 95% interval.

    Examples:
        >>> from workings import LinearRegression, bootstrap_weights
        >>> x = np.arange(50)
        >>> bootstrap(bootstrap_weights(LinearRegression(), x, x % 3, 20), "x").get_xlabel()
        'weight of x'
    """
    check_result(results, BootstrapResults, "bootstrap_weights")
    values = results.values(name)
    ax = new_axes(ax)
    counts, edges = np.histogram(values, even_edges(values, 20))
    ax.stairs(counts, edges, fill=True, color=COLORS["model"], alpha=0.6)
    height = 1.1 * counts.max()
    ax.plot(results.interval(name), [height, height], color=ink(), marker="|", linewidth=1.5)
    ax.plot(results.estimates[name], height, color=ink(), marker="o")
    label_axes(ax, f"weight of {name}", "resamples")
    return ax
