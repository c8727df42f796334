"""Check the weights, means and variances that a reader gives for some clouds."""

import reprlib

import numpy as np

from workings.core.estimator import Estimator
from workings.tables.arrays import Data, Floats
from workings.tables.columns import as_array
from workings.tables.formatting import counted, listing


def as_means(given: Data, name: str, model: Estimator) -> Floats:
    """A row for each cloud, with the columns that the model has learned."""
    try:
        return np.array(model.match_features(given))
    except ValueError as error:
        raise ValueError(
            f"{name} must be a table of numbers with a row for each cloud and the columns of X "
            f"({listing(model.columns_)}), but got {reprlib.repr(given)}."
        ) from error


def as_weights(given: Data, name: str, k: int) -> Floats:
    """Positive weights that add up to 1. None stands for equal ones."""
    weights = np.full(k, 1 / k) if given is None else as_array(given, name)
    if not (_are_numbers(weights, (k,)) and weights.min() > 0 and np.isclose(weights.sum(), 1)):
        raise ValueError(
            f"{name} must hold {counted(k, 'number')} above 0 that add up to 1, one for each "
            f"cloud, but got {reprlib.repr(given)}."
        )
    return weights / weights.sum()


def as_covariances(given: Data, name: str, k: int, n_columns: int) -> Floats:
    """A matrix for each cloud. A single variance stands for a round cloud."""
    matrices = as_array(given, name)
    if _are_numbers(matrices, (k,)):
        matrices = np.multiply.outer(matrices, np.eye(n_columns))
    if not (_are_numbers(matrices, (k, n_columns, n_columns)) and all(map(_is_spread, matrices))):
        raise ValueError(
            f"{name} must hold, for each of {counted(k, 'cloud')}, a variance above 0 or a "
            f"symmetric {n_columns} × {n_columns} covariance matrix that spreads in every "
            f"direction, but got {reprlib.repr(given)}."
        )
    return matrices.astype(float)


def _are_numbers(values: Data, shape: tuple[int, ...]) -> bool:
    return values.shape == shape and values.dtype.kind in "iuf" and np.isfinite(values).all()


def _is_spread(matrix: Floats) -> bool:
    return np.allclose(matrix, matrix.T, atol=0) and np.linalg.eigvalsh(matrix)[0] > 0
