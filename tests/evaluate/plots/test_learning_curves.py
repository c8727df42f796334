import numpy as np
from numpy.testing import assert_allclose

from workings import (
    LinearRegression,
    learning_curve,
    plots,
)


def test_a_learning_curve_shows_both_means():
    x = np.arange(50)
    curve = learning_curve(LinearRegression(), x, x**2, [5, 40], measure="mae")
    train, validation = plots.learning_curve(curve).lines
    assert_allclose(train.get_ydata(), curve.train_scores.mean(axis=1))
    assert_allclose(validation.get_ydata(), curve.validation_scores.mean(axis=1))
