"""Decision processes, value iteration and Q-learning, with their tables and figures."""

import itertools

import matplotlib.pyplot as plt
import numpy as np
import pytest
from tables.test_arithmetic import check_arithmetic

import workings as w
from workings import explain, plots

CAR = w.DecisionProcess(  # from Berkeley's course CS188
    {
        "cool": {"slow": [(1, "cool", 1)], "fast": [(0.5, "cool", 2), (0.5, "warm", 2)]},
        "warm": {"slow": [(0.5, "cool", 1), (0.5, "warm", 1)], "fast": [(1, "broken", -10)]},
        "broken": {},
    }
)
MAP = ["...G", ".#.X", "S..."]


@pytest.mark.parametrize(
    ("n_sweeps", "values"), [(1, [2, 1]), (2, [2.75, 1.75]), (None, [3.5, 2.5])]
)
def test_the_race_car(n_sweeps, values):
    plan = w.value_iteration(CAR, 0.5, n_sweeps)
    assert list(plan.values.values()) == pytest.approx([*values, 0])
    assert (plan.policy, plan.settled) == ({"cool": "fast", "warm": "slow"}, n_sweeps is None)
    check_arithmetic(explain.value_sweep(plan))


def test_russell_and_norvigs_four_by_three_world():
    plan = w.value_iteration(w.GridWorld(MAP, step_reward=-0.04, slip=0.2), discount=1)
    values = [plan.values[state] for state in plan.policy]
    published = [0.812, 0.868, 0.918, 0.762, 0.660, 0.705, 0.655, 0.611, 0.388]
    assert values == pytest.approx(published, abs=5e-4)
    assert "".join(action[0] for action in plan.policy.values()) == "rrruuulll"


@pytest.mark.parametrize("seed", range(5))
def test_the_values_are_those_of_the_best_of_all_policies(seed):
    random, states = np.random.default_rng(seed), list("abcd")
    chances, rewards = random.dirichlet(np.ones(4), size=(4, 2)), random.normal(size=(4, 2, 4))
    moves = {
        state: {
            str(a): list(zip(chances[s, a], states, rewards[s, a], strict=True)) for a in (0, 1)
        }
        for s, state in enumerate(states)
    }
    expected = (chances * rewards).sum(axis=2)
    exact = [
        np.linalg.solve(np.eye(4) - 0.95 * chances[range(4), policy], expected[range(4), policy])
        for policy in itertools.product((0, 1), repeat=4)
    ]
    plan = w.value_iteration(w.DecisionProcess(moves), 0.95)
    assert list(plan.values.values()) == pytest.approx(np.max(exact, axis=0), rel=1e-10)


def test_a_faraway_reward_still_shows_the_way():
    plan = w.value_iteration(w.GridWorld("S" + "." * 80 + "G"), 0.5)
    assert (plan.values["r1c1"], plan.best_actions["r1c1"]) == (0.5**80, ["right"])


def test_without_discounting_the_policy_does_not_walk_in_circles():
    plan = w.value_iteration(w.GridWorld("S..G"), 1)
    assert len(plan.best_actions["r1c1"]) == 4
    assert set(plan.policy.values()) == {"right"}


def test_q_learning_finds_what_value_iteration_finds():
    world = w.GridWorld(MAP, step_reward=-0.1)
    learned, plan = w.q_learning(world, learning_rate=1, exploration=1), w.value_iteration(world)
    for state in world.states:
        assert learned.q[state] == pytest.approx(plan.q[state])
    rough = w.q_learning(CAR, 0.5, learning_rate=0.01, exploration=1, n_episodes=2000)
    assert list(rough.values.values()) == pytest.approx([3.5, 2.5, 0], abs=0.1)


def test_a_learner_that_never_explores_settles_for_the_near_prize():
    world = w.GridWorld("cS..G", {"c": 1, "G": 10})
    found = [
        sum(
            w.q_learning(world, 0.9, 0.5, share, 300, random_state=seed).policy["r1c2"] == "right"
            for seed in range(8)
        )
        for share in (0, 1)
    ]
    assert found[0] < 4 < found[1]


def test_the_table_replays_the_learner():
    world = w.GridWorld("S.G", slip=0.2)
    learned = w.q_learning(world, n_episodes=4)
    steps = sum(learned.episodes, [])
    table = explain.q_updates(world, steps)
    check_arithmetic(table)
    last = {step[:2]: new for step, new in zip(steps, table["new"], strict=True)}
    assert last == {(state, action): learned.q[state][action] for state, action in last}
    assert w.q_learning(world, n_episodes=4).episodes == learned.episodes


def test_an_episode_without_an_end_is_cut_off_and_said_to_be():
    learned = w.q_learning(w.GridWorld("S."), n_episodes=2, max_steps=7)
    assert list(map(len, learned.episodes)) == [7, 7]
    assert "0 reached an end" in str(learned)


def test_arrows_show_the_best_moves():
    ax = plots.grid_world(w.value_iteration(w.GridWorld(["S.", ".G"])))
    assert [len(arrows.get_offsets()) for arrows in ax.collections] == [0, 2, 2, 0]
    plt.close("all")


@pytest.mark.parametrize(
    ("call", "says"),
    [
        (lambda: w.DecisionProcess({"a": {"go": [(0.9, "a", 0)]}}), "add up to 0.9"),
        (lambda: w.DecisionProcess({"a": {"go": [(1, "b", 0)]}}), "leads to 'b'"),
        (lambda: w.DecisionProcess({"a": {"go": (1, "a", 0)}}), "list of .chance"),
        (lambda: w.DecisionProcess({"a": {"go": [(1, "a", np.nan)]}}), "reward of 'go' in 'a'"),
        (lambda: w.DecisionProcess({"a": {}}), "nothing to decide"),
        (lambda: w.GridWorld(["S.", "G"]), "2 and 1 squares"),
        (lambda: w.GridWorld("..G"), "one start"),
        (lambda: w.GridWorld("S.T"), "'T'.*no reward"),
        (lambda: w.value_iteration(CAR, discount=1), "still change.*Lower the discount"),
        (lambda: w.q_learning(CAR, n_episodes=10**7), "memory"),
        (lambda: explain.q_updates(CAR, [("cool", "stop", 0, "cool")]), "action in step 1"),
        (lambda: plots.grid_world(CAR), "Expected a GridWorld"),
    ],
)
def test_bad_input_is_explained(call, says):
    with pytest.raises(ValueError, match=says):
        call()


@pytest.mark.parametrize("n_sweeps", [1, 2, 7])
def test_the_chapters_planner_gives_the_same_values(program, n_sweeps):
    world = w.GridWorld(["...G", ".#.X", "S..."], step_reward=-0.04, slip=0.2)
    expected = program("planner").sweep_values(world.moves, 0.9, n_sweeps)
    assert w.value_iteration(world, 0.9, n_sweeps).values == pytest.approx(expected)


def test_the_chapters_update_gives_the_same_estimates_from_the_same_steps(program):
    world = w.GridWorld(["..G", "S.X"], step_reward=-0.1, slip=0.2)
    learned, q_update = w.q_learning(world, 0.9, 0.3, n_episodes=30), program("learner").q_update
    q = {state: dict.fromkeys(actions, 0) for state, actions in world.moves.items()}
    for steps in learned.episodes:
        for state, action, reward, after in steps:
            q[state][action] = q_update(q[state][action], reward, q[after].values(), 0.9, 0.3)
    for state, estimates in q.items():
        assert learned.q[state] == pytest.approx(estimates)


def test_a_sweep_says_any_where_all_actions_tie():
    table = explain.value_sweep(w.value_iteration(w.GridWorld("S.G"), n_sweeps=1))
    assert table["best"].tolist() == ["any", "right"]
