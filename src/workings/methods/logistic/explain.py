"""Worked tables for logistic regression."""

from typing import Any

import numpy as np

from workings.core.checks import as_numbers
from workings.core.pipeline import at_last_step
from workings.methods.descent.losses import LogLoss
from workings.methods.logistic.formulas import log_losses, sigmoid
from workings.methods.logistic.model import LogisticRegression
from workings.tables.arrays import Data
from workings.tables.worked_table import WorkedTable


def odds(probabilities: Data) -> WorkedTable:
    """Probabilities as odds and as log odds, and the sigmoid that leads back.

    Examples:
        >>> print(odds([0.5, 0.8]))
          p  1 - p  odds  log odds  sigmoid
        ---  -----  ----  --------  -------
        0.5    0.5     1     0.000      0.5
        0.8    0.2     4     1.386      0.8
    """
    p = as_numbers(probabilities, "probabilities", "explain.odds")
    outside = p[(p <= 0) | (p >= 1)]
    if len(outside):
        raise ValueError(f"Log odds need probabilities above 0 and below 1, but got {outside[0]}.")
    ratio = p / (1 - p)
    score = np.log(ratio)
    return WorkedTable(
        {"p": p, "1 - p": 1 - p, "odds": ratio, "log odds": score, "sigmoid": sigmoid(score)}
    )


def logistic_loss(X: Data, y: Data, weights: Data) -> WorkedTable:
    """Each row's score, probability and log loss under some weights, the intercept first.

    Examples:
        >>> print(logistic_loss({"hours": [1, 3]}, ["fail", "pass"], weights=[-2, 1]))
        hours  y  score       p  p of truth    loss
        -----  -  -----  ------  ----------  ------
            1  0     -1  0.2689      0.7311  0.3133
            3  1      1  0.7311      0.7311  0.3133
        -----  -  -----  ------  ----------  ------
        sum                                  0.6265
        mean                                 0.3133
        y is 1 for pass and 0 for fail; p is the probability of pass.
    """
    loss = LogLoss(X, y)
    scores = loss.scores(weights)
    losses = log_losses(scores, loss.truth)
    first, second = loss.classes
    return WorkedTable(
        [
            *zip(loss.names[1:], loss.columns[1:], strict=True),
            ("y", loss.truth),
            ("score", scores),
            ("p", sigmoid(scores)),
            ("p of truth", np.exp(-losses)),
            ("loss", losses),
        ],
        footer={"sum": {"loss": losses.sum()}, "mean": {"loss": loss(weights)}},
        digits=dict.fromkeys(["p", "p of truth", "loss"], 4),
        note=f"y is 1 for {second} and 0 for {first}; p is the probability of {second}.",
    )


def logistic_scores(model: Any, X: Data) -> WorkedTable:
    """How a fitted logistic model gets from each row to scores, probabilities and a class.

    Examples:
        >>> model = LogisticRegression().fit([1, 2, 4, 5], ["no", "no", "yes", "yes"])
        >>> print(logistic_scores(model, [4]))
        x  score  p(yes)  predicted
        -  -----  ------  ---------
        4  1.007   0.732  yes
    """
    step, rows = at_last_step(model, X, LogisticRegression)
    scores, probabilities = step.decision_function(rows), step.predict_proba(rows)
    chances = [(f"p({c})", p) for c, p in zip(step.classes_, probabilities.T, strict=True)]
    if scores.ndim == 1:
        work = [("score", scores), chances[1]]
    else:
        work = [(f"score({c})", s) for c, s in zip(step.classes_, scores.T, strict=True)] + chances
    return WorkedTable(
        [*step.match_table(rows).items(), *work, ("predicted", step.predict(rows))],
        digits={name: 3 for name, _ in work},
    )
