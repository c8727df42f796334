"""The marking rule. The book's pages apply the same one in JavaScript, so keep the two alike."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from workings.exercises.typed_numbers import read_number
from workings.tables.terms import Key, Term

FLOAT_ERROR = 1e-9
COMMENTS = {
    "right": "Right.",
    "follows": "Your step is right, but it starts from an earlier slip.",
    "wrong": "Not yet.",
    "unreadable": "This is not a number. Write one such as 12, -0.5 or 3/8.",
    "empty": "Not filled in.",
}


@dataclass(frozen=True)
class Blank:
    """A cell to fill in, with all that is needed to mark it."""

    key: Key
    label: str
    answer: float | str
    tolerance: float
    formula: Term | None
    mistakes: Sequence[tuple[float | str, str]]  # what each gives, and its message


@dataclass(frozen=True)
class Mark:
    """What became of one blank.

    Attributes:
        label: The cell's name in words.
        typed: What the reader wrote.
        verdict: "right", "follows" (right, given an earlier slip), "mistake" (a known one),
            "wrong", "unreadable" or "empty".
        comment: What a teacher would say.
    """

    label: str
    typed: str
    verdict: str
    comment: str


def mark(blanks: Sequence[Blank], typed: Mapping[Key, str]) -> Iterator[Mark]:
    """Mark the blanks in the order of working, carrying the reader's own numbers forward."""
    carried: dict[Key | None, float] = {}
    slips: set[Key | None] = set()
    for blank in blanks:
        text = typed.get(blank.key, "").strip()
        if isinstance(blank.answer, str):
            verdict, comment = _judge_word(blank, text)
        else:
            own, after_slip = blank.answer, False
            if blank.formula:
                own = blank.formula.worked(lambda leaf: carried.get(leaf.key, leaf.value))
                after_slip = any(leaf.key in slips for leaf in blank.formula.leaves())
            number = read_number(text)
            if number is None:
                verdict, comment = "unreadable" if text else "empty", ""
            else:
                verdict, comment = _judge_number(blank, number, own, after_slip)
            carried[blank.key] = own if number is None else number
            if after_slip if number is None else verdict != "right":
                slips.add(blank.key)
        yield Mark(blank.label, text, verdict, comment or COMMENTS[verdict])


def is_near(number: float, target: float | str, tolerance: float) -> bool:
    """Whether a number is within the tolerance of a target. Nothing is near NaN."""
    return math.fabs(number - float(target)) <= tolerance + FLOAT_ERROR


def _judge_number(blank: Blank, number: float, own: float, after_slip: bool) -> tuple[str, str]:
    if is_near(number, blank.answer, blank.tolerance):
        return "right", ""
    if is_near(number, own, blank.tolerance):
        return "follows" if after_slip else "right", ""
    for value, message in blank.mistakes:
        if is_near(number, value, 2 * blank.tolerance):  # it may come from rounded cells
            return "mistake", message
    return "wrong", ""


def _judge_word(blank: Blank, text: str) -> tuple[str, str]:
    if text.lower() == str(blank.answer).lower():
        return "right", ""
    for value, message in blank.mistakes:
        if text.lower() == str(value).lower():
            return "mistake", message
    return "wrong" if text else "empty", ""
