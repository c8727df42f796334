"""Figures of boosting, round by round."""

import copy
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from workings.core.pipeline import at_last_step, last_step
from workings.core.settings import check_number, check_whole
from workings.core.ties import first_highest
from workings.drawing.style import COLORS, count_along, label_axes, legend_above, new_axes
from workings.methods.boosting.model import GradientBoosting, GradientBoostingRegressor
from workings.methods.least_squares.plots import line_fit
from workings.tables.arrays import Data
from workings.tables.pandas_habits import check_same_order


def boosting_fit(model: Any, X: Data, y: Data, rounds: int, ax: Axes | None = None) -> Axes:
    """A boosted regressor of one feature after some of its rounds, with each row's residual.

    With `rounds=0` it is the flat start. For a pipeline, the rows are drawn as they reach it.

    Examples:
        >>> model = GradientBoostingRegressor(5, learning_rate=0.5).fit([1, 2], [0, 16])
        >>> print(boosting_fit(model, [1, 2], [0, 16], rounds=1).lines[0].get_ydata()[[0, -1]])
        [ 4. 12.]
    """
    check_same_order(X, y)
    booster, X = at_last_step(model, X, GradientBoostingRegressor)
    check_whole("rounds", rounds, least=0)
    check_number("rounds", rounds, 0, booster.n_estimators_)
    earlier = copy.copy(booster)
    earlier.estimators_ = booster.estimators_[:rounds]
    return line_fit(earlier, X, y, residuals=True, ax=ax)


def boosting_losses(model: Any, X: Data = None, y: Data = None, ax: Axes | None = None) -> Axes:
    """The loss after each round, on the training rows and on held-out rows, with its lowest point.

    Args:
        model: A fitted boosting model, or a pipeline that ends in one.
        X: Rows that it did not learn from. By default, any that it held out to stop early.
        y: Their labels.
        ax: The axes to draw on.

    Examples:
        >>> model = GradientBoostingRegressor(2, learning_rate=0.5).fit([1, 2], [0, 16])
        >>> [line.get_ydata().tolist() for line in boosting_losses(model, [2], [12]).lines[:2]]
        [[16.0, 4.0], [0.0, 4.0]]
    """
    if X is None and y is None:
        booster = last_step(model, GradientBoosting)
        held_out = booster.validation_score_
    else:
        check_same_order(X, y)
        booster, X = at_last_step(model, X, GradientBoosting)
        features = booster.match_features(X)
        truth, stages = booster.truth_of(y, features), booster.staged_scores(features)
        held_out = np.array([booster.loss_.mean(scores, truth) for scores in stages])[1:]
    ax, train = new_axes(ax), booster.train_score_
    ax.plot(1 + np.arange(len(train)), train, color=COLORS["train"], label="training rows")
    if len(held_out):
        rounds, best = 1 + np.arange(len(held_out)), first_highest(-held_out)
        ax.plot(rounds, held_out, "--", color=COLORS["validation"], label="held-out rows")
        ax.plot(rounds[best], held_out[best], "o", color=COLORS["best"], label="lowest")
    ax.set_ylim(bottom=0)
    count_along(ax)
    legend_above(ax)
    label_axes(ax, "round", booster.loss_.name)
    return ax
