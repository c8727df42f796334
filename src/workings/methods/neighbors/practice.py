"""Problems on distances and on the neighbors' vote."""

import numpy as np

from workings.exercises.dice import Dice
from workings.exercises.draft import Draft, Mistake, in_words
from workings.methods.neighbors import explain
from workings.methods.neighbors.model import KNeighborsClassifier


def neighbors(dice: Dice) -> Draft | None:
    """Four rows of two features, all at different distances."""
    lengths, widths = dice.sample(range(8, 17), 5), dice.wholes(5, 2, 7)
    new, *known = zip(lengths, widths, strict=True)
    differences = np.array(known) - new
    squared = (differences**2).sum(axis=1)
    if len(set(squared.tolist())) < 4:
        return None
    X = {"length": lengths[1:], "width": widths[1:]}
    solution = explain.distances(X, {"length": new[0], "width": new[1]})
    along, across, total, distance = solution.columns
    unsquared = "That is the difference. Now square it."
    return Draft(
        "Distances to a new row",
        f"Four leaves have a (length, width), in cm, of {in_words(known)}. A new leaf measures "
        f"{new}. Find its straight-line distance from each: square the difference in each column, "
        "add, and take the root.",
        solution,
        solution.columns,
        [
            Mistake(along, abs(differences[:, 0]), unsquared),
            Mistake(across, abs(differences[:, 1]), unsquared),
            Mistake(total, differences.sum(axis=1) ** 2, "Square each difference before adding."),
            Mistake(distance, squared, "That is the squared distance. Take its root."),
            Mistake(
                distance,
                abs(differences).sum(axis=1),
                "You added the differences, which gives the Manhattan distance.",
            ),
        ],
        decimals=2,
    )


def vote(dice: Dice) -> Draft | None:
    """Eight rows at different distances, of which five vote."""
    new = 5 * dice.whole(26, 34)
    offsets = [size * dice.pick([-1, 1]) for size in sorted(dice.sample(range(1, 25), 8))]
    is_pear = np.array([offset + dice.whole(-15, 15) > 0 for offset in offsets])  # nearest first
    weights, counts = new + np.array(offsets), np.bincount(is_pear, minlength=2)
    votes = np.bincount(is_pear[:5], minlength=2)
    if counts.min() < 3 or votes.min() == 0:
        return None
    model = KNeighborsClassifier(5).fit({"weight": weights}, np.where(is_pear, "pear", "apple"))
    return Draft(
        "The neighbors' vote",
        f"Some apples weigh {in_words(sorted(weights[~is_pear]))} g, and some pears weigh "
        f"{in_words(sorted(weights[is_pear]))} g. A new fruit weighs {new} g. Its 5 nearest "
        "neighbors each get one vote. How does the vote go?",
        explain.vote(model, {"weight": new}),
        ["votes", "share"],
        [
            Mistake("votes", counts, "You counted every fruit. Only the 5 nearest vote."),
            Mistake("share", votes / 8, "Divide by the number of voters, not of all the fruit."),
            Mistake("share", votes / counts, "Divide by all the votes, not by this class's rows."),
        ],
        decimals=2,
    )
