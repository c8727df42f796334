"""Worked tables for gradient descent and the particle swarm."""

from typing import Any

import numpy as np

from workings.core.settings import check_choice, check_result
from workings.methods.descent.losses import LinearLoss
from workings.methods.descent.model import gradient_descent
from workings.methods.descent.search_path import SearchPath
from workings.methods.descent.swarm import SwarmPath
from workings.tables.arrays import Data
from workings.tables.worked_table import WorkedTable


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
    titles = [loss.slope_name, *(f"{loss.slope_name} × {name}" for name in loss.names[1:])]
    predicted = loss.predictions(weights)
    return WorkedTable(
        [
            *zip(loss.names[1:], loss.columns[1:], strict=True),
            ("y", loss.truth),
            (loss.prediction_name, predicted),
            *zip(titles, loss.row_slopes(predicted) * loss.columns, strict=True),
        ],
        footer={"mean": dict(zip(titles, loss.gradient(weights), strict=True))},
    )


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
    run = gradient_descent(loss, weights, learning_rate, n_steps=1)
    before, after = run.path
    return WorkedTable(
        {
            "weight": run.names,
            "before": before,
            "gradient": loss.gradient(before),
            "move": after - before,
            "after": after,
        },
        footer={"loss": {"before": run.losses[0], "after": run.losses[1]}},
        digits=1 if run.losses[0] >= 10_000 else None,
    )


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
    weights = zip(run.names, run.path[steps].T, strict=True)
    return WorkedTable([("step", steps), *weights, ("loss", run.losses[steps])])


def particles(run: SwarmPath, step: int = 0) -> WorkedTable:
    """Where each particle stands after a step, and its loss. Step 0 is the start.

    Examples:
        >>> from workings import particle_swarm
        >>> particles(particle_swarm(lambda w: abs(w[0]), [-1], [1], n_particles=3)).columns
        ['particle', 'w1', 'loss']
    """
    check_result(run, SwarmPath, "particle_swarm")
    losses = run.position_losses[run.check_step(step)]
    weights = zip(run.names, run.positions[step].T, strict=True)
    numbers = np.arange(1, len(losses) + 1)
    return WorkedTable([("particle", numbers), *weights, ("loss", losses)], best=losses.argmin())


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
    return WorkedTable(
        {
            "particle": np.arange(1, len(move.start) + 1),
            "before": move.start[:, at],
            "coasting": move.coasting[:, at],
            "own pull": move.own_pull[:, at],
            "swarm pull": move.swarm_pull[:, at],
            "after": run.positions[step, :, at],
        },
        note=f"Step {step}, for the weight called {weight}.",
    )
