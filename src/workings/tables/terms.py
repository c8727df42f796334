"""The arithmetic of one cell: a small expression over other cells and given numbers.

A term only describes a value, which still comes from the model. It can be written out as a line,
and worked out again from other numbers, such as the printed ones or those that a reader wrote.
"""

import math
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

Key: TypeAlias = tuple[int | str, str]  # a row's position or a footer's label, and a column's name
Operand: TypeAlias = "Term | float"

LARGEST_EXPONENT = math.log(sys.float_info.max)
MOST_WRITTEN = 24  # of a longer list, only the ends are written out

# For each operation, its work, and how it is written: between its operands, or around them.
WORK: dict[str, Callable[..., float]] = {
    "+": lambda *values: math.fsum(values),
    "-": lambda a, b: a - b,
    "×": lambda *values: math.prod(values),
    "/": lambda a, b: a / b,
    "^": math.pow,
    "minus": lambda a: -a,
    "square": lambda a: a * a,
    "root": math.sqrt,
    "size": abs,
    "exp": lambda a: math.exp(a) if a < LARGEST_EXPONENT else math.inf,
    "ln": math.log,
    "log2": math.log2,
    "tanh": math.tanh,
    "min": lambda *values: min(values),
    "max": lambda *values: max(values),
}
BINDING = {"+": 1, "-": 1, "minus": 1, "×": 2, "/": 2, "^": 3, "square": 3, "root": 3}
TIGHTEST = 4
AFFIXED = {"minus": "-{}", "square": "{}²", "root": "√{}"}
ENCLOSED = {"size": "|{}|", "log2": "log₂({})"}


class Term:
    """Something that can stand in arithmetic. Python's operators combine terms and numbers."""

    __array_ufunc__ = None  # so that a NumPy number on the left leaves the work to the term

    def __add__(self, other: Operand) -> "Term":
        return apply("+", self, other)

    def __radd__(self, other: Operand) -> "Term":
        return apply("+", other, self)

    def __sub__(self, other: Operand) -> "Term":
        return apply("-", self, other)

    def __rsub__(self, other: Operand) -> "Term":
        return apply("-", other, self)

    def __mul__(self, other: Operand) -> "Term":
        return apply("×", self, other)

    def __rmul__(self, other: Operand) -> "Term":
        return apply("×", other, self)

    def __truediv__(self, other: Operand) -> "Term":
        return apply("/", self, other)

    def __rtruediv__(self, other: Operand) -> "Term":
        return apply("/", other, self)

    def __pow__(self, power: Operand) -> "Term":
        return apply("square", self) if power == 2 else apply("^", self, power)

    def __neg__(self) -> "Term":
        return apply("minus", self)

    def __abs__(self) -> "Term":
        return apply("size", self)

    def in_row(self, row: int, sheet: Any) -> "Term | None":
        """This term for one row of a sheet, made of `Value`s. None if that row's cell is given."""
        return self

    def leaves(self) -> Iterator["Value"]:
        """The numbers in it, from left to right."""
        raise NotImplementedError

    def worked(self, number_of: Callable[["Value"], float]) -> float:
        """The result, taking each number from `number_of`. NaN if there is none."""
        raise NotImplementedError

    def written(self, text_of: Callable[["Value"], str]) -> str:
        """As on paper, taking each number's text from `text_of`."""
        raise NotImplementedError

    def as_json(self) -> Any:
        """A number, `{"cell": [row, column]}`, or a list of an operation and its operands."""
        raise NotImplementedError


@dataclass(frozen=True)
class Value(Term):
    """One number or word: a given one, or that of the cell at `key`."""

    value: Any
    key: Key | None = None
    text: str | None = None  # what to write in its place

    def leaves(self) -> Iterator["Value"]:
        yield self

    def worked(self, number_of: Callable[["Value"], float]) -> float:
        return number_of(self)

    def written(self, text_of: Callable[["Value"], str]) -> str:
        return self.text or text_of(self)

    def as_json(self) -> Any:
        return {"cell": list(self.key)} if self.key else self.value


@dataclass(frozen=True)
class Operation(Term):
    """One of the operations in `WORK`, and its operands."""

    name: str
    operands: tuple[Term, ...]

    def in_row(self, row: int, sheet: Any) -> Term:
        operands = (operand.in_row(row, sheet) for operand in self.operands)
        return type(self)(self.name, tuple(filter(None, operands)))

    def leaves(self) -> Iterator[Value]:
        for operand in self.operands:
            yield from operand.leaves()

    def worked(self, number_of: Callable[[Value], float]) -> float:
        try:
            return WORK[self.name](*(operand.worked(number_of) for operand in self.operands))
        except (ArithmeticError, ValueError):
            return math.nan

    def written(self, text_of: Callable[[Value], str]) -> str:
        texts = [self._operand_text(at, text_of) for at in range(len(self.operands))]
        if len(texts) > MOST_WRITTEN:
            texts[2:-1] = [more(len(texts) - 3)]
        if self.name in AFFIXED:
            return AFFIXED[self.name].format(*texts)
        if self.name in BINDING:
            return ("^" if self.name == "^" else f" {self.name} ").join(texts)
        return ENCLOSED.get(self.name, self.name + "({})").format(", ".join(texts))

    def _operand_text(self, at: int, text_of: Callable[[Value], str]) -> str:
        """In parentheses if it is negative, or would otherwise be read with its neighbors."""
        operand = self.operands[at]
        text = operand.written(text_of)
        if self.name not in BINDING:
            return text
        own, inner = BINDING[self.name], BINDING.get(getattr(operand, "name", ""), TIGHTEST)
        keeps_order = self.name in ("+", "-", "×", "/") and (at == 0 or self.name == "+")
        is_loose = inner < own or (inner == own and not keeps_order)
        return f"({text})" if is_loose or text.startswith("-") else text

    def as_json(self) -> Any:
        return [self.name, *(operand.as_json() for operand in self.operands)]


class Words(Operation):
    """A reason in words, for a cell that is counted or chosen. Its name has a {} for each term."""

    def worked(self, number_of: Callable[[Value], float]) -> float:
        return math.nan

    def written(self, text_of: Callable[[Value], str]) -> str:
        return self.name.format(*(operand.written(text_of) for operand in self.operands))

    def as_json(self) -> Any:
        return None


def more(count: int) -> str:
    """What stands for the middle of a long list."""
    return f"… {count:,} more …"


def as_term(operand: Any) -> Term:
    """A term as it is, and a plain number or word as a given `Value`."""
    if isinstance(operand, Term):
        return operand
    return Value(operand.item() if hasattr(operand, "item") else operand)


def apply(name: str, *operands: Operand) -> Term:
    """An operation by its name in `WORK`, as in `apply("root", x)` or `apply("+", *parts)`."""
    if len(operands) == 1 and name in ("+", "×"):
        return as_term(operands[0])
    return Operation(name, tuple(map(as_term, operands)))


def listed(terms: Sequence[Term]) -> Term:
    """Terms with commas between them, for use in `words`. Of many, only the ends."""
    if len(terms) > MOST_WRITTEN:
        terms = [*terms[:2], Value(more(len(terms) - 3)), terms[-1]]
    return words(", ".join("{}" for _ in terms), *terms)


def words(template: str, *operands: Any) -> Term:
    """A whole line in words. A reader's text goes in as an operand, never in the template."""
    return Words(template, tuple(map(as_term, operands)))
