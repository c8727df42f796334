"""What a worksheet and its key say, whatever their format."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from workings.exercises.problem import Problem
from workings.tables.layout import Layout
from workings.tables.sheet import RESULT
from workings.tables.table import whole_layout
from workings.tables.terms import Key
from workings.tables.worked_table import WorkedTable

PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4)}  # all lengths are in millimeters
MARGIN = 18
ROW_TO_WRITE_IN = 7.5
ROOM_TO_WORK = 18
SHADE = "EEEEEE"  # of every cell that is not to be filled in


@dataclass(frozen=True)
class Task:
    """One problem as it is printed.

    Attributes:
        heading: Its number and title.
        source: Its version, and the kind and seed that bring it back.
        question: The story.
        table: The cells. Those that a student fills in have the style "answer".
        results: What stands under the table: each name, and in a key its arithmetic.
    """

    heading: str
    source: str
    question: str
    table: Layout
    results: dict[str, str]


@dataclass(frozen=True)
class Version:
    """What one student gets. It starts on a new page."""

    heading: str
    tasks: list[Task]


@dataclass(frozen=True)
class Handout:
    """One file: all versions of a worksheet, or all their solutions."""

    title: str
    versions: list[Version]
    paper: str
    is_key: bool


def handout(
    versions: Sequence[Sequence[Problem]], title: str, paper: str, *, is_key: bool, seeds: bool
) -> Handout:
    """The sheets or the key. Without `seeds`, nothing on it says how to get the solutions."""
    pages = []
    for version, problems in enumerate(versions, 1):
        tasks = []
        for number, problem in enumerate(problems, 1):
            origin = f" · {problem.kind}, seed {problem.seed}" if seeds else ""
            task = Task(
                heading=f"{number}. {problem.title}",
                source=f"Version {version}{origin}",
                question=typeset(problem.question),
                table=_table(problem.solution if is_key else problem.table, problem.blanks),
                results={
                    name: typeset(problem.reveal(RESULT, name)) if is_key else ""
                    for name in problem.results
                },
            )
            tasks.append(task)
        pages.append(Version(f"{title}: {'key to ' if is_key else ''}version {version}", tasks))
    return Handout(f"{title}: key" if is_key else title, pages, paper, is_key)


def typeset(text: str) -> str:
    """Give numbers and differences a true minus sign, which is easier to see on paper.

    Examples:
        >>> typeset("least-squares: 4 - (-2)")
        'least-squares: 4 − (−2)'
    """
    return re.sub(r"(?<!\w)-", "−", text)


def _table(table: WorkedTable, blanks: list[Key]) -> Layout:
    layout = whole_layout(table)
    for row in layout.head + layout.body + layout.foot:
        for cell in row.cells:
            cell.text = typeset(cell.text)
            if cell.key in blanks:
                cell.style += " answer"
    return replace(layout, note=typeset(layout.note))
