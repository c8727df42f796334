"""Principal components by hand: a line's spread, the covariances, the 2 × 2 case, and scores."""

import reprlib
from typing import Any

import numpy as np

from workings.core.checks import as_features
from workings.core.one_row import as_one_row, filled_note
from workings.core.pipeline import at_last_step, last_step
from workings.core.settings import check_choice, check_number, check_whole
from workings.core.ties import at_most
from workings.methods.pca.formulas import covariance_matrix, direction_at, eigen
from workings.methods.pca.model import PCA, checked_deviations
from workings.tables.arrays import Data, Floats
from workings.tables.column_terms import Either, Reference, Total, mean
from workings.tables.formatting import format_number, sentences
from workings.tables.sheet import Sheet
from workings.tables.terms import Value, apply
from workings.tables.worked_table import WorkedTable

DIVISORS = {0: "n", 1: "n - 1, as in scikit-learn; for n, set ddof=0"}


def projection(X: Data, angle: float, ddof: int = 1) -> WorkedTable:
    """Where rows of two columns fall along a line through their mean, and their variance there.

    Args:
        X: The rows.
        angle: The line's angle in degrees, counterclockwise from the first column's axis.
        ddof: The variance divides by the number of rows less this, 1 or 0.

    Examples:
        >>> projection([[0, 0], [3, 4], [6, 8]], angle=90).arithmetic("result", "variance")
        '32 / 2 = 16'
    """
    check_number("angle", angle)
    sheet, deviations, dx, dy = _two_deviations(X, ddof, "explain.projection")
    across, up = direction = direction_at(angle)
    scores, divisor = deviations @ direction, len(deviations) - ddof
    score = sheet.computed("score", scores, dx * across + dy * up)
    squares = sheet.total(sheet.computed("score²", scores**2, score**2))
    variance = float(scores @ scores) / divisor
    sheet.result("variance", variance, squares / divisor)
    share = scores @ scores / np.sum(deviations**2)
    note = (
        f"The line points along ({format_number(across)}, {format_number(up)}). The scores' "
        f"variance is {format_number(variance)}, which is {share:.1%} of both columns' together. "
        f"It divides by {DIVISORS[ddof]}."
    )
    return sheet.table(note=note)


def covariance(X: Data, ddof: int = 1) -> WorkedTable:
    """The variances of two columns and their covariance, which make up the covariance matrix.

    Examples:
        >>> covariance([[0, 0], [3, 4], [6, 8]]).arithmetic("result", "covariance")
        '24 / 2 = 12'
    """
    sheet, deviations, *d = _two_deviations(X, ddof, "explain.covariance")
    matrix, divisor = covariance_matrix(deviations, ddof), len(deviations) - ddof
    for name, result, i, j in [
        ("dx²", "first variance", 0, 0),
        ("dy²", "second variance", 1, 1),
        ("dx × dy", "covariance", 0, 1),
    ]:
        formula = d[i] ** 2 if i == j else d[i] * d[j]
        products = sheet.computed(name, deviations[:, i] * deviations[:, j], formula)
        sheet.result(result, matrix[i, j], sheet.total(products) / divisor)
    a, b, _, c = map(format_number, matrix.ravel())
    note = f"The variances are {a} and {c}, and the covariance is {b}: each sum over {divisor:,}."
    return sheet.table(note=f"{note} That is {DIVISORS[ddof]}.")


def principal_axes(matrix: Data) -> WorkedTable:
    """Both components of a 2 × 2 covariance matrix `[[a, b], [b, c]]`, with one square root.

    Their variances, the eigenvalues, lie a radius above and below the middle of a and c. Each
    direction is (b, variance - a), divided by its length.

    Examples:
        >>> table = principal_axes([[9, 12], [12, 16]])
        >>> table["variance"].round(3).tolist(), table["weight 1"].round(3).tolist()
        ([25.0, 0.0], [0.6, 0.8])
    """
    given = _as_covariance(matrix)
    variances, directions = eigen(given)
    (a, b), (_, c) = given.tolist()
    gap = (variances[0] - variances[1]) / 2
    sheet = Sheet()
    middle = sheet.result("middle", variances.mean(), (Value(a) + c) / 2)
    radius = sheet.result("radius", gap, apply("root", ((Value(a) - c) / 2) ** 2 + Value(b) ** 2))
    sheet.given("component", ["PC1", "PC2"])
    variance = sheet.computed(
        "variance", variances, Either([0, 1], [middle + radius, middle - radius])
    )
    sheet.computed("share", variances / variances.sum(), variance / sheet.total(variance))
    if at_most(abs(b), 0, given=1e6 * max(a, c)):
        for at, weights in enumerate(directions.T):
            sheet.given(f"weight {at + 1}", weights)
        how = "The covariance is 0, so the columns themselves are the components."
    else:
        _add_directions(sheet, variance, a, b, directions)
        how = (
            "(across, up) is (b, variance - a). Its sign is turned if its larger part is negative."
        )
    note = sentences(
        f"The variances are {format_number(variances.mean())} ± {format_number(gap)}: the middle, "
        "(a + c) / 2, and the radius, √(((a - c) / 2)² + b²).",
        how,
        "They tie, so any other right angle would do." if at_most(*variances) else "",
    )
    return sheet.table(note=note)


def variance_shares(model: Any) -> WorkedTable:
    """The variance along each component of a fitted `PCA`, its share, and the share so far.

    Examples:
        >>> variance_shares(PCA().fit([[-3, 0], [3, 0], [0, -1], [0, 1]]))["so far"].round(3)
        array([0.9, 1. ])
    """
    pca = last_step(model, PCA)
    shares = pca.explained_variance_ratio_
    whole = pca.explained_variance_[0] / shares[0]
    sheet = Sheet()
    sheet.given("component", pca.get_feature_names_out())
    variance = sheet.given("variance", pca.explained_variance_)
    share = sheet.computed("share", shares, variance / whole)
    so_far = sheet.given("so far", np.cumsum(shares))
    sheet.describe(so_far, Either(np.arange(len(shares)) > 0, [share, so_far.above + share]))
    note = f"The columns' variances add up to {format_number(whole)}."
    return sheet.table(note=sentences(note, pca.tie_note()))


def component_score(model: Any, row: Data, component: int = 1) -> WorkedTable:
    """One row's score on one component of a fitted `PCA`, and the row rebuilt from it alone.

    Args:
        model: A fitted `PCA`, or a pipeline that ends in one.
        row: The row.
        component: Which one, with 1 for PC1.

    Examples:
        >>> table = component_score(PCA(1).fit([[0, 0], [3, 4], [6, 8]]), [6, 8])
        >>> table["product"].round(3).tolist(), table["rebuilt"].round(3).tolist()
        ([1.8, 3.2], [6.0, 8.0])
    """
    row = as_one_row(row)
    pca, prepared = at_last_step(model, row, PCA)
    check_whole("component", component)
    check_number("component", component, 1, pca.n_components_)
    values, weights = pca.match_features(prepared)[0], pca.components_[component - 1]
    gaps = values - pca.mean_
    found = np.asarray(pca.transform(prepared))[0, component - 1]
    sheet = Sheet()
    sheet.given("column", pca.columns_)
    value, center = sheet.given("value", values), sheet.given("mean", pca.mean_)
    deviation = sheet.computed("deviation", gaps, value - center)
    weight = sheet.given("weight", weights)
    product = sheet.computed("product", gaps * weights, deviation * weight)
    score = sheet.footer("score", product, found, Total(product))
    sheet.computed("rebuilt", pca.mean_ + found * weights, center + score * weight)
    return sheet.table(note=filled_note(row, model), sizes=gaps * weights)


def _two_deviations(X: Data, ddof: int, user: str) -> tuple[Sheet, Floats, Reference, Reference]:
    """A sheet that starts with two columns, their means, and their deviations dx and dy."""
    check_choice("ddof", ddof, DIVISORS)
    features, names = as_features(X, user)
    if len(names) != 2:
        raise ValueError(
            f"{user} works on two columns, but X has {len(names)}. Pick two, as in "
            "table[['a', 'b']], or fit PCA and use explain.variance_shares."
        )
    deviations, sheet = checked_deviations(features), Sheet()
    given = [sheet.given(*column) for column in zip(names, features.T, strict=True)]
    dx, dy = (
        sheet.computed(name, gaps, column - sheet.footer("mean", column, center, mean(column)))
        for name, column, center, gaps in zip(
            ["dx", "dy"], given, features.mean(axis=0), deviations.T, strict=True
        )
    )
    return sheet, deviations, dx, dy


def _add_directions(sheet: Sheet, variance: Reference, a: float, b: float, unit: Floats) -> None:
    arrows = np.column_stack([[b, b], sheet.values(variance) - a])
    across, up = (
        sheet.given("across", arrows[:, 0]),
        sheet.computed("up", arrows[:, 1], variance - a),
    )
    length = sheet.computed("length", np.hypot(*arrows.T), apply("root", across**2 + up**2))
    is_turned = np.sum(arrows * unit, axis=1) < 0
    for at, part in enumerate([across, up]):
        formula = Either(is_turned, [part / length, -part / length])
        sheet.computed(f"weight {at + 1}", unit[:, at], formula)


def _as_covariance(matrix: Data) -> Floats:
    given, _ = as_features(matrix, "explain.principal_axes")
    if given.shape == (2, 2):
        (a, b), (mirrored, c) = given
        is_symmetric = np.isclose(b, mirrored, atol=0)
        if is_symmetric and min(a, c) >= 0 and a + c > 0 and at_most(b * b, a * c):
            return given
    raise ValueError(
        "explain.principal_axes takes a covariance matrix [[a, b], [b, c]], with variances a and c "
        f"and with b² at most a × c, but got {reprlib.repr(given.tolist())}. "
        "For rows of data, find those numbers with explain.covariance first."
    )
