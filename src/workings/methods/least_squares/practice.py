"""Problems on the least-squares line, and checks of a reader's own."""

import numpy as np

from workings.exercises.dice import Dice
from workings.exercises.draft import Draft, Mistake
from workings.methods.least_squares import explain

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
