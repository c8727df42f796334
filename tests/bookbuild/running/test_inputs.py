"""A result is kept for as long as all that its block read stays the same, and no longer."""

import os

import pytest


def block(code):
    return f"```python\n{code}\n```\n\n"


def test_a_changed_module_runs_only_the_blocks_that_imported_it(sample, ran):
    sample.write("src/shop/sign.py", "WORD = 'open'")
    sign = "from shop.sign import WORD\nprint(WORD * 2)"
    sample.html(block(sign) + block("from shop.till import price\nprint(price())"))
    sample.write("src/shop/sign.py", "WORD = 'shut'")
    assert "shutshut" in sample.html()
    assert ran[2:] == [f"{sign}\n"]


def test_a_changed_module_changes_its_listing(sample):
    assert "RATE" in sample.html("```source\nshop.till.price\n```")
    sample.edit("src/shop/till.py", "RATE", "TAX")
    assert "TAX" in sample.html()


@pytest.mark.parametrize("bytecode", ["", "1"])
def test_a_helper_outside_the_sources_is_followed_into_a_claim(sample, monkeypatch, bytecode):
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", bytecode)
    sample.write("src/helper.py", "LIMIT = 1")
    sample.command("compileall", "src/helper.py")
    assert sample.faults(block("x = 0") + "{! __import__('helper').LIMIT == 1 !}") == []
    helper = sample.root / "src/helper.py"
    before = helper.stat()
    sample.write("src/helper.py", "LIMIT = 2")
    os.utime(helper, ns=(before.st_atime_ns, before.st_mtime_ns))  # the same size and time
    (fault,) = sample.faults()
    assert "the claim is false" in fault.message


HERE = "import os, pathlib, shop\nnotes = pathlib.Path(shop.__file__).parents[2] / 'notes'\n"


@pytest.mark.parametrize(
    ("code", "file", "before", "after"),
    [
        ("print((notes / 'a').read_text())", "notes/a", "old", "new"),
        ("print((notes / 'b').exists())", "notes/b", "False", "True"),
        ("print(len(os.listdir(notes)))", "notes/b", "1", "2"),
        ("print(len(list(notes.glob('*'))))", "notes/b", "1", "2"),
        ("import importlib.util as u\nprint(bool(u.find_spec('b')))", "src/b.py", "False", "True"),
    ],
)
def test_what_a_block_read_or_looked_for_is_followed(sample, ran, code, file, before, after):
    sample.write("notes/a", "old")
    assert f'"printed">{before}<' in sample.html(block(HERE + code))
    sample.html()
    assert len(ran) == 1
    sample.write(file, "new")
    assert f'"printed">{after}<' in sample.html()


def test_a_block_that_starts_another_program_runs_every_time(sample, ran):
    sample.html(block("import subprocess, sys\nsubprocess.run([sys.executable, '-c', ''])"))
    sample.html()
    assert len(ran) == 2


def test_an_upgraded_library_replaces_the_one_that_the_workers_hold(sample, monkeypatch):
    monkeypatch.syspath_prepend(sample.root / "src")
    sample.edit("mkdocs.yml", "preload: [numpy]", "preload: [library]")
    sample.write("src/library/__init__.py", "VERSION = 'first'")
    (sample.root / "src/library-1.dist-info").mkdir()
    assert '"printed">first' in sample.html(block("import library\nprint(library.VERSION)"))
    sample.write("src/library/__init__.py", "VERSION = 'second'")
    (sample.root / "src/library-1.dist-info").rename(sample.root / "src/library-2.dist-info")
    assert '"printed">second' in sample.html()


def test_a_block_that_changes_what_it_read_runs_every_time(sample):
    sample.write("notes/a", "x")
    page = block(HERE + "log = notes / 'a'\nprint(log.write_text(log.read_text() + 'x'))")
    assert '"printed">2<' in sample.html(page)
    assert '"printed">3<' in sample.html()
