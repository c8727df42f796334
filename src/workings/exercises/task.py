"""What the author of a check writes: the right function, and the inputs to try."""

import inspect
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from workings.exercises.comparing import shown
from workings.exercises.dice import Dice

Arguments: TypeAlias = tuple[Any, ...]
Inputs: TypeAlias = Callable[[Dice, int], Arguments | None]  # from a size; None if it won't do

CHECK = "check_"  # what the name of every task's function starts with
SIZES = (1, 2, 3, 4, 5, 6, 8, 12)
DRAWS_PER_SIZE = 10


@dataclass(frozen=True, repr=False)
class Task:
    """A function for a reader to write. It prints what the function takes and returns."""

    right: Callable[..., Any]
    inputs: Inputs
    example: Arguments
    awkward: Sequence[Arguments]
    accepts: Callable[..., bool] | None

    @property
    def name(self) -> str:
        """Its name in `practice.checks()`."""
        return self.right.__name__.removeprefix(CHECK)

    @property
    def signature(self) -> str:
        """Its name and arguments, as in "slope(xs, ys)"."""
        return f"{self.name}({', '.join(inspect.signature(self.right).parameters)})"

    @property
    def description(self) -> str:
        """What it takes and returns, in words."""
        return " ".join((self.right.__doc__ or "").split())

    def cases(self) -> list[Arguments]:
        """The inputs to try, smallest first. They are the same every time."""
        dice = Dice(0)
        drawn = [self.inputs(dice, size) for size in SIZES for _ in range(DRAWS_PER_SIZE)]
        cases = {repr(case): case for case in [self.example, *self.awkward, *drawn] if case}
        return [cases[text] for text in sorted(cases, key=lambda t: (t.count(","), len(t)))]

    def __repr__(self) -> str:
        example = (
            f"{written_call(self.name, self.example)} gives {shown(self.right(*self.example))}"
        )
        lines = [self.signature, *textwrap.wrap(self.description, 76), example]
        return "\n    ".join(lines)


def task(
    inputs: Inputs,
    example: Arguments,
    awkward: Sequence[Arguments] = (),
    accepts: Callable[..., bool] | None = None,
) -> Callable[[Callable[..., Any]], Task]:
    """Make a task of a function that gets the right answer from the package.

    The function's arguments and docstring are what the reader is told.

    Args:
        inputs: Draws the arguments, as plain lists, for a number of rows.
        example: The arguments that the description shows.
        awkward: Arguments that the draws may miss.
        accepts: Where several answers are right, whether `accepts(got, *arguments)` is one.
    """
    return lambda right: Task(right, inputs, example, awkward, accepts)


def written_call(name: str, arguments: Arguments) -> str:
    """A call that can be pasted into a program."""
    return f"{name}({', '.join(map(repr, arguments))})"
