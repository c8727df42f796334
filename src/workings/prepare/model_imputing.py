"""Fill each gap with a model's prediction from the rest of its row."""

from typing import Any

import numpy as np

from workings.core.estimator import clone, role_of
from workings.core.settings import check_whole
from workings.prepare.correlating import correlation_matrix
from workings.prepare.imputing import Imputer
from workings.prepare.transformer import Chosen
from workings.tables.arrays import Bools, Data, Floats, Ints
from workings.tables.formatting import listing

ROWS_PER_FEATURE = 3  # with fewer rows than this for each feature, a model mostly fits noise


class ModelImputer(Imputer):
    """Treat a column with gaps as a label, and predict it from the other numeric columns.

    A row may lack some of those too. So each combination of known columns gets its own copy of the
    model, fitted on the training rows that have them all, and no estimate rests on another. Where
    there are fewer than three such rows for each feature, the least correlated features are left
    out. A row with nothing to go on gets the mean, and text gets its most frequent value.

    Args:
        model: Any regression model, ours or scikit-learn's.
        columns: The columns to fill and to predict from. By default, all of them.
        max_features: How many columns may help to predict another: those most correlated with it.

    Examples:
        >>> from workings import LinearRegression
        >>> stones = {"width": [4, 5, 6, 9], "carat": [0.4, 0.8, 1.2, None]}
        >>> ModelImputer(LinearRegression()).fit_transform(stones)["carat"]
        array([0.4, 0.8, 1.2, 2.4])
    """

    def __init__(self, model: Any, columns: Chosen = None, max_features: int = 6) -> None:
        self.model = model
        self.columns = columns
        self.max_features = max_features

    def learn(self, X: Data, y: Data) -> None:
        check_whole("max_features", self.max_features)
        self.model_ = clone(self.model)
        if role_of(self.model_) != "regressor":
            raise ValueError(
                f"model must predict numbers, as LinearRegression() does, but got {self.model!r}."
            )
        self.rows_ = self._learn_fills(X)[0].copy(order="F")
        strength = np.abs(correlation_matrix(self.rows_))
        np.fill_diagonal(strength, np.nan)
        ranked = np.argsort(-strength, axis=1, kind="stable")[:, : self.max_features]
        self.helpers_ = [best[~np.isnan(strength[at, best])] for at, best in enumerate(ranked)]

    def estimates(self, numbers: Floats, gaps: dict[str, Bools]) -> dict[str, Any]:
        estimates = super().estimates(numbers, gaps)
        for at, name in enumerate(self.numeric_):
            if name in gaps and len(self.helpers_[at]):
                estimates[name] = self._predict_column(at, numbers[gaps[name]])
        return estimates

    def _predict_column(self, target: int, queries: Floats) -> Floats:
        helpers = self.helpers_[target]
        patterns, group = np.unique(~np.isnan(queries[:, helpers]), axis=0, return_inverse=True)
        predictions = np.full(len(queries), self.fills_[self.numeric_[target]])
        for at, known in enumerate(patterns):
            features, usable = self._training_part(target, helpers[known])
            if len(features):
                rows, asked = self.rows_[:, features][usable], group.ravel() == at
                model = clone(self.model_).fit(rows, self.rows_[usable, target])
                predictions[asked] = model.predict(queries[asked][:, features])
        return predictions

    def _training_part(self, target: int, offered: Ints) -> tuple[Ints, Bools]:
        """The offered features that leave enough complete training rows, and those rows."""
        features: list[int] = []
        usable = ~np.isnan(self.rows_[:, target])
        for feature in offered:
            left = usable & ~np.isnan(self.rows_[:, feature])
            if np.count_nonzero(left) >= ROWS_PER_FEATURE * (len(features) + 1):
                features, usable = [*features, feature], left
        return np.array(features, dtype=np.intp), usable

    def describe(self) -> str:
        lines = [
            f"{name}: from {listing(self.numeric_[at] for at in helpers)}"
            for name, helpers in zip(self.numeric_, self.helpers_, strict=True)
        ]
        return "\n".join(
            [f"Predicts gaps with {self.model_!r}, from at most these columns.", *lines]
        )
