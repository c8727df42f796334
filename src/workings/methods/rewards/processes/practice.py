"""Problems on discounting, value iteration and Q-learning, and checks of a reader's own."""

import numpy as np

from workings.exercises.dice import Dice
from workings.exercises.draft import Draft, Mistake
from workings.exercises.task import Arguments, task
from workings.methods.rewards.processes import explain
from workings.methods.rewards.processes.learning import moved_toward
from workings.methods.rewards.processes.planning import look_ahead, value_iteration
from workings.methods.rewards.processes.process import DecisionProcess

Moves = dict[str, dict[str, list[tuple[float, str, float]]]]

STORIES = [  # who acts, the better and the worse state, and the safe and the risky action
    ("A cleaning robot's battery", "full", "low", "potter", "hurry"),
    ("A farmer's field", "rich", "tired", "graze", "plant"),
    ("A fishing lake", "stocked", "thin", "angle", "net"),
]


def discounted_return(dice: Dice) -> Draft:
    """Three tolls and then a prize, with a discount of 0.5."""
    rewards = np.array(
        [*(-4 * toll for toll in dice.sample(range(1, 7), 3)), 8 * dice.whole(5, 20)]
    )
    table = explain.discounted_return(rewards, 0.5)
    return Draft(
        "A discounted return",
        "A courier pays three tolls, and then earns a fee. With a discount of 0.5, find what each "
        "reward is worth at the start, and the trip's return. The first does not have to wait.",
        table,
        ["worth now", ("return", "worth now")],
        [
            Mistake("worth now", table["worth now"] / 2, "You discounted one step too many."),
            Mistake((3, "worth now"), rewards[3] / 2, "Discount once for each step of waiting."),
        ],
        hidden=["weight"],
    )


def value_sweep(dice: Dice) -> Draft | None:
    """The second sweep over two states, with even rewards, even chances and a discount of 0.5."""
    thing, better, worse, safe, risky = dice.pick(STORIES)
    small, middle, large = sorted(2 * half for half in dice.sample(range(1, 10), 3))
    moves: Moves = {
        better: {safe: [(1, better, middle)], risky: [(0.5, better, large), (0.5, worse, large)]},
        worse: {safe: [(1, better, 0)], risky: [(1, worse, small)]},
    }
    table = explain.value_sweep(value_iteration(DecisionProcess(moves), 0.5, n_sweeps=2))
    if (table[safe] == table[risky]).any():
        return None
    return Draft(
        "A sweep of value iteration",
        f'{thing} is {better} or {worse}. When it is {better}, "{safe}" pays {middle} and keeps it '
        f'so, while "{risky}" pays {large} and leaves it {better} or {worse} with equal chances. '
        f'When it is {worse}, "{safe}" pays 0 and makes it {better}, while "{risky}" pays {small} '
        "and keeps it so. Make one sweep from the old values, with a discount of 0.5.",
        table,
        [safe, risky, "new value"],
        [
            Mistake(safe, [middle + large, large], "You left out the discount on the next value."),
            Mistake(
                (0, safe),
                (middle + large) / 2,
                "You discounted the reward too. It comes now, so it counts in full.",
            ),
            Mistake(
                (0, risky),
                2 * large + (large + small) / 2,
                "You added the two outcomes in full. Multiply each by its chance.",
            ),
            Mistake(
                "new value",
                (table[safe] + table[risky]) / 2,
                "You averaged the actions. The choice is yours, so take the better one.",
            ),
        ],
        decimals=2,
        hidden=["best"],
    )


def q_updates(dice: Dice) -> Draft | None:
    """Two trips along a corridor, so that the second builds on the first."""
    toll, prize = -2 * dice.whole(1, 4), 8 * dice.whole(2, 9)
    first, second = dice.pick([("hall", "stairs"), ("gate", "yard"), ("dock", "aisle")])
    moves: Moves = {
        first: {"wait": [(1, first, 0)], "go": [(1, second, toll)]},
        second: {"wait": [(1, second, 0)], "go": [(1, "end", prize)]},
        "end": {},
    }
    steps = [(first, "go", toll, second), (second, "go", prize, "end")] * 2
    table = explain.q_updates(DecisionProcess(moves), steps, discount=0.5, learning_rate=0.5)
    old, ahead, target = (np.asarray(table[name]) for name in ("old", "best next", "target"))
    return Draft(
        "The updates of Q-learning",
        "A robot can wait or go. It makes the same trip twice, with every estimate starting at 0. "
        "Update after each step, with a discount of 0.5 and a learning rate of 0.5. Best next is "
        "the highest estimate in the next state, or 0 at the end.",
        table,
        [(row, name) for row in range(4) for name in ("old", "best next", "target", "new")],
        [
            Mistake((2, "best next"), 0, "The first trip has already changed an estimate there."),
            Mistake((2, "target"), toll + ahead[2], "You left out the discount on best next."),
            Mistake("new", target, "You went all the way to the target. Go only part of the way."),
            Mistake(
                (3, "new"),
                old[3] + target[3] / 2,
                "You added a share of the target. Take the old estimate from the target first.",
            ),
        ],
        decimals=2,
    )


def some_moves(dice: Dice, size: int) -> Moves:
    states = [*"abc"[: 1 + size // 3], "end"]
    chances = [[1.0], [0.5, 0.5], [0.25, 0.75]]
    return {
        state: {
            action: [(p, dice.pick(states), dice.whole(-3, 5)) for p in dice.pick(chances)]
            for action in (["left", "right"] if state != "end" else [])
        }
        for state in states
    }


def outcomes_and_values(dice: Dice, size: int) -> Arguments:
    moves = some_moves(dice, size)
    values = {state: dice.whole(-4, 8) if moves[state] else 0 for state in moves}
    return moves["a"]["left"], values, dice.pick([0.5, 0.9, 1])


def moves_and_sweeps(dice: Dice, size: int) -> Arguments:
    return some_moves(dice, size), dice.pick([0.5, 0.9]), dice.whole(1, 4)


def estimates_and_a_reward(dice: Dice, size: int) -> Arguments:
    old, reward = dice.wholes(2, -3, 5)
    return (
        old,
        reward,
        dice.wholes(min(size - 1, 4), -6, 6),
        dice.pick([0.5, 0.9]),
        dice.pick([0.1, 0.25]),
    )


@task(outcomes_and_values, example=([(0.5, "a", 2), (0.5, "end", 0)], {"a": 4, "end": 0}, 0.5))
def check_action_worth(
    outcomes: list[tuple[float, str, float]], values: dict[str, float], discount: float
) -> float:
    """Take an action's outcomes, each (chance, next state, reward), and a dictionary of the states'
    values. Return the sum of chance × (reward + discount × the next state's value).
    """
    return sum(p * look_ahead(reward, discount, values[to]) for p, to, reward in outcomes)


@task(moves_and_sweeps, example=({"a": {"stay": [(1, "a", 4)]}, "end": {}}, 0.5, 2))
def check_sweep_values(moves: Moves, discount: float, n_sweeps: int) -> dict[str, float]:
    """Take a dictionary in which moves[state][action] lists outcomes. Start every value at 0, make
    that many sweeps, and return a dictionary of the values. Each sweep reads only the values of the
    sweep before. A state with no actions keeps its 0.
    """
    return value_iteration(DecisionProcess(moves), discount, n_sweeps).values


@task(estimates_and_a_reward, example=(2, 1, [4, 10], 0.5, 0.25))
def check_q_update(
    old: float, reward: float, next_estimates: list[float], discount: float, learning_rate: float
) -> float:
    """Take an action's estimate, the reward that it just gave, and a list of the estimates in the
    next state, which is empty at an end. Return the action's new estimate.
    """
    target = look_ahead(reward, discount, max(next_estimates, default=0))
    return moved_toward(old, target, learning_rate)
