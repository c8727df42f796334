"""Counting words."""

import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn import model_selection, naive_bayes, pipeline
from sklearn.feature_extraction import text

import workings as w

REVIEWS = w.datasets.load("reviews")[::6]
TEXTS = REVIEWS["text"]


@pytest.mark.parametrize(
    "settings",
    [{}, {"min_df": 3, "binary": True}, {"ngram_range": (1, 2), "stop_words": ["the", "is"]}],
)
def test_reviews_are_counted_as_scikit_learn_counts_them(settings):
    ours = w.CountVectorizer(**settings).fit(TEXTS[:200])
    theirs = text.CountVectorizer(**settings).fit(TEXTS[:200])
    assert ours.vocabulary_ == theirs.vocabulary_
    assert ours.get_feature_names_out().tolist() == theirs.get_feature_names_out().tolist()
    restored = pickle.loads(pickle.dumps(ours))
    assert np.array_equal(restored.transform(TEXTS), theirs.transform(TEXTS).toarray())


@pytest.mark.parametrize("kind", [list, np.array, pd.Series, pl.Series, lambda t: {"text": t}])
def test_any_column_will_do_and_an_accent_is_one_letter_however_it_is_stored(kind):
    counts = w.CountVectorizer().fit_transform(kind(["Caf\u00e9 cafe\u0301", ""]))
    assert (counts.columns, counts["café"].tolist()) == (["café"], [2, 0])


def test_the_most_used_words_are_kept_and_of_equals_the_first():
    assert list(w.CountVectorizer(max_features=2).fit(["zz zz cc", "bb"]).vocabulary_) == [
        "bb",
        "zz",
    ]


def test_cross_validation_agrees_with_scikit_learn():
    y, folds = REVIEWS["sentiment"], w.KFold(3)
    ours = w.make_pipeline(w.CountVectorizer(), w.MultinomialNB())
    theirs = pipeline.make_pipeline(text.CountVectorizer(), naive_bayes.MultinomialNB())
    expected = model_selection.cross_val_score(theirs, TEXTS, y, cv=folds)
    assert w.cross_validate(ours, REVIEWS[["text"]], y, folds)["accuracy"] == pytest.approx(
        expected
    )
    assert model_selection.cross_val_score(ours, TEXTS, y, cv=folds) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("X", "says"),
    [
        (REVIEWS, "one column of texts"),
        ([1, 2], "needs texts"),
        (["a", "!"], "No word"),
        ("one text", "a single str"),
        ([f"w{at}" for at in range(15_000)], "limit of 200,000,000.*min_df"),
    ],
    ids=range(5),
)
def test_what_cannot_be_counted_is_explained(X, says):
    with pytest.raises(ValueError, match=says):
        w.CountVectorizer().fit(X)


@pytest.mark.parametrize("name", w.CountVectorizer().get_params())
def test_a_bad_setting_is_named(name):
    with pytest.raises(ValueError, match=name):
        w.CountVectorizer(**{name: "english"}).fit(["some words"])
