import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn import linear_model

from workings import (
    LinearRegression,
    LogisticRegression,
    PolynomialFeatures,
    make_pipeline,
    plots,
)

X, Y = np.array([1.0, 2, 3, 6]), np.array([2.0, 9, 4, 13])


def test_a_pipelines_curve_is_drawn():
    model = make_pipeline(PolynomialFeatures(2), LinearRegression()).fit(X, X**2)
    across, up = plots.line_fit(model, X, X**2).lines[0].get_data()
    assert (across[0], across[-1]) == (1, 6)
    assert_allclose(up, across**2)


@pytest.mark.parametrize("kind", [LinearRegression, linear_model.LinearRegression])
def test_residuals_join_each_row_to_the_line(kind):
    frame = pd.DataFrame({"$5 to $10": X})
    model, given = kind().fit(frame, Y), plots.new_axes()
    ax = plots.line_fit(model, frame, Y, residuals=True, ax=given)
    strokes = np.array(ax.collections[1].get_segments())
    assert ax is given
    assert ax.get_xlabel() == r"\$5 to \$10"
    assert_allclose(strokes[:, :, 1], np.c_[model.predict(frame), Y])


def test_a_chosen_line():
    strokes = np.array(plots.line(X, Y, 2, 1).collections[1].get_segments())
    assert_allclose(strokes[:, :, 1], np.c_[2 * X + 1, Y])


def test_negative_products_are_hatched():
    boxes = plots.deviation_products(X, Y).patches
    assert [box.get_width() * box.get_height() for box in boxes] == [10, -2, 0, 18]
    assert [bool(box.get_hatch()) for box in boxes] == [False, True, False, False]


def test_a_large_table_gets_few_marks():
    x = np.arange(500_000.0)
    ax = plots.line_fit(LinearRegression().fit(x, x), x, x, residuals=True)
    assert len(ax.collections[1].get_segments()) <= 200
    assert len(plots.deviation_products(x, x).patches) <= 200


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda: plots.line_fit(LinearRegression(), X, Y), "has not learned"),
        (lambda: plots.line_fit(LogisticRegression(), X, Y), "fitted regressor"),
        (lambda: plots.line_fit(X, Y, LinearRegression()), "fitted regressor"),
        (lambda: plots.line(np.c_[X, X], Y, 1, 0), "draws one feature"),
        (lambda: plots.residuals(X, Y[:2]), "lengths differ"),
        (lambda: plots.learning_curve(LinearRegression()), "result of learning_curve"),
    ],
)
def test_bad_input(draw, message):
    with pytest.raises(ValueError, match=message):
        draw()
