"""Least squares for several features, from the same sums that give the slope of one."""

from collections.abc import Iterator

import numpy as np

from workings.methods.least_squares.rotation import units_of
from workings.tables.arrays import Column, Floats

BLOCK_ROWS = 4096
TRUSTED = 1e-7  # the sums serve if every mix of columns keeps this share of its squares
DELICATE = 1e-4  # below this share, their correction needs extra digits
COARSE_STEPS = 2**19  # few enough that a block's products add up with no rounding


def sums_of_products(X: Floats, means: Floats, dy: Floats) -> tuple[Floats, Floats]:
    """The products of each column's deviations with every column's, and with the label's."""
    s_xx = np.zeros((len(means), len(means)))
    s_xy = np.zeros(len(means))
    for rows, dx in _deviations_in_blocks(X, means):
        s_xx += dx.T @ dx
        s_xy += dx.T @ dy[rows]
    return s_xx, s_xy


def solve_weights(s_xx: Floats, s_xy: Floats) -> Column:
    """The weights w for which s_xx @ w equals s_xy. For one feature, that is s_xy / s_xx."""
    return np.linalg.solve(s_xx, s_xy)


def weights_from_sums(X: Floats, y: Floats, centered: bool) -> tuple[Floats, float] | None:
    """The weights and the intercept, or None if the sums would lose too many digits.

    Multiplying columns together doubles the digits that rounding costs. Fitting the residuals
    once more, and adding that small correction, wins them back.
    """
    with np.errstate(all="ignore"):
        means = np.ones(len(X)) @ X / len(X) if centered else np.zeros(X.shape[1])
        y_mean = y.mean() if centered else 0.0
        dy = y - y_mean
        s_xx, s_xy = sums_of_products(X, means, dy)
        squares = np.diag(s_xx)
        all_vary = np.all(squares > TRUSTED * len(X) * means**2)
        if not (all_vary and _are_ordinary(np.append(squares, y @ y))):
            return None
    lengths = np.sqrt(squares)
    correlations = s_xx / np.outer(lengths, lengths)  # free of the columns' units
    least_share = np.linalg.eigvalsh(correlations)[0]
    if least_share < TRUSTED:
        return None

    weights = solve_weights(correlations, s_xy / lengths) / lengths
    leftover = np.zeros_like(weights)
    for rows, dx in _deviations_in_blocks(X, means):
        residuals = dy[rows] - dx @ weights
        is_delicate = least_share < DELICATE
        leftover += _fine_products(X[rows], means, residuals) if is_delicate else residuals @ dx
    weights += solve_weights(correlations, leftover / lengths) / lengths
    return weights, float(y_mean - means @ weights)


def _deviations_in_blocks(X: Floats, means: Floats) -> Iterator[tuple[slice, Floats]]:
    """A few rows at a time, so that they stay in the processor's cache while they are used."""
    for start in range(0, len(X), BLOCK_ROWS):
        rows = slice(start, start + BLOCK_ROWS)
        yield rows, np.subtract(X[rows], means, order="F")


def _are_ordinary(squares: Floats) -> bool:
    """Whether sums of squares are far from the sizes at which floats overflow or vanish."""
    return bool(np.all((squares > 1e-200) & (squares < 1e200)))


def _fine_products(X: Floats, means: Floats, residuals: Floats) -> Floats:
    """`residuals @ (X - means)`, keeping the digits that are left when its terms cancel.

    Each number is split into a coarse part and a small remainder. The coarse parts multiply and
    add up exactly, so only the remainders are rounded.
    """
    columns = np.asfortranarray(np.column_stack([X, np.ones(len(X))]))
    coarse_columns, coarse = _coarse(columns), _coarse(residuals)
    remainders = (residuals - coarse) @ coarse_columns + residuals @ (columns - coarse_columns)
    sums = coarse @ coarse_columns + remainders
    return sums[:-1] - means * sums[-1]


def _coarse(values: Floats) -> Floats:
    step = units_of(values) / COARSE_STEPS
    return np.round(values / step) * step
