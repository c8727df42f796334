import numpy as np
import pytest

from workings import (
    NeuralNetworkRegressor,
)


@pytest.mark.parametrize("solver", ["descent", "swarm"])
def test_the_network_learns_a_curve_in_any_units(solver):
    x = np.linspace(-2, 2, 40)
    X, y = 1e6 + x * 1e3, x**2 * 1e-5
    assert NeuralNetworkRegressor(solver=solver).fit(X, y).score(X, y) > 0.95
