"""Least squares for several features, from the same sums that give the slope of one."""

from collections.abc import Iterator

import numpy as np

from workings.core.arrays import Floats

BLOCK_ROWS = 4096
TRUSTED = 1e-7  # the sums serve if every direction keeps this share of a column's squares


def solve_weights(s_xx: Floats, s_xy: Floats) -> Floats:
    """The weights w for which s_xx @ w equals s_xy. For one feature, that is s_xy / s_xx."""
    return np.linalg.solve(s_xx, s_xy)


def weights_from_sums(X: Floats, y: Floats, centered: bool) -> tuple[Floats, float] | None:
    """The weights and the intercept, or None if the sums would lose too many digits.

    Multiplying columns together doubles the digits that rounding costs. Fitting the residuals
    once more, and adding that small correction, wins them back.
    """
    with np.errstate(all="ignore"):
        x_means = np.ones(len(X)) @ X / len(X) if centered else np.zeros(X.shape[1])
        y_mean = y.mean() if centered else 0.0
        s_xx, s_xy = sums_of_products(X, x_means, y - y_mean)
        if not (_are_safe(y @ y) and _can_be_trusted(s_xx, len(X) * x_means**2)):
            return None
    lengths = np.sqrt(np.diag(s_xx))
    correlations = s_xx / np.outer(lengths, lengths)  # free of the columns' units
    weights = solve_weights(correlations, s_xy / lengths) / lengths
    leftover = np.zeros_like(weights)
    for rows, deviations in _in_blocks(X, x_means):
        leftover += (y[rows] - y_mean - deviations @ weights) @ deviations
    weights += solve_weights(correlations, leftover / lengths) / lengths
    return weights, y_mean - x_means @ weights


def sums_of_products(X: Floats, x_means: Floats, y_deviations: Floats) -> tuple[Floats, Floats]:
    """The products of each column's deviations with every other's, and with the label's."""
    n_columns = X.shape[1]
    s_xx, s_xy = np.zeros((n_columns, n_columns)), np.zeros(n_columns)
    for rows, deviations in _in_blocks(X, x_means):
        s_xx += deviations.T @ deviations
        s_xy += y_deviations[rows] @ deviations
    return s_xx, s_xy


def _can_be_trusted(s_xx: Floats, squares_of_means: Floats) -> bool:
    """Whether every column varies, is of ordinary size, and is far from a mix of the others."""
    squares = np.diag(s_xx)
    if not (_are_safe(squares) and np.all(squares > TRUSTED * squares_of_means)):
        return False
    lengths = np.sqrt(squares)
    return bool(np.linalg.eigvalsh(s_xx / np.outer(lengths, lengths))[0] > TRUSTED)


def _are_safe(squares: Floats) -> bool:
    """Whether sums of squares are far from the sizes at which floats overflow or vanish."""
    return bool(np.all((squares > 1e-200) & (squares < 1e200)))


def _in_blocks(X: Floats, means: Floats) -> Iterator[tuple[slice, Floats]]:
    """The deviations of a few rows at a time, so that they stay in the processor's cache."""
    for start in range(0, len(X), BLOCK_ROWS):
        rows = slice(start, start + BLOCK_ROWS)
        yield rows, np.subtract(X[rows], means, order="F")
