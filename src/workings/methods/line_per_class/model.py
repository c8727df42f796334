"""A classifier made of one least-squares line for each class."""

from typing import NoReturn

import numpy as np

from workings.core.supervised import Classifier
from workings.core.ties import are_highest
from workings.methods.least_squares.model import LinearRegression
from workings.tables.arrays import Bools, Column, Data, Floats
from workings.tables.formatting import weighted_sum

FITTING_ERROR = 64  # a fitted line carries more rounding than a given number does


class LinePerClassClassifier(Classifier):
    """Fit a line to each class, and give a row the class of the line that passes nearest.

    Each line predicts the last column from the others, and nearness is measured vertically, in
    that last column. A tie goes to the class that sorts first. There are no probabilities.

    Attributes:
        lines_: A fitted `LinearRegression` for each class in `classes_`.

    Examples:
        >>> rows = {"age": [20, 40, 20, 40], "minutes": [80, 90, 95, 100]}
        >>> model = LinePerClassClassifier().fit(rows, ["male", "male", "female", "female"])
        >>> model.predict({"age": [30], "minutes": [88]})
        array(['male'], dtype=object)
    """

    is_weak = True

    def learn(self, X: Data, y: Data) -> None:
        features = self.learn_features(X)
        codes = self.learn_classes(y, features)
        if features.shape[1] < 2:
            raise ValueError(
                "LinePerClassClassifier predicts the last column from the others, so it needs at "
                "least two columns, but got one."
            )
        self.lines_ = []
        for code, label in enumerate(self.classes_):
            rows = features[codes == code]
            if len(rows) < 2:
                raise ValueError(f"Class {label} has one row, but a line needs two. Add more rows.")
            self.lines_.append(LinearRegression().fit(rows[:, :-1], rows[:, -1]))

    def distances(self, X: Data) -> Floats:
        """How far each row is above or below each class's line."""
        features = self.match_features(X)
        heights = np.array([line.predict(features[:, :-1]) for line in self.lines_])
        return np.abs(features[:, -1] - heights).T

    def predict(self, X: Data) -> Column:
        """The class of the nearest line."""
        nearest = self.nearest_lines(X).argmax(axis=1)
        return self.classes_[nearest]

    def nearest_lines(self, X: Data) -> Bools:
        """For each row and each class, whether no other class's line is nearer."""
        heights = self.match_features(X)[:, -1:]
        return are_highest(-self.distances(X), given=heights * FITTING_ERROR)

    @property
    def predict_proba(self) -> NoReturn:
        """Not available: a distance to a line is no probability."""
        raise AttributeError("LinePerClassClassifier has no probabilities. Use LogisticRegression.")

    def describe(self) -> str:
        *others, last = self.columns_
        lines = [
            f"{label}: {last} = {weighted_sum(line.intercept_, line.coef_, others)}"
            for label, line in zip(self.classes_, self.lines_, strict=True)
        ]
        return "\n".join([*lines, "Predicts the class of the nearest line."])
