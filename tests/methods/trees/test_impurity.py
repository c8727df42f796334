import numpy as np
import pytest

from workings import Table, entropy, explain, gini


@pytest.mark.parametrize("measure", [gini, entropy])
@pytest.mark.parametrize(
    "labels", [[0, 1, 1, 0, 1], ["y", "n"], [True, False], [1, -1, 1, 1], [1, 2, 3] * 3]
)
def test_labels_are_not_taken_for_counts(measure, labels):
    with pytest.raises(ValueError, match=r"one label for each row.*explain\.impurity"):
        measure(labels)


@pytest.mark.parametrize(
    ("counts", "bits"),
    [([1, 1, 1, 1], 2), ([1, 1, 0], 1), ([0.5, 0.5], 1), ({"a": 0, "b": 1, "c": 1, "d": 0}, 1)],
)
def test_counts_are_taken(counts, bits):
    assert entropy(counts) == bits


@pytest.mark.parametrize("counts", [[], [0, 0], [3, -1], [np.nan, 1], 4])
def test_what_cannot_be_counts_is_refused(counts):
    with pytest.raises(ValueError, match="list of counts"):
        gini(counts)


@pytest.mark.parametrize("counts", [[9, 5], [5, 5], [2, 4, 3], np.array([50, 50, 50])])
def test_counts_are_not_taken_for_labels(counts):
    with pytest.raises(ValueError, match=r"looks like the counts.*gini\("):
        explain.impurity(counts)


@pytest.mark.parametrize("labels", [[0, 1], [1, 2, 3], [5, 6, 6], Table({"grade": [9, 5]})])
def test_numbers_that_are_labels_are_taken(labels):
    assert explain.impurity(labels)["rows"].sum() == len(labels)
