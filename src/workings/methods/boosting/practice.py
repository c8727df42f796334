"""A problem on one round of boosting."""

import numpy as np

from workings.exercises.dice import Dice
from workings.exercises.draft import Draft, Mistake
from workings.methods.boosting import explain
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
            Mistake("tree", start + says, "You averaged the labels. The tree learns the residuals."),
            Mistake("after", start + says, "Multiply what the tree says by the learning rate."),
            Mistake("after", rate * says, "Add that to the prediction from before."),
        ],
        decimals=1,
    )
