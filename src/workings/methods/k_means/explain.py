"""Worked tables of k-means."""

from typing import Any

import numpy as np

from workings.core.checks import check_same_length
from workings.core.labels import encode_labels
from workings.core.pipeline import at_last_step
from workings.core.ties import are_highest
from workings.methods.k_means.center_distances import Points
from workings.methods.k_means.formulas import assign, move, squared_errors
from workings.methods.k_means.model import KMeans, points_and_centers
from workings.methods.k_means.silhouette import (
    Clustering,
    as_clustering,
    mean_distances,
    silhouettes,
)
from workings.tables.arrays import Data, Floats
from workings.tables.column_terms import Each, Either, PerRow, Total, added, mean, squared_distance
from workings.tables.formatting import numbered, sentences
from workings.tables.pandas_habits import check_same_order
from workings.tables.sheet import Sheet
from workings.tables.terms import Term, apply, words
from workings.tables.worked_table import WorkedTable

MOST_COLUMNS = 12


def kmeans_assign(X: Data, centers: Data) -> WorkedTable:
    """Each row's squared distance to each center, with the nearest marked, and the inertia.

    Examples:
        >>> print(kmeans_assign([1, 2, 9], centers=[1, 5]))
                 x  to 0  to 1  cluster  nearest
        -------  -  ----  ----  -------  -------
              1  1    *0    16        0        0
              2  2    *1     9        0        1
              3  9    64   *16        1       16
        -------  -  ----  ----  -------  -------
        inertia                               17
        Distances are squared.
    """
    points, centers, names = points_and_centers(X, centers)
    clusters = assign(points, centers).astype(np.intp)
    nearest = squared_errors(points, centers, clusters)
    shown = centers if len(centers) <= MOST_COLUMNS else []
    sheet, X = Sheet(), points.features
    features = sheet.all_given(_features(points, names))
    distances = [
        sheet.computed(
            f"to {at}", _squared_to(points, center), PerRow(squared_distance, X, center, features)
        )
        for at, center in enumerate(shown)
    ]
    own = PerRow(_to_own_center, X, centers, clusters, features)
    smallest = apply("min", *distances) if distances else own
    reason = words("The smallest, {}, is to center {}", smallest, Each(clusters))
    sheet.computed("cluster", clusters, reason)
    sheet.total(sheet.computed("nearest", nearest, smallest), "inertia")
    return sheet.table(
        marked={f"to {at}": clusters == at for at in range(len(shown))},
        numbered=True,
        note=sentences("Distances are squared.", _tie_note(points, centers)),
    )


def kmeans_move(X: Data, centers: Data) -> WorkedTable:
    """Assign the rows to these centers, and give each cluster's mean: its new center.

    Examples:
        >>> print(kmeans_move([1, 2, 9], centers=[1, 5]))
        cluster  rows    x  inertia
        -------  ----  ---  -------
              0     2  1.5      0.5
              1     1  9.0      0.0
        -------  ----  ---  -------
        sum         3           0.5
    """
    points, centers, names = points_and_centers(X, centers)
    k, clusters = len(centers), assign(points, centers)
    moved = move(points, clusters, k)
    sheet, errors = Sheet(), squared_errors(points, moved, clusters)
    cluster = sheet.given("cluster", np.arange(k))
    sizes = np.bincount(clusters, minlength=k)
    sheet.total(sheet.counted("rows", sizes, "Rows that are nearest to center {}", cluster))
    center = [
        sheet.computed(name, means, PerRow(_mean_of_cluster, values, clusters))
        for name, means, values in zip(names, moved.T, points.features.T, strict=True)
    ]
    inertia = PerRow(_inertia_of_cluster, points.features, clusters, moved, center, errors)
    sheet.total(sheet.computed("inertia", np.bincount(clusters, errors, k), inertia))
    return sheet.table(note=_tie_note(points, centers))


def kmeans_chances(X: Data, centers: Data) -> WorkedTable:
    """Each row's chance of being drawn as the next center by k-means++, given those so far.

    Examples:
        >>> kmeans_chances([0, 1, 3], centers=[0])["chance"].tolist()
        [0.0, 0.1, 0.9]
    """
    points, centers, names = points_and_centers(X, centers)
    clusters = assign(points, centers)
    squared = squared_errors(points, centers, clusters)
    if not squared.any():
        raise ValueError("Every row is a center already, so none is left to draw. Give fewer.")
    sheet = Sheet()
    features = sheet.all_given(_features(points, names))
    own = PerRow(_to_own_center, points.features, centers, clusters, features)
    distance = sheet.computed("distance²", squared, own)
    chance = sheet.computed("chance", squared / squared.sum(), distance / sheet.total(distance))
    sheet.footer("sum", chance, 1.0, Total(chance))
    return sheet.table(numbered=True)


def kmeans_rounds(model: Any, X: Data) -> WorkedTable:
    """Replay a fitted k-means on its rows from its best start: who switched, and the inertia.

    Examples:
        >>> from workings import KMeans
        >>> rows = [1, 2, 9]
        >>> print(kmeans_rounds(KMeans(2, init=[1, 2]).fit(rows), rows))
        round  switched  inertia
        -----  --------  -------
            0              49.00
            1         1    13.25
            2         0     0.50
    """
    kmeans, X = at_last_step(model, X, KMeans)
    points = Points(kmeans.match_features(X))
    switched, inertias, before = [], [], None
    for centers, clusters in kmeans._rounds(points, kmeans.start_):
        switched.append(np.nan if before is None else int(np.sum(clusters != before)))
        inertias.append(squared_errors(points, centers, clusters).sum())
        before = clusters
    sheet = Sheet()
    number = sheet.given("round", np.arange(len(inertias)))
    count = words("Rows that changed cluster in round {}: {}", number, Each(switched))
    sheet.computed("switched", switched, Either(np.isnan(switched), [count, None]))
    meaning = "The sum of each row's squared distance to its center after round {}"
    sheet.counted("inertia", inertias, meaning, number)
    return sheet.table(blank="")


def cluster_classes(clusters: Data, y: Data) -> WorkedTable:
    """Count the known classes in each cluster, and the rows that are of their cluster's main class.

    Examples:
        >>> print(cluster_classes([0, 0, 0, 1], ["a", "a", "b", "b"]))
        cluster   a   b  main
        -------  --  --  ----
              0  *2   1     2
              1   0  *1     1
        -------  --  --  ----
        sum       2   2     3
        3 of 4 rows are of their cluster's main class.
    """
    check_same_order(clusters, y)
    groups, group = encode_labels(clusters, "clusters")
    classes, code = encode_labels(y)
    check_same_length(clusters=group, y=code)
    if len(groups) * len(classes) > 1_000_000:
        raise ValueError(
            f"{len(groups):,} clusters by {len(classes):,} classes are too many to count in a "
            "table. Pass a column of classes, not of names or measurements."
        )
    counts = np.zeros((len(classes), len(groups)), dtype=np.int64)
    np.add.at(counts, (code, group), 1)
    main = counts.max(axis=0)
    sheet = Sheet()
    cluster = sheet.given("cluster", groups)
    columns = [
        sheet.counted(str(label), cells, "Rows in cluster {} that are {}", cluster, label)
        for label, cells in zip(classes, counts, strict=True)
    ]
    for column in [*columns, sheet.computed("main", main, apply("max", *columns))]:
        sheet.total(column)
    commonest = counts.argmax(axis=0)
    return sheet.table(
        marked={sheet.name(column): commonest == at for at, column in enumerate(columns)},
        note=f"{main.sum():,} of {len(code):,} rows are of their cluster's main class.",
    )


def silhouette(X: Data, labels: Data, metric: str = "euclidean") -> WorkedTable:
    """Each row's mean distance to its own cluster (a) and to the next (b), and its silhouette.

    The arguments are those of `silhouette_score`.

    Examples:
        >>> table = silhouette([1, 3, 10, 12], [0, 0, 1, 1])
        >>> table.arithmetic(0, "b"), table["silhouette"].round(2).tolist()
        ('(9 + 11) / 2 = 10', [0.8, 0.75, 0.75, 0.8])
    """
    clustering = as_clustering(X, labels, metric, "explain.silhouette")
    own, other, nearest = mean_distances(clustering)
    sheet, values = Sheet(), silhouettes(own, other)
    sheet.given("cluster", clustering.names[clustering.codes])
    a = sheet.computed("a", own, PerRow(_mean_distance, clustering, clustering.codes))
    b = sheet.computed("b", other, PerRow(_mean_distance, clustering, nearest))
    ways = [words("There is nothing to compare, so 0"), (b - a) / apply("max", a, b)]
    column = sheet.computed("silhouette", values, Either(np.maximum(own, other) > 0, ways))
    sheet.footer("mean", column, values.mean(), mean(column))
    return sheet.table(
        numbered=True,
        blank="",
        note="a is the mean distance to the rest of the row's cluster, and b to the nearest other.",
    )


def _mean_distance(row: int, clustering: Clustering, targets: Data) -> Term:
    """The mean distance from a row to the other rows of its target cluster."""
    members = np.setdiff1d(np.flatnonzero(clustering.codes == targets[row]), [row])
    if len(members) == 0:
        return words("It is alone in its cluster")
    return mean(clustering.distances_from(slice(row, row + 1))[0, members])


def _to_own_center(row: int, X: Floats, centers: Floats, clusters: Data, cells: list[Term]) -> Term:
    return squared_distance(row, X, centers[clusters[row]], cells)


def _mean_of_cluster(cluster: int, values: Floats, clusters: Data) -> Term:
    members = values[clusters == cluster]
    return mean(members) if len(members) else words("No row is nearest, so it moves to a far row")


def _inertia_of_cluster(
    cluster: int, X: Floats, clusters: Data, centers: Floats, cells: list[Term], errors: Floats
) -> Term:
    """The squared distances from a cluster's rows to its new center, which `cells` show."""

    def to_center(row: int) -> Term:
        return added(lambda at: (X[row, at] - cells[at]) ** 2, (X[row] - centers[cluster]) ** 2)

    return added(to_center, errors, np.flatnonzero(clusters == cluster))


def _tie_note(points: Points, centers: Floats) -> str:
    """A sentence about the rows that have more than one nearest center, if there are any."""
    counts = [are_highest(-block.T).sum(axis=1) for block in points.distance_blocks(centers)]
    tied = np.flatnonzero(np.concatenate(counts) > 1)
    if len(tied) == 0:
        return ""
    return f"The nearest centers tie for {numbered('row', tied)}, so the first of them wins."


def _features(points: Points, names: list[str]) -> list[tuple[str, Floats]]:
    """The rows' own columns, if they are few enough to leave room for the workings."""
    return list(zip(names, points.features.T, strict=True)) if len(names) <= 3 else []


def _squared_to(points: Points, center: Floats) -> Floats:
    return squared_errors(points, center[np.newaxis], np.zeros(len(points), dtype=np.intp))
