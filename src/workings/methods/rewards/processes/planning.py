"""Value iteration: work out what every action is worth, when the rules of the world are known."""

from dataclasses import dataclass

import numpy as np

from workings.core.progress import progress
from workings.core.settings import check_number, check_whole
from workings.core.ties import GIVEN
from workings.methods.rewards.processes.process import DecisionProcess, check_process
from workings.methods.rewards.processes.solution import QValues, Solution
from workings.tables.arrays import Data, Floats
from workings.tables.formatting import counted

MOST_SWEEPS = 50_000


def look_ahead(reward: Data, discount: Data, next_value: Data) -> Data:
    """What one outcome is worth: its reward now, and the discounted value of where it leads."""
    return reward + discount * next_value


@dataclass(frozen=True, repr=False)
class Plan(Solution):
    """What `value_iteration` worked out. Printing shows each action's worth in each state.

    Attributes:
        q: What each action is worth, as `q[state][action]`.
        values: Each state's value.
        policy: A best action for each state. `best_actions` lists all that are tied.
        before: The values that the last sweep started from.
        n_sweeps: How many sweeps were made.
        settled: Whether the last sweep changed nothing.

    Examples:
        >>> from workings import GridWorld
        >>> value_iteration(GridWorld("S.G"), n_sweeps=1).values
        {'r1c1': 0.0, 'r1c2': 1.0, 'r1c3': 0.0}
    """

    before: dict[str, float]
    n_sweeps: int
    settled: bool

    def note(self) -> str:
        status = "have settled" if self.settled else "are still changing"
        sweeps = counted(self.n_sweeps, "sweep")
        return f"After {sweeps} with a discount of {self.discount:g}, the values {status}."


def value_iteration(
    process: DecisionProcess, discount: float = 0.9, n_sweeps: int | None = None
) -> Plan:
    """Start every value at 0, and again and again give each state that of its best action.

    An action is worth the sum, over its outcomes, of chance × (reward + discount × next value).
    Within a sweep, every state reads the values of the sweep before.

    Args:
        process: A `DecisionProcess` or a `GridWorld`.
        discount: What a reward keeps of its worth for each step that it lies ahead.
        n_sweeps: How many sweeps to make. By default, as many as change anything.

    Examples:
        >>> from workings import GridWorld
        >>> plan = value_iteration(GridWorld("S..G"), discount=0.5)
        >>> plan.values["r1c1"], plan.policy["r1c1"]
        (0.25, 'right')
    """
    check_process(process)
    check_number("discount", discount, 0, 1)
    check_whole("n_sweeps", n_sweeps, or_none=True)
    rules, values = _Rules(process), np.zeros(len(process.states))
    for sweep in progress(range(1, (n_sweeps or MOST_SWEEPS) + 1), "Sweeping"):  # noqa: B007
        before = values
        worths = rules.expected(look_ahead(rules.rewards, discount, before[rules.next_states]))
        values = rules.highest(worths)
        settled = bool((abs(values - before) <= rules.rounding(before)).all())
        if settled and n_sweeps is None:
            break
    if not settled and n_sweeps is None:
        raise ValueError(
            f"The values still change after {MOST_SWEEPS:,} sweeps. With a discount of "
            f"{discount}, rewards that go on forever add up almost without limit. "
            "Lower the discount, or pass n_sweeps to look only that many steps ahead."
        )
    started = dict(zip(process.states, before.tolist(), strict=True))
    return Plan(process, discount, rules.by_name(worths), started, sweep, settled)


class _Rules:
    """All outcomes in flat arrays, action after action, so that a sweep needs no loop."""

    def __init__(self, process: DecisionProcess) -> None:
        self.moves = process.moves
        position = {state: at for at, state in enumerate(process.states)}
        actions = [outcomes for state in self.moves.values() for outcomes in state.values()]
        outcomes = [outcome for action in actions for outcome in action]
        self.chances = np.array([outcome.chance for outcome in outcomes])
        self.rewards = np.array([outcome.reward for outcome in outcomes])
        self.next_states = np.array([position[outcome.next_state] for outcome in outcomes])
        self.first_outcomes = np.cumsum([0, *map(len, actions[:-1])])
        n_actions = np.array([len(state) for state in self.moves.values()])
        self.acts = n_actions > 0
        self.first_actions = (n_actions.cumsum() - n_actions)[self.acts]

    def expected(self, amounts: Floats) -> Floats:
        """For each action, the sum over its outcomes of chance times amount."""
        return np.add.reduceat(self.chances * amounts, self.first_outcomes)

    def highest(self, worths: Floats) -> Floats:
        """For each state, the highest worth of an action, or 0 at an end."""
        values = np.zeros(len(self.acts))
        values[self.acts] = np.maximum.reduceat(worths, self.first_actions)
        return values

    def rounding(self, values: Floats) -> Floats:
        """For each state, how far rounding alone may move its value in a sweep."""
        sizes = abs(self.rewards) + abs(values[self.next_states])
        return GIVEN * self.highest(self.expected(sizes))

    def by_name(self, worths: Floats) -> QValues:
        """The actions' worths in a dictionary for each state."""
        numbers = iter(worths.tolist())
        return {state: {a: next(numbers) for a in actions} for state, actions in self.moves.items()}
