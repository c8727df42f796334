"""One step of EM by hand: each row's shares, and then a cloud's new weight, mean and spread."""

import numpy as np

from workings.core.checks import as_features, as_numbers, check_same_length, check_squarable
from workings.core.ties import are_highest, first_highest
from workings.methods.mixtures.formulas import Clouds, expectation, log_heights, maximization
from workings.methods.mixtures.given_clouds import as_covariances, as_means, as_weights
from workings.methods.mixtures.model import GaussianMixture
from workings.tables.arrays import Data, Floats
from workings.tables.column_terms import Each, Either, Reference
from workings.tables.formatting import format_number, numbered, sentences
from workings.tables.pandas_habits import check_same_order
from workings.tables.sheet import Sheet
from workings.tables.terms import Term, Value, apply, words
from workings.tables.worked_table import WorkedTable

TWO_PI = Value(2 * np.pi, text="2π")
TOO_LOW = "The heights are too small to divide, so this comes from their logarithms: {}"
LEAST_TOTAL = 1e-300


def mixture_shares(X: Data, means: Data, variances: Data, weights: Data = None) -> WorkedTable:
    """The E step: each cloud's height at each row, and its share of the total there.

    Args:
        X: The rows.
        means: A row for each cloud.
        variances: Each cloud's variance, or its covariance matrix.
        weights: Each cloud's weight. By default they are equal.

    Examples:
        >>> table = mixture_shares([0, 1, 2], means=[0, 2], variances=[1, 1])
        >>> table["share 0"].round(3).tolist()
        [0.881, 0.5, 0.119]
    """
    reader = GaussianMixture()
    features = reader.learn_features(X)
    check_squarable(features)
    centers = as_means(means, "means", reader)
    spreads = as_covariances(variances, "variances", *centers.shape)
    clouds = Clouds(as_weights(weights, "weights", len(centers)), centers, spreads)
    heights = np.exp(log_heights(features.T, clouds))
    shares, logs = expectation(features.T, clouds)

    sheet = Sheet()
    given = [sheet.given(*column) for column in zip(reader.columns_, features.T, strict=True)]
    parts = [
        sheet.computed(f"height {at}", heights[at], _density(given, features, *bell) * weight)
        for at, (weight, *bell) in enumerate(zip(*clouds, strict=True))
    ]
    total = sheet.computed("total", np.exp(logs), apply("+", *parts))
    marked, largest = {}, first_highest(shares.T)
    for at, (part, share) in enumerate(zip(parts, shares, strict=True)):
        ways = [part / total, words(TOO_LOW, Each(share))]
        column = sheet.computed(f"share {at}", share, Either(np.exp(logs) < LEAST_TOTAL, ways))
        sheet.total(column)
        marked[sheet.name(column)] = largest == at
    tied = np.flatnonzero(are_highest(shares.T).sum(axis=1) > 1)
    note = sentences(
        "A height is the cloud's density at the row, times its weight.",
        f"The mean log-likelihood is {format_number(logs.mean())}.",
        f"Clouds tie for {numbered('row', tied)}, and the first is marked." if len(tied) else "",
    )
    return sheet.table(note=note, marked=marked)


def mixture_update(X: Data, shares: Data) -> WorkedTable:
    """The M step for one cloud: its new weight, mean and variance, from its share of each row.

    With two columns, it gives their covariance too.

    Examples:
        >>> table = mixture_update([0, 4, 9], shares=[0.75, 0.25, 0])
        >>> print(table.results["mean of x"], table.results["variance of x"])
        1.0 3.0
    """
    check_same_order(X, shares)
    features, names = as_features(X, "explain.mixture_update")
    check_squarable(features)
    counts = _as_shares(shares, features)
    (weight,), (means,), (covariance,) = maximization(features.T, counts[np.newaxis])
    sheet = Sheet()
    given = [sheet.given(*column) for column in zip(names, features.T, strict=True)]
    share = sheet.given("share", counts)
    size = sheet.total(share)
    sheet.result("weight", weight, size / len(features))
    deviations, gaps = [], (features - means).T
    for at, (name, x) in enumerate(zip(names, given, strict=True)):
        product = sheet.computed(f"share × {name}", counts * features[:, at], share * x)
        mean = sheet.result(f"mean of {name}", means[at], sheet.total(product) / size)
        d = "dx" if len(names) == 1 else f"d({name})"
        dx = sheet.computed(d, gaps[at], x - mean)
        square = sheet.computed(f"share × {d}²", counts * gaps[at] ** 2, share * dx**2)
        sheet.result(f"variance of {name}", covariance[at, at], sheet.total(square) / size)
        deviations.append(dx)
    if len(names) == 2:
        both = apply("×", share, *deviations)
        product = sheet.computed("share × both", counts * gaps[0] * gaps[1], both)
        sheet.result("covariance", covariance[0, 1], sheet.total(product) / size)
    table = sheet.table()
    found = ", ".join(f"{name} = {format_number(value)}" for name, value in table.results.items())
    table.note = (
        f"New {found}. The weight is the sum of the shares over the number of rows. The others are "
        "their column's sum over the sum of the shares. Deviations are from the new mean."
    )
    return table


def _density(given: list[Reference], X: Floats, mean: Floats, covariance: Floats) -> Term:
    """The bell's formula. With several columns, z² and the determinant stand as numbers."""
    if len(given) == 1:
        variance = Value(float(covariance[0, 0]))
        exponent = -((given[0] - mean[0]) ** 2) / (2 * variance)
        return apply("exp", exponent) / apply("root", TWO_PI * variance)
    z_squared = np.sum((X - mean) * np.linalg.solve(covariance, (X - mean).T).T, axis=1)
    width = apply("root", TWO_PI ** len(given) * np.linalg.det(covariance))
    return apply("exp", -Each(z_squared) / 2) / width


def _as_shares(shares: Data, rows: Floats) -> Floats:
    values = as_numbers(shares, "shares", "explain.mixture_update")
    check_same_length(X=rows, shares=values)
    if values.min() < 0 or not 0 < values.max() <= 1:
        raise ValueError(
            f"shares must lie from 0 to 1 and not all be 0, but they run from {values.min():g} to "
            f"{values.max():g}. Pass one column of shares from explain.mixture_shares."
        )
    return values
