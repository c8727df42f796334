"""Gradient descent: walk downhill on a loss, a step at a time."""

from collections.abc import Iterator
from itertools import repeat
from typing import Any

import numpy as np

from workings.core.checks import as_numbers
from workings.core.progress import progress
from workings.core.randomness import random_stream
from workings.core.settings import check_number, check_whole
from workings.methods.descent.losses import LinearLoss, NudgedLoss, weight_names
from workings.methods.descent.search_path import SearchPath
from workings.tables.arrays import Data, Floats


def step_downhill(weights: Floats, gradient: Floats, learning_rate: float) -> Floats:
    """Move every weight against its gradient."""
    return weights - learning_rate * gradient


def mini_batches(
    loss: LinearLoss, batch_size: int, random: "np.random.Generator"
) -> Iterator[LinearLoss]:
    """The loss on a few rows at a time, without end. Each epoch uses every row once."""
    while True:
        shuffled = random.permutation(len(loss.truth))
        for first in range(0, len(shuffled), batch_size):
            yield loss.on_rows(shuffled[first : first + batch_size])


def gradient_descent(
    loss: Any,
    start: Data = None,
    learning_rate: float | None = None,
    n_steps: int = 100,
    batch_size: int | None = None,
    random_state: int | None = 0,
) -> SearchPath:
    """Step against the gradient, again and again.

    Args:
        loss: A `SquaredLoss`, a `LogLoss`, or your own function of the weights. Unless that has a
            `gradient` method, its gradient is found by nudging each weight.
        start: The first weights. The default for a `SquaredLoss` or a `LogLoss` is zeros.
        learning_rate: What the gradient is multiplied by. Left out, it adjusts itself so that the
            loss never rises: it is halved until a step goes downhill, and grows a little after one.
        n_steps: How many steps to take.
        batch_size: How many rows each step's gradient comes from. The default is all of them. The
            rows are shuffled for each epoch, whose last batch may be smaller. The recorded losses
            are still those of all the rows.
        random_state: The seed for that shuffling.

    Examples:
        >>> from workings import SquaredLoss
        >>> print(gradient_descent(SquaredLoss([0, 1, 2], [1, 3, 5]), n_steps=500))
        In 500 steps the loss went from 11.67 to ...
        intercept = 1, x = 2
    """
    check_whole("n_steps", n_steps, least=0)
    if learning_rate is not None:
        check_number("learning_rate", learning_rate, low=0, ends=False)
    if not callable(loss) or (start is None and not hasattr(loss, "names")):
        raise ValueError(
            "gradient_descent needs a loss such as SquaredLoss(X, y), or your own function of the "
            "weights and a start. If you only know their range, use particle_swarm."
        )
    weights = np.zeros(len(loss.names)) if start is None else as_numbers(start, "start", "descent")
    path, losses = [weights], [loss(weights)]
    if not np.isfinite(losses[0]):
        raise ValueError(
            f"The loss is {losses[0]} at the start, {weights.tolist()}. Start where it is a number."
        )
    batches: Iterator[Any]
    if batch_size is None:
        batches = repeat(loss if hasattr(loss, "gradient") else _nudged(loss, weights))
    else:
        _check_batches(loss, batch_size, learning_rate)
        batches = mini_batches(loss, batch_size, random_stream(random_state, "mini-batches"))
    rate = learning_rate or 1.0
    with np.errstate(over="ignore", invalid="ignore"):
        for step in progress(range(1, n_steps + 1), "Descending"):
            gradient = next(batches).gradient(path[-1])
            while True:
                weights = step_downhill(path[-1], gradient, rate)
                value = loss(weights)
                if learning_rate or value <= losses[-1] or rate == 0:
                    break
                rate /= 2
            if not np.isfinite(value):
                raise ValueError(
                    f"The loss grew without limit by step {step}: the steps overshoot. "
                    "Lower learning_rate or leave it out, and scale the columns."
                )
            if not learning_rate and value < losses[-1]:
                rate *= 1.1
            path.append(weights)
            losses.append(value)
    return SearchPath(weight_names(loss, len(weights)), np.array(path), np.array(losses))


def _nudged(function: Any, start: Floats) -> NudgedLoss:
    loss = NudgedLoss(function)
    if loss.is_flat(start):
        raise ValueError(
            f"The loss is flat around the start, {start.tolist()}, so there is no slope to follow. "
            "Use particle_swarm, which needs none."
        )
    return loss


def _check_batches(loss: Any, batch_size: int, learning_rate: float | None) -> None:
    check_whole("batch_size", batch_size)
    if not isinstance(loss, LinearLoss):
        raise ValueError(
            f"batch_size needs the rows of a SquaredLoss or a LogLoss, but got {loss!r}. "
            "Leave batch_size out."
        )
    if learning_rate is None:
        raise ValueError(
            "With batch_size, good steps sometimes go uphill, so the learning rate cannot adjust "
            "itself. Give one, such as learning_rate=0.01 for scaled columns."
        )
