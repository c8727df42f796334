"""Nearest neighbors: let the most similar training rows decide."""

from collections.abc import Callable, Sequence

import numpy as np

from workings.core.distances import METRICS, blocks
from workings.core.estimator import Estimator
from workings.core.nearest_rows import nearest_rows
from workings.core.settings import check_choice, check_whole
from workings.core.supervised import Classifier, Regressor
from workings.core.ties import first_highest
from workings.tables.arrays import Column, Data, Floats, Ints
from workings.tables.formatting import counted, listing


def vote_weights(distances: Floats, weights: str) -> Floats:
    """Each neighbor's say: 1, or else 1 / distance.

    Neighbors at distance 0 would have an infinite say, so they alone vote.
    """
    if weights == "uniform":
        return np.ones(distances.shape)
    is_exact = distances == 0
    inverse = 1 / np.where(is_exact, 1, distances)
    return np.where(is_exact[:, :1], is_exact, inverse)


def count_votes(codes: Ints, say: Floats, n_classes: int) -> Floats:
    """For each query, the total say of its neighbors in each class."""
    n_queries = len(codes)
    cells = codes + n_classes * np.arange(n_queries)[:, np.newaxis]
    totals: Column = np.bincount(cells.ravel(), say.ravel(), n_queries * n_classes)
    return totals.reshape(n_queries, n_classes)


def winners(codes: Ints, votes: Floats) -> Ints:
    """The class with the most votes. In a tie, the one with the nearest neighbor.

    Neighbors come nearest first, so we take the first whose class has the top count.
    """
    support = np.take_along_axis(votes, codes, axis=1)
    return codes[np.arange(len(codes)), first_highest(support)]


def weighted_mean(values: Floats, say: Floats) -> Floats:
    """For each query, the mean of its neighbors' values, each counted by its say."""
    return (say * values).sum(axis=1) / say.sum(axis=1)


class Neighbors(Estimator):
    """What the classifier and the regressor share: stored rows, and the search among them."""

    late_setting = "n_neighbors"  # it matters only when predicting, which choose_setting exploits

    rows_: Floats
    labels_: Column  # class codes, or numbers

    def __init__(
        self, n_neighbors: int = 5, weights: str = "uniform", metric: str = "euclidean"
    ) -> None:
        self.n_neighbors = n_neighbors
        self.weights = weights
        self.metric = metric

    def kneighbors(self, X: Data, n_neighbors: int | None = None) -> tuple[Floats, Ints]:
        """For each row, the distances and positions of its nearest training rows, nearest first."""
        queries = self.match_features(X)
        k = self.n_neighbors if n_neighbors is None else n_neighbors
        self._check_settings(k)
        return nearest_rows(self.rows_, queries, int(k), self.metric)

    def predict(self, X: Data) -> Column:
        """What each row's neighbors decide."""
        return self.predict_for_each(X, [self.n_neighbors])[0]

    def _store(self, X: Data) -> None:
        self.rows_ = np.array(self.learn_features(X), order="C")
        self._check_settings(self.n_neighbors)

    def _check_settings(self, k: int) -> None:
        check_whole("n_neighbors", k)
        check_choice("weights", self.weights, ["uniform", "distance"])
        check_choice("metric", self.metric, METRICS)
        if k > len(self.rows_):
            raise ValueError(
                f"n_neighbors is {k}, but there are only {counted(len(self.rows_), 'training row')}"
                f". Set n_neighbors to {len(self.rows_)} or less."
            )

    def _ask(
        self, X: Data, ks: Sequence[int], answer: Callable[[Column, Floats], Column]
    ) -> list[Column]:
        """An answer from the neighbors' labels and say, for each k. One search serves them all."""
        queries = self.match_features(X)
        for k in ks:
            self._check_settings(k)
        most = int(max(ks))
        parts = []
        for block in blocks(len(queries), most + len(getattr(self, "classes_", ()))):
            distances, positions = nearest_rows(self.rows_, queries[block], most, self.metric)
            labels, say = self.labels_[positions], vote_weights(distances, self.weights)
            parts.append([answer(labels[:, :k], say[:, :k]) for k in ks])
        return [np.concatenate(answers) for answers in zip(*parts, strict=True)]

    def predict_for_each(self, X: Data, ks: Sequence[int]) -> list[Column]:
        """Predictions for several values of the late setting."""
        return self._ask(X, ks, self._decide)

    def _decide(self, labels: Column, say: Floats) -> Column:
        raise NotImplementedError

    def _summary(self, decision: str) -> str:
        nearest = "nearest row" if self.n_neighbors == 1 else f"{self.n_neighbors} nearest rows"
        if self.metric == "manhattan":
            nearest += " by Manhattan distance"
        weighted = ", each weighted by 1 / distance" if self.weights == "distance" else ""
        return (
            f"Keeps {counted(len(self.rows_), 'row')} of {listing(self.columns_)}.\n"
            f"Predicts {decision} the {nearest}{weighted}."
        )


class KNeighborsClassifier(Neighbors, Classifier):
    """Predict the class that is most common among the nearest training rows.

    Scale the columns first unless they share a unit. Of equally distant rows the earlier is nearer,
    and a tied vote goes to the tied class with the nearest neighbor.

    Args:
        n_neighbors: How many rows vote.
        weights: `"uniform"` for one vote each, or `"distance"` for 1 / distance each.
        metric: `"euclidean"` for the straight line, or `"manhattan"` to add up the differences.

    Examples:
        >>> model = KNeighborsClassifier(3).fit([1, 2, 6, 7, 9], ["a", "a", "b", "b", "b"])
        >>> model.predict([3])
        array(['a'], dtype=object)
        >>> model.predict_proba([3]).round(2)
        array([[0.67, 0.33]])
    """

    def learn(self, X: Data, y: Data) -> None:
        self._store(X)
        self.labels_ = self.learn_classes(y, self.rows_)

    def predict_proba(self, X: Data) -> Floats:
        """For each row, the share of the vote that each class in `classes_` gets."""
        votes = self._ask(X, [self.n_neighbors], self._votes)[0]
        return votes / votes.sum(axis=1, keepdims=True)

    def _votes(self, labels: Ints, say: Floats) -> Floats:
        return count_votes(labels, say, len(self.classes_))

    def _decide(self, labels: Ints, say: Floats) -> Column:
        return self.classes_[winners(labels, self._votes(labels, say))]

    def describe(self) -> str:
        return self._summary("the class by a vote of")


class KNeighborsRegressor(Neighbors, Regressor):
    """Predict the mean label of the nearest training rows.

    Scale the columns first unless they share a unit. Of equally distant rows the earlier is nearer.

    Args:
        n_neighbors: How many rows are averaged.
        weights: `"uniform"` for a plain mean, or `"distance"` to weight each by 1 / distance.
        metric: `"euclidean"` for the straight line, or `"manhattan"` to add up the differences.

    Examples:
        >>> KNeighborsRegressor(2).fit([1, 2, 6], [10, 20, 90]).predict([3])
        array([15.])
    """

    def learn(self, X: Data, y: Data) -> None:
        self._store(X)
        self.labels_ = self.learn_target(y, self.rows_).copy()

    def _decide(self, labels: Floats, say: Floats) -> Floats:
        return weighted_mean(labels, say)

    def describe(self) -> str:
        return self._summary(f"the mean {self.target_} of")
