"""Margins, the hinge loss and kernels. A row's sign is -1 or +1, by its class."""

import numpy as np

from workings.tables.arrays import Floats


def margin_width(weights: Floats) -> float:
    """The distance between the lines on which the score is -1 and +1."""
    return float(2 / np.sqrt((weights**2).sum()))


def hinge_losses(scores: Floats, signs: Floats) -> Floats:
    """How far each row falls short of a score of 1 on its own side."""
    return np.maximum(0, 1 - signs * scores)


def soft_margin_loss(weights: Floats, hinges: Floats, C: float) -> float:
    """What the machine minimizes: the price of a narrow margin, plus C times the hinge losses."""
    return float((weights**2).sum() / 2 + C * hinges.sum())


def rbf(squared_distances: Floats, gamma: float) -> Floats:
    """How alike two rows are: 1 if they are equal, and nearly 0 if they are far apart."""
    return np.exp(-gamma * squared_distances)
