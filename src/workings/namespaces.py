"""The namespaces that readers import from. Each loads a name only when it is first used.

A namespace's names are those that the stub beside it imports. Type checkers and the reference read
the same stub, so that nothing is listed again.
"""

import ast
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any


def lazily(
    namespace: str, file: str
) -> tuple[Callable[[str], Any], Callable[[], list[str]], list[str]]:
    """A module's `__getattr__`, `__dir__` and `__all__`."""
    homes = _homes(Path(file).with_suffix(".pyi"))

    def load(name: str) -> Any:
        if name not in homes:
            raise AttributeError(f"module {namespace!r} has no attribute {name!r}")
        if homes[name] == namespace:
            return import_module(f"{namespace}.{name}")
        value = getattr(import_module(homes[name]), name)
        setattr(sys.modules[namespace], name, value)
        return value

    return load, lambda: sorted(homes), sorted(homes)


def _homes(stub: Path) -> dict[str, str]:
    """The module that each of a stub's names comes from."""
    homes: dict[str, str] = {}
    for line in ast.parse(stub.read_bytes()).body:
        if isinstance(line, ast.ImportFrom) and line.module:
            names = [alias.name for alias in line.names]
            if names == ["*"]:
                names = import_module(line.module).__all__
            homes |= dict.fromkeys(names, line.module)
    return homes
