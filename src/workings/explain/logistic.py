"""Worked tables for logistic regression and the line-per-class classifier."""

from typing import Any

import numpy as np

from workings.core.arrays import Data
from workings.core.checks import as_numbers, as_values
from workings.core.linear_weights import weights_of
from workings.core.pipeline import at_last_step
from workings.core.worked_table import WorkedTable
from workings.models.line_per_class import LinePerClassClassifier
from workings.models.logistic_loss import log_losses, sigmoid
from workings.models.logistic_regression import LogisticRegression
from workings.models.losses import LogLoss

__all__ = ["class_lines", "logistic_loss", "logistic_scores", "odds", "weights"]


def weights(model: Any) -> WorkedTable:
    """The intercept and the weights of a fitted linear or logistic model, or of a pipeline's.

    Examples:
        >>> from workings import LinearRegression
        >>> print(weights(LinearRegression().fit({"size": [0, 1, 2]}, [1, 3, 5])))
        feature    weight
        ---------  ------
        size            2
        ---------  ------
        intercept       1
    """
    names, sets = weights_of(model)
    return WorkedTable(
        [("feature", names), *((title, values[1:]) for title, values in sets.items())],
        footer={"intercept": {title: values[0] for title, values in sets.items()}},
    )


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
        [*step._match_table(rows).items(), *work, ("predicted", step.predict(rows))],
        digits={name: 3 for name, _ in work},
    )


def class_lines(model: Any, X: Data, y: Data = None) -> WorkedTable:
    """Each row's distance to each class's line, and the nearest line. Pass y to add the truth.

    Examples:
        >>> rows = {"x": [0, 1, 0, 1], "height": [0, 1, 5, 6]}
        >>> model = LinePerClassClassifier().fit(rows, ["a", "a", "b", "b"])
        >>> print(class_lines(model, {"x": [2], "height": [3]}))
        x  height  to a  to b  predicted
        -  ------  ----  ----  ---------
        2       3    *1     4  a
        The nearest line is marked.
    """
    step, rows = at_last_step(model, X, LinePerClassClassifier)
    names, predicted = [f"to {label}" for label in step.classes_], step.predict(rows)
    return WorkedTable(
        [
            *step._match_table(rows).items(),
            *zip(names, step.distances(rows).T, strict=True),
            ("predicted", predicted),
            *([] if y is None else [("truth", as_values(y))]),
        ],
        marked={name: predicted == label for name, label in zip(names, step.classes_, strict=True)},
        note="The nearest line is marked.",
    )
