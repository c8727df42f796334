"""A handful of models to try first on a table that is new to you."""

from workings.core.checks import as_values
from workings.core.pipeline import Pipeline, make_pipeline
from workings.core.settings import check_choice
from workings.evaluate.baselines import DummyClassifier, DummyRegressor
from workings.methods.least_squares.model import LinearRegression
from workings.methods.logistic.model import LogisticRegression
from workings.methods.neighbors.model import KNeighborsClassifier, KNeighborsRegressor
from workings.methods.trees.model import DecisionTreeClassifier, DecisionTreeRegressor
from workings.prepare.encoding import OneHotEncoder
from workings.prepare.imputing import SimpleImputer
from workings.prepare.roles import different_values
from workings.prepare.scaling import StandardScaler
from workings.prepare.spelling import SpellingUnifier
from workings.tables.arrays import Data
from workings.tables.columns import is_text


def first_models(y: Data, task: str | None = None) -> dict[str, Pipeline]:
    """A baseline and three methods, unfitted, each behind the preparation that it needs.

    Args:
        y: The labels. Text, or just two different whole numbers, means classes.
        task: "classification" or "regression", to overrule that.

    Examples:
        >>> first_models(["cat", "dog"])["linear"][-1]
        LogisticRegression()
        >>> first_models([1.5, 2.5, 4.0])["linear"][-1]
        LinearRegression()
    """
    classify = _has_classes(y, task)
    baseline = DummyClassifier() if classify else DummyRegressor()
    linear = LogisticRegression() if classify else LinearRegression()
    tree = DecisionTreeClassifier if classify else DecisionTreeRegressor
    neighbors = KNeighborsClassifier() if classify else KNeighborsRegressor()
    prepare = [SpellingUnifier(), SimpleImputer(), OneHotEncoder()]
    return {
        "baseline": make_pipeline(*prepare, baseline),
        "linear": make_pipeline(*prepare, StandardScaler(), linear),
        "tree": make_pipeline(*prepare, tree(max_depth=3)),
        "neighbors": make_pipeline(*prepare, StandardScaler(), neighbors),
    }


def _has_classes(y: Data, task: str | None) -> bool:
    check_choice("task", task, [None, "classification", "regression"])
    labels = as_values(y)
    if task is None:
        return is_text(labels) or (different_values(labels) == 2 and not (labels % 1).any())
    return task == "classification"
