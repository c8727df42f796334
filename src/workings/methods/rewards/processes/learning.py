"""Q-learning: learn what every action is worth by trying, without being told the rules."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from workings.core.progress import progress
from workings.core.randomness import random_stream
from workings.core.settings import check_number, check_whole
from workings.core.ties import WORKED
from workings.methods.rewards.processes.planning import look_ahead
from workings.methods.rewards.processes.process import DecisionProcess, Outcome, check_process
from workings.methods.rewards.processes.solution import QValues, Solution
from workings.tables.arrays import Data, Floats
from workings.tables.formatting import counted

MOST_STEPS = 20_000_000  # since every step is kept


class Step(NamedTuple):
    """All that the learner sees of one move."""

    state: str
    action: str
    reward: float
    next_state: str


def moved_toward(old: Data, target: Data, learning_rate: Data) -> Data:
    """An estimate, moved a share of the way to a target."""
    return old + learning_rate * (target - old)


def update(q: QValues, step: Step, learning_rate: float, discount: float) -> None:
    """Learn from one step: move its action's worth toward the reward plus the best that follows."""
    state, action, reward, next_state = step
    target = look_ahead(reward, discount, max(q[next_state].values(), default=0))
    q[state][action] = moved_toward(q[state][action], target, learning_rate)


def blank_q(process: DecisionProcess) -> QValues:
    """A worth of 0 for every action in every state."""
    return {state: dict.fromkeys(actions, 0.0) for state, actions in process.moves.items()}


@dataclass(frozen=True, repr=False)
class Experience(Solution):
    """What `q_learning` went through and learned. Printing shows each action's estimated worth.

    Attributes:
        q: The estimates, as `q[state][action]`. An action that was never tried keeps its 0.
        values: Each state's highest estimate.
        policy: An action with that estimate. `best_actions` lists all that are tied.
        episodes: For each episode, its steps as (state, action, reward, next state).

    Examples:
        >>> from workings import GridWorld
        >>> q_learning(GridWorld("SG"), n_episodes=1).episodes[0][-1]
        Step(state='r1c1', action='right', reward=1.0, next_state='r1c2')
    """

    episodes: list[list[Step]]

    @property
    def rewards(self) -> Floats:
        """The sum of each episode's rewards, without discounting."""
        return np.array([sum(step.reward for step in steps) for steps in self.episodes])

    def note(self) -> str:
        tried = {(step.state, step.action) for steps in self.episodes for step in steps}
        n_actions = sum(map(len, self.q.values()))
        n_ended = sum(not self.q[steps[-1].next_state] for steps in self.episodes)
        return (
            f"Estimates from {counted(len(self.episodes), 'episode')}, of which {n_ended:,} "
            f"reached an end. The learner tried {len(tried):,} of these {n_actions:,} actions."
        )


def q_learning(
    process: DecisionProcess,
    discount: float = 0.9,
    learning_rate: float = 0.1,
    exploration: float = 0.1,
    n_episodes: int = 500,
    max_steps: int = 100,
    random_state: int | None = 0,
) -> Experience:
    """Let a learner act in a process, and improve one estimate after each step.

    All estimates start at 0. The learner takes the action with the highest, drawing lots among
    equals, except in a share of its steps, when it picks at random. This is called epsilon-greedy.

    Args:
        process: A `DecisionProcess` or a `GridWorld`.
        discount: What a reward keeps of its worth for each step that it lies ahead.
        learning_rate: The share of the way to its target that an estimate moves. Where outcomes are
            left to chance, the estimates keep wobbling, and more so at a higher rate.
        exploration: The chance that a step's action is picked at random.
        n_episodes: How many times the learner sets out from the start.
        max_steps: After this many steps an episode is cut off.
        random_state: The seed of the choices and the outcomes.

    Examples:
        >>> from workings import GridWorld
        >>> learned = q_learning(GridWorld("S..G"), discount=0.5)
        >>> round(learned.values["r1c1"], 3), learned.policy["r1c1"]
        (0.25, 'right')
    """
    check_process(process)
    check_number("discount", discount, 0, 1)
    check_number("learning_rate", learning_rate, 0, 1)
    check_number("exploration", exploration, 0, 1)
    check_whole("n_episodes", n_episodes)
    check_whole("max_steps", max_steps)
    if int(n_episodes) * int(max_steps) > MOST_STEPS:
        raise ValueError(
            f"{counted(n_episodes, 'episode')} of up to {counted(max_steps, 'step')} may not fit "
            f"in memory. Lower n_episodes or max_steps, to at most {MOST_STEPS:,} steps in all."
        )
    draw, q, episodes = random_stream(random_state, "q_learning").random, blank_q(process), []
    for _ in progress(range(n_episodes), "Learning"):
        state, steps = process.start, list[Step]()
        while q[state] and len(steps) < max_steps:
            action = _choose(q[state], draw() < exploration, draw)
            _, next_state, reward = _happen(process.moves[state][action], draw())
            steps.append(Step(state, action, reward, next_state))
            update(q, steps[-1], learning_rate, discount)
            state = next_state
        episodes.append(steps)
    return Experience(process, discount, q, episodes)


def _choose(worths: dict[str, float], explores: bool, draw: Callable[[], float]) -> str:
    best = max(worths.values())
    candidates = [
        a for a, worth in worths.items() if explores or best - worth <= WORKED * abs(best)
    ]
    return candidates[int(draw() * len(candidates))]


def _happen(outcomes: list[Outcome], lot: float) -> Outcome:
    """The outcome on whose stretch of the line from 0 to 1 the lot falls."""
    for outcome in outcomes:
        lot -= outcome.chance
        if lot < 0:
            break
    return outcome
