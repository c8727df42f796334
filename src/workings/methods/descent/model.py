"""Gradient descent: walk downhill on a loss, a step at a time."""

from typing import Any

import numpy as np

from workings.core.checks import as_numbers
from workings.core.progress import progress
from workings.core.settings import check_number, check_whole
from workings.methods.descent.losses import weight_names
from workings.methods.descent.search_path import SearchPath
from workings.tables.arrays import Data, Floats


def step_downhill(weights: Floats, gradient: Floats, learning_rate: float) -> Floats:
    """Move every weight against its gradient."""
    return weights - learning_rate * gradient


def gradient_descent(
    loss: Any, start: Data = None, learning_rate: float | None = None, n_steps: int = 100
) -> SearchPath:
    """Step against the gradient, again and again.

    Args:
        loss: A `SquaredLoss`, a `LogLoss`, or your own callable object with a `gradient` method.
        start: The first weights. The default is zeros.
        learning_rate: What the gradient is multiplied by. Left out, it adjusts itself so that the
            loss never rises: it is halved until a step goes downhill, and grows a little after one.
        n_steps: How many steps to take.

    Examples:
        >>> from workings import SquaredLoss
        >>> print(gradient_descent(SquaredLoss([0, 1, 2], [1, 3, 5]), n_steps=500))
        In 500 steps the loss went from 11.67 to ...
        intercept = 1, x = 2
    """
    check_whole("n_steps", n_steps, least=0)
    if learning_rate is not None:
        check_number("learning_rate", learning_rate, low=0, ends=False)
    if not hasattr(loss, "gradient") or (start is None and not hasattr(loss, "names")):
        raise ValueError(
            "gradient_descent needs a loss such as SquaredLoss(X, y), or your own with a gradient "
            "method and a start. For a plain function, use particle_swarm."
        )
    weights = np.zeros(len(loss.names)) if start is None else as_numbers(start, "start", "descent")
    path, losses = [weights], [loss(weights)]
    rate = learning_rate or 1.0
    with np.errstate(over="ignore", invalid="ignore"):
        for step in progress(range(1, n_steps + 1), "Descending"):
            gradient = loss.gradient(path[-1])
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
