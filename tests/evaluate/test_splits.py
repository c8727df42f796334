"""Splits and folds lose no row, repeat none, and keep their promises about classes."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import model_selection as peer

from workings import (
    KFold,
    KNeighborsClassifier,
    ShuffleSplit,
    StratifiedKFold,
    StratifiedShuffleSplit,
    Table,
    train_test_split,
)

LABELS = st.lists(st.sampled_from("aaaabbc"), min_size=10, max_size=80).map(np.array)


@given(LABELS, st.integers(2, 10), st.sampled_from([KFold, StratifiedKFold]), st.booleans())
def test_folds_hold_out_every_row_once(y, n_folds, kind, shuffle):
    splits = list(kind(n_folds, shuffle).split(y, y))
    everything = list(range(len(y)))
    assert sorted(np.concatenate([held_out for _, held_out in splits])) == everything
    assert all(sorted(np.concatenate(split)) == everything for split in splits)
    assert np.ptp([len(held_out) for _, held_out in splits]) <= 1
    for label in "abc" if kind is StratifiedKFold else "":
        assert np.ptp([np.sum(y[held_out] == label) for _, held_out in splits]) <= 1


@given(LABELS, st.floats(0.05, 0.9))
def test_a_stratified_split_takes_each_class_s_share(y, share):
    for train, held_out in StratifiedShuffleSplit(2, share).split(y, y):
        assert sorted([*train, *held_out]) == list(range(len(y)))
        for label in "abc":
            due = np.mean(y == label) * len(held_out)
            assert abs(np.sum(y[held_out] == label) - due) < 1


@given(st.integers(7, 60), st.integers(2, 7))
def test_unshuffled_folds_are_scikit_learn_s(n_rows, n_folds):
    ours, theirs = KFold(n_folds, shuffle=False), peer.KFold(n_folds)
    for mine, other in zip(ours.split(range(n_rows)), theirs.split(range(n_rows)), strict=True):
        assert list(map(list, mine)) == list(map(list, other))


def test_our_folds_work_in_scikit_learn():
    X, y = np.c_[[1, 2, 3, 11, 12, 13]], list("aaabbb")
    scores = peer.cross_val_score(KNeighborsClassifier(1), X, y, cv=StratifiedKFold(3))
    assert scores.tolist() == [1, 1, 1]


@pytest.mark.parametrize("kind", [Table, dict, pd.DataFrame, pl.DataFrame])
def test_inputs_stay_in_step(kind):
    X = kind({"x": list(range(10)), "name": list("abcdefghij")})
    X_train, X_test, y_train, y_test = train_test_split(X, list(range(10)))
    assert isinstance(X_train, Table if kind is dict else kind)
    assert (list(X_train["x"]), list(X_test["x"])) == (list(y_train), list(y_test))
    assert len(y_test) == 2


def test_a_pandas_index_is_not_taken_for_positions():
    series = pd.Series(range(5), index=[4, 3, 2, 1, 0])
    _, test, _, expected = train_test_split(series, np.arange(5))
    assert test.tolist() == expected.tolist()


def test_a_sorted_file_is_shuffled_in_both_parts_and_the_seed_decides():
    train, test = train_test_split(np.arange(1000))
    assert 400 < test.mean() < 600
    assert 400 < train[:100].mean() < 600
    assert np.array_equal(test, train_test_split(np.arange(1000))[1])
    assert np.array_equal(test, next(ShuffleSplit().split(range(1000)))[1])
    assert not np.array_equal(test, train_test_split(np.arange(1000), random_state=1)[1])
    assert 400 < next(KFold().split(range(1000)))[0][:100].mean() < 600


@pytest.mark.parametrize(
    ("n_rows", "size", "expected"),
    [(1046, 0.2, 209), (21541, 0.2, 4308), (10, 0.3, 3), (100, 0.07, 7), (3, 0.01, 1), (9, 4, 4)],
)
def test_the_number_of_test_rows(n_rows, size, expected):
    assert len(train_test_split(np.arange(n_rows), test_size=size)[1]) == expected


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: train_test_split(), "nothing to split"),
        (lambda: train_test_split([1, 2], 0.2), "by name"),
        (lambda: train_test_split([1, 2], [1]), "lengths differ"),
        (lambda: train_test_split([1]), "none to learn from"),
        (lambda: train_test_split([]), "none to learn from"),
        (lambda: train_test_split([1, 2], test_size=20), "smaller share"),
        (lambda: train_test_split([1, 2], test_size=1.0), "below 1"),
        (lambda: train_test_split([1, 2], stratify="cut"), r"table\['cut'\]"),
        (lambda: train_test_split([1, 2], stratify=[0.5, 1]), "whole numbers"),
        (lambda: train_test_split([1, 2], stratify=[0, 1, 1]), "lengths differ"),
        (lambda: train_test_split([1, 2], stratify=[0, 1], shuffle=False), "Leave out"),
        (lambda: KFold(1).split([1, 2]), "2 or more"),
        (lambda: KFold(3).split([1, 2]), "cannot fill 3 folds"),
        (lambda: KFold(2).split([1, 2], groups=[1, 1]), "GroupKFold"),
        (lambda: StratifiedKFold(2).split([1, 2]), "stratify by"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()
