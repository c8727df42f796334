"""The two penalties, and what each does to a weight."""

import numpy as np

from workings.tables.arrays import Column, Floats


def ridge_loss(errors: Floats, weights: Floats, alpha: float) -> float:
    """The sum of squared errors, plus alpha times the sum of the squared weights."""
    return float((errors**2).sum() + alpha * (weights**2).sum())


def lasso_loss(errors: Floats, weights: Floats, alpha: float) -> float:
    """Half the mean squared error, plus alpha times the sum of the weights' sizes."""
    return float((errors**2).mean() / 2 + alpha * np.abs(weights).sum())


def ridge_weights(s_xx: Floats, s_xy: Floats, alpha: float) -> Column:
    """The weights with the lowest ridge loss. For one feature, that is s_xy / (s_xx + alpha)."""
    return np.linalg.solve(s_xx + alpha * np.eye(len(s_xx)), s_xy)
