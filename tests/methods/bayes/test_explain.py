"""The worked tables and figures of naive Bayes."""

import matplotlib.pyplot as plt
import numpy as np
import pytest
from tables.test_arithmetic import check_arithmetic

import workings as w
from workings import explain, plots

DAYS = w.datasets.load("play_tennis")
TEXTS = w.make_pipeline(w.CountVectorizer(), w.MultinomialNB()).fit(
    ["good good food", "good", "bad food"], ["yes", "yes", "no"]
)


def days(alpha):
    return w.CategoricalNB(alpha).fit(DAYS.drop("play"), DAYS["play"])


def test_bayes_rule_gives_the_share_among_the_matching_rows():
    table = explain.bayes_rule(DAYS[["outlook"]], DAYS["play"], "sunny")
    assert table["likelihood"] == pytest.approx([3 / 5, 2 / 9])
    assert table["posterior"] == pytest.approx([3 / 5, 2 / 5])
    with pytest.raises(ValueError, match="'sunny'.*'snow'"):
        explain.bayes_rule(DAYS["outlook"], DAYS["play"], "snow")


@pytest.mark.parametrize("logs", [False, True])
@pytest.mark.parametrize("alpha", [0, 0.5, 1])
def test_every_day_can_be_redone(alpha, logs):
    model = days(alpha)
    check_arithmetic(explain.likelihoods(model, "outlook"))
    for at in range(0, 14, 2):
        table = explain.naive_bayes(model, DAYS[[at]], logs)
        check_arithmetic(table)
        assert table.value("probability", "no") == model.predict_proba(DAYS[[at]])[0, 0]


@pytest.mark.parametrize("logs", [False, True])
@pytest.mark.parametrize("text", ["good good food zebra", "", "bad " * 10_000], ids=len)
def test_a_text_can_be_redone(text, logs):
    table = explain.naive_bayes(TEXTS, text, logs)
    check_arithmetic(table)
    assert ("sum" in table.footer) == (logs or len(text) > 100)


def test_a_tiny_product_is_not_printed_as_zero():
    birds = w.drop_missing(w.datasets.load("penguins"))
    model = w.GaussianNB().fit(birds[birds.columns[2:6]], birds["species"])
    check_arithmetic(explain.naive_bayes(model, birds[[0]]))


def test_words_are_smoothed_over_the_whole_vocabulary():
    assert explain.likelihoods(TEXTS)["share in yes"] == pytest.approx([1 / 7, 2 / 7, 4 / 7])


def test_the_note_names_a_tie_and_what_was_left_out():
    model = w.CategoricalNB().fit({"sky": ["sun", "rain"]}, ["b", "a"])
    note = explain.naive_bayes(model, ["fog"]).note
    assert all(part in note for part in ("unseen category: 'sky'", "tied", "prediction is 'a'"))


def test_the_bars_add_up_to_the_log_odds_even_when_some_are_joined():
    reviews = w.datasets.load("reviews")[:200]
    model = w.clone(TEXTS).fit(reviews["text"], reviews["sentiment"])
    text = " ".join(reviews["text"][:4])
    bars = [bar.get_width() for bar in plots.evidence(model, text).patches]
    no, yes = model.predict_proba([text])[0]
    assert (len(bars), sum(bars)) == (14, pytest.approx(np.log(yes / no)))
    plt.close("all")


def test_each_bell_has_an_area_of_one():
    model = w.GaussianNB().fit([3, 5, 20, 90], list("aabb"))
    areas = [np.trapezoid(*line.get_data()[::-1]) for line in plots.bell_curves(model, "x").lines]
    assert areas == pytest.approx([1, 1], abs=0.01)
    plt.close("all")
