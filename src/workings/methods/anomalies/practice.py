"""A problem on scoring strangers by their distance from the usual rows."""

import numpy as np

from workings.exercises.dice import Dice
from workings.exercises.draft import Draft, Mistake, in_words
from workings.methods.anomalies import explain
from workings.methods.anomalies.model import AnomalyDetector


def anomaly_scores(dice: Dice) -> Draft | None:
    """Five usual values, and three new ones: below them, among them and far above."""
    usual = sorted(dice.sample(range(40, 60), 5))
    new = [dice.whole(32, 39), dice.whole(usual[0], usual[-1]), dice.whole(68, 90)]
    distances = np.sort(abs(np.subtract.outer(new, usual)))
    if not np.diff(distances[1, :3], prepend=0).all():
        return None
    return Draft(
        "Anomaly scores",
        f"On usual days, a pump ran at {in_words(usual)} °C. Three new readings are "
        f"{in_words(new)} °C. For each, find the distance d1 to the nearest usual value and d2 to "
        "the second nearest. Their mean is its anomaly score.",
        explain.anomaly_scores(AnomalyDetector(2).fit(usual), new),
        ["d1", "d2", "score"],
        [
            Mistake("d1", distances[:, 0] ** 2, "That is the squared distance. Take its root."),
            Mistake("score", distances[:, :2].sum(axis=1), "That is the sum. Take the mean."),
            Mistake("score", distances.mean(axis=1), "Use only the two nearest usual values."),
        ],
        decimals=1,
        hidden=["verdict"],
    )
