"""A problem on the 2 × 2 case, and a check of a reader's own variance along a line."""

import numpy as np

from workings.exercises.dice import Dice
from workings.exercises.draft import Draft, Mistake
from workings.exercises.task import Arguments, task
from workings.methods.pca import explain
from workings.methods.pca.formulas import centered, covariance_matrix, direction_at

MIDDLE, RADIUS = ("result", "middle"), ("result", "radius")
TRIANGLES = [(3, 4, 5), (4, 3, 5), (6, 8, 10), (8, 6, 10), (5, 12, 13), (12, 5, 13)]


def principal_variances(dice: Dice) -> Draft:
    """A covariance matrix with whole eigenvalues."""
    half_gap, b, radius = dice.pick(TRIANGLES)
    middle, b = radius + dice.whole(1, 12), b * dice.pick([1, -1])
    a, c = dice.shuffled([middle + half_gap, middle - half_gap])
    variances = np.array([middle + radius, middle - radius])
    return Draft(
        "The variance along each component",
        f"Two lengths of some leaves, in mm, have variances a = {a} and c = {c}, and covariance "
        f"b = {b}. The components' variances lie a radius, √(((a - c) / 2)² + b²), above and below "
        "the middle of a and c. Find them, and each one's share of their sum.",
        explain.principal_axes([[a, b], [b, c]]),
        [MIDDLE, RADIUS, "variance", ("sum", "variance"), "share"],
        [
            Mistake(RADIUS, radius**2, "You left out the square root."),
            Mistake(RADIUS, np.hypot(a - c, b), "Halve a - c before you square it."),
            Mistake("variance", variances[::-1], "The first component has the larger variance."),
        ],
        decimals=2,
        hidden=["across", "up", "length", "weight 1", "weight 2"],
    )


def points_and_angle(dice: Dice, size: int) -> Arguments:
    return dice.wholes(size + 1, -3, 9), dice.wholes(size + 1, -3, 9), 15 * dice.whole(0, 11)


@task(points_and_angle, example=([0, 3, 6], [0, 4, 8], 90), awkward=[([1, 1], [2, 2], 30)])
def check_variance_along(xs: list[float], ys: list[float], degrees: float) -> float:
    """Take two columns and an angle, and return the variance (over n - 1) along that line."""
    scores = centered(np.column_stack([xs, ys]).astype(float)) @ direction_at(degrees)
    return covariance_matrix(scores[:, np.newaxis], ddof=1).item()
