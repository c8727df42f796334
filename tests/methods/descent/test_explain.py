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


def test_a_swarms_pulls_follow_from_its_recorded_factors():
    run = particle_swarm(lambda w: abs(w[0]), [-1], [1], n_particles=5, n_steps=3)
    own_best = run.positions[run.position_losses[:3].argmin(axis=0), range(5)]
    move = run.moves[2]
    assert move.own_pull == pytest.approx(move.factors[0] * (own_best - move.start))
    assert move.swarm_pull == pytest.approx(move.factors[1] * (run.path[2] - move.start))


def test_nudges_close_in_on_the_gradient_of_a_line_through_zero():
    loss = SquaredLoss([1, 2, 5], [4, 8, 14], fit_intercept=False)
    assert explain.nudges(loss, [1])["slope"] == pytest.approx([-30, -39, -39.9])
    table = explain.gradient(loss, [1])
    assert table.value("mean", "2(ŷ - y) × x") == -40
    assert table["ŷ"].tolist() == [1, 2, 5]


def test_a_nudge_moves_only_the_named_weight_and_is_never_zero():
    loss = SquaredLoss([1, 2], [3, 5])
    assert explain.nudges(loss, [0, 1], 1, weight="intercept")["loss"] == [loss([1, 1])]
    with pytest.raises(ValueError, match="no slope"):
        explain.nudges(loss, [0, 1], [0.1, 0])
