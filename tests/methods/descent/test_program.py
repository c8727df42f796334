import numpy as np
import pytest

from workings import SquaredLoss, gradient_descent


@pytest.mark.parametrize("seed", range(10))
def test_descent_takes_the_steps_of_the_chapters_program(program, seed):
    rng, plain = np.random.default_rng(seed), program("descent")
    X, y = rng.normal(size=(15, 1 + seed % 4)), rng.normal(size=15)
    run = gradient_descent(SquaredLoss(X, y), learning_rate=0.05, n_steps=8)
    weights = plain.descend(X.tolist(), y.tolist(), 0.05, 8)
    assert run.weights == pytest.approx(weights)
    assert run.losses[-1] == pytest.approx(plain.squared_loss(weights, X.tolist(), y.tolist()))
