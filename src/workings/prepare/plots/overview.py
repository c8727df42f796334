"""First looks at data: one column, two columns, or all pairs."""

from collections.abc import Iterable

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.patches import Rectangle

from workings.core.checks import as_values, check_same_length, name_of
from workings.core.settings import check_whole
from workings.drawing.style import COLORS, ink, label_axes, new_axes, plain
from workings.prepare.correlating import complete_pairs, correlation_matrix
from workings.prepare.summaries import one_column
from workings.prepare.transformer import numbers_in
from workings.tables.arrays import Data, Floats
from workings.tables.formatting import NOISE, counted, format_numbers
from workings.tables.pandas_habits import check_same_order

MOST_DOTS = 60_000
MOST_BARS = 30
MOST_WRITTEN = 12  # a wider table of correlations has no room for its numbers


def scatter(X: Data, y: Data, color: str = COLORS["data"], ax: Axes | None = None) -> Axes:
    """A dot for each row, at its value of one column across and of another up.

    The more rows, the smaller and paler the dots. Rows with a gap are left out. Of a very large
    table, every so many rows are drawn, and also those with the most extreme values.

    Examples:
        >>> from workings import Table
        >>> stones = Table({"carat": [0.3, 1.2], "price": [339, 2809]})
        >>> scatter(stones[["carat"]], stones[["price"]]).get_ylabel()
        'price'
    """
    across, up = complete_pairs(X, y, "scatter")
    n = len(across)
    if n > MOST_DOTS:
        drawn = np.arange(n) % (n // MOST_DOTS + 1) == 0
        for values in (across, up):
            drawn[np.argpartition(values, [500, n - 500])[np.r_[:500, -500:0]]] = True
        across, up = across[drawn], up[drawn]
    size, alpha = (
        (45, 1) if n <= 40 else (18, 0.7) if n <= 500 else (7, 0.4) if n <= 10_000 else (4, 0.25)
    )
    ax = new_axes(ax)
    ax.scatter(
        across, up, s=size, color=color, alpha=alpha, linewidths=0, rasterized=n > 120, zorder=3
    )
    label_axes(ax, name_of(X, "x"), name_of(y, "y"))
    return ax


def histogram(
    values: Data, bins: Data = None, color: str = COLORS["data"], ax: Axes | None = None
) -> Axes:
    """Cut a column's range into bins, and draw how many rows fall into each. Gaps are left out.

    Args:
        values: One column of numbers.
        bins: How many bins, or a list of their edges. By default 5 to 50, by the number of rows,
            and whole numbers get bins of a whole width.
        color: The color of the bars.
        ax: The axes to draw on.

    Examples:
        >>> histogram([1, 2, 2, 3]).patches[0].get_data().values.tolist()
        [1, 2, 1]
    """
    numbers, name = one_column(values, "histogram")
    known = numbers[~np.isnan(numbers)]
    if bins is None:
        bins = int(np.clip(np.sqrt(len(known)), 5, 50))
        if len(known) and (known == known.round()).all() and np.abs(known).max() < 1e15:
            width = np.ceil((np.ptp(known) + 1) / bins)
            bins = np.arange(known.min() - 0.5, known.max() + width, width)
    if not isinstance(bins, Iterable):
        check_whole("The number of bins", bins)
        bins = even_edges(known, bins)
    counts, edges = np.histogram(known, bins)
    ax = new_axes(ax)
    ax.stairs(counts, edges, fill=True, facecolor=to_rgba(color, 0.55), edgecolor=color, lw=0.8)
    ax.locator_params(axis="y", integer=True)
    label_axes(ax, name, "number of rows")
    return ax


def even_edges(numbers: Floats, n_bins: int) -> Floats:
    """The edges of equal bins over the numbers, which may be all alike but for rounding."""
    low, high = (numbers.min(), numbers.max()) if len(numbers) else (0, 1)
    size = max(abs(low), abs(high))
    margin = (0.1 * size or 0.5) if high - low <= NOISE * size else 0
    return np.linspace(low - margin, high + margin, n_bins + 1)


def bars(
    labels: Data,
    values: Data,
    color: str = COLORS["data"],
    digits: int | None = None,
    ax: Axes | None = None,
) -> Axes:
    """A bar for each label, from the top down, with its value written at its end.

    Args:
        labels: What each bar is called. Of more than 30, the first are drawn and the rest counted.
        values: The length of each bar.
        color: The color of the bars, or a list with one for each.
        digits: How many decimals to write.
        ax: The axes to draw on.

    Examples:
        >>> [text.get_text() for text in bars(["Fair", "Good"], [1610, 4906]).texts]
        ['1610', '4906']
    """
    check_same_order(labels, values)
    names = as_values(labels, "labels")
    lengths, quantity = one_column(values, "bars", default="")
    check_same_length(labels=names, values=lengths)
    left_out = len(names[MOST_BARS:])
    names, lengths = names[:MOST_BARS], lengths[:MOST_BARS]
    texts = format_numbers(lengths.tolist(), digits, commas=bool((abs(lengths) >= 10_000).any()))
    ax = new_axes(ax, height=0.9 + 0.34 * len(names))
    drawn = ax.barh(range(len(names)), np.nan_to_num(lengths), height=0.68, color=color)
    ax.bar_label(
        drawn, [text.replace("nan", "undefined") for text in texts], padding=4, color=ink()
    )
    ax.set_yticks(range(len(names)), [plain("missing" if n is None else n) for n in names])
    ax.set_ylim(len(names) - 0.45, -0.55)
    ax.margins(x=0.17)
    ax.tick_params(axis="y", length=0)
    label_axes(ax, quantity, "")
    if left_out:
        ax.set_title(f"{counted(left_out, 'more bar')} not drawn", loc="left")
    return ax


def correlations(table: Data, ax: Axes | None = None) -> Axes:
    """The correlation of each pair of numeric columns, as a triangle of tinted cells.

    The stronger, the darker: blue for positive and orange for negative.

    Examples:
        >>> correlations({"carat": [1, 2, 3, 4], "price": [10, 30, 20, 40]}).texts[0].get_text()
        '0.80'
    """
    numbers, names = numbers_in(table, "correlations", least=2)
    matrix, n = correlation_matrix(numbers), len(names)
    ax = new_axes(ax)
    tints = np.where(matrix[..., np.newaxis] < 0, to_rgba(COLORS["test"]), to_rgba(COLORS["data"]))
    tints[..., 3] = np.tril(0.62 * np.abs(np.nan_to_num(matrix)), -1)
    if n > MOST_WRITTEN:
        ax.imshow(tints, aspect="auto", interpolation="nearest")
    else:
        for row, column in np.argwhere(np.tri(n, k=-1)).tolist():
            corner, r = (column - 0.48, row - 0.47), matrix[row, column]
            ax.add_patch(Rectangle(corner, 0.96, 0.94, color=tuple(tints[row, column]), lw=0))
            text = "?" if np.isnan(r) else f"{r:z.2f}"
            ax.text(column, row, text, ha="center", va="center", size=min(11, 90 / n), color=ink())
    shown, step = [plain(name) for name in names], n // MOST_BARS + 1
    slant: Data = {"rotation": 45, "ha": "right"} if n * max(map(len, names)) > 50 else {}
    ax.set_xticks(range(0, n - 1, step), shown[:-1:step], **slant)
    ax.set_yticks(range(1, n, step), shown[1::step])
    ax.set(xlim=(-0.5, n - 1.5), ylim=(n - 0.5, 0.5))
    ax.tick_params(length=0, labelsize=min(10, 200 * step / n))
    ax.spines[:].set_visible(False)
    return ax
