import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import preprocessing

from workings import (
    LogisticRegression,
    OneHotEncoder,
    OrdinalEncoder,
    SimpleImputer,
    SpellingUnifier,
    StandardScaler,
    cross_validate,
    datasets,
    make_pipeline,
    unify_spellings,
)

CUTS = {"cut": ["Fair", "Good", "Ideal"]}
ORDERS = {
    "cut": ["Fair", "Good", "Very Good", "Premium", "Ideal"],
    "color": list("JIHGFED"),
    "clarity": ["I3", "I2", "I1", "SI2", "SI1"],
}


@pytest.mark.parametrize("drop", [None, "first"])
def test_indicators_of_diamonds_agree_with_scikit_learn(drop):
    stones = datasets.load("diamonds")[["cut", "color", "clarity"]][::50]
    theirs = preprocessing.OneHotEncoder(drop=drop, sparse_output=False).fit(stones.to_pandas())
    ours = OneHotEncoder(drop=drop).fit_transform(stones)
    assert ours.columns == [name.replace("_", "=") for name in theirs.get_feature_names_out()]
    assert np.array_equal(ours, theirs.transform(stones.to_pandas()))


@given(st.lists(st.tuples(*[st.sampled_from("abcd")] * 2), min_size=2, max_size=20))
def test_both_encoders_agree_with_scikit_learn(rows):
    theirs = preprocessing.OneHotEncoder(handle_unknown="ignore", sparse_output=False).fit(rows[1:])
    assert np.array_equal(OneHotEncoder().fit(rows[1:]).transform(rows), theirs.transform(rows))
    orders = [list("dbca"), list("abdc")]
    expected = preprocessing.OrdinalEncoder(categories=orders).fit_transform(rows)
    assert np.array_equal(OrdinalEncoder(dict(enumerate(orders))).fit_transform(rows), expected)


def test_the_ten_diamonds_get_the_reference_codes():
    coded = OrdinalEncoder(ORDERS, start=1).fit_transform(datasets.load("diamonds_ten"))
    assert coded["cut"].tolist() == [2, 5, 3, 1, 1, 4, 4, 3, 1, 4]
    assert coded["color"].tolist() == [1, 2, 7, 3, 5, 1, 3, 3, 2, 3]
    assert coded["clarity"].tolist() == [5, 5, 5, 4, 3, 4, 3, 3, 3, 3]


def test_an_unseen_category_is_never_coded_like_a_known_one():
    new = {"cut": ["Fair", "Premium"]}
    assert np.array(OneHotEncoder().fit(CUTS).transform(new)).tolist() == [[1, 0, 0], [0, 0, 0]]
    for encoder in [
        OneHotEncoder(drop="first"),
        OneHotEncoder(categories=CUTS),
        OrdinalEncoder(CUTS),
    ]:
        with pytest.raises(ValueError, match=r"'Premium' \(row 2\)"):
            encoder.fit(CUTS).transform(new)


@pytest.mark.parametrize("encoder", [OneHotEncoder(), OrdinalEncoder(CUTS)])
@pytest.mark.parametrize("cuts", [[None], [np.nan, "Fair"], pd.array([None, "Good"], "string")])
def test_a_gap_stays_a_gap(encoder, cuts):
    assert np.isnan(np.array(encoder.fit(CUTS).transform({"cut": cuts}))[0]).all()


def test_numbers_are_categories_only_on_request():
    X = {"class": [3.0, 1.0], "age": [30, 40]}
    assert OneHotEncoder().fit_transform(X).columns == ["class", "age"]
    coded = OneHotEncoder(["class"]).fit(X).transform({"class": [3], "age": [5]})
    assert dict(coded.items()) == {"class=1": 0, "class=3": 1, "age": 5}


def test_rare_and_unseen_categories_can_share_an_indicator():
    encoder = OneHotEncoder(max_categories=3).fit({"c": list("zzzyyab")})
    coded = encoder.transform({"c": list("zaq")})
    assert coded.columns == ["c=y", "c=z", "c=(other)"]
    assert np.array(coded).tolist() == [[0, 1, 0], [0, 0, 1], [0, 0, 1]]


@pytest.mark.parametrize("n", [30, 50_000])
def test_an_id_column_is_refused(n):
    with pytest.raises(ValueError, match=r"names rows.*drop\('id'\)"):
        OneHotEncoder().fit({"id": [f"no. {at}" for at in range(n)]})


def test_indicators_that_cannot_fit_in_memory_are_refused():
    with pytest.raises(ValueError, match="10,000 columns for 50,000 rows.*'town'"):
        OneHotEncoder().fit({"town": [f"t{at % 10_000}" for at in range(50_000)]})


@pytest.mark.parametrize("other", ["fair", "Fair ", "F air"])
def test_two_spellings_are_refused_and_each_offered_fix_works(other):
    X = {"cut": ["Fair", other]}
    with pytest.raises(ValueError, match="only in capitals or spaces"):
        OneHotEncoder().fit(X)
    with pytest.raises(ValueError, match="only in capitals or spaces"):
        OneHotEncoder().fit(CUTS).transform(X)
    assert OneHotEncoder().fit_transform(unify_spellings(X)).columns == ["cut=Fair"]
    assert (
        make_pipeline(SpellingUnifier(), OneHotEncoder()).fit(CUTS).transform(X)["cut=Fair"].all()
    )
    assert OneHotEncoder(categories=X).fit_transform(X).shape == (2, 2)
    assert OneHotEncoder(keep_spellings=True).fit_transform(X).shape == (2, 2)


def test_two_unseen_texts_may_resemble_each_other():
    assert not np.array(OneHotEncoder().fit(CUTS).transform({"cut": ["Poor", "poor"]})).any()


@pytest.mark.parametrize(
    ("categories", "message"),
    [
        (None, "cannot guess the order of 'Fair', 'Good' and 'Ideal'"),
        ({"cut": {"Fair", "Good", "Ideal"}}, "a list for each column"),
        ([["Fair", "Good", "Ideal"]], "a list for each column"),
        ({"cut": ["Fair", "Good", "Fair"]}, "each value once"),
        ({"color": ["D"]}, "no column named 'color'"),
    ],
)
def test_an_order_is_never_guessed(categories, message):
    with pytest.raises(ValueError, match=message):
        OrdinalEncoder(categories).fit(CUTS)


def test_the_dirty_spellings_become_the_true_ones():
    unified, truth = (
        unify_spellings(datasets.load("diamonds_dirty")),
        datasets.load("diamonds_dirty_truth"),
    )
    assert unified["clarity"].tolist() == truth["clarity"].tolist()
    assert np.flatnonzero(unified["cut"] != truth["cut"]).tolist() == [3]


def test_spaces_accents_blanks_and_synonyms():
    texts = ["Very  Good", "verygood", "V. good", "Café", "cafe\u0301\xa0", "cafe", " ", "?", None]
    unified = unify_spellings({"t": texts}, synonyms={"V. Good": "Very Good", "?": None})
    assert unified["t"].tolist() == [*["Very Good"] * 3, "Café", "Café", "cafe", None, None, None]


def test_a_default_pipeline_takes_a_mixed_table_with_gaps_and_a_lone_category():
    birds = datasets.load("penguins")
    birds["island"][0] = "Elsewhere"
    model = make_pipeline(SimpleImputer(), OneHotEncoder(), StandardScaler(), LogisticRegression())
    assert cross_validate(model, birds.drop("species"), birds["species"])["accuracy"].mean() > 0.97
