"""A problem on a bandit learner's estimates."""

import numpy as np

from workings.exercises.dice import Dice
from workings.exercises.draft import Draft, Mistake
from workings.methods.rewards import explain
from workings.methods.rewards.model import BanditPlay, average_reward

ACTIONS = ["red", "blue"]


def bandit(dice: Dice) -> Draft | None:
    """Six rounds, in which each action both pays and fails."""
    choices, rewards = np.array([0, 1, *dice.wholes(4, 0, 1)]), np.array(dice.wholes(6, 0, 1))
    taken = choices == np.arange(2)[:, np.newaxis]
    paid, tries = np.cumsum(taken * rewards, axis=1), np.cumsum(taken, axis=1)
    if not paid[:, -1].all() or (paid[:, -1] == tries[:, -1]).any():
        return None
    estimates = average_reward(paid, tries)
    if estimates[0, -1] == estimates[1, -1] or len(set(estimates[:, 1:].ravel().tolist())) < 3:
        return None
    was_best = [estimates[choices[at], at - 1] > estimates[:, at - 1].min() for at in range(6)]
    runs = [np.array([rounds]) for rounds in (choices, rewards, np.logical_not(was_best))]
    slips = {
        "That is its number of rewards. Divide by its tries.": paid,
        "You divided by all the rounds. Divide by this button's tries.": paid / np.arange(1, 7),
    }
    return Draft(
        "A bandit's estimates",
        "A shop shows each visitor a red or a blue button. The reward is 1 for a click, and 0 for "
        "none. After each round, write each button's estimate: its rewards so far, per try.",
        explain.bandit(BanditPlay(ACTIONS, estimates[:, -1], *runs)),
        [(row, action) for row in range(6) for at, action in enumerate(ACTIONS) if tries[at, row]],
        [
            Mistake(action, values, message)
            for message, both in slips.items()
            for action, values in zip(ACTIONS, both, strict=True)
        ],
        decimals=2,
        hidden=["why"],
    )
