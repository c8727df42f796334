"""A worked table of the anomaly detector."""

from typing import Any

from workings.core.nearest_rows import nearest_rows
from workings.core.pipeline import at_last_step
from workings.methods.anomalies.model import AnomalyDetector
from workings.tables.arrays import Data
from workings.tables.formatting import format_number
from workings.tables.worked_table import WorkedTable

MOST_DISTANCES = 5


def anomaly_scores(model: Any, X: Data) -> WorkedTable:
    """Each new row's distances to its nearest usual rows, their mean, and the verdict.

    Examples:
        >>> from workings import AnomalyDetector
        >>> print(anomaly_scores(AnomalyDetector(2).fit([10, 11, 12, 13]), [11.5, 20]))
            d1   d2  score  verdict
        -  ---  ---  -----  -------
        1  0.5  0.5    0.5  usual
        2  7.0  8.0   *7.5  anomaly
        The threshold is 1.5.
    """
    detector, X = at_last_step(model, X, AnomalyDetector)
    features = detector.match_features(X)
    scores = detector.anomaly_score(features)
    distances, _ = nearest_rows(detector.rows_, features, min(detector.k_, MOST_DISTANCES))
    columns = {f"d{at + 1}": column for at, column in enumerate(distances.T)}
    verdicts = detector._verdicts(scores)
    note = f"The threshold is {format_number(detector.threshold_)}."
    if detector.k_ > len(columns):
        note = f"The score is the mean of {detector.k_} distances. {note}"
    return WorkedTable(
        columns | {"score": scores, "verdict": verdicts},
        marked={"score": verdicts == "anomaly"},
        numbered=True,
        note=note,
    )
