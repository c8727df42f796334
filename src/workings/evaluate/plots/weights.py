"""The weights of any linear model, as a figure."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from workings.core.linear_weights import largest_weights, weights_of
from workings.drawing.style import COLORS, class_style, ink, label_at, new_axes, plain
from workings.tables.formatting import counted, format_number

MOST_WEIGHTS = 30


def weights(model: Any, ax: Axes | None = None) -> Axes:
    """A linear or logistic model's weights, as marks on either side of zero.

    Examples:
        >>> from workings import LinearRegression
        >>> weights(LinearRegression().fit({"size": [0, 1]}, [1, 3])).get_xlabel()
        'weight'
    """
    names, sets = weights_of(model)
    left_out = len(names[MOST_WEIGHTS:])
    if left_out:
        largest = np.argsort(-largest_weights(sets), kind="stable")[:MOST_WEIGHTS]
        names = [names[at] for at in largest]
        sets = {title: values[np.append(0, largest + 1)] for title, values in sets.items()}
    ax = new_axes(ax, height=min(max(1.3 + 0.35 * len(names), 0.3 * len(sets)), 12))
    rows = np.arange(len(names))
    shifts = np.linspace(-0.4, 0.4, len(sets) + 2)[1:-1]
    marks = []
    for at, values in enumerate(sets.values()):
        style = class_style(at) if len(sets) > 1 else {"color": COLORS["model"], "marker": "o"}
        ax.hlines(rows + shifts[at], 0, values[1:], color=style["color"], linewidth=1.2)
        marks += ax.plot(values[1:], rows + shifts[at], linestyle="", **style)
    if len(sets) > 1:
        ax.legend(marks, map(plain, sets), frameon=False, loc="upper left", bbox_to_anchor=(1, 1))
    else:
        for row, value in enumerate(sets["weight"][1:]):
            label_at(ax, value, row, format_number(value), side="left" if value < 0 else "right")
    ax.axvline(0, color=ink(), linewidth=0.7)
    ax.margins(x=0.22 if len(sets) == 1 else 0.05)
    ax.set_yticks(rows, [plain(name) for name in names])
    ax.set(xlabel="weight", ylim=(len(names) - 0.5, -0.5))
    if left_out:
        ax.set_title(f"{counted(left_out, 'smaller weight')} not drawn", loc="left")
    return ax
