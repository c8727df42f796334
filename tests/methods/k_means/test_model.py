import csv

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import cluster

from workings import KMeans, datasets, drop_missing, explain
from workings.methods.k_means.center_distances import Points
from workings.methods.k_means.formulas import move


def z_scaled(X):
    return (X - X.mean(axis=0)) / X.std(axis=0)


def min_max_scaled(X):
    return (X - X.min(axis=0)) / np.ptp(X, axis=0)


def sizes(model):
    return sorted(np.bincount(model.labels_), reverse=True)


@pytest.fixture(scope="module")
def thirty_mammals(reference_data):
    with open(reference_data / "mammals.csv") as file:
        _, *rows = csv.reader(file)
    names = np.array([row[0].lower() for row in rows])
    return names, np.array([row[1:-1] for row in rows], dtype=float)


@pytest.mark.parametrize(
    ("scale", "inertia", "expected", "smallest", "hit_rate"),
    [
        (np.asarray, 129062.216667, [21, 8, 1], {"moose"}, 0.030),
        (z_scaled, 97.536359, [18, 8, 4], {"cow", "deer", "elk", "moose"}, 0.166),
        (min_max_scaled, 9.926272, [18, 8, 4], {"cow", "deer", "elk", "moose"}, 0.055),
    ],
)
def test_thirty_mammals(thirty_mammals, scale, inertia, expected, smallest, hit_rate):
    names, X = thirty_mammals
    model = KMeans(3, n_init=200).fit(scale(X))
    assert model.inertia_ == pytest.approx(inertia, rel=1e-6)
    assert sizes(model) == expected
    assert set(names[model.labels_ == np.bincount(model.labels_).argmin()]) == smallest
    ends = KMeans(3, n_init=2000, init="random").fit(scale(X)).inertias_
    assert np.isclose(ends, inertia, rtol=1e-6).mean() == pytest.approx(hit_rate, rel=0.35)


@pytest.mark.parametrize(
    ("scale", "inertia", "agreeing"), [(np.asarray, 29178323.56, 234), (z_scaled, 379.3925, 313)]
)
def test_penguins(scale, inertia, agreeing):
    columns = ["bill_length", "bill_depth", "flipper_length", "body_mass"]
    penguins = drop_missing(datasets.load("penguins"), columns)
    model = KMeans(3, n_init=200).fit(scale(np.array(penguins[columns])))
    assert model.inertia_ == pytest.approx(inertia, rel=1e-6)
    assert explain.cluster_classes(model.labels_, penguins["species"])["main"].sum() == agreeing


def test_sixty_six_mammals():
    teeth = np.array(datasets.load("mammals").drop("animal", "mass", "diet"))
    model = KMeans(3, n_init=100).fit(z_scaled(teeth))
    assert model.inertia_ == pytest.approx(189.4874, rel=1e-6)
    assert sizes(model) == [37, 20, 9]


@given(seed=st.integers(0, 10**6), k=st.integers(1, 12), n_columns=st.integers(1, 4))
def test_agrees_with_scikit_learn_from_the_same_start(seed, k, n_columns):
    X = np.random.default_rng(seed).normal(size=(200, n_columns))
    ours = KMeans(k, init=X[:k]).fit(X)
    theirs = cluster.KMeans(k, init=X[:k], tol=0).fit(X)
    assert ours.labels_.tolist() == theirs.labels_.tolist()
    np.testing.assert_allclose(ours.cluster_centers_, theirs.cluster_centers_, atol=1e-12)
    assert ours.score(X) == pytest.approx(-theirs.inertia_)


def test_is_as_good_as_scikit_learn_on_diamonds():
    X = z_scaled(np.array(datasets.load("diamonds")[["carat", "depth", "table", "price"]])[::2])
    theirs = cluster.KMeans(8, n_init=5, random_state=0).fit(X)
    assert KMeans(8, n_init=5).fit(X).inertia_ == pytest.approx(theirs.inertia_, rel=0.005)


def test_spread_starts_find_far_groups_that_random_starts_miss():
    x = np.repeat(100 * np.arange(8), 10) + np.tile(np.arange(10) / 10, 8)
    found = {
        init: np.mean(KMeans(8, 200, init=init).fit(x).inertias_ < 7)
        for init in ("k-means++", "random")
    }
    assert found["k-means++"] > 0.95
    assert found["random"] < 0.5


@pytest.mark.parametrize(("start", "inertia"), [([0, 10, 99], 0.5), ([99, 99, 99, 99], 0)])
def test_an_empty_cluster_gets_a_row(start, inertia):
    x = [0, 1, 10, 11]
    model = KMeans(len(start), init=start).fit(x)
    assert model.inertia_ == inertia
    assert model.labels_.tolist() == model.predict(x).tolist()


@pytest.mark.parametrize("init", ["k-means++", "random"])
def test_repeated_rows(init):
    with pytest.raises(ValueError, match="only 2 distinct rows"):
        KMeans(3, init=init).fit([2, 2, 2, 8, 8])
    model = KMeans(3, init=init).fit([0.1] * 500 + [0.7, 0.3])
    assert model.inertias_ == pytest.approx(0, abs=1e-20)


def test_large_offsets_do_not_cancel():
    x = np.array([0, 1, 1.7e9, 1.7e9 + 5])
    model = KMeans(4, init=x).fit(x)
    assert model.predict([0.4, 0.6, 1.7e9 + 2, 1.7e9 + 4]).tolist() == [0, 1, 2, 3]
    assert KMeans(3).fit(x).inertia_ == 0.5


def test_equally_near_centers_go_to_the_first():
    for start in ([0.1, 0.3], [0.3, 0.1]):
        assert KMeans(2, init=start).fit(start).predict([0.2]) == [0]


def test_more_clusters_than_a_byte_can_number():
    model = KMeans(300, n_init=1).fit(np.arange(300))
    assert (model.inertia_, len(set(model.labels_))) == (0, 300)


def test_stopping_early_is_announced():
    with pytest.warns(UserWarning, match="Raise max_iter"):
        KMeans(2, init=[0, 1], max_iter=1).fit(np.arange(50))


def test_bad_starts_and_unusable_sizes_are_refused():
    with pytest.raises(ValueError, match="init holds 2 centers, but n_clusters is 3"):
        KMeans(3, init=[1, 2]).fit([1, 2, 3])
    with pytest.raises(ValueError, match="Change their units"):
        KMeans(2).fit([1e200, 2e200, 3e200])


@pytest.mark.parametrize("first_row", [1, 1e15])
def test_centers_are_means_however_large_a_row(first_row):
    random = np.random.default_rng(0)
    X, clusters = random.normal(size=(60_000, 2)), random.integers(3, size=60_000)
    X[0] = first_row
    means = np.array([X[clusters == cluster].mean(axis=0) for cluster in range(3)])
    assert move(Points(X), clusters, 3) == pytest.approx(means, rel=1e-11, abs=1e-12)


def test_given_labels_start_from_their_groups_means():
    model = KMeans(2, labels_init=["b", "a", "a", "a"]).fit([1, 2, 9, 13])
    assert model.start_.tolist() == [[8], [1]]
    assert model.labels_.tolist() == [1, 1, 0, 0]
    assert model.inertias_.tolist() == [8.5]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"labels_init": [0, 1, 2]}, "holds 3 groups, but n_clusters is 2"),
        ({"labels_init": [0, 1]}, "labels_init"),
        ({"labels_init": [0, 1, 1], "init": [1, 2]}, "only one of them"),
    ],
)
def test_given_labels_must_fit(settings, message):
    with pytest.raises(ValueError, match=message):
        KMeans(2, **settings).fit([1, 2, 9])


@pytest.mark.parametrize("seed", range(10))
def test_the_chapters_program_ends_at_the_same_centers(program, seed):
    rows = np.random.default_rng(seed).normal(size=(60, 3)).tolist()
    expected = program("k_means").k_means(rows, rows[:4])
    assert KMeans(4, init=rows[:4]).fit(rows).cluster_centers_ == pytest.approx(np.array(expected))
