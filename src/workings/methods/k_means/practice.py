"""Problems on the steps of k-means and on the silhouette, and checks of a reader's own steps."""

import numpy as np

from workings.exercises.dice import Dice
from workings.exercises.draft import Draft, Mistake, in_words
from workings.exercises.task import Arguments, task
from workings.methods.k_means import explain
from workings.methods.k_means.model import KMeans
from workings.tables.arrays import Ints

Rows = list[list[float]]

MAP = "Some houses stand on a map, with x and y in km."


def kmeans_assign(dice: Dice) -> Draft | None:
    """Four points and two centers, with no tie and no empty cluster."""
    points, centers = np.split(_places(dice, 6), [4])
    differences = points[:, np.newaxis] - centers
    squared = (differences**2).sum(axis=2)
    if not _is_clear(squared, least=1):
        return None
    manhattan = "Square each difference before you add."
    return Draft(
        "k-means: assign the rows",
        f"{MAP} {_centers(centers)} Find each house's squared distance to each center, its cluster "
        "(0 or 1), and its squared distance to the nearest center. Those add up to the inertia.",
        explain.kmeans_assign(_columns(points), centers),
        ["to 0", "to 1", "cluster", "nearest", ("inertia", "nearest")],
        [
            *(Mistake(f"to {at}", abs(differences[:, at]).sum(1), manhattan) for at in (0, 1)),
            *(
                Mistake(f"to {at}", differences[:, at].sum(1) ** 2, "Square first, and then add.")
                for at in (0, 1)
            ),
            Mistake("cluster", squared.argmax(axis=1), "That is the farther center."),
            Mistake(("inertia", "nearest"), squared.sum(), "Add only the nearest of each row."),
        ],
    )


def kmeans_move(dice: Dice) -> Draft | None:
    """Five points in clusters of two and three, whose means need no rounding."""
    points, centers = np.split(_places(dice, 7), [5])
    squared = ((points[:, np.newaxis] - centers) ** 2).sum(axis=2)
    if not _is_clear(squared, least=2):
        return None
    members = squared.argmin(axis=1) == np.arange(2)[:, np.newaxis]
    sizes, sums = members.sum(axis=1), members @ points
    if (2 * sums % sizes[:, np.newaxis]).any():
        return None
    mistakes = [
        Mistake("inertia", members @ squared.min(axis=1), "Measure from the new center."),
    ]
    for name, total, old in zip("xy", sums.T, centers.T, strict=True):
        mistakes += [
            Mistake(name, total, "That is the sum. Divide it by the cluster's rows."),
            Mistake(name, (total + old) / (sizes + 1), "The old center is no house. Leave it out."),
        ]
    return Draft(
        "k-means: move the centers",
        f"{MAP} They are at {in_words(map(tuple, points.tolist()))}. {_centers(centers)} Give each "
        "house to its nearest center, and move each center to the mean of its houses. A cluster's "
        "inertia is the sum of its houses' squared distances to the new center.",
        explain.kmeans_move(_columns(points), centers),
        ["rows", "x", "y", "inertia", ("sum", "inertia")],
        mistakes,
        decimals=2,
    )


def kmeans_chances(dice: Dice) -> Draft:
    """Four points, and a first center at a fifth."""
    points = _places(dice, 5)
    squared = ((points[1:] - points[0]) ** 2).sum(axis=1)
    distances = np.sqrt(squared)
    return Draft(
        "k-means++: the next center",
        f"{MAP} The first center is at {tuple(points[0].tolist())}. k-means++ draws the next from "
        "these houses, in proportion to their squared distance from it. Find each one's chance.",
        explain.kmeans_chances(_columns(points[1:]), points[:1]),
        ["distance²", ("sum", "distance²"), "chance"],
        [
            Mistake("distance²", distances, "That is the distance. Leave it squared."),
            Mistake("chance", distances / distances.sum(), "Use the squared distances."),
            Mistake("chance", squared / squared.max(), "Divide by the sum, not by the largest."),
        ],
        decimals=3,
    )


def silhouette(dice: Dice) -> Draft:
    """Five houses along a street, in clusters of two and three."""
    places, clusters = np.array(sorted(dice.sample(range(1, 25), 5))), np.array([0, 0, 1, 1, 1])
    table = explain.silhouette(places, clusters)
    a, b, sizes = table["a"], table["b"], np.bincount(clusters)[clusters]
    to_others = np.where(clusters, places - places[1], places[2] - places)
    return Draft(
        "The silhouette",
        f"Five houses stand along a street, at km {in_words(places.tolist())}. The first two form "
        "one cluster, and the rest another. For each house, a is its mean distance to the others "
        "in its cluster, and b to those of the other cluster. Its silhouette is b - a over the "
        "larger of the two.",
        table,
        ["a", "b", "silhouette", ("mean", "silhouette")],
        [
            Mistake("a", a * (sizes - 1) / sizes, "You counted the house itself. Leave it out."),
            Mistake("b", to_others, "That is to the nearest house. Take the mean over them all."),
            Mistake("silhouette", (a - b) / np.maximum(a, b), "Subtract a from b, not b from a."),
        ],
        decimals=2,
    )


def row_and_centers(dice: Dice, size: int) -> Arguments:
    row, *centers = _rows(dice, size + 1)
    return row, centers


def some_rows(dice: Dice, size: int) -> Arguments:
    return (_rows(dice, size),)


def rows_and_centers(dice: Dice, size: int) -> Arguments | None:
    """Only runs in which no cluster is ever empty and no row is torn between two centers."""
    rows = _rows(dice, size + 3)
    centers = start = rows[: 2 + size // 6]
    while True:
        table = explain.kmeans_move(rows, centers)
        if table.note or not table["rows"].all():
            return None
        moved = np.column_stack([table[name] for name in table.columns[2:-1]]).tolist()
        if moved == centers:
            return rows, start
        centers = moved


@task(row_and_centers, example=([1, 3], [[4, 2], [1, 1]]), awkward=[([2], [[1], [3]])])
def check_nearest_center(row: list[float], centers: Rows) -> int:
    """Take a row and a list of centers, and return the position of the nearest one, from 0.
    Of equally near centers, take the first.
    """
    return int(explain.kmeans_assign([row], centers)["cluster"][0])


@task(some_rows, example=([[1, 1], [1, 3], [4, 2]],))
def check_mean_row(rows: Rows) -> list[float]:
    """Take a list of one or more rows, and return a list with the mean of each column."""
    return KMeans(1).fit(rows).cluster_centers_[0].tolist()


@task(rows_and_centers, example=([[1], [2], [9]], [[1], [2]]))
def check_k_means(rows: Rows, centers: Rows) -> Rows:
    """Take rows and starting centers. Assign and move until nothing changes, and return the list
    of centers. No cluster will be empty.
    """
    return KMeans(len(centers), init=centers).fit(rows).cluster_centers_.tolist()


def _rows(dice: Dice, count: int) -> list[list[int]]:
    n_columns = dice.whole(1, 3)
    return [dice.wholes(n_columns, 0, 20) for _ in range(count)]


def _places(dice: Dice, count: int) -> Ints:
    """Different points of an 8 by 8 grid."""
    return np.array([divmod(place, 8) for place in dice.sample(range(64), count)]) + 1


def _is_clear(squared: Ints, least: int) -> bool:
    """Whether no row is as near to both centers, and each center gets at least so many rows."""
    to_first, to_second = squared.T
    sizes = (to_first < to_second).sum(), (to_first > to_second).sum()
    return sum(sizes) == len(squared) and min(sizes) >= least


def _columns(points: Ints) -> dict[str, Ints]:
    return {"x": points[:, 0], "y": points[:, 1]}


def _centers(centers: Ints) -> str:
    first, second = map(tuple, centers.tolist())
    return f"Center 0 is at {first} and center 1 is at {second}."
