"""Checks of a tree that is written with plain lists and recursion.

A row is a list of numbers with its label last. A question is a pair (column, value). A tree is a
label, or a tuple (question, yes, no).
"""

from collections import Counter
from numbers import Integral, Real
from typing import Any, TypeAlias

import numpy as np

from workings.exercises.comparing import plain
from workings.exercises.dice import Dice
from workings.exercises.task import Arguments, task
from workings.methods.trees import explain, formulas
from workings.methods.trees.model import DecisionTreeClassifier
from workings.methods.trees.structure import LEAF, NO, YES

Rows: TypeAlias = list[list[Any]]
Question: TypeAlias = tuple[int, float]

ROWS = [[1, 5, "a"], [2, 3, "a"], [3, 4, "b"]]
AWKWARD_ROWS = [
    ([[2, "a"], [2, "b"], [2, "b"]],),  # no question parts them
    ([[1, "a"], [2, "a"], [3, "a"]],),
    ([[-1.5, "a"], [0, "b"], [0.5, "c"], [0.75, "c"]],),
]
NO_GAIN = 1e-9


def some_counts(dice: Dice, size: int) -> Arguments | None:
    counts = dice.wholes(min(size, 3), 0, size + 3)
    return (counts,) if any(counts) else None


def some_rows(dice: Dice, size: int) -> Arguments:
    width, labels = dice.whole(1, 3), dice.pick(["ab", "ab", "abc"])
    return ([[*dice.wholes(width, 0, 6), dice.pick(labels)] for _ in range(size)],)


def rows_and_a_question(dice: Dice, size: int) -> Arguments:
    (rows,) = some_rows(dice, size)
    column = dice.whole(0, len(rows[0]) - 2)
    return rows, (column, dice.pick(rows)[column])


def rows_and_a_parting_question(dice: Dice, size: int) -> Arguments | None:
    rows, question = rows_and_a_question(dice, size)
    return (rows, question) if all(check_split.right(rows, question)) else None


def a_tree_and_a_row(dice: Dice, size: int) -> Arguments:
    (rows,) = some_rows(dice, size)
    return check_grow.right(rows), dice.wholes(len(rows[0]) - 1, 0, 6)


def is_a_commonest_label(got: Any, rows: Rows) -> bool:
    counts = Counter(row[-1] for row in rows)
    return isinstance(got, str) and counts[got] == max(counts.values())


def is_a_best_question(got: Any, rows: Rows) -> bool:
    """Any of several that tie will do. Where none gains anything, so will None."""
    best = check_best_question.right(rows)
    if best is None:
        return got is None
    highest = check_gain.right(rows, best)
    match plain(got):
        case None:
            return highest < NO_GAIN
        case [Integral() as column, Real() as value] if int(column) in range(len(rows[0]) - 1):
            parts = all(check_split.right(rows, (column, value)))
            return parts and check_gain.right(rows, (column, value)) > highest - NO_GAIN
    return False


def is_a_right_tree(got: Any, rows: Rows) -> bool:
    match got:
        case [question, yes, no] if question is not None and is_a_best_question(question, rows):
            return all(map(is_a_right_tree, (yes, no), check_split.right(rows, question)))
    return is_a_commonest_label(got, rows) and is_a_best_question(None, rows)


@task(some_counts, example=([1, 3],), awkward=[([4, 0],), ([2, 3, 4, 5],)])
def check_gini(counts: list[int]) -> float:
    """Take a list with the number of rows in each class, and return the Gini impurity. A count
    may be 0.
    """
    return float(formulas.gini(np.array(counts)))


@task(some_counts, example=([1, 3],), awkward=[([4, 0],), ([2, 3, 4, 5],)])
def check_entropy(counts: list[int]) -> float:
    """Take a list with the number of rows in each class, and return the entropy in bits. A count
    may be 0.
    """
    return float(formulas.entropy(np.array(counts)))


@task(some_rows, (ROWS,), AWKWARD_ROWS)
def check_impurity(rows: Rows) -> float:
    """Take a list of one or more rows, each a list of numbers with its label last, and return the
    Gini impurity of their labels.
    """
    return check_gini.right(list(Counter(row[-1] for row in rows).values()))


@task(some_rows, (ROWS,), accepts=is_a_commonest_label)
def check_most_common_label(rows: Rows) -> str:
    """Take a list of rows, each a list of numbers with its label last, and return the label that
    occurs most often. Of labels that tie, any will do.
    """
    return Counter(row[-1] for row in rows).most_common(1)[0][0]


@task(rows_and_a_question, example=(ROWS, (0, 2)), awkward=[(ROWS, (1, 9))])
def check_split(rows: Rows, question: Question) -> tuple[Rows, Rows]:
    """Take a list of rows and a question (column, value). Return two lists, (yes, no): the rows
    with row[column] >= value, and the others, each in their old order.
    """
    column, value = question
    return [r for r in rows if r[column] >= value], [r for r in rows if r[column] < value]


@task(rows_and_a_parting_question, example=(ROWS, (0, 2)))
def check_gain(rows: Rows, question: Question) -> float:
    """Take a list of rows, each with its label last, and a question (column, value) that asks
    whether row[column] >= value. Return the Gini impurity before it, less the impurity after it.
    Neither side is empty.
    """
    column, value = question
    X, y = {"x": [row[column] for row in rows]}, [row[-1] for row in rows]
    return float(explain.question(X, y, "x", value).value("gain", "product"))


@task(some_rows, (ROWS,), AWKWARD_ROWS, accepts=is_a_best_question)
def check_best_question(rows: Rows) -> Question | None:
    """Take a list of rows, each a list of numbers with its label last. Return the question
    (column, value) with the highest Gini gain, or None if none gains anything. It asks whether
    row[column] >= value. Of questions that tie, any will do.
    """
    tree = _fitted(rows, max_depth=1)
    return None if isinstance(tree, str) else tree[0]


@task(some_rows, (ROWS,), AWKWARD_ROWS, accepts=is_a_right_tree)
def check_grow(rows: Rows) -> Any:
    """Take a list of rows, each a list of numbers with its label last, and return a tree. If no
    question gains anything, that is the most common label. Otherwise it is (question, yes, no):
    the best question, and the trees of the rows that say yes and no. Break ties as you like.
    """
    return _fitted(rows)


@task(a_tree_and_a_row, example=(((0, 3), "b", "a"), [4, 1]))
def check_predict(tree: Any, row: list[float]) -> str:
    """Take a tree and a list of numbers, and return the label that the row reaches. A tree is a
    label, or ((column, value), yes, no), where a row with row[column] >= value goes to yes.
    """
    if isinstance(tree, str):
        return tree
    (column, value), yes, no = tree
    return check_predict.right(yes if row[column] >= value else no, row)


def _fitted(rows: Rows, max_depth: int | None = None) -> Any:
    """The package's tree, as nested tuples."""
    if len({row[-1] for row in rows}) == 1:
        return rows[0][-1]
    model = DecisionTreeClassifier(max_depth=max_depth)
    nodes = model.fit([row[:-1] for row in rows], [row[-1] for row in rows]).tree_

    def below(node: int) -> Any:
        if nodes.column[node] == LEAF:
            return str(model.classes_[nodes.prediction[node].argmax()])
        value = float(nodes.value[node])
        question = int(nodes.column[node]), int(value) if value.is_integer() else value
        return question, below(nodes.children[node, YES]), below(nodes.children[node, NO])

    return below(0)
