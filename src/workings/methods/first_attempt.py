"""A handful of models to try first on a table that is new to you."""

from workings.core.pipeline import Pipeline, make_pipeline
from workings.evaluate.baselines import DummyClassifier, DummyRegressor
from workings.methods.least_squares.model import LinearRegression
from workings.methods.logistic.model import LogisticRegression
from workings.methods.neighbors.model import KNeighborsClassifier, KNeighborsRegressor
from workings.methods.trees.model import DecisionTreeClassifier, DecisionTreeRegressor
from workings.prepare.encoding import OneHotEncoder
from workings.prepare.imputing import SimpleImputer
from workings.prepare.scaling import StandardScaler
from workings.prepare.spelling import SpellingUnifier
from workings.prepare.tasks import choose_task
from workings.tables.arrays import Data


def first_models(y: Data, task: str | None = None) -> dict[str, Pipeline]:
    """A baseline and three methods, unfitted, each behind the preparation that it needs.

    Args:
        y: The labels. Text, categories, or just two different whole numbers mean classes. From 3
            to 20 whole numbers that recur could be classes or amounts, so they need `task`.
        task: "classification" or "regression".

    Examples:
        >>> first_models(["cat", "dog"])["linear"][-1]
        LogisticRegression()
        >>> first_models([1.5, 2.5, 4.0])["linear"][-1]
        LinearRegression()
    """
    classify = choose_task(y, task, "first_models") == "classification"
    baseline = DummyClassifier() if classify else DummyRegressor()
    linear = LogisticRegression() if classify else LinearRegression()
    tree = DecisionTreeClassifier if classify else DecisionTreeRegressor
    neighbors = KNeighborsClassifier() if classify else KNeighborsRegressor()
    prepare = [
        SpellingUnifier(keep_spellings=True),
        SimpleImputer(text="category"),
        OneHotEncoder(keep_spellings=True),
    ]
    return {
        "baseline": make_pipeline(*prepare, baseline),
        "linear": make_pipeline(*prepare, StandardScaler(), linear),
        "tree": make_pipeline(*prepare, tree(max_depth=3)),
        "neighbors": make_pipeline(*prepare, StandardScaler(), neighbors),
    }
