"""Each simulator follows the rule that its docstring gives."""

from functools import partial

import numpy as np
import pytest
from sklearn.cluster import KMeans
from sklearn.metrics import silhouette_score

from workings import datasets

MAKERS = [
    datasets.make_voters,
    datasets.make_vehicles,
    datasets.make_baskets,
    datasets.make_gaussian_classes,
    datasets.make_rings,
    partial(datasets.make_screening, prevalence=0.5, sensitivity=0.8, specificity=0.8),
]


@pytest.mark.parametrize("make", MAKERS)
def test_the_seed_decides_the_rows(make):
    assert make(51).to_pandas().equals(make(51, random_state=0).to_pandas())
    assert not make(51).to_pandas().equals(make(51, random_state=1).to_pandas())


@pytest.mark.parametrize("make", MAKERS)
@pytest.mark.parametrize("n_rows", [0, -3, 2.5, "ten"])
def test_a_bad_size_is_refused(make, n_rows):
    with pytest.raises(ValueError, match="must be a whole number"):
        make(n_rows)


def test_two_voter_boundaries_are_equally_accurate_on_different_voters():
    voters = datasets.make_voters(20_000)
    hill = voters["party"] == "Hill"
    older, farther = voters["age"] >= 50, voters["distance"] >= 20
    assert hill.mean() == 0.5
    assert [(older == hill).mean(), (farther == hill).mean()] == pytest.approx(
        [0.77] * 2, abs=0.015
    )
    assert (older != farther).mean() > 0.3
    assert voters["age"].min() >= 18


def test_trucks_are_larger_but_overlap_cars():
    vehicles = datasets.make_vehicles(1000)
    truck = vehicles["kind"] == "truck"
    for values in vehicles["length"], vehicles["weight"]:
        assert values[truck].mean() > 1.3 * values[~truck].mean()
        assert 0 < values[truck].min() < values[~truck].max()


def test_baskets_hide_three_kinds_of_shopper():
    counts = np.asarray(datasets.make_baskets(300))
    found = {k: KMeans(k, n_init=5, random_state=0).fit_predict(counts) for k in (2, 3, 4)}
    assert max(found, key=lambda k: silhouette_score(counts, found[k])) == 3


@pytest.mark.parametrize(("n_classes", "labels"), [(2, "AD"), (4, "ABCD")])
def test_gaussian_classes_have_their_centers_and_spread(n_classes, labels):
    points = datasets.make_gaussian_classes(5000, n_classes, useless_feature=True)
    centers = {"A": (0, 0), "B": (0, 2), "C": (2, 0), "D": (2, 2)}
    assert len(points) == 5000 * n_classes
    for label in labels:
        cloud = np.asarray(points[points["label"] == label][["x1", "x2", "x3"]])
        assert len(cloud) == 5000
        assert cloud.mean(axis=0) == pytest.approx([*centers[label], 0.5], abs=0.03)
        assert cloud.std(axis=0) == pytest.approx([0.5, 0.5, 12**-0.5], abs=0.02)


def test_the_useless_feature_leaves_the_others_as_they_were():
    plain = datasets.make_gaussian_classes(20)
    assert plain.columns == ["x1", "x2", "label"]
    assert (plain["x2"] == datasets.make_gaussian_classes(20, useless_feature=True)["x2"]).all()


def test_rings_do_not_touch():
    points = datasets.make_rings(1000)
    assert ((np.hypot(points["x1"], points["x2"]) > 2) == (points["ring"] == "outer")).all()


def test_screening_has_the_rates_asked_for():
    people = datasets.make_screening(100_000, prevalence=0.1, sensitivity=0.7, specificity=0.95)
    sick, flagged = people["truth"] == "sick", people["test"] == "sick"
    rates = [sick.mean(), flagged[sick].mean(), (~flagged[~sick]).mean()]
    assert rates == pytest.approx([0.1, 0.7, 0.95], abs=0.015)


def test_impossible_settings_are_refused():
    with pytest.raises(ValueError, match="prevalence must be a number"):
        datasets.make_screening(10, 5, 0.9, 0.9)
    with pytest.raises(ValueError, match="n_classes must be one of 2 and 4"):
        datasets.make_gaussian_classes(10, n_classes=3)
