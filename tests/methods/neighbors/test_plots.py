"""Figures of neighbors, folds and spreads show the numbers behind them."""

import matplotlib.pyplot as plt
import numpy as np
import pytest

from workings import (
    KNeighborsClassifier,
    KNeighborsRegressor,
    plots,
)

X = np.arange(30)


def test_lines_run_to_the_neighbors():
    model = KNeighborsClassifier(2).fit({"$a$": [3, 0, 6], "b": [4, 2, 8]}, ["_p", "q", "_p"])
    _, ax = plt.subplots()
    assert plots.neighbors(model, [0, 0], ax) is ax
    assert [line[1].tolist() for line in ax.collections[-2].get_segments()] == [[0, 2], [3, 4]]
    assert (ax.patches[0].radius, ax.get_aspect(), ax.get_xlabel()) == (5, 1, r"\$a\$")
    with pytest.raises(ValueError, match="two features"):
        plots.neighbors(KNeighborsRegressor(1).fit(X, X), 3)


def test_large_tables_are_thinned():
    rows = np.random.default_rng(0).normal(size=(500_000, 2))
    ax = plots.neighbors(KNeighborsRegressor().fit(rows, rows[:, 0]), [0, 0])
    assert len(ax.collections[0].get_offsets()) <= 20_000
    assert len(plots.folds(rows).collections[1].get_offsets()) == 60


def test_by_manhattan_distance_the_outline_holds_just_the_neighbors():
    model = KNeighborsRegressor(1, metric="manhattan").fit([[5, 1], [3.5, 3.5]], [1, 2])
    ax = plots.neighbors(model, [0, 0])
    outline = ax.patches[0].get_patch_transform().transform(ax.patches[0].get_path().vertices)
    assert {tuple(tip) for tip in outline.round(9)} == {(0, 6), (6, 0), (0, -6), (-6, 0)}
    assert ax.collections[-2].get_segments()[0].tolist() == [[0, 0], [5, 0], [5, 1]]
