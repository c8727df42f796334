"""A problem on out-of-bag predictions, and checks of a forest that a reader writes."""

import numpy as np

from workings.exercises.dice import Dice
from workings.exercises.draft import Draft, Mistake, in_words
from workings.exercises.task import Arguments, task
from workings.methods.forests import explain
from workings.methods.forests.model import RandomForestRegressor
from workings.methods.forests.out_of_bag import left_out, out_of_bag_means
from workings.methods.trees.model import DecisionTreeRegressor

N_ROWS, N_TREES = 5, 4


def out_of_bag(dice: Dice) -> Draft | None:
    """Five rows and four trees. Every row has one or two judges, and some have two that differ."""
    y = np.array(sorted(dice.sample(range(10, 42, 2), N_ROWS)))
    bags = [sorted(dice.wholes(N_ROWS, 0, N_ROWS - 1)) for _ in range(N_TREES)]
    while not all(sum(row not in bag for bag in bags) in (1, 2) for row in range(N_ROWS)):
        bags = [sorted(dice.wholes(N_ROWS, 0, N_ROWS - 1)) for _ in range(N_TREES)]
    X, labels = np.arange(N_ROWS), {"time": y}
    table = explain.out_of_bag(_forest_of(bags, y), X, labels)
    says = np.array([table[f"T{number + 1}"] for number in range(N_TREES)])
    is_out = np.array([left_out(np.array(bag), N_ROWS) for bag in bags])
    if (table["predicted"] == says).any(axis=0).all() or len(set(table["error"])) < 3:
        return None
    drawn = " ".join(
        f"T{number} drew rows {in_words(row + 1 for row in bag)}."
        for number, bag in enumerate(bags, start=1)
    )
    return Draft(
        "Out-of-bag error",
        f"Four trees predict how many minutes each of five deliveries took. {drawn} Predict each "
        "row by the mean of the trees that never drew it. Then find the size of each error, and "
        "their mean.",
        table,
        ["predicted", "error", ("mean", "error")],
        [
            Mistake("predicted", says.mean(axis=0), "Leave out the trees that drew this row."),
            Mistake("predicted", y, "That is what the trees that drew it say. Use the others."),
            Mistake("predicted", (says * is_out).sum(axis=0), "That is a sum. Take the mean."),
            Mistake("error", -table["error"], "The size of an error is never negative."),
        ],
        decimals=1,
        hidden=["judges"],
    )


def _forest_of(bags: list[list[int]], y: np.ndarray) -> RandomForestRegressor:
    """A forest with these bags. NumPy's draws may change, and a problem's must not."""
    X = np.arange(len(y), dtype=float)[:, np.newaxis]
    forest = RandomForestRegressor(len(bags), oob_score=True).fit(X, {"time": y})
    forest.estimators_samples_ = [np.array(bag) for bag in bags]
    forest.estimators_ = [DecisionTreeRegressor().fit(X[bag], y[bag]) for bag in bags]
    trees = [member.tree_ for member in forest.estimators_]
    forest.oob_prediction_ = out_of_bag_means(trees, forest.estimators_samples_, X)
    return forest


def a_bag(dice: Dice, size: int) -> Arguments:
    return (dice.wholes(size, 0, size - 1),)


def some_predictions(dice: Dice, size: int) -> Arguments:
    return ([dice.wholes(size, 0, 20) for _ in range(dice.whole(1, 4))],)


def predictions_and_bags(dice: Dice, size: int) -> Arguments:
    (says,) = some_predictions(dice, size)
    return says, [dice.wholes(size, 0, size - 1) for _ in says], dice.whole(0, size - 1)


@task(a_bag, example=([0, 3, 0, 2],), awkward=[([1, 0],)])
def check_left_out(bag: list[int]) -> list[int]:
    """Take a bag: a list of n row numbers, drawn from 0 to n - 1. Return the row numbers that were
    never drawn, in order.
    """
    return np.flatnonzero(left_out(np.array(bag), len(bag))).tolist()


@task(some_predictions, example=([[1, 10, 5], [3, 20, 5]],))
def check_average_trees(says: list[list[float]]) -> list[float]:
    """Take a list for each tree, in which says[tree][row] is its prediction for a row. Return a
    list with each row's mean prediction.
    """
    return np.mean(says, axis=0).tolist()


@task(predictions_and_bags, example=([[1, 2], [4, 4], [8, 8]], [[0, 1], [1, 1], [1, 1]], 0))
def check_out_of_bag(says: list[list[float]], bags: list[list[int]], row: int) -> float | None:
    """Take each tree's predictions, as says[tree][row], each tree's bag of row numbers, and one row
    number. Return that row's mean prediction by the trees that never drew it, or None if all did.
    """
    is_judge = [left_out(np.array(bag), len(bag))[row] for bag in bags]
    return float(np.array(says)[is_judge, row].mean()) if any(is_judge) else None
