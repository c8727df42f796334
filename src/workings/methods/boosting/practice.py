"""A problem on one round of boosting, and a check of a reader's own."""

import numpy as np

from workings.exercises.dice import Dice
from workings.exercises.draft import Draft, Mistake
from workings.exercises.task import Arguments, task
from workings.methods.boosting import explain
from workings.methods.boosting.formulas import SquaredError
from workings.methods.boosting.model import GradientBoostingRegressor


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


def a_round(dice: Dice, size: int) -> Arguments:
    ys, before = dice.wholes(size, 0, 20), dice.wholes(size, 0, 20)
    return ys, before, dice.wholes(size, 0, 1), dice.pick([0.1, 0.5, 1])


@task(a_round, example=([2, 4, 12], [6, 6, 6], [0, 0, 1], 0.5), awkward=[([3], [3], [1], 0.1)])
def check_boost(
    ys: list[float], before: list[float], leaves: list[int], rate: float
) -> list[float]:
    """Take labels, predictions, each row's leaf and a learning rate. Return the new predictions."""
    scores, leaf = np.array(before, dtype=float), np.array(leaves)
    steps = SquaredError().steps(np.array(ys) - scores, scores, leaf, rate)
    return (scores + rate * steps[leaf]).tolist()
