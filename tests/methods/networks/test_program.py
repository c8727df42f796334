import numpy as np
import pytest

from workings import Network
from workings.methods.networks.training import Descent, train_on_batch


@pytest.mark.parametrize("seed", range(5))
def test_training_takes_the_steps_of_the_chapters_program(program, seed):
    rng, plain = np.random.default_rng(seed), program("network")
    X, y = rng.normal(size=(12, 3)), rng.integers(2, size=12)
    start = rng.normal(size=(4, 4)).tolist(), rng.normal(size=5).tolist()
    network = Network([start[0], [start[1]]], loss="log")
    for row, label in zip(X, y, strict=True):
        train_on_batch(network, [Descent(0.5)] * 2, row[:, None], np.array([[label]]), 0)
    hidden, output = plain.train(*start, X.tolist(), y.tolist(), 0.5, 1)
    assert network.layers[0] == pytest.approx(np.array(hidden))
    assert network.predict(X) == pytest.approx([plain.network_output(hidden, output, r) for r in X])
