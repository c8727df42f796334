"""Random choices that a seed brings back on every platform and in every release."""

import random
from collections.abc import Iterable, Sequence
from typing import TypeVar

Item = TypeVar("Item")


class Dice:
    """Every choice is made from `random.Random.random`, the one stream that Python keeps fixed.

    Examples:
        >>> Dice(1).wholes(4, 1, 6)
        [1, 6, 5, 2]
    """

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed).random

    def whole(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""
        return low + int(self._random() * (high - low + 1))

    def wholes(self, count: int, low: int, high: int) -> list[int]:
        """Several whole numbers, which may repeat."""
        return [self.whole(low, high) for _ in range(count)]

    def pick(self, options: Sequence[Item]) -> Item:
        """One of the options."""
        return options[self.whole(0, len(options) - 1)]

    def sample(self, options: Iterable[Item], count: int) -> list[Item]:
        """Some of the options, none of them twice."""
        left = list(options)
        return [left.pop(self.whole(0, len(left) - 1)) for _ in range(count)]

    def shuffled(self, items: Sequence[Item]) -> list[Item]:
        """All the items, in a random order."""
        return self.sample(items, len(items))

    def with_whole_mean(self, count: int, low: int, high: int) -> list[int]:
        """Different whole numbers whose mean is whole too."""
        while True:
            numbers = self.sample(range(low, high + 1), count)
            if sum(numbers) % count == 0:
                return numbers
