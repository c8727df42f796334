"""A worked table with blanks, drawn from a seed."""

import copy
import textwrap
from collections.abc import Mapping
from functools import cached_property
from html import escape
from typing import Any

from workings.exercises.dice import Dice
from workings.exercises.draft import Draft, Kind
from workings.exercises.marking import Blank, is_near, mark
from workings.exercises.marks import Marks
from workings.tables.formatting import counted, listing
from workings.tables.lines import GIVEN_DIGITS, line_of, written
from workings.tables.sheet import RESULT
from workings.tables.terms import Key, Words
from workings.tables.worked_table import WorkedTable

MOST_DRAWS = 10_000
EXACT = 1e-6  # the tolerance where nothing needs rounding
APART = 5  # a known mistake lies more than this many tolerances from the answer
GAP = "___"
LINE_WIDTH = 80


class Problem:
    """A question, and a worked table with blanks. `practice.problem` makes one.

    Attributes:
        kind: Its name in `practice.kinds()`.
        seed: The number that brings it back.
        title: A heading.
        question: The story, and the rounding that is asked for.
        blanks: The keys of the cells to fill in, in the order of working. A key is `(row, column)`.
            Its row is a position from 0, a footer's label, or "result" for a number that stands
            under the table, such as a slope.
        solution: The `WorkedTable` from `explain`.
    """

    def __init__(self, kind: str, seed: int, draw: Kind) -> None:
        self._draft = draft = _first_good_draft(draw, Dice(seed))
        self.kind, self.seed, self.title = kind, seed, draft.title
        self.blanks, self.solution = draft.keys, draft.solution
        self.question = draft.question
        if draft.decimals == 0:
            self.question += " Give whole numbers."
        elif draft.decimals is not None:
            self.question += f" Round to {counted(draft.decimals, 'decimal')} where you need to."

    @cached_property
    def table(self) -> WorkedTable:
        """The solution with its blanks empty, and with no note, marks or arithmetic."""
        solution, blanks = self.solution, set(self.blanks)
        names = [name for name in solution.columns if name not in self._draft.hidden]

        def shown(row: int | str, name: str) -> Any:
            value = None if (row, name) in blanks else solution.value(row, name)
            return value if value == value else ""  # a cell with NaN is no blank

        return WorkedTable(
            {name: [shown(row, name) for row in range(len(solution))] for name in names},
            footer={
                label: {name: shown(label, name) for name in names if name in cells}
                for label, cells in solution.footer.items()
            },
            digits=solution.digits,
            numbered=solution.numbered,
            blank="",
        )

    @property
    def results(self) -> list[str]:
        """The names of the blanks that stand under the table, in the row "result"."""
        return [name for row, name in self.blanks if row == RESULT]

    def check(self, answers: Mapping[Key, Any]) -> Marks:
        """Mark some or all of the blanks.

        Args:
            answers: For keys in `blanks`, numbers or text such as "3/8", "1,234" or "37.5%".
        """
        if not isinstance(answers, Mapping):
            raise ValueError(
                f"check takes a dictionary from blanks to answers, such as "
                f"{{{self.blanks[0]}: 3}}, but got a {type(answers).__name__}."
            )
        for key in answers:
            self._check_key(key)
        typed = {key: "" if value is None else str(value) for key, value in answers.items()}
        return Marks(dict(zip(self.blanks, mark(self._blanks, typed), strict=True)))

    def reveal(self, row: int | str, column: str) -> str:
        """One blank's answer, with its arithmetic."""
        self._check_key((row, column))
        formula, text = self.solution.formula(row, column), self._text((row, column))
        return text if formula is None else line_of(formula, text, self._printed)

    def as_json(self) -> dict[str, Any]:
        """All that a page needs to show and mark the problem, ready for `json.dumps`."""
        table, printed = self.table, self.table.printed()

        def line(row: int | str) -> list[dict[str, Any] | None]:
            keys = [(row, name) for name in table.columns]
            return [{"key": list(k), "text": printed[k]} if k in printed else None for k in keys]

        leaves = [leaf for b in self._blanks if b.formula for leaf in b.formula.leaves()]
        givens = {leaf.key: leaf.value for leaf in leaves if leaf.key not in self.blanks}
        return {
            "kind": self.kind,
            "seed": self.seed,
            "title": self.title,
            "question": self.question,
            "columns": table.columns,
            "numbered": table.numbered,
            "rows": [line(row) for row in range(len(table))],
            "footer": [
                {"label": k, "cells": line(k)} for k, cells in table.footer.items() if cells
            ],
            "givens": [{"key": list(key), "value": value} for key, value in givens.items() if key],
            "blanks": [self._blank_as_json(blank) for blank in self._blanks],
        }

    def __repr__(self) -> str:
        question = textwrap.fill(self.question, LINE_WIDTH, break_on_hyphens=False)
        return f"{self._heading()}\n\n{question}\n\n{self._with_gaps()}"

    def _repr_html_(self) -> str:
        words = f"<p><strong>{escape(self._heading())}</strong></p><p>{escape(self.question)}</p>"
        return words + self._with_gaps()._repr_html_()

    def _heading(self) -> str:
        return f"{self.title} ({self.kind}, seed {self.seed})"

    def _with_gaps(self) -> WorkedTable:
        table = copy.copy(self.table)
        table.blank, table.note = GAP, ", ".join(f"{name} = {GAP}" for name in self.results)
        return table

    @cached_property
    def _printed(self) -> dict[Key, str]:
        return self.solution.printed()

    def _text(self, key: Key) -> str:
        return self._printed.get(key) or written(_answer(self._draft, key), GIVEN_DIGITS[0])

    @cached_property
    def _blanks(self) -> list[Blank]:
        known: dict[Key, list[tuple[float | str, str]]] = {key: [] for key in self.blanks}
        for mistake in self._draft.mistakes:
            for key, value in _telling(self._draft, mistake.cells()).items():
                known[key].append((value, mistake.message))
        blanks = []
        for key in self.blanks:
            formula = self.solution.formula(*key)
            formula = None if isinstance(formula, Words) else formula
            answer, tolerance = _answer(self._draft, key), _tolerance(self._draft)
            blanks.append(Blank(key, self._label(key), answer, tolerance, formula, known[key]))
        return blanks

    def _blank_as_json(self, blank: Blank) -> dict[str, Any]:
        return {
            "key": list(blank.key),
            "label": blank.label,
            "answer": blank.answer,
            "tolerance": blank.tolerance,
            "text": self._text(blank.key),
            "line": self.reveal(*blank.key),
            "formula": blank.formula and blank.formula.as_json(),
            "mistakes": [{"value": value, "message": text} for value, text in blank.mistakes],
        }

    def _label(self, key: Key) -> str:
        """A row goes by its name if the first column holds names, or else by its number from 1."""
        row, column = key
        if isinstance(row, str):
            return column if row == RESULT else f"{column}, {row}"
        first = self.solution.columns[0]
        names = self.solution[first].tolist()
        are_names = isinstance(names[row], str) and len(set(names)) == len(names)
        is_shown = (row, first) not in self.blanks and first not in self._draft.hidden
        return f"{column}, {names[row] if are_names and is_shown else f'row {row + 1}'}"

    def _check_key(self, key: Any) -> None:
        if key not in self.blanks:
            raise ValueError(
                f"{key!r} is not a blank of this problem. A key is (row, column), and rows count "
                f"from 0. The blanks are {listing(self.blanks, most=40)}."
            )


def _first_good_draft(draw: Kind, dice: Dice) -> Draft:
    """Draw until each known mistake shows in some cell."""
    for _ in range(MOST_DRAWS):
        draft = draw(dice)
        if draft and all(_telling(draft, mistake.cells()) for mistake in draft.mistakes):
            return draft
    raise RuntimeError(f"{draw.__name__} gave no usable problem in {MOST_DRAWS:,} draws.")


def _telling(draft: Draft, cells: dict[Key, Any]) -> dict[Key, float | str]:
    """The blanks among a mistake's cells in which it cannot be taken for the answer."""

    def differs(value: float | str, answer: float | str) -> bool:
        if isinstance(value, str):
            return value != answer
        return not is_near(value, answer, APART * _tolerance(draft))

    values = {key: _plain(cells[key]) for key in draft.keys if key in cells}
    return {key: value for key, value in values.items() if differs(value, _answer(draft, key))}


def _tolerance(draft: Draft) -> float:
    return EXACT if draft.decimals is None else 0.5 / 10**draft.decimals


def _answer(draft: Draft, key: Key) -> float | str:
    return _plain(draft.solution.value(*key))


def _plain(value: Any) -> float | str:
    return str(value) if isinstance(value, str) else float(value)
