"""A problem on one round of boosting, and checks of a reader's own boosted stumps."""

import numpy as np

from workings.exercises.dice import Dice
from workings.exercises.draft import Draft, Mistake
from workings.exercises.task import Arguments, task
from workings.methods.boosting import explain
from workings.methods.boosting.model import GradientBoostingRegressor
from workings.methods.trees.model import DecisionTreeRegressor
from workings.methods.trees.structure import NO, YES, Tree

Stump = tuple[float, float, float]  # a value, what it says below that, and what it says from there


def boosting_round(dice: Dice) -> Draft | None:
    """Five rows in two clear groups, with a whole mean overall and in each."""
    n_low, rate = dice.whole(2, 3), dice.pick([0.1, 0.2, 0.5])
    y = np.array(dice.with_whole_mean(n_low, 2, 9) + dice.with_whole_mean(5 - n_low, 18, 27))
    if y.sum() % 5:
        return None
    X, labels, start = {"weeks": np.arange(1, 6)}, {"height": y}, y.sum() // 5
    model = GradientBoostingRegressor(1, rate, max_depth=1).fit(X, labels)
    table = explain.boosting_round(model, X, labels)
    says = table["tree"]
    return Draft(
        "A round of boosting",
        "Five seedlings were measured, in cm. Boosting starts by predicting their mean height. Its "
        f"first tree asks only whether weeks >= {n_low + 1}, and each leaf says its rows' mean "
        f"residual. Find the predictions after that round, with a learning rate of {rate}.",
        table,
        ["residual", "tree", "after"],
        [
            Mistake("residual", start - y, "A residual is the label minus the prediction."),
            Mistake(
                "tree", start + says, "You averaged the labels. The tree learns the residuals."
            ),
            Mistake("after", start + says, "Multiply what the tree says by the learning rate."),
            Mistake("after", rate * says, "Add that to the prediction from before."),
        ],
        decimals=1,
    )


def some_points(dice: Dice, size: int) -> Arguments | None:
    """Labels with two decimals, so that no two questions tie."""
    xs = dice.wholes(size + 1, 0, 9)
    ys = [hundredths / 100 for hundredths in dice.sample(range(-999, 2000), size + 1)]
    return (xs, ys) if len(set(xs)) > 1 else None


def points_and_settings(dice: Dice, size: int) -> Arguments | None:
    points = some_points(dice, size)
    return points and (*points, dice.whole(1, 3), dice.pick([0.1, 0.5]))


def stumps_and_a_point(dice: Dice, size: int) -> Arguments:
    stumps = [(dice.whole(1, 4), *dice.wholes(2, -8, 8)) for _ in range(size // 2)]
    return dice.whole(1, 20), stumps, dice.pick([0.1, 0.5, 1]), dice.whole(0, 5)


@task(some_points, example=([1, 2, 3], [2, 4, 12]))
def check_fit_stump(xs: list[float], ys: list[float]) -> Stump:
    """Take a feature with at least two different values, and labels. Find the value in xs for which
    the question x >= value leaves the least squared error. Return (value, no, yes), where no and
    yes are the mean labels of the two sides.
    """
    return _as_stump(DecisionTreeRegressor(max_depth=1).fit(xs, ys).tree_)


@task(points_and_settings, example=([1, 2, 3], [2, 4, 12], 2, 0.5))
def check_boost(
    xs: list[float], ys: list[float], rounds: int, rate: float
) -> tuple[float, list[Stump]]:
    """Take a feature, labels, a number of rounds and a learning rate. Return (start, stumps): the
    mean label, and a list with each round's (value, no, yes), fitted to the residuals so far. A
    stump's no and yes are not yet multiplied by the rate.
    """
    model = GradientBoostingRegressor(rounds, rate, max_depth=1).fit(xs, ys)
    return float(model.start_[0]), [_as_stump(trees[0].tree_) for trees in model.estimators_]


@task(stumps_and_a_point, example=(6, [(3, -3, 6), (2, -2, 1)], 0.5, 2))
def check_add_stumps(start: float, stumps: list[Stump], rate: float, x: float) -> float:
    """Take a start, a list of stumps (value, no, yes), a learning rate and one x. Return the start
    plus the rate times what each stump says, which is yes if x >= value and otherwise no.
    """
    return start + rate * sum(yes if x >= value else no for value, no, yes in stumps)


def _as_stump(tree: Tree) -> Stump:
    no, yes = tree.prediction[tree.children[0, [NO, YES]]].tolist()
    return float(tree.value[0]), no, yes
