"""Grow a tree, one depth at a time."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from workings.core.ties import at_least
from workings.methods.trees.nodes import Nodes
from workings.methods.trees.questions import Questions, best_questions

Search = Callable[[Nodes], Questions]
Levels = Iterator[tuple[Nodes, Questions]]


@dataclass
class Limits:
    """When to stop splitting."""

    max_depth: int | None = None
    min_gain: float = 0.0  # of a question, times the share of all rows that reach it

    def worth_asking(self, nodes: Nodes, questions: Questions) -> Questions:
        """The questions that gain enough."""
        if self.min_gain == 0:
            return questions
        share = nodes.criterion.size(nodes.tally)[questions.node] / nodes.training.weight
        gains = share * nodes.in_label_units(questions.gain, questions.node)
        return questions[np.flatnonzero(at_least(gains, self.min_gain))]


def grow(
    root: Nodes,
    limits: Limits,
    search: Search = best_questions,
) -> Levels:
    """Split the root, then its children, then theirs, and so on."""
    nodes, depth = root, 0
    while len(nodes) > 0:
        is_mixed = nodes.impurity > 0
        has_room = depth != limits.max_depth
        questions = search(nodes.only(is_mixed & has_room))
        questions = limits.worth_asking(nodes, questions)
        yield nodes, questions
        nodes = split(nodes, questions)
        depth += 1


def split(nodes: Nodes, questions: Questions) -> Nodes:
    """The next depth: a node for each question's no, and then a node for each question's yes."""
    n_questions = len(questions.node)
    question_of = np.full(len(nodes), -1)
    question_of[questions.node] = np.arange(n_questions)
    asking = nodes.only(question_of >= 0)
    rows, asked = asking.rows, question_of[asking.node]
    cells = questions.column[asked] * nodes.training.n_rows + rows
    answers = nodes.training.features.T.take(cells) >= questions.value[asked]
    no, yes = np.flatnonzero(~answers), np.flatnonzero(answers)
    children = np.append(asked.take(no), asked.take(yes) + n_questions)
    return Nodes(nodes.training, np.append(rows.take(no), rows.take(yes)), children)
