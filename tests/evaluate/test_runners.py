"""Known results for telling men from women by age and finishing time, in two races."""

import csv
import random

import numpy as np
import pytest

from workings import (
    DummyClassifier,
    KNeighborsClassifier,
    LinePerClassClassifier,
    LogisticRegression,
    ShuffleSplit,
    Table,
    choose_setting,
    classification_measures,
    datasets,
    repeated_splits,
    roc_auc_score,
    threshold_for_sensitivity,
)

MEASURES = ["accuracy", "sensitivity", "specificity", "precision"]

# Each model's measures: on the published split, their means over 30 splits, and the tolerances.
MARATHON = {
    "neighbors": (
        KNeighborsClassifier(9),
        [0.650, 0.716, 0.564, 0.684],
        [0.655, 0.713, 0.574, 0.700],
        [0.02, 0.045, 0.05, 0.035],
    ),
    "lines": (
        LinePerClassClassifier(),
        [0.614, 0.684, 0.523, 0.654],
        [0.623, 0.683, 0.540, 0.674],
        [0.025, 0.035, 0.04, 0.035],
    ),
    "logistic": (
        LogisticRegression(),
        [0.636, 0.831, 0.377, 0.638],
        [0.637, 0.815, 0.388, 0.650],
        [0.02, 0.03, 0.03, 0.03],
    ),
    "logistic at 0.578": (
        LogisticRegression(threshold=0.578, positive="M"),
        [0.659, 0.715, 0.586, 0.695],
        [0.652, 0.703, 0.581, 0.701],
        [0.025, 0.035, 0.05, 0.035],
    ),
}


@pytest.fixture(scope="module")
def marathon(reference_data):
    with open(reference_data / "boston_marathon_2012.csv", encoding="utf-8") as file:
        sex, age, minutes = zip(*list(csv.reader(file))[1:], strict=True)
    return Table({"age": np.array(age, float), "minutes": np.array(minutes, float)}), np.array(sex)


@pytest.fixture(scope="module")
def published(marathon):
    """The published split: training features and labels, then test features and labels."""
    X, y = marathon
    is_test = np.zeros(len(y), dtype=bool)
    is_test[random.Random(0).sample(range(len(y)), len(y) // 5)] = True
    return X[~is_test], y[~is_test], X[is_test], y[is_test]


def measured(model, X_train, y_train, X_test, y_test):
    measures = classification_measures(y_test, model.fit(X_train, y_train).predict(X_test), "M")
    return np.array([measures[name] for name in MEASURES])


def test_marathon_size(marathon, published):
    assert (len(marathon[1]), np.sum(marathon[1] == "M")) == (21_541, 12_582)
    assert len(published[1]) * len(published[3]) == 74_239_764


@pytest.mark.parametrize("name", MARATHON)
def test_marathon_models(marathon, published, name):
    model, on_published, means, tolerances = MARATHON[name]
    ties = 0.005 if name == "neighbors" else 0.001
    np.testing.assert_allclose(measured(model, *published), on_published, atol=ties)
    results = repeated_splits(model, *marathon, n_splits=4, positive="M")
    for measure, mean, tolerance in zip(MEASURES, means, tolerances, strict=True):
        assert results.mean(measure) == pytest.approx(mean, abs=tolerance / 2)


def test_marathon_guessing_and_a_tenth_of_the_rows(published):
    guessed = measured(DummyClassifier(strategy="stratified"), *published)
    assert (abs(guessed - [0.514, 0.586, 0.412, 0.582]) < [0.03, 0.04, 0.045, 0.04]).all()
    X, y, *test = published
    tenth = next(ShuffleSplit(test_size=0.1).split(X))[1]
    sampled = measured(KNeighborsClassifier(9), X[tenth], y[tenth], *test)
    assert (abs(sampled - [0.653, 0.706, 0.578, 0.700]) < [0.035, 0.085, 0.10, 0.045]).all()


def test_marathon_weights_and_ranking(marathon, published):
    X, y = marathon
    exact = LogisticRegression(alpha=0).fit(X, y)
    weights = [*exact.coef_[0], *exact.intercept_]
    assert weights == pytest.approx([0.0548325, -0.0115021, 1.094660], abs=1e-5)
    assert roc_auc_score(y, exact.predict_proba(X)) == pytest.approx(0.706916, abs=1e-5)

    results = repeated_splits(LogisticRegression(), X, y, n_splits=10)
    assert results.weights["age"] == pytest.approx(0.0551, abs=0.003)
    assert results.weights["minutes"] == pytest.approx(-0.0115, abs=0.001)
    assert results.mean("auroc") == pytest.approx(0.705, abs=0.01)

    scores = LogisticRegression().fit(*published[:2]).predict_proba(published[2])[:, 1]
    assert roc_auc_score(published[3], scores, "M") == pytest.approx(0.7022, abs=1e-4)
    assert roc_auc_score(published[3], scores / 2, "M") == roc_auc_score(published[3], scores, "M")
    wanted = measured(KNeighborsClassifier(9), *published)[1]
    assert threshold_for_sensitivity(published[3], scores, wanted, "M") == pytest.approx(
        0.5778, abs=0.003
    )


def test_marathon_lines(marathon):
    women, men = LinePerClassClassifier().fit(*marathon).lines_
    assert [men.intercept_, *men.coef_] == pytest.approx([188.9453, 1.5009], abs=1e-4)
    assert [women.intercept_, *women.coef_] == pytest.approx([240.8761, 0.8686], abs=1e-4)


def test_marathon_choice_of_k(marathon, published):
    model = KNeighborsClassifier()
    assert choose_setting(model, "n_neighbors", range(1, 22, 2), *published[:2]).best >= 13
    ks = [1, 3, 5, 9, 17, 21, 51, 101, 401]
    expected = [0.600, 0.627, 0.641, 0.655, 0.666, 0.668, 0.674, 0.677, 0.676]
    choice = choose_setting(model, "n_neighbors", ks, *marathon, cv=ShuffleSplit(2))
    assert choice.means == pytest.approx(expected, abs=0.02)


@pytest.mark.parametrize(("factor", "expected"), [(1 / 60, 0.655), (60, 0.641)])
def test_marathon_units_barely_matter(marathon, factor, expected):
    X, y = marathon
    X = X.with_columns({"minutes": X["minutes"] * factor})
    results = repeated_splits(KNeighborsClassifier(9), X, y, n_splits=4)
    assert results.mean("accuracy") == pytest.approx(expected, abs=0.01)


def test_marathon_ties_at_the_ninth_neighbor(published):
    distances = KNeighborsClassifier(10).fit(*published[:2]).kneighbors(published[2])[0]
    assert np.mean(distances[:, 9] - distances[:, 8] < 1e-9) == pytest.approx(0.056, abs=0.015)


@pytest.mark.parametrize(
    ("n_rows", "mean", "sd"),
    [(10, 0.62, 0.13), (60, 0.67, 0.08), (110, 0.7, 0.04), (510, 0.7, 0.04), (1010, 0.7, 0.04)],
)
def test_marathon_auroc_by_training_size(marathon, n_rows, mean, sd):
    X, y = marathon
    areas = []
    for train, test in ShuffleSplit(20, test_size=200).split(X):
        if len(set(y[train[:n_rows]])) == 2:
            model = LogisticRegression().fit(X[train[:n_rows]], y[train[:n_rows]])
            areas.append(roc_auc_score(y[test], model.predict_proba(X[test])))
    assert np.mean(areas) == pytest.approx(mean, abs=sd)


def test_the_ten_mile_race():
    runners = datasets.load("runners")
    X, y = runners[["age", "minutes"]], runners["sex"]
    assert len(y) == 8636
    assert np.mean(y == "male") == pytest.approx(0.4992, abs=1e-4)
    choice = choose_setting(KNeighborsClassifier(), "n_neighbors", [9, 101], X, y, ShuffleSplit(10))
    assert choice.means == pytest.approx([0.670, 0.691], abs=0.012)
    results = repeated_splits(LogisticRegression(), X, y, n_splits=30)
    assert results.mean("accuracy") == pytest.approx(0.691, abs=0.01)
    assert results.mean("auroc") == pytest.approx(0.756, abs=0.01)
    assert results.spread("auroc") == pytest.approx(0.010, abs=0.004)
    model = LogisticRegression().fit(X, y)
    weights = [*model.coef_[0], *model.intercept_]
    assert weights == pytest.approx([0.065232, -0.054286, 2.65532], abs=1e-4)
