"""Problems on spread, scaling, correlation and gaps."""

import numpy as np

from workings.exercises.dice import Dice
from workings.exercises.draft import Draft, Mistake, Place
from workings.prepare.explain import changes, spread
from workings.prepare.neighbor_imputing import KNNImputer
from workings.tables.arrays import Ints
from workings.tables.formatting import listing

SD = ("result", "standard deviation")
MEASURED = [  # the story, and its column
    ("A bus was timed on five trips, in minutes.", "minutes"),
    ("Five parcels were weighed, in kg.", "weight"),
    ("A gardener measured five sunflower leaves, in cm.", "length"),
]
PAIRED = [  # the story, and its two columns
    ("On five days, a kiosk noted the heat in °C and the drinks that it sold.", "heat", "drinks"),
    ("Five pupils gave their weekly hours of sport and of reading.", "sport", "reading"),
]
# Five deviations whose mean square is 4 or 16, so that the standard deviation is whole.
EVEN_SPREADS = [(-3, -1, 0, 1, 3), (-6, -2, 0, 2, 6), (-7, -1, 1, 2, 5), (-5, -3, -1, 3, 6)]
FENCES = ["IQR", "low fence", "high fence"]
BY_N = "Divide by n, the number of values, and not by n - 1."


def standard_deviation(dice: Dice) -> Draft:
    """Five values with a whole mean."""
    story, name = dice.pick(MEASURED)
    values = np.array(dice.with_whole_mean(5, 8, 24))
    return Draft(
        "Standard deviation",
        f"{story} Find their standard deviation: the root of the mean squared difference from "
        f"the mean. {BY_N}",
        spread.standard_deviation({name: values}),
        _steps_to_sd(name),
        _slips_to_sd(values),
        decimals=2,
    )


def quartiles(dice: Dice) -> Draft | None:
    """Six different values, so that every quartile falls between two of them."""
    values = np.array(dice.wholes(6, 2, 30))
    if len(set(values)) < len(values):
        return None
    ranked, listed = np.sort(values), ", ".join(map(str, values))
    return Draft(
        "Quartiles",
        f"Six patients waited {listed} minutes. Sort the times, and number their places from 0. "
        "Each quartile stands its share of the way from the first place to the last, and takes its "
        "part of the step between the two values around it. Each fence is 1.5 IQR beyond its "
        "quartile.",
        spread.quartiles(values),
        ["place", "below", "above", "value", *((row, "value") for row in FENCES)],
        [
            Mistake("place", np.array([1.5, 3, 4.5]), "The last place is n - 1, and not n."),
            Mistake((0, "value"), ranked[1:3].mean(), "Go a quarter of the step, and not half."),
            Mistake(("IQR", "value"), np.ptp(values), "That is the whole range. Take Q3 - Q1."),
        ],
        decimals=3,
    )


def neighbor_fill(dice: Dice) -> Draft | None:
    """Three rows at different distances from a row with a gap."""
    rows = np.array([dice.wholes(2, 2, 12) for _ in range(3)])
    query, masses = dice.wholes(2, 4, 9), dice.wholes(3, 10, 40)
    squares = np.sort(((rows - query) ** 2).sum(axis=1))
    if squares[0] == 0 or len(set(squares)) < 3 or not np.ptp(rows, axis=0).all():
        return None
    known = {"length": rows[:, 0], "width": rows[:, 1], "mass": masses}
    imputer = KNNImputer(1, scale=False).fit(known)
    sizes = listing(f"{length} by {width}" for length, width in rows).replace("'", "")
    return Draft(
        "The nearest row",
        f"A shell of {query[0]} by {query[1]} cm was not weighed. Rows 1 to 3 are shells of "
        f"{sizes} cm. The table gives each one's differences from it, nearest first. Find each "
        "distance: the root of the mean of the squared differences.",
        changes.neighbor_fill(imputer, [*query, None], "mass"),
        ["distance"],
        [
            Mistake("distance", np.sqrt(squares), "Take the mean of the squares before the root."),
            Mistake("distance", squares / 2, "You left out the square root."),
        ],
        decimals=2,
    )


def z_scores(dice: Dice) -> Draft:
    """Five values with a whole mean and a whole standard deviation."""
    story, name = dice.pick(MEASURED)
    values = _evenly_spread(dice)
    differences = values - values.mean()
    return Draft(
        "z-scores",
        f"{story} Turn each value into a z-score: its difference from the mean, divided by the "
        f"standard deviation. {BY_N}",
        spread.z_scores({name: values}),
        [*_steps_to_sd(name), "z"],
        [
            *_slips_to_sd(values),
            Mistake("z", differences / values.var(), "You divided by the variance, not its root."),
            Mistake("z", values / values.std(), "Subtract the mean before you divide."),
        ],
        decimals=2,
    )


def min_max(dice: Dice) -> Draft:
    """Five values whose range divides into hundredths."""
    story, name = dice.pick(MEASURED)
    low, span = dice.whole(6, 19), dice.pick([10, 20, 25])
    above = np.array(dice.shuffled([0, span, *dice.sample(range(1, span), 3)]))
    return Draft(
        "Min-max scaling",
        f"{story} Scale the values so that the smallest becomes 0 and the largest becomes 1.",
        spread.min_max({name: low + above}),
        ["- minimum", ("result", "range"), "scaled"],
        [
            Mistake(("result", "range"), low + span, "That is the maximum. Subtract the minimum."),
            Mistake("scaled", above / (low + span), "You divided by the maximum, not the range."),
            Mistake("scaled", (low + above) / span, "Subtract the minimum before you divide."),
        ],
        decimals=2,
    )


def correlation(dice: Dice) -> Draft | None:
    """Five pairs, with their means and standard deviations given."""
    story, x_name, y_name = dice.pick(PAIRED)
    x, y = _evenly_spread(dice), _evenly_spread(dice)
    dx, dy = x - x.mean(), y - y.mean()
    products = dx / x.std() * dy / y.std()
    if not 0.29 < (products.mean() if x_name == "heat" else abs(products.mean())) < 0.96:
        return None
    solution = spread.correlation({x_name: x}, {y_name: y})
    solution.digits = None  # these products end within four decimals, so print them in full
    variance = "You divided by the variance. Divide by the standard deviation."
    in_sd, mean = [f"{x_name} in sd", f"{y_name} in sd"], ("mean", "product")
    return Draft(
        "Correlation",
        f"{story} Find the correlation r. A value in sd is its difference from its column's mean, "
        "divided by that column's standard deviation (sd). r is the mean product.",
        solution,
        [*in_sd, "product", mean, ("result", "r")],
        [
            Mistake(in_sd[0], dx / x.var(), variance),
            Mistake(in_sd[1], dy / y.var(), variance),
            Mistake("product", -products, "Check the sign: like signs give plus, unlike minus."),
            Mistake(mean, products.sum(), "That is the sum. Divide it by the number of rows."),
            Mistake(mean, products.sum() / 4, BY_N),
        ],
        decimals=2,
    )


def _evenly_spread(dice: Dice) -> Ints:
    deviations = np.array(dice.shuffled(dice.pick(EVEN_SPREADS)))
    return dice.whole(10, 24) + dice.pick([-1, 1]) * deviations


def _steps_to_sd(name: str) -> list[Place]:
    squares = [("sum", "squared"), ("mean", "squared")]
    return [("sum", name), ("mean", name), "- mean", "squared", *squares, SD]


def _slips_to_sd(values: Ints) -> list[Mistake]:
    differences = values - values.mean()
    return [
        Mistake("- mean", -differences, "You took the value from the mean. Turn that around."),
        Mistake("squared", differences * abs(differences), "A square is never negative."),
        Mistake(("mean", "squared"), values.var(ddof=1), BY_N),
        Mistake(SD, values.var(), "That is the variance. Take its square root."),
        Mistake(SD, values.std(ddof=1), BY_N),
    ]
