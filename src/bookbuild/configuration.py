"""Read a book's settings from mkdocs.yml, and build it from Python."""

from pathlib import Path
from typing import Any

from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig

from bookbuild.book import EXTENSION, Book


def open_book(config: MkDocsConfig) -> Book:
    """Make the `Book` of one build, and hand it to the Markdown extension."""
    settings = config.mdx_configs.setdefault(EXTENSION, {})
    given = {name: value for name, value in settings.items() if name != "book"}
    settings["book"] = Book(Path(config.config_file_path).parent, config.docs_dir, **given)
    return settings["book"]


def book_of(config: MkDocsConfig) -> Book:
    """The `Book` of the build that is running, or of the one that ran last."""
    return config.mdx_configs[EXTENSION]["book"]


def load(config_file: Path, **overrides: Any) -> MkDocsConfig:
    return load_config(str(config_file.resolve()), **overrides)


def build_site(config: MkDocsConfig) -> Book:
    """Do what `mkdocs build` does. Any fault raises MkDocs's `Abort`."""
    config.plugins.on_startup(command="build", dirty=False)
    try:
        build(config)
    finally:
        config.plugins.on_shutdown()
    return book_of(config)
