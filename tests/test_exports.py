"""Names load on first use through the stubs, so a name that a stub lacks cannot be imported."""

import ast
import importlib
import pkgutil
from pathlib import Path

import pytest

import workings

FOLDER = Path(workings.__file__).parent
AT_THE_TOP = ["core", "evaluate", "models", "prepare"]


def stub_of(folder):
    """A stub's imports as pairs of a module and a name, and its `__all__`."""
    *imports, listed = ast.parse((folder / "__init__.pyi").read_text(encoding="utf-8")).body
    pairs = [(line.module or "", alias.name) for line in imports for alias in line.names]
    return sorted(pairs), sorted(ast.literal_eval(listed.value))


@pytest.mark.parametrize("package", sorted(stub.parent.name for stub in FOLDER.glob("*/*.pyi")))
def test_a_stub_lists_exactly_the_public_names_of_its_modules(package):
    modules = [module.name for module in pkgutil.iter_modules([FOLDER / package])]
    public = sorted(
        (module, name)
        for module in modules
        for name in getattr(importlib.import_module(f"workings.{package}.{module}"), "__all__", [])
    )
    names = [name for _, name in public]
    assert stub_of(FOLDER / package) == (public, sorted(set(names)))
    assert len(set(names) - set(modules)) == len(
        names
    )  # no name twice, and none that hides a module


def test_the_top_stub_lists_the_names_of_its_packages():
    public = [(package, name) for package in AT_THE_TOP for name in stub_of(FOLDER / package)[1]]
    public += [("datasets", "read_table"), ("", "datasets"), ("", "explain"), ("", "plots")]
    assert stub_of(FOLDER) == (sorted(public), sorted(name for _, name in public))
