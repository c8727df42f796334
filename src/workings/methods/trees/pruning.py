"""Cut a grown tree back to the questions that earn their place.

A tree's cost is its leaves' impurity, weighted by their shares of the rows, plus a price `alpha`
for each leaf. As the price rises, the branch that gains least for each leaf it adds is cut first.
"""

import heapq
from dataclasses import replace

import numpy as np

from workings.core.ties import at_most, places
from workings.methods.trees.structure import LEAF, Tree
from workings.tables.arrays import Floats, Ints


def cutting_prices(tree: Tree) -> Floats:
    """For each node, the price of a leaf from which it is better off without its question.

    A branch is worth its total gain for each leaf that it adds. Parts that are worth less than the
    whole are cut earlier, and do not count.
    """
    prices, gains = np.zeros(len(tree.column)), tree.weight * tree.gain / tree.weight[0]
    parts: dict[int, list[tuple[float, float, int]]] = {}  # heaps of -price, gain and leaves
    for node in np.flatnonzero(tree.column != LEAF)[::-1].tolist():
        fewer, below = sorted((parts.pop(child, []) for child in tree.children[node]), key=len)
        for part in fewer:
            heapq.heappush(below, part)
        gain, leaves = gains[node], 1
        while below and -below[0][0] >= gain / leaves:
            _, more_gain, more_leaves = heapq.heappop(below)
            gain, leaves = gain + more_gain, leaves + more_leaves
        prices[node] = gain / leaves
        heapq.heappush(below, (-prices[node], gain, leaves))
        parts[node] = below
    return prices


def leaving_prices(tree: Tree) -> Floats:
    """For each node, the price at which its question is cut, alone or with a branch above it."""
    prices = cutting_prices(tree)
    for node in np.flatnonzero(tree.column != LEAF).tolist():  # a parent comes before its children
        prices[tree.children[node]] = np.minimum(prices[tree.children[node]], prices[node])
    return prices


def pruning_path(tree: Tree) -> tuple[Ints, Floats]:
    """The leaves and the impurity of the whole tree, and of each one that a higher price leaves."""
    asks, shares = tree.column != LEAF, tree.weight / tree.weight[0]
    step = 1 + places(leaving_prices(tree)[asks])
    n_cut = np.bincount(step, minlength=1)
    gain_lost = np.bincount(step, (shares * tree.gain)[asks], minlength=1)
    impurity = (shares * tree.impurity)[~asks].sum()
    return np.sum(~asks) - n_cut.cumsum(), impurity + gain_lost.cumsum()


def pruned(tree: Tree, alpha: float) -> Tree:
    """The smallest of the trees that cost least at this price."""
    asks = (tree.column != LEAF) & ~at_most(cutting_prices(tree), alpha)
    is_kept = np.arange(len(asks)) == 0
    for node in np.flatnonzero(asks).tolist():  # a parent comes before its children
        is_kept[tree.children[node]] = is_kept[node]
    number = np.cumsum(is_kept) - 1
    cut_back = replace(
        tree,
        column=np.where(asks, tree.column, LEAF),
        value=np.where(asks, tree.value, np.nan),
        gain=np.where(asks, tree.gain, 0),
        children=np.where(asks[:, np.newaxis], number[tree.children], LEAF),
    )
    return Tree(*(part[is_kept] for part in vars(cut_back).values()))
