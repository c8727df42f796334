"""Tabs of real Chromium on the published site, watched for errors and outside requests."""

import importlib
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from bookbuild import chromium
from bookbuild.browser.packages import npm_package

DOCS = Path(__file__).parents[2] / "docs"
PAGES = sorted(
    page.relative_to(DOCS).with_suffix(".html").as_posix() for page in DOCS.rglob("*.md")
)
PATIENCE = 120_000  # milliseconds; only a failing test waits this long


def pytest_generate_tests(metafunc):
    """A test that takes `address` runs on every page, and one that takes `chapter` on those."""
    if "address" in metafunc.fixturenames:
        metafunc.parametrize("address", PAGES)
    if "chapter" in metafunc.fixturenames:
        metafunc.parametrize("chapter", [page for page in PAGES if page.startswith("chapters/")])


@pytest.fixture(scope="session")
def namespaces():
    """The modules that the reference documents, by the address of their page."""
    return {
        f"reference/{page.stem}.html": importlib.import_module(name)
        for page in DOCS.glob("reference/*.md")
        for name in re.findall(r"(?m)^::: (\S+)", page.read_text("utf-8"))
    }


@pytest.fixture(scope="module")  # while Playwright is open, other tests cannot start their own
def browser(published):
    expect.set_options(timeout=PATIENCE)
    with chromium.browser() as started:
        yield started


@pytest.fixture(params=["served", "from disk"])
def root(request, hosted, published):
    return hosted if request.param == "served" else f"{published.as_uri()}/"


@pytest.fixture
def visit(browser, hosted):
    """Open a page. The test fails on a console error, or a request that is not for our files.

    The tab's `asked_for` lists what it has asked for, and its `problems` what has gone wrong.
    """
    contexts, problems = [], []

    def open_tab(address, root=hosted, phone=False, **options):
        size = {"width": 360, "height": 740} if phone else {"width": 1280, "height": 800}
        context = browser.new_context(viewport=size, has_touch=phone, **options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE)
        tab = context.new_page()
        tab.asked_for, tab.problems = [], problems

        def note_request(request):
            tab.asked_for.append(request.url)
            if request.method != "GET" or not request.url.startswith((root, "data:", "blob:")):
                problems.append(f"{request.method} {request.url}")

        def note_message(message):
            if message.type == "error":
                problems.append(f"{message.text} {message.location['url']}")

        context.on("request", note_request)
        context.on("console", note_message)
        context.on("weberror", lambda error: problems.append(str(error.error)))
        tab.goto(root + address)
        return tab

    yield open_tab
    for context in contexts:
        context.close()
    assert problems == []


@pytest.fixture(scope="session")
def violations(published):
    """What axe finds against WCAG 2.2 AA in a tab."""
    axe = (npm_package("axe-core@4") / "axe.min.js").read_text("utf-8")
    options = {
        "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"],
        "resultTypes": ["violations"],
        "preload": False,
    }

    def find(tab):
        tab.evaluate(axe)
        found = tab.evaluate("async (options) => (await axe.run(options)).violations", options)
        return [f"{rule['id']}: {node['html'][:160]}" for rule in found for node in rule["nodes"]]

    return find
