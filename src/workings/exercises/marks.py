"""The marks of a whole problem, written out as a teacher's comments."""

from collections.abc import Iterator, Mapping

from workings.exercises.marking import Mark
from workings.tables.formatting import counted
from workings.tables.terms import Key


class Marks(Mapping[Key, Mark]):
    """What `Problem.check` returns: a `Mark` for each blank, under its key. Print it."""

    def __init__(self, marks: Mapping[Key, Mark]) -> None:
        self._marks = dict(marks)

    @property
    def all_right(self) -> bool:
        """Whether every blank is filled in and right. A cell that follows a slip is not."""
        return all(mark.verdict == "right" for mark in self.values())

    def __getitem__(self, key: Key) -> Mark:
        return self._marks[key]

    def __iter__(self) -> Iterator[Key]:
        return iter(self._marks)

    def __len__(self) -> int:
        return len(self._marks)

    def __bool__(self) -> bool:
        return self.all_right

    def __repr__(self) -> str:
        if self.all_right:
            return f"All right: {len(self)} of {len(self)}."
        right = [mark for mark in self.values() if mark.verdict == "right"]
        empty = [mark for mark in self.values() if mark.verdict == "empty"]
        lines = [f"Right so far: {len(right)} of {len(self)}."]
        lines += [
            f"{mark.label}: you wrote {mark.typed}.\n  {mark.comment}"
            for mark in self.values()
            if mark.verdict not in ("right", "empty")
        ]
        if empty:
            lines.append(f"{counted(len(empty), 'blank')} to go. Next: {empty[0].label}.")
        return "\n".join(lines)
