"""The Titanic case study from end to end, against independently computed values."""

import numpy as np
import pytest

from workings import (
    DummyClassifier,
    LogisticRegression,
    Table,
    accuracy_score,
    bootstrap_weights,
    correlations,
    datasets,
    drop_missing,
    repeated_splits,
)

PEOPLE = drop_missing(datasets.load("titanic"))
CLASSES = ["first", "second", "third"]
X = Table(
    {name: PEOPLE["class"] == name for name in CLASSES}
    | {"age": PEOPLE["age"], "male": PEOPLE["sex"] == "male"}
)
Y = PEOPLE["survived"]


@pytest.fixture(scope="module")
def splits():
    return repeated_splits(LogisticRegression(), X, Y)


def test_correlations():
    number = 1 + X["second"] + 2 * X["third"]
    table = correlations({"class": number, "age": X["age"], "male": X["male"], "lived": Y == "yes"})
    found = np.array(table[["class", "age", "male", "lived"]], float)[np.triu_indices(4, 1)]
    assert found == pytest.approx([-0.4081, 0.1447, -0.3205, 0.0636, -0.0555, -0.5380], abs=1e-4)


def test_each_split_holds_out_a_fifth(splits):
    assert len(PEOPLE) == 1046
    assert set(splits.by_split()["rows"]) == {209}


@pytest.mark.parametrize(
    ("measure", "mean", "spread", "tolerance"),
    [
        ("accuracy", 0.781, 0.025, 0.01),
        ("sensitivity", 0.701, 0.048, 0.02),
        ("specificity", 0.837, 0.032, 0.013),
        ("precision", 0.747, 0.046, 0.02),
        ("npv", 0.802, 0.033, 0.014),
        ("auroc", 0.837, 0.027, 0.011),
    ],
)
def test_measures_over_100_splits(splits, measure, mean, spread, tolerance):
    assert splits.mean(measure) == pytest.approx(mean, abs=tolerance)
    assert splits.spread(measure) == pytest.approx(spread, rel=0.3)


@pytest.mark.parametrize(
    ("name", "mean", "spread", "tolerance"),
    [
        ("first", 1.141, 0.061, 0.025),
        ("second", -0.082, 0.052, 0.022),
        ("third", -1.059, 0.059, 0.025),
        ("age", -0.0334, 0.0031, 0.0013),
        ("male", -2.414, 0.076, 0.032),
    ],
)
def test_weights_over_100_splits(splits, name, mean, spread, tolerance):
    assert splits.weights[name].mean() == pytest.approx(mean, abs=tolerance)
    assert splits.weights[name].std() == pytest.approx(spread, rel=0.3)


def test_weights_on_all_rows():
    model = LogisticRegression().fit(X, Y)
    assert model.coef_[0] == pytest.approx([1.1493, -0.0836, -1.0657, -0.0334, -2.4235], abs=1e-3)
    assert model.intercept_[0] == pytest.approx(2.2547, abs=1e-3)


def test_unpenalized_weights_and_their_standard_errors(splits):
    results = bootstrap_weights(LogisticRegression(alpha=0), X.drop("first"), Y, n_resamples=400)
    estimates = {"intercept": 3.5221, "second": -1.2806, "third": -2.2897}
    estimates |= {"age": -0.0344, "male": -2.4978}
    assert results.estimates == pytest.approx(estimates, abs=1e-3)
    errors = [results.standard_error(name) for name in estimates]
    assert errors == pytest.approx([0.327, 0.226, 0.226, 0.0063, 0.166], rel=0.2)
    assert results.standard_error("male") > 1.7 * splits.weights["male"].std()


def test_sex_alone_and_the_majority():
    assert accuracy_score(Y, np.where(X["male"], "no", "yes")) == pytest.approx(0.779, abs=5e-4)
    assert DummyClassifier().fit(X, Y).score(X, Y) == pytest.approx(0.592, abs=5e-4)
