"""Take a chapter's plain program apart: its functions, what each needs, and an empty one."""

import ast
from functools import cached_property

YOUR_CODE = "...  # Write your code here."
IMPORTS = ast.Import | ast.ImportFrom


class Program:
    """Imports and functions, and then some lines that try them.

    >>> program = Program("import math\\n\\ndef root(x):\\n    return math.sqrt(x)\\n\\nroot(4)")
    >>> list(program.functions), program.length, program.needed_by("root")
    (['root'], 2, 'import math')
    """

    def __init__(self, code: str) -> None:
        self.lines = code.splitlines()
        try:
            statements = ast.parse(code).body
        except SyntaxError:
            statements = []  # running the block reports it
        self.functions = {s.name: s for s in statements if isinstance(s, ast.FunctionDef)}
        self.end = max(
            (function.end_lineno or 0 for function in self.functions.values()), default=0
        )
        self.statements = [statement for statement in statements if statement.lineno <= self.end]

    @property
    def definitions(self) -> str:
        """All that stands before the lines that try it."""
        return "\n".join(self.lines[: self.end]).strip()

    @cached_property
    def length(self) -> int:
        """The lines of its definitions that are neither blank, imports nor docstrings."""
        free: list[ast.stmt] = [s for s in self.statements if isinstance(s, IMPORTS)]
        free += [f.body[0] for f in self.functions.values() if ast.get_docstring(f)]
        counted = set(range(self.end)).difference(*map(rows_of, free))
        return sum(bool(self.lines[row].strip()) for row in counted)

    def source(self, name: str) -> str:
        return self._text(self.functions[name])

    def emptied(self, name: str) -> str:
        """A function's `def` line and docstring, with its body left out."""
        function = self.functions[name]
        head = self.lines[rows_of(function).start : function.body[0].end_lineno]
        return "\n".join([*head, f"    {YOUR_CODE}"])

    def needed_by(self, name: str) -> str:
        """The imports, constants and other functions that a function uses, however indirectly."""
        needed: list[ast.stmt] = [self.functions[name]]
        for user in needed:
            used = {node.id for node in ast.walk(user) if isinstance(node, ast.Name)}
            needed += [s for s in self.statements if s not in needed and used & names_set_by(s)]
        others = [statement for statement in self.statements if statement in needed[1:]]
        imports = "\n".join(self._text(s) for s in others if isinstance(s, IMPORTS))
        rest = [self._text(s) for s in others if not isinstance(s, IMPORTS)]
        return "\n\n".join([imports, *rest]).strip()

    def _text(self, statement: ast.stmt) -> str:
        return "\n".join(self.lines[row] for row in rows_of(statement))


def rows_of(statement: ast.stmt) -> range:
    """The positions of a statement's lines, from 0, with its decorators."""
    first = min(part.lineno for part in [statement, *getattr(statement, "decorator_list", [])])
    return range(first - 1, statement.end_lineno or first)


def names_set_by(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    if isinstance(statement, IMPORTS):
        return {(alias.asname or alias.name).partition(".")[0] for alias in statement.names}
    names = [node for node in ast.walk(statement) if isinstance(node, ast.Name)]
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}
