"""The package against the plain programs of the chapters."""

import random

import numpy as np
import pytest

import workings as w
from workings import explain

RANDOM = np.random.default_rng(0)
X = RANDOM.normal(size=53)
Y = X + RANDOM.normal(size=53)


def test_a_standard_error(program):
    plain = program("bootstrap")
    assert w.estimate_mean(Y) == pytest.approx((plain.mean(Y), plain.standard_error(Y)))


def test_the_bootstrap_of_a_slope(program):
    def slope(rows):
        return np.polyfit(*zip(*rows, strict=True), 1)[0]

    random.seed(0)
    plain = program("bootstrap")
    slopes = plain.bootstrap(list(zip(X, Y, strict=True)), slope, 1000)
    results = w.bootstrap_weights(w.LinearRegression(), X, Y, 1000)
    assert results.standard_error("x") == pytest.approx(plain.sd(slopes), rel=0.1)
    assert results.interval("x") == pytest.approx(plain.middle_95(slopes), abs=plain.sd(slopes) / 3)


@pytest.mark.parametrize("n_folds", [2, 5, 10])
def test_stratified_cross_validation(program, n_folds):
    rows = sorted(zip(X, Y > 0, strict=True), key=lambda row: row[1])
    cv = w.StratifiedKFold(n_folds, shuffle=False)
    results = w.cross_validate(w.KNeighborsClassifier(1), X, Y > 0, cv)
    assert results["accuracy"] == pytest.approx(program("folds").fold_accuracies(rows, n_folds))


def test_rates_by_group(program):
    groups = np.resize(["a", "b", "c"], len(X))
    rates = explain.fairness(Y > 0, X > 0, groups).footer
    for group in "abc":
        plain = program("audit").group_rates(zip(groups, Y > 0, X > 0, strict=True), group)
        assert (rates["selection rate"][group], rates["sensitivity"][group]) == plain
