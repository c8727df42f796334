"""A bandit learner's choices, round by round."""

import numpy as np

from workings.methods.rewards.model import BanditPlay, average_reward, check_play
from workings.tables.arrays import Bools
from workings.tables.column_terms import PerRow, Reference, mean
from workings.tables.sheet import Sheet
from workings.tables.terms import Term, words
from workings.tables.worked_table import WorkedTable


def bandit(play: BanditPlay) -> WorkedTable:
    """The first run, round by round: the action, why, its reward, and every estimate afterward.

    The one estimate that a round can change is marked.

    Examples:
        >>> from workings import play_bandit
        >>> print(bandit(play_bandit({"red": 0, "blue": 1}, n_rounds=3, exploration=0)))
           action  why    reward    red   blue
        -  ------  -----  ------  -----  -----
        1  red     first       0  *0.00
        2  blue    first       1   0.00  *1.00
        3  blue    best        1   0.00  *1.00
    """
    check_play(play)
    choices, rewards, n = play.choices[0], play.rewards[0], len(play.actions)
    taken = choices == np.arange(n)[:, np.newaxis]
    estimates = average_reward(np.cumsum(taken * rewards, axis=1), np.cumsum(taken, axis=1))
    why = np.where(play.explored[0], "random", "best")
    why[:n] = "first"
    sheet = Sheet()
    sheet.all_given([("action", np.array(play.actions)[choices]), ("why", why)])
    reward = sheet.given("reward", rewards)
    for action, values, is_taken in zip(play.actions, estimates, taken, strict=True):
        sheet.computed(action, values, PerRow(_mean_so_far, reward, is_taken))
    marked = dict(zip(play.actions, taken, strict=True))
    return sheet.table(marked=marked, digits=2, numbered=True, blank="")


def _mean_so_far(row: int, reward: Reference, is_taken: Bools) -> Term:
    so_far = is_taken[: row + 1]
    return mean(reward, so_far) if so_far.any() else words("It has not been tried yet")
