"""The plain programs of the chapters, as slow and obvious references for the model."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from workings import LinearRegression, datasets


def test_the_line_through_the_runners(program):
    runners = datasets.load("runners")
    model = LinearRegression().fit(runners["age"], runners["minutes"])
    plain = program("line").fit_line(runners["age"].tolist(), runners["minutes"].tolist())
    assert_allclose([model.coef_[0], model.intercept_], plain)


@pytest.mark.parametrize("n_features", [1, 2, 5, 9])
def test_the_weights_of_linked_features(program, n_features):
    random = np.random.default_rng(n_features)
    X, y = random.normal(3, 1, (40, n_features)).cumsum(axis=1), random.normal(size=40)
    model = LinearRegression().fit(X, y)
    weights, intercept = program("weights").fit_weights(X.T.tolist(), y.tolist())
    assert_allclose([*model.coef_, model.intercept_], [*weights, intercept])
