import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import calibration, metrics

from workings import (
    LogisticRegression,
    brier_score_loss,
    calibration_curve,
    datasets,
    drop_missing,
    log_loss,
)

rows = st.lists(st.tuples(st.sampled_from(["no", "yes"]), st.floats(1e-6, 1 - 1e-6)), max_size=40)


@given(rows, st.sampled_from([1, 2, 4, 8]))
def test_agrees_with_scikit_learn(rows, n_bins):
    truth, p = map(np.array, zip(("no", 0.5), ("yes", 0.25), *rows, strict=True))
    theirs = calibration.calibration_curve(
        truth, p, pos_label="yes", n_bins=n_bins, strategy="uniform"
    )
    np.testing.assert_allclose(calibration_curve(truth, p, n_bins), theirs)
    brier = metrics.brier_score_loss(truth, p, pos_label="yes")
    assert brier_score_loss(truth, p) == pytest.approx(brier)
    assert brier_score_loss(truth, 1 - p, positive="no") == pytest.approx(brier)
    assert log_loss(truth, p) == pytest.approx(metrics.log_loss(truth, p))
    assert log_loss(truth, np.column_stack([1 - p, p])) == pytest.approx(log_loss(truth, p))


def test_log_loss_of_three_species():
    penguins = drop_missing(datasets.load("penguins"))
    X, y = penguins[["bill_length"]], penguins["species"]
    model = LogisticRegression().fit(X, y)
    p = model.predict_proba(X)
    assert log_loss(y, p) == pytest.approx(metrics.log_loss(y, p))
    some = y != "Adelie"
    theirs = metrics.log_loss(y[some], p[some], labels=model.classes_)
    assert log_loss(y[some], p[some], labels=model.classes_) == pytest.approx(theirs)
    alone = metrics.log_loss(y == "Adelie", p[:, 0])
    assert log_loss(y, p, positive="Adelie") == pytest.approx(alone)


def test_certainty_costs_nothing_or_everything():
    assert log_loss([0, 1], [0, 1]) == 0
    assert log_loss([0, 1], [1, 1]) == math.inf


def test_every_probability_finds_a_bin_and_an_edge_goes_down():
    observed, predicted = calibration_curve([0, 1, 0, 1], [0, 0.3, 0.31, 1], n_bins=10)
    assert observed.tolist() == [0, 1, 0, 1]
    assert predicted.tolist() == [0, 0.3, 0.31, 1]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: brier_score_loss([0, 1], [0.2, 80]), "row 2 has 80"),
        (lambda: log_loss([0, 1], [[0.5, 0.5], [-1, 2]]), "row 2 has -1"),
        (lambda: log_loss([0, 1], [[0.5, 0.5], [0.2, 0.2]]), "row 2 add up to 0.4"),
        (lambda: log_loss([0, 1], np.full((2, 4), 0.25)), "labels=model.classes_"),
        (lambda: log_loss([0, 1], [0.2, 0.7], labels=[1, 0]), "Leave labels out"),
        (lambda: calibration_curve([0, 1], [0, 1], n_bins=0), "n_bins must be"),
        (lambda: calibration_curve([0, 1], [0, 1], n_bins=10**12), "n_bins must be"),
    ],
)
def test_bad_input_is_explained(call, message):
    with pytest.raises(ValueError, match=message):
        call()
