"""What the author of a kind of problem writes: a story, a worked table, and known mistakes."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

from workings.exercises.dice import Dice
from workings.tables.terms import Key
from workings.tables.worked_table import WorkedTable

Place: TypeAlias = Key | str  # one cell, or by its name, a column without its footer


@dataclass(frozen=True)
class Mistake:
    """A slip that learners make.

    Args:
        place: Where it shows.
        gives: What it leads to there. For a column, a value for each row.
        message: What a teacher would say, without giving the answer.
    """

    place: Place
    gives: Any
    message: str

    def cells(self) -> dict[Key, Any]:
        """What it leads to in each cell."""
        if isinstance(self.place, str):
            return {(row, self.place): value for row, value in enumerate(self.gives)}
        return {self.place: self.gives}


@dataclass(frozen=True)
class Draft:
    """One draw of a kind of problem.

    Args:
        title: A heading, the same for every draw.
        question: The story, with any rule that it needs. The rounding is added to it.
        solution: The table from `explain`.
        blanks: What the reader fills in, in the order of working.
        mistakes: At least two.
        decimals: How many the reader is asked for. None if every answer is whole, or a word.
        hidden: Columns of the solution that the problem leaves out.
    """

    title: str
    question: str
    solution: WorkedTable
    blanks: Sequence[Place]
    mistakes: Sequence[Mistake]
    decimals: int | None = None
    hidden: Sequence[str] = ()

    @cached_property
    def keys(self) -> list[Key]:
        """The blanks, cell by cell."""
        rows = range(len(self.solution))
        return [
            key
            for place in self.blanks
            for key in ([(row, place) for row in rows] if isinstance(place, str) else [place])
        ]


Kind: TypeAlias = Callable[[Dice], Draft | None]  # None asks for another draw


def in_words(values: Iterable[Any]) -> str:
    """A list for a question, as in "3, 5 and 8"."""
    *others, last = map(str, values)
    return f"{', '.join(others)} and {last}" if others else last
