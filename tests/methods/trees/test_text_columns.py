import numpy as np
import pytest

from workings import (
    DecisionTreeClassifier,
    OneHotEncoder,
    RandomForestRegressor,
    clone,
    datasets,
    drop_missing,
    explain,
    make_pipeline,
    plots,
)

BIRDS = drop_missing(datasets.load("penguins"))
X = BIRDS[["island", "bill_length", "sex", "species"]]
DAYS = {"sky": ["sunny", "rain", "sunny", "fog"], "wind": [3, 3, 9, 5]}
PLAY = ["yes", "no", "yes", "no"]


@pytest.mark.parametrize("model", [DecisionTreeClassifier(4), RandomForestRegressor(4)], ids=repr)
def test_text_gives_what_its_indicators_give(model):
    y = BIRDS["body_mass"] // 1000
    encoded = make_pipeline(OneHotEncoder(), model).fit(X, y)
    direct = clone(model).fit(X, y)
    assert direct.predict(X).tolist() == encoded.predict(X).tolist()
    parts = np.add.reduceat(encoded[-1].feature_importances_, [0, 3, 4, 6])
    assert direct.feature_importances_ == pytest.approx(parts)


def test_a_question_about_text_reads_as_it_is_asked():
    model = DecisionTreeClassifier().fit(DAYS, PLAY)
    assert str(model).splitlines()[1] == "sky is sunny?"
    assert plots.tree(model).texts[0].get_text().startswith("sky is sunny?")
    assert explain.question(DAYS, PLAY, "sky", "sunny").footer["gain"]["product"] == 0.5
    asked = explain.questions(DAYS, PLAY)["question"].tolist()
    assert (asked[0], len(asked)) == ("sky is sunny", 6)
    path = explain.tree_path(model, {"sky": "snow", "wind": 1})
    assert path.arithmetic(0, "answer").startswith("snow is not sunny")
    assert model.predict([["snow", 1], ["sunny", 1]]).tolist() == ["no", "yes"]


@pytest.mark.parametrize(
    ("sky", "says"), [([None], "'sky' has a missing value in row 1"), ([3], "held text")]
)
def test_what_is_no_category_is_refused(sky, says):
    with pytest.raises(ValueError, match=says):
        DecisionTreeClassifier().fit(DAYS, PLAY).predict({"sky": sky, "wind": [1]})


def test_a_column_of_names_is_refused():
    with pytest.raises(ValueError, match="60 different texts.*drop"):
        DecisionTreeClassifier().fit({"name": [f"n{n}" for n in range(60)]}, [0, 1] * 30)
