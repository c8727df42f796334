from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from workings import (
    LogisticRegression,
    Undefined,
    average_precision_score,
    datasets,
    explain,
    precision_recall_curve,
    recall_score,
    roc_auc_score,
    roc_curve,
    threshold_for_sensitivity,
)

scores = st.one_of(st.integers(0, 4).map(float), st.floats(-1e6, 1e6))
problems = st.tuples(scores, scores, st.lists(st.tuples(st.booleans(), scores), max_size=40)).map(
    lambda drawn: [np.array(c) for c in zip((0, drawn[0]), (1, drawn[1]), *drawn[2], strict=True)]
)


@pytest.mark.parametrize("order", list(permutations(range(4))))
def test_tied_scores_do_not_depend_on_row_order(order):
    truth, scores = np.array([[0, 1, 0, 1], [0.2, 0.6, 0.6, 0.9]])[:, order]
    assert roc_auc_score(truth, scores) == 7 / 8
    across, up, _ = roc_curve(truth, scores)
    assert list(zip(across, up, strict=True)) == [(0, 0), (0, 0.5), (0.5, 1), (1, 1)]


@pytest.mark.parametrize("scores", [1e-14 * np.arange(1, 5), 1 + 2.0**-52 * np.arange(4)])
def test_tiny_differences_count(scores):
    assert roc_auc_score([0, 0, 1, 1], scores) == 1
    assert len(roc_curve([0, 0, 1, 1], scores)[0]) == 5


@pytest.mark.parametrize("label", [1, 0, "yes"])
def test_one_class_is_undefined(label):
    area = roc_auc_score([label] * 3, [0.2, 0.5, 0.9])
    assert isinstance(area, Undefined)
    assert "both classes" in area.reason


def test_average_precision_without_positives_is_undefined():
    assert isinstance(average_precision_score([0, 0], [0.2, 0.5]), Undefined)


@given(problems)
def test_agrees_with_scikit_learn(problem):
    assert roc_auc_score(*problem) == pytest.approx(metrics.roc_auc_score(*problem))
    np.testing.assert_allclose(
        roc_curve(*problem), metrics.roc_curve(*problem, drop_intermediate=False)
    )
    precision, recall, thresholds = metrics.precision_recall_curve(*problem)
    np.testing.assert_allclose(
        precision_recall_curve(*problem), [precision[-2::-1], recall[-2::-1], thresholds[::-1]]
    )
    theirs = metrics.average_precision_score(*problem)
    assert average_precision_score(*problem) == pytest.approx(theirs)


@given(problems, st.floats(0, 1))
def test_the_threshold_is_the_highest_score_that_is_sensitive_enough(problem, wanted):
    truth, scores = problem
    enough = [score for score in scores if recall_score(truth, scores >= score) >= wanted]
    assert threshold_for_sensitivity(truth, scores, wanted) == max(enough)


def test_a_sensitivity_that_can_be_reached_exactly_is():
    scores = np.arange(100, 0, -1)
    for found in range(1, 101):
        assert threshold_for_sensitivity(np.ones(100), scores, found / 100) == scores[found - 1]


@pytest.mark.parametrize("kind", [np.array, pd.DataFrame, np.ndarray.tolist])
def test_the_positive_class_picks_its_own_column(kind):
    runners = datasets.load("runners")
    sex, X = runners["sex"], runners[["age", "minutes"]]
    both = LogisticRegression().fit(X, sex).predict_proba(X)
    area = metrics.roc_auc_score(sex, both[:, 1])
    for positive in [None, "male", "female"]:
        assert roc_auc_score(sex, kind(both), positive) == pytest.approx(area)
    assert roc_auc_score(sex, both[:, 1] / 2, "male") == pytest.approx(area)


def test_one_class_against_the_rest():
    assert roc_auc_score(list("abcb"), [1, 2, 3, 4], positive="b") == 3 / 4


@pytest.mark.parametrize("decimals", [1, 3, 12])
def test_ties_that_span_batches(decimals):
    random = np.random.default_rng(0)
    truth = random.integers(2, size=20_000)
    scores = (random.random(len(truth)) + 0.3 * truth).round(decimals)
    theirs = metrics.roc_auc_score(truth, scores)
    assert roc_auc_score(truth, scores) == pytest.approx(theirs, abs=1e-12)


def test_more_pairs_than_a_small_integer_holds():
    truth = np.arange(200_000) % 2
    assert roc_auc_score(truth, truth) == 1


def test_the_marathon(reference_data):
    runners = pd.read_csv(reference_data / "boston_marathon_2012.csv")
    X, y = runners[["age", "time_minutes"]], runners["gender"]
    probabilities = LogisticRegression(alpha=0).fit(X, y).predict_proba(X)
    assert roc_auc_score(y, probabilities) == pytest.approx(0.706916, abs=1e-5)
    assert threshold_for_sensitivity(y, probabilities, 0.713, "M") == pytest.approx(
        0.573, abs=0.025
    )


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: roc_curve([1, 1], [0.2, 0.5]), "no row is truly negative"),
        (lambda: precision_recall_curve([0, 0], [0.2, 0.5]), "no row is truly positive"),
        (lambda: roc_auc_score([0, 1], [0.2, np.nan]), "missing value"),
        (lambda: roc_auc_score([0, 1], ["no", "yes"]), "holds text"),
        (lambda: roc_auc_score([0, 1], [0.2]), "lengths differ"),
        (lambda: roc_auc_score([1, 1], [0.2]), "lengths differ"),
        (lambda: roc_auc_score([0.2, 0.7], [0, 1]), "y_true holds numbers such as 0.2"),
        (lambda: roc_auc_score([0, 1], np.ones((2, 3))), "3 columns.*2 classes"),
        (lambda: threshold_for_sensitivity([0, 1], [0, 1], 90), "sensitivity must be"),
    ],
)
def test_bad_input_is_explained(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_area_and_costs_match_the_chapters_program(program):
    plain, random = program("ranking"), np.random.default_rng(0)
    positives, negatives = random.integers(3, 20, 40).tolist(), random.integers(0, 15, 90).tolist()
    truth, scores, cuts = [1] * 40 + [0] * 90, positives + negatives, list(range(21))
    assert roc_auc_score(truth, scores) == plain.auroc(positives, negatives)
    table = explain.thresholds(truth, scores, cuts, costs={"FN": 5, "FP": 1})
    assert list(table["cost"]) == [plain.cost_at(positives, negatives, 5, 1, cut) for cut in cuts]
    assert plain.cheapest(positives, negatives, 5, 1) in table["threshold"][table.best]
