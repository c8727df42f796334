"""Figures of a loss, and of searches across it."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from workings.core.settings import check_result
from workings.drawing.style import COLORS, count_along, label_axes, new_axes
from workings.methods.descent.grid import grid_points
from workings.methods.descent.losses import loss_at_each, weight_names
from workings.methods.descent.search_path import SearchPath
from workings.methods.descent.swarm import SwarmPath
from workings.tables.arrays import Data, Floats

MAP_SIDE = 40  # the loss is computed on a grid with this many values of each weight


def loss_map(
    loss: Callable[[Floats], float], low: Data, high: Data, ax: Axes | None = None
) -> Axes:
    """Contour lines of a loss with two weights, as on a hiking map, from `low` to `high`.

    Examples:
        >>> from workings import SquaredLoss
        >>> loss_map(SquaredLoss([0, 1, 2], [1, 3, 5]), [-1, 0], [3, 4]).get_xlabel()
        'intercept'
    """
    _check_two(np.size(low))
    points = grid_points(low, high, MAP_SIDE)
    losses = loss_at_each(loss, points)
    # In a round bowl, heights that grow as squares give evenly spaced rings.
    floor, rim = losses.min(), np.quantile(losses[np.isfinite(losses)], 0.95)
    levels = np.unique(floor + (rim - floor) * np.linspace(0.08, 1, 9) ** 2)
    ax = new_axes(ax)
    grids = (values.reshape(MAP_SIDE, MAP_SIDE) for values in (*points.T, losses))
    ax.contour(*grids, levels=levels, colors=COLORS["baseline"], linewidths=0.7, linestyles="-")
    ax.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]))
    label_axes(ax, *weight_names(loss, 2))
    return ax


def search(run: SearchPath, step: int | None = None, ax: Axes | None = None) -> Axes:
    """A search over two weights after a step (by default the last): a descent's trail, or a swarm.

    Examples:
        >>> from workings import SquaredLoss, gradient_descent
        >>> run = gradient_descent(SquaredLoss([0, 1, 2], [1, 3, 5]))
        >>> len(search(run, step=3).lines[0].get_xdata())
        4
    """
    check_result(run, SearchPath, "gradient_descent or particle_swarm")
    _check_two(len(run.names))
    step = len(run.path) - 1 if step is None else run.check_step(step)
    ax = new_axes(ax)
    if isinstance(run, SwarmPath):
        tails: Any = run.positions[max(step - 1, 0) : step + 1].swapaxes(0, 1)
        ax.add_collection(LineCollection(tails, color=COLORS["model"], linewidth=1, alpha=0.5))
        ax.plot(*run.positions[step].T, "o", color=COLORS["model"], markersize=5)
    else:
        ax.plot(*run.path[: step + 1].T, "o-", color=COLORS["model"], markersize=4, linewidth=1.2)
    ax.plot(*run.path[step], "*", color=COLORS["best"], markersize=14)
    label_axes(ax, *run.names)
    return ax


def loss_history(run: SearchPath, ax: Axes | None = None) -> Axes:
    """The loss after each step of a search.

    Examples:
        >>> from workings import SquaredLoss, gradient_descent
        >>> loss_history(gradient_descent(SquaredLoss([0, 1], [1, 3]))).get_ylabel()
        'loss'
    """
    check_result(run, SearchPath, "gradient_descent or particle_swarm")
    ax = new_axes(ax)
    ax.plot(run.losses, color=COLORS["model"], linewidth=2)
    count_along(ax)
    label_axes(ax, "step", "loss")
    return ax


def _check_two(n_weights: int) -> None:
    if n_weights != 2:
        raise ValueError(
            f"A map has room for two weights, but got {n_weights}. Try plots.loss_history."
        )
