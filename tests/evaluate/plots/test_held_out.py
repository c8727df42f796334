"""Figures of neighbors, folds and spreads show the numbers behind them."""

import numpy as np
import pytest

from workings import (
    KFold,
    KNeighborsRegressor,
    LinearRegression,
    choose_setting,
    compare_models,
    cross_validate,
    plots,
)

X = np.arange(30)


def test_held_out_rows_are_marked_in_their_fold():
    held_out = plots.folds(range(4), cv=KFold(2, shuffle=False)).collections[1]
    assert held_out.get_offsets().tolist() == [[1, 0], [2, 0], [3, 1], [4, 1]]


def test_spreads():
    results = cross_validate(LinearRegression(), X, X**2)
    ax = plots.spread(results)
    assert ax.collections[0].get_offsets()[:, 0].tolist() == results["r2"].tolist()
    assert ax.lines[0].get_xdata()[0] == results.mean("r2")
    ax = plots.weight_spread(results)
    assert ax.collections[0].get_offsets()[:, 0].tolist() == results.weights["x"].tolist()
    assert not plots.spread(cross_validate(LinearRegression(), X, X, cv=30)).lines


def test_comparisons():
    choice = choose_setting(KNeighborsRegressor(), "n_neighbors", [20, 2, 9], X, X)
    ax = plots.comparison(choice)
    assert ax.lines[0].get_ydata().tolist() == choice.means[[1, 2, 0]].tolist()
    assert ax.collections[1].get_offsets().tolist() == [[2, choice.means[1]]]
    result = compare_models({"near": KNeighborsRegressor(), "$line$": LinearRegression()}, X, X)
    ax = plots.comparison(result)
    assert ax.get_yticklabels()[1].get_text() == r"\$line\$"
    assert ax.lines[1].get_color() == plots.COLORS["best"]
    with pytest.raises(ValueError, match="compare_models"):
        plots.comparison(choice[2])
