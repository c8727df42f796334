"""The tables and the figure of the two penalties."""

import numpy as np
import pytest

import workings as w
from workings import explain, plots

X, Y = {"size": [1, 2, 3]}, [8, 3, 2]


def test_a_negative_slope_shrinks_upward():
    table = explain.shrinkage(X, Y, [0, 1, 4])
    assert table["ridge slope"] == pytest.approx([-3, -2, -1])
    assert table["lasso slope"] == pytest.approx([-3, -1.5, 0])
    assert table.arithmetic(1, "left") == "min((-6) + 3, 0) = -3"


@pytest.mark.parametrize(
    ("features", "alpha", "says"),
    [([2, 2, 2], 1, "never changes"), (np.eye(3), 1, "3 columns"), (X, -1, "at least 0")],
)
def test_shrinkage_explains_bad_input(features, alpha, says):
    with pytest.raises(ValueError, match=says):
        explain.shrinkage(features, Y, alpha)


@pytest.mark.parametrize(("kind", "column"), [(w.Ridge, "squared"), (w.Lasso, "size")])
def test_nudging_the_weight_raises_the_loss(kind, column):
    model, losses = kind(0.5, fit_intercept=False).fit(X, Y), []
    for weights in model.coef_ + np.array([[-0.01], [0], [0.01]]):
        model.coef_ = weights
        losses.append(explain.penalized_loss(model, X, Y).value("loss", column))
    assert losses[1] < losses[0] == pytest.approx(losses[2])


def test_a_prediction_is_explained_as_any_line_is():
    assert explain.linear_prediction(w.Ridge().fit(X, Y), [2])["weight"] == pytest.approx([-2])


def test_paths_go_through_a_pipeline_and_leave_it_alone():
    model = w.make_pipeline(w.StandardScaler(), w.Ridge(7))
    ax = plots.weight_paths(model, X, Y, [3, 0], mark=1)
    assert ax.lines[0].get_ydata() == pytest.approx(np.array([-3, -1.5]) * np.std([1, 2, 3]))
    assert (model[-1].alpha, ax.get_xscale()) == (7, "linear")
