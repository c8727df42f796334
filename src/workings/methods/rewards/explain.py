"""A bandit learner's choices, round by round."""

import numpy as np

from workings.methods.rewards.model import BanditPlay, average_reward, check_play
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
    steps = [("action", np.array(play.actions)[choices]), ("why", why), ("reward", rewards)]
    return WorkedTable(
        [*steps, *zip(play.actions, estimates, strict=True)],
        marked=dict(zip(play.actions, taken, strict=True)),
        digits=2,
        numbered=True,
        blank="",
    )
