"""The hosted site, the offline copy and the plain build link only to what they hold."""

import re
import subprocess
import sys
from html import unescape
from urllib.parse import unquote, urlsplit
from urllib.request import ProxyHandler, build_opener
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect
from published import SUB_PATH

from bookbuild.chromium import browser

pytestmark = pytest.mark.slow

LINK = re.compile(r'<(?:a|img|link|script)\s[^>]*?(?:href|src)="([^"]*)"')


@pytest.fixture(scope="module")
def plain(pytestconfig, tmp_path_factory):
    site = tmp_path_factory.mktemp("plain")
    command = [sys.executable, "-m", "mkdocs", "build", "--quiet", "--site-dir", site]
    subprocess.run(command, cwd=pytestconfig.rootpath, check=True)
    return site


def links_of(page):
    """The paths of a page's links to files of the site."""
    parts = [urlsplit(unescape(link)) for link in LINK.findall(page.read_text("utf-8"))]
    return {unquote(link.path) for link in parts if link.path and not link.scheme}


@pytest.mark.parametrize("copy", ["published", "unzipped", "plain"])
def test_every_link_is_relative_and_leads_to_a_file(copy, request):
    site = request.getfixturevalue(copy).resolve()
    pages = [page for page in site.rglob("*.html") if page.name != "404.html"]
    assert len(pages) > 30
    for page in pages:
        for link in links_of(page):
            target = (page.parent / link).resolve()
            assert target.is_file(), f"{page.name}: {link}"
            assert target.is_relative_to(site), f"{page.name}: {link}"


def test_the_page_for_a_wrong_address_knows_the_sub_path(published):
    links = links_of(published / "404.html")
    assert links
    for link in links:
        assert link.startswith(SUB_PATH)
        assert (published / link.removeprefix(SUB_PATH)).is_file()


def test_the_downloads_are_served_under_a_sub_path(published, hosted):
    links = sorted(link for link in links_of(published / "index.html") if "downloads/" in link)
    assert {link.rpartition(".")[2] for link in links} == {"pdf", "whl", "zip"}
    for link in links:
        with build_opener(ProxyHandler({})).open(hosted + link) as download:
            assert download.read() == (published / link).read_bytes()


def test_the_wheel_is_the_one_that_readers_are_told_to_install(published, pytestconfig):
    [wheel] = (published / "downloads").glob("*.whl")
    assert wheel.name in (published / "how-to-use.html").read_text("utf-8")
    with ZipFile(wheel) as archive:
        names = set(archive.namelist())
    source = pytestconfig.rootpath / "src"
    modules = {file.relative_to(source).as_posix() for file in source.glob("workings/**/*.py")}
    assert {name for name in names if re.fullmatch(r"workings/.*\.py", name)} == modules
    assert "workings/datasets/data/diamonds.csv" in names


def test_no_page_tells_readers_to_install_the_package_by_name(book):
    by_name = re.compile(r"(pip install|uv add) +(-\S+ +)*[\"']?workings\b(?!-)")
    assert [name for name, page in book.pages.items() if by_name.search(page.text)] == []


def test_the_offline_copy_works_from_disk(unzipped):
    problems = []
    with browser() as chromium:
        tab = chromium.new_page(offline=True)
        tab.on("requestfailed", lambda request: problems.append(request.url))
        tab.on("pageerror", lambda error: problems.append(error.message))
        tab.goto((unzipped / "index.html").as_uri())
        tab.locator(".overview").get_by_role("link", name="Least squares").click()
        tab.wait_for_load_state()

        fraction = tab.locator("math[display=block] mfrac").first
        top, bottom = (part.bounding_box() for part in fraction.locator("> *").all())
        assert top["y"] + top["height"] <= bottom["y"]
        assert tab.evaluate("async () => (await document.fonts.load('1em \"Book Math\"')).length")

        slider = tab.locator("book-slider").first
        slider.locator("input").press("End")
        expect(slider.locator(".frame").last).to_be_visible()
        slider.locator("input").press("Home")
        expect(slider.locator(".frame").first).to_be_visible()
        expect(slider.locator(".frame").last).to_be_hidden()

        expect(tab.get_by_role("button", name="Copy").first).to_be_attached()
        expect(tab.get_by_role("button", name=re.compile("^(Run|Edit)"))).to_have_count(0)
    assert problems == []
