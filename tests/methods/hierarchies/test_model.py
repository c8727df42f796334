"""Linkages against a published example, scikit-learn, and a slow search on tied rows."""

from itertools import combinations

import numpy as np
import pytest
from scipy.spatial.distance import squareform
from sklearn import cluster, metrics

from workings import AgglomerativeClustering, explain

BACTERIA = squareform([17, 21, 31, 23, 30, 34, 21, 28, 39, 43])  # Wikipedia's five
HEIGHTS = {"single": [17, 21, 21, 28], "complete": [17, 23, 28, 43], "average": [17, 22, 28, 33]}


@pytest.mark.parametrize("linkage", HEIGHTS)
def test_five_bacteria(linkage):
    model = AgglomerativeClustering(2, linkage, "precomputed").fit(BACTERIA)
    table = explain.merges(model, "abcde")
    assert table["distance"].tolist() == HEIGHTS[linkage]
    assert ("as near" in table.note) == (linkage == "single")
    assert explain.cluster_distances(model, 1, "abcde")["a+b"][1:].min() == HEIGHTS[linkage][1]


@pytest.mark.parametrize("linkage", HEIGHTS)
@pytest.mark.parametrize("cut", [{"n_clusters": 4}, {"n_clusters": None, "distance_threshold": 1}])
def test_agrees_with_scikit_learn(linkage, cut):
    X = np.random.default_rng(0).normal(size=(150, 3))
    ours = AgglomerativeClustering(linkage=linkage, **cut).fit(X)
    theirs = cluster.AgglomerativeClustering(linkage=linkage, compute_distances=True, **cut).fit(X)
    assert ours.distances_ == pytest.approx(theirs.distances_)
    assert ours.children_.tolist() == np.sort(theirs.children_).tolist()
    assert metrics.rand_score(ours.labels_, theirs.labels_) == 1


@pytest.mark.parametrize(
    ("linkage", "link"), [("single", np.min), ("complete", np.max), ("average", np.mean)]
)
@pytest.mark.parametrize("seed", range(5))
def test_ties_go_to_the_earliest_rows_in_any_unit(linkage, link, seed):
    X = np.random.default_rng(seed).integers(41, 45, size=(12, 2))
    between, groups = np.linalg.norm(X[:, None] - X, axis=2), [[row] for row in range(12)]
    for merge in AgglomerativeClustering(linkage=linkage).fit(X * 0.1).merges_:
        a, b = min(combinations(groups, 2), key=lambda p: link(between[np.ix_(*p)]).round(9))
        assert (merge.a, merge.b) == (a[0], b[0])
        groups.remove(b)
        a += b


def test_too_many_rows_and_half_a_table_are_refused():
    with pytest.raises(ValueError, match="at most 12,000"):
        AgglomerativeClustering().fit(np.arange(12_001))
    with pytest.raises(ValueError, match="both halves"):
        AgglomerativeClustering(metric="precomputed").fit(np.tril(BACTERIA))


@pytest.mark.parametrize("linkage", ["single", "complete", "average"])
def test_the_chapters_program_merges_at_the_same_heights(program, linkage):
    rows = np.random.default_rng(0).normal(size=(25, 3)).tolist()
    expected = program("hierarchy").merge_heights(rows, linkage)
    assert AgglomerativeClustering(1, linkage).fit(rows).distances_ == pytest.approx(expected)
