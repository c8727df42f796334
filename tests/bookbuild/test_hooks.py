"""The build works with whatever MkDocs and its other plugins call a page."""

import pytest

from bookbuild.__main__ import main

PAGE = "---\ntitle: Shop\n---\n\n```python\nx = WORD\n```\n\nIt is {{ x }}."
REPLACING = """
from pathlib import Path
from mkdocs.plugins import event_priority

@event_priority(PRIORITY)
def on_page_markdown(markdown, config, **_):
    return markdown.replace("WORD", Path(config.docs_dir).with_name("word.txt").read_text())
"""


@pytest.mark.parametrize("priority", ["100", "-100"])
def test_another_plugins_edits_are_run_and_shown(sample, priority):
    sample.add_hook(REPLACING.replace("PRIORITY", priority))
    for word in ("11", "11", "22"):
        sample.write("word.txt", word)
        assert f"It is {word}." in sample.html(PAGE)
    sample.write("word.txt", "1 / 0")
    assert [fault[:2] for fault in sample.faults()] == [("docs/03-shop.md", 6)]


def test_another_plugin_edits_a_kept_page_once(sample):
    sample.add_hook("def on_page_content(html, **_):\n    return html + '<hr>'")
    assert [sample.html("Text").count("<hr>") for _ in range(2)] == [1, 1]


def test_a_page_that_a_plugin_makes_is_run_too(sample):
    sample.add_hook(f"""
        from mkdocs.structure.files import File

        def on_files(files, config):
            files.append(File.generated(config, "made.md", content={PAGE.replace("WORD", "7")!r}))
    """)
    assert "It is 7." in sample.html(name="made")


def test_two_pages_of_the_same_text_keep_their_own_numbers(sample):
    page = '```python caption="A"\nfrom shop.till import Receipt\nprint(Receipt())\n```'
    sample.write("docs/02-same.md", page)
    assert "Table 3.1" in sample.html(page)


def test_a_page_may_have_any_of_markdowns_endings(sample, monkeypatch, capsys):
    sample.write("docs/05-long.markdown", PAGE.replace("WORD", "7"))
    assert 'href="05-long.html"' in sample.html("[Chapter 5](05-long.markdown)")
    assert "It is 7." in sample.read("site/05-long.html")
    monkeypatch.chdir(sample.root)
    assert main(["check", "docs/05-long.markdown"]) == 0
    assert "It is 7." in capsys.readouterr().out
