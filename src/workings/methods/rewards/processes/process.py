"""A decision process that a reader can write down: states, actions, and what may come of them."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from workings.core.settings import check_choice, check_number, check_result
from workings.tables.formatting import listing
from workings.tables.worked_table import WorkedTable


class Outcome(NamedTuple):
    """One thing that an action may lead to."""

    chance: float
    next_state: str
    reward: float


class DecisionProcess:
    """A world of states, in each of which an action leads by chance to a next state and a reward.

    Its standard name is a Markov decision process.

    Args:
        moves: For each state, a dictionary from its actions to their outcomes. The outcomes are a
            list of (chance, next state, reward). A state with no actions, `{}`, ends an episode.
        start: Where an episode begins. By default, the first state.

    Attributes:
        moves: The same, checked.
        states: The states, in the order given.
        actions: Every action that any state has, in the order given.

    Examples:
        >>> print(DecisionProcess({
        ...     "in": {"quit": [(1, "out", 5)], "play": [(0.5, "in", 3), (0.5, "out", 3)]},
        ...     "out": {},
        ... }))
        state  action  chance  next state  reward
        -----  ------  ------  ----------  ------
        in     quit       1.0  out              5
        in     play       0.5  in               3
        in     play       0.5  out              3
        An episode starts at 'in' and ends at 'out'.
    """

    def __init__(self, moves: Mapping[str, Mapping[str, Any]], start: str | None = None) -> None:
        _check_names("moves", moves, "{'in': {'quit': [(1, 'out', 5)]}, 'out': {}}")
        self.states = list(moves)
        self.moves: dict[str, dict[str, list[Outcome]]] = {}
        for state, actions in moves.items():
            _check_names(f"The actions of {state!r}", actions, "{'quit': [(1, 'out', 5)]}")
            self.moves[state] = {
                action: _outcomes(f"{action!r} in {state!r}", outcomes, moves)
                for action, outcomes in actions.items()
            }
        self.actions = list(dict.fromkeys(a for actions in moves.values() for a in actions))
        if not self.actions:
            raise ValueError("No state has an action, so there is nothing to decide. Add one.")
        self.start = self.states[0] if start is None else start
        check_choice("start, a state with actions,", self.start, [s for s in moves if moves[s]])

    def summary(self) -> WorkedTable:
        """A row for each outcome of each action."""
        rows = [
            (state, action, *outcome)
            for state, actions in self.moves.items()
            for action, outcomes in actions.items()
            for outcome in outcomes
        ]
        names = ["state", "action", "chance", "next state", "reward"]
        ends = [state for state in self.states if not self.moves[state]]
        ending = f"ends at {listing(ends)}" if ends else "never ends"
        columns = dict(zip(names, map(list, zip(*rows, strict=True)), strict=True))
        return WorkedTable(columns, note=f"An episode starts at {self.start!r} and {ending}.")

    def __repr__(self) -> str:
        return repr(self.summary())


def check_process(process: Any) -> None:
    """Refuse anything but a decision process."""
    check_result(process, DecisionProcess, "DecisionProcess or GridWorld")


def has_parts(row: Any, count: int) -> bool:
    """Whether something is a tuple or list of that many parts."""
    return isinstance(row, tuple | list) and len(row) == count


def _check_names(what: str, named: Any, example: str) -> None:
    if not isinstance(named, Mapping) or not all(isinstance(name, str) for name in named):
        raise ValueError(
            f"{what} must be a dictionary whose keys are text, as in {example}, but got {named!r}."
        )


def _outcomes(whose: str, given: Any, states: Mapping[str, Any]) -> list[Outcome]:
    if not isinstance(given, Sequence) or not all(has_parts(row, 3) for row in given):
        raise ValueError(
            f"The outcomes of {whose} must be a list of (chance, next state, reward), "
            f"as in [(1, 'out', 5)], but got {given!r}."
        )
    for chance, next_state, reward in given:
        check_number(f"A chance of {whose}", chance, 0, 1)
        check_number(f"A reward of {whose}", reward)
        if not isinstance(next_state, str) or next_state not in states:
            raise ValueError(
                f"{whose} leads to {next_state!r}, but the states are {listing(states)}. "
                "Mend its spelling, or add it, with {} for its actions if it is an end."
            )
    total = math.fsum(chance for chance, _, _ in given)
    if not math.isclose(total, 1):
        raise ValueError(
            f"The chances of {whose} add up to {total:.12g}, but must add up to 1. "
            "List every outcome, and write a third as 1 / 3."
        )
    return [Outcome(float(chance), to, float(reward)) for chance, to, reward in given if chance]
