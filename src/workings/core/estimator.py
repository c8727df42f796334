"""What every estimator shares: settings, fitting, and remembering its columns."""

import copy
import inspect
import sys
from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any, Self, TypeVar

import numpy as np

from workings.core.checks import as_features, as_table, has_names
from workings.tables.arrays import Column, Data, Floats
from workings.tables.formatting import counted, listing
from workings.tables.pandas_habits import check_same_order
from workings.tables.table import Table, table_of

Model = TypeVar("Model")


class NotFittedError(ValueError):
    """A model was asked for a result before it had learned anything.

    Examples:
        >>> from workings import LogisticRegression
        >>> try:
        ...     LogisticRegression().predict([[1.0]])
        ... except NotFittedError as error:
        ...     print(error)
        This LogisticRegression has not learned anything yet. Call its fit method first.
    """


class Estimator:
    """Something that learns from rows. Build on it to write a method of your own.

    A subclass stores its settings in `__init__`, unchanged and under their own names, and writes
    `learn`. In return it takes any kind of table, finds its columns by name, and works in pipelines
    and in scikit-learn's tools. For a model that predicts, start from `Classifier` or `Regressor`.

    Examples:
        >>> class Middle(Estimator):
        ...     def learn(self, X, y):
        ...         self.middle_ = np.median(self.learn_features(X), axis=0)
        >>> Middle().fit({"age": [20, 30, 70]}).middle_
        array([30.])
    """

    role: str | None = None  # classifier, regressor, clusterer or transformer
    takes_gaps = False  # whether X may have missing values
    is_weak = False  # whether it is only there to be beaten

    columns_: list[str]  # the names of the columns that it was fitted on
    named_: bool  # whether the reader gave those names

    def fit(self, X: Data, y: Data = None) -> Self:
        """Learn from the rows of X, and from their labels y if the method uses any."""
        check_same_order(X, y)
        # Learning happens on a blank copy, so that bad input leaves an earlier fit whole.
        learner = type(self)(**self.get_params(deep=False))
        learner.learn(X, y)
        for name in [name for name in vars(self) if name.endswith("_")]:
            delattr(self, name)
        vars(self).update(vars(learner))
        return self

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The settings by name. With `deep`, also those of inner models, as `outer__inner`."""
        settings = {name: getattr(self, name) for name in _defaults(type(self))}
        for outer, part in self._parts().items() if deep else ():
            settings[outer] = part
            inner = part.get_params() if hasattr(part, "get_params") else {}
            settings |= {f"{outer}__{name}": value for name, value in inner.items()}
        return settings

    def set_params(self, **settings: Any) -> Self:
        """Change settings. They take effect at the next `fit`."""
        for name, value in settings.items():
            outer, _, inner = name.partition("__")
            if inner and outer in self._parts():
                self._set_part(outer, clone(self._parts()[outer]).set_params(**{inner: value}))
            elif name in _defaults(type(self)):
                setattr(self, name, value)
            elif name in self._parts():
                self._set_part(name, value)
            else:
                raise ValueError(
                    f"{type(self).__name__} has no setting named {name!r}. "
                    f"Its settings are {listing(self.get_params(), most=40)}."
                )
        return self

    def __repr__(self) -> str:
        changed = [
            f"{name}={getattr(self, name)!r}"
            for name, default in _defaults(type(self)).items()
            if repr(getattr(self, name)) != repr(default)
        ]
        return f"{type(self).__name__}({', '.join(changed)})"

    def __str__(self) -> str:
        return self.describe() if self.__sklearn_is_fitted__() else f"{self!r}, not fitted yet"

    def __sklearn_is_fitted__(self) -> bool:
        return "columns_" in vars(self)

    def __sklearn_tags__(self) -> Any:
        """Tell scikit-learn what this is. Only scikit-learn calls it, so only then is it loaded."""
        from workings.core.scikit_learn import tags_of

        return tags_of(self)

    def __sklearn_clone__(self) -> Self:
        return type(self)(**_fresh(self.get_params(deep=False)))

    @property
    def n_features_in_(self) -> int:
        """The number of columns that it was fitted on."""
        return len(self.columns_)

    @property
    def feature_names_in_(self) -> Column:
        """Their names, if it was given any."""
        if not self.named_:
            raise AttributeError(f"{type(self).__name__} was fitted on columns without names.")
        return np.array(self.columns_, dtype=object)

    def learn(self, X: Data, y: Data) -> None:
        """What a subclass writes, and `fit` calls: check the settings, then learn.

        Read X with `learn_features` or `learn_table`, and keep what is learned in attributes whose
        names end in an underscore.
        """
        raise NotImplementedError(f"{type(self).__name__} needs a method learn(self, X, y).")

    def describe(self) -> str:
        """What the fitted estimator learned, in a learner's words. Printing shows this."""
        return f"{self!r}, fitted on {listing(self.columns_)}"

    def _parts(self) -> dict[str, Any]:
        """The estimators inside this one, by name."""
        settings = self.get_params(deep=False)
        return {name: value for name, value in settings.items() if hasattr(value, "get_params")}

    def _set_part(self, name: str, part: Any) -> None:
        setattr(self, name, part)

    def check_fitted(self) -> None:
        """Refuse to go on before `fit` has been called."""
        if self.__sklearn_is_fitted__():
            return
        error = NotFittedError
        if "sklearn" in sys.modules:
            error = import_module("workings.core.scikit_learn").NotFittedError
        raise error(
            f"This {type(self).__name__} has not learned anything yet. Call its fit method first."
        )

    def learn_features(self, X: Data, gaps: bool = False) -> Floats:
        """Training rows as a matrix of numbers. Remembers their columns."""
        features, self.columns_ = as_features(X, type(self).__name__, gaps=gaps)
        self.named_ = has_names(X)
        return features

    def learn_table(self, X: Data) -> Table:
        """Training rows as a table, which may hold text and gaps. Remembers their columns."""
        table = as_table(X)
        self.columns_, self.named_ = table.columns, has_names(X)
        return table

    def match_features(self, X: Data, gaps: bool = False) -> Floats:
        """New rows as a matrix of numbers, with the columns in their training order."""
        features, names = as_features(X, type(self).__name__, self._names_wanted(X), gaps)
        self._check_width(X, len(names))
        return features

    def match_table(self, X: Data) -> Table:
        """New rows as a table, with the columns in their training order."""
        table = as_table(X, self._names_wanted(X))
        self._check_width(X, len(table.columns))
        return table_of(dict(zip(self.columns_, dict(table.items()).values(), strict=True)))

    def _names_wanted(self, X: Data) -> list[str] | None:
        """Columns are matched by name if both sides have names, and otherwise by position."""
        self.check_fitted()
        return self.columns_ if self.named_ and has_names(X) else None

    def _check_width(self, X: Data, n_columns: int) -> None:
        if n_columns != len(self.columns_):
            fix = "Pass the same columns."
            if not has_names(X) and np.ndim(X) == 1:
                fix += " For a single row, put its values in a list inside a list."
            raise ValueError(
                f"{type(self).__name__} was fitted on {counted(len(self.columns_), 'column')} "
                f"({listing(self.columns_)}), but got {n_columns}. {fix}"
            )


def clone(model: Model) -> Model:
    """A new, unfitted model with the same settings.

    Examples:
        >>> from workings import LogisticRegression
        >>> print(clone(LogisticRegression(alpha=5).fit([1, 2], ["no", "yes"])))
        LogisticRegression(alpha=5), not fitted yet
    """
    if isinstance(model, type) or not hasattr(model, "fit"):
        raise ValueError(
            f"Expected a model, such as LinearRegression() with its parentheses, but got {model!r}."
        )
    if hasattr(model, "__sklearn_clone__"):
        return model.__sklearn_clone__()
    if hasattr(model, "get_params"):
        return type(model)(**_fresh(model.get_params(deep=False)))
    twin = copy.deepcopy(model)  # a reader's own class, which may keep its settings in any way
    for name in [name for name in vars(twin) if name.endswith("_")]:
        delattr(twin, name)
    return twin


def role_of(model: Any) -> str | None:
    """Whether a model is a classifier, a regressor or something else. None if it does not say."""
    if isinstance(model, Estimator) or not hasattr(model, "__sklearn_tags__"):
        return getattr(model, "role", None)
    return model.__sklearn_tags__().estimator_type


def _fresh(setting: Any) -> Any:
    if type(setting) in (list, tuple):
        return type(setting)(map(_fresh, setting))
    if type(setting) is dict:
        return {name: _fresh(value) for name, value in setting.items()}
    is_model = hasattr(setting, "fit") and not isinstance(setting, type)
    return clone(setting) if is_model else copy.copy(setting)


def _read_defaults(estimator: type) -> dict[str, Any]:
    """Each setting's default, read from the signature of `__init__`."""
    return {name: p.default for name, p in inspect.signature(estimator).parameters.items()}


_defaults: Callable[[type], dict[str, Any]] = cache(_read_defaults)
