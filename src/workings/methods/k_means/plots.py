"""Figures of k-means."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from workings.core.pipeline import at_last_step
from workings.core.settings import check_whole
from workings.drawing.regions import draw_groups, two_features
from workings.drawing.style import COLORS, class_style, ink, label_axes, new_axes
from workings.methods.k_means.center_distances import Points
from workings.methods.k_means.model import KMeans
from workings.tables.arrays import Data


def clusters(model: Any, X: Data, step: int | None = None, ax: Axes | None = None) -> Axes:
    """The rows of two features by their k-means cluster, with a cross at each center.

    With `step`, replay the best run that far. Step 0 assigns the rows to the starting centers,
    step 1 moves the centers, step 2 assigns again, and so on; lines show where the centers have
    been. For a pipeline, the rows are drawn as they reach k-means.

    Examples:
        >>> from workings import KMeans
        >>> X = [[0, 0], [0, 2], [9, 9]]
        >>> ax = clusters(KMeans(2, init=X[1:]).fit(X), X)
        >>> [line.get_xydata().tolist() for line in ax.lines]
        [[[0.0, 1.0]], [[9.0, 9.0]]]
    """
    check_whole("step", step, least=0, or_none=True)
    kmeans, X = at_last_step(model, X, KMeans)
    features, _ = two_features(kmeans.match_features(X), "plots.clusters")
    if step is None:
        trail, codes = [kmeans.cluster_centers_], kmeans.predict(features)
    else:
        history = list(islice(kmeans._rounds(Points(features), kmeans.start_), (step + 3) // 2))
        trail, codes = [centers for centers, _ in history], history[: step // 2 + 1][-1][1]
    k = len(trail[0])
    ax = draw_groups(new_axes(ax), features, kmeans.columns_, codes, range(k))
    for at, path in enumerate(np.stack(trail, axis=1)):
        cross = {"marker": "X", "markersize": 12, "markeredgecolor": ink(), "markevery": [-1]}
        color = class_style(at)["color"]
        ax.plot(*path.T, color=ink(), linewidth=1, markerfacecolor=color, zorder=4, **cross)
    return ax


def elbow(
    X: Data, n_clusters: Iterable[int] = range(1, 9), n_init: int = 10, ax: Axes | None = None
) -> Axes:
    """The lowest inertia that k-means finds, for each number of clusters.

    Examples:
        >>> elbow([1, 2, 11, 12], [1, 2]).lines[0].get_ydata().tolist()
        [101.0, 1.0]
    """
    counts = list(n_clusters)
    inertias = [KMeans(k, n_init).fit(X).inertia_ for k in counts]
    ax = new_axes(ax)
    ax.plot(counts, inertias, marker="o", color=COLORS["model"])
    ax.set_ylim(bottom=0)
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    label_axes(ax, "number of clusters, k", "inertia")
    return ax
