"""The namespaces that readers import from, and the rules that keep the folders apart."""

import ast
import re
from pathlib import Path

import pytest

import workings

FOLDER = Path(workings.__file__).parent
STUBS = sorted(FOLDER.rglob("*.pyi"))
RELEASED = Path(__file__).with_name("released_names.txt").read_text(encoding="utf-8").split()


@pytest.mark.parametrize("path", RELEASED)
def test_a_released_name_can_still_be_imported(path):
    place, _, name = path.rpartition(".")
    namespace = getattr(workings, place) if place else workings
    assert name in namespace.__all__
    assert getattr(namespace, name) is not None


@pytest.mark.parametrize("stub", STUBS[1:], ids=lambda stub: str(stub.relative_to(FOLDER)))
def test_a_stub_offers_each_name_that_it_imports_once(stub):
    *imports, listed = ast.parse(stub.read_bytes()).body
    names = [alias.name for line in imports for alias in line.names]
    assert sorted(names) == sorted(set(names)) == sorted(ast.literal_eval(listed.value))


def test_an_unknown_name_is_refused_by_its_namespace():
    with pytest.raises(AttributeError, match="'workings.explain' has no attribute 'nonsense'"):
        workings.explain.nonsense  # noqa: B018


def test_no_folder_uses_the_underscore_names_of_another():
    defined, used = {}, set()
    for file in FOLDER.rglob("*.py"):
        parts = file.relative_to(FOLDER).parts
        folder = parts[1] if parts[0] == "methods" else parts[0]
        for node in ast.walk(ast.parse(file.read_bytes())):
            name = getattr(node, "attr", None) or getattr(node, "name", None) or ""
            if isinstance(node, ast.FunctionDef) or isinstance(getattr(node, "ctx", 0), ast.Store):
                defined.setdefault(folder, set()).add(name or getattr(node, "id", ""))
            elif re.fullmatch("_[a-z_]*[a-z]", name) and name != "_make":  # a NamedTuple's
                used.add((folder, name))
    assert len(used) > 50
    assert sorted((folder, name) for folder, name in used if name not in defined[folder]) == []
