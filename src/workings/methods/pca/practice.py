"""Problems on covariance and the 2 × 2 case, and checks of a reader's own steps."""

import numpy as np

from workings.exercises.dice import Dice
from workings.exercises.draft import Draft, Mistake
from workings.exercises.task import Arguments, task
from workings.methods.pca import explain
from workings.methods.pca.formulas import centered, covariance_matrix, direction_at

MIDDLE, RADIUS = ("result", "middle"), ("result", "radius")
PRODUCTS, COVARIANCE = ("sum", "dx × dy"), ("result", "covariance")
TRIANGLES = [(3, 4, 5), (4, 3, 5), (6, 8, 10), (8, 6, 10), (5, 12, 13), (12, 5, 13)]


def covariance(dice: Dice) -> Draft | None:
    """Five leaves whose lengths and widths have whole means."""
    rows = np.array([dice.sample(range(8, 20), 5), dice.sample(range(2, 11), 5)]).T
    if (rows.sum(axis=0) % 5).any():
        return None
    dx, dy = (rows - rows.sum(axis=0) // 5).T
    return Draft(
        "Covariance",
        "Five leaves were measured, in cm. Find each one's deviations from the means, dx for "
        "length and dy for width, and their product. The covariance is the products' sum "
        "over n - 1.",
        explain.covariance({"length": rows[:, 0], "width": rows[:, 1]}),
        [("mean", "length"), ("mean", "width"), "dx", "dy", "dx × dy", PRODUCTS, COVARIANCE],
        [
            Mistake("dx × dy", abs(dx * dy), "Keep the sign: plus times minus is minus."),
            Mistake(COVARIANCE, dx @ dy / 5, "You divided by n. Here, divide by n - 1."),
        ],
        decimals=2,
        hidden=["dx²", "dy²"],
    )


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


def two_columns(dice: Dice, size: int) -> Arguments:
    return dice.wholes(size + 1, -3, 9), dice.wholes(size + 1, -3, 9)


def matrix_and_direction(dice: Dice, size: int) -> Arguments | None:
    n = 2 + size // 4
    rows, direction = np.array([dice.wholes(n, -2, 3) for _ in range(n)]), dice.wholes(n, -1, 2)
    return ((rows.T @ rows).tolist(), direction) if (rows @ direction).any() else None


@task(two_columns, example=([0, 3, 6], [0, 4, 8]))
def check_covariance(xs: list[float], ys: list[float]) -> float:
    """Take two columns, and return the sum of their deviations' products, over n - 1."""
    return covariance_matrix(centered(np.column_stack([xs, ys]).astype(float)), ddof=1).item(0, 1)


@task(matrix_and_direction, example=([[9, 12], [12, 16]], [1, 0]))
def check_turn_direction(matrix: list[list[float]], direction: list[float]) -> list[float]:
    """Take a matrix, as a list of rows, and a direction. Multiply each row by the direction, number
    by number, and add up. Return those sums, scaled so that their squares add up to 1.
    """
    arrow = np.array(matrix) @ direction
    return (arrow / np.linalg.norm(arrow)).tolist()
