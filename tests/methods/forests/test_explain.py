from workings import (
    RandomForestRegressor,
    StandardScaler,
    datasets,
    explain,
    make_pipeline,
)

STONES = datasets.load("tree_train")
X, CUT = STONES[["carat", "price"]], STONES["cut"]


def test_forest_votes_average_to_the_prediction():
    model = make_pipeline(StandardScaler(), RandomForestRegressor(30)).fit(X[["carat"]], X["price"])
    assert explain.forest_votes(model, X[[3]])["prediction"].mean() == model.predict(X[[3]])[0]
