"""Read the other names by which a reader may search for the book's terms."""

import yaml
from mkdocs.exceptions import PluginError

from bookbuild.book import Book

Synonyms = dict[str, list[str]]


def read_synonyms(book: Book) -> Synonyms:
    """Each term's other names. A term that no page defines stops the build."""
    file = book.docs / "synonyms.yml"
    try:
        with file.open("rb") as text:
            synonyms = yaml.load(text, yaml.BaseLoader) or {}  # all text, even "NaN" and "no"
    except yaml.YAMLError as error:
        raise PluginError(f"Write each term as `term: [one name, another]`.\n{error}") from None
    terms = {term for page in book.pages.values() for term, _, _ in page.definitions}
    for term, names in synonyms.items():
        if term not in terms:
            raise PluginError(f"{file} lists {term!r}, which no page defines. Rename or remove it.")
        if not isinstance(names, list):
            raise PluginError(f"{file} gives {names!r} for {term!r}. Write a list: [{names}].")
    return synonyms
