"""Learn which action pays best by trying them: the smallest kind of reinforcement learning."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from workings.core.progress import progress
from workings.core.randomness import random_stream
from workings.core.settings import check_number, check_result, check_whole
from workings.tables.arrays import Bools, Data, Floats, Ints
from workings.tables.columns import as_column
from workings.tables.formatting import counted
from workings.tables.sheet import Sheet
from workings.tables.worked_table import WorkedTable

MOST_ROUNDS = 50_000_000  # in all runs together


@dataclass(frozen=True, repr=False)
class BanditPlay:
    """What happened in `play_bandit`. Arrays have a row for each run and a column for each round.

    Attributes:
        actions: The names of the actions.
        chances: Each action's true chance of a reward, which the learner never sees.
        choices: The position of the action that was taken.
        rewards: 1 if it paid, and 0 if not.
        explored: Whether it was picked at random instead of for its record.

    Examples:
        >>> print(play_bandit({"red": 0, "blue": 1}, n_rounds=10, exploration=0))
        action  tries  rewards  estimate  true chance
        ------  -----  -------  --------  -----------
        red         1        0      0.00         0.00
        blue        9        9      1.00         1.00  <- best
        ------  -----  -------  --------  -----------
        all        10        9      0.90
    """

    actions: list[str]
    chances: Floats
    choices: Ints
    rewards: Ints
    explored: Bools

    def summary(self) -> WorkedTable:
        """Each action's tries and rewards, added over all runs, and its reward per try."""
        n = len(self.actions)
        tries = np.bincount(self.choices.ravel(), minlength=n)
        rewards = np.bincount(self.choices[self.rewards == 1], minlength=n)
        estimates = average_reward(rewards, tries)
        sheet = Sheet()
        action = sheet.given("action", self.actions)
        tried = sheet.counted("tries", tries, "Rounds in which {} was chosen", action)
        paid = sheet.counted("rewards", rewards, "Rounds in which {} paid", action)
        estimate = sheet.computed("estimate", estimates, paid / tried)
        sheet.given("true chance", self.chances)
        all_tries, all_rewards = sheet.total(tried, "all"), sheet.total(paid, "all")
        sheet.footer("all", estimate, self.rewards.mean(), all_rewards / all_tries)
        runs = f"Added over {counted(len(self.choices), 'run')}." if len(self.choices) > 1 else ""
        return sheet.table(best=np.nanargmax(estimates), digits=2, note=runs, blank="untried")

    def __repr__(self) -> str:
        return repr(self.summary())

    def _repr_html_(self) -> str:
        return self.summary()._repr_html_()


def average_reward(rewards: Data, tries: Data) -> Floats:
    """Rewards per try: the learner's estimate of an action's chance. NaN if it is untried."""
    return rewards / np.where(tries > 0, tries, np.nan)


def choose_action(estimates: Floats, explore: Bools, lottery: Floats) -> Ints:
    """The action with the best estimate, or any action when exploring.

    Each action holds a random number in the lottery, and the candidate with the highest is taken.
    """
    is_best = estimates == estimates.max(axis=-1, keepdims=True)
    is_candidate = is_best | explore
    return np.where(is_candidate, lottery, -1).argmax(axis=-1)


def play_bandit(
    chances: Mapping[str, float] | Data,
    n_rounds: int = 1000,
    exploration: float = 0.1,
    n_runs: int = 1,
    random_state: int | None = 0,
) -> BanditPlay:
    """Let a learner choose again and again among actions that each pay 1 or 0, at unknown odds.

    It tries each action once. From then on it takes the one with the best average reward so far,
    except in a share of the rounds, when it picks at random. This is called epsilon-greedy.

    Args:
        chances: Each action's chance of paying, as a dictionary by name or as a list.
        n_rounds: How many choices the learner makes.
        exploration: The chance that a round's action is picked at random.
        n_runs: How many learners play, each on its own and from the start.
        random_state: The seed of the choices and the rewards.

    Examples:
        >>> play = play_bandit({"red": 0.2, "blue": 0.7}, n_rounds=500)
        >>> bool((play.choices == 1).mean() > 0.8)
        True
    """
    actions, odds = _read_chances(chances)
    check_whole("n_rounds", n_rounds)
    check_whole("n_runs", n_runs)
    check_number("exploration", exploration, 0, 1)
    if int(n_runs) * max(int(n_rounds), len(actions)) > MOST_ROUNDS:
        raise ValueError(
            f"{counted(n_runs, 'run')} of {counted(n_rounds, 'round')} would not fit in memory. "
            f"Lower n_runs or n_rounds, to at most {MOST_ROUNDS:,} rounds in all."
        )
    random, runs = random_stream(random_state, "play_bandit"), np.arange(n_runs)
    tries, earned = np.zeros((2, n_runs, len(actions)))
    choices, rewards = np.zeros((2, n_runs, n_rounds), dtype=np.int64)
    explored = np.zeros((n_runs, n_rounds), dtype=bool)
    for now in progress(range(n_rounds), "Playing"):
        if now < len(actions):
            choice = np.full(n_runs, now)
        else:
            explored[:, now] = random.random(n_runs) < exploration
            estimates = average_reward(earned, tries)
            choice = choose_action(estimates, explored[:, [now]], random.random(tries.shape))
        choices[:, now], rewards[:, now] = choice, random.random(n_runs) < odds[choice]
        tries[runs, choice] += 1
        earned[runs, choice] += rewards[:, now]
    return BanditPlay(actions, odds, choices, rewards, explored)


def check_play(play: Data) -> None:
    """Refuse anything but the record of a play."""
    check_result(play, BanditPlay, "play_bandit")


def _read_chances(chances: Data) -> tuple[list[str], Floats]:
    named = dict(chances.items()) if hasattr(chances, "items") else {}
    odds = as_column(list(named.values()) if named else chances, "chances").tolist()
    if len(odds) < 2:
        raise ValueError(
            f"chances must offer at least two actions, as in {{'red': 0.2, 'blue': 0.7}}, "
            f"but has {len(odds)}."
        )
    actions = [str(name) for name in named] or [f"action {at + 1}" for at in range(len(odds))]
    for action, chance in zip(actions, odds, strict=True):
        check_number(f"The chance of {action!r}", chance, 0, 1)
    return actions, np.array(odds, dtype=float)
