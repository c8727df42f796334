"""What each action is worth, whether that was worked out or learned."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from workings.core.ties import are_highest
from workings.methods.rewards.processes.process import DecisionProcess
from workings.tables.worked_table import WorkedTable

QValues = dict[str, dict[str, float]]


@dataclass(frozen=True, repr=False)
class Solution:
    """A number for each action in each state, and the values and choices that follow from them."""

    process: DecisionProcess
    discount: float
    q: QValues

    @cached_property
    def values(self) -> dict[str, float]:
        """Each state's value: that of its best action, or 0 at an end."""
        return {state: max(worths.values(), default=0.0) for state, worths in self.q.items()}

    @cached_property
    def best_actions(self) -> dict[str, list[str]]:
        """For each state that has actions, all those that share the first place."""
        best = {}
        for state, worths in self.q.items():
            if worths:
                numbers = np.array(list(worths.values()))
                is_best = are_highest(numbers, given=abs(numbers).max())
                best[state] = [a for a, wins in zip(worths, is_best, strict=True) if wins]
        return best

    @cached_property
    def policy(self) -> dict[str, str]:
        """One best action for each state: the first, or at discount 1, one that nears an end.

        Without discounting, walking in circles can tie with walking to the goal.
        """
        first = {state: actions[0] for state, actions in self.best_actions.items()}
        return first | self._toward_an_end() if self.discount == 1 else first

    def summary(self) -> WorkedTable:
        """A row for each state that has actions: what each is worth, and which is best."""
        states = list(self.policy)
        worths = [
            (action, [self.q[state].get(action, np.nan) for state in states])
            for action in self.process.actions
        ]
        best = [" or ".join(self.best_actions[state]) for state in states]
        return WorkedTable([("state", states), *worths, ("best", best)], blank="", note=self.note())

    def note(self) -> str:
        """A sentence on where the numbers come from."""
        raise NotImplementedError

    def __repr__(self) -> str:
        return repr(self.summary())

    def _repr_html_(self) -> str:
        return self.summary()._repr_html_()

    def _toward_an_end(self) -> dict[str, str]:
        """Spread out from the ends, taking best actions that may lead to a state already met."""
        moves, chosen = self.process.moves, dict[str, str]()
        while nearer := {
            state: action
            for state, actions in self.best_actions.items()
            if state not in chosen
            for action in reversed(actions)
            if any(to in chosen or not moves[to] for _, to, _ in moves[state][action])
        }:
            chosen |= nearer
        return chosen
