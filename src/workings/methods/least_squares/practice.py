"""Problems on the least-squares line, and checks of a reader's own."""

import numpy as np

from workings.core.scores import squared_errors
from workings.exercises.dice import Dice
from workings.exercises.draft import Draft, Mistake
from workings.exercises.task import Arguments, task
from workings.methods.least_squares import explain
from workings.methods.least_squares.formulas import deviations, slope_and_intercept
from workings.methods.least_squares.model import LinearRegression

SLOPE, INTERCEPT = ("result", "slope"), ("result", "intercept")
LINE_STORIES = [  # the story, the two columns, and the sign of the slope
    ("Five students noted their hours of study and their points in a quiz.", "hours", "points", 1),
    ("A nursery measured five seedlings: age in weeks, height in cm.", "weeks", "height", 1),
    ("Five used bicycles were sold: age in years, price in tens of dollars.", "age", "price", -1),
    ("Five candles were lit: hours of burning, height left in cm.", "hours", "height", -1),
]


def least_squares(dice: Dice) -> Draft | None:
    """Five points with whole means, and a slope of at most two decimals."""
    story, x_name, y_name, sign = dice.pick(LINE_STORIES)
    x = np.array(sorted(dice.with_whole_mean(5, 1, 10)))
    y = np.array(sorted(dice.with_whole_mean(5, 4, 24))[::sign])
    swapped = dice.whole(0, 3)  # so that the trend is not perfect
    y[[swapped, swapped + 1]] = y[[swapped + 1, swapped]]
    mean_x, mean_y = x.sum() // 5, y.sum() // 5
    dx, dy = x - mean_x, y - mean_y
    s_xx, s_xy = dx @ dx, dx @ dy
    if 100 * s_xy % s_xx or sign * s_xy <= 0 or mean_y * s_xx <= s_xy * mean_x:
        return None
    slope = s_xy / s_xx
    means, sums = [("mean", x_name), ("mean", y_name)], [("sum", "dx²"), ("sum", "dx × dy")]
    backwards = "You took the value from the mean. A deviation is the value minus the mean."
    return Draft(
        "The least-squares line",
        f"{story} Find the least-squares line that predicts {y_name} from {x_name}. "
        f"dx is {x_name} minus its mean, and dy is {y_name} minus its mean.",
        explain.least_squares({x_name: x}, {y_name: y}),
        [*means, "dx", "dy", "dx²", "dx × dy", *sums, SLOPE, INTERCEPT],
        [
            Mistake("dx", -dx, backwards),
            Mistake("dy", -dy, backwards),
            Mistake("dx²", dx * abs(dx), "A negative number times itself is positive."),
            Mistake(
                "dx × dy", -dx * dy, "Check the sign: like signs give plus, unlike give minus."
            ),
            Mistake(
                SLOPE,
                s_xx / s_xy,
                "Your fraction is upside down. The sum of dx × dy goes on top.",
            ),
            Mistake(
                INTERCEPT,
                mean_y + slope * mean_x,
                f"You added slope × mean {x_name}. Subtract it from mean {y_name}.",
            ),
            Mistake(
                INTERCEPT,
                mean_x - slope * mean_y,
                f"You swapped the two means. Start from mean {y_name}.",
            ),
        ],
        decimals=2,
    )


def linear_prediction(dice: Dice) -> Draft:
    """Three features, one of them with a negative weight."""
    names = ["size", "rooms", "distance"]
    values = np.array([5 * dice.whole(6, 18), dice.whole(2, 4), dice.whole(2, 12)])
    weights = np.array([dice.whole(4, 12), 5 * dice.whole(4, 12), -5 * dice.whole(2, 5)])
    intercept, products = 10 * dice.whole(15, 35), values * weights
    corners = np.eye(4)[:, :3]  # rows through which just this model passes
    columns = dict(zip(names, corners.T, strict=True))
    model = LinearRegression().fit(columns, intercept + corners @ weights)
    prediction = ("prediction", "product")
    return Draft(
        "A linear model's prediction",
        "A linear model predicts an apartment's monthly rent, in dollars, from its size in m², its "
        "rooms, and its distance from the station in km. What rent does it predict for this one?",
        explain.linear_prediction(model, dict(zip(names, values, strict=True))),
        ["product", prediction],
        [
            Mistake("product", abs(products), "A negative weight gives a negative product."),
            Mistake(prediction, products.sum(), "You left out the intercept. Add it too."),
            Mistake(
                prediction,
                intercept + abs(products).sum(),
                "You added the negative product as if it were positive.",
            ),
        ],
    )


def some_values(dice: Dice, size: int) -> Arguments:
    return (dice.wholes(size, -3, 9),)


def some_points(dice: Dice, size: int) -> Arguments | None:
    xs = dice.wholes(size, -3, 9)
    return (xs, dice.wholes(size, -3, 9)) if len(set(xs)) > 1 else None


def points_and_a_line(dice: Dice, size: int) -> Arguments:
    xs, ys = dice.wholes(size, -3, 9), dice.wholes(size, -3, 9)
    return xs, ys, dice.whole(-4, 6) / 2, dice.whole(-3, 5)


POINTS = ([1, 2, 3], [2, 3, 7])
AWKWARD_POINTS = [([1, 2, 3], [5, 5, 5]), ([0.5, 1.5, 0.25], [1.2, 0.1, 2.5])]


@task(some_values, example=([2, 3, 7],), awkward=[([0.5, 0.25],), ([4, 4, 1],)])
def check_mean(values: list[float]) -> float:
    """Take a list of one or more numbers, and return their mean."""
    return float(np.mean(values))


@task(some_values, example=([2, 3, 7],), awkward=[([0.5, 0.25],)])
def check_deviations(values: list[float]) -> list[float]:
    """Take a list of numbers, and return a new list with each minus their mean."""
    return deviations(np.array(values)).tolist()


@task(some_points, POINTS, AWKWARD_POINTS)
def check_slope(xs: list[float], ys: list[float]) -> float:
    """Take two lists of numbers, and return the slope of the least-squares line that predicts
    ys from xs. The xs are not all equal.
    """
    return check_fit_line.right(xs, ys)[0]


@task(some_points, POINTS, AWKWARD_POINTS)
def check_fit_line(xs: list[float], ys: list[float]) -> tuple[float, float]:
    """Take two lists of numbers, and return the pair (slope, intercept) of the least-squares line
    that predicts ys from xs. The xs are not all equal.
    """
    slope, intercept = slope_and_intercept(np.array(xs), np.array(ys))
    return float(slope), float(intercept)


@task(points_and_a_line, example=(*POINTS, 2, 0))
def check_squared_error(xs: list[float], ys: list[float], slope: float, intercept: float) -> float:
    """Take two lists of numbers and a line, and return the sum of the squared differences between
    each y and the line's prediction for its x.
    """
    return float(squared_errors(np.array(ys), intercept + slope * np.array(xs)).sum())
