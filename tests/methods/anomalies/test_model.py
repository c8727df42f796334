import numpy as np
import pytest
from sklearn.neighbors import NearestNeighbors

from workings import AnomalyDetector


def test_scores_are_mean_distances_as_scikit_learn_measures_them():
    usual, new = np.random.default_rng(0).normal(size=(2, 300, 3))
    model, theirs = AnomalyDetector().fit(usual), NearestNeighbors().fit(usual)
    assert model.scores_ == pytest.approx(theirs.kneighbors()[0].mean(axis=1))
    assert model.anomaly_score(new) == pytest.approx(theirs.kneighbors(new)[0].mean(axis=1))


@pytest.mark.parametrize("rate", [0.01, 0.2])
def test_new_usual_rows_raise_false_alarms_at_the_chosen_rate(rate):
    usual, new = np.random.default_rng(0).normal(size=(2, 4000, 2))
    model = AnomalyDetector(false_alarm_rate=rate).fit(usual)
    assert np.mean(model.predict(new) == "anomaly") == pytest.approx(rate, rel=0.4)


def test_among_identical_rows_only_a_different_one_is_an_anomaly():
    assert AnomalyDetector().fit([3] * 9).predict([3, 3.01]).tolist() == ["usual", "anomaly"]


def test_too_few_rows_are_refused():
    with pytest.raises(ValueError, match="only 5 rows"):
        AnomalyDetector().fit(range(5))
