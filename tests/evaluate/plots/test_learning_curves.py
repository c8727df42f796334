import numpy as np
from numpy.testing import assert_allclose

from workings import (
    LinearRegression,
    learning_curve,
    plots,
)


def test_a_learning_curve_shows_both_medians_and_the_middle_half():
    x = np.arange(50)
    curve = learning_curve(LinearRegression(), x, x**2, [5, 40], measure="mae")
    ax = plots.learning_curve(curve)
    train, validation = ax.lines
    assert_allclose(train.get_ydata(), np.median(curve.train_scores, axis=1))
    assert_allclose(validation.get_ydata(), np.median(curve.validation_scores, axis=1))
    band = ax.collections[0].get_paths()[0].vertices[:, 1]
    assert set(band) == set(np.sort(curve.validation_scores)[:, [1, 3]].flat)
