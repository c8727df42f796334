"""Problems on distances and on the neighbors' vote, and checks of a reader's own."""

import numpy as np

from workings.core.distances import nearest_first
from workings.exercises.dice import Dice
from workings.exercises.draft import Draft, Mistake, in_words
from workings.exercises.task import Arguments, task
from workings.methods.neighbors import explain
from workings.methods.neighbors.model import KNeighborsClassifier, winners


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


def manhattan(dice: Dice) -> Draft | None:
    """Four rows of two features, with a single nearest."""
    easts, norths = dice.sample(range(1, 13), 5), dice.sample(range(1, 13), 5)
    home, *shops = zip(easts, norths, strict=True)
    differences = np.array(shops) - home
    walks = abs(differences).sum(axis=1)
    if np.count_nonzero(walks == walks.min()) > 1:
        return None
    solution = explain.distances({"east": easts[1:], "north": norths[1:]}, home, metric="manhattan")
    east, north, distance = solution.columns
    signed = "Drop the sign: a block counts the same in either direction."
    return Draft(
        "Manhattan distance",
        f"Four shops stand at {in_words(shops)}, counted in blocks (east, north) from the station. "
        f"You are at {home}. Find your Manhattan distance from each: take the difference in each "
        "column, drop its sign, and add.",
        solution,
        solution.columns,
        [
            Mistake(east, -abs(differences[:, 0]), signed),
            Mistake(north, -abs(differences[:, 1]), signed),
            Mistake(distance, abs(differences.sum(axis=1)), "Drop the signs before you add."),
            Mistake(distance, (differences**2).sum(axis=1), "Nothing is squared in this distance."),
        ],
        decimals=0,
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


def two_rows(dice: Dice, size: int) -> Arguments:
    return dice.wholes(size, -3, 9), dice.wholes(size, -3, 9)


def rows_and_a_new_one(dice: Dice, size: int) -> Arguments:
    new, *rows = (dice.wholes(2, 0, 6) for _ in range(size + 1))
    return rows, [dice.pick(["F", "M"]) for _ in rows], new, dice.whole(1, size)


def some_voters(dice: Dice, size: int) -> Arguments:
    return ([dice.pick(["cat", "dog", "fox"]) for _ in range(size)],)


@task(two_rows, example=([43, 94], [40, 90]), awkward=[([0.5, 2], [0.5, 2])])
def check_row_distance(a: list[float], b: list[float]) -> float:
    """Take two equally long lists of numbers, and return the Euclidean distance between them."""
    return float(nearest_first(np.array([a], dtype=float), np.array([b], dtype=float), 1)[0][0, 0])


@task(rows_and_a_new_one, example=([[9, 9], [1, 2], [3, 3]], ["M", "F", "M"], [1, 1], 2))
def check_nearest_labels(
    rows: list[list[float]], labels: list[str], new: list[float], k: int
) -> list[str]:
    """Take rows of numbers, their labels, a new row and k. Return the labels of the k rows nearest
    to the new one by Euclidean distance, nearest first. Equally distant rows keep their order.
    """
    positions = nearest_first(np.array(rows, dtype=float), np.array([new], dtype=float), k)[1]
    return [labels[at] for at in positions[0]]


@task(some_voters, example=(["F", "M", "M"],), awkward=[(["M", "F"],), (["F", "M", "M", "F"],)])
def check_winner(voters: list[str]) -> str:
    """Take the neighbors' labels, nearest first, and return the most common. Of labels that tie,
    return the one that comes first in the list.
    """
    classes, codes = np.unique(voters, return_inverse=True)
    votes = np.bincount(codes).astype(np.float64)
    return str(classes[winners(codes[np.newaxis], votes[np.newaxis])[0]])
