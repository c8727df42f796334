import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from workings import (
    DecisionTreeClassifier,
    Undefined,
    classification_measures,
    confusion_counts,
    confusion_matrix,
    datasets,
    expected_counts,
    f1_score,
    measures_by_class,
    measures_by_group,
    precision_score,
    recall_score,
)

pairs = st.lists(st.tuples(st.sampled_from("abcd"), st.sampled_from("abcd")), max_size=40)


@pytest.mark.parametrize(
    ("letters", "truth", "counts", "accuracy"),
    [
        ("OPPOOOPPPP", "tree_test", (3, 1, 1, 5), 0.8),
        ("OPPOOOOPPP", "tree_test", (3, 2, 1, 4), 0.7),
        ("OPPOOOOOPP", "tree_test", (3, 3, 1, 3), 0.6),
        ("OPPOOOPPPP", "given_predictions", (4, 0, 1, 5), 0.9),
        ("OOPOOOPPPP", "given_predictions", (4, 1, 1, 4), 0.8),
        ("OPPOOOOPPP", "given_predictions", (4, 1, 1, 4), 0.8),
        ("OOPOOOOPPP", "given_predictions", (4, 2, 1, 3), 0.7),
        ("OPPOOOOOPP", "given_predictions", (4, 2, 1, 3), 0.7),
    ],
)
def test_counts_on_the_ten_diamonds(letters, truth, counts, accuracy):
    cuts = datasets.load(truth)["cut"]
    predicted = [{"O": "Okay", "P": "Perfect"}[letter] for letter in letters]
    assert confusion_counts(cuts, predicted, positive="Okay") == counts
    assert classification_measures(cuts, predicted, "Okay")["accuracy"] == accuracy


def test_every_measure_of_the_given_predictions():
    stones = datasets.load("given_predictions")
    assert classification_measures(stones["cut"], stones["predicted"], "Okay") == {
        "accuracy": 7 / 10,
        "sensitivity": 4 / 5,
        "specificity": 3 / 5,
        "precision": 2 / 3,
        "npv": 3 / 4,
        "f1": 8 / 11,
    }


def test_counts_of_the_fitted_tree():
    train, test = datasets.load("tree_train"), datasets.load("tree_test")
    model = DecisionTreeClassifier().fit(train[["carat", "price"]], train["cut"])
    assert confusion_counts(test["cut"], model.predict(test), "Okay") == (3, 1, 1, 5)


@given(pairs)
def test_agrees_with_scikit_learn(rows):
    truth, predicted = map(list, zip(("a", "b"), *rows, strict=True))
    assert np.array_equal(
        confusion_matrix(truth, predicted), metrics.confusion_matrix(truth, predicted)
    )
    cells = metrics.multilabel_confusion_matrix(truth, predicted).reshape(-1, 4)
    theirs = metrics.precision_recall_fscore_support(
        truth, predicted, average=None, zero_division=np.nan
    )
    for at, (label, measures) in enumerate(measures_by_class(truth, predicted).items()):
        assert confusion_counts(truth, predicted, label) == tuple(cells[at, [3, 1, 2, 0]])
        ours = [
            score(truth, predicted, label) for score in (precision_score, recall_score, f1_score)
        ]
        np.testing.assert_allclose(ours, [column[at] for column in theirs[:3]])
        np.testing.assert_equal(measures, classification_measures(truth, predicted, label))


@pytest.mark.parametrize("n_copies", [1, 400])
@pytest.mark.parametrize("kind", [list, np.array, pd.Series, pl.Series])
@pytest.mark.parametrize("labels", [("no", "yes"), (0, 1), (False, True), (-1.0, 1.0)])
def test_the_usual_labels_settle_the_positive_class(labels, kind, n_copies):
    truth = kind([labels[code] for code in [1, 1, 1, 0, 0, 0] * n_copies])
    predicted = kind([labels[code] for code in [0, 0, 1, 0, 0, 0] * n_copies])
    assert confusion_counts(truth, predicted) == (n_copies, 0, 2 * n_copies, 3 * n_copies)


def test_the_matrix_keeps_classes_that_no_row_has():
    noes = ["no"] * 3
    assert confusion_matrix(noes, noes, labels=["no", "yes"]).tolist() == [[3, 0], [0, 0]]
    assert confusion_matrix(noes, noes, labels=["yes", "no"]).tolist() == [[0, 0], [0, 3]]
    assert confusion_matrix(noes, ["yes"] * 3).tolist() == [[0, 3], [0, 0]]
    assert confusion_counts(noes, noes, positive="yes") == (0, 0, 0, 3)
    assert confusion_counts([0, 0], [0, 0]) == (0, 0, 0, 2)


@pytest.mark.parametrize(
    ("truth", "predicted", "undefined"),
    [
        ([0, 1], [0, 0], {"precision"}),
        ([0, 1], [1, 1], {"npv"}),
        ([0, 0], [0, 1], {"sensitivity"}),
        ([1, 1], [0, 1], {"specificity"}),
        ([0, 0], [0, 0], {"sensitivity", "precision", "f1"}),
    ],
)
def test_nothing_to_divide_by_is_undefined(truth, predicted, undefined):
    measures = classification_measures(truth, predicted)
    assert {name for name, value in measures.items() if isinstance(value, Undefined)} == undefined


@given(st.lists(st.tuples(st.booleans(), st.booleans(), st.sampled_from("xyz")), min_size=1))
def test_a_group_is_measured_as_if_alone(rows):
    truth, predicted, groups = map(np.array, zip(*rows, strict=True))
    by_group = measures_by_group(truth, predicted, groups)
    assert list(by_group) == sorted(set(groups))
    for name, measures in by_group.items():
        alone = classification_measures(truth[groups == name], predicted[groups == name])
        np.testing.assert_equal(measures, alone)


def test_many_classes_need_no_matrix():
    ids = np.arange(6000)
    assert measures_by_class(ids, ids)[5999]["f1"] == 1
    with pytest.raises(ValueError, match="6,000 classes"):
        confusion_matrix(ids, ids)


def test_expected_counts_match_a_simulation():
    people = datasets.make_screening(100_000, prevalence=0.1, sensitivity=0.8, specificity=0.95)
    expected = expected_counts(0.1, 0.8, 0.95, n_rows=100_000)
    assert expected == pytest.approx((8000, 4500, 2000, 85500))
    assert confusion_counts(people["truth"], people["test"], "sick") == pytest.approx(
        expected, abs=450
    )


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: f1_score(["a", "b"], ["a", "b"], "A"), "one of the classes 'a' and 'b'.*'A'"),
        (lambda: f1_score(["a", "b"], ["a", "b"], ["a"]), "one of the classes"),
        (lambda: f1_score(["a"], ["a"], 1), "one of the classes"),
        (lambda: f1_score(["ok"], ["ok"]), "which class is the positive"),
        (lambda: f1_score(list("abc"), list("abc")), "3 classes.*positive='c'"),
        (lambda: f1_score([0, 1], [0.2, 0.9]), "y_pred holds numbers such as 0.2"),
        (lambda: f1_score([0, 1], ["0", "1"]), "text never equals a number"),
        (lambda: f1_score([0, 1], [0]), "lengths differ"),
        (lambda: f1_score(["a", None], ["a", "b"]), "missing label in row 2"),
        (lambda: f1_score(np.tile([0, np.nan], 600), np.zeros(1200)), "missing label in row 2"),
        (lambda: confusion_matrix([0, 1], [0, 2], labels=[0, 1]), "no row is left out"),
        (lambda: confusion_matrix([0, 1], [0, 1], labels=[0, 1, 1]), "each class once"),
        (lambda: measures_by_group([0, 1], [0, 1], ["a", None]), "missing value in row 2"),
        (lambda: measures_by_group([0, 1], [0, 1], ["a"]), "lengths differ"),
        (lambda: expected_counts(5, 0.9, 0.9), "prevalence must be"),
    ],
)
def test_bad_input_is_explained(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_measures_match_the_chapters_program(program):
    plain = program("judge")
    truth, said = np.random.default_rng(0).choice(list("abc"), (2, 200)).tolist()
    assert confusion_counts(truth, said, "b") == plain.count_outcomes(truth, said, "b")
    found = classification_measures(truth, said, "b")
    expected = [measure(truth, said, "b") for measure in (plain.recall, plain.precision, plain.f1)]
    assert [found["sensitivity"], found["precision"], found["f1"]] == expected
