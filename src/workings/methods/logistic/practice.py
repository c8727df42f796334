"""Problems on odds and on the log loss."""

import numpy as np

from workings.exercises.dice import Dice
from workings.exercises.draft import Draft, Mistake
from workings.methods.logistic import explain
from workings.methods.logistic.formulas import sigmoid


def odds(dice: Dice) -> Draft:
    """Three probabilities, on both sides of a half."""
    p = np.array([dice.whole(2, 9), *sorted(dice.sample(range(11, 20), 2))]) / 20
    ratio = p / (1 - p)
    return Draft(
        "Odds and log odds",
        "A model gives three teams these probabilities p of winning their next match. Turn each "
        "into odds of winning, and then into log odds, with the natural logarithm.",
        explain.odds(p),
        ["1 - p", "odds", "log odds"],
        [
            Mistake("odds", 1 / ratio, "Those are the odds of losing. Put p on top."),
            Mistake("log odds", np.log10(ratio), "You used base 10. Use the ln key."),
            Mistake("log odds", np.log(p), "That is ln(p). Take the logarithm of the odds."),
        ],
        decimals=3,
        hidden=["sigmoid"],
    )


def log_loss(dice: Dice) -> Draft | None:
    """Three rows of both classes, with small scores that are not 0."""
    hours, y = np.array(sorted(dice.sample(range(1, 9), 3))), np.array([0, dice.whole(0, 1), 1])
    intercept, weight = -dice.whole(1, 4), dice.pick([0.5, 1])
    scores = intercept + weight * hours
    if not scores.all() or abs(scores).max() > 2.5 or scores[0] * scores[2] > 0:
        return None
    p = sigmoid(scores)
    losses = -np.log(np.where(y, p, 1 - p))
    return Draft(
        "Log loss",
        f"Three students studied for an exam, and y is 1 for a pass. A model's score is "
        f"{intercept} + {weight} × hours, and the probability of a pass is "
        "p = 1 / (1 + e^(-score)). "
        "A row's loss is -ln of the probability that it gave to the truth. Find the mean loss.",
        explain.logistic_loss({"hours": hours}, np.where(y, "pass", "fail"), [intercept, weight]),
        ["score", "p", "p of truth", "loss", ("sum", "loss"), ("mean", "loss")],
        [
            Mistake("score", weight * hours, "You left out the intercept."),
            Mistake("p", 1 - p, "You lost the minus sign in e^(-score)."),
            Mistake("p of truth", p, "This student failed, and the probability of that is 1 - p."),
            Mistake("loss", losses / np.log(10), "You used base 10. Use the ln key."),
            Mistake("loss", -losses, "You lost the minus sign. A loss is never negative."),
        ],
        decimals=3,
    )
