"""A decision process that is drawn as a map."""

from collections import Counter
from collections.abc import Mapping, Sequence

from workings.core.settings import check_number
from workings.methods.rewards.processes.process import DecisionProcess
from workings.tables.formatting import listing

START, FLOOR, WALL = "S", ".", "#"
STEPS = {"up": (-1, 0), "right": (0, 1), "down": (1, 0), "left": (0, -1)}  # rows and columns


class GridWorld(DecisionProcess):
    """A map on which to move up, right, down or left. A move into a wall or the edge stays put.

    Each square is a state, named for its row and column from the top left, as in "r1c3".

    Args:
        rows: The map, as a list of lines or one text. "S" is the start, "." is floor and "#" is a
            wall. Any other character is an end. Spaces are ignored.
        rewards: What stepping onto each kind of end pays. By default 1 for "G" and -1 for "X".
        step_reward: What every move pays besides. Make it negative for a cost.
        slip: The chance that a move goes sideways instead, half of it to each side.

    Attributes:
        rows: The lines of the map.
        squares: Each state's row and column, from 0.

    Examples:
        >>> GridWorld(["S.G", ".#X"]).moves["r1c2"]["right"]
        [Outcome(chance=1.0, next_state='r1c3', reward=1.0)]
    """

    def __init__(
        self,
        rows: str | Sequence[str],
        rewards: Mapping[str, float] | None = None,
        step_reward: float = 0,
        slip: float = 0,
    ) -> None:
        check_number("step_reward", step_reward)
        check_number("slip", slip, 0, 1)
        self.rewards = _read_rewards({"G": 1, "X": -1} if rewards is None else rewards)
        self.rows, self.step_reward, self.slip = _read_map(rows, self.rewards), step_reward, slip
        self.squares = {
            _name(row, column): (row, column)
            for row, line in enumerate(self.rows)
            for column, mark in enumerate(line)
            if mark != WALL
        }
        moves = {
            state: {action: self._move(state, *step) for action, step in STEPS.items()}
            if self.mark(state) not in self.rewards
            else {}
            for state in self.squares
        }
        super().__init__(moves, next(state for state in moves if self.mark(state) == START))

    def mark(self, state: str) -> str:
        """The character on a state's square."""
        row, column = self.squares[state]
        return self.rows[row][column]

    def __repr__(self) -> str:
        return "\n".join(" ".join(line) for line in self.rows)

    def _move(self, state: str, down: int, across: int) -> list[tuple[float, str, float]]:
        row, column = self.squares[state]
        chances: dict[str, float] = {}
        for chance, target in [
            (1 - self.slip, _name(row + down, column + across)),
            (self.slip / 2, _name(row + across, column + down)),
            (self.slip / 2, _name(row - across, column - down)),
        ]:
            reached = target if target in self.squares else state
            chances[reached] = chances.get(reached, 0) + chance
        return [
            (min(chance, 1), reached, self.step_reward + self.rewards.get(self.mark(reached), 0))
            for reached, chance in chances.items()
        ]


def _name(row: int, column: int) -> str:
    return f"r{row + 1}c{column + 1}"


def _read_rewards(rewards: Mapping[str, float]) -> dict[str, float]:
    if not isinstance(rewards, Mapping) or {START, FLOOR, WALL} & set(rewards):
        raise ValueError(
            f"rewards must give a number for each kind of end, as in {{'G': 1}}, but got "
            f"{rewards!r}. To pay or charge for every move, use step_reward."
        )
    for mark, reward in rewards.items():
        check_number(f"The reward for {mark!r}", reward)
    return dict(rewards)


def _read_map(rows: str | Sequence[str], rewards: Mapping[str, float]) -> list[str]:
    given = rows.splitlines() if isinstance(rows, str) else rows
    if not isinstance(given, Sequence) or not all(isinstance(line, str) for line in given):
        raise ValueError(f"rows must be lines of text, as in ['S.G', '.#X'], but got {rows!r}.")
    lines = ["".join(line.split()) for line in given if line.strip()]
    marks = Counter("".join(lines))
    if len(set(map(len, lines))) > 1:
        raise ValueError(
            f"The map's lines have {listing(map(len, lines))} squares. Make them equally long, "
            "with '.' for floor and '#' for a wall."
        )
    if marks[START] != 1:
        raise ValueError(f"The map needs exactly one start, 'S', but has {marks[START]}.")
    if unknown := sorted(set(marks) - {START, FLOOR, WALL, *rewards}):
        raise ValueError(
            f"The map has {listing(unknown)}, which is not 'S', '.' or '#', and has no reward. "
            f"If it is an end, say what it pays, as in rewards={{{unknown[0]!r}: 1}}."
        )
    return lines
