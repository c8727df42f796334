"""Take a function or a method from its source file, to show it in a page."""

import ast
import re
import textwrap
from pathlib import Path

EXAMPLES = re.compile(r'\n\n( +)Examples:\n.*?\n\1"""', re.DOTALL)


def listings(names: str, paths: list[Path]) -> dict[str, str]:
    """The source of each dotted name, joined by file. A wrong name raises `LookupError`."""
    by_file: dict[str, list[str]] = {}
    for name in names.split():
        file, source = find_source(name, paths)
        by_file.setdefault(file, []).append(without_examples(source))
    return {file: "\n\n\n".join(sources) for file, sources in by_file.items()}


def find_source(name: str, paths: list[Path]) -> tuple[str, str]:
    parts = name.split(".")
    for depth in range(len(parts) - 1, 0, -1):
        file = "/".join(parts[:depth]) + ".py"
        for path in paths:
            if (path / file).is_file():
                return file, definition((path / file).read_text("utf-8"), parts[depth:], file)
    raise LookupError(f"No source file holds {name}. Give the module that defines it.")


def definition(module: str, names: list[str], file: str) -> str:
    node: ast.Module | ast.FunctionDef | ast.ClassDef = ast.parse(module)
    for name in names:
        inside = {
            child.name: child
            for child in node.body
            if isinstance(child, ast.FunctionDef | ast.ClassDef)
        }
        if name not in inside:
            raise LookupError(f"{file} does not define {'.'.join(names)}.")
        node = found = inside[name]
    first = min(part.lineno for part in [found, *found.decorator_list])
    return textwrap.dedent("\n".join(module.splitlines()[first - 1 : found.end_lineno]))


def without_examples(source: str) -> str:
    source = EXAMPLES.sub(r'\n\1"""', source)
    return re.sub(r'("""[^\n"]+)\n +"""', r'\1"""', source)
