"""Worked tables for gradient descent and the particle swarm."""

from typing import Any

import numpy as np

from workings.core.checks import as_numbers
from workings.core.settings import check_choice, check_number, check_result
from workings.methods.descent.losses import LinearLoss, LogLoss, loss_at_each, weight_names
from workings.methods.descent.model import gradient_descent
from workings.methods.descent.search_path import SearchPath
from workings.methods.descent.swarm import SwarmPath
from workings.methods.logistic.explain import add_rows, sigmoid_term
from workings.tables.arrays import Data
from workings.tables.column_terms import Each, Reference, SumOfProducts, mean
from workings.tables.sheet import Sheet
from workings.tables.terms import Term, apply, listed, words
from workings.tables.worked_table import WorkedTable

COASTING = "The momentum times its last move, which was {}"


def nudges(
    loss: Any, weights: Data, sizes: Data = (1, 0.1, 0.01), weight: str | None = None
) -> WorkedTable:
    """The slope of any loss along one weight (by default the last), from nudges of several sizes.

    Examples:
        >>> print(nudges(lambda w: w[0] ** 2, [3], sizes=[1, 0.1]))
        nudge   w1   loss  change  slope
        -----  ---  -----  ------  -----
          1.0  4.0  16.00    7.00    7.0
          0.1  3.1   9.61    0.61    6.1
        Before the nudge, w1 is 3 and the loss is 9. The slope is the change over the nudge.
    """
    start = as_numbers(weights, "weights", "explain.nudges")
    steps = as_numbers(np.ravel(sizes), "sizes", "explain.nudges")
    if not steps.all():
        raise ValueError("A nudge of 0 changes nothing, so it gives no slope. Try 0.01.")
    names = weight_names(loss, len(start))
    weight = names[-1] if weight is None else weight
    check_choice("weight", weight, names)
    before, at = float(loss(start)), names.index(weight)
    points = start + np.outer(steps, np.eye(len(start))[at])
    losses = loss_at_each(loss, points)
    sheet = Sheet()
    nudge = sheet.given("nudge", steps)
    sheet.computed(weight, points[:, at], float(start[at]) + nudge)
    change = sheet.computed("change", losses - before, sheet.given("loss", losses) - before)
    sheet.computed("slope", (losses - before) / steps, change / nudge)
    return sheet.table(
        note=f"Before the nudge, {weight} is {start[at]:z.7g} and the loss is {before:z.10g}. "
        "The slope is the change over the nudge."
    )


def gradient(loss: LinearLoss, weights: Data) -> WorkedTable:
    """Each row's part in the gradient of a `SquaredLoss` or `LogLoss`. The means are the gradient.

    Examples:
        >>> from workings import SquaredLoss
        >>> print(gradient(SquaredLoss([1, 2], [3, 5]), weights=[0, 1]))
           x  y  ŷ  2(ŷ - y)  2(ŷ - y) × x
        ----  -  -  --------  ------------
           1  3  1        -4            -4
           2  5  2        -6           -12
        ----  -  -  --------  ------------
        mean              -5            -8
    """
    if not isinstance(loss, LinearLoss):
        raise ValueError(f"Expected SquaredLoss(X, y) or LogLoss(X, y), but got {loss!r}.")
    sheet, predicted = Sheet(), loss.predictions(weights)
    features, truth, score = add_rows(sheet, loss, weights)
    is_logistic = isinstance(loss, LogLoss)
    formula = sigmoid_term(score) if is_logistic else score
    error = sheet.computed(loss.prediction_name, predicted, formula) - truth
    slopes = loss.row_slopes(predicted)
    slope = sheet.computed(loss.slope_name, slopes, error if is_logistic else 2 * error)
    parts = [
        sheet.computed(f"{loss.slope_name} × {name}", slopes * values, slope * feature)
        for (name, values), feature in zip(loss.features(), features, strict=True)
    ]
    averaged = [slope, *parts] if loss.fit_intercept else parts
    for column, value in zip(averaged, loss.gradient(weights), strict=True):
        sheet.footer("mean", column, value, mean(column))
    return sheet.table()


def descent_step(loss: Any, weights: Data, learning_rate: float) -> WorkedTable:
    """One step of gradient descent, weight by weight, with the loss before and after.

    Examples:
        >>> from workings import SquaredLoss
        >>> print(descent_step(SquaredLoss([-1, 1], [1, 5]), [0, 0], learning_rate=0.25))
        weight     before  gradient  move  after
        ---------  ------  --------  ----  -----
        intercept       0        -6   1.5    1.5
        x               0        -4   1.0    1.0
        ---------  ------  --------  ----  -----
        loss           13                   3.25
    """
    check_number("learning_rate", learning_rate, low=0, ends=False)
    run = gradient_descent(loss, weights, learning_rate, n_steps=1)
    sheet, (start, end) = Sheet(), run.path
    name, before = sheet.given("weight", run.names), sheet.given("before", start)
    formula = words("The slope of the loss along {}", name)
    if isinstance(loss, LinearLoss):
        slopes = loss.row_slopes(loss.predictions(start))
        formula = SumOfProducts(loss.columns.T, slopes) / len(slopes)
    slope = sheet.computed("gradient", loss.gradient(start), formula)
    move = sheet.computed("move", end - start, -(learning_rate * slope))
    after = sheet.computed("after", end, before + move)
    for column, value in zip((before, after), run.losses, strict=True):
        sheet.footer("loss", column, value, _loss_at([column[at] for at in range(len(start))]))
    return sheet.table(digits=1 if run.losses[0] >= 10_000 else None)


def search(run: SearchPath, steps: Data = None) -> WorkedTable:
    """The weights and the loss after each step of a descent or a swarm, or after chosen steps.

    Examples:
        >>> from workings import SquaredLoss, gradient_descent
        >>> run = gradient_descent(SquaredLoss([-1, 1], [1, 5]), learning_rate=0.25)
        >>> print(search(run, steps=[0, 1, 100]))
        step  intercept  x   loss
        ----  ---------  -  -----
           0        0.0  0  13.00
           1        1.5  1   3.25
         100        3.0  2   0.00
    """
    check_result(run, SearchPath, "gradient_descent or particle_swarm")
    steps = np.arange(len(run.path)) if steps is None else [run.check_step(s) for s in steps]
    sheet = Sheet()
    sheet.given("step", steps)
    weights = sheet.all_given(zip(run.names, run.path[steps].T, strict=True))
    sheet.computed("loss", run.losses[steps], _loss_at(weights))
    return sheet.table()


def particles(run: SwarmPath, step: int = 0) -> WorkedTable:
    """Where each particle stands after a step, and its loss. Step 0 is the start.

    Examples:
        >>> from workings import particle_swarm
        >>> particles(particle_swarm(lambda w: abs(w[0]), [-1], [1], n_particles=3)).columns
        ['particle', 'w1', 'loss']
    """
    check_result(run, SwarmPath, "particle_swarm")
    losses = run.position_losses[run.check_step(step)]
    sheet = Sheet()
    sheet.given("particle", np.arange(1, len(losses) + 1))
    weights = sheet.all_given(zip(run.names, run.positions[step].T, strict=True))
    sheet.computed("loss", losses, _loss_at(weights))
    return sheet.table(best=losses.argmin())


def swarm_step(run: SwarmPath, step: int = 1, weight: str | None = None) -> WorkedTable:
    """The three parts of each particle's move in one step, for one weight (by default the last).

    Examples:
        >>> from workings import particle_swarm
        >>> swarm_step(particle_swarm(lambda w: abs(w[0]), [-1], [1], n_particles=3)).columns
        ['particle', 'before', 'coasting', 'own pull', 'swarm pull', 'after']
    """
    check_result(run, SwarmPath, "particle_swarm")
    move = run.moves[run.check_step(step, least=1) - 1]
    weight = run.names[-1] if weight is None else weight
    check_choice("weight", weight, run.names)
    at = run.names.index(weight)
    sheet = Sheet()
    sheet.given("particle", np.arange(1, len(move.start) + 1))
    before = sheet.given("before", move.start[:, at])
    last_move = run.moves[step - 2].velocity[:, at] if step > 1 else np.zeros(len(move.start))
    pull = "A random multiple of the way from {} to "
    parts = [
        sheet.counted("coasting", move.coasting[:, at], COASTING, Each(last_move)),
        sheet.counted("own pull", move.own_pull[:, at], pull + "its own best", before),
        sheet.counted("swarm pull", move.swarm_pull[:, at], pull + "the swarm's best", before),
    ]
    sheet.computed("after", run.positions[step, :, at], apply("+", before, *parts))
    return sheet.table(note=f"Step {step}, for the weight called {weight}.")


def _loss_at(weights: list[Reference]) -> Term:
    return words("The loss at the weights {}", listed(weights))
