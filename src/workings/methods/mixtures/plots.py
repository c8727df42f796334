"""The clouds of a Gaussian mixture, drawn over its rows."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from workings.core.pipeline import at_last_step
from workings.core.settings import check_whole
from workings.core.ties import first_highest
from workings.drawing.regions import draw_groups, two_features
from workings.drawing.style import class_style, ink, label_axes, legend_above, new_axes
from workings.methods.mixtures.formulas import Clouds, expectation, log_heights
from workings.methods.mixtures.model import GaussianMixture
from workings.tables.arrays import Data, Floats, Ints

CURVE_POINTS = 300
MOST_DOTS = 300  # along a line; of more different values, only some are drawn


def clouds(model: Any, X: Data, step: int | None = None, ax: Axes | None = None) -> Axes:
    """A mixture's clouds, and each row in the color of the cloud with its largest share.

    Over one column a cloud is a bell. Over two it is a pair of rings, at one and at two standard
    deviations. For a pipeline, the rows are drawn as they reach the mixture.

    Args:
        model: A fitted `GaussianMixture`, or a pipeline that ends in one.
        X: The rows, with one column or two.
        step: Show the clouds after this many steps of EM, with 0 for the start.
        ax: The axes to draw on.

    Examples:
        >>> X = [1, 2, 3, 11, 12, 13]
        >>> [line.get_label() for line in clouds(GaussianMixture(2).fit(X), X, step=0).lines]
        ['cloud 0', 'cloud 1', 'total']
    """
    check_whole("step", step, least=0, or_none=True)
    mixture, X = at_last_step(model, X, GaussianMixture)
    features = mixture.match_features(X)
    if features.shape[1] > 1:
        two_features(features, "plots.clouds")
    shown = mixture.history_[-1 if step is None else min(step, mixture.n_iter_)]
    codes = first_highest(expectation(features.T, shown)[0].T)
    ax = new_axes(ax)
    if features.shape[1] == 1:
        _bells(ax, features[:, 0], codes, shown)
        label_axes(ax, mixture.columns_[0], "density × weight")
    else:
        names = [f"cloud {at}" for at in range(len(shown.weights))]
        _rings(draw_groups(ax, features, mixture.columns_, codes, names), shown)
    return ax


def _bells(ax: Axes, x: Floats, codes: Ints, shown: Clouds) -> None:
    margin = np.ptp(x) / 4 or 1
    evenly = np.linspace(x.min() - margin, x.max() + margin, CURVE_POINTS)
    across = np.union1d(evenly, shown.means.clip(evenly[0], evenly[-1]))  # miss no narrow peak
    heights = np.exp(log_heights(across[np.newaxis], shown))
    drawn = _rows_to_draw(x)
    for at, height in enumerate(heights):
        look, dots = class_style(at), x[drawn][codes[drawn] == at]
        ax.plot(across, height, color=look["color"], label=f"cloud {at}")
        ax.fill_between(across, height, color=look["color"], alpha=0.12, linewidth=0)
        ax.scatter(dots, np.zeros(len(dots)), 45 if len(x) <= 40 else 12, zorder=3, **look)
    ax.plot(across, heights.sum(axis=0), color=ink(), linestyle="--", linewidth=1, label="total")
    legend_above(ax, ncols=4)


def _rows_to_draw(x: Floats) -> Ints:
    """Rows from the lowest value to the highest, which are the same at every step of EM."""
    _, rows = np.unique(x, return_index=True)
    return rows[np.linspace(0, len(rows) - 1, min(len(rows), MOST_DOTS), dtype=int)]


def _rings(ax: Axes, shown: Clouds) -> None:
    angles = np.linspace(0, 2 * np.pi, 80)
    circle = np.array([np.cos(angles), np.sin(angles)])
    for at, (mean, covariance) in enumerate(zip(shown.means, shown.covariances, strict=True)):
        color, ring = class_style(at)["color"], (np.linalg.cholesky(covariance) @ circle).T
        ax.plot(*(mean + ring).T, color=color, linewidth=1.8)
        ax.plot(*(mean + 2 * ring).T, color=color, linewidth=1)
        ax.plot(*mean, "X", markersize=11, color=color, markeredgecolor=ink(), zorder=4)
