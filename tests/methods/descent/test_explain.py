import numpy as np
import pytest

from workings import (
    LogLoss,
    SquaredLoss,
    datasets,
    explain,
    particle_swarm,
)


@pytest.fixture(scope="module")
def runners():
    return datasets.load("runners")


@pytest.mark.parametrize("kind", [SquaredLoss, LogLoss])
def test_the_gradient_is_the_mean_of_its_columns(kind, runners):
    table = explain.gradient(kind(runners[["age"]], runners["sex"] == "male"), [0.5, -0.01])
    means = table.footer["mean"]
    assert [table[name].mean() for name in means] == pytest.approx(list(means.values()))


def test_a_swarm_step_adds_up():
    table = explain.swarm_step(particle_swarm(lambda w: w @ w, [-1, -1], [1, 1]), step=3)
    parts = np.asarray(table[["before", "coasting", "own pull", "swarm pull"]])
    assert parts.sum(axis=1) == pytest.approx(table["after"])
