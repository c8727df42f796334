"""Problems on how mixed a node is, and on what a question gains."""

import numpy as np

from workings.exercises.dice import Dice
from workings.exercises.draft import Draft, Mistake
from workings.methods.trees import explain, formulas
from workings.tables.arrays import Ints

NODES = [  # what the rows are, and their classes in the order of the alphabet
    ("birds", ["finch", "robin", "wren"]),
    ("commuters", ["bicycle", "bus", "car"]),
    ("fruits", ["apple", "pear", "plum"]),
]
QUESTIONS = [  # what the rows are, the column, its unit, the value asked, and two classes
    ("students", "study", "hours", 5, ["fail", "pass"]),
    ("melons", "weight", "kg", 3, ["ripe", "unripe"]),
    ("parcels", "distance", "km", 50, ["late", "punctual"]),
]


def gini(dice: Dice) -> Draft:
    """Three classes in ten or twenty rows."""
    story, labels, counts = _node(dice)
    shares, result = counts / counts.sum(), ("Gini = 1 - sum", "share²")
    return Draft(
        "Gini impurity",
        f"{story} Find the node's Gini impurity.",
        explain.impurity(labels),
        [("sum", "rows"), "share", "share²", ("sum", "share²"), result],
        [
            Mistake("share", counts / (counts.sum() - counts), "Divide by all the node's rows."),
            Mistake("share²", 2 * shares, "You doubled the share. Multiply it by itself."),
            Mistake(("sum", "share²"), 1, "Square each share first, and then add."),
            Mistake(result, shares @ shares, "That is the sum of the squares. Take it from 1."),
        ],
        decimals=3,
    )


def entropy(dice: Dice) -> Draft:
    """Three classes in ten or twenty rows."""
    story, labels, counts = _node(dice)
    shares = counts / counts.sum()
    bits, base = formulas.surprise(shares), "You used {}. For log₂(x), divide ln(x) by ln(2)."
    return Draft(
        "Entropy",
        f"{story} Find the node's entropy, in bits. A class's surprise is log₂(1 / share), and the "
        "entropy is the sum of share × surprise.",
        explain.impurity(labels, "entropy"),
        [("sum", "rows"), "share", "surprise", "product", ("sum", "product")],
        [
            Mistake("surprise", -np.log(shares), base.format("the natural logarithm")),
            Mistake("surprise", -np.log10(shares), base.format("the logarithm to base 10")),
            Mistake("surprise", -bits, "That is log₂(share). A surprise is never negative."),
            Mistake("product", counts * bits, "Multiply by the share, not by the rows."),
        ],
        decimals=3,
    )


def gini_gain(dice: Dice) -> Draft | None:
    """Ten or twenty rows, in two mixed sides of unequal size."""
    rows, column, unit, value, classes = dice.pick(QUESTIONS)
    n = dice.pick([10, 20])
    n_yes = dice.whole(3, n - 3)
    sizes = np.array([n_yes, n - n_yes])
    first = np.array([dice.whole(1, size - 1) for size in sizes.tolist()])
    counts = np.array([first, sizes - first])  # a row for each class, and a column for each side
    sides, before = formulas.gini(counts), formulas.gini(counts.sum(axis=1))
    after = sides @ sizes / n
    leans_rightly = (first[0] * sizes[1] < first[1] * sizes[0]) == (rows == "students")
    if 2 * n_yes == n or before - after < 0.0301 or not leans_rightly:
        return None
    x = np.repeat([value, 0, value, 0], counts.ravel())
    steps = [(label, "product") for label in ("after", "before", "gain")]
    return Draft(
        "The gain of a question",
        f"A tree asks of {n} {rows} whether their {column} is at least {value} {unit}. The table "
        "counts the classes on each side. Find each side's Gini impurity and its share of the "
        "rows, and then the gain: the impurity before the question, minus the impurity after it.",
        explain.question({column: x}, np.repeat(classes, counts.sum(axis=1)), column, value),
        ["Gini", "share", "product", *steps],
        [
            Mistake("Gini", 1 - sides, "That is the sum of the squared shares. Take it from 1."),
            Mistake("Gini", 1 - ((counts / n) ** 2).sum(axis=0), "Divide by this side's rows."),
            Mistake("share", first / sizes, "That is a class's share. Find this side's share."),
            Mistake(
                steps[0], sides.mean(), "That is the plain mean. Weight each side by its share."
            ),
            Mistake(steps[0], sides.sum(), "You added the impurities. Add the products."),
            Mistake(steps[2], after - before, "Turn it around: before minus after."),
        ],
        decimals=3,
    )


def _node(dice: Dice) -> tuple[str, list[str], Ints]:
    """A story, the labels, and three different counts."""
    (rows, classes), n, counts = dice.pick(NODES), dice.pick([10, 20]), [0]
    while len(set(counts)) < 3:
        low, high = sorted(dice.sample(range(1, n), 2))
        counts = [low, high - low, n - high]
    story = f"The table counts the {rows} in one node of a tree."
    return story, np.repeat(classes, counts).tolist(), np.array(counts)
