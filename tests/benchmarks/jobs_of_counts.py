"""Naive Bayes at the book's size and at ten times that."""

import numpy as np
from sklearn import naive_bayes, pipeline, preprocessing
from sklearn.feature_extraction.text import CountVectorizer

import workings as w

from .jobs import fit_and_predict
from .timing import on_share


def bayes():
    loans, reviews = w.datasets.load("credit"), w.datasets.load("reviews")
    birds = w.drop_missing(w.datasets.load("penguins"))
    for name, ours, theirs, X, y in [
        (
            "Categorical naive Bayes",
            w.CategoricalNB(),
            pipeline.make_pipeline(preprocessing.OrdinalEncoder(), naive_bayes.CategoricalNB()),
            np.asarray(loans[["checking", "history", "purpose", "savings", "employed"]]),
            loans["outcome"],
        ),
        (
            "Gaussian naive Bayes",
            w.GaussianNB(),
            naive_bayes.GaussianNB(),
            np.asarray(birds[birds.columns[2:6]]),
            birds["species"],
        ),
        (
            "Word counts and naive Bayes",
            w.make_pipeline(w.CountVectorizer(), w.MultinomialNB()),
            pipeline.make_pipeline(CountVectorizer(), naive_bayes.MultinomialNB()),
            reviews["text"],
            reviews["sentiment"],
        ),
    ]:
        for times in (1, 10):
            rows, labels = np.concatenate([X] * times), np.tile(y, times)
            title = f"{name}, {len(rows):,} rows"
            yield fit_and_predict(title, ours, theirs, rows, labels, rows, on_share(0.995), 0.5)
