"""Name what a reader works on, so that saved work outlives renumbering and reordering."""

import hashlib
import re
from collections import Counter

from markdown.extensions.toc import slugify

from bookbuild.pages.parsing import Page


def work_ids(page: Page) -> dict[int, str]:
    """By its offset, the id of each exercise, practice table, step and block."""
    names = {}
    for fence in page.fences:
        is_table = fence.language == "practice"
        names[fence.start] = f"practice-{fence.code.strip()}" if is_table else short(fence.code)
    for exercise in page.exercises:
        name = slugify(exercise.title, "-") or short(page.text[exercise.start : exercise.end])
        names[exercise.start] = name
        for fence in exercise.fences:
            if fence.step:
                names[fence.start] = f"{name}/code"
    ids, uses = {}, Counter[str]()
    for offset, name in sorted(names.items()):
        uses[name] += 1
        ids[offset] = f"{page_id(page)}/{name}" + (f"~{uses[name]}" if uses[name] > 1 else "")
    return ids


def page_id(page: Page) -> str:
    """A chapter's name without its number. Any other page is named with its folder."""
    if page.chapter:
        return re.sub(r"^\d+-", "", page.path.stem)
    return f"{page.path.parent.name}-{page.path.stem}"


def short(text: str) -> str:
    return hashlib.sha256(text.strip().encode()).hexdigest()[:10]
