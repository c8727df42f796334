"""Ill-conditioned problems against their exact answers, and which solver takes each."""

from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose

from workings import LinearRegression
from workings.methods.least_squares import model as least_squares
from workings.methods.least_squares.rotation import weights_by_rotation

SEEDS = range(5)


def exact_fit(X, y, fit_intercept=True):
    """The intercept and the weights, by elimination on the normal equations in fractions."""
    columns = [np.ones(len(X)), X, y] if fit_intercept else [X, y]
    table = np.frompyfunc(Fraction, 1, 1)(np.column_stack(columns))
    equations = table[:, :-1].T @ table
    for at in range(len(equations)):
        solved = equations[at] / equations[at, at]
        equations -= np.outer(equations[:, at], solved)
        equations[at] = solved
    answer = equations[:, -1].astype(float)
    return answer if fit_intercept else np.append(0, answer)


def near_copies(random, gap, n_rows=60, mean=3):
    """Three columns in unlike units that differ by this share of their spread, with a clean y."""
    X = random.normal(mean, 1, (n_rows, 1)) + gap * random.normal(size=(n_rows, 3))
    return X * [1, 1e3, 1e-3], 5 + X @ [2, -3, 4] + 1e-3 * gap * random.normal(size=n_rows)


def powers(random, degree):
    """A polynomial in x from 1 to 3, whose powers are much alike."""
    X = random.uniform(1, 3, (60, 1)) ** np.arange(1, degree + 1)
    return X, 1 + X.sum(axis=1) + 1e-9 * random.normal(size=60)


def buried_polynomial(random):
    """Weights of exactly 1 under huge residuals: no fifth power can fit a sixth difference."""
    X = np.arange(21.0)[:, np.newaxis] ** np.arange(1, 6)
    residuals = np.convolve(random.integers(-(10**6), 10**6, 15), [1, -6, 15, -20, 15, -6, 1])
    return X, 1 + X.sum(axis=1) + residuals


def plain(random, n_columns, offset=0.0, unit=1.0):
    """Unrelated columns, moved away from zero and put in other units."""
    X = random.normal(size=(60, n_columns))
    return (X + offset) * unit, 5 + X.sum(axis=1) + 0.1 * random.normal(size=60)


# Each problem, the solver that should take it, and the digits that every weight must keep.
PROBLEMS = {
    "one column": (lambda random: plain(random, 1), "sums", 13),
    "unrelated columns": (lambda random: plain(random, 4), "sums", 13),
    "years": (lambda random: plain(random, 2, offset=2000), "sums", 13),
    "alike to 1 in 50": (lambda random: near_copies(random, 0.02), "sums", 13),
    "alike to 1 in 1,000": (lambda random: near_copies(random, 1e-3), "sums", 12),
    "alike years": (lambda random: near_copies(random, 1e-3, mean=2000), "sums", 9),
    "several blocks": (lambda random: near_copies(random, 1e-3, n_rows=4200), "sums", 12),
    "buried polynomial": (buried_polynomial, "sums", 7.5),
    "alike to 1 in 10,000": (lambda random: near_copies(random, 1e-4), "rotation", 10),
    "alike to 1 in 10,000,000": (lambda random: near_copies(random, 1e-7), "rotation", 7),
    "several triangles": (lambda random: near_copies(random, 1e-7, n_rows=2100), "rotation", 7),
    "sixth powers": (lambda random: powers(random, 6), "rotation", 8),
    "one timestamp": (lambda random: plain(random, 1, offset=1e13), "rotation", 13),
    "two timestamps": (lambda random: plain(random, 2, offset=1e13), "rotation", 13),
    "one huge column": (lambda random: plain(random, 1, unit=1e160), "rotation", 13),
    "tiny columns": (lambda random: plain(random, 2, unit=1e-160), "rotation", 13),
}


def weights_of(X, y, fit_intercept=True):
    model = LinearRegression(fit_intercept).fit(X, y)
    assert model.rank_ == X.shape[1]
    return [model.intercept_, *model.coef_]


def test_the_exact_answer_of_the_buried_polynomial_is_all_ones():
    assert exact_fit(*buried_polynomial(np.random.default_rng(0))).tolist() == [1] * 6


@pytest.mark.parametrize("name", PROBLEMS)
def test_weights_keep_their_digits(name):
    make, _, digits = PROBLEMS[name]
    for seed in SEEDS:
        X, y = make(np.random.default_rng(seed))
        assert_allclose(weights_of(X, y), exact_fit(X, y), rtol=10**-digits)


@pytest.mark.parametrize(("gap", "digits"), [(1, 13), (3e-3, 11), (1e-6, 7)])
@pytest.mark.parametrize("n_columns", [1, 3])
def test_weights_keep_their_digits_without_an_intercept(gap, digits, n_columns):
    for seed in SEEDS:
        X, y = near_copies(np.random.default_rng(seed), gap)
        problem = X[:, :n_columns], y - 5, False
        assert_allclose(weights_of(*problem), exact_fit(*problem), rtol=10**-digits)


@pytest.mark.parametrize("name", PROBLEMS)
def test_rotation_is_used_just_where_the_sums_lose_digits(name, monkeypatch):
    make, solver, _ = PROBLEMS[name]
    rotated = []

    def noted(*problem):
        rotated.append(problem)
        return weights_by_rotation(*problem)

    monkeypatch.setattr(least_squares, "weights_by_rotation", noted)
    LinearRegression().fit(*make(np.random.default_rng(0)))
    assert ("rotation" if rotated else "sums") == solver
