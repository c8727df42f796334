"""What all regressors share, and what all classifiers share."""

from workings.core.checks import as_numbers, check_same_length, name_of
from workings.core.estimator import Estimator
from workings.core.labels import encode_labels
from workings.core.scores import accuracy_score, r2_score
from workings.core.ties import are_highest, first_highest
from workings.tables.arrays import Column, Data, Floats, Ints
from workings.tables.formatting import listing
from workings.tables.pandas_habits import check_same_order


class Regressor(Estimator):
    """A model that predicts a number. A subclass writes `learn` and `predict`.

    Examples:
        >>> import numpy as np
        >>> class Midrange(Regressor):
        ...     def learn(self, X, y):
        ...         labels = self.learn_target(y, self.learn_features(X))
        ...         self.middle_ = (labels.min() + labels.max()) / 2
        ...     def predict(self, X):
        ...         return np.full(len(self.match_features(X)), self.middle_)
        >>> Midrange().fit([1, 2, 3], [10, 12, 30]).predict([4])
        array([20.])
    """

    role = "regressor"

    target_: str  # the name of y if it came with one, and otherwise "y"

    def predict(self, X: Data) -> Floats:
        """The predicted number for each row."""
        raise NotImplementedError

    def score(self, X: Data, y: Data) -> float:
        """R² of the predictions for X, against the true values y."""
        check_same_order(X, y)
        return r2_score(y, self.predict(X))

    def learn_target(self, y: Data, rows: Data) -> Floats:
        """The training labels as numbers, one for each of `rows`."""
        target = as_numbers(y, "y", type(self).__name__)
        check_same_length(X=rows, y=target)
        self.target_ = name_of(y, "y")
        return target


class Classifier(Estimator):
    """A model that predicts a class. A subclass writes `learn` and `predict_proba`.

    Examples:
        >>> import numpy as np
        >>> class Shares(Classifier):
        ...     def learn(self, X, y):
        ...         codes = self.learn_classes(y, self.learn_features(X))
        ...         self.shares_ = np.bincount(codes) / len(codes)
        ...     def predict_proba(self, X):
        ...         return np.tile(self.shares_, (len(self.match_features(X)), 1))
        >>> Shares().fit([1, 2, 3], ["a", "b", "b"]).predict([4]).tolist()
        ['b']
    """

    role = "classifier"

    classes_: Column  # in sorted order, as are the columns of predict_proba

    def predict_proba(self, X: Data) -> Floats:
        """For each row, the probability of each class in `classes_`."""
        raise NotImplementedError

    def predict(self, X: Data) -> Column:
        """The most probable class for each row. A tie goes to the class that sorts first."""
        most_probable = first_highest(self.predict_proba(X))
        return self.classes_[most_probable]

    def score(self, X: Data, y: Data) -> float:
        """The share of rows in X whose class y is predicted correctly."""
        check_same_order(X, y)
        return accuracy_score(y, self.predict(X))

    def learn_classes(self, y: Data, rows: Data) -> Ints:
        """The training labels as positions in `classes_`, one for each of `rows`."""
        self.classes_, codes = encode_labels(y)
        check_same_length(X=rows, y=codes)
        if len(self.classes_) < 2:
            raise ValueError(
                f"y holds only one class ({listing(self.classes_)}), but {type(self).__name__} "
                "needs at least two to tell apart. Add rows of another class."
            )
        return codes


def class_tie_note(shares: Floats) -> str:
    """A sentence for a worked table, if the classes with the highest share are tied."""
    is_tied = are_highest(shares).sum() > 1
    return "The classes are tied, so the one that sorts first is predicted." if is_tied else ""
