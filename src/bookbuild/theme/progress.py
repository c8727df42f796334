"""List what can earn a tick on each page, so that the contents can show a reader's progress."""

import json
import re

# Text and code are escaped, so only a real tag matches.
TICKED = re.compile(r"<book-(?:answer|practice)\b[^>]*>|<div\b[^>]* data-(?:starter|check)=[^>]*>")
ID = re.compile(r' data-id="([^"]*)"')


def exercises_script(pages: dict[str, str]) -> str:
    """From each page's address and HTML, a script. A page opened from disk cannot fetch JSON.

    >>> exercises_script({"a.html": '<book-answer data-id="share">', "b.html": "<p>Prose.</p>"})
    'const EXERCISES = {"a.html": ["share"]};'
    """
    ids = {url: ID.findall("".join(TICKED.findall(html))) for url, html in sorted(pages.items())}
    listed = {url: list(dict.fromkeys(found)) for url, found in ids.items() if found}
    return f"const EXERCISES = {json.dumps(listed)};"
