"""A result that depends on the positive class never guesses which one that is."""

import numpy as np
import pytest

import workings as w
from workings import explain, plots

FRAUD = ["fraud", "ok", "ok", "fraud"]
SCORES = np.array([0.9, 0.2, 0.6, 0.4])  # of fraud
BOTH = np.column_stack([SCORES, 1 - SCORES])
QUESTION = "positive='fraud' or positive='ok'"
X = [1, 8, 9, 2] * 5


@pytest.mark.parametrize("labels", [("fraud", "ok"), (1, 2), (2, 0), ("Yes", "yes"), ("M", "F")])
def test_labels_that_settle_nothing_get_a_question(labels):
    sought, other = labels
    truth = [sought, other, other, sought]
    with pytest.raises(ValueError, match="positive=.* or positive="):
        w.recall_score(truth, [other] * 4)
    assert w.recall_score(truth, [other] * 4, positive=sought) == 0


@pytest.mark.parametrize(
    "labels",
    [(1, 0), (1.0, 0.0), (1, -1), (True, False), ("yes", "no"), ("Yes", "no"), ("TRUE", "FALSE")],
)
def test_labels_that_settle_it_need_nothing(labels):
    sought, other = labels
    assert w.confusion_counts([sought, other, other], [other] * 3) == (0, 0, 1, 2)
    assert w.confusion_counts([other] * 2, [other] * 2) == (0, 0, 0, 2)


@pytest.mark.parametrize(
    "call",
    [
        *(
            lambda f=f: f(FRAUD, FRAUD)
            for f in (w.f1_score, w.classification_measures, explain.measures, explain.outcomes)
        ),
        *(
            lambda f=f: f(FRAUD, SCORES)
            for f in (w.roc_auc_score, w.log_loss, w.brier_score_loss, explain.roc, plots.threshold)
        ),
        lambda: w.average_precision_score(FRAUD, BOTH),
        lambda: w.measures_by_group(FRAUD, FRAUD, list("aabb")),
        lambda: w.cross_validate(w.LogisticRegression(), X, FRAUD * 5)["f1"],
        lambda: w.cross_validate(w.LogisticRegression(), X, FRAUD * 5).summary("precision"),
        lambda: w.compare_models({"a": w.LogisticRegression()}, X, FRAUD * 5, measure="f1"),
        lambda: w.compare_models({"a": w.LogisticRegression()}, X, FRAUD * 5).summary("f1"),
        lambda: w.LogisticRegression(threshold=0.2).fit(X, FRAUD * 5),
    ],
)
def test_whatever_depends_on_it_asks(call):
    with pytest.raises(ValueError, match=QUESTION):
        call()


def test_whatever_does_not_depend_on_it_needs_nothing():
    for measure in (w.roc_auc_score, w.log_loss, w.brier_score_loss):
        assert measure(FRAUD, BOTH) == pytest.approx(measure(FRAUD, SCORES, positive="fraud"))
    assert "positive" not in explain.confusion(FRAUD, FRAUD).note
    by_group = explain.measures_by_group(FRAUD, FRAUD, list("aabb"), measures=["accuracy"])
    assert by_group["accuracy"].tolist() == [1, 1]
    results = w.cross_validate(w.LogisticRegression(), X, FRAUD * 5)
    assert results.measures == ["accuracy", "auroc"]
    assert results.mean("auroc") == 1
    assert "probability of ok" in results.predictions.columns


def test_a_lower_threshold_finds_more_of_the_positive_class():
    model = w.LogisticRegression(threshold=0.2, positive="fraud").fit(X, FRAUD * 5)
    rows = np.linspace(0, 10, 50)
    is_likely_enough = model.predict_proba(rows)[:, 0] >= 0.2
    assert (model.predict(rows) == "fraud").tolist() == is_likely_enough.tolist()
    assert "Predicts fraud from 0.2 up, and otherwise ok." in str(model)
