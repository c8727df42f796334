"""One function of a chapter's program, for the reader to write."""

from dataclasses import dataclass

from bookbuild.pages.programs import Program


@dataclass
class Step:
    """`check` names the test that it must pass, in the module that `practice` arguments name."""

    program: Program
    function: str
    check: str

    @property
    def given(self) -> str:
        return self.program.needed_by(self.function)

    @property
    def solution(self) -> str:
        return self.program.source(self.function)

    @property
    def call(self) -> str:
        """The expression that gives the check's report."""
        return f'practice.check("{self.check}", {self.function})'

    def ending(self, practice: str) -> str:
        return f"{import_line(practice)}\nprint({self.call})"

    def starter(self, practice: str) -> str:
        """The empty function, and the lines that check it."""
        return f"{self.program.emptied(self.function)}\n\n{self.ending(practice)}"

    def trial(self, practice: str) -> str:
        """A program that fails unless the chapter's own function passes the check."""
        verdict = f"report = {self.call}\nassert report.all_right, report.message"
        return f"{self.solution}\n{import_line(practice)}\n{verdict}"


def import_line(module: str) -> str:
    """
    >>> import_line("shop.practice"), import_line("shop.drills")
    ('from shop import practice', 'from shop import drills as practice')
    """
    package, _, name = module.rpartition(".")
    return f"from {package} import {name}" + ("" if name == "practice" else " as practice")
