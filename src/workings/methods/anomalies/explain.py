"""A worked table of the anomaly detector."""

from typing import Any

from workings.core.nearest_rows import nearest_rows
from workings.core.pipeline import at_last_step
from workings.methods.anomalies.model import AnomalyDetector
from workings.tables.arrays import Data
from workings.tables.column_terms import Either, PerRow, squared_distance
from workings.tables.formatting import format_number
from workings.tables.sheet import Sheet
from workings.tables.terms import Term, apply, listed, words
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
    distances, nearest = nearest_rows(detector.rows_, features, min(detector.k_, MOST_DISTANCES))
    sheet, verdicts = Sheet(), detector._verdicts(scores)
    columns = [
        sheet.computed(f"d{at + 1}", column, PerRow(_distance, features, detector.rows_, others))
        for at, (column, others) in enumerate(zip(distances.T, nearest.T, strict=True))
    ]
    note = f"The threshold is {format_number(detector.threshold_)}."
    average = apply("+", *columns) / len(columns)
    if detector.k_ > len(columns):
        note = f"The score is the mean of {detector.k_} distances. {note}"
        average = words("The mean of {} distances, which begin {}", detector.k_, listed(columns))
    score = sheet.computed("score", scores, average)
    threshold = sheet.result("threshold", detector.threshold_, None)
    reasons = [words(text, score, threshold) for text in ("{} is at most {}", "{} is above {}")]
    sheet.chosen("verdict", verdicts, Either(verdicts == "anomaly", reasons))
    return sheet.table(marked={"score": verdicts == "anomaly"}, numbered=True, note=note)


def _distance(row: int, X: Data, usual: Data, others: Data) -> Term:
    return apply("root", squared_distance(row, X, usual[others[row]]))
