"""One-class learning: learn what usual rows look like, and flag those that are unlike them."""

import numpy as np

from workings.core.estimator import Estimator
from workings.core.nearest_rows import nearest_rows
from workings.core.settings import check_number, check_whole
from workings.core.ties import allowance, at_most
from workings.tables.arrays import Column, Data, Floats
from workings.tables.formatting import counted, format_number

VERDICTS = np.array(["usual", "anomaly"], dtype=object)


def strangeness(
    usual: Floats,
    rows: Floats,
    k: int,
    skip: int = 0,
) -> Floats:
    """Each row's mean distance to its k nearest usual rows.

    A usual row is its own nearest neighbor, so to judge one, skip 1.
    """
    distances, _ = nearest_rows(usual, rows, k + skip)
    return distances[:, skip:].mean(axis=1)


class AnomalyDetector(Estimator):
    """Flag rows that lie far from all the rows that it was fitted on.

    A row's score is its mean distance to the nearest training rows. It is an "anomaly" if that is
    above `threshold_`, and otherwise "usual". Distances depend on units, so scale the columns.

    After fitting, `scores_` holds each training row's score against the other training rows. Use
    those to look for anomalies in the training rows themselves.

    Args:
        n_neighbors: How many of the nearest training rows to measure to.
        false_alarm_rate: The largest share of the training rows that may score above the threshold.

    Examples:
        >>> AnomalyDetector(n_neighbors=2).fit([10, 11, 12, 13, 14]).predict([12.5, 30]).tolist()
        ['usual', 'anomaly']
    """

    def __init__(self, n_neighbors: int = 5, false_alarm_rate: float = 0.05) -> None:
        self.n_neighbors = n_neighbors
        self.false_alarm_rate = false_alarm_rate

    def learn(self, X: Data, y: Data) -> None:
        check_whole("n_neighbors", self.n_neighbors)
        check_number("false_alarm_rate", self.false_alarm_rate, 0, 1)
        self.rows_, self.k_ = self.learn_features(X).copy(), self.n_neighbors
        if len(self.rows_) <= self.k_:
            raise ValueError(
                f"n_neighbors is {self.k_}, so each row needs that many others, but X has only "
                f"{counted(len(self.rows_), 'row')}. Add rows, or lower n_neighbors."
            )
        self.scores_ = strangeness(self.rows_, self.rows_, self.k_, skip=1)
        last = len(self.scores_) - 1
        place = np.ceil(last * (1 - self.false_alarm_rate) - allowance(last))
        self.threshold_ = float(np.sort(self.scores_)[int(place)])

    def anomaly_score(self, X: Data) -> Floats:
        """Each new row's mean distance to its nearest training rows. Higher is stranger."""
        features = self.match_features(X)
        return strangeness(self.rows_, features, self.k_)

    def predict(self, X: Data) -> Column:
        """For each new row, "usual" or "anomaly"."""
        return self._verdicts(self.anomaly_score(X))

    def _verdicts(self, scores: Floats) -> Column:
        return VERDICTS[np.where(at_most(scores, self.threshold_), 0, 1)]

    def describe(self) -> str:
        return (
            f"A row is an anomaly if its mean distance to the nearest {self.k_} of "
            f"{counted(len(self.rows_), 'usual row')} is above {format_number(self.threshold_)}."
        )
