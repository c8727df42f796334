from workings import (
    RandomForestClassifier,
    datasets,
    plots,
)

VOTERS = datasets.make_voters(200)
X, PARTY = VOTERS[["age", "distance"]], VOTERS["party"]


def test_the_forests_curve_ends_at_its_score():
    model, new = RandomForestClassifier(9).fit(X, PARTY), datasets.make_voters(99, random_state=1)
    together, alone = plots.forest_size(model, new, new["party"]).lines
    assert together.get_ydata()[-1] == model.score(new, new["party"])
    assert alone.get_ydata()[4] == model.estimators_[4].score(new, new["party"])
