"""`publish` says what is wrong before it builds anything."""

import sys

import pytest

from bookbuild.__main__ import main
from bookbuild.editions import publishing


@pytest.fixture
def refusal(pytestconfig, tmp_path):
    """What the command says as it stops. It must have written nothing."""

    def run(*options):
        config, site = pytestconfig.rootpath / "mkdocs.yml", tmp_path / "site"
        with pytest.raises(SystemExit) as stopped:
            main(["--config", str(config), "publish", "--site", str(site), *options])
        assert not site.exists()
        return str(stopped.value)

    return run


def test_it_names_every_missing_tool(refusal, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("CHROMIUM", raising=False)
    message = refusal()
    assert "needs npm" in message
    assert "needs Chromium" in message


def test_it_asks_for_a_whole_address(refusal, monkeypatch):
    monkeypatch.setattr(publishing, "missing_tools", list)
    assert "must be a whole address" in refusal("--url", "example.org/book")


def test_it_says_how_to_install_a_missing_library(refusal, monkeypatch):
    for module in ("publishing", "notebooks"):
        monkeypatch.delitem(sys.modules, f"bookbuild.editions.{module}")
    monkeypatch.setitem(sys.modules, "nbformat", None)
    assert "needs nbformat, which is not installed" in refusal()
