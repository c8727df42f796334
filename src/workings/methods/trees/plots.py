"""Figures of a tree."""

import re
from typing import Any

from matplotlib.axes import Axes

from workings.core.estimator import role_of
from workings.core.pipeline import last_step
from workings.core.settings import check_whole
from workings.drawing.style import (
    COLORS,
    class_style,
    ink,
    label_axes,
    new_axes,
    paper,
    plain,
)
from workings.methods.trees.model import ANSWERS, DecisionTree, root_of
from workings.methods.trees.questions import all_questions, joined
from workings.methods.trees.structure import LEAF, NO, YES, Tree
from workings.tables.arrays import Data

MOST_ENDS = 5  # boxes that fit side by side
WIDTH_IN_POINTS = 390
LONGEST_LINE = 16


def tree(model: Any, max_depth: int | None = None, ax: Axes | None = None) -> Axes:
    """Draw a fitted tree from the root down, with no to the left and yes to the right.

    By default it goes as deep as fits legibly. A dashed box has more of the tree below it.

    Examples:
        >>> from workings import DecisionTreeClassifier
        >>> ax = tree(DecisionTreeClassifier().fit([1, 2], ["a", "b"]))
        >>> ax.texts[0].get_text().splitlines()
        ['x >= 2?', '1 a', '1 b']
    """
    check_whole("max_depth", max_depth, least=0, or_none=True)
    model = last_step(model, DecisionTree)
    nodes = model.tree_
    depth = nodes.depth_that_fits(2 * MOST_ENDS - 1) if max_depth is None else max_depth
    depth = min(depth, nodes.depth_that_fits(127))
    across = _places(nodes, depth)
    # Axes that were passed in may be one small panel among many.
    room = (
        WIDTH_IN_POINTS if ax is None else min(WIDTH_IN_POINTS, 72 * ax.bbox.width / ax.figure.dpi)
    )
    ax = new_axes(ax, height=0.2 + (depth + 1) * min(1.05, 8 / (depth + 1)))
    n_ends = max(across.values()) + 1
    texts = {node: _lines(model, node) for node, _ in nodes.reading_order(depth)}
    longest = max(len(line) for lines in texts.values() for line in lines)
    size = min(10.5, room / n_ends / (0.6 * longest + 1))
    look: Any = {"va": "center", "size": size, "color": ink()}
    for node, lines in texts.items():
        x, y = across[node], nodes.depth[node]
        box = _box(model, node, is_last=y == depth)
        ax.text(x, y, plain("\n".join(lines)), ha="center", bbox=box, **look)
        for answer in (NO, YES) if nodes.column[node] != LEAF and y < depth else ():
            to = across[nodes.children[node, answer]]
            ax.plot([x, x, to, to], [y, y + 0.5, y + 0.5, y + 1], color=ink(), linewidth=0.8)
            gap, side = (4, "left") if answer == YES else (-4, "right")
            at = (to, y + 0.5)
            ax.annotate(ANSWERS[answer], at, (gap, 0), textcoords="offset points", ha=side, **look)
    ax.set(xlim=(-0.55, n_ends - 0.45), ylim=(depth + 0.42, -0.42))
    ax.set_axis_off()
    return ax


def gains(X: Data, y: Data, criterion: str = "gini", ax: Axes | None = None) -> Axes:
    """The gain of every question about one column, against the value that it asks about.

    Examples:
        >>> gains([1, 2, 3], ["a", "b", "b"]).lines[0].get_xydata().round(2).tolist()
        [[2.0, 0.44], [3.0, 0.11]]
    """
    model, root = root_of(X, y, criterion)
    if len(model.columns_) != 1:
        raise ValueError(
            f"plots.gains draws one column, but X has {len(model.columns_)}. "
            "Pick one, as in table[['a']]."
        )
    if model.subjects_[0][1] is not None:
        raise ValueError("plots.gains draws a column of numbers. For text, use explain.questions.")
    questions = joined(list(all_questions(root, None)))
    gain = root.in_label_units(questions.gain)
    ax = new_axes(ax)
    ax.plot(questions.value, gain, color=COLORS["model"], marker="o" if len(gain) < 40 else "")
    label_axes(ax, f"question: {model.columns_[0]} >= this value", "gain")
    return ax


def _lines(model: DecisionTree, node: int) -> list[str]:
    """What a node's box says. Endless decimals trail off, and a long question is broken."""
    if model.tree_.column[node] == LEAF:
        return [f"say {model.says(node)}", *model._contents(node)]
    question = re.sub(r"(\.0*\d{4})\d{3,}(?=(e.\d+)?\?$)", r"\1…", model.says(node))
    name = model.subjects_[model.tree_.column[node]][0]
    lines = [question] if len(question) <= LONGEST_LINE else [name, question[len(name) + 1 :]]
    return [*lines, *model._contents(node)]


def _box(model: DecisionTree, node: int, is_last: bool) -> dict[str, Any]:
    """A thick, colored border for a leaf, and a dashed one where the drawing stops short."""
    box = {"boxstyle": "round,pad=0.35", "facecolor": paper(), "edgecolor": ink(), "lw": 0.8}
    if model.tree_.column[node] != LEAF:
        return box | {"linestyle": "--" if is_last else "-"}
    if role_of(model) == "regressor":
        return box | {"edgecolor": COLORS["model"], "lw": 2.2}
    style = class_style(int(model.tree_.prediction[node].argmax()))
    return box | {"edgecolor": style["color"], "lw": 2.2}


def _places(nodes: Tree, depth: int) -> dict[int, float]:
    """How far across each node stands: the ends side by side, and a parent between its children."""
    across: dict[int, float] = {}
    n_ends = 0
    for node, _ in reversed(list(nodes.reading_order(depth))):
        if nodes.column[node] == LEAF or nodes.depth[node] == depth:
            across[node], n_ends = n_ends, n_ends + 1
        else:
            across[node] = sum(across[child] for child in nodes.children[node]) / 2
    return across
